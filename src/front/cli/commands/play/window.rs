//! The part of a large board that fits in the terminal.

use std::ops::RangeInclusive;

use super::terminal::ScreenSize;
use crate::language::model::{Cell, Level, LookLine};
use crate::present::render::board::{FLOOR_GAP, Viewport, WIDTH};

/// The room that a floor's label may need.
const LABEL_WIDTH: usize = 9;
/// The columns that are left free beside the board.
const MARGINS: usize = 4;
/// With fewer rows or columns than this nobody could play, so a tiny terminal overflows instead.
const LEAST_CELLS: usize = 5;
/// The most columns that are shown, however wide the terminal is.
const MOST_COLUMNS: usize = 48;

/// As much of the board as fits in `room`, round the focus.
pub fn window(level: &Level, focus: Cell, room: ScreenSize) -> Viewport {
    let topology = level.board.topology;
    // Thin walls take a line between rows, and a character between columns.
    let wall = usize::from(level.board.has_thin_walls());

    let floor_label = usize::from(topology.lattice.has_floors);
    let lines = room.lines.saturating_sub(wall + floor_label);
    let row_count = (lines / (1 + wall)).max(LEAST_CELLS).min(topology.rows);

    let width = room.columns.saturating_sub(MARGINS);
    let cell_width = if topology.lattice.is_hex() { 2 } else { 3 + wall };
    let column_width = cell_width + usize::from(has_labels(level));
    let column_count = (width / column_width)
        .clamp(LEAST_CELLS, MOST_COLUMNS)
        .min(topology.cols);

    let floor_width = (column_count * column_width + 1).max(LABEL_WIDTH) + FLOOR_GAP;
    let floor_count = (width.min(WIDTH) / floor_width).clamp(1, topology.floors);

    let floors = centred(focus.floor, floor_count, topology.lowest_floor(), topology.floors);
    let rows = centred(focus.row, row_count, 1, topology.rows);
    let columns = centred(focus.col, column_count, 1, topology.cols);
    let first = Cell { floor: *floors.start(), row: *rows.start(), col: *columns.start() };
    let last = Cell { floor: *floors.end(), row: *rows.end(), col: *columns.end() };
    Viewport { first, last }
}

/// Whether some `look` has a label, which makes every column wider.
fn has_labels(level: &Level) -> bool {
    let looks = level.rules.looks.lines();
    let has_text =
        |line: &LookLine| line.look.label.as_ref().is_some_and(|label| !label.is_empty());
    looks.iter().any(|line| line.label.is_some() || has_text(line))
}

/// So many numbers as are `shown`, of the `all` that begin at `lowest`, with `middle` as near to
/// their middle as can be.
fn centred(middle: i64, shown: usize, lowest: i64, all: usize) -> RangeInclusive<i64> {
    let highest_start = lowest + (all - shown) as i64;
    let start = (middle - shown as i64 / 2).clamp(lowest, highest_start);
    start..=start + shown as i64 - 1
}
