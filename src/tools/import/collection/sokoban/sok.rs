//! Sokoban's `.sok` format, of which `.xsb` is the boards and little else.

use super::squares::{self, BOX, BOX_ON_GOAL, FLOOR, PUSHER, PUSHER_ON_GOAL, WALL};
use crate::language::syntax::ast::PictureForm;
use crate::tools::import::collection::common::measure::possible_sizes;
use crate::tools::import::collection::common::{
    Alphabet, LineKind, TextLine, Transcript, lines, names, strays,
};
use crate::tools::import::run_length;

const COMMENT: &str = "::";
/// Steps, pushes, and the marks for jumps, a change of pusher and the current position.
const MOVES: &str = "lurdLURD[]{}* ";

/// Whether a text opens with a comment of this format, or with a whole board of it.
pub fn opens(text: &str, alphabet: &Alphabet) -> bool {
    let has_tiles = ['#', '@', '$', '.']
        .into_iter()
        .all(|square| alphabet.names_char(square));
    if !alphabet.is_flat() || !has_tiles {
        return false;
    }
    let lines = || lines::split(text).skip_while(|line| line.is_empty());
    if lines().next().is_some_and(|first| first.starts_with(COMMENT)) {
        return true;
    }

    let may_be_row = |line: &&str| line.contains(WALL) && line.chars().all(is_in_row);
    let first_board = || lines().skip_while(|line| !may_be_row(line)).take_while(may_be_row);
    let has = |square: &str| first_board().any(|row| row.contains(|char| square.contains(char)));
    let has_pieces = (has(PUSHER) || has(PUSHER_ON_GOAL)) && (has(BOX) || has(BOX_ON_GOAL));
    if !has_pieces || !first_board().all(is_walled) {
        return false;
    }
    // A board under a line of sizes is in a judge's layout, which is read as plain text.
    let line_above = lines().take_while(|line| !may_be_row(line)).last();
    line_above.is_none_or(|line| possible_sizes(line).len() <= 1)
}

pub fn read(text: &str, alphabet: &Alphabet, out: &mut Transcript) {
    let mut lines: Vec<TextLine> = lines::split(text)
        .filter(|text| !text.trim_start().starts_with(COMMENT))
        .map(|text| TextLine { text, kind: kind_alone(text, alphabet) })
        .collect();
    lines::hide_comment_blocks(&mut lines);
    for run in lines.split_mut(|line| !line.is_drawn()) {
        settle_rows(run, alphabet, out);
    }
    warn_of_strays(&lines, alphabet, out);

    let boards = lines::boards(&lines, false);
    let mut previous_end = 0;
    for board in &boards {
        keep_title(&mut lines[previous_end..board.start], previous_end == 0);
        previous_end = board.end;
    }
    for (board, name) in boards.iter().zip(names::of(&lines, &boards, out)) {
        write_board(&lines[board.clone()], name, alphabet, out);
    }
}

/// Writes a board without the indentation that all its rows share.
fn write_board(rows: &[TextLine], name: Option<&str>, alphabet: &Alphabet, out: &mut Transcript) {
    let margin = rows
        .iter()
        .map(|row| lines::indentation(row.text).len())
        .min()
        .unwrap_or(0);
    for row in rows {
        let text = row.text.get(margin..).unwrap_or(row.text);
        if row.kind == LineKind::Unclear {
            let unknown = text.matches(|char| !is_square(char, alphabet)).next();
            lines::report_unclear(text, unknown, "start and end it with a wall", out);
        } else {
            squares::write_rows(text, text, alphabet, out);
        }
    }
    let published = out.stretch(rows[0].text, rows[rows.len() - 1].text);
    out.end_board(name, PictureForm::Characters, published);
}

/// By the format, whatever is no row is a note. But a row with mistakes should not vanish so.
fn warn_of_strays(lines: &[TextLine], alphabet: &Alphabet, out: &mut Transcript) {
    for block in lines.split(|line| line.kind == LineKind::Blank || is_moves(line.text)) {
        strays::warn_of_lost_grid(block, alphabet, out);
        for (index, line) in block.iter().enumerate() {
            let is_row = |other: usize| block.get(other).is_some_and(TextLine::is_drawn);
            let touches_row = lines::around(index).into_iter().any(is_row);
            if line.is_unmarked_text() && touches_row && strays::is_repetitive(line.text) {
                strays::warn_of_row(line.text, alphabet, out);
            }
        }
    }
}

/// Whether the format allows a character in a row.
fn is_in_row(char: char) -> bool {
    squares::is_notation(char) || char == '\t'
}

/// Whether the format or the rules allow a character in a row.
fn is_square(char: char, alphabet: &Alphabet) -> bool {
    is_in_row(char) || alphabet.names_char(char)
}

