//! What the board has at a symbolic cell.

use std::ops::Range;

use foldhash::HashMap;

use super::translator::{Reachable, Translator, Unreachable};
use super::value::{Point, SetVal, Val, symbol_number};
use crate::compile::task::{Arith, Op, Term};
use crate::language::eval::Face;
use crate::language::model::{Numbering, Oriented, Tile, TileMap, Value};

impl<'c> Translator<'c> {
    /// The kind of the cell at a padded number. Past the last, outside the board's box.
    pub fn kind(&mut self, at: Term) -> Term {
        let board = &self.level.board;
        let tiling = &self.world.tiling;
        let padded = &self.layout.padded;
        let map = tiling.map(board);
        let border = tiling.kinds.len();
        if self.circuit.is_foldable(at) {
            let kind = |at| {
                board
                    .topology
                    .index(padded.cell(at))
                    .map_or(border, |index| map.get(index))
            };
            return self.circuit.map(at, |at| kind(at) as i64);
        }
        self.circuit.add(Op::Tile(at), (0, border as i64))
    }

    /// What `Op::Tile` reads. Empty if the circuit has none.
    pub fn padded_tiles(&self) -> TileMap {
        let board = &self.level.board;
        let tiling = &self.world.tiling;
        match (tiling.map(board), u8::try_from(tiling.kinds.len())) {
            _ if !self.circuit.reads_tiles() => TileMap::Narrow(Vec::new()),
            (TileMap::Narrow(map), Ok(border)) => TileMap::Narrow(self.pad(map, border)),
            (map, _) => {
                let wide: Vec<u32> = (0..board.topology.area())
                    .map(|index| map.get(index) as u32)
                    .collect();
                TileMap::Wide(self.pad(&wide, tiling.kinds.len() as u32))
            }
        }
    }

    fn pad<T: Copy>(&self, map: &[T], border: T) -> Vec<T> {
        let topology = self.level.board.topology;
        let padded = &self.layout.padded;
        let mut all = vec![border; padded.len];
        for (line, row) in map.chunks(topology.cols.max(1)).enumerate() {
            let first = padded.number(topology.cell(line * topology.cols));
            all[first as usize..][..row.len()].copy_from_slice(row);
        }
        all
    }

    /// The faces of a kind of cell. None, outside the board's box.
    pub fn faces_of(&self, kind: i64) -> Range<u32> {
        self.world
            .tiling
            .kinds
            .get(kind as usize)
            .map_or(0..0, |kind| kind.faces.clone())
    }

    /// `None` for a gap.
    fn oriented(&self) -> impl Fn(Face) -> Option<Oriented<'c>> + use<'c> {
        let board = &self.level.board;
        |face| {
            Some(&board.tiles[face.tile as usize])
                .filter(|tile| !tile.is_gap)
                .map(|tile| board.oriented(tile, face.angle))
        }
    }

    /// Any function of a cell's face and its rank, in a state with these chunks. `None` is outside
    /// the board's box.
    pub fn of_face(
        &mut self,
        (chunks, at): (&[Term], Term),
        is_flag: bool,
        mut view: impl FnMut(Option<(Face, u16)>) -> i64,
    ) -> Term {
        let tiling = &self.world.tiling;
        let kind = self.kind(at);
        if tiling.slots.is_empty() {
            let face = |kind| {
                tiling
                    .kinds
                    .get(kind as usize)
                    .map(|kind| (tiling.run(&kind.faces)[0], 0))
            };
            return self.circuit.tabulate(kind, is_flag, |kind| view(face(kind)));
        }
        // Each run of faces that the cell may have gets a part of one table.
        let mut table = Vec::new();
        let mut parts = HashMap::default();
        let mut part_of = |faces: Range<u32>| {
            *parts.entry(faces).or_insert_with_key(|faces| {
                let first = table.len();
                table.extend(
                    tiling
                        .run(faces)
                        .iter()
                        .copied()
                        .zip(0..)
                        .map(|face| view(Some(face))),
                );
                table.extend(faces.is_empty().then(|| view(None)));
                (first as i64, table[first..].iter().any(|&value| value != table[first]))
            })
        };
        let kinds = self.circuit.values(kind);
        let parts: Vec<(i64, bool)> =
            kinds.iter().map(|&kind| part_of(self.faces_of(kind))).collect();
        let part = |kind| parts[kinds.binary_search(&kind).unwrap_or(0)];
        let mut index = self.circuit.map(kind, |kind| part(kind).0);
        if parts.iter().any(|&(_, varies)| varies) {
            let rank = self.rank_at(chunks, kind, |kind| part(kind).1);
            index = self.circuit.arith(Arith::Add, index, rank);
        }
        self.circuit
            .tabulate(index, is_flag, |index| table[(index as usize).min(table.len() - 1)])
    }

