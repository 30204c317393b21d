//! The turn lists that a picture in text cannot show: those that the symbols do not decide.

use crate::eval::World;
use crate::model::{Cell, State, Tile, TurnList};

const MOST_CELLS: usize = 400;

/// A line for each such cell, in reading order.
pub fn lines(world: &World, state: &State) -> Vec<(Cell, String)> {
    let board = &world.level.board;
    let varies = |tile: &Tile| {
        board.tiles.iter().any(|other| other.symbol == tile.symbol && other.turns != tile.turns)
    };
    let line = |(_, cell)| {
        let standing = world.tile(state, cell)?;
        (standing.tile.turns != TurnList::NONE && varies(standing.tile))
            .then(|| (cell, format!("  at {cell} turns {}\n", standing.turns())))
    };
    if board.topology.area() > MOST_CELLS {
        Vec::new()
    } else {
        board.cells().filter_map(line).collect()
    }
}

/// All of them at the start, after a blank line.
pub fn paragraph(world: &World) -> String {
    let lines: String = lines(world, &world.start()).into_iter().map(|(_, line)| line).collect();
    if lines.is_empty() { lines } else { format!("\n{lines}") }
}
