//! Finds the moves in what a user saved: a bare list, a whole report of `solve`, or its JSON.

use std::ops::Range;

use serde_json::Value;

use super::letter_list::{other_game, read_letters};
use super::move_list::{Written, read_list};
use crate::base::diagnostic::{Code, Diagnostic, FileId, Sources, Span};
use crate::language::model::Level;

/// The line of a report after which the moves stand.
const MOVES_HEADING: &str = "\n  moves:\n";

/// The first level that a report of `solve` names.
pub fn named_level(text: &str) -> Option<String> {
    if is_json(text)
        && let Some(values) = json_values(text)
    {
        let name = values.iter().find_map(|value| value.get("level")?.as_str())?;
        return Some(name.to_owned());
    }
    let heading = text.lines().find_map(|line| line.strip_prefix("level \""))?;
    let (name, _) = heading.rsplit_once("\":")?;
    Some(name.to_owned())
}

/// Reads the moves in a file. Of a report on several levels, it reads the part on `level`.
pub fn read_moves(
    sources: &mut Sources,
    file: FileId,
    level: &Level,
) -> Result<Vec<Written>, Box<Diagnostic>> {
    let source = sources.get(file);
    let text = &source.text;
    let whole = Span::new(file, 0..text.len());
    if let Some(error) = other_game(text, whole) {
        return Err(Box::new(error));
    }
    let span = if is_json(text) {
        let list = moves_in_json(text, &level.name).map_err(|message| {
            Diagnostic::error(Code::UnknownMove, whole, message)
                .help("give what `maze solve` prints for a level that it solves")
        })?;
        // The list becomes a source of its own, so that an error can point at one move.
        let name = source.name.clone();
        let length = list.len();
        Span::new(sources.add(name, list), 0..length)
    } else if text.starts_with("level \"") {
        Span::new(file, moves_in_report(text, &level.name))
    } else {
        whole
    };
    let list = sources.text(span);
    match read_letters(list, span, level)? {
        Some(moves) => Ok(moves),
        None => read_list(list, span),
    }
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

/// `solve --json` prints a value for each level, one after another.
fn json_values(text: &str) -> Option<Vec<Value>> {
    let values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    values.collect::<Result<_, _>>().ok()
}

/// The moves of the named level, or else of the first that has any, or else a bare array of moves.
/// They are joined by blanks. An error is a message.
fn moves_in_json(text: &str, level: &str) -> Result<String, &'static str> {
    let values = json_values(text).ok_or("this is not valid JSON")?;
    let records = || values.iter().filter(|value| value.get("moves").is_some());
    let record = records().find(|record| record["level"] == level).or(records().next());
    let array = match record {
        // The record of a search that met a limit has the route that it had found by then.
        Some(record) => record.get("found").unwrap_or(record)["moves"].as_array(),
        None => values.first().and_then(Value::as_array),
    };
    let moves: Vec<&str> = array
        .and_then(|array| array.iter().map(Value::as_str).collect())
        .ok_or("this JSON has no list of moves")?;
    Ok(moves.join(" "))
}

/// The bytes of a report that list the moves of the named level, or else of the first.
fn moves_in_report(text: &str, level: &str) -> Range<usize> {
    let part_start = text.find(&format!("level \"{level}\":")).unwrap_or(0);
    let rest = &text[part_start..];
    let part = &rest[..rest.find("\nlevel \"").unwrap_or(rest.len())];
    let start = match part.find(MOVES_HEADING) {
        Some(at) => at + MOVES_HEADING.len(),
        None => part.len(),
    };
    let length = part[start..].find("\n\n").unwrap_or(part.len() - start);
    part_start + start..part_start + start + length
}
