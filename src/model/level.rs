//! One checked level: rules, a board, what stands on it, and what counts as winning.

use std::ops::Deref;
use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::SmallVec;

use super::board::Board;
use super::effects::Use;
use super::geometry::{Cell, Dir};
use super::rules::{Expr, Rules};
use super::set::{Set, Value};
use super::state::{BodyId, Place};
use super::symbol::Symbol;
use super::usage::{Owner, Usage};
use super::walk::Node;
use crate::diagnostic::Span;

/// A level that `check` has passed. Its parts can be read, but neither assigned nor put together
/// anew: `clippy.toml` forbids the core the two functions that could, but for the builder.
#[derive(Clone, Debug)]
pub struct Level(LevelParts);

impl Deref for Level {
    type Target = LevelParts;

    #[inline]
    fn deref(&self) -> &LevelParts {
        &self.0
    }
}

/// What a `Level` is made of.
#[derive(Clone, Debug)]
pub struct LevelParts {
    pub name: String,
    pub span: Span,
    pub rules: Arc<Rules>,
    pub board: Board,
    /// The single pieces, indexed like `Rules::pieces`, and then the groups' other members.
    pub bodies: Vec<Body>,
    /// Indexed like `Rules::vars`.
    pub vars: Vec<Variable>,
    /// The player's forced first step.
    pub leaving: Option<(Dir, Span)>,
    pub goal: Goal,
    pub expected: Expected,
    pub usage: Usage,
}

/// A single piece, or one member of a group.
#[derive(Clone, Debug)]
pub struct Body {
    pub group: Option<usize>,
    /// The symbol that it was drawn with.
    pub name: Symbol,
    pub solid: bool,
    /// Offsets from its first cell, in reading order, so the first is `(0, 0)`.
    pub shape: SmallVec<[Cell; 1]>,
    /// With `leaving`, the heading is that direction.
    pub start: Place,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub kind: VarKind,
    pub domain: Set,
    pub start: Value,
}

/// What a variable holds of its domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VarKind {
    /// One value.
    Scalar,
    /// Any number of different values.
    Set,
}

#[derive(Clone, Debug)]
pub enum Goal {
    Condition(Expr),
    /// A cell or a set of cells, where the player must stand.
    Arrive(Expr),
    /// Each cell must be covered by a piece that was drawn with the symbol.
    Picture(Vec<(Cell, Symbol)>),
}

/// A level's `expect` lines.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    /// A cost of `None` is `expect unsolvable`.
    pub cost: Option<(Option<u64>, Span)>,
    pub solutions: Option<(BigUint, Span)>,
}

impl Level {
    pub fn unchecked(parts: LevelParts) -> Self {
        Self(parts)
    }

    pub fn parts_mut(&mut self) -> &mut LevelParts {
        &mut self.0
    }

    /// The same level with one move fewer, which needs no new check. `usage` stays as it is: to
    /// know of more uses than there are is safe.
    pub fn without_move(&self, index: usize) -> Level {
        let mut lesser = self.clone();
        Arc::make_mut(&mut lesser.0.rules).moves.remove(index);
        lesser
    }

    pub fn player(&self) -> Option<BodyId> {
        (!self.rules.pieces.is_empty()).then_some(0)
    }

    /// The name of a single piece.
    pub fn piece_name(&self, body: BodyId) -> Option<&str> {
        self.rules.pieces.get(body).map(|name| name.text.as_str())
    }

    pub fn members(&self, group: usize) -> impl Iterator<Item = BodyId> + '_ {
        (0..self.bodies.len()).filter(move |&body| self.bodies[body].group == Some(group))
    }

    /// The first place where the rules may use a piece in this way.
    pub fn use_of(&self, body: BodyId, how: Use) -> Option<Span> {
        self.usage
            .find(&[Some(Owner::Single(body)), self.bodies[body].group.map(Owner::Group)], how)
    }

    /// Whether any rule can observe a piece's heading.
    pub fn heading_matters(&self, body: BodyId) -> bool {
        let uses = |how| self.use_of(body, how).is_some();
        uses(Use::ReadHeading)
            || (uses(Use::Step) || uses(Use::TryStep)) && self.board.has_turn_lists()
    }

    /// Visits every node of the rules and of the goal.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(Node<'a>)) {
        self.rules.walk(visit);
        self.goal.expr().into_iter().for_each(|expr| Node::Expr(expr).walk(visit));
    }
}

impl Goal {
    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Goal::Condition(expr) | Goal::Arrive(expr) => Some(expr),
            Goal::Picture(_) => None,
        }
    }
}

impl Body {
    /// The cells that it covers when its first is `at`.
    pub fn cells(&self, at: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.shape.iter().map(move |&offset| at + offset)
    }

    pub fn width(&self) -> i64 {
        let cols = || self.shape.iter().map(|offset| offset.col);
        cols().max().unwrap_or(0) - cols().min().unwrap_or(0) + 1
    }

    pub fn height(&self) -> i64 {
        self.shape.last().map_or(1, |offset| offset.row + 1)
    }
}
