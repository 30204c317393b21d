//! What the tile slots of a state mean.
//!
//! A *face* is a tile at an angle. A cell that can turn or take another symbol has a slot, which
//! holds the rank of its face among those that it can have. Cells that only turn, and always
//! together, may share a slot: if a move turns every tile of a huge board, a state needs just one.

use std::ops::Range;

use crate::language::model::{Angle, Board, State, TileMap};

/// The faces that each cell can have, and the slot that says which it has.
#[derive(Default)]
pub struct Tiling {
    /// Runs of faces. A run is ascending by tile, and has every angle below each tile's period.
    pub faces: Vec<Face>,
    pub kinds: Vec<CellKind>,
    pub slots: Vec<TileSlot>,
    /// Each cell's place in `kinds`. Without it, that is the number of the cell's tile.
    pub map: Option<TileMap>,
}

/// A tile at an angle.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Face {
    /// An index into `Board::tiles`.
    pub tile: u32,
    pub angle: Angle,
    /// The angle that counts as 0 again. It is 1 where the tile is not expected to turn.
    pub period: Angle,
}

/// Cells that have the same face in every state.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CellKind {
    /// Without one, they have just one face.
    pub slot: Option<u32>,
    /// A run of `Tiling::faces`.
    pub faces: Range<u32>,
    /// Whether they may take part in a `swap`, so that their angle must be kept even where it does
    /// not show. See `Periods::swapped`.
    pub is_swappable: bool,
}

/// One of `State::tile_slots`.
pub struct TileSlot {
    /// The run of faces of one of its cells. The others have the same angles at the same ranks.
    pub faces: Range<u32>,
    /// Its value at the start.
    pub start: u16,
}

/// By tile, the least period that loses nothing of a turn.
pub struct Periods {
    /// For a tile that stays on its cell.
    pub in_place: Vec<Angle>,
    /// For one that may be swapped. It takes its angle along, perhaps to a cell where an `at` has
    /// given it doors or a direction that show more of that angle.
    pub swapped: Vec<Angle>,
}

impl Periods {
    pub fn of(board: &Board) -> Periods {
        let in_place: Vec<Angle> = board.tiles.iter().map(|tile| board.period(tile)).collect();
        // Without an alphabet no tile is ever swapped.
        if board.alphabet.is_empty() {
            return Periods { swapped: in_place.clone(), in_place };
        }
        let mut by_letter = vec![1; board.alphabet.len()];
        for (tile, &period) in in_place.iter().enumerate() {
            let common = &mut by_letter[board.letter_of(tile)];
            *common = board.lattice().common_period(*common, period);
        }
        let tiles = 0..board.tiles.len();
        Periods { swapped: tiles.map(|tile| by_letter[board.letter_of(tile)]).collect(), in_place }
    }

    /// The period that a tile needs on cells of some kind.
    pub(super) fn needed(&self, kind: &CellKind, tile: u32) -> Angle {
        let periods = if kind.is_swappable { &self.swapped } else { &self.in_place };
        periods[tile as usize]
    }

    /// Whether a face of some kind of cell can be turned without losing anything.
    pub(super) fn can_turn(&self, kind: &CellKind, face: Face) -> bool {
        face.period.is_multiple_of(self.needed(kind, face.tile))
    }
}

impl Face {
    /// The rank of what it turns into, given its own.
    #[inline]
    pub fn turned(self, rank: u16, by: Angle) -> u16 {
        rank - u16::from(self.angle) + u16::from((self.angle + by) % self.period)
    }
}

impl Tiling {
    /// For a board on which no tile changes or turns: every tile is a kind with one face.
    pub fn still(board: &Board) -> Tiling {
        let tiles = 0..board.tiles.len() as u32;
        let kind = |tile| CellKind { slot: None, faces: tile..tile + 1, is_swappable: false };
        Tiling {
            faces: unturned_faces(board),
            kinds: tiles.map(kind).collect(),
            ..Tiling::default()
        }
    }

    /// For a board with an alphabet, on which no tile turns: every cell has a slot, which holds its
    /// letter. States are wide, but the rules need no analysis.
    pub fn lettered(board: &Board) -> Tiling {
        let area = board.topology.area();
        let letters = board.alphabet.len() as u32;
        let mut kinds = Vec::with_capacity(area);
        let mut slots = Vec::with_capacity(area);
        for index in 0..area {
            let tile = board.map.get(index);
            let letter = board.letter_of(tile);
            let first_of_row = (tile - letter) as u32;
            let faces = first_of_row..first_of_row + letters;
            slots.push(TileSlot { faces: faces.clone(), start: letter as u16 });
            kinds.push(CellKind { slot: Some(index as u32), faces, is_swappable: true });
        }
        let map = TileMap::Wide((0..area as u32).collect());
        Tiling { faces: unturned_faces(board), kinds, slots, map: Some(map) }
    }

