//! A board that is too large to draw cell by cell. Each character stands for a patch of cells,
//! through all floors.

use super::block::TextBlock;
use super::view::BoardView;
use crate::language::model::Cell;
use crate::present::render::style::{Ink, Style};

/// A character is about twice as tall as it is wide, so the largest sketch looks square.
const MOST_COLS: usize = 64;
const MOST_ROWS: usize = MOST_COLS / 2;

pub fn draw(view: &BoardView, style: Style) -> TextBlock {
    let topology = view.topology();
    let patch_width = topology.cols.div_ceil(MOST_COLS);
    // A patch is at least as tall as keeps the board's proportions, if there are so many rows.
    let proportional = (2 * patch_width).min(topology.rows);
    let patch_height = topology.rows.div_ceil(MOST_ROWS).max(proportional);
    let rows = topology.rows.div_ceil(patch_height);
    let cols = topology.cols.div_ceil(patch_width);

    let mut patches = vec![("·", Ink::Faint); rows * cols];
    let mut put = |cell: Cell, text, ink| {
        let row = (cell.row as usize - 1) / patch_height;
        let col = (cell.col as usize - 1) / patch_width;
        patches[row * cols + col] = (text, ink);
    };
    if let Some(reached) = view.reached {
        for index in reached.ones() {
            put(topology.cell(index), "█", Ink::Route);
        }
    }
    if let Some(trail) = view.trail {
        for cell in trail.route.cells() {
            put(cell, "█", Ink::Route);
        }
    }
    for &goal in view.goals {
        put(goal, "G", Ink::Good);
    }
    if let Some(player) = view.scene.stage.level.player() {
        put(view.scene.state.cell(player), "S", Ink::Notice);
    }

    let mut lines = Vec::new();
    for row in patches.chunks(cols) {
        lines.push(row.iter().map(|&(text, ink)| style.paint(ink, text)).collect());
    }
    TextBlock { lines, width: cols }
}
