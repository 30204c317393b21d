//! One checked level: rules, a board, what stands on it, and what counts as winning.

use std::ops::Deref;
use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::SmallVec;

use super::board::Board;
use super::effects::Use;
use super::geometry::{Cell, Dir};
use super::link::Links;
use super::look::Words;
use super::rules::{Expr, Owner, Rules};
use super::state::{BodyId, Place};
use super::usage::Usage;
use super::value::{Scalar, Set, Symbol, Value};
use crate::base::diagnostic::Span;

/// A level that `check` has passed. Anyone may read its parts, but only `check` may put them
/// together or change them: `clippy.toml` forbids the rest of the core `unchecked` and `parts_mut`.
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
    /// For each of `Rules::groups`, those of `bodies` that are in it, ascending.
    pub rosters: Vec<Vec<BodyId>>,
    /// For each of `Rules::groups`, the most members that it may have.
    pub limits: Vec<Option<usize>>,
    pub links: Links,
    /// The domain and start value of each of `Rules::vars`.
    pub vars: Vec<Variable>,
    pub leaving: Option<ForcedStep>,
    pub goal: Goal,
    pub expected: Expected,
    /// Where the rules use each piece, and how.
    pub usage: Usage,
    pub words: Words,
}

/// The first step that `start ... leaving` forces on the player.
#[derive(Clone, Copy, Debug)]
pub struct ForcedStep {
    pub dir: Dir,
    /// The `start` line.
    pub span: Span,
}

/// A single piece, or one member of a group.
#[derive(Clone, Debug)]
pub struct Body {
    /// An index into `Rules::groups`, if it is in one.
    pub group: Option<usize>,
    /// The symbol that it was drawn with.
    pub name: Symbol,
    pub solid: bool,
    /// Offsets from its first cell, in reading order, so the first is `(0, 0)`.
    pub shape: SmallVec<[Cell; 1]>,
    /// Where it starts, or `None` for a member that only `add` places. With `leaving`, the heading
    /// is that direction.
    pub start: Option<Place>,
    /// Whether it is just like a new member of its group, so that `add` may place it.
    pub is_addable: bool,
}

/// A variable of the state, with its domain and its start value worked out for this level.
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
    /// From `shortest` to `longest` values, in order.
    List { shortest: usize, longest: usize },
}

/// What counts as winning.
#[derive(Clone, Debug)]
pub enum Goal {
    /// A condition that must hold.
    Condition(Expr),
    /// A cell or a set of cells, where the player must stand.
    Arrive(Expr),
    Picture(GoalPicture),
}

/// What a `goal grid` demands of some cells.
#[derive(Clone, Debug, Default)]
pub struct GoalPicture {
    /// Each of these cells must be covered by a piece that was drawn with the symbol.
    pub pieces: Vec<(Cell, Symbol)>,
    /// Each of these cells must have the symbol, or else one that holds something.
    pub tiles: Vec<(Cell, Symbol)>,
}

/// A level's `expect` lines.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    /// The cost of `expect cost`, or `None` for `expect unsolvable`, and where it is written.
    pub cost: Option<(Option<u64>, Span)>,
    pub solutions: Option<ExpectedSolutions>,
}

/// An `expect solutions` line.
#[derive(Clone, Debug)]
pub struct ExpectedSolutions {
    pub count: BigUint,
    pub span: Span,
}

impl Level {
    /// Makes a level of parts that the caller has checked.
    pub fn unchecked(parts: LevelParts) -> Self {
        Self(parts)
    }

    /// Opens the level to change, for as long as `check` is building it.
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

    /// The first single piece that is declared, if there is any.
    pub fn player(&self) -> Option<BodyId> {
        if self.rules.pieces.is_empty() { None } else { Some(0) }
    }

    /// The player, unless it is one of a group, like the red car among cars.
    pub fn avatar(&self) -> Option<BodyId> {
        self.player().filter(|&player| self.bodies[player].group.is_none())
    }

    /// The name of a single piece.
    pub fn piece_name(&self, body: BodyId) -> Option<&str> {
        self.rules.pieces.get(body).map(|name| name.text.as_str())
    }

