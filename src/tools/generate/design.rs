//! What may be changed in a level.

use fastrand::Rng;

use crate::base::diagnostic::Span;
use crate::language::model::{Cell, Drawing, Level, Owner, Symbol, TurnList};

/// What the user lets change: the `--vary` options.
#[derive(Default)]
pub struct Variety {
    /// The symbols that may take each other's places.
    pub symbols: Vec<Symbol>,
    /// Whether the turn lists of cells may change.
    pub turns: bool,
    /// Whether thin walls may come and go.
    pub walls: bool,
    /// The pieces and groups that may start elsewhere.
    pub pieces: Vec<Owner>,
    /// Whether the file is one level, all of whose lines will be written anew.
    pub is_whole_file: bool,
}

impl Variety {
    /// Whether a piece or a group may start elsewhere. A piece may if its group may.
    pub(super) fn may_move(&self, level: &Level, owner: Owner) -> bool {
        let group = match owner {
            Owner::Single(piece) => level.bodies[piece].group.map(Owner::Group),
            Owner::Group(_) => None,
        };
        self.pieces.contains(&owner) || group.is_some_and(|group| self.pieces.contains(&group))
    }
}

/// One candidate: all of a level that may change.
#[derive(Clone, PartialEq)]
pub struct Design {
    pub drawing: Drawing,
    /// It is `None` if the level has none.
    pub start_grid: Option<Drawing>,
    /// Each cell's turn list, if they may change.
    pub signs: Vec<(Cell, TurnList)>,
    /// The `start` lines that may change, each with its cell.
    pub starts: Vec<(Span, Cell)>,
}

/// A random index. It is drawn as a `u32`, so that a seed means the same on every machine.
pub fn index_below(count: usize, rng: &mut Rng) -> usize {
    rng.u32(..count as u32) as usize
}
