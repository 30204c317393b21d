//! What the board has at a symbolic cell.
//!
//! A *face* is a tile at an angle, and cells of one *kind* have the same face in every state. Any
//! question about a cell is answered by two lookups: from its padded number to its kind, and from
//! that and the rank in its tile slot to the answer. They often fold into one.

use std::ops::Range;

use foldhash::HashMap;

use super::tile_slots::TileSlots;
use crate::compile::task::{Arith, Layout, Op, Term};
use crate::compile::translate::circuit::{Circuit, TermType};
use crate::compile::translate::path::SymbolicState;
use crate::language::eval::{Face, World};
use crate::language::model::{Oriented, Tile, TileMap};

/// Answers questions about the tile at a padded number.
pub struct TileEncoding<'c> {
    circuit: &'c Circuit,
    world: &'c World<'c>,
    layout: &'c Layout,
    pub slots: TileSlots<'c>,
}

/// A face, and its rank among those that its cell can have.
#[derive(Clone, Copy)]
pub struct RankedFace {
    pub face: Face,
    pub rank: u16,
}

/// The entries of a table that belong to one run of faces.
#[derive(Clone, Copy)]
struct TableSection {
    start: i64,
    /// Whether the entries differ, so that the rank must be read.
    varies: bool,
}

impl<'c> TileEncoding<'c> {
    pub fn new(circuit: &'c Circuit, world: &'c World<'c>, layout: &'c Layout) -> Self {
        Self { circuit, world, layout, slots: TileSlots::new(circuit, world, layout) }
    }

    /// The kind of the cell at a padded number. The border has a kind past the last.
    pub fn kind(&self, at: Term) -> Term {
        let board = &self.world.level.board;
        let border = self.world.tiling.kinds.len();
        if !self.circuit.is_foldable(at) {
            return self.circuit.add(Op::Tile(at), (0, border as i64));
        }
        let kinds = self.world.tiling.map(board);
        self.circuit.map(at, |at| {
            let index = board.topology.index(self.layout.padded.cell(at));
            index.map_or(border, |index| kinds.get(index)) as i64
        })
    }

    /// The kind at each padded number, for `Op::Tile` to read. Empty if the circuit has no such op.
    pub fn padded_kinds(&self) -> TileMap {
        if !self.circuit.reads_tiles() {
            return TileMap::Narrow(Vec::new());
        }
        let board = &self.world.level.board;
        let kinds = self.world.tiling.map(board);
        let border = self.world.tiling.kinds.len();
        if let TileMap::Narrow(kinds) = kinds
            && let Ok(border) = u8::try_from(border)
        {
            return TileMap::Narrow(self.pad(kinds, border));
        }
        let wide: Vec<u32> = (0..board.topology.area()).map(|at| kinds.get(at) as u32).collect();
        TileMap::Wide(self.pad(&wide, border as u32))
    }

    fn pad<T: Copy>(&self, cells: &[T], border: T) -> Vec<T> {
        let topology = self.world.level.board.topology;
        let mut padded = vec![border; self.layout.padded.len];
        for (index, row) in cells.chunks(topology.cols.max(1)).enumerate() {
            let first = self.layout.padded.number(topology.cell(index * topology.cols));
            padded[first as usize..][..row.len()].copy_from_slice(row);
        }
        padded
    }

    /// The run of faces that a kind of cell can have. The border's is empty.
    pub fn faces_of(&self, kind: i64) -> Range<u32> {
        let kind = self.world.tiling.kinds.get(kind as usize);
        kind.map_or(0..0, |kind| kind.faces.clone())
    }

    /// Any function of a cell's face, on the board that these chunks describe. It is given `None`
    /// for the border.
    pub fn of_face(
        &self,
        chunks: &[Term],
        at: Term,
        ty: TermType,
        mut function: impl FnMut(Option<RankedFace>) -> i64,
    ) -> Term {
        let circuit = self.circuit;
        let tiling = &self.world.tiling;
        let kind = self.kind(at);
        if tiling.slots.is_empty() {
            return circuit.tabulate(kind, ty, |kind| {
                let only_face = tiling.run(&self.faces_of(kind)).first();
                function(only_face.map(|&face| RankedFace { face, rank: 0 }))
            });
        }

        // One table has a section for each run of faces that the cell may have.
        let mut table = Vec::new();
        let mut add_section = |run: &Range<u32>| {
            let start = table.len();
            for (&face, rank) in tiling.run(run).iter().zip(0..) {
                table.push(function(Some(RankedFace { face, rank })));
            }
            if run.is_empty() {
                table.push(function(None));
            }
            let varies = table[start..].iter().any(|&entry| entry != table[start]);
            TableSection { start: start as i64, varies }
        };
        let kinds = circuit.possible_values(kind);
        let mut by_run = HashMap::default();
        let sections: Vec<TableSection> = kinds
            .iter()
            .map(|&kind| *by_run.entry(self.faces_of(kind)).or_insert_with_key(&mut add_section))
            .collect();
        let section_of = |kind| sections[kinds.binary_search(&kind).unwrap_or(0)];

        let mut index = circuit.map(kind, |kind| section_of(kind).start);
        if sections.iter().any(|section| section.varies) {
            let rank = self.slots.read_by_kind(chunks, kind, |kind| section_of(kind).varies);
            index = circuit.arith(Arith::Add, index, rank);
        }
        circuit.tabulate(index, ty, |index| table[(index as usize).min(table.len() - 1)])
    }

    /// The tile that a face shows. `None` for the border, and for a gap in the board.
    fn oriented(&self, face: Option<RankedFace>) -> Option<Oriented<'c>> {
        let board = &self.world.level.board;
        let face = face?.face;
        let tile = &board.tiles[face.tile as usize];
        (!tile.is_gap).then(|| board.oriented(tile, face.angle))
    }

    /// Any number that depends on a cell's tile and its angle. `None` is off the board.
    pub fn map(
        &self,
        state: &SymbolicState,
        at: Term,
        mut function: impl FnMut(Option<Oriented<'c>>) -> i64,
    ) -> Term {
        let chunks = state.tile_chunks();
        self.of_face(chunks, at, TermType::Number, |face| function(self.oriented(face)))
    }

    /// Any property of a cell's tile, on the board that these chunks describe. `None` is off the
    /// board.
    pub fn test(
        &self,
        chunks: &[Term],
        at: Term,
        holds: impl Fn(Option<&'c Tile>) -> bool,
    ) -> Term {
        self.of_face(chunks, at, TermType::Flag, |face| {
            holds(self.oriented(face).map(|oriented| oriented.tile)).into()
        })
    }

    /// Whether a cell is on the board, and no wall.
    pub fn is_open(&self, state: &SymbolicState, at: Term) -> Term {
        self.test(state.tile_chunks(), at, |tile| tile.is_some_and(|tile| !tile.wall))
    }
}
