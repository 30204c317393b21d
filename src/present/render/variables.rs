//! The variables of a state, as a program would write them.

use super::value;
use crate::language::eval::World;
use crate::language::model::{State, Subject};

/// All that no `look` hides: `fuel = 3, ring = {'a'}`.
pub fn written(world: &World, state: &State) -> String {
    let level = world.level;
    let vars = world.level.rules.vars.iter().enumerate();
    let shown = vars.filter(|&(var, _)| !level.rules.looks.of(Subject::Var(var)).is_hidden);
    let all = shown.map(|(var, name)| value::named(level, &name.text, &world.value(state, var)));
    all.collect::<Vec<_>>().join(", ")
}
