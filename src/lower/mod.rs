//! One level to a state graph: the layout of a state, specialised rules, and the choice of storage.
//! Every choice here follows from properties of the rules, and none changes an answer.

mod classes;
mod kernel;
mod layout;
mod places;
mod planes;
#[cfg(test)]
mod tests;
mod translate;

use std::sync::Arc;

use crate::eval::{Machine, World};
use crate::graph::Compiled;
use crate::graph::planes::PlaneRules;
use crate::model::{Domain, ExprKind, Move, Rules, Scalar, State, Value};
use crate::search::Costs;
use crate::task::{Layout, Task};
use places::Mobility;

/// When a faster way to run a level is worth setting up. Tests change these to force each way.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// Smaller boards are searched before their planes would be ready.
    pub area_for_planes: usize,
    /// With states of fewer bits, compiling takes longer than it saves.
    pub bits_for_kernel: u64,
}

impl Thresholds {
    pub const USUAL: Thresholds = Thresholds { area_for_planes: 48 * 48, bits_for_kernel: 11 };
}

/// The level as bit planes, if its rules allow that and it pays.
pub fn planes(world: &World, start: &State, thresholds: Thresholds) -> Option<PlaneRules> {
    (world.level.board.topology.area() >= thresholds.area_for_planes)
        .then(|| planes::derive(world, start))?
}

/// The level as packed states.
pub fn compile(world: &World, start: &State, thresholds: Thresholds) -> Arc<Compiled> {
    let (layout, task) = match task(world, start, thresholds) {
        Ok(task) => (task.layout.clone(), Some(task)),
        Err(layout) => (layout, None),
    };
    Arc::new(Compiled {
        layout,
        kernel: task.as_ref().map(kernel::compile),
        costs: costs(&world.level.rules, task.as_ref()),
        choices: fixed_choices(world, start),
    })
}

/// Fails with just a layout, if the rules are too large to unroll or the level too small to repay it.
fn task(world: &World, start: &State, thresholds: Thresholds) -> Result<Task, Arc<Layout>> {
    let classes = classes::interchangeable(world.level);
    let plain = layout::build(world, start, classes.iter().map(|bodies| (bodies.clone(), None)));
    if plain.bits < thresholds.bits_for_kernel {
        return Err(Arc::new(plain));
    }
    let lay_out = |mobility: &Mobility| {
        let classes = places::confine(world, start, &classes, mobility);
        Arc::new(layout::build(world, start, classes))
    };
    let loose = lay_out(&Mobility::from_usage(world.level));
    // A first look at the rules shows which way each piece can go, and so where it can never be.
    if world.level.bodies.len() > 1
        && let Some(mobility) = translate::survey(world, &loose)
        && let Some((task, used)) = translate::task(world, &lay_out(&mobility))
        && mobility.covers(&used)
    {
        return Ok(task);
    }
    translate::task(world, &loose).map(|(task, _)| task).ok_or(loose)
}

fn costs(rules: &Rules, task: Option<&Task>) -> Costs {
    let mut written = rules.moves.iter().filter_map(|rule| rule.cost.as_ref()).peekable();
    if written.peek().is_none() {
        return Costs::AllOne;
    }
    let are_positive = match task {
        Some(task) => !task.has_free_moves,
        None => written
            .all(|cost| matches!(cost.kind, ExprKind::Constant(Value::Scalar(Scalar::Int(1..))))),
    };
    if are_positive { Costs::Positive } else { Costs::MayBeZero }
}

/// The moves to try, if no parameter's domain reads the state.
fn fixed_choices(world: &World, start: &State) -> Option<Vec<Move>> {
    let (rules, mut choices) = (&world.level.rules, Vec::new());
    let is_fixed = |domain: &Domain| matches!(domain, Domain::Values(set) if rules.is_fixed(set));
    let are_fixed = rules.moves.iter().flat_map(|rule| &rule.params).all(is_fixed);
    (are_fixed && Machine::new(world).choices(start, &mut choices).is_ok()).then_some(choices)
}

/// Whether a bit for every state that the layout can express is cheaper than a hash table.
pub fn is_dense(world: &World, layout: &Layout) -> bool {
    let few_per_cell = || 1 << layout.bits <= 64 * world.level.board.topology.area();
    layout.bits <= 22 || layout.bits <= 31 && few_per_cell()
}
