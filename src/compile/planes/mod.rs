//! Finds a level's modes and cases, for bit planes, with no second evaluator: the plain one runs
//! on one cell, and every cell where it would have seen the same tiles behaves alike.

mod blocks;
mod goal;
mod partition;
mod relative;
mod rules;

use std::sync::Arc;

use crate::language::eval::World;
use crate::language::model::{Cell, Place, State, number_in};
pub use blocks::Blocks;
use partition::Partitioner;
pub use rules::{Case, Mode, PlaneRules};

/// With more, a block has too few states in each mode for planes to gain.
const MOST_MODES: usize = 64;
const MOST_CASES_IN_A_MODE: usize = 32;
/// Over all cases, in words.
const MOST_MEMORY: usize = 1 << 24;

/// `None` if the rules do not qualify, or would need too many modes or cases.
pub fn derive(world: &World, start: &State) -> Option<PlaneRules> {
    let level = world.level;
    let topology = world.level.board.topology;
    let is_one_cell = matches!(&level.bodies[..], [only] if only.shape.len() == 1);
    if !(is_one_cell && world.tiling.follows_tiles() && relative::moves_are_relative(world)) {
        return None;
    }
    let keeps_heading = level.heading_matters(0);
    let mode_of = |mut state: State| {
        let heading = state.place(0).heading.filter(|_| keeps_heading);
        state.put(0, Place { cell: Cell::default(), heading });
        state
    };
    let mut partitioner = Partitioner::new(world);
    let mut samples = vec![mode_of(start.clone())];
    let mut modes = Vec::new();
    let mut move_cost = None;
    let mut words = 0;
    while let Some(sample) = samples.get(modes.len()).cloned() {
        let mut cases = Vec::new();
        let mut outcome_count = 0;
        let offers =
            partitioner.partition(&sample, partitioner.open.clone(), |machine, state| {
                let mut choices = Vec::new();
                machine.choices(state, &mut choices).ok()?;
                (choices.len() <= 4 * MOST_CASES_IN_A_MODE).then_some(Some(choices))
            })?;
        for (cells, choice) in offers
            .iter()
            .flat_map(|(cells, choices)| choices.iter().map(move |choice| (cells, choice)))
        {
            let outcomes =
                partitioner.partition(&sample, Arc::clone(cells), |machine, state| {
                    let mut next = state.clone();
                    match machine.make(choice, &mut next) {
                        Ok(cost) => {
                            Some(Some((cost, topology.between(state.cell(0), next.cell(0)), next)))
                        }
                        Err(stop) => (!stop.is_fault()).then_some(None),
                    }
                })?;
            for (cells, (cost, offset, next)) in outcomes {
                let to = number_in(&mut samples, mode_of(next));
                let is_regular =
                    cost > 0 && cost == *move_cost.get_or_insert(cost) && Blocks::is_near(offset);
                outcome_count += 1;
                if !is_regular || samples.len() > MOST_MODES || outcome_count > MOST_CASES_IN_A_MODE
                {
                    return None;
                }
                for (offset, cells) in partitioner.blocks.unwrapped(cells, offset) {
                    words += cells.len();
                    cases.push(Case { choice: choice.clone(), cells, offset, to });
                }
                if words > MOST_MEMORY {
                    return None;
                }
            }
        }
        let goal = goal::plane(&mut partitioner, &sample)?;
        modes.push(Mode { sample, cases, goal });
    }
    Some(PlaneRules {
        blocks: partitioner.blocks,
        modes,
        start: start.cell(0),
        move_cost: move_cost.unwrap_or(1),
    })
}
