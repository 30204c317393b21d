//! A board cut into blocks of 8 x 8 cells, so that a set of cells is one word a block.

use smallvec::SmallVec;

use crate::model::{Board, Cell, Lattice, TileMap, Topology};

/// No offset may be longer than a block's side, which is the width of the border.
pub const SIDE: i64 = 8;

/// A set of cells.
pub type Plane = Vec<u64>;

/// Blocks are numbered in reading order, with a border of empty ones.
#[derive(Clone, Copy)]
pub struct Blocks {
    stride: usize,
    pub len: usize,
}

/// The cells of a block that some offset takes into one same block.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub cells: u64,
    /// How far left their bits shift; negative for right.
    pub shift: i32,
    /// How many blocks further on they land.
    pub distance: isize,
}

impl Blocks {
    pub fn new(board: &Board) -> Self {
        let Topology { lattice: Lattice::Square, rows, cols } = board.topology;
        let stride = cols.div_ceil(8) + 1;
        Self { stride, len: (rows.div_ceil(8) + 2) * stride + 1 }
    }

    pub fn empty(self) -> Plane {
        vec![0; self.len]
    }

    /// The block and the bit of a cell on the board.
    #[inline(always)]
    pub fn locate(self, cell: Cell) -> (usize, u64) {
        let (row, col) = (cell.row as usize - 1, cell.col as usize - 1);
        ((row / 8 + 1) * self.stride + col / 8 + 1, 1 << (row % 8 * 8 + col % 8))
    }

    pub fn cell(self, block: usize, bit: u32) -> Cell {
        let (row, col) = (block / self.stride - 1, block % self.stride - 1);
        Cell::new(row as i64 * 8 + i64::from(bit / 8) + 1, col as i64 * 8 + i64::from(bit % 8) + 1)
    }

    /// A block of the board, and the eight that touch it.
    pub fn around(self, block: usize) -> impl Iterator<Item = usize> {
        [block - self.stride, block, block + self.stride]
            .into_iter()
            .flat_map(|middle| middle - 1..=middle + 1)
    }

    /// The cells whose tile passes a test.
    pub fn select(self, board: &Board, test: impl Fn(usize) -> bool) -> Plane {
        let mut passes: Vec<u8> = (0..board.tiles.len()).map(|tile| test(tile).into()).collect();
        passes.resize(passes.len().max(256), 0);
        match &board.map {
            TileMap::Narrow(map) => {
                let passes = &passes[..256];
                self.gather(map, board.topology.cols, |tile| passes[usize::from(tile)])
            }
            TileMap::Wide(map) => {
                self.gather(map, board.topology.cols, |tile| passes[tile as usize])
            }
        }
    }

    #[inline(always)]
    fn gather<T: Copy>(self, map: &[T], cols: usize, bit: impl Fn(T) -> u8) -> Plane {
        let mut plane = self.empty();
        let byte =
            |tiles: &[T]| tiles.iter().rfold(0, |byte, &tile| 2 * byte + u64::from(bit(tile)));
        for (row, tiles) in map.chunks_exact(cols).enumerate() {
            let words = &mut plane[(row / 8 + 1) * self.stride + 1..];
            let (whole, rest) = tiles.as_chunks::<8>();
            for (word, tiles) in words.iter_mut().zip(whole) {
                *word |= byte(tiles) << (row % 8 * 8);
            }
            words[whole.len()] |= byte(rest) << (row % 8 * 8);
        }
        plane
    }

    pub fn crossings(self, offset: Cell) -> SmallVec<[Crossing; 4]> {
        let lines = |by: i64, block: i64| {
            (0..SIDE).filter(move |line| (line + by).div_euclid(SIDE) == block)
        };
        let mut crossings = SmallVec::new();
        for (down, right) in (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right))) {
            let row: u64 = lines(offset.col, right).map(|col| 1 << col).sum();
            let cells: u64 = lines(offset.row, down).map(|line| row << (line * SIDE)).sum();
            if cells != 0 {
                let shift = ((offset.row - down * SIDE) * SIDE + offset.col - right * SIDE) as i32;
                let distance = (down * self.stride as i64 + right) as isize;
                crossings.push(Crossing { cells, shift, distance });
            }
        }
        crossings
    }

    /// The cells from which `offset` leads into `plane`.
    pub fn pull(self, plane: &[u64], offset: Cell) -> Plane {
        let mut pulled = self.empty();
        for Crossing { cells, shift, distance } in self.crossings(offset) {
            let (from, to) = ((-distance).max(0) as usize, distance.max(0) as usize);
            for (word, there) in pulled[from..].iter_mut().zip(&plane[to..]) {
                *word |= there.rotate_right(shift.rem_euclid(64) as u32) & cells;
            }
        }
        pulled
    }
}
