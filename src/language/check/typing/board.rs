//! What the shape of the board means for the rules: which names exist, and where cells wrap.

use super::node::poison;
use super::typer::Typer;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::board_line::BoardLine;
use crate::language::check::builtin::Need;
use crate::language::model::{Binary, Dir, Expr, ExprKind, Reduction, Scalar, Type, Unary};
use crate::language::syntax::ast::{self, DeclKind};

/// A cell as it was worked out, before joined edges brought it onto the board.
pub fn unreduced(cell: Expr) -> Expr {
    match cell.kind {
        ExprKind::Reduce(Reduction::OntoBoard, inner) => *inner,
        _ => cell,
    }
}

impl<'a> Typer<'a> {
    pub fn read_board_line(&mut self) {
        let mut decls = self.gathered.singles.iter().map(|ranked| ranked.decl);
        let decl = decls.find(|decl| matches!(decl.kind, DeclKind::Board(_)));
        let (BoardLine { lattice, wrap, is_none }, error) = BoardLine::of(decl);
        (self.rules.lattice, self.rules.wrap, self.rules.is_boardless) = (lattice, wrap, is_none);
        if let Some(error) = error {
            self.report(error);
        }
        if let Some(decl) = decl.filter(|_| is_none) {
            self.forbid_what_needs_a_board(decl.span);
        }
    }

    fn forbid_what_needs_a_board(&mut self, none: Span) {
        let gathered = self.gathered;
        let unnamed = gathered
            .additive
            .iter()
            .chain(&gathered.singles)
            .map(|ranked| ranked.decl);
        for decl in unnamed.chain(gathered.named.iter().copied()) {
            let what = match decl.kind {
                DeclKind::Tile { .. } | DeclKind::At { .. } => "tiles",
                DeclKind::Piece(_) | DeclKind::Pieces(_) => "pieces",
                DeclKind::Link { .. } => "links",
                DeclKind::Grid(_) | DeclKind::GoalGrid(_) => "grid",
                _ => continue,
            };
            let message = format!("a puzzle with no board has no {what}");
            self.report(
                Diagnostic::error(Code::BadBoard, decl.keyword, message)
                    .related(none, "there is no board")
                    .help("keep the state in variables, or take out `board none`"),
            );
        }
    }

    /// Reports `what` unless the board is as it needs. Returns whether it is.
    pub fn require(&mut self, need: Need, what: &str, span: Span) -> bool {
        let is_met = need.is_met(self.rules.lattice);
        if !is_met && self.gathered.gaps.hide_the_board() {
            self.findings.failed = true;
        } else if !is_met {
            let line = need.declaration();
            let otherwise = match need {
                Need::Floors => "on one floor, up and down the page are `N` and `S`",
                Need::Hex => "among squares, the turns are `F`, `L`, `R` and `B`",
            };
            let error = Diagnostic::error(Code::BadBoard, span, format!("{what} needs `{line}`"));
            self.report(error.help(format!("declare `{line}`; {otherwise}")));
        }
        is_met
    }

    pub fn direction(&mut self, dir: Dir, span: Span) -> Expr {
        if self.has_point(dir, span) {
            Expr::constant(Scalar::Dir(dir), Type::Dir, span)
        } else {
            poison(span)
        }
    }

    /// Reports a point of the compass that the board lacks.
    pub fn has_point(&mut self, dir: Dir, span: Span) -> bool {
        let has_it = self.rules.lattice.compass().has(dir);
        if !has_it {
            let help = format!("its rows are staggered, so write `{dir}E` or `{dir}W`");
            let error =
                Diagnostic::error(Code::BadBoard, span, format!("a hex board has no `{dir}`"));
            self.report(error.help(help));
        }
        has_it
    }

    /// A cell that has just been made, as the board's joined edges leave it.
    pub fn reduced(&self, cell: Expr, reduction: Reduction) -> Expr {
        if !self.rules.wrap.joins_edges() || cell.ty != Type::Cell {
            return cell;
        }
        Expr { span: cell.span, ty: Type::Cell, kind: ExprKind::Reduce(reduction, Box::new(cell)) }
    }

    /// Types a cell that a declaration singles out. One that is written as its numbers must be
    /// on the board as it stands.
    pub fn singled_out(&mut self, written: &'a ast::Expr) -> Expr {
        let cell = self.expr(written);
        if matches!(written.kind, ast::ExprKind::Cell(_)) { unreduced(cell) } else { cell }
    }

    pub fn is_difference(&self, expr: &Expr) -> bool {
        let is_offset = |part: &Expr| {
            matches!(
                part.kind,
                ExprKind::Constant(_)
                    | ExprKind::Unary(Unary::Offset, _)
                    | ExprKind::Binary(Binary::Multiply | Binary::MakeCell, ..)
            )
        };
        match &expr.kind {
            ExprKind::Reduce(_, inner) => self.is_difference(inner),
            ExprKind::Binary(Binary::Subtract, _, taken) => {
                expr.ty == Type::Cell && !is_offset(taken)
            }
            ExprKind::Local(index) => {
                self.frame.locals.get(*index).is_some_and(|local| local.is_difference)
            }
            ExprKind::Call { def, .. } => {
                let body = &self.rules.defs[*def].body;
                matches!(body.kind, ExprKind::Reduce(..)) && self.is_difference(body)
            }
            _ => false,
        }
    }

    /// Warns of `(a - b).row` and `(a - b).col` along an axis whose edges are joined.
    pub fn lint_wrapped_difference(&mut self, cell: &Expr, field: &ast::Word) {
        let (is_joined, count) = match field.text.as_str() {
            "row" => (self.rules.wrap.down, "rows"),
            "col" => (self.rules.wrap.across, "cols"),
            _ => return,
        };
        if is_joined && self.is_difference(cell) && self.findings.wants_warnings() {
            let name = &field.text;
            let message = format!("this difference wraps, so its `{name}` is from 1 to `{count}`");
            self.report(
                Diagnostic::warning(Code::WrappedDifference, field.span, message)
                    .label("never 0, and never negative")
                    .help(format!("write `a.{name} - b.{name}`, or use `distance(a, b)`")),
            );
        }
    }
}
