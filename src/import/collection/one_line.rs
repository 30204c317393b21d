//! Boards that are written one to a line, perhaps among other fields, as databases keep them.

use super::alphabet::{Alphabet, size_of};
use super::lines::{self, Kind};
use super::transcript::Transcript;
use crate::check::cut;
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::syntax::ast::PictureForm::{self, Characters, Words};

/// What parts two fields, unless a tile names it.
const SEPARATORS: &str = ",;:|[]\"";

pub fn read<'t>(text: &'t str, width: usize, alphabet: &Alphabet, out: &mut Transcript<'t>) {
    let mut name = None;
    for line in lines::split(text) {
        match lines::marked(line) {
            Some(Kind::Remark(text) | Kind::Title(text)) => name = Some(text),
            Some(_) => {}
            None => {
                let Some((cells, form)) = cells_of(line, width, alphabet) else { continue };
                write_board(line, &cells, (width, form), out);
                out.end_board(name.take(), form, line);
            }
        }
    }
    out.demand_board(|| {
        let fields = lines::split(text).flat_map(|line| fields(line, alphabet));
        alphabet.stranger(fields.max_by_key(|field| field.len())?, Characters)
    });
}

fn fields<'t>(line: &'t str, alphabet: &Alphabet) -> impl Iterator<Item = &'t str> {
    let parts =
        |char: char| char.is_whitespace() || SEPARATORS.contains(char) && !alphabet.names(char);
    line.split(parts).filter(|field| !field.is_empty())
}

/// The cells of what is most like a board in a line. `None` for a heading.
fn cells_of<'t>(
    line: &'t str,
    width: usize,
    alphabet: &Alphabet,
) -> Option<(Vec<&'t str>, PictureForm)> {
    let words: Vec<&str> = fields(line, alphabet).collect();
    let is_word = |word: &&str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    if alphabet.has_other && words.len() > 1 && words.iter().all(is_word) {
        return None;
    }
    let whole = Some(line).filter(|_| alphabet.names(' '));
    let spelt = words
        .iter()
        .copied()
        .chain(whole)
        .map(|field| (cut(field, Characters).collect(), Characters));
    let rated = spelt.chain([(words.clone(), Words)]).map(|(cells, form): (Vec<&str>, _)| {
        let known = cells.iter().filter(|cell| alphabet.knows(cell)).count();
        let fits = cells.len() > width && cells.len().is_multiple_of(width);
        ((fits && known == cells.len(), known), cells, form)
    });
    let ((_, known), cells, form) = rated.rev().max_by_key(|(rating, ..)| *rating)?;
    (2 * known > cells.len() && cells.len() >= width).then_some((cells, form))
}

fn write_board(
    line: &str,
    cells: &[&str],
    (width, form): (usize, PictureForm),
    out: &mut Transcript,
) {
    if cells.len() == width || !cells.len().is_multiple_of(width) {
        let message = format!(
            "this board has {}, which do not make rows of {width}",
            counted(cells.len(), "cell")
        );
        return out.report_bad(line, message, "with `--width`, each line holds one whole board");
    }
    for row in cells.chunks(width) {
        match form {
            Words => row.iter().for_each(|cell| {
                out.copy(cell);
                out.end_word();
            }),
            _ => out.copy(out.stretch(row[0], row[width - 1])),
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
    widths.next().map(|width| format!("and holds a whole board, give `--width {width}`"))
}

/// Warns of the first board whose lines look like whole boards.
pub fn suggest_width(alphabet: &Alphabet, out: &mut Transcript) {
    let own = &alphabet.own_sizes;
    let are_taller = !own.is_empty() && own.iter().all(|(rows, _)| *rows > 1);
    let suspect = out.boards().filter(|_| are_taller).find_map(|(head, form, drawn)| {
        let (rows, cols) = size_of(drawn, form);
        let width = width_for(cols, alphabet).filter(|_| form != PictureForm::Walls);
        let is_long = width.is_some() && rows != cols;
        (rows == 1 || is_long).then_some((head, rows, cols, width))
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
