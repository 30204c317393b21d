//! The rectangular boards of the peers. Cells are numbered in reading order, and directions count
//! clockwise from north.

pub const EAST: usize = 1;

#[derive(Clone, Copy)]
pub struct Grid {
    pub rows: usize,
    pub cols: usize,
}

impl Grid {
    pub const fn square(side: usize) -> Self {
        Self { rows: side, cols: side }
    }

    pub fn area(self) -> usize {
        self.rows * self.cols
    }

    /// The cell beside this one, if that is on the board.
    pub fn neighbour(self, cell: usize, dir: usize) -> Option<usize> {
        let cols = self.cols;
        match dir {
            0 => cell.checked_sub(cols),
            1 => (cell % cols + 1 < cols).then_some(cell + 1),
            2 => (cell + cols < self.area()).then_some(cell + cols),
            _ => (!cell.is_multiple_of(cols)).then(|| cell - 1),
        }
    }
}
