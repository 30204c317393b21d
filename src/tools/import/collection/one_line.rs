//! Boards that are written one to a line, perhaps among other fields, as databases keep them.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::alphabet::{Alphabet, size_of};
use super::lines::{self, Kind};
use super::transcript::{Transcript, naming};
use super::{fields, labels, strays};
use crate::base::diagnostic::{Code, Diagnostic, counted};
use crate::language::check::cut;
use crate::language::syntax::ast::PictureForm::{self, Characters};

/// What parts two fields, unless a tile names it.
const SEPARATORS: &str = ",;:|[]\"";

/// The cells of a 2 x 3 sliding puzzle. Shorter rows may have the same symbols by chance.
const SMALLEST_SHUFFLE: usize = 6;

/// One way to take a board from a line.
struct Reading<'t> {
    cells: Vec<&'t str>,
    /// The one field that is the board. `None` if the whole line is.
    field: Option<&'t str>,
}

pub fn read<'t>(text: &'t str, width: usize, alphabet: &Alphabet, out: &mut Transcript<'t>) {
    let mut name = None;
    let mut areas = HashSet::default();
    let mut headings = Vec::new();
    for line in lines::split(text) {
        match lines::marked(line) {
            Some(Kind::Remark(text) | Kind::Title(text)) => name = Some(text),
            Some(_) => {}
            None => {
                let Some(reading) = best_reading(out.untrimmed(line), width, alphabet) else {
                    headings.push(line);
                    continue;
                };
                warn_of_doubt(line, &reading, areas.is_empty(), alphabet, out);
                write_board(line, &reading, width, alphabet, out);
                out.end_board(name.take(), fields::form(alphabet), line);
                areas.insert(reading.cells.len());
            }
        }
    }
    out.demand_board(|| {
        let fields = lines::split(text).flat_map(|line| fields(line, alphabet));
        alphabet.stranger(fields.max_by_key(|field| field.len())?, Characters)
    });
    if !areas.is_empty() {
        for line in headings {
            warn_unless_heading(line, &areas, alphabet, out);
        }
    }
}

fn fields<'t>(line: &'t str, alphabet: &Alphabet) -> impl Iterator<Item = &'t str> {
    let parts =
        |char: char| char.is_whitespace() || SEPARATORS.contains(char) && !alphabet.names(char);
    line.split(parts).filter(|field| !field.is_empty())
}

fn length(field: &str) -> usize {
    cut(field, Characters).count()
}

/// What is most like a board in a line. `None` if nothing is.
fn best_reading<'t>(line: &'t str, width: usize, alphabet: &Alphabet) -> Option<Reading<'t>> {
    let words: Vec<&str> = fields(line, alphabet).collect();
    let is_word = |word: &&str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    if alphabet.has_other && words.len() > 1 && words.iter().all(is_word) {
        return None;
    }
    let spelt = |text: &'t str, field| Reading { cells: cut(text, Characters).collect(), field };
    let mut readings: Vec<Reading> = words.iter().map(|word| spelt(word, Some(word))).collect();
    if alphabet.names(' ') {
        // Blanks at the end are cells if they fill the last row.
        readings.push(spelt(line, None));
        readings.push(spelt(line.trim_end(), None));
    }
    readings.push(Reading { cells: words, field: None });

    let known =
        |reading: &Reading| reading.cells.iter().filter(|cell| alphabet.knows(cell)).count();
    let rating = |reading: &Reading| {
        let area = reading.cells.len();
        let is_perfect = area > width && area.is_multiple_of(width) && known(reading) == area;
        (is_perfect, known(reading))
    };
    let best = readings.into_iter().min_by_key(|reading| Reverse(rating(reading)))?;
    (2 * known(&best) > best.cells.len() && best.cells.len() >= width).then_some(best)
}

