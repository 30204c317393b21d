//! Cuts a state into at most 64 parts, so that what a memo reads, or a loop writes, is one word.

use crate::compile::normal::Resource;
use crate::language::model::{BodyId, Family, Level, Owner};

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
    pub const ALL_PIECES: Watch = Watch(((1 << PIECE_BITS) - 1) << 1);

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

    /// All that the order of a group's members depends on, which includes their variables.
    pub fn of_members(level: &Level, group: usize) -> Watch {
        let own_vars = level.members(group).take(1).flat_map(|body| level.group_vars(body));
        let parts = own_vars.map(|own| Watch::of_variable(level, own.var));
        parts.fold(Watch::of_group(group), Watch::with)
    }

    /// The variables of a family have one bit.
    pub fn of_variable(level: &Level, var: usize) -> Watch {
        match level.family_of(var) {
            Some(family) => Watch::of_family(level, family),
            None => Watch::of_declaration(var),
        }
    }

    fn of_family(level: &Level, family: Family) -> Watch {
        let among_families = match family {
            Family::Map(map) => map,
            Family::PieceVar(piece_var) => level.maps.len() + piece_var,
        };
        Watch::of_declaration(level.rules.vars.len() + among_families)
    }

    fn of_declaration(number: usize) -> Watch {
        Watch(1 << (1 + PIECE_BITS + number % VARIABLE_BITS))
    }

    /// The parts that hold these resources. A local is no part of a state.
    pub fn of<'r>(level: &Level, resources: impl IntoIterator<Item = &'r Resource>) -> Watch {
        let mut all = Watch::NOTHING;
        for &resource in resources {
            let part = match resource {
                Resource::Tiles if level.rules.assigns_symbols => Watch::TILES,
                Resource::Tiles | Resource::Local(_) => Watch::NOTHING,
                Resource::Angles => Watch::TILES,
                Resource::Variable(var) => Watch::of_variable(level, var),
                Resource::Family(family) => Watch::of_family(level, family),
                Resource::Pieces(Owner::Single(body)) => Watch::of_body(level, body),
                Resource::Pieces(Owner::Group(group)) => Watch::of_members(level, group),
                Resource::UnknownPieces => (0..level.rosters.len())
                    .map(|group| Watch::of_members(level, group))
                    .fold(Watch::ALL_PIECES, Watch::with),
                Resource::Solids | Resource::CoveredCells => Watch::ALL_PIECES,
            };
            all = all.with(part);
        }
        all
    }

    fn with(self, other: Watch) -> Watch {
        Watch(self.0 | other.0)
    }

    pub fn overlaps(self, other: Watch) -> bool {
        self.0 & other.0 != 0
    }
}
