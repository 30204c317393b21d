//! The thin walls between cells, and the arrows of turn lists, which come and go one at a time.

use super::outer_wall::{CellZone, is_mostly_wall};
use crate::language::check::Design;
use crate::language::model::{Cell, Dir, Drawing, Level, Place, Topology, Turn, TurnList};

/// A place for a thin wall. Cells are given by index.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct InnerEdge {
    cell: usize,
    side: Dir,
    beyond: usize,
    back: Dir,
}

/// A turn that the list of a cell may allow.
#[derive(Clone, Copy)]
pub struct SignArrow {
    cell: usize,
    heading: Dir,
    turn: Turn,
}

impl InnerEdge {
    pub fn has_wall(self, drawing: &Drawing) -> bool {
        drawing.thin_walls[self.cell].has(self.side)
            || drawing.thin_walls[self.beyond].has(self.back)
    }

    /// Builds the wall, or takes it down. Across a joined edge it may be drawn on one side alone.
    pub fn set(self, drawing: &mut Drawing, stands: bool) {
        for (cell, side) in [(self.cell, self.side), (self.beyond, self.back)] {
            let walls = &mut drawing.thin_walls[cell];
            if walls.has(side) != stands {
                *walls = walls.toggled(side);
            }
        }
    }
}

impl SignArrow {
    pub fn is_drawn(self, design: &Design) -> bool {
        design.signs[self.cell].allows(self.heading, self.turn)
    }

    pub fn set(self, design: &mut Design, is_drawn: bool) {
        if self.is_drawn(design) != is_drawn {
            design.signs[self.cell] = design.signs[self.cell].toggled(self.heading, self.turn);
        }
    }
}

/// The edges whose thin walls may come and go. A wall that opens stays where its author drew it. A
/// drawing without thin walls gets one round its rim. `zones` is `None` if no outer wall is kept.
pub fn inner_edges(
    drawing: &mut Drawing,
    topology: Topology,
    zones: Option<&[CellZone]>,
) -> Vec<InnerEdge> {
    if drawing.thin_walls.is_empty() {
        drawing.thin_walls = topology.cells().map(|cell| topology.rim(cell)).collect();
    }
    let is_inside = |cell: usize| zones.is_none_or(|zones| zones[cell] == CellZone::Inside);
    let mut edges = Vec::new();
    // A cell's other two edges are those of its neighbours.
    for side in [Dir::E, Dir::S] {
        let back = topology.lattice.opposite(side);
        let mut seam = Vec::new();
        for (cell, place) in topology.cells().enumerate() {
            let Some(beyond) = topology.index(topology.neighbour(place, side)) else { continue };
            let mark = drawing.mark_on(cell, side).or(drawing.mark_on(beyond, back));
            if mark.is_none() && is_inside(cell) && is_inside(beyond) {
                let list = if beyond > cell { &mut edges } else { &mut seam };
                list.push(InnerEdge { cell, side, beyond, back });
            }
        }
        // Where joined edges are walled but for a tunnel, that is the outer wall.
        let walls = seam.iter().filter(|edge| edge.has_wall(drawing)).count();
        if zones.is_none() || !is_mostly_wall(walls, seam.len()) {
            edges.extend(seam);
        }
    }
    edges
}

/// The arrows that may come and go. The design gets the level's turn lists, cut down to those.
pub fn sign_arrows(level: &Level, design: &mut Design) -> Vec<SignArrow> {
    let board = &level.board;
    design.signs = vec![TurnList::NONE; board.topology.area()];
    let mut arrows = Vec::new();
    for (index, cell) in board.cells() {
        for (heading, turn) in sensible_turns(level, cell) {
            let arrow = SignArrow { cell: index, heading, turn };
            arrow.set(design, board.tile_at(index).turns.allows(heading, turn));
            arrows.push(arrow);
        }
    }
    arrows
}

/// The turns at a cell that come from somewhere and lead somewhere, other than turning back.
fn sensible_turns(level: &Level, cell: Cell) -> Vec<(Dir, Turn)> {
    let board = &level.board;
    let lattice = board.lattice();
    let is_open =
        |side| !board.is_wall(cell) && !board.is_wall(board.topology.neighbour(cell, side));
    let mut turns = Vec::new();
    for heading in lattice.headings().iter() {
        let place = Some(Place { cell, heading: Some(heading) });
        let starts_here =
            level.leaving.is_none() && level.bodies.iter().any(|body| body.start == place);
        if !starts_here && !is_open(lattice.opposite(heading)) {
            continue;
        }
        for turn in Turn::ALL {
            let exists = turn != Turn::B && lattice.every_turn().allows(heading, turn);
            if exists && is_open(lattice.turned(heading, turn)) {
                turns.push((heading, turn));
            }
        }
    }
    turns
}
