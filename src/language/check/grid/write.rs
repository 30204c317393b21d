//! Writes a `Drawing` as a `grid` or a `start grid` line.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::cells::cut;
use crate::language::check::blueprint::{Blueprint, EdgeMarks};
use crate::language::model::{Dir, Drawing, Symbol};
use crate::language::syntax::INDENT;
use crate::language::syntax::ast::PictureForm;

/// Writes a drawing in the plainest form that can hold it. `old_form` is that of the grid which it
/// stands in for, if that was a picture. `indent` is the indentation of the `grid` line itself.
pub fn write(
    drawing: &Drawing,
    old_form: Option<PictureForm>,
    blueprint: &Blueprint,
    indent: &str,
) -> String {
    let first = drawing.symbol_at(0);
    let is_uniform = (0..drawing.area()).all(|cell| drawing.symbol_at(cell) == first);

    // A picture stays a picture, unless it would be nothing but blanks.
    if is_uniform && drawing.thin_walls.is_empty() && (old_form.is_none() || first == Symbol::BLANK)
    {
        return filled(drawing, blueprint.lattice().has_floors);
    }
    format!("grid {}", write_picture(drawing, old_form, blueprint, indent))
}

/// Does the same as `write`, for a `start grid`.
pub fn write_start_grid(
    drawing: &Drawing,
    old_form: Option<PictureForm>,
    blueprint: &Blueprint,
    indent: &str,
) -> String {
    format!("start grid {}", write_picture(drawing, old_form, blueprint, indent))
}

/// The word for a picture's form, if it needs one, and its lines between their fences.
pub fn write_picture(
    drawing: &Drawing,
    old_form: Option<PictureForm>,
    blueprint: &Blueprint,
    indent: &str,
) -> String {
    let mut texts: Vec<String> = (0..drawing.area())
        .map(|cell| drawing.symbol_at(cell).to_string())
        .collect();
    let (form, form_word) = if !drawing.thin_walls.is_empty() {
        (PictureForm::Walls, "walls ")
    } else if old_form == Some(PictureForm::Words) || texts.iter().any(|text| is_word(text)) {
        (PictureForm::Words, "words ")
    } else {
        (PictureForm::Characters, "")
    };
    if form != PictureForm::Characters {
        pad_to_one_width(&mut texts);
    }
    let writer = PictureWriter::new(drawing, &texts, &blueprint.edges_by_mark());
    let mut written = format!("{form_word}\"\"\"\n");
    for floor in 0..drawing.floors {
        if floor > 0 {
            written.push('\n');
        }
        for line in writer.lines_of_floor(floor, form) {
            written += format!("{indent}{INDENT}{line}").trim_end();
            written.push('\n');
        }
    }
    written + indent + INDENT + "\"\"\""
}

/// The short form, `grid 3 x 3 of '.'`, of a drawing that has one symbol.
fn filled(drawing: &Drawing, has_floors: bool) -> String {
    let floors = if has_floors { format!("{} x ", drawing.floors) } else { String::new() };
    let symbol = drawing.symbol_at(0).quoted();
    format!("grid {floors}{} x {} of {symbol}", drawing.rows, drawing.cols)
}

fn pad_to_one_width(texts: &mut [String]) {
    let width = texts.iter().map(|text| text.width()).max().unwrap_or(1);
    for text in texts {
        *text += &" ".repeat(width - text.width());
    }
}

/// Writes the lines of a picture. A row is given as the indexes of its cells.
struct PictureWriter<'d> {
    drawing: &'d Drawing,
    /// The text of each cell. Between thin walls they have one width.
    texts: &'d [String],
    /// This and `upright` are the marks of walls that never open.
    lying: &'static str,
    upright: &'static str,
}

