//! What a stroke of the pointer does to a drawing.

use super::grounds::Grounds;
use super::paint::{is_placed_by_line, painted};
use super::renumber::{Renumbering, Shift};
use super::resize::{Resizing, resized};
use crate::base::diagnostic::grouped;
use crate::ide::rewrite::hex_margin;
use crate::language::check::Draft;
use crate::language::model::{Dir, Drawing, Pattern, Symbol};

/// A larger board cannot be worked on cell by cell.
pub const MOST_CELLS: usize = 1 << 14;

/// Cells are given by index.
pub enum Change {
    Paint(Vec<usize>, Symbol),
    /// Builds all these thin walls or, if the first stands, takes them all down.
    Walls(Vec<(usize, Dir)>),
    /// To so many floors, rows and columns.
    Resize([usize; 3]),
}

impl Change {
    /// The error is a sentence for the user.
    pub(super) fn made_to(&self, draft: &Draft, grounds: &Grounds) -> Result<Drawing, String> {
        match self {
            Change::Paint(_, symbol) if is_placed_by_line(draft, *symbol) => {
                Err("A `start` line places that piece. Change the line, or take it out.".into())
            }
            Change::Paint(cells, symbol) => painted(draft, grounds, cells, *symbol),
            Change::Walls(_) if draft.blueprint.lattice().pattern != Pattern::Square => {
                Err("Only a square board has thin walls.".into())
            }
            Change::Walls(edges) => Ok(walled(draft, edges)),
            Change::Resize(size) => match size.iter().copied().fold(1, usize::saturating_mul) {
                1..=MOST_CELLS => Ok(resized(draft, grounds, *size)),
                _ => Err(format!(
                    "A board that is drawn here has 1 to {} cells.",
                    grouped(MOST_CELLS)
                )),
            },
        }
    }

    /// How the old cells are numbered in `changed`, the drawing that this change has made.
    pub(super) fn renumbering(&self, draft: &Draft, changed: &Drawing) -> Renumbering {
        if let (Change::Resize(size), false) = (self, draft.blueprint.lattice().is_hex()) {
            return Resizing::new(draft, *size).renumbering();
        }
        let margin = hex_margin(draft.topology(), changed);
        let shift = |lines: i64| if lines == 0 { Shift::None } else { Shift::All(-lines) };
        Renumbering { rows: shift(margin.row), cols: shift(margin.col) }
    }
}

fn walled(draft: &Draft, edges: &[(usize, Dir)]) -> Drawing {
    let topology = draft.topology();
    let mut drawing = draft.drawing.clone();
    let walls = &mut drawing.thin_walls;
    if walls.is_empty() {
        walls.extend(topology.cells().map(|cell| topology.rim(cell)));
    }
    let mut is_to_stand = None;
    for &(cell, side) in edges.iter().filter(|(cell, _)| *cell < topology.area()) {
        let is_to_stand = *is_to_stand.get_or_insert(!walls[cell].has(side));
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
