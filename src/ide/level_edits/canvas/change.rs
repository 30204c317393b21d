//! What a stroke of the pointer does to a drawing.

use super::edges::walled;
use super::overlay;
use super::paint::is_placed_by_line;
use crate::base::diagnostic::grouped;
use crate::ide::level_edits::rewrite::{GridLayers, hex_margin};
use crate::language::check::Draft;
use crate::language::model::{Dir, Drawing, Pattern, Symbol};
use crate::tools::redrawing::{CellRenumbering, Grounds, LineShift, Resizing};

/// The most cells of a board that is drawn with a pointer. A larger one cannot be worked on cell by
/// cell.
pub const MOST_CELLS: usize = 1 << 14;

/// What the user does to a drawing. Cells are given by index.
pub enum DrawingChange {
    /// Paints these cells with a symbol.
    Paint(Vec<usize>, Symbol),
    /// Gives each of these cells its symbol, whatever it had.
    Put(Vec<(usize, Symbol)>),
    /// Builds all these thin walls or, if the first stands, takes them all down.
    Walls(Vec<(usize, Dir)>),
    /// Does the same with a mark that an `edge` names. Only a wall with that mark counts as standing.
    Gates(Vec<(usize, Dir)>, Symbol),
    /// Gives the board so many floors, rows and columns.
    Resize([usize; 3]),
}

impl DrawingChange {
    /// The pictures after this change. The error is a sentence for the user.
    pub(super) fn made_to(&self, draft: &Draft, grounds: &Grounds) -> Result<GridLayers, String> {
        match self {
            DrawingChange::Paint(_, symbol) if is_placed_by_line(draft, *symbol) => {
                Err("A `start` line places that piece. Change the line, or take it out.".into())
            }
            DrawingChange::Paint(cells, symbol) => overlay::painted(draft, grounds, cells, *symbol),
            DrawingChange::Put(symbols) => Ok(overlay::with_symbols(draft, grounds, symbols)),
            DrawingChange::Walls(_) | DrawingChange::Gates(..)
                if draft.blueprint.lattice().pattern != Pattern::Square =>
            {
                Err("Only a square board has thin walls.".into())
            }
            DrawingChange::Walls(edges) => {
                Ok(GridLayers { ground: walled(draft, edges, None), start: None })
            }
            DrawingChange::Gates(edges, mark) => {
                Ok(GridLayers { ground: walled(draft, edges, Some(*mark)), start: None })
            }
            DrawingChange::Resize(size) => {
                check_size(*size)?;
                Ok(overlay::resized(draft, grounds, *size))
            }
        }
    }

    /// Where the rows and the columns go, if the size changes.
    pub(super) fn resizing(&self, draft: &Draft) -> Option<Resizing> {
        let DrawingChange::Resize(size) = self else { return None };
        Some(Resizing::new(draft, *size))
    }

    /// How the old cells are numbered in `changed`, the drawing that this change has made.
    pub(super) fn renumbering(&self, draft: &Draft, changed: &Drawing) -> CellRenumbering {
        if let Some(resizing) = self.resizing(draft)
            && !draft.blueprint.lattice().is_hex()
        {
            return resizing.renumbering();
        }
        let margin = hex_margin(draft.topology(), changed);
        let shift = |lines: i64| if lines == 0 { LineShift::None } else { LineShift::All(-lines) };
        CellRenumbering { rows: shift(margin.row), cols: shift(margin.col) }
    }
}

/// The error is a sentence for the user.
pub fn check_size(size: [usize; 3]) -> Result<(), String> {
    let area = size.into_iter().fold(1, usize::saturating_mul);
    if (1..=MOST_CELLS).contains(&area) {
        return Ok(());
    }
    Err(format!("A board that is drawn here has 1 to {} cells.", grouped(MOST_CELLS)))
}
