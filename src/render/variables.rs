//! The variables of a state, for a player to see.

use crate::eval::World;
use crate::model::{Cell, Level, Scalar, State, Value};

const MOST_MEMBERS: usize = 12;

/// The variables that are sets of cells, which are shown on the board.
pub fn cell_sets(level: &Level) -> impl Iterator<Item = usize> {
    (0..level.vars.len()).filter(|&var| {
        let var = &level.vars[var];
        matches!((&var.start, var.domain.iter().next()), (Value::Set(_), Some(Scalar::Cell(_))))
    })
}

pub fn marked_cells(world: &World, state: &State) -> Vec<Cell> {
    let sets = cell_sets(world.level)
        .flat_map(|var| world.set(state, var).iter().map(Scalar::cell).collect::<Vec<_>>());
    sets.filter(|&cell| world.level.board.topology.index(cell).is_some()).collect()
}

/// `fuel = 3, ring = {'a'}`.
pub fn written(world: &World, state: &State) -> String {
    let rules = &world.level.rules;
    let one = |(var, name): (usize, &crate::model::Name)| match world.value(state, var) {
        Value::Scalar(value) => format!("{} = {}", name.text, rules.write(value)),
        Value::Set(set) if set.len() as usize > MOST_MEMBERS => {
            format!("{} has {} members", name.text, set.len())
        }
        Value::Set(set) => format!(
            "{} = {{{}}}",
            name.text,
            set.iter().map(|member| rules.write(member)).collect::<Vec<_>>().join(", ")
        ),
    };
    rules.vars.iter().enumerate().map(one).collect::<Vec<_>>().join(", ")
}
