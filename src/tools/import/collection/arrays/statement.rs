//! Finds the arrays among declarations, names and comments.

use super::literal::{CLOSERS, Cursor, Flaw, OPENERS, QUOTES, Value};
use crate::tools::import::collection::alphabet::Alphabet;
use crate::tools::import::collection::lines::{self, Kind};
use crate::tools::import::collection::measure::Measure;
use crate::tools::import::collection::transcript::Transcript;
use crate::tools::import::collection::{fields, strays};

/// The first words of lines that only prepare a program.
const PREAMBLES: [&str; 4] = ["import", "from", "using", "package"];
/// A declaration is looked for only in this many bytes, so that a long line is read once.
const LONGEST_DECLARATION: usize = 200;

/// An array or a string that lies in no other.
pub struct Statement<'t> {
    /// That of its variable, or the title above it.
    pub name: Option<&'t str>,
    /// As in `int maze[5][6]`. It may be empty.
    pub declaration: &'t str,
    pub value: Value<'t>,
    /// Whether it starts on the line after the last one's end, or on that same line.
    pub follows_closely: bool,
}

/// Takes a declaration such as `const maze =` or `vector<vector<int>> maze`, if one comes next.
fn declaration<'t>(cursor: &mut Cursor<'t>) -> Option<&'t str> {
    if !cursor
        .rest
        .starts_with(|char: char| char.is_alphabetic() || char == '_')
    {
        return None;
    }
    let mut head = cursor.rest.char_indices().take(LONGEST_DECLARATION);
    let (at, mark) = head.find(|(_, char)| "={(\n\"'".contains(*char))?;
    let is_braced = mark == '{' && cursor.word() != "new";
    if mark != '=' && !is_braced {
        return None;
    }
    let declared = cursor.take(at);
    cursor.eat('=');
    cursor.rest = cursor.rest.trim_start();
    Some(declared.trim_end())
}

/// The last word before the sizes, or before the type in `maze: number[][]`.
fn variable(declaration: &str) -> Option<&str> {
    let mut name = declaration.split(": ").next().unwrap_or(declaration).trim_end();
    while let Some((before, _)) = name.strip_suffix(']').and_then(|open| open.rsplit_once('[')) {
        name = before.trim_end();
    }
    name.rsplit(|char: char| !char.is_alphanumeric() && char != '_')
        .next()
        .filter(|name| !name.is_empty())
}

/// Whether the text has an array before it has any drawn row.
pub fn opens(text: &str, alphabet: &Alphabet) -> bool {
    let mut cursor = Cursor { rest: text };
    loop {
        let start = cursor.rest.trim_start();
        let line = start.lines().next().unwrap_or(start);
        if line.is_empty() {
            return false;
        }
        if starts_array(start, alphabet) {
            return true;
        }
        let is_row = lines::marked(line).is_none() && Measure::of(line, alphabet).is_all_tiles();
        // `tile other` takes the letters of a title or a comment too.
        let may_be_prose = alphabet.has_other && (strays::has_word(line) || line.starts_with("# "));
        if is_row && !may_be_prose {
            return false;
        }
        cursor.rest = &start[line.len()..];
    }
}

