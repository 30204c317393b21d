//! What a picture in text cannot show: links, and the turn lists that the symbols do not decide.

use super::style::clean;
use crate::language::model::{Cell, State, TurnList};
use crate::present::scene::{Arrow, Stage};

/// A larger board gets no such lines, since there could be too many to read.
const MOST_CELLS: usize = 400;

/// The lines that tell of each cell, with that cell, in reading order.
pub fn lines(stage: &Stage, state: &State) -> Vec<(Cell, String)> {
    let board = &stage.level.board;
    let mut lines = Vec::new();
    if board.topology.area() > MOST_CELLS {
        return lines;
    }
    let arrows = stage.arrows_in(state);
    for (_, cell) in board.cells() {
        for line in turn_list(stage, state, cell)
            .into_iter()
            .chain(links(stage, &arrows, cell))
        {
            lines.push((cell, format!("  {}\n", clean(&line))));
        }
    }
    lines
}

/// All the lines of the start, after a blank one.
pub fn paragraph(stage: &Stage) -> String {
    let lines = lines(stage, &stage.world.start());
    let text: String = lines.into_iter().map(|(_, line)| line).collect();
    if text.is_empty() { text } else { format!("\n{text}") }
}

/// A cell's turn list, if some other cell with its symbol has a different one.
fn turn_list(stage: &Stage, state: &State, cell: Cell) -> Option<String> {
    let standing = stage.world.tile(state, cell)?;
    let tile = standing.tile;
    if tile.turns == TurnList::NONE {
        return None;
    }
    let mut tiles = stage.level.board.tiles.iter();
    let varies = tiles.any(|other| other.symbol == tile.symbol && other.turns != tile.turns);
    varies.then(|| format!("at {cell} turns {}", standing.turns()))
}

/// The links that leave a cell: "home → pier (bus), mill (tram)".
fn links(stage: &Stage, arrows: &[Arrow], from: Cell) -> Option<String> {
    let mut ends = Vec::new();
    for arrow in arrows {
        let to = if arrow.from == from {
            arrow.to
        } else if arrow.goes_back && arrow.to == from {
            arrow.from
        } else {
            continue;
        };
        let mut end = stage.place_name(to);
        if !arrow.words.is_empty() {
            end += &format!(" ({})", arrow.words);
        }
        ends.push(end);
    }
    if ends.is_empty() {
        return None;
    }
    Some(format!("{} → {}", stage.place_name(from), ends.join(", ")))
}
