//! The statements that change tiles: `rotate`, `swap`, `cycle`, and the assignment of a symbol.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::CellReader;
use crate::compile::task::{Arith, Term};
use crate::compile::translate::circuit::{Circuit, Reachable, TermType};
use crate::compile::translate::collections::{ListOperations, SetListing};
use crate::compile::translate::encoding::{EncodingLayer, RankedFace};
use crate::compile::translate::path::{Paths, SymbolicState};
use crate::compile::translate::value::{
    Guarded, ListEntry, Symbolic, SymbolicCell, SymbolicList, SymbolicSet,
};
use crate::language::model::{Angle, Type, number_in};

/// The code of a symbol that no tile has.
const NO_TILE: i64 = -1;

/// Changes the tiles on the current path.
///
/// A tile on its way to a cell is one number, its *code*: its letter times `angle_count`, plus its
/// angle.
pub struct TileEdits<'c> {
    circuit: &'c Circuit,
    encoding: &'c EncodingLayer<'c>,
    cells: CellReader<'c>,
    listing: SetListing<'c>,
}

/// What a cell comes to when it is given a code.
struct NewFace {
    rank: u16,
    is_wall: bool,
}

impl<'c> TileEdits<'c> {
    pub fn new(
        encoding: &'c EncodingLayer<'c>,
        cells: CellReader<'c>,
        listing: SetListing<'c>,
    ) -> Self {
        Self { circuit: encoding.values.circuit, encoding, cells, listing }
    }

    /// Turns the cells of a tile slot, in some lanes.
    pub fn rotate_slot(&self, state: &mut SymbolicState, slot: usize, lanes: Term, by: Angle) {
        let EncodingLayer { world, tiles, .. } = self.encoding;
        let faces = world.tiling.run(&world.tiling.slots[slot].faces);
        let rank = tiles.slots.read(state.tile_chunks(), slot);
        let turned = self.circuit.map(rank, |rank| {
            faces
                .get(rank as usize)
                .map_or(0, |face| face.turned(rank as u16, by).into())
        });
        tiles
            .slots
            .write(state.tile_chunks_mut(), slot, self.circuit.select(lanes, turned, rank));
    }

    pub fn rotate_set(&self, paths: &mut Paths, cells: &SymbolicSet, by: Angle) -> Reachable<()> {
        let board = &self.encoding.world.level.board;
        let tiling = &self.encoding.world.tiling;
        // Several cells may share a slot, which must turn only once.
        let mut lanes_by_slot = BTreeMap::new();
        for Guarded { lanes, value } in self.listing.list(paths.state(), cells, &Type::Cell)? {
            paths.only_where(lanes, |paths| self.cells.require_on_board(paths, value.cell()))?;
            if let Some(index) = value.known_cell().and_then(|cell| board.index(cell))
                && let Some(slot) = tiling.kind_at(board, index).slot
            {
                let turning = lanes_by_slot.entry(slot as usize).or_insert(Term::FALSE);
                *turning = self.circuit.or(*turning, lanes);
            }
        }
        for (slot, lanes) in lanes_by_slot {
            self.rotate_slot(paths.state_mut(), slot, lanes, by);
        }
        Ok(())
    }

    pub fn rotate_cell(&self, paths: &mut Paths, cell: SymbolicCell, by: Angle) -> Reachable<()> {
        let tiles = &self.encoding.tiles;
        let at = self.cells.require_on_board(paths, cell)?;
        let chunks = paths.state_mut().tile_chunks_mut();
        let turned = tiles.of_face(chunks, at, TermType::Number, |face| {
            face.map_or(0, |RankedFace { face, rank }| face.turned(rank, by).into())
        });
        tiles.slots.write_by_kind(chunks, tiles.kind(at), turned);
        Ok(())
    }

    pub fn set_symbol(&self, paths: &mut Paths, cell: SymbolicCell, symbol: Term) -> Reachable<()> {
        let EncodingLayer { world, values, .. } = self.encoding;
        let at = self.cells.require_on_board(paths, cell)?;
        let angle_count = self.angle_count();
        let code = self.circuit.map(symbol, |number| {
            let letter = world.level.board.letter(values.symbols.symbol_or_blank(number));
            letter.map_or(NO_TILE, |letter| letter as i64 * angle_count)
        });
        self.give_tile(paths, at, code)
    }

    pub fn swap(&self, paths: &mut Paths, a: SymbolicCell, b: SymbolicCell) -> Reachable<()> {
        let a = self.cells.require_on_board(paths, a)?;
        let b = self.cells.require_on_board(paths, b)?;
        let code_of_a = self.code_at(paths.state(), a);
        let code_of_b = self.code_at(paths.state(), b);
        self.give_tile(paths, a, code_of_b)?;
        self.give_tile(paths, b, code_of_a)
    }

