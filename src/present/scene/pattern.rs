//! A `goal pattern`, laid out on a small board of its own.

use foldhash::HashMap;

use crate::language::model::{Cell, GoalPicture, Level, Symbol, Tile, Topology, Wrap};

/// A pattern's demands, in the least box that holds them.
pub struct LaidPattern {
    pub topology: Topology,
    pub pieces: Vec<(Cell, Symbol)>,
    /// For each cell that must have some symbol, a tile of the level that has it.
    tiles: HashMap<Cell, usize>,
    /// A plain floor for all cells, if the pattern is only of pieces.
    floor: Option<usize>,
    /// Where the offset 0 lies.
    anchor: Cell,
}

impl LaidPattern {
    /// The cells of `picture` are offsets.
    pub fn new(level: &Level, picture: &GoalPicture) -> Self {
        let mut least = Cell::default();
        let mut greatest = Cell::default();
        for &(offset, _) in picture.pieces.iter().chain(&picture.tiles) {
            least = by_part(least, offset, i64::min);
            greatest = by_part(greatest, offset, i64::max);
        }
        let extent = greatest - least;
        let topology = Topology {
            lattice: level.board.lattice(),
            wrap: Wrap::default(),
            floors: extent.floor as usize + 1,
            rows: extent.row as usize + 1,
            cols: extent.col as usize + 1,
        };
        let anchor = topology.cell(0) - least;

        let mut first_with: HashMap<Symbol, usize> = HashMap::default();
        for (number, tile) in level.board.tiles.iter().enumerate() {
            first_with.entry(tile.symbol).or_insert(number);
        }
        let tile =
            |&(offset, symbol): &(Cell, Symbol)| Some((anchor + offset, *first_with.get(&symbol)?));
        let board = &level.board;
        let is_plain = |tile: &Tile| {
            !tile.wall
                && !tile.holds
                && board.traits_of(tile).is_empty()
                && [Symbol::BLANK, '.'.into()].contains(&tile.symbol)
        };
        Self {
            floor: board
                .tiles
                .iter()
                .position(is_plain)
                .filter(|_| picture.tiles.is_empty()),
            topology,
            pieces: picture
                .pieces
                .iter()
                .map(|&(offset, name)| (anchor + offset, name))
                .collect(),
            tiles: picture.tiles.iter().filter_map(tile).collect(),
            anchor,
        }
    }

    /// The number of a cell's tile, unless any will do.
    pub fn tile(&self, cell: Cell) -> Option<usize> {
        self.tiles.get(&cell).copied().or(self.floor)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        // Hexagons lie on every other column, and each row is shifted by one.
        let offset = cell - self.anchor;
        let is_gap = self.topology.lattice.is_hex() && (offset.row + offset.col) % 2 != 0;
        !is_gap && self.topology.index(cell).is_some()
    }
}

fn by_part(a: Cell, b: Cell, choose: fn(i64, i64) -> i64) -> Cell {
    Cell { floor: choose(a.floor, b.floor), row: choose(a.row, b.row), col: choose(a.col, b.col) }
}
