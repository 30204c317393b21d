//! The variables of a state, as a program would write them.

use super::value;
use crate::language::eval::World;
use crate::language::model::{State, Subject};

/// All that no `look` hides: `fuel = 3, ring = {'a'}`.
pub fn written(world: &World, state: &State) -> String {
    let level = world.level;
    let mut shown = Vec::new();
    for (var, name) in level.rules.vars.iter().enumerate() {
        if !level.rules.looks.of(Subject::Var(var)).is_hidden {
            shown.push(value::named(level, &name.text, &world.value(state, var)));
        }
    }
    shown.join(", ")
}
