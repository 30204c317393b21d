//! What counts as winning a level.

use super::geometry::Cell;
use super::rules::Expr;
use super::value::{Set, Symbol};

/// What counts as winning.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// A condition that must hold.
    Condition(Expr),
    /// A cell or a set of cells, where the player must stand.
    Arrive(Expr),
    Picture(GoalPicture),
    Pattern(GoalPattern),
}

/// What a `goal grid` demands of some cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GoalPicture {
    /// Each of these cells must be covered by a piece that was drawn with the symbol.
    pub pieces: Vec<(Cell, Symbol)>,
    /// Each of these cells must have the symbol, or else one that holds something.
    pub tiles: Vec<(Cell, Symbol)>,
}

/// A `goal pattern`: a picture that may be met in any of several places.
#[derive(Clone, Debug, PartialEq)]
pub struct GoalPattern {
    /// Its cells are offsets from one of them, the *anchor*. That is the first of `pieces`, or if
    /// there are none, the first of `tiles`.
    pub picture: GoalPicture,
    /// The cells on which the anchor may lie: all the demands then fall on different cells of the
    /// board, by `Topology::shifted`.
    pub anchors: Set,
}

impl Goal {
    /// The goal's expression, unless it is a picture.
    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Goal::Condition(expr) | Goal::Arrive(expr) => Some(expr),
            Goal::Picture(_) | Goal::Pattern(_) => None,
        }
    }

    /// What the goal demands, if it is a picture. A pattern's cells are offsets.
    pub fn picture(&self) -> Option<&GoalPicture> {
        match self {
            Goal::Picture(picture) | Goal::Pattern(GoalPattern { picture, .. }) => Some(picture),
            Goal::Condition(_) | Goal::Arrive(_) => None,
        }
    }
}
