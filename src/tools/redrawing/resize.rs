//! Gives a drawing another size. It grows and shrinks at the right, the bottom and the top floor,
//! inside any wall that runs round it.

use super::grounds::Grounds;
use super::symbols::is_paintable;
use crate::language::check::Draft;
use crate::language::model::{Cell, Dir, Drawing, Pen, Sides, Symbol, Topology};

/// How the rows, or the columns, are numbered after a change.
#[derive(Clone, Copy, PartialEq)]
pub enum LineShift {
    None,
    /// Every line moves by so much.
    All(i64),
    /// Only the last line does.
    Last(i64),
}

/// How the coordinates of the old cells change.
#[derive(Clone, Copy)]
pub struct CellRenumbering {
    pub rows: LineShift,
    pub cols: LineShift,
}

/// The rows or the columns of a drawing. Either is called a line here.
struct ResizedAxis {
    /// How many lines there were.
    old: i64,
    /// How many there will be.
    new: i64,
    /// Whether its first and last lines frame the rest, so that it grows between them.
    is_framed: bool,
}

impl ResizedAxis {
    fn new(old: usize, new: usize, has_frame: bool) -> Self {
        Self { old: old as i64, new: new as i64, is_framed: has_frame && old.min(new) > 2 }
    }

    /// The new line that an old one becomes, unless it is cut off.
    fn destination(&self, line: i64) -> Option<i64> {
        let new = if self.is_framed && line == self.old { self.new } else { line };
        (new <= self.new && self.origin(new) == Some(line)).then_some(new)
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
    before: Topology,
    after: Topology,
    down: ResizedAxis,
    across: ResizedAxis,
}

impl Resizing {
    /// The board grows inside two opposite sides that are all wall.
    pub fn new(draft: &Draft, size: [usize; 3]) -> Self {
        let old = &draft.drawing;
        let topology = draft.topology();
        let are_walls = |side: Dir| {
            let is_on_end = |cell: &Cell| match side {
                Dir::S => cell.row == 1 || cell.row == old.rows as i64,
                _ => cell.col == 1 || cell.col == old.cols as i64,
            };
            let mut ends = topology.cells().zip(0..).filter(|(cell, _)| is_on_end(cell));
            !topology.lattice.is_hex()
                && ends.all(|(_, index)| draft.blueprint.is_wall(old.symbol_at(index)))
        };
        Self::inside(
            topology,
            size,
            [Dir::S, Dir::E].into_iter().filter(|&side| are_walls(side)).collect(),
        )
    }

    /// `frames` has `S` if the last row is to stay the last, and `E` if the last column is.
    pub fn inside(before: Topology, size: [usize; 3], frames: Sides) -> Self {
        let [floors, rows, cols] = size;
        Self {
            before,
            after: Topology { floors, rows, cols, ..before },
            down: ResizedAxis::new(before.rows, rows, frames.has(Dir::S)),
            across: ResizedAxis::new(before.cols, cols, frames.has(Dir::E)),
        }
    }

    /// The new cell that an old one becomes, unless it is cut off.
    pub fn destination(&self, cell: Cell) -> Option<Cell> {
        let row = self.down.destination(cell.row)?;
        let col = self.across.destination(cell.col)?;
        Some(Cell { row, col, ..cell })
    }

    /// The index on the old board of the cell that a new one is, unless it is added.
    pub fn origin(&self, cell: Cell) -> Option<usize> {
        let row = self.down.origin(cell.row)?;
        let col = self.across.origin(cell.col)?;
        self.before.index(Cell { row, col, ..cell })
    }

    fn is_frame(&self, cell: Cell) -> bool {
        self.down.is_frame(cell.row) || self.across.is_frame(cell.col)
    }

    pub fn renumbering(&self) -> CellRenumbering {
        CellRenumbering { rows: self.down.shift(), cols: self.across.shift() }
    }

    /// The level's `grid` at the new size.
    pub fn ground(&self, draft: &Draft, grounds: &Grounds) -> Drawing {
        // A frame grows by its own kind of wall, unless that is also something else, such as a lamp.
        let corner = draft.drawing.symbol_at(0);
        let is_bare_corner =
            |wall: Symbol| wall == corner && draft.blueprint.tags_of(wall).is_empty();
        let frame = grounds
            .plainest_wall(is_bare_corner)
            .or(grounds.plainest_wall(|_| true))
            .unwrap_or(corner);
        let Topology { floors, rows, cols, .. } = self.after;
        let is_paintable = is_paintable(draft, &Drawing::filled(floors, rows, cols, grounds.plain));
        self.apply(&draft.drawing, |index, cell| {
            if self.is_frame(cell) {
                return frame;
            }
            if is_paintable(index) { grounds.plain } else { Symbol::BLANK }
        })
    }

    /// A drawing of the old size at the new one. `added` gives the symbol of each new cell, from its
    /// index and its coordinates.
    pub fn apply(&self, old: &Drawing, added: impl Fn(usize, Cell) -> Symbol) -> Drawing {
        let Topology { floors, rows, cols, .. } = self.after;
        let mut pen = Pen::new(floors, rows, cols);
        for (index, cell) in self.after.cells().enumerate() {
            pen.put(
                self.origin(cell)
                    .map_or_else(|| added(index, cell), |origin| old.symbol_at(origin)),
            );
        }
        let mut drawing = pen.finish();
        if old.thin_walls.is_empty() {
            return drawing;
        }
        for (index, cell) in self.after.cells().enumerate() {
            let mut walls = Sides::NONE;
            for side in self.after.lattice.headings().iter() {
                let mark = self.mark(old, cell, side);
                drawing.edge_marks.extend(mark.map(|mark| ((index, side), mark)));
                if mark.is_some() || self.has_wall(old, cell, side) {
                    walls = walls.with(side);
                }
            }
            drawing.thin_walls.push(walls);
        }
        drawing
    }

    /// Whether a new cell has a thin wall. Those inside the board stay, and the rim moves with the
    /// edge.
    fn has_wall(&self, old: &Drawing, cell: Cell, side: Dir) -> bool {
        let lattice = self.after.lattice;
        // This is `None` for a cell that is new.
        let stood = |cell, side| Some(old.thin_walls[self.origin(cell)?].has(side));
        let beyond = cell + lattice.offset(side);
        if self.after.index(beyond).is_some() {
            return stood(cell, side) == Some(true)
                && stood(beyond, lattice.opposite(side)) == Some(true);
        }
        // An opening that the author left in the rim is kept.
        let was_outermost = self.before.index(beyond).is_none() || matches!(side, Dir::N | Dir::W);
        match stood(cell, side) {
            Some(stood) if was_outermost => stood,
            _ => self.after.rim(cell).has(side),
        }
    }

    /// The mark of an `edge` on one side of a new cell. One in the rim moves with it.
    fn mark(&self, old: &Drawing, cell: Cell, side: Dir) -> Option<Symbol> {
        let lattice = self.after.lattice;
        let beyond = cell + lattice.offset(side);
        if self.after.index(beyond).is_some() {
            let mark = old.mark_on(self.origin(cell)?, side)?;
            let other_face = old.mark_on(self.origin(beyond)?, lattice.opposite(side));
            return other_face.filter(|&other| other == mark);
        }
        let row = if side == Dir::S { self.down.old } else { self.down.origin(cell.row)? };
        let col = if side == Dir::E { self.across.old } else { self.across.origin(cell.col)? };
        old.mark_on(self.before.index(Cell { row, col, ..cell })?, side)
    }
}
