//! Gives a drawing another size. It grows and shrinks at the right, the bottom and the top floor,
//! inside any wall that runs round it.

use super::brushes::{grounds, is_paintable};
use crate::check::Draft;
use crate::model::{Cell, Dir, Drawing, Pen, Sides, Symbol, Topology};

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
        let (old, new) = (old as i64, new as i64);
        Self { old, new, is_framed: old.min(new) > 2 && is_wall(1) && is_wall(old) }
    }

    /// The old line that a new one is. Both count from 1.
    fn origin(&self, line: i64) -> Option<i64> {
        match self.is_framed {
            true if line == self.new => Some(self.old),
            _ => Some(line).filter(|&line| line <= self.old - i64::from(self.is_framed)),
        }
    }

    fn is_frame(&self, line: i64) -> bool {
        self.is_framed && (line == 1 || line == self.new)
    }
}

pub fn resized(draft: &Draft, size @ [floors, rows, cols]: [usize; 3]) -> Drawing {
    let (before, old) = (draft.topology(), &draft.drawing);
    let after = Topology { floors, rows, cols, ..before };
    let is_wall = |is_on_line: &dyn Fn(&Cell) -> bool| {
        let mut line = before.cells().zip(0..).filter(|(cell, _)| is_on_line(cell));
        !before.lattice.is_hex()
            && line.all(|(_, index)| draft.blueprint.is_wall(old.symbol_at(index)))
    };
    let down = Axis::new(old.rows, rows, |row| is_wall(&|cell| cell.row == row));
    let across = Axis::new(old.cols, cols, |col| is_wall(&|cell| cell.col == col));
    let origin = |cell: Cell| {
        before.index(Cell { row: down.origin(cell.row)?, col: across.origin(cell.col)?, ..cell })
    };

    // Blanks at the end of a row never widen a board.
    let may_be_blank = across.is_framed || !old.thin_walls.is_empty() || cols <= old.cols;
    let mut grounds = grounds(draft);
    grounds.sort_by_key(|&symbol| {
        (draft.blueprint.is_wall(symbol), symbol == Symbol::BLANK && !may_be_blank)
    });
    let ground = grounds.first().copied().unwrap_or(old.symbol_at(0));
    let (mut pen, is_paintable) =
        (Pen::new(size), is_paintable(draft, &Drawing::filled(size, ground)));
    for (index, cell) in after.cells().enumerate() {
        pen.put(match origin(cell) {
            Some(origin) => old.symbol_at(origin),
            None if down.is_frame(cell.row) || across.is_frame(cell.col) => old.symbol_at(0),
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
            None => {
                stood(cell, side).filter(|_| was_outermost).unwrap_or(after.rim(cell).has(side))
            }
        }
    };
    let walls = |cell| {
        after.lattice.headings().iter().filter(|&side| stands(cell, side)).collect::<Sides>()
    };
    let thin_walls = after.cells().filter(|_| !old.thin_walls.is_empty()).map(walls).collect();
    Drawing { thin_walls, ..pen.finish() }
}
