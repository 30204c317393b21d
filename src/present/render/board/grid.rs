//! Sets the glyphs of a scene in lines, with thin walls between squares, and hexagons staggered.

use unicode_width::UnicodeWidthStr;

use super::block::TextBlock;
use super::glyph::{Brackets, FinePlace, GlyphMap, cell_at};
use super::trail::ArrowRoom;
use super::view::{BoardView, Viewport};
use crate::language::model::Board;
use crate::present::render::style::Style;
use crate::present::scene::{Scene, box_drawing};

/// A cell with its brackets and a gap takes four columns, so this many fit the width of a picture.
/// A wider board does without the gaps or without the brackets.
const MOST_ROOMY_COLS: i64 = 24;

/// The glyphs of a view, and the rows and columns in which they are set.
pub struct TextGrid<'s> {
    scene: &'s Scene<'s>,
    board: &'s Board,
    glyphs: GlyphMap,
    /// The rows of the fine grid that are shown. Those of gaps are left out if nothing needs them.
    rows: Vec<i64>,
    /// The same for its columns.
    cols: Vec<i64>,
    /// The characters that each cell takes. A gap takes one.
    cell_width: usize,
    has_brackets: bool,
}

impl<'s> TextGrid<'s> {
    pub fn new(view: &BoardView<'s>, style: Style) -> Self {
        let board = &view.scene.stage.level.board;
        let mut glyphs = view.glyphs(style);
        let mut arrows = ArrowRoom::default();
        if let Some(trail) = view.trail {
            arrows = trail.room();
            trail.lay(view.whose_trail, &mut glyphs);
        }

        if !view.scene.joints.is_empty() {
            let wrap = view.topology().wrap;
            arrows.between_rows = true;
            arrows.between_cols = true;
            arrows.above_and_below |= wrap.down;
            arrows.beside |= wrap.across;
        }

        // Walls and hexagons need their gaps. Otherwise, where there is not room for both gaps and
        // brackets, the gaps stay if they hold arrows or if not even brackets would fit.
        let Viewport { first, last } = view.viewport();
        let is_walled =
            !view.scene.is_pattern() && (board.has_thin_walls() || !board.gated_edges.is_empty());
        let is_hex = board.lattice().is_hex();
        let across = last.col - first.col + 1;
        let has_room_for_both = is_walled || is_hex || across <= MOST_ROOMY_COLS;
        let has_brackets =
            has_room_for_both || !arrows.between_cols && across <= 2 * MOST_ROOMY_COLS;
        let has_col_gaps = is_walled || is_hex || arrows.between_cols || !has_brackets;
        let has_row_gaps = is_walled || arrows.between_rows;

        let mut rows = fine_lines(first.row, last.row, is_walled || arrows.above_and_below);
        rows.retain(|row| has_row_gaps || row % 2 == 0);
        let mut cols = fine_lines(first.col, last.col, is_walled || arrows.beside);
        cols.retain(|col| has_col_gaps || col % 2 == 0);

        let mut cell_width = glyphs.values().map(|glyph| glyph.text.width()).fold(1, usize::max);
        if has_brackets {
            cell_width += Brackets::WIDTH;
        }
        // Half a hexagon and half its gap must make whole characters.
        if is_hex && cell_width.is_multiple_of(2) {
            cell_width += 1;
        }
        Self { scene: view.scene, board, glyphs, rows, cols, cell_width, has_brackets }
    }

    pub fn floor(&self, floor: i64, style: Style) -> TextBlock {
        let line = |&row: &i64| {
            if self.board.lattice().is_hex() {
                self.line_of_hexagons(floor, row, style)
            } else {
                self.line_of_squares(floor, row, style)
            }
        };
        TextBlock { lines: self.rows.iter().map(line).collect(), width: self.width() }
    }

    fn width(&self) -> usize {
        if self.board.lattice().is_hex() {
            self.hexagon_offset(self.cols[self.cols.len() - 1]) + self.cell_width
        } else {
            self.cols.iter().map(|&col| self.column_width(col)).sum()
        }
    }

    fn column_width(&self, col: i64) -> usize {
        if col % 2 == 0 { self.cell_width } else { 1 }
    }

    fn line_of_squares(&self, floor: i64, row: i64, style: Style) -> String {
        let mut line = String::new();
        for &col in &self.cols {
            let place = FinePlace { floor, row, col };
            let room = self.column_width(col);
            line += &match self.glyphs.get(&place) {
                Some(glyph) => glyph.paint(room, self.has_brackets, style),
                None if self.scene.is_pattern() => " ".repeat(room),
                None => thin_wall(self.board, &self.glyphs, place).repeat(room),
            };
        }
        line
    }

    /// Where a cell in this column would begin. Neighbours in a row are four fine columns apart.
    fn hexagon_offset(&self, col: i64) -> usize {
        (col - self.cols[0]) as usize * (self.cell_width + 1) / 4
    }

    fn line_of_hexagons(&self, floor: i64, row: i64, style: Style) -> String {
        let mut line = String::new();
        let mut used = 0;
        for &col in &self.cols {
            let place = FinePlace { floor, row, col };
            let Some(glyph) = self.glyphs.get(&place) else { continue };
            let is_cell = cell_at(place).is_some_and(|cell| self.scene.contains(cell));
            let room = if is_cell { self.cell_width } else { 1 };
            // An arrow stands where the middle of a cell would.
            let left = self.hexagon_offset(col) + (self.cell_width - room) / 2;
            line += &" ".repeat(left.saturating_sub(used));
            line += &glyph.paint(room, self.has_brackets, style);
            used = left.max(used) + room;
        }
        line + &" ".repeat(self.width().saturating_sub(used))
    }
}

/// The rows or the columns of the fine grid from one cell to another; and the gaps outside those,
/// if `with_rim`.
fn fine_lines(first: i64, last: i64, with_rim: bool) -> Vec<i64> {
    let rim = i64::from(with_rim);
    (2 * first - rim..=2 * last + rim).collect()
}

/// The character for a place that has no glyph: a thin wall, a post where walls meet, or a blank.
fn thin_wall(board: &Board, glyphs: &GlyphMap, place: FinePlace) -> &'static str {
    let lattice = board.lattice();
    let has_wall = |gap: FinePlace| {
        lattice.headings().iter().any(|side| {
            let beside = cell_at(gap - lattice.offset(side)).and_then(|cell| board.tile(cell));
            beside.is_some_and(|tile| tile.thin_walls.has(side))
        })
    };
    let is_between_rows = place.row % 2 == 1;
    let is_between_cols = place.col % 2 == 1;
    if is_between_rows && is_between_cols {
        let sides = lattice.headings().iter();
        let is_gate = |gap| glyphs.get(&gap).is_some_and(|glyph| glyph.is_repeated);
        let has_line = |gap| has_wall(gap) || is_gate(gap);
        box_drawing::post(sides.filter(|&side| has_line(place + lattice.offset(side))).collect())
    } else if is_between_rows && has_wall(place) {
        "─"
    } else if is_between_cols && has_wall(place) {
        "│"
    } else {
        " "
    }
}
