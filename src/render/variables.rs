//! The variables of a state, for a player to see.

use fixedbitset::FixedBitSet;

use super::value;
use crate::eval::World;
use crate::model::{Cell, Level, Scalar, State, VarKind};

/// All that no `look` hides.
pub fn shown(level: &Level) -> impl Iterator<Item = usize> {
    (0..level.vars.len()).filter(|&var| !level.vars[var].is_hidden)
}

/// The variables that are sets or lists of cells, which are shown on the board.
pub fn cell_sets(level: &Level) -> impl Iterator<Item = usize> {
    shown(level).filter(|&var| {
        let var = &level.vars[var];
        var.kind != VarKind::Scalar && matches!(var.domain.iter().next(), Some(Scalar::Cell(_)))
    })
}

pub fn lists(level: &Level) -> impl Iterator<Item = usize> {
    shown(level).filter(|&var| matches!(level.vars[var].kind, VarKind::List { .. }))
}

pub fn marked_cells(world: &World, state: &State) -> Vec<Cell> {
    let sets = cell_sets(world.level)
        .flat_map(|var| world.value(state, var).members().map(Scalar::cell).collect::<Vec<_>>());
    sets.filter(|&cell| world.level.board.contains(cell)).collect()
}

/// The marked cells, by index.
pub fn marked_indexes(world: &World, state: &State) -> FixedBitSet {
    let board = &world.level.board;
    marked_cells(world, state).into_iter().filter_map(|cell| board.index(cell)).collect()
}

/// `fuel = 3, ring = {'a'}`.
pub fn written(world: &World, state: &State) -> String {
    some_written(world, state, shown(world.level))
}

pub fn some_written(world: &World, state: &State, vars: impl Iterator<Item = usize>) -> String {
    let level = world.level;
    let one =
        |var: usize| value::named(level, &level.rules.vars[var].text, &world.value(state, var));
    vars.map(one).collect::<Vec<_>>().join(", ")
}
