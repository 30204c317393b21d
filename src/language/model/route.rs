//! Moves, and sequences of them.

use smallvec::SmallVec;

use super::geometry::{Cell, Dir};
use super::state::BodyId;
use super::value::Scalar;

/// A choice that can be made in some state. The order is the tie-break's, except for pieces.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// The first step of `start ... leaving`.
    Leave,
    /// An index into `Rules::moves`, and a value for each parameter.
    Rule(usize, SmallVec<[Scalar; 3]>),
}

/// A move together with the way it is written where it was made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Taken {
    pub choice: Move,
    /// The move as it is written: `walk(E)`, `slide((3, 1), E, 2)`.
    pub text: String,
}

/// Moves that the evaluator has made one after another. Each different move is stored once, so that
/// a route of a million moves stays small.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub cost: u64,
    /// Each different move, once.
    pub distinct: Vec<Taken>,
    /// The moves in order, as indexes into `distinct`.
    pub steps: Vec<u32>,
    /// The player's floor, row and column at the start and after each move. Empty without a player.
    pub path: Vec<[u32; 3]>,
}

impl Move {
    /// Its index in `Rules::moves`, unless it is the forced first step.
    #[inline]
    pub fn rule(&self) -> Option<usize> {
        match *self {
            Move::Rule(rule, _) => Some(rule),
            Move::Leave => None,
        }
    }

    /// The values of its parameters.
    #[inline]
    pub fn args(&self) -> &[Scalar] {
        match self {
            Move::Rule(_, args) => args,
            Move::Leave => &[],
        }
    }

    /// The first piece among its parameters.
    pub fn piece(&self) -> Option<BodyId> {
        self.args().iter().find_map(|arg| match *arg {
            Scalar::Piece(body, _) => Some(body),
            _ => None,
        })
    }

    /// The first direction among its parameters.
    pub fn dir(&self) -> Option<Dir> {
        self.args().iter().find_map(|arg| match *arg {
            Scalar::Dir(dir) => Some(dir),
            _ => None,
        })
    }

    /// The same move, with other pieces among its parameters.
    pub fn with_pieces(&self, replace: impl Fn(usize) -> usize) -> Move {
        let Move::Rule(rule, args) = self else { return Move::Leave };
        let replaced = |&arg| match arg {
            Scalar::Piece(body, _) => Scalar::Piece(replace(body), 0),
            _ => arg,
        };
        Move::Rule(*rule, args.iter().map(replaced).collect())
    }
}

impl Taken {
    /// The text for `count` of this move in a row: `walk(E)`, `walk(E) x5`.
    pub fn repeated(&self, count: usize) -> String {
        if count == 1 { self.text.clone() } else { format!("{} x{count}", self.text) }
    }
}

impl Route {
    /// The moves in order.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = &Taken> {
        self.steps.iter().map(|&step| &self.distinct[step as usize])
    }

    /// Each run of one same move, and its length.
    pub fn runs(&self) -> impl Iterator<Item = (&Taken, usize)> {
        let runs = self.steps.chunk_by(|a, b| a == b);
        runs.map(|run| (&self.distinct[run[0] as usize], run.len()))
    }

    /// The player's `path`, as cells.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.path
            .iter()
            .map(|&[floor, row, col]| Cell::new(row.into(), col.into()).on_floor(floor.into()))
    }
}
