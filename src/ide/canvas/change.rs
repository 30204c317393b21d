//! What a stroke of the pointer does to a drawing.

use super::brushes::{grounds, is_paintable};
use super::resize::resized;
use crate::check::Draft;
use crate::diagnostic::grouped;
use crate::model::{Dir, Drawing, Owner, Pattern, Symbol, number_in};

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
    pub(super) fn made_to(&self, draft: &Draft) -> Result<Drawing, String> {
        match self {
            Change::Paint(_, symbol) if is_placed_by_line(draft, *symbol) => {
                Err("A `start` line places that piece. Change the line, or take it out.".into())
            }
            Change::Paint(cells, symbol) => Ok(painted(draft, cells, *symbol)),
            Change::Walls(_) if draft.blueprint.lattice().pattern != Pattern::Square => {
                Err("Only a square board has thin walls.".into())
            }
            Change::Walls(edges) => Ok(walled(draft, edges)),
            Change::Resize(size) => match size.iter().copied().fold(1, usize::saturating_mul) {
                1..=MOST_CELLS => Ok(resized(draft, *size)),
                _ => Err(format!(
                    "A board that is drawn here has 1 to {} cells.",
                    grouped(MOST_CELLS)
                )),
            },
        }
    }
}

/// Whether the symbol holds a single piece to no effect.
pub(super) fn is_placed_by_line(draft: &Draft, symbol: Symbol) -> bool {
    let (held, mut lines) = (draft.blueprint.held_by(symbol), draft.blueprint.start_lines());
    lines.any(|line| {
        matches!(line.owner, Owner::Single(_)) && held.iter().any(|&(owner, _)| owner == line.owner)
    })
}

/// A single piece can start in only one place, so painting it moves it, to the last of the cells.
pub(super) fn painted(draft: &Draft, cells: &[usize], symbol: Symbol) -> Drawing {
    let (blueprint, mut drawing) = (&draft.blueprint, draft.drawing.clone());
    let (is_paintable, area) = (is_paintable(draft, &drawing), drawing.area());
    let mut cells: Vec<usize> =
        cells.iter().copied().filter(|&cell| cell < area && is_paintable(cell)).collect();
    let mut singles = blueprint.held_by(symbol);
    singles.retain(|&(owner, _)| matches!(owner, Owner::Single(_)) && !blueprint.is_joined(owner));
    if !singles.is_empty() && !cells.is_empty() {
        cells.drain(..cells.len() - 1);
        let grounds = grounds(draft);
        let vacated = |old: Symbol| {
            let is_moved =
                |(owner, _): &(Owner, bool)| singles.iter().any(|(single, _)| single == owner);
            let alike = grounds.iter().find(|&&ground| blueprint.have_one_ground(old, ground));
            alike
                .or(grounds.first())
                .copied()
                .filter(|_| blueprint.held_by(old).iter().any(is_moved))
        };
        let left: Vec<Option<Symbol>> = drawing.symbols.iter().copied().map(vacated).collect();
        for index in 0..area {
            left[drawing.map.get(index)]
                .into_iter()
                .for_each(|ground| put(&mut drawing, index, ground));
        }
    }
    cells.into_iter().for_each(|cell| put(&mut drawing, cell, symbol));
    drawing
}

fn put(drawing: &mut Drawing, cell: usize, symbol: Symbol) {
    drawing.map.set(cell, number_in(&mut drawing.symbols, symbol));
}

fn walled(draft: &Draft, edges: &[(usize, Dir)]) -> Drawing {
    let (topology, mut drawing) = (draft.topology(), draft.drawing.clone());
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
