//! A board cut into blocks of 8 x 8 cells, so that a set of cells is one word a block.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::language::model::{Cell, Topology};

/// A block's side, which is the width of the border.
const SIDE: i64 = 8;

/// A set of cells: a word for each block, in which bit `8 * row + col` stands for a cell.
pub type Plane = Vec<u64>;

/// Blocks are numbered in reading order, floor by floor, with a border of empty ones round each.
#[derive(Clone, Copy)]
pub struct Blocks {
    topology: Topology,
    /// How many blocks there are from one row of blocks to the next. One of them is border, and
    /// serves the rows on both its sides.
    stride: usize,
    /// How many there are from one floor to the next.
    storey: usize,
    /// How many there are in all.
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

/// Some cells, all of which a move takes equally far.
pub struct ShiftedCells {
    pub cells: Arc<Plane>,
    pub offset: Cell,
}

/// Some of a board's floors, rows and columns. Each list says which, from the first on.
pub struct Lines {
    pub floors: Vec<bool>,
    pub rows: Vec<bool>,
    pub cols: Vec<bool>,
}

/// The cells from one corner to another, both included.
#[derive(Clone, Copy)]
pub struct CellBox {
    pub first: Cell,
    pub last: Cell,
}

impl CellBox {
    /// How many cells it has.
    pub fn area(self) -> u64 {
        let Cell { floor, row, col } = self.last - self.first;
        ((floor + 1) * (row + 1) * (col + 1)) as u64
    }
}

impl Lines {
    pub fn all(topology: Topology) -> Self {
        let Topology { floors, rows, cols, .. } = topology;
        Self { floors: vec![true; floors], rows: vec![true; rows], cols: vec![true; cols] }
    }
}

impl Blocks {
    pub fn new(topology: Topology) -> Self {
        let stride = topology.cols.div_ceil(8) + 1;
        let storey = (topology.rows.div_ceil(8) + 1) * stride;
        Self { topology, stride, storey, len: topology.floors * storey + stride + 1 }
    }

    /// Whether rules may look or move this far.
    pub fn is_near(offset: Cell) -> bool {
        [offset.floor, offset.row, offset.col]
            .iter()
            .all(|part| part.saturating_abs() <= SIDE)
    }

    /// Whether an offset takes every cell of the board into some block, if only of the border.
    pub fn stays_inside(offset: Cell) -> bool {
        offset.floor == 0 && Self::is_near(offset)
    }

    /// The set of no cells.
    pub fn empty(self) -> Plane {
        vec![0; self.len]
    }

    /// The block of a cell on the board, and the mask of its bit.
    #[inline(always)]
    pub fn locate(self, cell: Cell) -> (usize, u64) {
        let row = cell.row as usize - 1;
        let col = cell.col as usize - 1;
        let floor = (cell.floor - self.topology.lowest_floor()) as usize;
        let block = self.first_of_band(floor, row / 8) + col / 8;
        (block, 1 << (row % 8 * 8 + col % 8))
    }

    /// The cell of a block's bit, which is given by its number.
    pub fn cell(self, block: usize, bit: u32) -> Cell {
        let floor = self.topology.lowest_floor() + (block / self.storey) as i64;
        let within = block % self.storey;
        let row = (within / self.stride) as i64 - 1;
        let col = (within % self.stride) as i64 - 1;
        Cell { floor, row: row * 8 + i64::from(bit / 8) + 1, col: col * 8 + i64::from(bit % 8) + 1 }
    }

    /// A plane that is made from a list with an entry for each cell, in reading order. `byte` gives
    /// the bits of up to eight entries in a row, the first of them lowest.
    #[inline(always)]
    pub fn gather<T>(self, map: &[T], byte: impl Fn(&[T]) -> u8) -> Plane {
        let Topology { rows, cols, .. } = self.topology;
        let mut plane = self.empty();
        for (floor, map) in map.chunks_exact(rows * cols).enumerate() {
            for (row, entries) in map.chunks_exact(cols).enumerate() {
                let words = &mut plane[self.first_of_band(floor, row / 8)..];
                let shift = row % 8 * 8;
                let (whole, rest) = entries.as_chunks::<8>();
                for (word, entries) in words.iter_mut().zip(whole) {
                    *word |= u64::from(byte(entries)) << shift;
                }
                words[whole.len()] |= u64::from(byte(rest)) << shift;
            }
        }
        plane
    }

    /// How many blocks further on the block is that lies at an offset, which counts in blocks.
    pub fn distance_to(self, offset: Cell) -> isize {
        (offset.floor * self.storey as i64 + offset.row * self.stride as i64 + offset.col) as isize
    }

    /// How an offset moves the cells of a block. They land in up to four blocks.
    pub fn crossings(self, offset: Cell) -> SmallVec<[Crossing; 4]> {
        // The rows or columns of a block that a shift takes into the block so many further on.
        let lines = |by: i64, block: i64| {
            (0..SIDE).filter(move |line| (line + by).div_euclid(SIDE) == block)
        };
        let blocks = |by: i64| by.div_euclid(SIDE)..=by.div_euclid(SIDE) + 1;
        let mut crossings = SmallVec::new();
        for down in blocks(offset.row) {
            for right in blocks(offset.col) {
                let cells = rectangle(lines(offset.row, down), lines(offset.col, right));
                if cells == 0 {
                    continue;
                }
                let shift = (offset.row - down * SIDE) * SIDE + offset.col - right * SIDE;
                let distance = self.distance_to(Cell { row: down, col: right, ..offset });
                crossings.push(Crossing { cells, shift: shift as i32, distance });
            }
        }
        crossings
    }

