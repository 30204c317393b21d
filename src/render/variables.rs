//! The variables of a state, for a player to see.

use super::value;
use crate::eval::World;
use crate::model::{Cell, Level, Name, Scalar, State, VarKind};

/// The variables that are sets of cells, which are shown on the board.
pub fn cell_sets(level: &Level) -> impl Iterator<Item = usize> {
    (0..level.vars.len()).filter(|&var| {
        let var = &level.vars[var];
        var.kind == VarKind::Set && matches!(var.domain.iter().next(), Some(Scalar::Cell(_)))
    })
}

pub fn marked_cells(world: &World, state: &State) -> Vec<Cell> {
    let sets = cell_sets(world.level)
        .flat_map(|var| world.set(state, var).iter().map(Scalar::cell).collect::<Vec<_>>());
    sets.filter(|&cell| world.level.board.topology.contains(cell)).collect()
}

/// `fuel = 3, ring = {'a'}`.
pub fn written(world: &World, state: &State) -> String {
    let rules = &world.level.rules;
    let one =
        |(var, name): (usize, &Name)| value::named(rules, &name.text, &world.value(state, var));
    rules.vars.iter().enumerate().map(one).collect::<Vec<_>>().join(", ")
}
