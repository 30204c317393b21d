//! What the shape of the board means for the rules: which names exist, and where cells wrap.

use super::node::{unreduced, value_of};
use super::typer::Typer;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::builtin::Need;
use crate::language::check::load::BoardLine;
use crate::language::model::{Binary, Dir, Expr, ExprKind, Reduction, Scalar, Type, Unary};
use crate::language::syntax::ast::{self, DeclKind};

impl<'a> Typer<'a> {
    pub fn read_board_line(&mut self) {
        let mut decls = self.gathered.singles.iter().map(|ranked| ranked.decl);
        let Some(decl) = decls.find(|decl| matches!(decl.kind, DeclKind::Board(_))) else { return };
        let line = BoardLine::of(Some(decl));
        self.rules.lattice = line.lattice;
        self.rules.wrap = line.wrap;
        self.rules.is_boardless = line.is_boardless;
        if let Some(error) = line.conflict {
            self.report(error);
        }
        if line.is_boardless {
            self.forbid_what_needs_a_board(decl.span);
        }
    }

    fn forbid_what_needs_a_board(&mut self, board_none: Span) {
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
                DeclKind::Edge { .. } => "edges",
                DeclKind::Grid(_) | DeclKind::GoalGrid(_) | DeclKind::StartGrid(_) => "grid",
                DeclKind::GoalPattern(_) => "pattern",
                _ => continue,
            };
            let message = format!("a puzzle with no board has no {what}");
            let error = Diagnostic::error(Code::BadBoard, decl.keyword, message)
                .related(board_none, "there is no board")
                .help("keep the state in variables, or take out `board none`");
            self.report(error);
        }
    }

    /// Returns whether the board is as `what` needs it, and reports `what` if it is not.
    pub fn require(&mut self, need: Need, what: &str, span: Span) -> bool {
        if need.is_met(self.rules.lattice) {
            return true;
        }
        if self.gathered.broken.hide_the_board() {
            self.findings.failed = true;
            return false;
        }
        let line = need.declaration();
        let otherwise = match need {
            Need::Floors => "on one floor, up and down the page are `N` and `S`",
            Need::Hex => "among squares, the turns are `F`, `L`, `R` and `B`",
        };
        let error = Diagnostic::error(Code::BadBoard, span, format!("{what} needs `{line}`"));
        self.report(error.help(format!("declare `{line}`; {otherwise}")));
        false
    }

    /// Returns whether the board has a point of the compass, and reports it if not.
    pub fn require_compass_point(&mut self, dir: Dir, span: Span) -> bool {
        if self.rules.lattice.compass().has(dir) {
            return true;
        }
        let error = Diagnostic::error(Code::BadBoard, span, format!("a hex board has no `{dir}`"));
        self.report(error.help(format!("its rows are staggered, so write `{dir}E` or `{dir}W`")));
        false
    }

    /// The value of a constant direction that no step on this board takes.
    pub fn foreign_direction(&self, dir: &Expr) -> Option<Dir> {
        let Scalar::Dir(way) = value_of(dir)? else { return None };
        // `U` and `D` have been reported as names.
        (!self.rules.lattice.directions().has(way) && !way.is_vertical()).then_some(way)
    }

    /// A cell that has just been made, as the board's joined edges leave it.
    pub fn reduced(&self, cell: Expr, reduction: Reduction) -> Expr {
        if !self.rules.wrap.joins_edges() || cell.ty != Type::Cell {
            return cell;
        }
        Expr { span: cell.span, ty: Type::Cell, kind: ExprKind::Reduce(reduction, Box::new(cell)) }
    }

    /// Types what a declaration gives where a cell may stand. A cell that is written as its numbers
    /// does not wrap, so that one off the board is reported.
    pub fn declared_place(&mut self, written: &'a ast::Expr) -> Expr {
        let place = self.expr(written);
        if matches!(written.kind, ast::ExprKind::Cell(_)) { unreduced(place) } else { place }
    }

    /// Does the same as `declared_place`, where nothing but a cell may stand.
    pub fn declared_cell(&mut self, written: &'a ast::Expr) -> Expr {
        let place = self.declared_place(written);
        self.fit(place, &Type::Cell)
    }

    /// Whether an expression is the difference of two cells, and not a cell moved by an offset.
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
        let name = field.text.as_str();
        let count = match name {
            "row" if self.rules.wrap.down => "rows",
            "col" if self.rules.wrap.across => "cols",
            _ => return,
        };
        if self.is_difference(cell) && self.findings.wants_warnings() {
            let message = format!("this difference wraps, so its `{name}` is from 1 to `{count}`");
            let warning = Diagnostic::warning(Code::WrappedDifference, field.span, message)
                .label("never 0, and never negative")
                .help(format!("write `a.{name} - b.{name}`, or use `distance(a, b)`"));
            self.report(warning);
        }
    }
}
