//! A board that is too large to draw cell by cell. Each character stands for a patch of cells,
//! through all floors.

use super::view::View;
use crate::language::model::Cell;
use crate::present::render::style::{Ink, Style};

const COLS: usize = 64;

/// The lines, and their width.
pub fn draw(view: &View, style: Style) -> (Vec<String>, usize) {
    let level = view.scene.stage.level;
    let topology = view.topology();
    let across = topology.cols.div_ceil(COLS);
    let down = topology.rows.div_ceil(COLS / 2).max((2 * across).min(topology.rows));
    let rows = topology.rows.div_ceil(down);
    let cols = topology.cols.div_ceil(across);
    let mut patches = vec![("·", Ink::Faint); rows * cols];
    let mut put = |cell: Cell, patch| {
        patches[(cell.row as usize - 1) / down * cols + (cell.col as usize - 1) / across] = patch;
    };
    let reached = view.reached.iter().flat_map(|reached| reached.ones());
    let walked = view.trail.iter().flat_map(|(trail, _)| trail.route.cells());
    for cell in reached.map(|index| topology.cell(index)).chain(walked) {
        put(cell, ("█", Ink::Route));
    }
    for &goal in view.goals.iter() {
        put(goal, ("G", Ink::Good));
    }
    if let Some(player) = level.player() {
        put(view.scene.state.cell(player), ("S", Ink::Notice));
    }
    let line =
        |row: &[(&str, Ink)]| row.iter().map(|&(text, ink)| style.paint(ink, text)).collect();
    (patches.chunks(cols).map(line).collect(), cols)
}
