//! The variables of a state, as a program would write them.

use super::value;
use crate::language::eval::World;
use crate::language::model::{BodyId, Map, State, Subject};
use crate::present::scene::LookReader;

/// Of a map with more keys, only so many are written, of those that have changed since the start.
const MOST_KEYS: usize = 16;

/// All that no `look` hides, but for the variables of pieces: `fuel = 3, pegs = {1: [2], 2: []}`.
pub fn written(world: &World, state: &State) -> String {
    let level = world.level;
    let reader = LookReader::new(world);
    let is_shown = |subject| {
        !reader
            .look(&level.rules.looks.about(None, [subject]), state, None)
            .is_hidden
    };
    let mut shown = Vec::new();
    for (var, name) in level.rules.vars.iter().enumerate() {
        if is_shown(Subject::Var(var)) {
            shown.push(value::named(level, &name.text, &world.value(state, var)));
        }
    }
    for (map, name) in level.rules.maps.iter().enumerate() {
        if is_shown(Subject::Map(map)) {
            shown.push(format!("{} = {{{}}}", name.text, entries(world, state, &level.maps[map])));
        }
    }
    shown.join(", ")
}

fn entries(world: &World, state: &State, map: &Map) -> String {
    let level = world.level;
    let mut entries = Vec::new();
    for (key, var) in map.keys.iter().zip(map.vars.clone()) {
        let value = world.value(state, var);
        let is_telling = map.vars.len() <= MOST_KEYS || value != level.vars[var].start;
        if is_telling && entries.len() < MOST_KEYS {
            entries.push(format!("{}: {}", level.write(key), value::written(level, &value)));
        }
    }
    if entries.len() < map.vars.len() {
        entries.push("...".into());
    }
    entries.join(", ")
}

/// The variables of one piece: `hp = 2, archer = false`.
pub fn of_piece(world: &World, state: &State, body: BodyId) -> String {
    let level = world.level;
    let mut named = Vec::new();
    for own in &level.bodies[body].vars {
        let name = &level.rules.piece_vars[own.piece_var].text;
        named.push(value::named(level, name, &world.value(state, own.var)));
    }
    named.join(", ")
}
