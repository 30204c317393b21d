//! Writes the rows of a board of plain text to the transcript.

use super::classify::is_row_of_table;
use crate::language::syntax::ast::PictureForm;
use crate::tools::import::collection::common::labels::{self, EdgeRole, TableEdge};
use crate::tools::import::collection::common::measure::spaced;
use crate::tools::import::collection::common::{
    Alphabet, LineKind, Measure, TextLine, Transcript, lines,
};
use crate::tools::import::collection::one_line;

/// The fewest numbers in order that are suspected of being labels. In plain text labels are rare,
/// and `0 1` is a common start of a board.
const FEWEST_LABELS: usize = 3;

/// Writes one board, and gives the form in which it is drawn.
pub fn write_board(
    rows: &[TextLine],
    measures: &[Measure],
    alphabet: &Alphabet,
    out: &mut Transcript,
) -> PictureForm {
    let is_spaced = measures.iter().any(|measure| measure.is_spaced);
    // Blanks may be cells, but a tab never is.
    let indentation = lines::indentation(rows[0].text);
    let tabs = &indentation[..indentation.rfind('\t').map_or(0, |last| last + 1)];
    for (row, measure) in rows.iter().zip(measures) {
        if row.kind == LineKind::FloorRow {
            out.end_row();
        }
        if row.kind == LineKind::Unclear {
            report_unclear(row.text, measure, alphabet, out);
        } else if is_spaced {
            write_spaced(row.text, alphabet, out);
        } else {
            // The checker warns of blanks at the end that would have made the board wider.
            let text = out.untrimmed(row.text);
            out.copy(text.strip_prefix(tabs).unwrap_or(text));
        }
        out.end_row();
    }
    if !is_spaced {
        return alphabet.form;
    }
    warn_of_labels(rows, alphabet, out);
    PictureForm::Words
}

/// Writes a row whose cells blanks or commas part.
fn write_spaced(row: &str, alphabet: &Alphabet, out: &mut Transcript) {
    // A comma may end a row, but any other that follows no cell stands for one.
    if !alphabet.names_char(',')
        && let Some(empty) = row.split_terminator(',').find(|field| field.trim().is_empty())
    {
        let help = "fill it in; only in a file that is all CSV is an empty field a blank";
        out.report_bad(empty, "this field is empty", help);
    }
    for cell in spaced(row, alphabet) {
        out.copy(cell);
        out.end_word();
    }
}

/// Programs that print a table with blanks may number its columns or its rows, too.
fn warn_of_labels(rows: &[TextLine], alphabet: &Alphabet, out: &mut Transcript) {
    let top: Vec<&str> = spaced(rows[0].text, alphabet).collect();
    let left: Vec<&str> = rows
        .iter()
        .filter_map(|row| spaced(row.text, alphabet).next())
        .collect();
    let cells = rows.iter().flat_map(|row| spaced(row.text, alphabet));
    if rows.len() < 2 || labels::are_distinct(cells) {
        return;
    }
    for (side, edge) in [(TableEdge::Top, top), (TableEdge::Left, left)] {
        if edge.len() >= FEWEST_LABELS && labels::judge(&edge, alphabet) == EdgeRole::LikelyCells {
            EdgeRole::LikelyCells.warn(side, edge[0], out);
        }
    }
}

/// Reports a line that stayed unclear, with the likeliest way to make a row of it.
fn report_unclear(text: &str, measure: &Measure, alphabet: &Alphabet, out: &mut Transcript) {
    let as_row = if let Some(advice) = one_line::advice(text, alphabet) {
        advice
    } else if is_row_of_table(text, measure, alphabet) {
        "move its table to a `.csv` file, or name the delimiter in a `tile` line".into()
    } else if measure.is_all_tiles() {
        "make it like the other rows".into()
    } else {
        "use only the symbols that the tiles name".into()
    };
    let blank = measure.has_stray_blank.then_some(" ");
    let unknown = alphabet.first_unknown(text, alphabet.form).or(blank);
    lines::report_unclear(text, unknown, &as_row, out);
}
