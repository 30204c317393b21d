//! Plain-text grids, with the titles and notes that people put between them.
//!
//! The rules' tiles tell rows from prose. A line that could be either is an error, never a guess.

mod classify;
mod rows;
mod sizes;

use super::common::{Alphabet, LineKind, Measure, TextLine, Transcript, lines, names, strays};
use crate::language::syntax::ast::PictureForm;

pub fn read<'t>(text: &'t str, alphabet: &Alphabet, out: &mut Transcript<'t>) {
    let measures: Vec<Measure> =
        lines::split(text).map(|text| Measure::of(text, alphabet)).collect();
    let lines = classified_lines(text, &measures, alphabet, out);
    strays::warn(&lines, |index| measures[index].width, alphabet, out);
    if alphabet.names_char(' ') && alphabet.is_flat() {
        warn_of_blank_rows(&lines, out);
    }

    let boards = lines::boards(&lines, alphabet.lattice.has_floors);
    for (board, name) in boards.iter().zip(names::of(&lines, &boards, out)) {
        let rows = &lines[board.clone()];
        let form = rows::write_board(rows, &measures[board.clone()], alphabet, out);
        let published = out.stretch(rows[0].text, rows[rows.len() - 1].text);
        out.end_board(name, form, published);
    }
    out.demand_board(|| likeliest_unknown(&lines, &measures, alphabet));
}

/// The lines of a text, each with what it is taken for.
fn classified_lines<'t>(
    text: &'t str,
    measures: &[Measure],
    alphabet: &Alphabet,
    out: &mut Transcript,
) -> Vec<TextLine<'t>> {
    let mut lines: Vec<TextLine> = lines::split(text)
        .zip(measures)
        .map(|(text, measure)| TextLine {
            text,
            kind: classify::kind_alone(text, measure, alphabet),
        })
        .collect();
    lines::hide_comment_blocks(&mut lines);

    let has_walls = alphabet.form == PictureForm::Walls;
    let has_sizes = !has_walls && sizes::mark(&mut lines, measures, alphabet, out);
    let are_rows = |pair: &[TextLine]| pair.iter().all(|line| line.kind == LineKind::Row);
    // Among taller boards a tiny one is suspect, unless the file gives its size.
    let doubts_short_rows = !has_sizes && lines.windows(2).any(are_rows);
    for block in lines::boards(&lines, false) {
        if has_walls {
            classify::settle_walls(&mut lines[block], alphabet);
        } else {
            let measures = &measures[block.clone()];
            classify::settle(&mut lines[block], measures, alphabet, doubts_short_rows);
        }
    }
    lines
}

/// In a file without a board, the symbol that spoils the line that is most like a row.
fn likeliest_unknown<'t>(
    lines: &[TextLine<'t>],
    measures: &[Measure],
    alphabet: &Alphabet,
) -> Option<&'t str> {
    if alphabet.form == PictureForm::Walls {
        return None;
    }
    let prose = lines
        .iter()
        .zip(measures)
        .filter(|(line, _)| line.kind == LineKind::Prose);
    // Of equals `max_by_key` takes the last, and the first is wanted.
    let (likeliest, _) = prose.rev().max_by_key(|(_, measure)| measure.known)?;
    alphabet.first_unknown(likeliest.text, alphabet.form)
}

/// A line of blanks parts two boards, even where it would do as a row.
fn warn_of_blank_rows(lines: &[TextLine], out: &mut Transcript) {
    for (index, line) in lines
        .iter()
        .enumerate()
        .filter(|(_, line)| line.kind == LineKind::Blank)
    {
        let blanks = out.untrimmed(line.text);
        let is_as_wide = |other: usize| {
            let row = lines.get(other).filter(|row| row.is_drawn());
            row.is_some_and(|row| out.untrimmed(row.text).chars().count() == blanks.len())
        };
        if lines::around(index).into_iter().any(is_as_wide) {
            let message = "this line of blanks is as wide as a row, but is read as an empty line";
            let help =
                "if it is a row, draw one of its cells with a visible symbol; if not, empty it";
            out.warn(blanks, message, help);
        }
    }
}
