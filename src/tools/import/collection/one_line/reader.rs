//! Finds the board in each line, and cuts it into rows of a given width.

use std::cmp::Reverse;

use foldhash::HashSet;

use crate::base::diagnostic::counted;
use crate::language::check::cut;
use crate::language::syntax::ast::PictureForm::Characters;
use crate::tools::import::collection::common::{
    Alphabet, LineKind, Transcript, fields, labels, lines, strays, with_unknown_symbol,
};

/// What parts two fields, unless a tile names it.
const SEPARATORS: &str = ",;:|[]\"";

/// One way to take a board from a line.
struct LineBoard<'t> {
    cells: Vec<&'t str>,
    /// The one field that is the board, or `None` if the whole line is.
    field: Option<&'t str>,
}

/// Reads a board of `width` columns from each line that has one.
pub fn read<'t>(text: &'t str, width: usize, alphabet: &Alphabet, out: &mut Transcript<'t>) {
    let mut name = None;
    let mut areas = HashSet::default();
    let mut headings = Vec::new();
    for line in lines::split(text) {
        if let Some(kind) = lines::marked(line) {
            if let LineKind::Remark(text) | LineKind::Title(text) = kind {
                name = Some(text);
            }
            continue;
        }
        let Some(board) = likeliest_board(out.untrimmed(line), width, alphabet) else {
            headings.push(line);
            continue;
        };
        match board.field {
            Some(field) => warn_of_second_board(line, field, board.cells.len(), alphabet, out),
            None if areas.is_empty() => warn_of_header(line, &board.cells, alphabet, out),
            None => {}
        }
        write_board(line, &board.cells, width, alphabet, out);
        out.end_board(name.take(), fields::form(alphabet), line);
        areas.insert(board.cells.len());
    }
    out.demand_board(|| {
        let fields = lines::split(text).flat_map(|line| split_fields(line, alphabet));
        let longest = fields.max_by_key(|field| field.len())?;
        alphabet.first_unknown(longest, Characters)
    });
    // Only now is it known how long the boards of this file are.
    if !areas.is_empty() {
        for line in headings {
            warn_unless_heading(line, &areas, alphabet, out);
        }
    }
}

/// The fields of a line that are not empty.
pub fn split_fields<'t>(line: &'t str, alphabet: &Alphabet) -> impl Iterator<Item = &'t str> {
    let parts = |char: char| {
        char.is_whitespace() || SEPARATORS.contains(char) && !alphabet.names_char(char)
    };
    line.split(parts).filter(|field| !field.is_empty())
}

/// How many cells a field would give.
fn length(field: &str) -> usize {
    cut(field, Characters).count()
}

/// What is most like a board in a line, if anything is: one field, or all of the line.
fn likeliest_board<'t>(line: &'t str, width: usize, alphabet: &Alphabet) -> Option<LineBoard<'t>> {
    let words: Vec<&str> = split_fields(line, alphabet).collect();
    // `tile other` would take the letters of a heading for cells.
    let is_word = |word: &&str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    if alphabet.has_other && words.len() > 1 && words.iter().all(is_word) {
        return None;
    }
    let spelt = |text: &'t str, field| LineBoard { cells: cut(text, Characters).collect(), field };
    let mut boards: Vec<LineBoard> = words.iter().map(|word| spelt(word, Some(word))).collect();
    if alphabet.names_char(' ') {
        // Blanks at the end are cells if they fill the last row.
        boards.push(spelt(line, None));
        boards.push(spelt(line.trim_end(), None));
    }
    boards.push(LineBoard { cells: words, field: None });

    let tiles =
        |board: &LineBoard| board.cells.iter().filter(|cell| alphabet.accepts(cell)).count();
    let rating = |board: &LineBoard| {
        let area = board.cells.len();
        let is_perfect = area > width && area.is_multiple_of(width) && tiles(board) == area;
        (is_perfect, tiles(board))
    };
    // Of equals the first is wanted, which `max_by_key` would not give.
    let best = boards.into_iter().min_by_key(|board| Reverse(rating(board)))?;
    let is_mostly_tiles = 2 * tiles(&best) > best.cells.len();
    (is_mostly_tiles && best.cells.len() >= width).then_some(best)
}

/// Warns if the first board of a file is `0,1,2...`, which is also how programs label columns.
fn warn_of_header(line: &str, cells: &[&str], alphabet: &Alphabet, out: &mut Transcript) {
    let is_parted = cells.len() == split_fields(line, alphabet).count();
    if is_parted && labels::counts_from(cells) == Some(0) {
        let message = "this line is read as a board, but it could number the columns";
        out.warn(line, message, "if it is a header, remove it; if not, move it further down");
    }
}

/// The fields beside a board are notes, unless one of them could be a board too.
fn warn_of_second_board(
    line: &str,
    board: &str,
    area: usize,
    alphabet: &Alphabet,
    out: &mut Transcript,
) {
    let is_rival = |field: &&str| {
        let tiles = cut(field, Characters).filter(|cell| alphabet.accepts(cell)).count();
        // Two fields may have the same text, so they are told apart by their places.
        !std::ptr::eq(*field, board) && length(field) >= area && 2 * tiles > length(field)
    };
    if let Some(rival) = split_fields(line, alphabet).find(is_rival) {
        let message = "this field could be a board too, but only one is read from a line";
        out.warn(rival, message, "give it a line of its own, or remove it");
    }
}

/// A heading is made of words, and is not as long as a board. `areas` are those of the boards.
fn warn_unless_heading(
    line: &str,
    areas: &HashSet<usize>,
    alphabet: &Alphabet,
    out: &mut Transcript,
) {
    let is_word = |field: &str| field.chars().all(char::is_alphabetic) && strays::has_word(field);
    let fields: Vec<&str> = split_fields(line, alphabet).collect();
    let is_like_board =
        |field: &&str| areas.contains(&length(field)) && (fields.len() == 1 || !is_word(field));
    let board = fields.iter().copied().find(is_like_board);
    let is_divider = line.chars().all(|char| "-= ".contains(char));
    let is_header = labels::judge(&fields, alphabet).is_labels();
    if board.is_none() && (strays::has_word(line) || is_divider || is_header) {
        return;
    }
    let place = board.unwrap_or(line);
    let unknown =
        split_fields(place, alphabet).find_map(|field| alphabet.first_unknown(field, Characters));
    let message = with_unknown_symbol("this line holds no board, and is passed over", unknown);
    let help =
        "if it is a heading, start it with `;`; if it is a board, write all its cells as tiles";
    out.warn(place, message, help);
}

fn write_board(
    line: &str,
    cells: &[&str],
    width: usize,
    alphabet: &Alphabet,
    out: &mut Transcript,
) {
    let area = cells.len();
    if area == width || !area.is_multiple_of(width) {
        let message =
            format!("this board has {}, which do not make rows of {width}", counted(area, "cell"));
        return out.report_bad(line, message, "with `--width`, each line holds one whole board");
    }
    // Empty fields were passed over, and each would shift all the cells after it.
    for pair in cells.windows(2) {
        let both = out.stretch(pair[0], pair[1]);
        let between = &both[pair[0].len()..both.len() - pair[1].len()];
        if [',', ';', '\t'].iter().any(|&mark| between.matches(mark).count() > 1) {
            out.report_bad(between, "a field is empty here", "with `--width`, write every cell");
        }
    }
    for row in cells.chunks(width) {
        for cell in row {
            fields::write(cell, cell, alphabet, out);
        }
        out.end_row();
    }
}