/// The fields beside a board are notes, unless one of them could be a board too.
fn warn_of_doubt(
    line: &str,
    reading: &Reading,
    is_first: bool,
    alphabet: &Alphabet,
    out: &mut Transcript,
) {
    let Some(board) = reading.field else {
        let is_parted = reading.cells.len() == fields(line, alphabet).count();
        if is_first && is_parted && labels::counts_from(&reading.cells) == Some(0) {
            let message = "this line is read as a board, but it could number the columns";
            out.warn(line, message, "if it is a header, remove it; if not, move it further down");
        }
        return;
    };
    let is_rival = |field: &&str| {
        let tiles = cut(field, Characters).filter(|cell| alphabet.knows(cell)).count();
        !std::ptr::eq(*field, board)
            && length(field) >= reading.cells.len()
            && 2 * tiles > length(field)
    };
    if let Some(rival) = fields(line, alphabet).find(is_rival) {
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
    let count = fields(line, alphabet).count();
    let is_like_board =
        |field: &&str| areas.contains(&length(field)) && (count == 1 || !is_word(field));
    let board = fields(line, alphabet).find(is_like_board);
    let is_ruling = line.chars().all(|char| "-= ".contains(char));
    let is_header = count > 1
        && labels::judge(&fields(line, alphabet).collect::<Vec<_>>(), alphabet).is_labels();
    if board.is_none() && (strays::has_word(line) || is_ruling || is_header) {
        return;
    }
    let place = board.unwrap_or(line);
    let mut strangers =
        fields(place, alphabet).filter_map(|field| alphabet.stranger(field, Characters));
    let message = naming("this line holds no board, and is passed over", strangers.next());
    let help =
        "if it is a heading, start it with `;`; if it is a board, write all its cells as tiles";
    out.warn(place, message, help);
}

fn write_board(
    line: &str,
    reading: &Reading,
    width: usize,
    alphabet: &Alphabet,
    out: &mut Transcript,
) {
    let area = reading.cells.len();
    if area == width || !area.is_multiple_of(width) {
        let message =
            format!("this board has {}, which do not make rows of {width}", counted(area, "cell"));
        return out.report_bad(line, message, "with `--width`, each line holds one whole board");
    }
    for pair in reading.cells.windows(2) {
        let both = out.stretch(pair[0], pair[1]);
        let between = &both[pair[0].len()..both.len() - pair[1].len()];
        if [',', ';', '\t'].iter().any(|&mark| between.matches(mark).count() > 1) {
            out.report_bad(between, "a field is empty here", "with `--width`, write every cell");
        }
    }
    for row in reading.cells.chunks(width) {
        for cell in row {
            fields::write(cell, cell, alphabet, out);
        }
        out.end_row();
    }
}

/// The width of one of the rules' own boards, if `cells` would fill it.
fn width_for(cells: usize, alphabet: &Alphabet) -> Option<usize> {
    let mut sizes = alphabet.own_sizes.iter();
    sizes
        .find(|(rows, cols)| *rows > 1 && rows.saturating_mul(*cols) == cells)
        .map(|(_, cols)| *cols)
}

/// What would make a row of a line in which one field looks like a whole board.
pub fn advice(line: &str, alphabet: &Alphabet) -> Option<String> {
    let mut widths = fields(line, alphabet).filter_map(|field| width_for(field.len(), alphabet));
    widths
        .next()
        .map(|width| format!("and holds a whole board, give `--width {width}`"))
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

/// Warns of the first board whose lines look like whole boards.
pub fn suggest_width(alphabet: &Alphabet, out: &mut Transcript) {
    let own = &alphabet.own_sizes;
    let are_taller = !own.is_empty() && own.iter().all(|(rows, _)| *rows > 1);
    // A wide board has rows that are one wall, or that have no piece. No whole board is like that.
    let is_whole = |row: &str, form| {
        let cells = || cut(row.trim(), form);
        let first = cells().next();
        cells().any(|cell| Some(cell) != first) && alphabet.could_fill_board(cells())
    };
    let suspect = out.boards().filter(|_| are_taller).find_map(|(head, form, drawn)| {
        let (rows, cols) = size_of(drawn, form);
        let width = width_for(cols, alphabet).filter(|_| form != PictureForm::Walls);
        let is_long =
            width.is_some() && rows != cols && drawn.lines().all(|row| is_whole(row, form));
        (rows == 1 || is_long || rows != cols && are_shuffles(drawn, form))
            .then_some((head, rows, cols, width))
    });
    if let Some((head, rows, cols, width)) = suspect {
        let size = format!("{} of {}", counted(rows, "row"), counted(cols, "cell"));
        let width = width.map_or("N".into(), |width| width.to_string());
        let message = format!("this is read as a board with {size}");
        out.report(
            Diagnostic::warning(Code::OneLineGrid, head, message)
                .help(format!("if each line is a whole board, give `--width {width}`")),
        );
    }
}
