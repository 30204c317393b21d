//! Plain-text grids, with the titles and notes that people put between them.
//!
//! The rules' tiles tell rows from prose. A line that could be either is an error, never a guess.

use super::alphabet::Alphabet;
use super::labels::{self, Edge, Side};
use super::lines::{self, Kind, Line, prose};
use super::measure::{Measure, spaced};
use super::transcript::Transcript;
use super::{names, one_line, sizes, strays, table};
use crate::language::check::is_line_of_walls;
use crate::language::syntax::ast::PictureForm;

/// In plain text labels are rare, and `0 1` is a common start of a board.
const FEWEST_LABELS: usize = 3;

pub fn read<'t>(text: &'t str, alphabet: &Alphabet, out: &mut Transcript<'t>) {
    let measures: Vec<Measure> =
        lines::split(text).map(|text| Measure::of(text, alphabet)).collect();
    let line = |(text, measure)| Line { text, kind: kind_alone(text, measure, alphabet) };
    let mut lines: Vec<Line> = lines::split(text).zip(&measures).map(line).collect();
    lines::hide_comment_blocks(&mut lines);
    let has_sizes =
        alphabet.form != PictureForm::Walls && sizes::mark(&mut lines, &measures, alphabet, out);
    let doubts_short_rows = !has_sizes
        && lines
            .windows(2)
            .any(|pair| pair.iter().all(|line| line.kind == Kind::Row));
    for run in lines::boards(&lines, false) {
        let lines = &mut lines[run.clone()];
        let measures = &measures[run];
        match alphabet.form {
            PictureForm::Walls => settle_walls(lines),
            _ => settle(lines, measures, alphabet, doubts_short_rows),
        }
    }
    strays::warn(&lines, |index| measures[index].width, alphabet, out);
    if alphabet.names(' ') && alphabet.is_flat() {
        warn_of_blank_rows(&lines, out);
    }
    let boards = lines::boards(&lines, alphabet.lattice.has_floors);
    for (board, name) in boards.iter().zip(names::of(&lines, &boards, out)) {
        let rows = &lines[board.clone()];
        let form = write_board(rows, &measures[board.clone()], alphabet, out);
        out.end_board(name, form, out.stretch(rows[0].text, rows[rows.len() - 1].text));
    }
    out.demand_board(|| {
        let prose = lines
            .iter()
            .zip(&measures)
            .filter(|(line, _)| line.kind == Kind::Prose);
        let (likeliest, _) = prose.rev().max_by_key(|(_, measure)| measure.known)?;
        alphabet
            .stranger(likeliest.text, alphabet.form)
            .filter(|_| alphabet.form != PictureForm::Walls)
    });
}

/// `Unclear` is for a line that its neighbours must decide.
fn kind_alone<'t>(text: &'t str, measure: &Measure, alphabet: &Alphabet) -> Kind<'t> {
    let &Measure { width, visible, known, .. } = measure;
    let is_staggered =
        !(alphabet.lattice.is_hex() && alphabet.has_other) || 2 * visible <= width + 1;
    let is_note =
        || lines::keyed(text).is_some_and(|(key, _)| key.len() > 2 && 3 * known < visible);
    let is_drawn_with_semicolons =
        alphabet.names(';') && measure.is_all_tiles() && text.trim_start().starts_with(';');
    match lines::marked(text).filter(|_| !is_drawn_with_semicolons) {
        Some(kind) => kind,
        None if is_note() => Kind::Note,
        None if is_row_of_table(text, measure, alphabet) => Kind::Unclear,
        None if measure.is_all_tiles() && is_staggered => Kind::Row,
        None => Kind::Unclear,
    }
}

/// Whether `tile other` would make cells of what parts the fields of a table.
fn is_row_of_table(text: &str, measure: &Measure, alphabet: &Alphabet) -> bool {
    let parts = |&delimiter: &u8| {
        !alphabet.names(delimiter.into()) && table::is_delimited(text, delimiter, alphabet)
    };
    alphabet.has_other && !measure.is_spaced && b",;".iter().any(parts)
}

/// A line of blanks parts two boards, even where it would do as a row.
fn warn_of_blank_rows(lines: &[Line], out: &mut Transcript) {
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.kind == Kind::Blank) {
        let blanks = out.untrimmed(line.text);
        let is_as_wide = |other: usize| {
            let row = lines.get(other).filter(|row| row.is_drawn());
            row.is_some_and(|row| out.untrimmed(row.text).chars().count() == blanks.len())
        };
        if is_as_wide(index.wrapping_sub(1)) || is_as_wide(index + 1) {
            let message = "this line of blanks is as wide as a row, but is read as an empty line";
            let help =
                "if it is a row, draw one of its cells with a visible symbol; if not, empty it";
            out.warn(blanks, message, help);
        }
    }
}