    pub fn cycle(&self, paths: &mut Paths, cells: &SymbolicList, by: Term) -> Reachable<()> {
        let values = self.encoding.values;
        paths.error_unless(self.circuit.not(self.has_repeat(&cells.entries)?))?;
        let mut codes = Vec::new();
        for entry in &cells.entries {
            let cell = entry.value.cell();
            paths.only_where(entry.lanes, |paths| self.cells.require_on_board(paths, cell))?;
            let code = self.code_at(paths.state(), values.geometry.padded_number(cell));
            codes.push(ListEntry { value: Symbolic::Number(code), ..*entry });
        }
        let codes = SymbolicList { entries: codes, len: cells.len };
        let new_codes = ListOperations::new(values).rotated(&codes, by)?;
        for (entry, code) in cells.entries.iter().zip(new_codes) {
            let at = values.geometry.padded_number(entry.value.cell());
            paths.only_where(entry.lanes, |paths| self.give_tile(paths, at, code.term()))?;
        }
        Ok(())
    }

    /// Whether a list has some cell twice.
    fn has_repeat(&self, entries: &[ListEntry]) -> Reachable<Term> {
        let circuit = self.circuit;
        let known: BTreeSet<_> = entries.iter().filter_map(|own| own.value.known_cell()).collect();
        if known.len() == entries.len() {
            return Ok(Term::FALSE);
        }
        let mut has_repeat = Term::FALSE;
        for (index, later) in entries.iter().enumerate() {
            circuit.budget.count_rounds(index)?;
            for earlier in &entries[..index] {
                let is_same = self.encoding.values.scalars.equal(&earlier.value, &later.value);
                let is_repeated = circuit.all([is_same, earlier.lanes, later.lanes]);
                has_repeat = circuit.or(has_repeat, is_repeated);
            }
        }
        Ok(has_repeat)
    }

    fn code_at(&self, state: &SymbolicState, at: Term) -> Term {
        let board = &self.encoding.world.level.board;
        let angle_count = self.angle_count();
        self.encoding
            .tiles
            .of_face(state.tile_chunks(), at, TermType::Number, |face| {
                let Some(RankedFace { face, .. }) = face else { return 0 };
                board.letter_of(face.tile as usize) as i64 * angle_count + i64::from(face.angle)
            })
    }

    /// How many angles a tile can have.
    fn angle_count(&self) -> i64 {
        let periods = self.encoding.world.tiling.faces.iter().map(|face| face.period);
        periods.max().unwrap_or(1).into()
    }

    /// Gives the cell at a padded number the tile that has a code.
    fn give_tile(&self, paths: &mut Paths, at: Term, code: Term) -> Reachable<()> {
        let circuit = self.circuit;
        let EncodingLayer { world, tiles, .. } = self.encoding;
        let board = &world.level.board;
        let angle_count = self.angle_count();

        // The new rank depends on both the cell and the code, and a table has one index. So there
        // is a row for each run of faces that the cell may have, with a column for each code.
        let kind = tiles.kind(at);
        let kinds = circuit.possible_values(kind);
        let mut runs = Vec::new();
        let rows: Vec<usize> = kinds
            .iter()
            .map(|&kind| number_in(&mut runs, tiles.faces_of(kind)))
            .collect();
        let least_code = circuit.least(code);
        let columns = circuit.width(code) as i64;
        let row_start = circuit.map(kind, |kind| {
            rows[kinds.binary_search(&kind).unwrap_or(0)] as i64 * columns - least_code
        });
        let index = circuit.arith(Arith::Add, row_start, code);
        let new_face = |index: i64| {
            let run = runs.get((index / columns) as usize)?;
            let code = index % columns + least_code;
            let letter = usize::try_from(code.div_euclid(angle_count)).ok()?;
            let tile = board.with_letter(world.tiling.run(run).first()?.tile as usize, letter);
            let rank = world.tiling.rank(run, tile, (code % angle_count) as Angle)?;
            Some(NewFace { rank, is_wall: board.tiles[tile].wall })
        };

        paths.error_unless(circuit.test(index, |index| new_face(index).is_some()))?;
        // No wall may be built on a piece.
        let is_wall = circuit.test(index, |index| new_face(index).is_some_and(|face| face.is_wall));
        if is_wall != Term::FALSE {
            let bodies = 0..world.level.bodies.len();
            let is_covered = self.cells.is_covered(paths.state(), SymbolicCell::at(at), bodies);
            paths.require(circuit.not(circuit.and(is_wall, is_covered)))?;
        }
        let rank = circuit.map(index, |index| new_face(index).map_or(0, |face| face.rank.into()));
        tiles
            .slots
            .write_by_kind(paths.state_mut().tile_chunks_mut(), kind, rank);
        Ok(())
    }
}
