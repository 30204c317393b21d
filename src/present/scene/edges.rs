//! The thin walls that open.

use foldhash::HashMap;

use super::looks::LookReader;
use crate::language::eval::Machine;
use crate::language::model::{Cell, Colour, Dir, Gate, GatedEdge, It, Scalar, State};

/// The appearance of an edge that has a `wall if`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct EdgeFigure {
    pub is_shut: bool,
    /// Without one, it has the colour of any thin wall.
    pub colour: Option<Colour>,
}

/// Such an edge, as one of its two cells has it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PlacedEdge {
    pub cell: Cell,
    pub side: Dir,
    pub figure: EdgeFigure,
}

/// The edges that are not hidden, with each side of each cell at most once.
pub fn edges(reader: &LookReader, state: &State) -> Vec<PlacedEdge> {
    let level = reader.world.level;
    let mut machine = Machine::new(reader.world);
    let mut are_shut: HashMap<Gate, bool> = HashMap::default();
    let mut edges: Vec<PlacedEdge> = Vec::new();
    for &GatedEdge { cell, side, gate } in &level.board.gated_edges {
        let mut lines = level.rules.looks.about(Some(gate.symbol), []);
        lines.retain(|line| line.it != Some(It::Piece));
        // Both cells must see the same, so `it` is the one to the north or the west.
        let beyond = level.board.topology.neighbour(cell, side);
        let is_later = matches!(side, Dir::N | Dir::W) && level.board.contains(beyond);
        let it = if is_later { beyond } else { cell };
        let look = reader.look(&lines, state, Some(Scalar::Cell(it)));
        if look.is_hidden {
            continue;
        }
        let is_shut = *are_shut.entry(gate).or_insert_with(|| machine.is_shut(state, gate));
        let figure = EdgeFigure { is_shut, colour: look.colour };
        match edges.last_mut() {
            // Across a joined edge a side may have two gates, and either can bar it.
            Some(last) if last.cell == cell && last.side == side => {
                if is_shut {
                    last.figure = figure;
                }
            }
            _ => edges.push(PlacedEdge { cell, side, figure }),
        }
    }
    edges
}
