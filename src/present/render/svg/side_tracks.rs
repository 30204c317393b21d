//! The tracks of what lies on the sides of cells: edges that open, and joints.

use foldhash::HashSet;

use super::geometry::BoardGeometry;
use super::lines;
use super::stamp::{Art, Stamp};
use crate::language::model::{Cell, Dir, Shape};
use crate::present::scene::{Joint, PlacedEdge, PlacedPiece, Scene};

/// A key that no other side of any cell has.
fn key_of_side(geometry: BoardGeometry, cell: Cell, side: Dir) -> usize {
    geometry.topology.index(cell).unwrap_or(0) * Dir::ALL.len() + side as usize
}

pub fn edge_track(geometry: BoardGeometry, edges: &[PlacedEdge]) -> Vec<Stamp> {
    let mut stamps = Vec::new();
    for &PlacedEdge { cell, side, figure } in edges {
        if lines::draws_side(geometry.topology, cell, side) {
            let at = geometry.centre(cell);
            stamps.push(Stamp::new(
                key_of_side(geometry, cell, side),
                Art::Edge { side, figure },
                at,
            ));
        }
    }
    stamps
}

/// Each joint is drawn in halves, since it may cross a joined edge.
pub fn joint_track(
    geometry: BoardGeometry,
    scene: &Scene,
    jointing: usize,
    joints: &[Joint],
) -> Vec<Stamp> {
    let topology = geometry.topology;
    let fills_its_cells = |piece: &&PlacedPiece| {
        piece.figure.look.sprite.is_some() || piece.figure.shape == Some(Shape::Fill)
    };
    let filling = scene.pieces.iter().filter(fills_its_cells);
    let filled: HashSet<Cell> = filling.flat_map(|piece| scene.cells_of(piece)).collect();
    let mut stamps = Vec::new();
    for &Joint { cell, side, colour } in joints {
        let other_half = (topology.neighbour(cell, side), topology.lattice.opposite(side));
        for (cell, side) in [(cell, side), other_half] {
            let art = Art::Joint { jointing, side, colour, is_over_piece: filled.contains(&cell) };
            stamps.push(Stamp::new(key_of_side(geometry, cell, side), art, geometry.centre(cell)));
        }
    }
    stamps
}
