//! Where the cells of a board lie in a picture. Floors stand side by side, the lowest first.

use crate::language::model::{Cell, Dir, Lattice, Topology};

/// The side of a square, and the width of a hexagon.
pub const CELL: i64 = 60;
pub const HALF: i64 = CELL / 2;
/// From one row of hexagons to the next, and from a hexagon's centre to its top.
const HEX_ROW: i64 = 52;
const HEX_TOP: i64 = 35;
/// The room above a floor for its name.
const HEADER: i64 = 28;
const FLOORS_IN_ANY_BAND: usize = 4;

pub type Point = (i64, i64);

#[derive(Clone, Copy)]
pub struct Plan(pub Topology);

impl Plan {
    pub fn centre(self, cell: Cell) -> Point {
        let (left, top) = self.corner(cell.floor);
        let (x, y) = self.span(cell - Cell::new(1, 1));
        (left + x + HALF, top + y + self.cell_height() / 2)
    }

    /// What an offset within a floor comes to.
    pub fn span(self, offset: Cell) -> Point {
        if self.0.lattice.is_hex() {
            (offset.col * HALF, offset.row * HEX_ROW)
        } else {
            (offset.col * CELL, offset.row * CELL)
        }
    }

    /// From a cell's centre to one of its sides.
    pub fn to_side(self, side: Dir) -> Point {
        let (x, y) = self.span(self.0.lattice.offset(side));
        (x / 2, y / 2)
    }

    /// The top left of a floor.
    pub fn corner(self, floor: i64) -> Point {
        let place = floor - self.0.lowest_floor();
        let (width, height) = self.floor_size();
        let band = place / self.floors_across();
        let across = place % self.floors_across();
        (across * (width + HALF), band * (height + HALF + self.header()) + self.header())
    }

    pub fn floor_size(self) -> Point {
        let (x, y) = self.span(self.0.last() - Cell::new(1, 1));
        (x + CELL, y + self.cell_height())
    }

    pub fn size(self) -> Point {
        let (width, height) = self.floor_size();
        (self.floors_across() * (width + HALF) - HALF, self.corner(self.0.last().floor).1 + height)
    }

    /// The path round a cell that is centred on the origin.
    pub fn outline(self) -> String {
        let side = HEX_ROW - HEX_TOP;
        if self.0.lattice.is_hex() {
            format!("M0-{HEX_TOP}L{HALF}-{side}V{side}L0 {HEX_TOP}L-{HALF} {side}V-{side}z")
        } else {
            format!("M-{HALF}-{HALF}h{CELL}v{CELL}h-{CELL}z")
        }
    }

    fn cell_height(self) -> i64 {
        if self.0.lattice.is_hex() { 2 * HEX_TOP } else { CELL }
    }

    fn header(self) -> i64 {
        if self.0.lattice.has_floors { HEADER } else { 0 }
    }

    fn floors_across(self) -> i64 {
        self.0
            .floors
            .isqrt()
            .max(FLOORS_IN_ANY_BAND)
            .min(self.0.floors)
            .max(1) as i64
    }
}

/// In degrees, clockwise from straight up.
pub fn bearing(lattice: Lattice, heading: Dir) -> i64 {
    if lattice.is_hex() {
        30 + 60 * lattice.headings().iter().take_while(|&dir| dir != heading).count() as i64
    } else {
        45 * heading as i64
    }
}