/// Decides what each line is, among lines that follow one another.
fn settle(lines: &mut [Line], measures: &[Measure], alphabet: &Alphabet, doubts_short_rows: bool) {
    let is_rectangle = !alphabet.allows_blanks() || alphabet.form == PictureForm::Words;
    let has_rows = lines.iter().any(|line| line.kind == Kind::Row);
    let mut rows = lines.iter().zip(measures).filter(|(line, _)| line.kind == Kind::Row);
    let has_tight_rows = rows.any(|(_, measure)| !measure.is_spaced);
    for (index, measure) in measures.iter().enumerate() {
        let text = lines[index].text;
        let count = lines.len();
        let fits = |other: usize| {
            lines.get(other).is_some_and(|line| line.kind == Kind::Row)
                && measures[other].width == measure.width
        };
        let fits_grid = is_rectangle && (fits(index.wrapping_sub(1)) || fits(index + 1));
        let is_mostly_tiles = 2 * measure.known > measure.visible;
        let is_prose = match has_rows {
            _ if alphabet.has_other => {
                (measure.has_stray_blank || alphabet.lattice.is_hex())
                    && text.split_whitespace().any(|word| word.len() > 2)
            }
            true => 4 * measure.known <= measure.visible && !measure.is_framed_by_tiles,
            false => !is_mostly_tiles,
        };
        lines[index].kind = match lines[index].kind {
            Kind::Row if count == 1 && doubts_short_rows && measure.width <= 2 => Kind::Unclear,
            Kind::Row if index == 0 && is_rectangle && heads_a_rectangle(measures) => Kind::Unclear,
            Kind::Row if measure.is_spaced && has_tight_rows => Kind::Unclear,
            kind @ (Kind::Row | Kind::FloorRow | Kind::Blank) => kind,
            _ if is_row_of_table(text, measure, alphabet) => Kind::Unclear,
            _ if is_prose && !fits_grid => prose(text),
            // The checker will point at the very cell.
            _ if is_mostly_tiles
                && count > 1
                && !(measure.has_stray_blank && (index == 0 || !has_rows))
                && (fits_grid || !is_rectangle || !has_rows) =>
            {
                Kind::Row
            }
            _ => Kind::Unclear,
        };
    }
}

/// Whether the first line alone is not as wide as the rest.
fn heads_a_rectangle(measures: &[Measure]) -> bool {
    matches!(measures, [first, second, rest @ ..] if first.width != second.width
        && !rest.is_empty() && rest.iter().all(|line| line.width == second.width))
}

/// A picture of walls runs from its first line of edges to its last.
fn settle_walls(lines: &mut [Line]) {
    let is_drawn = |line: &Line| is_line_of_walls(line.text);
    let picture = lines.iter().position(is_drawn).zip(lines.iter().rposition(is_drawn));
    let is_ruled =
        |&(first, last): &(usize, usize)| first == last && lines::is_rule(lines[first].text);
    let picture = picture.filter(|picture| !is_ruled(picture));
    for (index, line) in lines.iter_mut().enumerate() {
        let is_row = picture.is_some_and(|(first, last)| (first..=last).contains(&index));
        line.kind = if is_row { Kind::Row } else { prose(line.text) };
    }
}

fn write_board(
    lines: &[Line],
    measures: &[Measure],
    alphabet: &Alphabet,
    out: &mut Transcript,
) -> PictureForm {
    let is_spaced = measures.iter().any(|measure| measure.is_spaced);
    // Blanks may be cells, but a tab never is.
    let indentation = &lines[0].text[..lines[0].text.len() - lines[0].text.trim_start().len()];
    let tabs = &indentation[..indentation.rfind('\t').map_or(0, |last| last + 1)];
    for (line, measure) in lines.iter().zip(measures) {
        if line.kind == Kind::FloorRow {
            out.end_row();
        }
        match line.kind {
            Kind::Unclear => report_unclear(line.text, measure, alphabet, out),
            _ if is_spaced => write_spaced(line.text, alphabet, out),
            _ => {
                // The checker warns of blanks at the end that would have made the board wider.
                let row = out.untrimmed(line.text);
                out.copy(row.strip_prefix(tabs).unwrap_or(row));
            }
        }
        out.end_row();
    }
    if is_spaced {
        warn_of_labels(lines, alphabet, out);
    }
    if is_spaced { PictureForm::Words } else { alphabet.form }
}

fn write_spaced(row: &str, alphabet: &Alphabet, out: &mut Transcript) {
    // A comma may end a row, but any other that follows no cell stands for one.
    let mut fields = row
        .split_terminator(',')
        .filter(|_| !alphabet.names(',') && !row.is_empty());
    if let Some(empty) = fields.find(|field| field.trim().is_empty()) {
        let help = "fill it in; only in a file that is all CSV is an empty field a blank";
        out.report_bad(empty, "this field is empty", help);
    }
    for cell in spaced(row, alphabet) {
        out.copy(cell);
        out.end_word();
    }
}

/// Programs that print a table with blanks may number its columns or its rows, too.
fn warn_of_labels(rows: &[Line], alphabet: &Alphabet, out: &mut Transcript) {
    let top: Vec<&str> = spaced(rows[0].text, alphabet).collect();
    let left: Vec<&str> = rows
        .iter()
        .filter_map(|row| spaced(row.text, alphabet).next())
        .collect();
    let cells = rows.iter().flat_map(|row| spaced(row.text, alphabet));
    if rows.len() < 2 || labels::are_distinct(cells) {
        return;
    }
    for (side, edge) in [(Side::Top, top), (Side::Left, left)] {
        if edge.len() >= FEWEST_LABELS && labels::judge(&edge, alphabet) == Edge::LikelyCells {
            Edge::LikelyCells.warn(side, edge[0], out);
        }
    }
}

fn report_unclear(text: &str, measure: &Measure, alphabet: &Alphabet, out: &mut Transcript) {
    let as_row = one_line::advice(text, alphabet).unwrap_or_else(|| match measure.is_all_tiles() {
        _ if is_row_of_table(text, measure, alphabet) => {
            "move its table to a `.csv` file, or name the delimiter in a `tile` line".into()
        }
        true => "make it like the other rows".into(),
        false => "use only the symbols that the tiles name".into(),
    });
    let blank = Some(" ").filter(|_| measure.has_stray_blank);
    lines::report_unclear(text, alphabet.stranger(text, alphabet.form).or(blank), &as_row, out);
}
