//! Writes a `Drawing` as a `grid` line.

use unicode_width::UnicodeWidthStr;

use super::cells::cut;
use crate::language::model::{Dir, Drawing, Sides, Symbol};
use crate::language::syntax::INDENT;
use crate::language::syntax::ast::PictureForm;

/// `form` is that of the grid which it stands in for, if that was drawn. `indent` is the line's own.
pub fn write(
    drawing: &Drawing,
    form: Option<PictureForm>,
    has_floors: bool,
    indent: &str,
) -> String {
    let &Drawing { floors, rows, cols, .. } = drawing;
    let mut texts: Vec<String> = (0..drawing.area())
        .map(|cell| drawing.symbol_at(cell).to_string())
        .collect();
    let is_walled = !drawing.thin_walls.is_empty();
    let is_words = form == Some(PictureForm::Words) || texts.iter().any(|text| is_word(text));
    let is_filled = texts.iter().all(|text| *text == texts[0])
        && (form.is_none() || drawing.symbol_at(0) == Symbol::BLANK);
    if is_filled && !is_walled {
        let floors = if has_floors { format!("{floors} x ") } else { String::new() };
        return format!("grid {floors}{rows} x {cols} of {}", drawing.symbol_at(0).quoted());
    }
    let width = texts.iter().map(|text| text.width()).max().unwrap_or(1);
    if is_walled || is_words {
        for text in texts.iter_mut() {
            *text += &" ".repeat(width - text.width());
        }
    }
    let floor = |floor: usize| -> String {
        let cells = floor * rows * cols..(floor + 1) * rows * cols;
        let lines = if is_walled {
            walled(&texts[cells.clone()], &drawing.thin_walls[cells], cols)
        } else {
            texts[cells]
                .chunks(cols)
                .map(|row| row.join(if is_words { " " } else { "" }))
                .collect()
        };
        lines
            .iter()
            .map(|line| format!("{indent}{INDENT}{line}").trim_end().to_owned() + "\n")
            .collect()
    };
    let word = match (is_walled, is_words) {
        (true, _) => "walls ",
        (false, true) => "words ",
        (false, false) => "",
    };
    let floors: Vec<String> = (0..floors).map(floor).collect();
    format!("grid {word}\"\"\"\n{}{indent}{INDENT}\"\"\"", floors.join("\n"))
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

    // Among floors a blank line ends a floor, and only the others' height brings its last rows back.
    if !has_floors {
        return None;
    }
    let empty_rows: Vec<bool> = row_starts()
        .map(|start| (start..start + drawing.cols).all(is_blank))
        .collect();
    let floors = || empty_rows.chunks(drawing.rows);
    let has_gap = floors().any(|rows| rows[0] || rows.windows(2).any(|pair| pair[0] && !pair[1]));
    let is_short = floors().all(|rows| rows[drawing.rows - 1]);
    (has_gap || is_short).then_some("a row of one of its floors is all blanks")
}

fn is_word(text: &str) -> bool {
    text.len() > 1 && cut(text, PictureForm::Characters).count() > 1
}

/// One floor. Its texts have one width.
fn walled(texts: &[String], walls: &[Sides], cols: usize) -> Vec<String> {
    let (has, width) = (|cell: usize, side| walls[cell].has(side), texts[0].width());
    let cells = |row: usize| row * cols..(row + 1) * cols;
    let edges = |row, side| {
        let edge = |cell| if has(cell, side) { "-" } else { " " }.repeat(width + 2) + "+";
        "+".to_owned() + &cells(row).map(edge).collect::<String>()
    };
    let bar = |cell, side| if has(cell, side) { "|" } else { " " };
    let mut lines = vec![edges(0, Dir::N)];
    for row in 0..texts.len() / cols {
        let line: String = cells(row)
            .map(|cell| format!(" {} {}", texts[cell], bar(cell, Dir::E)))
            .collect();
        lines.extend([format!("{}{line}", bar(cells(row).start, Dir::W)), edges(row, Dir::S)]);
    }
    lines
}
