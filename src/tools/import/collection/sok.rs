//! Sokoban's `.sok` format, of which `.xsb` is the boards and little else.

use super::alphabet::Alphabet;
use super::lines::{self, Kind, Line};
use super::squares::{self, BOXES, FLOOR, PUSHERS, WALL};
use super::transcript::Transcript;
use super::{names, sizes, strays};
use crate::language::syntax::ast::PictureForm;
use crate::tools::import::run_length;

const COMMENT: &str = "::";
/// Steps, pushes, and the marks for jumps, a change of pusher and the current position.
const MOVES: &str = "lurdLURD[]{}* ";

/// Whether a text opens with a comment of this format, or with a whole board of it.
pub fn opens(text: &str, alphabet: &Alphabet) -> bool {
    let lines = || lines::split(text).skip_while(|line| line.is_empty());
    let may_be_row = |line: &&str| line.contains(WALL) && line.chars().all(is_in_row);
    let first_board = || lines().skip_while(|line| !may_be_row(line)).take_while(may_be_row);
    let has = |kinds: [&str; 2]| {
        first_board().any(|row| row.contains(|char| kinds.iter().any(|kind| kind.contains(char))))
    };
    let has_tiles = ['#', '@', '$', '.'].into_iter().all(|square| alphabet.names(square));
    let is_commented = || lines().next().is_some_and(|first| first.starts_with(COMMENT));
    let is_a_judges = || {
        let before = lines().take_while(|line| !may_be_row(line));
        before.last().is_some_and(|line| sizes::numbers(line).len() > 1)
    };
    let is_whole = || has(PUSHERS) && has(BOXES) && first_board().all(is_walled);
    alphabet.is_flat() && has_tiles && (is_commented() || is_whole() && !is_a_judges())
}

pub fn read(text: &str, alphabet: &Alphabet, out: &mut Transcript) {
    let mut lines: Vec<Line> = (lines::split(text))
        .filter(|text| !text.trim_start().starts_with(COMMENT))
        .map(|text| Line { text, kind: kind_alone(text, alphabet) })
        .collect();
    lines::hide_comment_blocks(&mut lines);
    for run in lines.split_mut(|line| !line.is_drawn()) {
        settle_rows(run, alphabet, out);
    }
    warn_of_strays(&lines, alphabet, out);
    let boards = lines::boards(&lines, false);
    let ends = [0].into_iter().chain(boards.iter().map(|board| board.end));
    for (end, board) in ends.zip(&boards) {
        keep_title(&mut lines[end..board.start], end == 0);
    }
    for (board, name) in boards.iter().zip(names::of(&lines, &boards, out)) {
        let rows = &lines[board.clone()];
        let margin = rows
            .iter()
            .map(|row| row.text.len() - row.text.trim_start().len())
            .min();
        for row in rows {
            let text = row.text.get(margin.unwrap_or(0)..).unwrap_or(row.text);
            if row.kind == Kind::Unclear {
                let stranger = text.matches(|char| !is_square(char, alphabet)).next();
                lines::report_unclear(text, stranger, "start and end it with a wall", out);
            } else {
                squares::write_rows(text, text, alphabet, out);
            }
        }
        let published = out.stretch(rows[0].text, rows[rows.len() - 1].text);
        out.end_board(name, PictureForm::Characters, published);
    }
}

/// By the format, whatever is no row is a note. But a row with mistakes should not vanish so.
fn warn_of_strays(lines: &[Line], alphabet: &Alphabet, out: &mut Transcript) {
    for block in lines.split(|line| line.kind == Kind::Blank || is_moves(line.text)) {
        strays::warn_of_lost_grid(block, alphabet, out);
        for (index, line) in block.iter().enumerate() {
            let is_row = |other: usize| block.get(other).is_some_and(Line::is_drawn);
            let touches_row = is_row(index.wrapping_sub(1)) || is_row(index + 1);
            if line.is_loose() && touches_row && strays::is_repetitive(line.text) {
                strays::warn_of_row(line.text, alphabet, out);
            }
        }
    }
}

fn is_in_row(char: char) -> bool {
    squares::is_notation(char) || char == '\t'
}

fn is_square(char: char, alphabet: &Alphabet) -> bool {
    is_in_row(char) || alphabet.names(char)
}

/// Whether the first and the last square that is not floor is a wall, or a box on a goal.
fn is_walled(text: &str) -> bool {
    let is_empty =
        |char| FLOOR.contains(char) || run_length::is_markup(char) || "|\t".contains(char);
    let is_firm = |char| WALL.contains(char) || BOXES[1].contains(char);
    let squares = text.trim_matches(is_empty);
    squares.starts_with(is_firm) && squares.ends_with(is_firm)
}

