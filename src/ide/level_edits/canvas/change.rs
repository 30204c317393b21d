//! What a stroke of the pointer does to a drawing.

use super::grounds::Grounds;
use super::paint::{is_placed_by_line, painted};
use super::renumber::{CellRenumbering, LineShift};
use super::resize::{Resizing, resized};
use crate::base::diagnostic::grouped;
use crate::ide::level_edits::rewrite::hex_margin;
use crate::language::check::Draft;
use crate::language::model::{Dir, Drawing, Pattern, Symbol};

/// The most cells of a board that is drawn with a pointer. A larger one cannot be worked on cell by
/// cell.
pub const MOST_CELLS: usize = 1 << 14;

/// What the user does to a drawing. Cells are given by index.
pub enum DrawingChange {
    /// Paints these cells with a symbol.
    Paint(Vec<usize>, Symbol),
    /// Builds all these thin walls or, if the first stands, takes them all down.
    Walls(Vec<(usize, Dir)>),
    /// Gives the board so many floors, rows and columns.
    Resize([usize; 3]),
}

impl DrawingChange {
    /// The drawing after this change. The error is a sentence for the user.
    pub(super) fn made_to(&self, draft: &Draft, grounds: &Grounds) -> Result<Drawing, String> {
        match self {
            DrawingChange::Paint(_, symbol) if is_placed_by_line(draft, *symbol) => {
                Err("A `start` line places that piece. Change the line, or take it out.".into())
            }
            DrawingChange::Paint(cells, symbol) => painted(draft, grounds, cells, *symbol),
            DrawingChange::Walls(_) if draft.blueprint.lattice().pattern != Pattern::Square => {
                Err("Only a square board has thin walls.".into())
            }
            DrawingChange::Walls(edges) => Ok(walled(draft, edges)),
            DrawingChange::Resize(size) => {
                let area = size.iter().copied().fold(1, usize::saturating_mul);
                if !(1..=MOST_CELLS).contains(&area) {
                    let most = grouped(MOST_CELLS);
                    return Err(format!("A board that is drawn here has 1 to {most} cells."));
                }
                Ok(resized(draft, grounds, *size))
            }
        }
    }

    /// How the old cells are numbered in `changed`, the drawing that this change has made.
    pub(super) fn renumbering(&self, draft: &Draft, changed: &Drawing) -> CellRenumbering {
        if let DrawingChange::Resize(size) = self
            && !draft.blueprint.lattice().is_hex()
        {
            return Resizing::new(draft, *size).renumbering();
        }
        let margin = hex_margin(draft.topology(), changed);
        let shift = |lines: i64| if lines == 0 { LineShift::None } else { LineShift::All(-lines) };
        CellRenumbering { rows: shift(margin.row), cols: shift(margin.col) }
    }
}

/// The drawing with some thin walls built or taken down.
fn walled(draft: &Draft, edges: &[(usize, Dir)]) -> Drawing {
    let topology = draft.topology();
    let mut drawing = draft.drawing.clone();
    let walls = &mut drawing.thin_walls;
    if walls.is_empty() {
        walls.extend(topology.cells().map(|cell| topology.rim(cell)));
    }
    // The first edge of a stroke decides whether it builds or takes down.
    let mut is_to_stand = None;
    for &(cell, side) in edges.iter().filter(|(cell, _)| *cell < topology.area()) {
        let is_to_stand = *is_to_stand.get_or_insert(!walls[cell].has(side));
        // A wall is recorded in the cells on both its sides.
        let beyond = topology.index(topology.neighbour(topology.cell(cell), side));
        let other_face = beyond.map(|beyond| (beyond, topology.lattice.opposite(side)));
        for (cell, side) in other_face.into_iter().chain([(cell, side)]) {
            if walls[cell].has(side) != is_to_stand {
                walls[cell] = walls[cell].toggled(side);
            }
        }
    }
    drawing
}
