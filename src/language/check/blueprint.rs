//! All of a level but its drawing, with names and types resolved.

use std::sync::{Arc, OnceLock};

use super::palette::{Palette, Property};
use crate::base::diagnostic::Span;
use crate::language::model::{
    Cell, Dir, Expected, Expr, Goal, GoalPicture, Lattice, Owner, Rules, Scalar, Symbol, Type,
    Words,
};
use crate::language::syntax::ast::Picture;

/// What `typing` makes of a level, and `build` lays over a drawing.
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
    pub(super) links: Vec<LinkLine>,
    pub(super) grid: Option<GridLine>,
    pub(super) goal: Option<GoalLine>,
    /// What the goal picture asks for, kept for drawings that come without text.
    pub(super) pictured: OnceLock<GoalPicture>,
    pub(super) expected: Expected,
    pub(super) words: Words,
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

/// What a `piece` or `pieces` line says of its pieces.
#[derive(Clone, Default)]
pub(super) struct PieceKind {
    pub group: Option<usize>,
    pub solid: bool,
    pub joined: bool,
    pub facing: Option<Expr>,
    pub limit: Option<Expr>,
}

/// A `var` line. Its expressions may read the board, so `build` works them out.
#[derive(Clone)]
pub(super) struct VarLine {
    /// A set or a list: the variable's values, or its members.
    pub domain: Expr,
    pub limit: Option<Expr>,
    /// Has the variable's type.
    pub start: Expr,
}

/// A `link` line.
pub(super) struct LinkLine {
    /// The start and the end of each link, in order. An end is a cell or a symbol.
    pub ends: Vec<[Expr; 2]>,
    /// Each after its index in `Rules::tags`.
    pub attributes: Vec<(usize, Expr)>,
}

/// An `at` line. Of two that set one property of a cell, the higher `rank` wins.
pub(super) struct AtLine {
    pub cells: Vec<Expr>,
    pub props: Vec<Property>,
    pub rank: isize,
}

/// A `start` line. Of two for a single piece, the higher `rank` wins.
#[derive(Clone)]
pub(super) struct StartLine {
    pub owner: Owner,
    pub cell: Expr,
    pub heading: Option<Expr>,
    pub leaves: bool,
    pub rank: isize,
    pub span: Span,
}

/// A `grid` line. A picture's span is its keyword; a filled grid's is its symbol.
pub(super) enum GridLine {
    Picture(Picture, Span),
    Filled { sizes: Vec<Expr>, symbol: Symbol, span: Span },
}

/// A `goal` line. A picture's span is its keyword.
pub(super) enum GoalLine {
    Rule(Goal),
    Picture(Picture, Span),
}

/// A start and a goal for the player, as a judge's input gives them.
#[derive(Clone, Copy)]
pub struct Trip {
    pub start: Cell,
    /// The forced first step.
    pub leaving: Option<Dir>,
    pub goal: Cell,
}

impl Trip {
    /// As the lines of a level would say it.
    pub(super) fn lines(self, span: Span) -> (StartLine, GoalLine) {
        let constant = |value, ty| Expr::constant(value, ty, span);
        let start = StartLine {
            owner: Owner::Single(0),
            cell: constant(Scalar::Cell(self.start), Type::Cell),
            heading: self.leaving.map(|dir| constant(Scalar::Dir(dir), Type::Dir)),
            leaves: self.leaving.is_some(),
            rank: 0,
            span,
        };
        (start, GoalLine::Rule(Goal::Arrive(constant(Scalar::Cell(self.goal), Type::Cell))))
    }
}

impl Blueprint {
    pub fn lattice(&self) -> Lattice {
        self.rules.lattice
    }

    pub fn has_tile(&self, symbol: Symbol) -> bool {
        self.palette.properties(symbol.number()).is_some()
    }
}
