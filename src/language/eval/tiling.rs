//! What the tile slots of a state mean.
//!
//! A *face* is a tile at an angle. A cell that can turn or take another symbol has a slot, which
//! holds the rank of its face among those that it can have. Cells that only turn, and always
//! together, share a slot.

use std::ops::Range;

use crate::language::model::{Angle, Board, Expr, State, TileMap};

#[derive(Default)]
pub struct Tiling {
    /// Runs of faces, each in order, and with every angle of a tile's period.
    pub faces: Vec<Face>,
    pub kinds: Vec<Kind>,
    pub slots: Vec<TileSlot>,
    /// Each cell's kind. Without it, that is the number of its tile.
    pub(super) map: Option<TileMap>,
    /// For each target of a `rotate` that is always the same cells: its address, and their slots.
    pub(super) targets: Vec<(usize, Vec<usize>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Face {
    /// An index into `Board::tiles`.
    pub tile: u32,
    pub angle: Angle,
    /// The angle that counts as 0 again.
    pub period: Angle,
}

/// Cells that have the same face in every state.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Kind {
    /// Without one, they have just one face.
    pub slot: Option<u32>,
    /// A run of `Tiling::faces`.
    pub faces: Range<u32>,
}

pub struct TileSlot {
    /// Those of one of its cells.
    pub faces: Range<u32>,
    pub start: u16,
}

impl Face {
    /// The rank of what it turns into, given its own.
    #[inline]
    pub fn turned(self, rank: u16, by: Angle) -> u16 {
        rank - u16::from(self.angle) + u16::from((self.angle + by) % self.period)
    }
}

impl Tiling {
    /// Each cell's place in `kinds`.
    #[inline]
    pub fn map<'t>(&'t self, board: &'t Board) -> &'t TileMap {
        self.map.as_ref().unwrap_or(&board.map)
    }

    /// Whether cells that are drawn with the same tile are always alike.
    pub fn follows_tiles(&self) -> bool {
        self.map.is_none()
    }

    #[inline]
    pub fn run(&self, faces: &Range<u32>) -> &[Face] {
        &self.faces[faces.start as usize..faces.end as usize]
    }

    #[inline]
    pub fn face(&self, state: &State, kind: usize) -> Face {
        let Kind { slot, faces } = &self.kinds[kind];
        let rank = slot.map_or(0, |slot| state.tile_slots()[slot as usize]);
        self.faces[faces.start as usize + usize::from(rank)]
    }

    pub fn face_at(&self, board: &Board, state: &State, index: usize) -> Face {
        self.face(state, self.map(board).get(index))
    }

    pub fn kind_at(&self, board: &Board, index: usize) -> &Kind {
        &self.kinds[self.map(board).get(index)]
    }

    /// The rank of a tile at an angle in a run of faces, if it is there.
    pub fn rank(&self, faces: &Range<u32>, tile: usize, angle: Angle) -> Option<u16> {
        let run = self.run(faces);
        let first = run.partition_point(|face| (face.tile as usize) < tile);
        let face = run.get(first).filter(|face| face.tile as usize == tile)?;
        Some(first as u16 + u16::from(angle % face.period))
    }

    #[inline]
    pub(super) fn turn(&self, state: &mut State, slot: usize, by: Angle) {
        let rank = &mut state.tile_slots_mut()[slot];
        *rank = self.run(&self.slots[slot].faces)[usize::from(*rank)].turned(*rank, by);
    }

    /// The slots that a `rotate` of this target turns, if they are the same in every state.
    /// The target must be a part of the level's rules, and no copy of one.
    pub fn turned_by(&self, target: &Expr) -> Option<&[usize]> {
        let address = std::ptr::from_ref(target).addr();
        let place = self.targets.binary_search_by_key(&address, |known| known.0).ok()?;
        Some(&self.targets[place].1)
    }
}