    /// Asks something of a cell's tile as it now stands. `None` is off the board.
    pub fn look(&mut self, at: Term, mut view: impl FnMut(Option<Oriented<'c>>) -> i64) -> Term {
        let oriented = self.oriented();
        self.of_face((&self.chunks(), at), false, |face| {
            view(face.and_then(|(face, _)| oriented(face)))
        })
    }

    pub fn tile_is(&mut self, at: Term, test: impl Fn(Option<&'c Tile>) -> bool) -> Term {
        self.tile_was((&self.chunks(), at), test)
    }

    /// In a state with these chunks.
    pub fn tile_was(
        &mut self,
        place: (&[Term], Term),
        test: impl Fn(Option<&'c Tile>) -> bool,
    ) -> Term {
        let oriented = self.oriented();
        self.of_face(place, true, |face| {
            test(face.and_then(|(face, _)| oriented(face)).map(|here| here.tile)).into()
        })
    }

    /// The padded number of a cell, refusing the move if that is off the board.
    pub fn on_board(&mut self, cell: Point) -> Reachable<Term> {
        let at = self.padded_number(cell);
        if !self.is_on_board(cell) {
            let is_on = self.tile_is(at, |tile| tile.is_some());
            self.require(is_on)?;
        }
        Ok(at)
    }

    pub fn symbol_at(&mut self, cell: Point) -> Reachable<Val> {
        let at = self.on_board(cell)?;
        let mut symbols = std::mem::take(&mut self.symbols);
        // Off the board any symbol will do, and one that was met adds no value to the table.
        let mut last = None;
        let number = self.look(at, |here| {
            last = here
                .map(|here| symbol_number(&mut symbols, here.tile.symbol))
                .or(last);
            last.unwrap_or(0)
        });
        self.symbols = symbols;
        Ok(Val::Number(number))
    }

    pub fn attribute(&mut self, tag: usize, cell: Point) -> Reachable<Val> {
        let board = &self.level.board;
        let at = self.padded_number(cell);
        let of = move |tile: &'c Tile| board.traits_of(tile).attribute(tag);
        let has_or_is_open =
            self.tile_is(at, |tile| tile.is_some_and(|tile| !tile.wall || of(tile).is_some()));
        self.require(has_or_is_open)?;
        let has_or_is_wall =
            self.tile_is(at, |tile| tile.is_none_or(|tile| tile.wall || of(tile).is_some()));
        self.require_or_fall_back(has_or_is_wall)?;
        let mut values = Numbering::default();
        // Any number will do for no value.
        let index = self.look(at, |here| {
            here.and_then(|here| here.attribute(tag))
                .map_or(0, |value| values.number(value) as i64)
        });
        self.one_of(index, values)
    }

    /// The value that has a number.
    pub fn one_of(&mut self, index: Term, values: Numbering<Value>) -> Reachable<Val> {
        let mut scalars = Vec::new();
        let mut sets = Vec::new();
        for value in values.items {
            match value {
                Value::Scalar(scalar) => scalars.push(scalar),
                Value::Set(set) => sets.push(set),
                Value::List(_) => unreachable!("no attribute is a list"),
            }
        }
        match (scalars.is_empty(), sets.is_empty()) {
            (true, true) => Err(Unreachable),
            (true, false) => Ok(Val::Set(SetVal::OneOf(index, sets).into())),
            _ => Ok(self.pick(index, &scalars)),
        }
    }
}
