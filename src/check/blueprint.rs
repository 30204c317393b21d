//! All of a level but its drawing, with names and types resolved.

use std::sync::{Arc, OnceLock};

use super::palette::{Palette, Property};
use crate::diagnostic::Span;
use crate::model::{
    Cell, Dir, Expected, Expr, ExprKind, Goal, Owner, Rules, Scalar, Symbol, Type, Value,
};
use crate::syntax::ast::Picture;

#[derive(Default)]
pub struct Blueprint {
    pub(super) name: String,
    pub(super) span: Span,
    pub(super) rules: Arc<Rules>,
    pub(super) palette: Palette,
    /// Indexed like `Rules::pieces`, and like `Rules::groups`.
    pub(super) pieces: Vec<PieceKind>,
    pub(super) groups: Vec<PieceKind>,
    pub(super) vars: Vec<VarLine>,
    /// The outermost first.
    pub(super) ats: Vec<AtLine>,
    pub(super) starts: Vec<StartLine>,
    pub(super) grid: Option<GridLine>,
    pub(super) goal: Option<GoalLine>,
    /// What the goal picture asks for, kept for drawings that come without text.
    pub(super) pictured: OnceLock<Vec<(Cell, Symbol)>>,
    pub(super) expected: Expected,
    pub(super) excused: Excused,
}

/// What may seem to be missing only because its declaration could not be read.
#[derive(Default)]
pub(super) struct Excused {
    pub tile: bool,
    pub at: bool,
    pub start: bool,
    pub grid: bool,
    pub goal: bool,
}

#[derive(Clone, Default)]
pub(super) struct PieceKind {
    pub group: Option<usize>,
    pub solid: bool,
    pub joined: bool,
    pub facing: Option<Expr>,
}

#[derive(Clone)]
pub(super) struct VarLine {
    /// A set: the variable's values or, if `start` is a set, its members.
    pub domain: Expr,
    pub start: Expr,
}

pub(super) struct AtLine {
    pub cells: Vec<Expr>,
    pub props: Vec<Property>,
    pub rank: isize,
}

pub(super) struct StartLine {
    pub owner: Owner,
    pub cell: Expr,
    pub heading: Option<Expr>,
    pub leaves: bool,
    pub rank: isize,
    pub span: Span,
}

pub(super) enum GridLine {
    Picture(Picture, Span),
    Filled { rows: Expr, cols: Expr, symbol: Symbol, span: Span },
}

pub(super) enum GoalLine {
    Rule(Goal),
    Picture(Picture, Span),
}

impl Blueprint {
    /// The same rules and tiles, for a player that goes from `start` to `goal`.
    pub fn between(&mut self, start: Cell, leaving: Option<Dir>, goal: Cell) -> &Self {
        let span = self.span;
        let constant =
            |value, ty| Expr { kind: ExprKind::Constant(Value::Scalar(value)), ty, span };
        self.starts = vec![StartLine {
            owner: Owner::Single(0),
            cell: constant(Scalar::Cell(start), Type::Cell),
            heading: leaving.map(|dir| constant(Scalar::Dir(dir), Type::Dir)),
            leaves: leaving.is_some(),
            rank: 0,
            span,
        }];
        self.goal = Some(GoalLine::Rule(Goal::Arrive(constant(Scalar::Cell(goal), Type::Cell))));
        self.expected = Expected::default();
        self.ats.clear();
        self
    }

    pub fn has_tile(&self, symbol: Symbol) -> bool {
        self.palette.properties(symbol.number()).is_some()
    }
}
