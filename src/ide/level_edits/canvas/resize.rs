//! Gives a drawing another size. It grows and shrinks at the right, the bottom and the top floor,
//! inside any wall that runs round it.

use super::brushes::is_paintable;
use super::grounds::Grounds;
use super::renumber::{CellRenumbering, LineShift};
use crate::language::check::Draft;
use crate::language::model::{Cell, Dir, Drawing, Pen, Sides, Symbol, Topology};

/// The rows or the columns of a drawing. Either is called a line here.
struct ResizedAxis {
    /// How many lines there were.
    old: i64,
    /// How many there will be.
    new: i64,
    /// Whether its first and last lines are all wall.
    is_framed: bool,
}

impl ResizedAxis {
    /// `is_wall` tells whether an old line is all wall.
    fn new(old: usize, new: usize, is_wall: impl Fn(i64) -> bool) -> Self {
        let old = old as i64;
        let new = new as i64;
        Self { old, new, is_framed: old.min(new) > 2 && is_wall(1) && is_wall(old) }
    }

    /// The old line that a new one is, unless it is added. Both count from 1.
    fn origin(&self, line: i64) -> Option<i64> {
        if self.is_framed && line == self.new {
            return Some(self.old);
        }
        let last_inner = if self.is_framed { self.old - 1 } else { self.old };
        (line <= last_inner).then_some(line)
    }

    /// Whether a new line is part of the wall round the board.
    fn is_frame(&self, line: i64) -> bool {
        self.is_framed && (line == 1 || line == self.new)
    }

    fn shift(&self) -> LineShift {
        if self.is_framed && self.new != self.old {
            LineShift::Last(self.new - self.old)
        } else {
            LineShift::None
        }
    }
}

/// Where the rows and the columns of a drawing go.
pub struct Resizing {
    down: ResizedAxis,
    across: ResizedAxis,
}

impl Resizing {
    pub fn new(draft: &Draft, size: [usize; 3]) -> Self {
        let [_, rows, cols] = size;
        let old = &draft.drawing;
        let topology = draft.topology();
        let is_wall = |is_on_line: &dyn Fn(&Cell) -> bool| {
            let mut line = topology.cells().zip(0..).filter(|(cell, _)| is_on_line(cell));
            !topology.lattice.is_hex()
                && line.all(|(_, index)| draft.blueprint.is_wall(old.symbol_at(index)))
        };
        Self {
            down: ResizedAxis::new(old.rows, rows, |row| is_wall(&|cell| cell.row == row)),
            across: ResizedAxis::new(old.cols, cols, |col| is_wall(&|cell| cell.col == col)),
        }
    }

    /// The index on the old board of the cell that a new one is, unless it is added.
    fn origin(&self, before: Topology, cell: Cell) -> Option<usize> {
        let row = self.down.origin(cell.row)?;
        let col = self.across.origin(cell.col)?;
        before.index(Cell { row, col, ..cell })
    }

    fn is_frame(&self, cell: Cell) -> bool {
        self.down.is_frame(cell.row) || self.across.is_frame(cell.col)
    }

    pub fn renumbering(&self) -> CellRenumbering {
        CellRenumbering { rows: self.down.shift(), cols: self.across.shift() }
    }
}

/// The drawing with so many floors, rows and columns.
pub fn resized(draft: &Draft, grounds: &Grounds, size: [usize; 3]) -> Drawing {
    let [floors, rows, cols] = size;
    let old = &draft.drawing;
    let before = draft.topology();
    let after = Topology { floors, rows, cols, ..before };
    let resizing = Resizing::new(draft, size);

    // A frame grows by its own kind of wall, unless that is also something else, such as a lamp.
    let corner = old.symbol_at(0);
    let is_bare_corner = |wall: Symbol| wall == corner && draft.blueprint.tags_of(wall).is_empty();
    let frame = grounds
        .plainest_wall(is_bare_corner)
        .or(grounds.plainest_wall(|_| true))
        .unwrap_or(corner);
    let is_paintable = is_paintable(draft, &Drawing::filled(floors, rows, cols, grounds.plain));
    let mut pen = Pen::new(floors, rows, cols);
    for (index, cell) in after.cells().enumerate() {
        pen.put(match resizing.origin(before, cell) {
            Some(origin) => old.symbol_at(origin),
            None if resizing.is_frame(cell) => frame,
            None if is_paintable(index) => grounds.plain,
            None => Symbol::BLANK,
        });
    }
    Drawing { thin_walls: resized_thin_walls(draft, &resizing, after), ..pen.finish() }
}

/// The thin walls of each new cell. Those inside the board stay, and the rim moves with the edge.
fn resized_thin_walls(draft: &Draft, resizing: &Resizing, after: Topology) -> Vec<Sides> {
    let old_walls = &draft.drawing.thin_walls;
    if old_walls.is_empty() {
        return Vec::new();
    }
    let before = draft.topology();
    let lattice = after.lattice;
    // This is `None` for a cell that is new.
    let stood = |cell, side| Some(old_walls[resizing.origin(before, cell)?].has(side));
    let stands = |cell: Cell, side: Dir| {
        let beyond = cell + lattice.offset(side);
        if after.index(beyond).is_some() {
            return stood(cell, side) == Some(true)
                && stood(beyond, lattice.opposite(side)) == Some(true);
        }
        // An opening that the author left in the rim is kept.
        let was_outermost = before.index(beyond).is_none() || matches!(side, Dir::N | Dir::W);
        match stood(cell, side) {
            Some(stood) if was_outermost => stood,
            _ => after.rim(cell).has(side),
        }
    };
    let walls_of = |cell| lattice.headings().iter().filter(|&side| stands(cell, side)).collect();
    after.cells().map(walls_of).collect()
}
