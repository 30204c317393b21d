//! The statements that give cells other tiles.

use foldhash::HashSet;

use super::fault::Fault;
use super::machine::Machine;
use super::stop::Why;
use crate::language::model::{Angle, Cell, Scalar, State, Symbol};

/// What a cell is given. Its thin walls, and what an `at` gave it, stay where they are.
#[derive(Clone, Copy)]
struct NewTile {
    /// The symbol's place in the board's alphabet.
    letter: usize,
    angle: Angle,
    /// Whether it comes from a `swap` or a `cycle`.
    is_swapped: bool,
}

impl Machine<'_, '_> {
    pub(super) fn set_symbol(
        &mut self,
        cell: Cell,
        symbol: Symbol,
        state: &mut State,
    ) -> Result<(), Why> {
        let index = self.index(cell)?;
        let letter = self.level.board.letter(symbol);
        let letter = letter.ok_or(Why::Fault(Fault::NoTile(symbol)))?;
        self.give_tile(cell, index, NewTile { letter, angle: 0, is_swapped: false }, state)
    }

    pub(super) fn swap(&mut self, a: Cell, b: Cell, state: &mut State) -> Result<(), Why> {
        let index_a = self.index(a)?;
        let index_b = self.index(b)?;
        let from_a = self.taken_from(index_a, state);
        let from_b = self.taken_from(index_b, state);
        self.note_cycle(&[a, b], 1);
        self.give_tile(a, index_a, from_b, state)?;
        self.give_tile(b, index_b, from_a, state)
    }

    /// Moves each tile of some cells on by so many places.
    pub(super) fn cycle(
        &mut self,
        cells: &[Scalar],
        by: i64,
        state: &mut State,
    ) -> Result<(), Why> {
        let cells: Vec<Cell> = cells.iter().map(|cell| cell.cell()).collect();
        let mut listed = HashSet::default();
        if let Some(&cell) = cells.iter().find(|&&cell| !listed.insert(cell)) {
            return Err(Why::Fault(Fault::CycledTwice(cell)));
        }
        let mut tiles = Vec::new();
        for &cell in &cells {
            let index = self.index(cell)?;
            tiles.push(self.taken_from(index, state));
        }
        let places = by.checked_rem_euclid(tiles.len() as i64).unwrap_or(0);
        tiles.rotate_right(places as usize);
        self.add_effort(cells.len());
        self.note_cycle(&cells, places as usize);
        for (cell, tile) in cells.into_iter().zip(tiles) {
            let index = self.index(cell)?;
            self.give_tile(cell, index, tile, state)?;
        }
        Ok(())
    }

    /// The index of a cell that is to be given a tile.
    fn index(&mut self, cell: Cell) -> Result<usize, Why> {
        let index = self.level.board.index(cell).ok_or(Why::OffBoard(cell))?;
        self.note_whole_cell(index);
        Ok(index)
    }

    /// What a `swap` or a `cycle` takes away from a cell.
    fn taken_from(&self, index: usize, state: &State) -> NewTile {
        let board = &self.level.board;
        let face = self.world.tiling.face_at(board, state, index);
        NewTile { letter: board.letter_of(face.tile as usize), angle: face.angle, is_swapped: true }
    }

    /// `index` is that of `cell`.
    fn give_tile(
        &self,
        cell: Cell,
        index: usize,
        new: NewTile,
        state: &mut State,
    ) -> Result<(), Why> {
        let world = self.world;
        let board = &self.level.board;
        let number = board.with_letter(board.map.get(index), new.letter);
        let tile = &board.tiles[number];
        if let Some(tag) = board.unfilled_attribute(tile) {
            return Err(Why::Fault(Fault::UnfilledTile { symbol: tile.symbol, tag }));
        }
        if tile.wall && world.is_covered(state, cell) {
            return Err(Why::WallUnder(cell, tile.symbol));
        }

        // The rules allow it. What remains is to check that the state can hold it exactly.
        let no_room = Why::Fault(Fault::NoRoom);
        let kind = world.tiling.kind_at(board, index);
        let rank = world.tiling.rank(&kind.faces, number, new.angle).ok_or(no_room)?;
        if new.is_swapped {
            let stored = world.tiling.run(&kind.faces)[usize::from(rank)];
            let lost = new.angle - stored.angle;
            let matters = lost > 0 && !lost.is_multiple_of(world.periods().swapped[number]);
            if matters || !kind.is_swappable {
                return Err(no_room);
            }
        }
        if let Some(slot) = kind.slot {
            if world.cell_counts().by_slot[slot as usize] > 1 {
                return Err(no_room);
            }
            state.tile_slots_mut()[slot as usize] = rank;
        }
        Ok(())
    }
}
