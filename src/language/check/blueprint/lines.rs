//! The typed declarations of a blueprint, other than its rules and its tiles.

use std::ops::RangeInclusive;

use super::property::Property;
use crate::base::diagnostic::Span;
use crate::language::model::{Cell, Dir, Expr, Given, Goal, Owner, Scalar, Symbol, Type};
use crate::language::syntax::ast::Picture;

/// What a `piece` or `pieces` line says of its pieces.
#[derive(Clone, Default)]
pub struct PieceLine {
    /// The group that a single piece belongs to.
    pub group: Option<usize>,
    pub solid: bool,
    /// Whether all cells that are drawn with one symbol make one piece.
    pub joined: bool,
    pub facing: Option<Expr>,
    /// How many members a group may have.
    pub limit: Option<Expr>,
    /// The variables of its own block, in order. A single piece has its group's too.
    pub vars: Vec<PieceVarLine>,
}

/// A `var` line in the block of a piece or a group.
#[derive(Clone)]
pub struct PieceVarLine {
    /// An index into `Rules::piece_vars`.
    pub piece_var: usize,
    pub line: VarLine,
}

/// A `var` line. Its expressions may read the board, so `build` works them out.
#[derive(Clone)]
pub struct VarLine {
    /// A set or a list of the variable's values, or of its members.
    pub domain: Expr,
    /// How long a list may grow.
    pub limit: Option<Expr>,
    /// The start value, which has the variable's type.
    pub start: Expr,
}

/// The `var` line of a map. Each start value has the type of the map's values.
pub struct MapLine {
    /// A set or a list.
    pub keys: Expr,
    /// This and `limit` are as in a `VarLine`, for each key.
    pub domain: Expr,
    pub limit: Option<Expr>,
    pub listed: Vec<KeyStart>,
    /// The start value of the keys that are not listed. A start without braces is just this.
    pub other: Option<Expr>,
    /// The whole start.
    pub start_span: Span,
}

/// `KEY: EXPR`, in the start of a map.
pub struct KeyStart {
    pub key: Expr,
    pub value: Expr,
}

/// An `edge` line. Of two for one mark, the higher `rank` wins.
pub struct EdgeLine {
    /// Ranges of `Symbol::number`s.
    pub marks: Vec<RangeInclusive<u32>>,
    /// An index into `Rules::gates`.
    pub condition: usize,
    pub rank: isize,
}

/// A `link` line.
pub struct LinkLine {
    /// The links that it makes, in order.
    pub links: Vec<LinkEnds>,
    /// Each value comes after its attribute's index in `Rules::tags`.
    pub attributes: Vec<(usize, Expr)>,
}

/// The ends of one link. Each is a cell, or a symbol that is drawn once.
pub struct LinkEnds {
    pub from: Expr,
    pub to: Expr,
}

/// An `at` line. Of two that set one property of a cell, the higher `rank` wins.
pub struct AtLine {
    pub cells: Vec<Expr>,
    pub props: Vec<Property>,
    pub rank: isize,
}

/// A `start` line. Of two for a single piece, the higher `rank` wins.
#[derive(Clone)]
pub struct StartLine {
    pub owner: Owner,
    pub cell: Expr,
    pub heading: Option<Expr>,
    /// Whether the heading is that of `leaving`, which forces the first step.
    pub leaves: bool,
    pub with: Vec<Given>,
    pub rank: isize,
    pub span: Span,
}

/// A `grid` line.
pub enum GridLine {
    Picture(PictureLine),
    /// `grid 3 x 3 of '.'`. The span is that of the symbol.
    Filled {
        sizes: Vec<Expr>,
        symbol: Symbol,
        span: Span,
    },
}

/// A `goal` line.
pub enum GoalLine {
    Rule(Goal),
    Picture(PictureLine),
    Pattern(PictureLine),
}

/// The picture of a `grid`, a `start grid` or a goal, not yet read.
#[derive(Clone, Copy)]
pub struct PictureLine {
    pub picture: Picture,
    /// Where a diagnostic about the picture as a whole points.
    pub keyword: Span,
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
    /// The `start` line that would say the same.
    pub(in crate::language::check) fn start_line(self, span: Span) -> StartLine {
        StartLine {
            owner: Owner::Single(0),
            cell: Expr::constant(Scalar::Cell(self.start), Type::Cell, span),
            heading: self
                .leaving
                .map(|dir| Expr::constant(Scalar::Dir(dir), Type::Dir, span)),
            leaves: self.leaving.is_some(),
            with: Vec::new(),
            rank: 0,
            span,
        }
    }

    /// The `goal` line that would say the same.
    pub(in crate::language::check) fn goal_line(self, span: Span) -> GoalLine {
        GoalLine::Rule(Goal::Arrive(Expr::constant(Scalar::Cell(self.goal), Type::Cell, span)))
    }
}
