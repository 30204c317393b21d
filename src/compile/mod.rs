//! One level to a state graph: the layout of a state, specialised rules, and the choice of storage.
//! Every choice here follows from properties of the rules, and none changes an answer.

mod analysis;
mod compiled;
pub mod kernel;
mod layout;
mod meanings;
pub mod normal;
pub mod planes;
pub mod task;
#[cfg(test)]
pub mod tests;
mod thresholds;
mod timeline;
mod translate;

use std::sync::Arc;

pub use analysis::{compact_world, compact_world_with};
pub use compiled::Compiled;
pub use thresholds::Thresholds;
pub use timeline::Horizon;

use crate::base::costs::Costs;
use crate::base::limits::Limits;
use crate::compile::task::{FactoredTask, Layout, Obstacle, Task};
use crate::language::eval::{Machine, World};
use crate::language::model::{Domain, Expr, ExprKind, Move, Rules, Scalar, State, Value};
use layout::{Mobility, Planner};
use planes::PlaneRules;

/// The level as bit planes, if its rules allow that and it pays.
pub fn planes(world: &World, start: &State, thresholds: Thresholds) -> Option<PlaneRules> {
    (world.level.board.topology.area() >= thresholds.area_for_planes)
        .then(|| planes::derive(world, start))?
}

/// The level as packed states. `limits` only cut short a long timeline.
pub fn compile(
    world: &World,
    start: &State,
    thresholds: Thresholds,
    horizon: Horizon,
    limits: &Limits,
) -> Arc<Compiled> {
    let (layout, task) = task(Planner::new(world, start, thresholds, horizon, limits), thresholds);
    Arc::new(Compiled {
        layout,
        kernel: task.as_ref().map(kernel::compile).map_err(|obstacle| *obstacle),
        costs: costs(&world.level.rules, task.as_ref().ok()),
        choices: fixed_choices(world, start),
    })
}

/// The task that `prove` reasons about, on the packed states of this layout. `None` if the rules are
/// too large to unroll, or the layout has a timeline.
pub fn factored_task(world: &World, layout: &Layout) -> Option<FactoredTask> {
    let task = translate::factored_task(world, layout)?;
    let meanings = meanings::of_slots(world, &task.layout);
    Some(FactoredTask { task, meanings })
}

/// There is just a layout if the rules are too large to unroll, or the level too small to repay it.
fn task(plan: Planner, thresholds: Thresholds) -> (Arc<Layout>, Result<Task, Obstacle>) {
    let world = plan.world;
    let plain = plan.layout(None);
    if plain.bits < thresholds.bits_for_kernel {
        return (plain, Err(Obstacle::TooSmall));
    }
    let loose = plan.layout(Some(&Mobility::from_usage(world.level)));
    // A first look at the rules shows which way each piece can go, and so where it can never be.
    if plan.count_pieces() > 1 {
        let mobility = match translate::survey(&plan, &loose, thresholds) {
            Ok(mobility) => mobility,
            Err(obstacle) => return (loose, Err(obstacle)),
        };
        // The survey is a guess. The whole translation proves it, if it finds no other way to go.
        if !mobility.is_partial
            && let tight = plan.layout(Some(&mobility))
            && let Ok(translation) = translate::task(&plan, &tight, thresholds)
            && mobility.covers(&translation.mobility)
        {
            return (tight, Ok(translation.task));
        }
    }
    let translation = translate::task(&plan, &loose, thresholds);
    (loose, translation.map(|translation| translation.task))
}

fn costs(rules: &Rules, task: Option<&Task>) -> Costs {
    let mut written = rules.moves.iter().filter_map(|rule| rule.cost.as_ref()).peekable();
    if written.peek().is_none() {
        return Costs::AllOne;
    }
    let is_positive =
        |cost: &Expr| matches!(cost.kind, ExprKind::Constant(Value::Scalar(Scalar::Int(1..))));
    Costs::AtLeast(task.map_or_else(|| written.all(is_positive).into(), |task| task.least_cost))
}

/// The moves to try, if no parameter's domain reads the state.
fn fixed_choices(world: &World, start: &State) -> Option<Vec<Move>> {
    let rules = &world.level.rules;
    let mut choices = Vec::new();
    let is_fixed = |domain: &Domain| matches!(domain, Domain::Values(set) if rules.is_fixed(set));
    let are_fixed = rules.moves.iter().flat_map(|rule| &rule.params).all(is_fixed);
    (are_fixed && Machine::new(world).choices(start, &mut choices).is_ok()).then_some(choices)
}

/// After how many states a bit for every state that the layout can express is cheaper than a hash
/// table. A search of a large board is expected to see about a state for each cell.
pub fn states_until_dense(world: &World, layout: &Layout) -> u64 {
    match layout.bits {
        ..=22 => 0,
        32.. => u64::MAX,
        bits if 1 << bits <= 64 * world.level.board.topology.area() => 0,
        bits => (1 << bits) / 64,
    }
}