    /// The cells from which a near offset leads into `plane`, across joined edges too.
    pub fn pull(self, plane: &[u64], offset: Cell) -> Plane {
        let mut pulled = self.empty();
        for offset in self.true_offsets(offset) {
            // The border catches a near offset that leaves the board. A far one could land in
            // another row of blocks.
            let fitting = if Self::is_near(offset) { None } else { Some(self.fitting(offset)) };
            for Crossing { cells, shift, distance } in self.crossings(offset) {
                let from = (-distance).max(0) as usize;
                let to = distance.max(0) as usize;
                for (block, there) in (from..self.len).zip(plane.iter().skip(to)) {
                    let fits = fitting.as_ref().map_or(u64::MAX, |fitting| fitting[block]);
                    pulled[block] |= there.rotate_right(shift.rem_euclid(64) as u32) & cells & fits;
                }
            }
        }
        pulled
    }

    /// Splits some cells by how far an offset really takes them, which differs at a joined edge.
    pub fn unwrapped(self, cells: Arc<Plane>, offset: Cell) -> Vec<ShiftedCells> {
        let offsets = self.true_offsets(offset);
        if offsets.len() == 1 {
            return vec![ShiftedCells { cells, offset }];
        }
        let mut parts = Vec::new();
        for offset in offsets {
            let words = cells.iter().zip(self.fitting(offset));
            let part: Plane = words.map(|(cells, fits)| cells & fits).collect();
            if part.iter().any(|&word| word != 0) {
                parts.push(ShiftedCells { cells: Arc::new(part), offset });
            }
        }
        parts
    }

    /// The shortest offset itself, and what it comes to from the cells where it crosses joined edges.
    fn true_offsets(self, offset: Cell) -> SmallVec<[Cell; 4]> {
        let along = |is_joined: bool, by: i64, count: usize| -> SmallVec<[i64; 2]> {
            if is_joined && by != 0 {
                smallvec![by, by - by.signum() * count as i64]
            } else {
                smallvec![by]
            }
        };
        let Topology { wrap, rows, cols, .. } = self.topology;
        let mut offsets = SmallVec::new();
        for row in along(wrap.down, offset.row, rows) {
            for col in along(wrap.across, offset.col, cols) {
                offsets.push(Cell { row, col, ..offset });
            }
        }
        offsets
    }

    /// The cells from which an offset, with no joined edges, leads to a row and column of the board.
    fn fitting(self, offset: Cell) -> Plane {
        let lines = |by: i64, count: usize| {
            let all = 1..=count as i64;
            all.clone().map(|line| all.contains(&(line + by))).collect()
        };
        self.crossed_by(&Lines {
            rows: lines(offset.row, self.topology.rows),
            cols: lines(offset.col, self.topology.cols),
            ..Lines::all(self.topology)
        })
    }

    /// The cells whose floor, row and column are all among some lines.
    pub fn crossed_by(self, lines: &Lines) -> Plane {
        let chosen = |lines: &[bool]| {
            let numbered = lines.iter().zip(0..).filter(|&(&is_chosen, _)| is_chosen);
            numbered.map(|(_, line)| line).collect::<SmallVec<[i64; 8]>>()
        };
        let in_cols = |cols| rectangle(0..SIDE, chosen(cols).into_iter());
        let by_col: Vec<u64> = lines.cols.chunks(8).map(in_cols).collect();

        let mut plane = self.empty();
        for floor in (0..self.topology.floors).filter(|&floor| lines.floors[floor]) {
            for (band, rows) in lines.rows.chunks(8).enumerate() {
                let in_rows = rectangle(chosen(rows).into_iter(), 0..SIDE);
                let words = &mut plane[self.first_of_band(floor, band)..];
                for (word, in_cols) in words.iter_mut().zip(&by_col) {
                    *word = in_rows & in_cols;
                }
            }
        }
        plane
    }

    /// Adds the cells of a box that is on the board.
    pub fn add_box(self, plane: &mut [u64], cells: CellBox) {
        // The first line of each block that some lines meet, and which of its own lines they are.
        let parts = |first: i64, last: i64| {
            let starts = ((first - 1) / SIDE..=(last - 1) / SIDE).map(|block| block * SIDE + 1);
            starts.map(move |start| (start, (first - start).max(0)..(last + 1 - start).min(SIDE)))
        };
        let CellBox { first, last } = cells;
        for floor in first.floor..=last.floor {
            for (row, rows) in parts(first.row, last.row) {
                for (col, cols) in parts(first.col, last.col) {
                    let (block, _) = self.locate(Cell { floor, row, col });
                    plane[block] |= rectangle(rows.clone(), cols);
                }
            }
        }
    }

    /// The first block of a *band*, which is a row of blocks. Floors and bands count from 0.
    #[inline(always)]
    fn first_of_band(self, floor: usize, band: usize) -> usize {
        floor * self.storey + (band + 1) * self.stride + 1
    }
}

/// The cells of a block that are in one of these rows and one of these columns.
fn rectangle(rows: impl Iterator<Item = i64>, cols: impl Iterator<Item = i64>) -> u64 {
    let one_row: u64 = cols.map(|col| 1 << col).sum();
    rows.map(|row| one_row << (row * SIDE)).sum()
}
