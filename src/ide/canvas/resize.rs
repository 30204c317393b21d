//! Gives a drawing another size. It grows and shrinks at the right, the bottom and the top floor,
//! inside any wall that runs round it.

use super::brushes::is_paintable;
use super::grounds::Grounds;
use super::renumber::{Renumbering, Shift};
use crate::language::check::Draft;
use crate::language::model::{Cell, Dir, Drawing, Pen, Sides, Symbol, Topology};

/// The rows or the columns.
struct Axis {
    old: i64,
    new: i64,
    /// Whether its first and last lines are all wall.
    is_framed: bool,
}

impl Axis {
    /// `is_wall` tells whether an old line is all wall.
    fn new(old: usize, new: usize, is_wall: impl Fn(i64) -> bool) -> Self {
        let old = old as i64;
        let new = new as i64;
        Self { old, new, is_framed: old.min(new) > 2 && is_wall(1) && is_wall(old) }
    }

    /// The old line that a new one is. Both count from 1.
    fn origin(&self, line: i64) -> Option<i64> {
        if self.is_framed && line == self.new {
            Some(self.old)
        } else {
            Some(line).filter(|&line| line <= self.old - i64::from(self.is_framed))
        }
    }

    fn is_frame(&self, line: i64) -> bool {
        self.is_framed && (line == 1 || line == self.new)
    }

    fn shift(&self) -> Shift {
        if self.is_framed && self.new != self.old {
            Shift::Last(self.new - self.old)
        } else {
            Shift::None
        }
    }
}

/// Where the rows and the columns of a drawing go.
pub struct Resizing {
    down: Axis,
    across: Axis,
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
            down: Axis::new(old.rows, rows, |row| is_wall(&|cell| cell.row == row)),
            across: Axis::new(old.cols, cols, |col| is_wall(&|cell| cell.col == col)),
        }
    }

    pub fn renumbering(&self) -> Renumbering {
        Renumbering { rows: self.down.shift(), cols: self.across.shift() }
    }
}

pub fn resized(draft: &Draft, grounds: &Grounds, size: [usize; 3]) -> Drawing {
    let [floors, rows, cols] = size;
    let old = &draft.drawing;
    let before = draft.topology();
    let after = Topology { floors, rows, cols, ..before };
    let Resizing { down, across } = Resizing::new(draft, size);
    let origin = |cell: Cell| {
        before.index(Cell { row: down.origin(cell.row)?, col: across.origin(cell.col)?, ..cell })
    };

    // A frame grows by its own kind of wall, unless that is also something else, such as a lamp.
    let corner = old.symbol_at(0);
    let is_bare_corner = |wall: Symbol| wall == corner && draft.blueprint.tags_of(wall).is_empty();
    let frame = grounds
        .plainest_wall(is_bare_corner)
        .or(grounds.plainest_wall(|_| true));
    let ground = grounds.plain;
    let is_paintable = is_paintable(draft, &Drawing::filled(size, ground));
    let mut pen = Pen::new(size);
    for (index, cell) in after.cells().enumerate() {
        pen.put(match origin(cell) {
            Some(origin) => old.symbol_at(origin),
            None if down.is_frame(cell.row) || across.is_frame(cell.col) => frame.unwrap_or(corner),
            None if is_paintable(index) => ground,
            None => Symbol::BLANK,
        });
    }

    let stood = |cell: Cell, side| origin(cell).map(|origin| old.thin_walls[origin].has(side));
    let stands = |cell: Cell, side: Dir| {
        let beyond = cell + after.lattice.offset(side);
        let was_outermost = before.index(beyond).is_none() || matches!(side, Dir::N | Dir::W);
        match after.index(beyond) {
            Some(_) => {
                stood(cell, side) == Some(true)
                    && stood(beyond, after.lattice.opposite(side)) == Some(true)
            }
            None => stood(cell, side)
                .filter(|_| was_outermost)
                .unwrap_or(after.rim(cell).has(side)),
        }
    };
    let walls = |cell| {
        after
            .lattice
            .headings()
            .iter()
            .filter(|&side| stands(cell, side))
            .collect::<Sides>()
    };
    let thin_walls = after
        .cells()
        .filter(|_| !old.thin_walls.is_empty())
        .map(walls)
        .collect();
    Drawing { thin_walls, ..pen.finish() }
}
