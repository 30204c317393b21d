//! Pieces and values in a player's words.

use crate::language::model::{BodyId, Dir, Level, Scalar, Turn, Value};

/// `red_key` as "red key".
pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// "car", "theseus".
pub fn noun(level: &Level, id: BodyId) -> String {
    let Some(group) = level.bodies[id]
        .group
        .map(|group| level.rules.groups[group].text.as_str())
    else {
        return spaced(level.piece_name(id).unwrap_or_default());
    };
    let hisses = ["xes", "ches", "shes", "sses"]
        .iter()
        .any(|ending| group.ends_with(ending));
    let singular = group
        .strip_suffix(if hisses { "es" } else { "s" })
        .filter(|_| !group.ends_with("ies"));
    spaced(singular.unwrap_or(group))
}

/// "car B", "theseus": as the source draws it.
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
    ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖", "▲", "▼"][dir as usize]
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

/// "3", "yes", "a b", "none".
pub fn value_in_words(level: &Level, value: &Value) -> String {
    let member = |member: Scalar| match member {
        Scalar::Bool(truth) => if truth { "yes" } else { "no" }.into(),
        Scalar::Dir(dir) => direction_in_words(dir).into(),
        Scalar::Turn(turn) => turn_in_words(turn).into(),
        Scalar::Symbol(symbol) => symbol.to_string(),
        Scalar::Enum(..) => spaced(&level.write(member)),
        Scalar::Link(_) => level.write(member).replace('\'', ""),
        Scalar::Int(_) | Scalar::Cell(_) | Scalar::Piece(..) => level.write(member),
    };
    let mut words: Vec<String> = value.members().take(MOST_MEMBERS + 1).map(member).collect();
    if let Some(last) = words.get_mut(MOST_MEMBERS) {
        *last = "…".into();
    }
    if words.is_empty() { "none".into() } else { words.join(" ") }
}

/// Of a set or a list that is written out.
pub const MOST_MEMBERS: usize = 24;
