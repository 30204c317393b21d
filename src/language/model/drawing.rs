//! A grid as it is drawn: symbols and thin walls, with no meaning yet.

use foldhash::HashMap;

use super::board::TileMap;
use super::geometry::Sides;
use super::symbol::Symbol;

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub floors: usize,
    /// Of each floor.
    pub rows: usize,
    pub cols: usize,
    /// Each symbol once.
    pub symbols: Vec<Symbol>,
    /// Each cell's place in `symbols`.
    pub map: TileMap,
    /// By cell index, and marked on both cells that share the wall. Empty if there are none.
    pub thin_walls: Vec<Sides>,
}

impl Drawing {
    pub fn filled([floors, rows, cols]: [usize; 3], symbol: Symbol) -> Self {
        Self {
            floors,
            rows,
            cols,
            symbols: vec![symbol],
            map: TileMap::Narrow(vec![0; floors * rows * cols]),
            thin_walls: Vec::new(),
        }
    }

    pub fn area(&self) -> usize {
        self.floors * self.rows * self.cols
    }

    pub fn symbol_at(&self, index: usize) -> Symbol {
        self.symbols[self.map.get(index)]
    }
}

/// Takes the cells of a drawing in reading order.
pub struct Pen {
    drawing: Drawing,
    numbers: HashMap<Symbol, usize>,
    /// The numbers of the ASCII symbols met so far, where they fit.
    ascii: [u8; 256],
}

const UNMET: u8 = u8::MAX;

impl Pen {
    pub fn new([floors, rows, cols]: [usize; 3]) -> Self {
        let map = TileMap::Narrow(Vec::with_capacity(floors * rows * cols));
        let symbols = Vec::new();
        let thin_walls = Vec::new();
        let drawing = Drawing { floors, rows, cols, symbols, map, thin_walls };
        Self { drawing, numbers: HashMap::default(), ascii: [UNMET; 256] }
    }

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

    /// One cell for each byte. Large boards spend their time here.
    pub fn put_ascii(&mut self, row: &[u8]) {
        if let TileMap::Narrow(map) = &mut self.drawing.map {
            let start = map.len();
            map.extend(row.iter().map(|&byte| self.ascii[usize::from(byte)]));
            if !map[start..].contains(&UNMET) {
                return;
            }
            map.truncate(start);
        }
        for &byte in row.iter() {
            self.put(char::from(byte).into());
        }
    }

    /// Those met so far.
    pub fn symbols(&self) -> &[Symbol] {
        &self.drawing.symbols
    }

    pub fn finish(self) -> Drawing {
        self.drawing
    }
}
