//! Writes a `Drawing` as a `grid` line.

use unicode_width::UnicodeWidthStr;

use super::cells::cut;
use crate::language::model::{Dir, Drawing, Sides, Symbol};
use crate::language::syntax::INDENT;
use crate::language::syntax::ast::PictureForm;

/// Writes a drawing in the plainest form that can hold it. `old_form` is that of the grid which it
/// stands in for, if that was a picture. `indent` is the indentation of the `grid` line itself.
pub fn write(
    drawing: &Drawing,
    old_form: Option<PictureForm>,
    has_floors: bool,
    indent: &str,
) -> String {
    let mut texts: Vec<String> = (0..drawing.area())
        .map(|cell| drawing.symbol_at(cell).to_string())
        .collect();
    let is_walled = !drawing.thin_walls.is_empty();
    let is_uniform = texts.iter().all(|text| *text == texts[0]);

    // A picture stays a picture, unless it would be nothing but blanks.
    if is_uniform && !is_walled && (old_form.is_none() || drawing.symbol_at(0) == Symbol::BLANK) {
        return filled(drawing, has_floors);
    }
    let (form, form_word) = if is_walled {
        (PictureForm::Walls, "walls ")
    } else if old_form == Some(PictureForm::Words) || texts.iter().any(|text| is_word(text)) {
        (PictureForm::Words, "words ")
    } else {
        (PictureForm::Characters, "")
    };
    if form != PictureForm::Characters {
        pad_to_one_width(&mut texts);
    }
    let mut written = format!("grid {form_word}\"\"\"\n");
    for floor in 0..drawing.floors {
        if floor > 0 {
            written.push('\n');
        }
        for line in lines_of_floor(drawing, &texts, floor, form) {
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

/// `texts` has the text of each cell of the whole drawing.
fn lines_of_floor(
    drawing: &Drawing,
    texts: &[String],
    floor: usize,
    form: PictureForm,
) -> Vec<String> {
    let area = drawing.rows * drawing.cols;
    let cells = floor * area..(floor + 1) * area;
    if form == PictureForm::Walls {
        return walled(&texts[cells.clone()], &drawing.thin_walls[cells], drawing.cols);
    }
    let separator = if form == PictureForm::Words { " " } else { "" };
    texts[cells]
        .chunks(drawing.cols)
        .map(|row| row.join(separator))
        .collect()
}

/// The lines of one floor with thin walls. Its texts have one width.
fn walled(texts: &[String], walls: &[Sides], cols: usize) -> Vec<String> {
    let width = texts[0].width();
    let mut lines = vec![line_of_edges(&walls[..cols], Dir::N, width)];
    for (texts, walls) in texts.chunks(cols).zip(walls.chunks(cols)) {
        lines.push(line_of_cells(texts, walls));
        lines.push(line_of_edges(walls, Dir::S, width));
    }
    lines
}

/// The line on one side of a row, such as `+---+   +`.
fn line_of_edges(walls: &[Sides], side: Dir, width: usize) -> String {
    let mut line = String::from("+");
    for sides in walls {
        let mark = if sides.has(side) { "-" } else { " " };
        // A cell's text has a blank on each side.
        line += &mark.repeat(width + 2);
        line.push('+');
    }
    line
}

/// The line of a row, such as `| a   b |`.
fn line_of_cells(texts: &[String], walls: &[Sides]) -> String {
    let bar = |sides: Sides, side| if sides.has(side) { "|" } else { " " };
    let mut line = String::from(bar(walls[0], Dir::W));
    for (text, &sides) in texts.iter().zip(walls) {
        line += &format!(" {text} {}", bar(sides, Dir::E));
    }
    line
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
