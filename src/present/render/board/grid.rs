//! Sets the marks of a scene in lines, with thin walls between squares and hexagons staggered.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use unicode_width::UnicodeWidthStr;

use super::mark::{Mark, Spot};
use super::trail::Room;
use super::view::View;
use crate::language::model::{Board, Cell};
use crate::present::render::style::Style;
use crate::present::scene::box_drawing;

/// A wider board has narrow gaps between its cells.
const MOST_ROOMY_COLS: i64 = 24;

pub struct Grid<'s> {
    board: &'s Board,
    marks: HashMap<Spot, Mark>,
    floors: RangeInclusive<i64>,
    /// The rows and columns of spots that are shown.
    rows: Vec<i64>,
    cols: Vec<i64>,
    cell_width: usize,
    has_brackets: bool,
}

impl<'s> Grid<'s> {
    pub fn new(view: &View<'s>, style: Style) -> Self {
        let board = &view.scene.stage.level.board;
        let (first, last) = view.corners();
        let is_walled = board.has_thin_walls();
        let is_hex = board.lattice().is_hex();
        let mut marks = view.marks(style);
        let mut room = Room::default();
        if let Some((trail, whose)) = view.trail {
            room = trail.room();
            trail.mark(whose, &mut marks);
        }
        let symbols = marks.values().map(|mark| mark.text.width()).max().unwrap_or(1).max(1);
        let count = last.col - first.col + 1;
        let is_narrow = is_hex || count <= MOST_ROOMY_COLS;
        let is_roomy = is_walled || is_hex || room.between_cols && is_narrow;
        let has_brackets =
            is_roomy || is_narrow || !room.between_cols && count <= 2 * MOST_ROOMY_COLS;
        let span = |first: i64, last: i64, has_rim: bool, has_gaps: bool| {
            let rim = i64::from(has_rim || is_walled);
            (2 * first - rim..=2 * last + rim)
                .filter(|line| has_gaps || line % 2 == 0)
                .collect()
        };
        Self {
            board,
            marks,
            floors: first.floor..=last.floor,
            rows: span(first.row, last.row, room.above_and_below, is_walled || room.between_rows),
            cols: span(first.col, last.col, room.beside, is_roomy || !has_brackets),
            // Half a hexagon and half its gutter must make whole characters.
            cell_width: (symbols + 2 * usize::from(has_brackets)) | usize::from(is_hex),
            has_brackets,
        }
    }

    pub fn floors(&self) -> RangeInclusive<i64> {
        self.floors.clone()
    }

    pub fn width(&self) -> usize {
        if self.board.lattice().is_hex() {
            self.hexagon_offset(self.cols[self.cols.len() - 1]) + self.cell_width
        } else {
            self.cols.iter().map(|&col| self.room(col)).sum()
        }
    }

    pub fn lines(&self, floor: i64, style: Style) -> Vec<String> {
        let line = |&row: &i64| {
            if self.board.lattice().is_hex() {
                self.line_of_hexagons(floor, row, style)
            } else {
                self.line_of_squares(floor, row, style)
            }
        };
        self.rows.iter().map(line).collect()
    }

    fn room(&self, col: i64) -> usize {
        if col % 2 == 0 { self.cell_width } else { 1 }
    }

    fn line_of_squares(&self, floor: i64, row: i64, style: Style) -> String {
        let paint = |&col: &i64| match self.marks.get(&Spot { floor, row, col }) {
            Some(mark) => mark.paint(self.room(col), self.has_brackets, style),
            None => thin_wall(self.board, Spot { floor, row, col }).repeat(self.room(col)),
        };
        self.cols.iter().map(paint).collect()
    }

    /// Where a cell in this column would begin. Neighbours in a row are four spots apart.
    fn hexagon_offset(&self, col: i64) -> usize {
        (col - self.cols[0]) as usize * (self.cell_width + 1) / 4
    }

    fn line_of_hexagons(&self, floor: i64, row: i64, style: Style) -> String {
        let mut line = String::new();
        let mut used = 0;
        for &col in &self.cols {
            let Some(mark) = self.marks.get(&Spot { floor, row, col }) else { continue };
            let is_cell =
                cell_at(Spot { floor, row, col }).is_some_and(|at| self.board.contains(at));
            let room = if is_cell { self.cell_width } else { 1 };
            let left = self.hexagon_offset(col) + (self.cell_width - room) / 2;
            line += &" ".repeat(left.saturating_sub(used));
            line += &mark.paint(room, self.has_brackets, style);
            used = left.max(used) + room;
        }
        line + &" ".repeat(self.width().saturating_sub(used))
    }
}

/// `None` for a gap or a corner.
fn cell_at(Spot { floor, row, col }: Spot) -> Option<Cell> {
    (row % 2 == 0 && col % 2 == 0).then_some(Cell { floor, row: row / 2, col: col / 2 })
}

fn thin_wall(board: &Board, spot: Spot) -> &'static str {
    let lattice = board.lattice();
    let has_wall = |gap: Spot| {
        lattice.headings().iter().any(|side| {
            let beside = cell_at(gap - lattice.offset(side)).and_then(|cell| board.tile(cell));
            beside.is_some_and(|tile| tile.thin_walls.has(side))
        })
    };
    match (spot.row % 2, spot.col % 2) {
        (1, 1) => {
            let sides = lattice.headings().iter();
            box_drawing::post(sides.filter(|&side| has_wall(spot + lattice.offset(side))).collect())
        }
        (1, _) if has_wall(spot) => "─",
        (_, 1) if has_wall(spot) => "│",
        _ => " ",
    }
}
