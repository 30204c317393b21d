//! Decides which lines of plain text are rows: first each by itself, then among its neighbours.

use crate::language::syntax::ast::PictureForm;
use crate::tools::import::collection::common::{Alphabet, LineKind, Measure, TextLine, lines};
use crate::tools::import::collection::table;

/// What a line is by itself. It is `Unclear` if its neighbours must decide.
pub fn kind_alone<'t>(text: &'t str, measure: &Measure, alphabet: &Alphabet) -> LineKind<'t> {
    let &Measure { width, visible, known, .. } = measure;
    let is_drawn_with_semicolons =
        alphabet.names_char(';') && measure.is_all_tiles() && text.trim_start().starts_with(';');
    if is_row_with_edge_marks(text, alphabet) {
        return LineKind::Unclear;
    }
    if !is_drawn_with_semicolons && let Some(kind) = lines::marked(text) {
        return kind;
    }
    // Any `Key: value` is a note, if its key is a word and under a third of it is tiles.
    if lines::keyed(text).is_some_and(|(key, _)| key.len() > 2 && 3 * known < visible) {
        return LineKind::Note;
    }
    // Where every symbol is a tile, only the blanks between hexagons tell a row from a word.
    let needs_blanks = alphabet.lattice.is_hex() && alphabet.has_other;
    let lacks_blanks = needs_blanks && 2 * visible > width + 1;
    if measure.is_all_tiles() && !lacks_blanks && !is_row_of_table(text, measure, alphabet) {
        LineKind::Row
    } else {
        LineKind::Unclear
    }
}

/// Whether a `;` or a `:` in a line is the mark of a thin wall, and so makes no remark or note of it.
fn is_row_with_edge_marks(text: &str, alphabet: &Alphabet) -> bool {
    let is_mark = |char| alphabet.is_edge_mark(char);
    let is_drawn = |char: char| alphabet.names_char(char) || is_mark(char) || " |".contains(char);
    let ends_in_a_wall = text.ends_with(|char| char == '|' || is_mark(char));
    alphabet.form == PictureForm::Walls
        && text.contains(is_mark)
        && ends_in_a_wall
        && text.chars().all(is_drawn)
}

/// Whether `tile other` would make cells of what parts the fields of a table.
pub fn is_row_of_table(text: &str, measure: &Measure, alphabet: &Alphabet) -> bool {
    let parts = |&delimiter: &u8| {
        !alphabet.names_char(delimiter.into()) && table::is_delimited(text, delimiter, alphabet)
    };
    alphabet.has_other && !measure.is_spaced && b",;".iter().any(parts)
}

/// Decides what each line is, among rows and unclear lines that follow one another.
///
/// With `doubts_short_rows`, a line of one or two cells that stands alone may be a board's number.
pub fn settle(
    block: &mut [TextLine],
    measures: &[Measure],
    alphabet: &Alphabet,
    doubts_short_rows: bool,
) {
    // Where blanks are cells, rows may end early, so their widths prove nothing.
    let is_rectangle = !alphabet.allows_blanks() || alphabet.form == PictureForm::Words;
    let is_alone = block.len() == 1;
    let has_rows = block.iter().any(|line| line.kind == LineKind::Row);
    let has_tight_rows = block
        .iter()
        .zip(measures)
        .any(|(line, measure)| line.kind == LineKind::Row && !measure.is_spaced);
    for (index, measure) in measures.iter().enumerate() {
        let TextLine { text, kind } = block[index];
        if kind == LineKind::Row {
            // A title such as `12` can be all tiles, but then it is unlike the rows around it.
            let is_short = is_alone && doubts_short_rows && measure.width <= 2;
            let is_heading = index == 0 && is_rectangle && heads_a_rectangle(measures);
            if is_short || is_heading || measure.is_spaced && has_tight_rows {
                block[index].kind = LineKind::Unclear;
            }
            continue;
        }
        if kind != LineKind::Unclear || is_row_of_table(text, measure, alphabet) {
            continue;
        }

        let is_row_as_wide = |other: usize| {
            block.get(other).is_some_and(|line| line.kind == LineKind::Row)
                && measures[other].width == measure.width
        };
        let fits_grid = is_rectangle && lines::around(index).into_iter().any(is_row_as_wide);
        let may_be_title = measure.has_stray_blank && (index == 0 || !has_rows);
        let is_wrong_width = is_rectangle && has_rows && !fits_grid;
        if !fits_grid && is_prose(text, measure, alphabet, has_rows) {
            block[index].kind = lines::prose(text);
        } else if measure.is_mostly_tiles() && !is_alone && !may_be_title && !is_wrong_width {
            // This is a row with a mistake, and the checker will point at the very cell.
            block[index].kind = LineKind::Row;
        }
    }
}

/// Whether a line that is no sound row reads as text. That takes more if it is `among_rows`.
fn is_prose(text: &str, measure: &Measure, alphabet: &Alphabet, among_rows: bool) -> bool {
    if alphabet.has_other {
        // Every symbol is a tile, so only words tell.
        let has_word = text.split_whitespace().any(|word| word.len() > 2);
        (measure.has_stray_blank || alphabet.lattice.is_hex()) && has_word
    } else if among_rows {
        4 * measure.known <= measure.visible && !measure.is_framed_by_tiles
    } else {
        !measure.is_mostly_tiles()
    }
}

/// Whether the first line alone is not as wide as the rest, of which there are at least two.
fn heads_a_rectangle(measures: &[Measure]) -> bool {
    let [first, second, rest @ ..] = measures else { return false };
    first.width != second.width
        && !rest.is_empty()
        && rest.iter().all(|line| line.width == second.width)
}

/// As [`settle`], for a picture of walls, which runs from its first line of edges to its last.
pub fn settle_walls(block: &mut [TextLine], alphabet: &Alphabet) {
    let has_edges = |line: &TextLine| alphabet.is_line_of_walls(line.text);
    let picture = match (block.iter().position(has_edges), block.iter().rposition(has_edges)) {
        // One line of dashes by itself is a divider.
        (Some(first), Some(last))
            if first < last || !lines::is_one_mark_repeated(block[first].text) =>
        {
            first..last + 1
        }
        _ => 0..0,
    };
    for (index, line) in block.iter_mut().enumerate() {
        line.kind = if picture.contains(&index) { LineKind::Row } else { lines::prose(line.text) };
    }
}
