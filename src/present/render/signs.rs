//! What a picture in text cannot show: links, and the turn lists that the symbols do not decide.

use super::style::clean;
use crate::language::model::{Cell, State, Tile, TurnList};
use crate::present::scene::{Arrow, Stage};

const MOST_CELLS: usize = 400;

/// A line for each cell that has any, in reading order.
pub fn lines(stage: &Stage, state: &State) -> Vec<(Cell, String)> {
    let board = &stage.level.board;
    if board.topology.area() > MOST_CELLS {
        return Vec::new();
    }
    let varies = |tile: &Tile| {
        board
            .tiles
            .iter()
            .any(|other| other.symbol == tile.symbol && other.turns != tile.turns)
    };
    let turns = |cell| {
        let standing = stage.world.tile(state, cell)?;
        (standing.tile.turns != TurnList::NONE && varies(standing.tile))
            .then(|| format!("at {cell} turns {}", standing.turns()))
    };
    let of_cell = |(_, cell)| {
        [turns(cell), links(stage, cell)]
            .into_iter()
            .flatten()
            .map(move |line| (cell, line))
    };
    board
        .cells()
        .flat_map(of_cell)
        .map(|(cell, line)| (cell, format!("  {}\n", clean(&line))))
        .collect()
}

/// "home → pier (bus), mill (tram)".
fn links(stage: &Stage, from: Cell) -> Option<String> {
    let written = |arrow: &Arrow| {
        let to = (arrow.from == from)
            .then_some(arrow.to)
            .or((arrow.goes_back && arrow.to == from).then_some(arrow.from))?;
        let values =
            if arrow.words.is_empty() { String::new() } else { format!(" ({})", arrow.words) };
        Some(stage.place_name(to) + &values)
    };
    let ends: Vec<String> = stage.arrows.iter().filter_map(written).collect();
    (!ends.is_empty()).then(|| format!("{} → {}", stage.place_name(from), ends.join(", ")))
}

/// All of them at the start, after a blank line.
pub fn paragraph(stage: &Stage) -> String {
    let lines: String = lines(stage, &stage.world.start())
        .into_iter()
        .map(|(_, line)| line)
        .collect();
    if lines.is_empty() { lines } else { format!("\n{lines}") }
}
