//! Numbers the cells in reading order, with a border, so that a step is an addition wherever no
//! edges are joined.

use crate::language::model::{Cell, Topology};

/// The *padded numbers* of one board's cells. A step off the board lands on the border, which has
/// numbers too, and never on a cell of another row.
#[derive(Clone, Copy)]
pub struct Padded {
    topology: Topology,
    /// What a number grows by from one row to the next.
    pub stride: i64,
    /// What it grows by from one floor to the next.
    pub storey: i64,
    /// Every cell, of the board or of its border, has a number below this.
    pub len: usize,
}

impl Padded {
    pub fn new(topology: Topology) -> Self {
        // One strip of border serves both the rows, or both the floors, that it lies between.
        let stride = topology.cols as i64 + topology.lattice.pitch();
        let storey = (topology.rows as i64 + 1) * stride;
        let storeys = if topology.lattice.has_floors { topology.floors as i64 + 2 } else { 1 };
        Self { topology, stride, storey, len: (storeys * storey + stride + 1) as usize }
    }

    /// The number of a cell, or what an offset adds to a number.
    #[inline]
    pub fn number(&self, cell: Cell) -> i64 {
        cell.floor * self.storey + cell.row * self.stride + cell.col
    }

    /// The inverse of `number`.
    #[inline]
    pub fn cell(&self, number: i64) -> Cell {
        // Every number fits in 32 bits, in which division is faster.
        let number = number as i32;
        let stride = self.stride as i32;
        let storey = self.storey as i32;
        let floor = if self.topology.lattice.has_floors { number / storey } else { 0 };
        let rest = number - floor * storey;
        Cell::new((rest / stride).into(), (rest % stride).into()).on_floor(floor.into())
    }

    /// Where an offset leads from a cell of the board, if that is not past the border.
    #[inline]
    pub fn shifted(&self, number: i64, offset: Cell) -> i64 {
        if self.topology.wrap.joins_edges() {
            self.number(self.topology.shifted(self.cell(number), offset))
        } else {
            number + self.number(offset)
        }
    }
}
