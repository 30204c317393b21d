//! Finds the wall that runs round a board, and what lies outside it.

use std::ops::Range;

use super::named_cells::start_cells;
use crate::language::model::{Board, Cell, Dir, Level, Symbol, Tile, Topology, Wrap};

/// Where a cell lies. On a board without an outer wall, all are inside.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum CellZone {
    Inside,
    /// It is part of the outer wall, or an opening in that.
    Boundary,
    Outside,
}

/// Each cell's zone, by index. The gaps among hexagons are outside.
pub fn zones(level: &Level) -> Vec<CellZone> {
    find_zones(level, true)
}

/// Does the same for a board that has just been given its size, and so fills its rectangle. A room
/// that the cut has left with nothing but a door must not be taken for the outside.
pub fn zones_of_rectangle(level: &Level) -> Vec<CellZone> {
    find_zones(level, false)
}

fn find_zones(level: &Level, may_have_outside: bool) -> Vec<CellZone> {
    let topology = level.board.topology;
    let is_visible_wall = |(index, _)| {
        let tile = level.board.tile_at(index);
        tile.wall && tile.symbol != Symbol::BLANK
    };
    let has_visible_walls = level.board.cells().any(is_visible_wall);
    let has_piece = start_cells(level);
    let mut finder = WallFinder {
        board: &level.board,
        topology,
        has_piece,
        has_visible_walls,
        may_have_outside,
    };
    let zones = finder.zones();
    if zones.contains(&CellZone::Boundary) || !topology.wrap.joins_edges() {
        return zones;
    }
    // Edges that are joined may be walled all the same, but for a tunnel.
    finder.topology.wrap = Wrap::default();
    finder.zones()
}

/// Whether walls make so much of a boundary that the rest are openings in it. An open board with
/// obstacles strewn about has far fewer, and a small room with two doors has more.
pub fn is_mostly_wall(walls: usize, all: usize) -> bool {
    walls > 0 && 4 * walls >= 3 * all
}

struct WallFinder<'l> {
    board: &'l Board,
    topology: Topology,
    /// By index, whether a piece starts on the cell.
    has_piece: Vec<bool>,
    /// Whether a wall is drawn with something other than a blank.
    has_visible_walls: bool,
    may_have_outside: bool,
}

impl WallFinder<'_> {
    fn zones(&self) -> Vec<CellZone> {
        let area = self.topology.area();
        let mut zones = vec![CellZone::Inside; area];
        let mut is_seen = vec![false; area];
        for index in 0..area {
            let tile = self.board.tile_at(index);
            if tile.is_gap {
                zones[index] = CellZone::Outside;
            } else if self.may_have_outside
                && !is_seen[index]
                && self.is_void(tile)
                && self.is_open_to_the_edge(index)
            {
                for outer in self.outside_from(index, &mut is_seen) {
                    zones[outer] = CellZone::Outside;
                }
            }
        }
        let floor_area = self.topology.rows * self.topology.cols;
        for floor in 0..self.topology.floors {
            self.settle_floor(floor * floor_area..(floor + 1) * floor_area, &mut zones);
        }
        zones
    }

    /// Marks the boundary of a floor if it is mostly wall. If not, the floor has no outside either,
    /// unless thin walls part that off.
    fn settle_floor(&self, floor: Range<usize>, zones: &mut [CellZone]) {
        let mut within: Vec<usize> = floor.clone().collect();
        within.retain(|&index| zones[index] == CellZone::Inside);
        let mut boundary = within.clone();
        boundary.retain(|&index| self.touches_outside(index, zones));
        let walls = boundary
            .iter()
            .filter(|&&index| self.board.tile_at(index).wall)
            .count();
        if boundary.len() < within.len() && is_mostly_wall(walls, boundary.len()) {
            for index in boundary {
                zones[index] = CellZone::Boundary;
            }
        } else if within.is_empty() || !self.board.has_thin_walls() {
            for index in floor.filter(|&index| !self.board.tile_at(index).is_gap) {
                zones[index] = CellZone::Inside;
            }
        }
    }

    /// Among squares a corner counts too, so that a wall keeps its own corners.
    fn touches_outside(&self, index: usize, zones: &[CellZone]) -> bool {
        let cell = self.topology.cell(index);
        let mut beyond = self
            .topology
            .lattice
            .compass()
            .iter()
            .map(|side| self.beside(cell, side));
        beyond.any(|other| other.is_none_or(|other| zones[other] == CellZone::Outside))
    }

    /// Whether a tile may be a stretch of nothing.
    fn is_void(&self, tile: &Tile) -> bool {
        if tile.wall {
            return tile.symbol == Symbol::BLANK && self.has_visible_walls;
        }
        !tile.holds && self.board.traits_of(tile).is_empty()
    }

    fn is_open_to_the_edge(&self, index: usize) -> bool {
        self.open_sides(index).any(|other| other.is_none())
    }

    /// What lies beyond each side of a cell that has no thin wall. Off the board that is `None`.
    fn open_sides(&self, index: usize) -> impl Iterator<Item = Option<usize>> {
        let cell = self.topology.cell(index);
        let thin_walls = self.board.tile_at(index).thin_walls;
        let sides = self.topology.lattice.headings().iter();
        sides
            .filter(move |&side| !thin_walls.has(side))
            .map(move |side| self.beside(cell, side))
    }

    fn beside(&self, cell: Cell, side: Dir) -> Option<usize> {
        self.board.index(self.topology.neighbour(cell, side))
    }

    /// The cells with one symbol that are connected to this one, or none if play may go on there.
    fn outside_from(&self, first: usize, is_seen: &mut [bool]) -> Vec<usize> {
        let own = self.board.tile_at(first);
        let mut stretch = vec![first];
        is_seen[first] = true;
        let mut meets_piece = false;
        let mut meets_open_cell = false;
        let mut next = 0;
        while let Some(&index) = stretch.get(next) {
            next += 1;
            meets_piece |= self.has_piece[index];
            for other in self.open_sides(index).flatten() {
                let tile = self.board.tile_at(other);
                if tile.symbol != own.symbol {
                    meets_piece |= self.has_piece[other] && !own.wall;
                    meets_open_cell |= !tile.wall;
                } else if !is_seen[other] {
                    is_seen[other] = true;
                    stretch.push(other);
                }
            }
        }
        let on_edge = stretch
            .iter()
            .filter(|&&index| self.is_open_to_the_edge(index))
            .count();
        let hugs_edge = 3 * on_edge >= stretch.len();
        // Blanks are the usual outside, so one sign is enough for them: an exit may open onto them, or
        // they may reach far in. Another symbol is more likely the floor of a room with a door.
        let is_outside = if own.symbol == Symbol::BLANK {
            hugs_edge || !meets_open_cell
        } else {
            hugs_edge && !meets_open_cell
        };
        if is_outside && !meets_piece { stretch } else { Vec::new() }
    }
}
