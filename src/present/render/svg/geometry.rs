//! Where the cells of a board lie in a picture. Floors stand side by side, the lowest first.

use super::point::{Point, Size};
use crate::language::model::{Cell, Dir, Lattice, Topology};

/// The side of a square, and the width of a hexagon.
pub const CELL: i64 = 60;
pub const HALF: i64 = CELL / 2;
/// From one row of regular hexagons to the next: `CELL` times √3 / 2, rounded.
const HEX_ROW: i64 = 52;
/// From a hexagon's centre to its top: `CELL` over √3, rounded.
const HEX_TOP: i64 = 35;
/// The room above a floor for its name.
const HEADER: i64 = 28;
const FLOOR_GAP: i64 = HALF;
/// So many floors always stand in one band. Where there are very many, they make a square.
const FLOORS_IN_ANY_BAND: usize = 4;

/// Maps the cells of one board to points.
#[derive(Clone, Copy)]
pub struct BoardGeometry {
    pub topology: Topology,
}

impl BoardGeometry {
    pub fn new(topology: Topology) -> Self {
        Self { topology }
    }

    pub fn lattice(self) -> Lattice {
        self.topology.lattice
    }

    pub fn centre(self, cell: Cell) -> Point {
        let first = self.corner(cell.floor) + Point::new(HALF, self.cell_height() / 2);
        first + self.span(cell - Cell::new(1, 1))
    }

    /// What an offset of cells within a floor comes to. Hexagons in a row are two columns apart.
    pub fn span(self, offset: Cell) -> Point {
        if self.lattice().is_hex() {
            Point::new(offset.col * HALF, offset.row * HEX_ROW)
        } else {
            Point::new(offset.col * CELL, offset.row * CELL)
        }
    }

    /// The offset from a cell's centre to one of its sides.
    pub fn to_side(self, side: Dir) -> Point {
        let to_neighbour = self.span(self.lattice().offset(side));
        Point::new(to_neighbour.x / 2, to_neighbour.y / 2)
    }

    /// The top left of a floor.
    pub fn corner(self, floor: i64) -> Point {
        let place = floor - self.topology.lowest_floor();
        let band = place / self.floors_across();
        let column = place % self.floors_across();
        let Size { width, height } = self.floor_size();
        let band_height = self.header() + height + FLOOR_GAP;
        Point::new(column * (width + FLOOR_GAP), band * band_height + self.header())
    }

    pub fn floor_size(self) -> Size {
        let first_to_last = self.span(self.topology.last() - Cell::new(1, 1));
        Size { width: first_to_last.x + CELL, height: first_to_last.y + self.cell_height() }
    }

    /// The size of all floors together.
    pub fn size(self) -> Size {
        let floor = self.floor_size();
        Size {
            width: self.floors_across() * (floor.width + FLOOR_GAP) - FLOOR_GAP,
            height: self.corner(self.topology.last().floor).y + floor.height,
        }
    }

    /// The path round a cell that is centred on the origin.
    pub fn outline(self) -> String {
        if self.lattice().is_hex() {
            let side = HEX_ROW - HEX_TOP;
            format!("M0-{HEX_TOP}L{HALF}-{side}V{side}L0 {HEX_TOP}L-{HALF} {side}V-{side}z")
        } else {
            format!("M-{HALF}-{HALF}h{CELL}v{CELL}h-{CELL}z")
        }
    }

    fn cell_height(self) -> i64 {
        if self.lattice().is_hex() { 2 * HEX_TOP } else { CELL }
    }

    fn header(self) -> i64 {
        if self.lattice().has_floors { HEADER } else { 0 }
    }

    fn floors_across(self) -> i64 {
        let floors = self.topology.floors;
        let fitting = floors.isqrt().max(FLOORS_IN_ANY_BAND);
        floors.clamp(1, fitting) as i64
    }
}

/// The angle of a heading, in degrees clockwise from straight up.
pub fn bearing(lattice: Lattice, heading: Dir) -> i64 {
    if lattice.is_hex() {
        let earlier = lattice.headings().iter().take_while(|&dir| dir != heading);
        30 + 60 * earlier.count() as i64
    } else {
        45 * heading as i64
    }
}
