//! Builds thin walls and takes them down, plain ones and those with the mark of an `edge`.

use crate::language::check::Draft;
use crate::language::model::{Dir, Drawing, Pattern, Symbol, Topology, number_in};
use crate::tools::redrawing::MOST_NAMED;

/// A drawing of any size for such a `board`, as a picture of walls. One that had none gets a rim.
pub fn with_rim(board: Topology, mut drawing: Drawing) -> Drawing {
    let Drawing { floors, rows, cols, .. } = drawing;
    let topology = Topology { floors, rows, cols, ..board };
    if drawing.thin_walls.is_empty() {
        drawing
            .thin_walls
            .extend(topology.cells().map(|cell| topology.rim(cell)));
    }
    drawing
}

/// The drawing with these walls built or, if the first stands with this `mark`, taken down.
pub fn walled(draft: &Draft, edges: &[(usize, Dir)], mark: Option<Symbol>) -> Drawing {
    let topology = draft.topology();
    let mut drawing = with_rim(topology, draft.drawing.clone());
    let mut is_to_stand = None;
    for &(cell, side) in edges.iter().filter(|(cell, _)| *cell < topology.area()) {
        let stands = drawing.thin_walls[cell].has(side) && drawing.mark_on(cell, side) == mark;
        let is_to_stand = *is_to_stand.get_or_insert(!stands);
        // A wall is recorded in the cells on both its sides.
        let beyond = topology.index(topology.neighbour(topology.cell(cell), side));
        let other_face = beyond.map(|beyond| (beyond, topology.lattice.opposite(side)));
        for (cell, side) in other_face.into_iter().chain([(cell, side)]) {
            let walls = &mut drawing.thin_walls[cell];
            if walls.has(side) != is_to_stand {
                *walls = walls.toggled(side);
            }
            match mark.filter(|_| is_to_stand) {
                Some(mark) => drawing.edge_marks.insert((cell, side), mark),
                None => drawing.edge_marks.remove(&(cell, side)),
            };
        }
    }
    drawing
}

/// The marks that thin walls can be drawn with, since an `edge` names them.
pub fn edge_brushes(draft: &Draft) -> Vec<Symbol> {
    let mut marks = Vec::new();
    if draft.blueprint.lattice().pattern == Pattern::Square {
        let drawn = draft.drawing.edge_marks.values().copied();
        for mark in draft.blueprint.edge_marks().take(MOST_NAMED).chain(drawn) {
            number_in(&mut marks, mark);
        }
    }
    marks
}
