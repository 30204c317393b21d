//! Which parts of a state some statements may touch.

use fixedbitset::FixedBitSet;

use crate::compile::normal::{Effects, Resource};
use crate::language::eval::World;
use crate::language::model::{BodyId, Level, VarOrigin};

/// A set of the parts of a state. Each piece is a part, each variable is one, and so are all the
/// tiles together. A part is timed as a whole or not at all.
///
/// The variables of a member without a name are in its own part, since they come, go and are sorted
/// with it.
#[derive(Clone)]
pub struct StateParts {
    /// A bit for each piece, then one for each variable, and last one for the tiles.
    bits: FixedBitSet,
    body_count: usize,
}

/// What some statements may touch.
pub struct Footprint {
    /// All that they may read or write.
    pub touched: StateParts,
    pub written: StateParts,
}

impl Footprint {
    pub fn of(world: &World, effects: &Effects) -> Footprint {
        let mut written = StateParts::none(world.level);
        for &resource in &effects.writes {
            written.insert(world, resource);
        }
        let mut touched = written.clone();
        for &resource in &effects.reads {
            touched.insert(world, resource);
        }
        Footprint { touched, written }
    }
}

impl StateParts {
    pub fn none(level: &Level) -> StateParts {
        let body_count = level.bodies.len();
        let bits = FixedBitSet::with_capacity(body_count + level.vars.len() + 1);
        StateParts { bits, body_count }
    }

    pub fn all(level: &Level) -> StateParts {
        let mut parts = StateParts::none(level);
        parts.bits.insert_range(..);
        parts
    }

    /// Adds the parts of the state that a resource of the rules stands for.
    fn insert(&mut self, world: &World, resource: Resource) {
        match resource {
            Resource::Variable(var) => self.insert_var(world.level, var),
            Resource::Family(family) => {
                for var in world.level.entries(family) {
                    self.bits.insert(self.part_of(world.level, var));
                }
            }
            Resource::Pieces(owner) => self.bits.extend(world.level.owned_by(owner)),
            // A step reads where every solid piece is, since any may be in its way.
            Resource::Solids => self.bits.extend(world.solids.iter().copied()),
            // A local that is bound outside these statements may be any piece.
            Resource::UnknownPieces => self.bits.insert_range(..self.body_count),
            // Changing a tile reads which cells the pieces cover, since no wall may be put under
            // one. That matters only if the new tile may be a wall.
            Resource::CoveredCells => {
                if world.has_changing_walls() {
                    self.bits.insert_range(..self.body_count);
                }
            }
            // Tiles that never change are no part of a state, and anything may read them.
            Resource::Tiles | Resource::Angles => {
                if !world.tiling.slots.is_empty() {
                    self.bits.insert(self.bits.len() - 1);
                }
            }
            Resource::Local(_) => {}
        }
    }

    /// Adds a variable's part. Members of a group may change bodies, so one stands for them all.
    fn insert_var(&mut self, level: &Level, var: usize) {
        let part = self.part_of(level, var);
        match level.bodies.get(part).and_then(|body| body.group) {
            Some(group) => self.bits.extend(level.members(group)),
            None => self.bits.insert(part),
        }
    }

    fn part_of(&self, level: &Level, var: usize) -> usize {
        match level.vars[var].origin {
            VarOrigin::Piece { body, .. } if level.piece_name(body).is_none() => body,
            VarOrigin::Piece { .. } | VarOrigin::Map { .. } | VarOrigin::Plain => {
                self.body_count + var
            }
        }
    }

    pub fn has_body(&self, body: BodyId) -> bool {
        self.bits[body]
    }

    pub fn has_var(&self, level: &Level, var: usize) -> bool {
        self.bits[self.part_of(level, var)]
    }

    pub fn has_tiles(&self) -> bool {
        self.bits[self.bits.len() - 1]
    }

    pub fn add_all(&mut self, other: &StateParts) {
        self.bits.union_with(&other.bits);
    }

    pub fn remove_all(&mut self, other: &StateParts) {
        self.bits.difference_with(&other.bits);
    }

    pub fn is_within(&self, other: &StateParts) -> bool {
        self.bits.is_subset(&other.bits)
    }

    pub fn overlaps(&self, other: &StateParts) -> bool {
        !self.bits.is_disjoint(&other.bits)
    }
}