    /// Every body of a group, whether or not some state has it on the board.
    pub fn members(&self, group: usize) -> impl Iterator<Item = BodyId> + '_ {
        self.rosters[group].iter().copied()
    }

    /// A single piece, or the members of a group.
    pub fn owned_by(&self, owner: Owner) -> impl Iterator<Item = BodyId> + '_ {
        let (single, members) = match owner {
            Owner::Single(single) => (Some(single), &[][..]),
            Owner::Group(group) => (None, &self.rosters[group][..]),
        };
        single.into_iter().chain(members.iter().copied())
    }

    /// The cells that a piece covers when its first is `at`.
    #[inline(always)]
    pub fn cells_of(&self, body: BodyId, at: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.bodies[body]
            .shape
            .iter()
            .map(move |&offset| self.board.topology.shifted(at, offset))
    }

    /// Whether a cell is among `cells_of`.
    #[inline(always)]
    pub fn covers(&self, body: BodyId, at: Cell, cell: Cell) -> bool {
        if self.board.topology.wrap.joins_edges() {
            self.cells_of(body, at).any(|own| own == cell)
        } else {
            self.bodies[body].shape.contains(&(cell - at))
        }
    }

    /// The cells that a piece covers at the start.
    pub fn start_cells(&self, body: BodyId) -> impl Iterator<Item = Cell> + '_ {
        let start = self.bodies[body].start;
        start
            .into_iter()
            .flat_map(move |place| self.cells_of(body, place.cell))
    }

    /// Whether some state may lack a piece.
    pub fn may_be_absent(&self, body: BodyId) -> bool {
        // A piece that has a name is never removed.
        self.bodies[body].is_addable
            || self.piece_name(body).is_none() && self.use_of(body, Use::Remove).is_some()
    }

    /// A value as a program or a move would write it. A piece has no text without a state.
    pub fn write(&self, value: Scalar) -> String {
        match value {
            Scalar::Int(number) => number.to_string(),
            Scalar::Bool(truth) => truth.to_string(),
            Scalar::Dir(dir) => dir.name().into(),
            Scalar::Turn(turn) => turn.name().into(),
            Scalar::Cell(cell) => cell.to_string(),
            Scalar::Symbol(symbol) => symbol.quoted(),
            Scalar::Enum(kind, value) => {
                self.rules.enums[kind as usize].values[value as usize].clone()
            }
            Scalar::Piece(..) => "a piece".into(),
            Scalar::Link(link) => self.links.all[link].text.clone(),
        }
    }

    /// The first place where the rules may use a piece in this way.
    pub fn use_of(&self, body: BodyId, how: Use) -> Option<Span> {
        // The rules may name the piece itself, or reach it through its group.
        let owners = [Some(Owner::Single(body)), self.bodies[body].group.map(Owner::Group)];
        self.usage.find(&owners, how)
    }

    /// Whether any rule can observe a piece's heading.
    pub fn heading_matters(&self, body: BodyId) -> bool {
        let uses = |how| self.use_of(body, how).is_some();
        // A step reads the heading only to look it up in a turn list.
        uses(Use::ReadHeading)
            || (uses(Use::Step) || uses(Use::TryStep)) && self.board.has_turn_lists()
    }
}

impl Goal {
    /// The goal's expression, unless it is a picture.
    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Goal::Condition(expr) | Goal::Arrive(expr) => Some(expr),
            Goal::Picture(_) => None,
        }
    }
}

impl Body {
    /// How many columns it spans.
    pub fn width(&self) -> i64 {
        self.extent(|offset| offset.col)
    }

    /// How many rows it spans.
    pub fn height(&self) -> i64 {
        self.extent(|offset| offset.row)
    }

    /// How many lines it spans, where `line` picks the row or the column of an offset.
    fn extent(&self, line: fn(&Cell) -> i64) -> i64 {
        let lines = || self.shape.iter().map(line);
        lines().max().unwrap_or(0) - lines().min().unwrap_or(0) + 1
    }
}
