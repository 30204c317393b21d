//! Finds the arrays among declarations, names and comments.

use super::literal::{ArrayError, ArrayParser, CLOSERS, Literal, OPENERS, QUOTES};
use crate::tools::import::collection::common::{
    Alphabet, LineKind, Measure, Transcript, fields, lines, strays,
};

/// The first words of lines that only prepare a program.
const PREAMBLES: [&str; 4] = ["import", "from", "using", "package"];
/// A declaration is looked for only in this many bytes, so that a long line is read once.
const LONGEST_DECLARATION: usize = 200;

/// An array or a string that lies in no other.
pub struct ArrayStatement<'t> {
    /// The title above it, or else the name of its variable.
    pub name: Option<&'t str>,
    /// What stands before it, as `int maze[5][6]` does. It may be empty.
    pub declaration: &'t str,
    pub value: Literal<'t>,
    /// Whether it starts on the line after the last one's end, or on that same line.
    pub follows_closely: bool,
}

/// Takes a declaration such as `const maze =` or `vector<vector<int>> maze`, if one comes next.
fn declaration<'t>(parser: &mut ArrayParser<'t>) -> Option<&'t str> {
    let starts_name = |char: char| char.is_alphabetic() || char == '_';
    if !parser.rest.starts_with(starts_name) {
        return None;
    }
    let mut head = parser.rest.char_indices().take(LONGEST_DECLARATION);
    let (at, mark) = head.find(|(_, char)| "={(\n\"'".contains(*char))?;
    // C++ needs no `=` before a brace. In Java's `new int[] {`, what stands there is a type.
    let is_braced = mark == '{' && parser.word() != "new";
    if mark != '=' && !is_braced {
        return None;
    }
    let declared = parser.take(at);
    parser.eat('=');
    parser.rest = parser.rest.trim_start();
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
    let mut parser = ArrayParser { rest: text };
    loop {
        let start = parser.rest.trim_start();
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
        parser.rest = &start[line.len()..];
    }
}

/// Whether a text starts with an array of cells. A title such as `[1]` or `(two)` starts with a
/// bracket too, so the first cell is looked at.
fn starts_array(text: &str, alphabet: &Alphabet) -> bool {
    // A board's first cell stands near its first bracket.
    let head = text
        .char_indices()
        .nth(2 * LONGEST_DECLARATION)
        .map_or(text.len(), |(at, _)| at);
    let mut parser = ArrayParser { rest: &text[..head] };
    let mut is_code = declaration(&mut parser).is_some();
    let mut brackets = String::new();
    loop {
        parser.skip_type();
        if parser.is_at_constructor() {
            is_code = true;
            parser.take(parser.word().len());
        }
        if !parser.rest.starts_with(OPENERS) {
            break;
        }
        brackets += parser.take(1);
        parser.skip_gap();
    }
    let is_drawn = !is_code && brackets.contains(|bracket| alphabet.names_char(bracket));
    if brackets.is_empty() || is_drawn {
        return false;
    }
    if parser.rest.starts_with(QUOTES) {
        return true;
    }
    // This is more likely a note of a cell, such as `start = (1, 1)`.
    if brackets == "(" {
        return false;
    }
    let is_nested = brackets.len() > 1;
    if is_code && is_nested {
        return true;
    }
    let first = parser.take(parser.word().len());
    let is_followed = parser.rest.starts_with([',', ' ', '\t']);
    let is_whole_row = parser.rest.trim_start().starts_with(CLOSERS) && is_nested;
    // In `[1 of 3]` what follows is no cell.
    parser.eat(',');
    parser.skip_gap();
    let goes_on = parser.word().is_empty() || fields::is_cell(parser.word(), alphabet);
    let is_cell = fields::is_cell(first, alphabet) || first == "...";
    is_cell && (is_whole_row || is_followed && (goes_on || is_nested))
}

/// Adds each statement up to the first error.
pub fn read_all<'t>(
    text: &'t str,
    statements: &mut Vec<ArrayStatement<'t>>,
    out: &mut Transcript,
) -> Result<(), ArrayError<'t>> {
    let mut parser = ArrayParser { rest: text };
    let mut title = None;
    let mut last_end = None;
    loop {
        parser.skip_gap();
        if parser.rest.is_empty() {
            return Ok(());
        }
        parser.refuse_open_comment()?;
        let start = parser.rest;
        let declared = declaration(&mut parser);
        parser.skip_type();
        let is_array = parser.rest.starts_with(OPENERS) || parser.is_at_constructor();
        if !is_array && !parser.rest.starts_with(QUOTES) {
            parser.rest = start;
            let line = parser.take_line().trim_end();
            if let Some(name) = other_line(line, out)? {
                title = Some(name);
            }
            continue;
        }
        let gap = last_end.map(|end| &text[end..text.len() - start.len()]);
        let value = parser.value(0)?;
        last_end = Some(text.len() - parser.rest.len());
        end_statement(&mut parser)?;
        statements.push(ArrayStatement {
            name: title.take().or(declared.and_then(variable)),
            declaration: declared.unwrap_or(&start[..0]),
            value,
            follows_closely: gap.is_some_and(|gap| gap.matches('\n').count() <= 1),
        });
    }
}

/// Takes what ends a statement. Whatever else follows an array on its line, such as `.T` or `* 2`,
/// would change it.
fn end_statement<'t>(parser: &mut ArrayParser<'t>) -> Result<(), ArrayError<'t>> {
    parser.rest = parser.rest.trim_start_matches([' ', '\t']);
    let is_over = parser.rest.is_empty()
        || ["\n", "#", "//", "/*"].iter().any(|end| parser.rest.starts_with(end));
    if parser.eat(';') || parser.eat(',') || is_over || parser.rest.starts_with(OPENERS) {
        return Ok(());
    }
    Err(ArrayError::new(parser.take_line(), "this follows an array, and is no part of it"))
}

/// Reads a line that starts no array, and gives the name that it offers.
fn other_line<'t>(line: &'t str, out: &mut Transcript) -> Result<Option<&'t str>, ArrayError<'t>> {
    match lines::marked(line) {
        Some(LineKind::Remark(name) | LineKind::Title(name)) => return Ok(Some(name)),
        Some(_) => return Ok(None),
        None => {}
    }
    if line.split(' ').next().is_some_and(|word| PREAMBLES.contains(&word)) {
        return Ok(None);
    }
    // The lines after it would be taken for a whole board, though they are only the rest of one.
    if line.matches(OPENERS).count() != line.matches(CLOSERS).count() {
        return Err(ArrayError::new(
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
