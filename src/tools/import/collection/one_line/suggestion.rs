//! Suggests `--width` for a file that was read in another format, but seems to have a board on
//! each line.

use foldhash::HashSet;

use super::reader::split_fields;
use crate::base::diagnostic::{Code, Diagnostic, counted};
use crate::language::check::cut;
use crate::language::syntax::ast::PictureForm;
use crate::tools::import::collection::common::{Alphabet, GridSize, Transcript, WrittenBoard};

/// The cells of a 2 x 3 sliding puzzle. Shorter rows may have the same symbols by chance.
const SMALLEST_SHUFFLE: usize = 6;

/// What would make a row of a line in which one field looks like a whole board.
pub fn advice(line: &str, alphabet: &Alphabet) -> Option<String> {
    let width = split_fields(line, alphabet).find_map(|field| width_for(field.len(), alphabet))?;
    Some(format!("and holds a whole board, give `--width {width}`"))
}

/// Warns of the first board whose lines look like whole boards.
pub fn suggest_width(alphabet: &Alphabet, out: &mut Transcript) {
    // A board of one line is suspect only if the rules' own boards are all taller.
    let own = &alphabet.own_sizes;
    if own.is_empty() || own.iter().any(|size| size.rows <= 1) {
        return;
    }
    let Some(board) = out.boards().find(|board| is_list_of_boards(board, alphabet)) else { return };
    let GridSize { rows, cols } = GridSize::of(board.drawn, board.form);
    let width = match width_for(cols, alphabet) {
        Some(width) if board.form != PictureForm::Walls => width.to_string(),
        _ => "N".into(),
    };
    let size = format!("{} of {}", counted(rows, "row"), counted(cols, "cell"));
    let message = format!("this is read as a board with {size}");
    let warning = Diagnostic::warning(Code::OneLineGrid, board.head, message)
        .help(format!("if each line is a whole board, give `--width {width}`"));
    out.report(warning);
}

fn is_list_of_boards(board: &WrittenBoard, alphabet: &Alphabet) -> bool {
    let &WrittenBoard { drawn, form, .. } = board;
    let GridSize { rows, cols } = GridSize::of(drawn, form);
    if rows == 1 {
        return true;
    }
    // A list would be a square only by chance.
    if rows == cols {
        return false;
    }
    // A wide board has rows that are one wall, or that have no piece. No whole board is like that.
    let is_whole = |row: &str| {
        let cells = || cut(row.trim(), form);
        let first = cells().next();
        cells().any(|cell| Some(cell) != first) && alphabet.could_fill_board(cells())
    };
    let has_known_area = form != PictureForm::Walls && width_for(cols, alphabet).is_some();
    has_known_area && drawn.lines().all(is_whole) || are_shuffles(drawn, form)
}

/// The width of one of the rules' own boards, if `cells` would fill it.
fn width_for(cells: usize, alphabet: &Alphabet) -> Option<usize> {
    let is_filled =
        |size: &&GridSize| size.rows > 1 && size.rows.saturating_mul(size.cols) == cells;
    alphabet.own_sizes.iter().find(is_filled).map(|size| size.cols)
}

/// Whether every row has the same symbols, each once, as the states of a sliding puzzle do.
fn are_shuffles(drawn: &str, form: PictureForm) -> bool {
    let Some(first) = drawn.lines().next() else { return false };
    let first = HashSet::from_iter(cut(first.trim(), form));
    let is_shuffle = |row: &str| {
        let cells = || cut(row.trim(), form);
        cells().count() == first.len() && HashSet::from_iter(cells()) == first
    };
    first.len() >= SMALLEST_SHUFFLE && drawn.lines().all(is_shuffle)
}
