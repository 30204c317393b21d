//! A grid as it is drawn: symbols and thin walls, with no meaning yet.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::tile_map::TileMap;
use crate::language::model::geometry::{Dir, Sides};
use crate::language::model::value::Symbol;

/// The symbol of each cell in a box of cells, and the thin walls between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Drawing {
    pub floors: usize,
    /// How many rows each floor has.
    pub rows: usize,
    pub cols: usize,
    /// Each symbol that is drawn, once.
    pub symbols: Vec<Symbol>,
    /// Each cell's place in `symbols`.
    pub map: TileMap,
    /// The walled sides of each cell, by its index. A wall is marked on both cells that share it.
    /// The list is empty if there are no thin walls.
    pub thin_walls: Vec<Sides>,
    /// Those of `thin_walls` that are drawn with a mark which an `edge` names, by the cell's index
    /// and its side. These too are listed for both cells, but not across a joined edge.
    pub edge_marks: BTreeMap<(usize, Dir), Symbol>,
}

impl Drawing {
    /// A drawing that has one symbol everywhere.
    pub fn filled(floors: usize, rows: usize, cols: usize, symbol: Symbol) -> Self {
        Self {
            floors,
            rows,
            cols,
            symbols: vec![symbol],
            map: TileMap::Narrow(vec![0; floors * rows * cols]),
            thin_walls: Vec::new(),
            edge_marks: BTreeMap::new(),
        }
    }

    /// A drawing that has none of its cells yet.
    pub fn unfinished(floors: usize, rows: usize, cols: usize) -> Self {
        Self {
            floors,
            rows,
            cols,
            symbols: Vec::new(),
            map: TileMap::Narrow(Vec::with_capacity(floors * rows * cols)),
            thin_walls: Vec::new(),
            edge_marks: BTreeMap::new(),
        }
    }

    /// How many cells there are on all floors together.
    pub fn area(&self) -> usize {
        self.floors * self.rows * self.cols
    }

    pub fn symbol_at(&self, index: usize) -> Symbol {
        self.symbols[self.map.get(index)]
    }

    /// The numbers of floors, rows and columns.
    pub fn size(&self) -> [usize; 3] {
        [self.floors, self.rows, self.cols]
    }

    /// Whether another drawing shows the same, however it numbers its symbols.
    pub fn looks_like(&self, other: &Drawing) -> bool {
        self.size() == other.size()
            && self.thin_walls == other.thin_walls
            && (0..self.area()).all(|index| self.symbol_at(index) == other.symbol_at(index))
    }

    /// The mark of the thin wall on one side of a cell, if an `edge` names it.
    pub fn mark_on(&self, index: usize, side: Dir) -> Option<Symbol> {
        self.edge_marks.get(&(index, side)).copied()
    }
}

/// Builds a drawing from its cells, which it takes in reading order.
pub struct Pen {
    drawing: Drawing,
    /// Each symbol's place in `Drawing::symbols`.
    numbers: HashMap<Symbol, usize>,
    /// The same by byte, for the ASCII symbols, which spares `put_ascii` any hashing.
    ascii: [u8; 256],
}

/// Stands in `Pen::ascii` for a symbol that has not been met, or whose number is too large for it.
const UNMET: u8 = u8::MAX;

impl Pen {
    pub fn new(floors: usize, rows: usize, cols: usize) -> Self {
        let drawing = Drawing::unfinished(floors, rows, cols);
        Self { drawing, numbers: HashMap::default(), ascii: [UNMET; 256] }
    }

    /// Draws the next cell.
    pub fn put(&mut self, symbol: Symbol) {
        let symbols = &mut self.drawing.symbols;
        let number = *self.numbers.entry(symbol).or_insert_with(|| {
            symbols.push(symbol);
            symbols.len() - 1
        });
        if let Some(char) = symbol.as_char().filter(char::is_ascii) {
            self.ascii[char as usize] = number.try_into().unwrap_or(UNMET);
        }
        self.drawing.map.push(number);
    }

    /// Draws one cell for each byte. Large boards spend their time here.
    pub fn put_ascii(&mut self, row: &[u8]) {
        // Most rows have no new symbol, so the whole row is looked up first, and taken back if it
        // has one.
        if let TileMap::Narrow(map) = &mut self.drawing.map {
            let start = map.len();
            map.extend(row.iter().map(|&byte| self.ascii[usize::from(byte)]));
            if !map[start..].contains(&UNMET) {
                return;
            }
            map.truncate(start);
        }
        for &byte in row {
            self.put(char::from(byte).into());
        }
    }

    /// The symbols that have been met so far.
    pub fn symbols(&self) -> &[Symbol] {
        &self.drawing.symbols
    }

    pub fn finish(self) -> Drawing {
        self.drawing
    }
}
