//! Where the cells of a board go when it gets another size, and what is drawn round it there.

use super::named_cells::{SQUARE_SIDES, cells_along, lining};
use super::outer_wall::{CellZone, zones};
use crate::base::diagnostic::grouped;
use crate::language::model::{Cell, Dir, Level, Sides, Symbol, Topology, Wrap, number_in};
use crate::tools::generate::variety::BoardSize;
use crate::tools::redrawing::Resizing;

/// The most cells of a board that is made to order. Each try builds and searches a whole board, so
/// a run on a larger one would not end.
const MOST_CELLS: u64 = 1 << 16;

/// The outline of a board at its old size and its new one.
pub struct NewOutline {
    pub resizing: Resizing,
    pub after: Topology,
    /// The zones of the old board, by index.
    pub zones: Vec<CellZone>,
    /// Whether the old outer wall is no rectangle. It is then taken down, and a new one is built.
    pub is_rebuilt: bool,
    /// The symbol along each side that has a wall, or the like.
    linings: Vec<(Dir, Symbol)>,
}

impl NewOutline {
    /// Gives `None` if the board has this size already. The error is a clause for the user.
    pub fn new(level: &Level, size: BoardSize, plain: Symbol) -> Result<Option<Self>, String> {
        let before = level.board.topology;
        let is_hex = before.lattice.is_hex();
        let BoardSize { rows, cols } = size;
        let area = (before.floors as u64)
            .saturating_mul(rows as u64)
            .saturating_mul(cols as u64);
        if area > MOST_CELLS {
            return Err(format!("it may have {} cells at most", grouped(MOST_CELLS)));
        }
        if area == 0 || is_hex && rows < 2 {
            return Err(format!(
                "it needs {} and a column",
                if is_hex { "two rows" } else { "a row" }
            ));
        }
        // Among hexagons the columns are those of the characters, and every other one is a gap.
        let pitch = if is_hex { 2 } else { 1 };
        if rows == before.rows && cols == before.cols.div_ceil(pitch) {
            return Ok(None);
        }
        let after = Topology { rows, cols: cols * pitch, ..before };

        let zones = zones(level);
        let has_outer_wall = zones.contains(&CellZone::Boundary);
        let is_rebuilt = has_outer_wall && (is_hex || zones.contains(&CellZone::Outside));
        let mut linings = Vec::new();
        let sides = if is_hex { before.lattice.headings() } else { SQUARE_SIDES };
        for side in sides.iter() {
            let mut cells =
                if is_rebuilt { (0..zones.len()).collect() } else { cells_along(level, side) };
            let length = cells.len();
            cells.retain(|&index| zones[index] == CellZone::Boundary);
            let wall =
                commonest_wall(level, &cells).filter(|_| is_rebuilt || 2 * cells.len() > length);
            linings.extend(
                wall.or_else(|| lining(level, side, plain))
                    .map(|symbol| (side, symbol)),
            );
        }
        let frames: Sides = linings.iter().map(|&(side, _)| side).collect();
        let is_cramped = |side: Dir, lines: usize| frames.has(side) && lines < 3;
        if is_cramped(Dir::S, rows) || is_cramped(Dir::E, cols) || is_rebuilt && rows.min(cols) < 3
        {
            return Err("that leaves no room inside its outer wall".into());
        }
        let frames = if is_rebuilt { Sides::NONE } else { frames };
        let resizing = Resizing::inside(before, [after.floors, rows, after.cols], frames);
        Ok(Some(Self { resizing, after, zones, is_rebuilt, linings }))
    }

    /// The symbol that the wall round the new board has on a cell, if it runs there.
    pub fn lining_at(&self, cell: Cell) -> Option<Symbol> {
        let rim = self.rim(cell);
        self.linings
            .iter()
            .find(|(side, _)| rim.has(*side))
            .map(|&(_, symbol)| symbol)
    }

    /// Whether a new cell is a corner of the board, where a door would lead nowhere.
    pub fn is_corner(&self, cell: Cell) -> bool {
        let rim = self.rim(cell);
        (rim.has(Dir::N) || rim.has(Dir::S)) && (rim.has(Dir::E) || rim.has(Dir::W))
    }

    pub fn is_lining(&self, symbol: Symbol) -> bool {
        self.linings.iter().any(|&(_, lining)| lining == symbol)
    }

    fn rim(&self, cell: Cell) -> Sides {
        Topology { wrap: Wrap::default(), ..self.after }.rim(cell)
    }

    /// The new cell that an old one becomes, unless it is cut off or the new wall is built on it.
    pub fn destination(&self, cell: Cell, zone: CellZone) -> Option<Cell> {
        let new = self.resizing.destination(cell)?;
        let is_built_over =
            self.is_rebuilt && zone == CellZone::Inside && self.lining_at(new).is_some();
        (!is_built_over).then_some(new)
    }
}

/// The wall that most of these cells are drawn with.
fn commonest_wall(level: &Level, cells: &[usize]) -> Option<Symbol> {
    let walls = || {
        cells
            .iter()
            .map(|&index| level.board.tile_at(index))
            .filter(|tile| tile.wall)
    };
    let mut symbols = Vec::new();
    for tile in walls() {
        number_in(&mut symbols, tile.symbol);
    }
    symbols
        .into_iter()
        .max_by_key(|&symbol| walls().filter(|tile| tile.symbol == symbol).count())
}