    /// Adds every angle of a tile to the run at the end of `faces`.
    pub fn push_faces(&mut self, tile: usize, period: Angle) {
        let faces = (0..period).map(|angle| Face { tile: tile as u32, angle, period });
        self.faces.extend(faces);
    }

    /// Each cell's place in `kinds`.
    #[inline]
    pub fn map<'t>(&'t self, board: &'t Board) -> &'t TileMap {
        self.map.as_ref().unwrap_or(&board.map)
    }

    /// Whether cells that are drawn with the same tile are always alike.
    pub fn follows_tiles(&self) -> bool {
        self.map.is_none()
    }

    /// The faces of a run.
    #[inline]
    pub fn run(&self, faces: &Range<u32>) -> &[Face] {
        &self.faces[faces.start as usize..faces.end as usize]
    }

    /// The face that the cells of a kind have in a state.
    #[inline(always)]
    pub fn face(&self, state: &State, kind: usize) -> Face {
        self.face_of(state, &self.kinds[kind])
    }

    #[inline(always)]
    pub(super) fn face_of(&self, state: &State, kind: &CellKind) -> Face {
        let CellKind { slot, faces, .. } = kind;
        let rank = slot.map_or(0, |slot| state.tile_slots()[slot as usize]);
        self.faces[faces.start as usize + usize::from(rank)]
    }

    #[inline(always)]
    pub fn face_at(&self, board: &Board, state: &State, index: usize) -> Face {
        self.face(state, self.map(board).get(index))
    }

    pub fn kind_at(&self, board: &Board, index: usize) -> &CellKind {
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
        let face = self.run(&self.slots[slot].faces)[usize::from(*rank)];
        *rank = face.turned(*rank, by);
    }

    /// Whether every cell starts with the tile that is drawn there, and each kind agrees with its
    /// slot on what a rank means.
    pub(super) fn fits(&self, board: &Board) -> bool {
        let starts_as = |kind: &CellKind, tile: usize| {
            let rank = kind.slot.map_or(0, |slot| self.slots[slot as usize].start);
            let face = self.run(&kind.faces)[usize::from(rank)];
            face.tile as usize == tile && face.angle == 0
        };
        let starts_as_drawn = match &self.map {
            Some(map) => (0..map.len())
                .all(|index| starts_as(&self.kinds[map.get(index)], board.map.get(index))),
            None => (0..board.tiles.len()).all(|tile| starts_as(&self.kinds[tile], tile)),
        };
        starts_as_drawn && self.kinds.iter().all(|kind| self.agrees_with_slot(kind))
    }

    fn agrees_with_slot(&self, kind: &CellKind) -> bool {
        let Some(slot) = kind.slot else { return kind.faces.len() == 1 };
        let of_slot = &self.slots[slot as usize].faces;
        let angles = |faces| self.run(faces).iter().map(|face| (face.angle, face.period));
        kind.faces == *of_slot || angles(&kind.faces).eq(angles(of_slot))
    }
}

/// One face for each tile of a board.
fn unturned_faces(board: &Board) -> Vec<Face> {
    let tiles = 0..board.tiles.len() as u32;
    tiles.map(|tile| Face { tile, angle: 0, period: 1 }).collect()
}

/// How many cells each kind and each slot stands for.
pub(super) struct CellCounts {
    pub by_kind: Vec<usize>,
    pub by_slot: Vec<usize>,
}

impl CellCounts {
    pub fn of(tiling: &Tiling, board: &Board) -> CellCounts {
        let map = tiling.map(board);
        let mut by_kind = vec![0; tiling.kinds.len()];
        for index in 0..map.len() {
            by_kind[map.get(index)] += 1;
        }
        let mut by_slot = vec![0; tiling.slots.len()];
        for (kind, count) in tiling.kinds.iter().zip(&by_kind) {
            if let Some(slot) = kind.slot {
                by_slot[slot as usize] += count;
            }
        }
        CellCounts { by_kind, by_slot }
    }
}