/// A title such as `[1]` or `(two)` starts with a bracket too, so the first cell is looked at.
fn starts_array(text: &str, alphabet: &Alphabet) -> bool {
    // A board's first cell stands near its first bracket.
    let head = text
        .char_indices()
        .nth(2 * LONGEST_DECLARATION)
        .map_or(text.len(), |(at, _)| at);
    let mut cursor = Cursor { rest: &text[..head] };
    let mut is_code = declaration(&mut cursor).is_some();
    let mut brackets = String::new();
    loop {
        cursor.skip_type();
        if cursor.is_at_constructor() {
            is_code = true;
            cursor.take(cursor.word().len());
        }
        if !cursor.rest.starts_with(OPENERS) {
            break;
        }
        brackets += cursor.take(1);
        cursor.skip_gap();
    }
    let is_drawn = !is_code && brackets.contains(|bracket| alphabet.names(bracket));
    if brackets.is_empty() || is_drawn {
        return false;
    }
    if cursor.rest.starts_with(QUOTES) {
        return true;
    }
    // This is more likely a note of a cell, such as `start = (1, 1)`.
    if brackets == "(" {
        return false;
    }
    let first = cursor.take(cursor.word().len());
    let is_followed = cursor.rest.starts_with([',', ' ', '\t']);
    let is_whole_row = cursor.rest.trim_start().starts_with(CLOSERS) && brackets.len() > 1;
    // In `[1 of 3]` what follows is no cell.
    cursor.eat(',');
    cursor.skip_gap();
    let goes_on = cursor.word().is_empty() || fields::is_cell(cursor.word(), alphabet);
    let is_cell = fields::is_cell(first, alphabet) || first == "...";
    is_code && brackets.len() > 1
        || is_cell && (is_whole_row || is_followed && (goes_on || brackets.len() > 1))
}

/// Adds each statement up to the first flaw.
pub fn read_all<'t>(
    text: &'t str,
    statements: &mut Vec<Statement<'t>>,
    out: &mut Transcript,
) -> Result<(), Flaw<'t>> {
    let mut cursor = Cursor { rest: text };
    let mut title = None;
    let mut last_end = None;
    loop {
        cursor.skip_gap();
        if cursor.rest.is_empty() {
            return Ok(());
        }
        cursor.refuse_open_comment()?;
        let start = cursor.rest;
        let declared = declaration(&mut cursor);
        cursor.skip_type();
        let is_array = cursor.rest.starts_with(OPENERS) || cursor.is_at_constructor();
        if !is_array && !cursor.rest.starts_with(QUOTES) {
            cursor.rest = start;
            title = other_line(cursor.take_line().trim_end(), out)?.or(title);
            continue;
        }
        let gap = last_end.map(|end| &text[end..text.len() - start.len()]);
        let value = cursor.value(0)?;
        last_end = Some(text.len() - cursor.rest.len());
        end_statement(&mut cursor)?;
        statements.push(Statement {
            name: title.take().or(declared.and_then(variable)),
            declaration: declared.unwrap_or(&start[..0]),
            value,
            follows_closely: gap.is_some_and(|gap| gap.matches('\n').count() <= 1),
        });
    }
}

/// Whatever else follows an array on its line, such as `.T` or `* 2`, would change it.
fn end_statement<'t>(cursor: &mut Cursor<'t>) -> Result<(), Flaw<'t>> {
    cursor.rest = cursor.rest.trim_start_matches([' ', '\t']);
    let is_over = cursor.rest.is_empty()
        || ["\n", "#", "//", "/*"].iter().any(|end| cursor.rest.starts_with(end));
    if cursor.eat(';') || cursor.eat(',') || is_over || cursor.rest.starts_with(OPENERS) {
        return Ok(());
    }
    Err(Flaw::new(cursor.take_line(), "this follows an array, and is no part of it"))
}

/// Reads a line that starts no array, and gives the name that it offers.
fn other_line<'t>(line: &'t str, out: &mut Transcript) -> Result<Option<&'t str>, Flaw<'t>> {
    match lines::marked(line) {
        Some(Kind::Remark(name) | Kind::Title(name)) => return Ok(Some(name)),
        Some(_) => return Ok(None),
        None => {}
    }
    if line.split(' ').next().is_some_and(|word| PREAMBLES.contains(&word)) {
        return Ok(None);
    }
    // The lines after it would be taken for a whole board, though they are only the rest of one.
    if line.matches(OPENERS).count() != line.matches(CLOSERS).count() {
        return Err(Flaw::new(
            line,
            "this line has a bracket that does not belong to a plain array",
        ));
    }
    let is_code = line.contains(['=', ';', '(', '[', '{']);
    if !is_code && strays::has_capitalised_word(line) {
        return Ok(Some(line));
    }
    let help = "remove it, or start it with `//`";
    out.warn(line, "this line is not an array, and is passed over", help);
    Ok(None)
}
