//! Types the conditions of `wall if`, and `edge` lines.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::blueprint::{Claim, EdgeLine, overlaps};
use crate::language::check::load::Ranked;
use crate::language::check::typing::node::poison;
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Expr, ExprKind, Node, Part, TileSet, Type};
use crate::language::syntax::ast::{self, DeclKind, PropKind};

impl<'a> Typer<'a> {
    /// Fills `Rules::gates`. This comes before the rules, whose sizes count these conditions.
    pub(super) fn type_gates(&mut self) {
        for ranked in &self.gathered.additive {
            match &ranked.decl.kind {
                DeclKind::Edge { condition, .. } => self.add_gate(condition),
                DeclKind::Tile { props, .. } | DeclKind::At { props, .. } => {
                    for prop in props {
                        if let PropKind::WallIf(condition) = &prop.kind {
                            self.add_gate(condition);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// The index in `Rules::gates` of a condition.
    pub(super) fn gate_number(&self, condition: &ast::Expr) -> usize {
        self.gate_numbers[&condition.span]
    }

    fn add_gate(&mut self, written: &'a ast::Expr) {
        let span = written.span;
        let condition = self.with_symbol(span, |typer| typer.typed(written, &Type::Bool));
        let condition = match self.measure(span, [Node::Expr(&condition)]) {
            None => poison(span),
            Some(size) if size.wall_tests > 0 => self.fail(self.asks_for_walls(&condition)),
            Some(size) => {
                self.gates_size.add_sibling(size);
                condition
            }
        };
        self.gate_numbers.insert(span, self.rules.gates.len());
        self.rules.gates.push(condition);
    }

    fn asks_for_walls(&self, condition: &Expr) -> Diagnostic {
        let culprit = match self
            .rules
            .find(Node::Expr(condition), &|node| node.reads(Part::Gates))
        {
            Some(Node::Expr(culprit)) => culprit,
            _ => condition,
        };
        let used_at = culprit.span;
        let what = match culprit.kind {
            ExprKind::Tiles(TileSet::Open) => "the domain `cell`",
            ExprKind::CanStep { .. } => "`can_step`",
            ExprKind::Reach(_) => "`reach`",
            ExprKind::Around(_) => "`around`",
            ExprKind::Ray { .. } => "`ray`",
            ExprKind::Region { .. } => "`region`",
            _ => "`wall`",
        };
        let message = format!("a `wall if` cannot use {what}, which itself depends on the walls");
        let error = if condition.span.contains(used_at) {
            Diagnostic::error(Code::Recursion, used_at, message)
        } else {
            Diagnostic::error(Code::Recursion, condition.span, message)
                .related(used_at, "it is used here")
        };
        error.help(
            "test tags, pieces or variables; or work it out in `after { shut = ... }`, \
             and write `wall if shut`",
        )
    }

    /// The `edge` lines, the outermost first.
    pub(super) fn edge_lines(&mut self) -> Vec<EdgeLine> {
        let mut lines = Vec::new();
        let mut claims = Vec::new();
        for &Ranked { decl, rank } in &self.gathered.additive {
            let DeclKind::Edge { marks, condition } = &decl.kind else { continue };
            let marks: Vec<_> = marks.iter().map(|marks| self.symbol_numbers(marks)).collect();
            for range in &marks {
                let span = decl.span;
                claims.push(Claim { key: rank, first: *range.start(), last: *range.end(), span });
            }
            lines.push(EdgeLine { marks, condition: self.gate_number(condition), rank });
        }
        for clash in overlaps(claims) {
            let message = "two `edge` lines name the same mark".into();
            let error = Diagnostic::clash(message, clash.first, clash.second);
            self.report(error.help("join their conditions with `and` or `or`, or use two marks"));
        }
        lines.sort_by_key(|line| line.rank);
        lines
    }
}
