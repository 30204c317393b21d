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
    let line = |cell| {
        let tile = board.tile(cell).filter(|tile| tile.turns != TurnList::NONE && varies(tile))?;
        let turns = tile.turns.rotated(world.quarters(state, board.index(cell)?));
        Some((cell, format!("  at {cell} turns {turns}\n")))
    };
    if board.area() > MOST_CELLS { Vec::new() } else { board.cells().filter_map(line).collect() }
}

/// All of them at the start, after a blank line.
pub fn paragraph(world: &World) -> String {
    let lines: String = lines(world, &world.start()).into_iter().map(|(_, line)| line).collect();
    if lines.is_empty() { lines } else { format!("\n{lines}") }
}