/// Whether the first and the last square that is not floor is a wall, or a box on a goal.
fn is_walled(text: &str) -> bool {
    let is_empty =
        |char| FLOOR.contains(char) || run_length::is_markup(char) || "|\t".contains(char);
    let is_firm = |char| WALL.contains(char) || BOX_ON_GOAL.contains(char);
    let squares = text.trim_matches(is_empty);
    squares.starts_with(is_firm) && squares.ends_with(is_firm)
}

/// Whether a line is a title such as `12`, `1.`, `(12)` or `#12 (2)`. Its digits could be counts,
/// but then it would not be a row that starts and ends with a wall.
fn is_numbered_title(text: &str, alphabet: &Alphabet) -> bool {
    let is_count = |char: char| char.is_ascii_digit() && !alphabet.names_char(char);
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

/// What a line is by itself. It is `Unclear` if its neighbours must decide.
fn kind_alone<'t>(text: &'t str, alphabet: &Alphabet) -> LineKind<'t> {
    if let Some(kind) = lines::marked(text) {
        return kind;
    }
    if is_numbered_title(text, alphabet) {
        return LineKind::Prose;
    }
    let visible = || text.chars().filter(|char| !char.is_whitespace());
    let length = visible().count();
    let squares = visible().filter(|&char| is_square(char, alphabet)).count();
    let walls = text.matches(WALL).count();
    let is_all_squares = squares == length;
    if is_all_squares && walls > 0 && is_walled(text) {
        LineKind::Row
    } else if is_all_squares || walls > 1 && (is_walled(text) || 2 * squares > length) {
        LineKind::Unclear
    } else {
        lines::prose(text)
    }
}

/// Decides what each line is, among drawn lines that follow one another.
fn settle_rows(run: &mut [TextLine], alphabet: &Alphabet, out: &mut Transcript) {
    let count = run.len();
    let has_rows = run.iter().any(|line| line.kind == LineKind::Row);
    // A board without walls is not in the format, but its pusher and a box tell it from a title.
    let has = |squares: [char; 2]| run.iter().any(|line| line.text.contains(squares));
    let has_pieces = has(['@', '+']) && has(['$', '*']);
    let is_lettered =
        |line: &TextLine| line.kind == LineKind::Row && line.text.contains(char::is_alphabetic);
    let has_lettered_rows = run.iter().any(is_lettered);
    for (index, line) in run.iter_mut().enumerate() {
        let text = line.text;
        let is_outermost = index == 0 || index + 1 == count;
        let is_floor = text.trim().chars().all(|char| FLOOR.contains(char));
        let is_all_squares = text.chars().all(|char| is_square(char, alphabet));
        let has_letters = text.contains(char::is_alphabetic);
        line.kind = match line.kind {
            // An empty row is written with `-` or `_`, and only inside a board.
            _ if is_floor && is_outermost || count == 1 && lines::is_one_mark_repeated(text) => {
                LineKind::Note
            }
            LineKind::Row => LineKind::Row,
            // `B` is a box on a goal, but not on a board that spells those `*`.
            _ if is_outermost && has_letters && !has_lettered_rows && !text.contains(WALL) => {
                LineKind::Prose
            }
            // The checker will point at a symbol that no tile names.
            _ if has_rows && (is_walled(text) || !is_outermost) => LineKind::Row,
            _ if count == 1 && is_all_squares && !has_pieces => LineKind::Prose,
            _ if is_all_squares && !has_letters => {
                if has_rows && !text.contains(['#', '@', '$']) {
                    let message =
                        "this line has no wall, so it could be a title, but is read as a row";
                    let help = "if it is a title, start it with `;`; if it is a row, give it walls";
                    out.warn(text, message, help);
                }
                LineKind::Row
            }
            _ => LineKind::Unclear,
        };
    }
}

/// Whether a line is part of a saved solution.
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

/// Makes notes of the prose before a board, all but its title. `is_first` if no board lies above.
fn keep_title(gap: &mut [TextLine], is_first: bool) {
    let title = title_in(gap, is_first);
    for (index, line) in gap.iter_mut().enumerate() {
        if line.kind == LineKind::Prose && Some(index) != title {
            line.kind = LineKind::Note;
        }
    }
}

/// Only the last line before a board is a title: if it stands alone, and is not the moves of the
/// board above.
fn title_in(gap: &[TextLine], is_first: bool) -> Option<usize> {
    let last = gap.iter().rposition(|line| line.kind != LineKind::Blank)?;
    let stands_alone = gap[..last].last().is_none_or(|above| {
        above.kind == LineKind::Blank || lines::is_one_mark_repeated(above.text)
    });
    (stands_alone && (is_first || !is_moves(gap[last].text))).then_some(last)
}
