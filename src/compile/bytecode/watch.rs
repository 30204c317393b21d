//! Cuts a state into at most 64 parts, so that what a memo reads, or a loop writes, is one word.

use crate::compile::normal::Resource;
use crate::language::model::{BodyId, Level, Owner};

/// Some parts of a state, with a bit for each. Several groups or variables may share a bit, which
/// only makes a memo go stale sooner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Watch(pub u64);

/// How many bits the pieces have. Those come after the one of the tiles.
const PIECE_BITS: usize = 31;
/// How many bits are left for the variables.
const VARIABLE_BITS: usize = 32;

impl Watch {
    pub const NOTHING: Watch = Watch(0);
    pub const TILES: Watch = Watch(1);
    const ALL_PIECES: Watch = Watch(((1 << PIECE_BITS) - 1) << 1);

    /// A named piece that is in a group has that group's bit.
    pub fn of_body(level: &Level, body: BodyId) -> Watch {
        match level.bodies[body].group {
            Some(group) => Watch::of_group(group),
            None => Watch::of_group(level.rules.groups.len() + body),
        }
    }

    pub fn of_group(group: usize) -> Watch {
        Watch(1 << (1 + group % PIECE_BITS))
    }

    pub fn of_variable(var: usize) -> Watch {
        Watch(1 << (1 + PIECE_BITS + var % VARIABLE_BITS))
    }

    /// The parts that hold these resources. A local is no part of a state.
    pub fn of<'r>(level: &Level, resources: impl IntoIterator<Item = &'r Resource>) -> Watch {
        let mut all = Watch::NOTHING;
        for &resource in resources {
            let Watch(bits) = match resource {
                Resource::Tiles if level.rules.assigns_symbols => Watch::TILES,
                Resource::Tiles | Resource::Local(_) => Watch::NOTHING,
                Resource::Angles => Watch::TILES,
                Resource::Variable(var) => Watch::of_variable(var),
                Resource::Pieces(Owner::Single(body)) => Watch::of_body(level, body),
                Resource::Pieces(Owner::Group(group)) => Watch::of_group(group),
                Resource::UnknownPieces | Resource::Solids | Resource::CoveredCells => {
                    Watch::ALL_PIECES
                }
            };
            all.0 |= bits;
        }
        all
    }

    pub fn overlaps(self, other: Watch) -> bool {
        self.0 & other.0 != 0
    }
}
