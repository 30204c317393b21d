//! Pieces and values in a player's words.

use crate::language::model::{BodyId, Dir, Level, Scalar, Turn, Value};

/// No more members of a set or a list are written out, so that a value stays about a line long.
pub const MOST_MEMBERS: usize = 24;

/// Writes `red_key` as "red key".
pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// What sort of thing a piece is: "car" for a member of `cars`, "theseus" for a single piece.
pub fn noun(level: &Level, id: BodyId) -> String {
    match level.bodies[id].group {
        Some(group) => spaced(singular(&level.rules.groups[group].text)),
        None => spaced(level.piece_name(id).unwrap_or_default()),
    }
}

/// A guess at the singular of an English plural.
pub fn singular(plural: &str) -> &str {
    // Spelling cannot tell "enemies" from "zombies", so such a word stays as it is.
    if plural.ends_with("ies") {
        return plural;
    }
    let takes_es = ["xes", "ches", "shes", "sses"]
        .iter()
        .any(|ending| plural.ends_with(ending));
    let ending = if takes_es { "es" } else { "s" };
    plural.strip_suffix(ending).unwrap_or(plural)
}

/// A piece's noun, and for a member of a group its symbol too: "car B", "theseus".
pub fn piece_label(level: &Level, id: BodyId) -> String {
    match level.bodies[id].group {
        Some(_) => format!("{} {}", noun(level, id), level.bodies[id].name),
        None => noun(level, id),
    }
}

pub fn direction_in_words(dir: Dir) -> &'static str {
    match dir {
        Dir::N => "north",
        Dir::NE => "north-east",
        Dir::E => "east",
        Dir::SE => "south-east",
        Dir::S => "south",
        Dir::SW => "south-west",
        Dir::W => "west",
        Dir::NW => "north-west",
        Dir::U => "up",
        Dir::D => "down",
    }
}

pub fn arrow_of(dir: Dir) -> &'static str {
    match dir {
        Dir::N => "↑",
        Dir::NE => "↗",
        Dir::E => "→",
        Dir::SE => "↘",
        Dir::S => "↓",
        Dir::SW => "↙",
        Dir::W => "←",
        Dir::NW => "↖",
        Dir::U => "▲",
        Dir::D => "▼",
    }
}

fn turn_in_words(turn: Turn) -> &'static str {
    match turn {
        Turn::F => "ahead",
        Turn::L => "left",
        Turn::R => "right",
        Turn::B => "back",
        Turn::LL => "sharp left",
        Turn::RR => "sharp right",
    }
}

/// A value without the language's punctuation: "3", "yes", "a b", "none".
pub fn value_in_words(level: &Level, value: &Value) -> String {
    let mut words = Vec::new();
    for member in value.members() {
        if words.len() == MOST_MEMBERS {
            words.push("…".into());
            break;
        }
        words.push(scalar_in_words(level, member));
    }
    if words.is_empty() { "none".into() } else { words.join(" ") }
}

pub fn scalar_in_words(level: &Level, scalar: Scalar) -> String {
    match scalar {
        Scalar::Bool(true) => "yes".into(),
        Scalar::Bool(false) => "no".into(),
        Scalar::Dir(dir) => direction_in_words(dir).into(),
        Scalar::Turn(turn) => turn_in_words(turn).into(),
        Scalar::Symbol(symbol) => symbol.to_string(),
        Scalar::Enum(..) => spaced(&level.write(scalar)),
        Scalar::Link(_) => level.write(scalar).replace('\'', ""),
        Scalar::Int(_) | Scalar::Cell(_) | Scalar::Piece(..) => level.write(scalar),
    }
}
