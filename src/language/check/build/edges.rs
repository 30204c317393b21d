//! Makes gates of the thin walls whose marks an `edge` names.

use super::builder::LevelBuilder;
use crate::language::model::{Drawing, GatedEdge};

impl LevelBuilder<'_> {
    /// Gives the board its gated edges, and leaves the drawing only the walls that never open.
    pub fn gate_edges(&mut self, drawing: &mut Drawing) {
        if drawing.edge_marks.is_empty() {
            return;
        }
        let marks = self.blueprint.edges_by_mark();
        let topology = self.level.board.topology;
        let mut edges = Vec::new();
        for (&(index, side), &mark) in &drawing.edge_marks {
            let walls = &mut drawing.thin_walls[index];
            let Some(gate) = marks.gate(mark).filter(|_| walls.has(side)) else { continue };
            *walls = walls.toggled(side);
            let cell = topology.cell(index);
            edges.push(GatedEdge { cell, side, gate });

            // On a joined edge, the drawing has the mark for only one of the two cells.
            let beyond = topology.neighbour(cell, side);
            if topology.index(beyond).is_some() {
                edges.push(GatedEdge { cell: beyond, side: topology.lattice.opposite(side), gate });
            }
        }
        edges.sort_unstable();
        edges.dedup();
        self.parts().board.gated_edges = edges;
    }
}