/// Whether a line is a title such as `12`, `1.`, `(12)` or `#12 (2)`. Its digits could be counts,
/// but then it would not be a row that starts and ends with a wall.
fn is_numbered_title(text: &str, alphabet: &Alphabet) -> bool {
    let is_count = |char: char| char.is_ascii_digit() && !alphabet.names(char);
    if !text.contains(is_count) || text.contains(['@', '$', '|']) {
        return false;
    }
    // Any other `#` is a wall, so that `7#2` is a row with a mistake.
    let is_number_sign =
        |at: usize| !text[..at].ends_with(is_count) && text[at + 1..].starts_with(is_count);
    let has_no_wall = text.match_indices(WALL).all(|(at, _)| is_number_sign(at));
    let has_words = text.matches(WALL).count() == 1 && text.contains(char::is_alphabetic);
    (has_no_wall || has_words) && !(is_walled(text) && is_well_counted(text))
}

/// Whether the last count or bracket has something to repeat.
fn is_well_counted(text: &str) -> bool {
    let squares = text.trim_end_matches([')', ' ']);
    !squares.ends_with(run_length::is_markup)
}

/// `Unclear` is for a line that its neighbours must decide.
fn kind_alone<'t>(text: &'t str, alphabet: &Alphabet) -> Kind<'t> {
    let visible = || text.chars().filter(|char| !char.is_whitespace());
    let squares = visible().filter(|&char| is_square(char, alphabet)).count();
    let is_all_squares = squares == visible().count();
    let has_walls = text.matches(WALL).count() > 1;
    match lines::marked(text) {
        Some(kind) => kind,
        None if is_numbered_title(text, alphabet) => Kind::Prose,
        None if is_all_squares && is_walled(text) && text.contains(WALL) => Kind::Row,
        None if is_all_squares
            || has_walls && (is_walled(text) || 2 * squares > visible().count()) =>
        {
            Kind::Unclear
        }
        None => lines::prose(text),
    }
}

/// Decides what each line is, among drawn lines that follow one another.
fn settle_rows(run: &mut [Line], alphabet: &Alphabet, out: &mut Transcript) {
    let count = run.len();
    let has_rows = run.iter().any(|line| line.kind == Kind::Row);
    // A board without walls is not in the format, but its pusher and a box tell it from a title.
    let has = |squares: [char; 2]| run.iter().any(|line| line.text.contains(squares));
    let has_pieces = has(['@', '+']) && has(['$', '*']);
    let is_lettered =
        |line: &Line| line.kind == Kind::Row && line.text.contains(char::is_alphabetic);
    let has_lettered_rows = run.iter().any(is_lettered);
    for (index, line) in run.iter_mut().enumerate() {
        let text = line.text;
        let is_outermost = index == 0 || index + 1 == count;
        let is_floor = text.trim().chars().all(|char| FLOOR.contains(char));
        let is_all_squares = text.chars().all(|char| is_square(char, alphabet));
        let has_letters = text.contains(char::is_alphabetic);
        line.kind = match line.kind {
            // An empty row is written with `-` or `_`, and only inside a board.
            _ if is_floor && is_outermost || count == 1 && lines::is_rule(text) => Kind::Note,
            Kind::Row => Kind::Row,
            // `B` is a box on a goal, but not on a board that spells those `*`.
            _ if is_outermost && has_letters && !has_lettered_rows && !text.contains(WALL) => {
                Kind::Prose
            }
            // The checker will point at a symbol that no tile names.
            _ if has_rows && (is_walled(text) || !is_outermost) => Kind::Row,
            _ if count == 1 && is_all_squares && !has_pieces => Kind::Prose,
            _ if is_all_squares && !has_letters => {
                if has_rows && !text.contains(['#', '@', '$']) {
                    let message =
                        "this line has no wall, so it could be a title, but is read as a row";
                    let help = "if it is a title, start it with `;`; if it is a row, give it walls";
                    out.warn(text, message, help);
                }
                Kind::Row
            }
            _ => Kind::Unclear,
        };
    }
}

fn is_moves(text: &str) -> bool {
    text.chars()
        .all(|char| MOVES.contains(char) || run_length::is_markup(char))
        && text.contains(char::is_alphabetic)
        && !is_spelt_as_title(text)
}

/// `Dull` and `Lull 2` have only the letters of moves. But a solution ends with a push, which is a
/// capital, and a count has something to repeat.
fn is_spelt_as_title(text: &str) -> bool {
    text.split_whitespace().all(strays::is_capitalised) || !is_well_counted(text)
}

/// Of the text before a board, only the last line is a title: if it stands alone, and is not moves.
fn keep_title(gap: &mut [Line], is_first: bool) {
    let title = gap.iter().rposition(|line| line.kind != Kind::Blank).filter(|&last| {
        let stands_alone = last == 0 || gap[last - 1].kind == Kind::Blank;
        let follows_rule = last > 0 && lines::is_rule(gap[last - 1].text);
        (stands_alone || follows_rule) && (is_first || !is_moves(gap[last].text))
    });
    for (index, line) in gap.iter_mut().enumerate() {
        if line.kind == Kind::Prose && Some(index) != title {
            line.kind = Kind::Note;
        }
    }
}