impl<'d> PictureWriter<'d> {
    fn new(drawing: &'d Drawing, texts: &'d [String], edge_marks: &EdgeMarks) -> Self {
        // An `edge` may name the usual mark.
        let plain = |marks: [&'static str; 3]| {
            let unnamed = marks.into_iter().find(|mark| edge_marks.named(mark).is_none());
            unnamed.unwrap_or(marks[0])
        };
        Self { drawing, texts, lying: plain(["-", "=", "─"]), upright: plain(["|", "!", "│"]) }
    }

    fn lines_of_floor(&self, floor: usize, form: PictureForm) -> Vec<String> {
        let &Drawing { rows, cols, .. } = self.drawing;
        let mut lines = Vec::new();
        for line in floor * rows..(floor + 1) * rows {
            let row = line * cols..(line + 1) * cols;
            match form {
                PictureForm::Walls => {
                    if lines.is_empty() {
                        lines.push(self.line_of_edges(row.clone(), Dir::N));
                    }
                    lines.push(self.line_of_cells(row.clone()));
                    lines.push(self.line_of_edges(row, Dir::S));
                }
                PictureForm::Words => lines.push(self.texts[row].join(" ")),
                PictureForm::Characters | PictureForm::Fields => {
                    lines.push(self.texts[row].concat());
                }
            }
        }
        lines
    }

    /// The line on one side of a row, such as `+---+   +`.
    fn line_of_edges(&self, row: Range<usize>, side: Dir) -> String {
        // A cell's text has a blank on each side.
        let width = self.texts[0].width() + 2;
        let mut line = String::from("+");
        for cell in row {
            line += &self.mark(cell, side).repeat(width);
            line.push('+');
        }
        line
    }

    /// The line of a row, such as `| a   b |`.
    fn line_of_cells(&self, row: Range<usize>) -> String {
        let mut line = self.mark(row.start, Dir::W);
        for cell in row {
            line += &format!(" {} {}", self.texts[cell], self.mark(cell, Dir::E));
        }
        line
    }

    /// What stands on one side of a cell.
    fn mark(&self, cell: usize, side: Dir) -> String {
        if !self.drawing.thin_walls[cell].has(side) {
            return " ".into();
        }
        match self.drawing.mark_on(cell, side) {
            Some(mark) => mark.to_string(),
            None if matches!(side, Dir::N | Dir::S) => self.lying.into(),
            None => self.upright.into(),
        }
    }
}

/// What `write` would lose of a drawing, since a `grid` does not keep every blank.
pub fn why_unwritable(drawing: &Drawing, has_floors: bool) -> Option<&'static str> {
    let has_blanks = drawing.symbols.contains(&Symbol::BLANK);
    if !has_blanks || drawing.symbols.len() == 1 || !drawing.thin_walls.is_empty() {
        return None;
    }
    let is_blank = |cell: usize| drawing.symbol_at(cell) == Symbol::BLANK;
    let row_starts = || (0..drawing.area()).step_by(drawing.cols);
    if drawing.symbols.iter().any(|symbol| is_word(&symbol.to_string())) {
        return Some("it has both words and blanks");
    }
    if row_starts().all(|start| is_blank(start + drawing.cols - 1)) {
        return Some("its last column is all blanks");
    }

    // Among floors a blank line ends a floor, and only the others' height brings its last rows
    // back.
    if !has_floors {
        return None;
    }
    let empty_rows: Vec<bool> = row_starts()
        .map(|start| (start..start + drawing.cols).all(is_blank))
        .collect();
    let floors = || empty_rows.chunks(drawing.rows);
    let has_empty_row_above_cells =
        floors().any(|is_empty| is_empty[0] || is_empty.windows(2).any(|pair| pair[0] && !pair[1]));
    let all_end_empty = floors().all(|is_empty| is_empty[drawing.rows - 1]);
    (has_empty_row_above_cells || all_end_empty)
        .then_some("a row of one of its floors is all blanks")
}

/// Whether a symbol has more than one character, so that it needs `grid words`.
fn is_word(text: &str) -> bool {
    text.len() > 1 && cut(text, PictureForm::Characters).count() > 1
}
