//! Divides a level's rules between the kernel and the bytecode, so that one awkward rule does not
//! slow the others.

use std::sync::Arc;

use super::bytecode::has_few_choices;
use super::kernel::{self, Kernel};
use super::layout::Planner;
use super::task::{Layout, LeftOut, Obstacle, Task};
use super::thresholds::Thresholds;
use super::translate;

/// Each rule that is left out costs a translation that fails, so after so many the rest follow.
const MOST_RETRIES: usize = 4;

/// A kernel, and the rules that it lacks.
pub struct Division {
    pub kernel: Result<Kernel, Obstacle>,
    pub left_out: LeftOut,
}

/// The kernel of a level's task. If there is no task, it is that of the rules that can have one.
pub fn divide(
    planner: &Planner,
    layout: &Arc<Layout>,
    task: &Result<Task, Obstacle>,
    thresholds: Thresholds,
) -> Division {
    let obstacle = match task {
        Ok(task) => {
            return Division { kernel: Ok(kernel::compile(task)), left_out: LeftOut::default() };
        }
        Err(obstacle) => *obstacle,
    };
    let no_kernel = Division { kernel: Err(obstacle), left_out: LeftOut::default() };
    partial_kernel(planner, layout, obstacle, thresholds).unwrap_or(no_kernel)
}

/// Leaves out one rule after another, until the others can be translated. `None` if no move is left.
fn partial_kernel(
    planner: &Planner,
    layout: &Arc<Layout>,
    mut obstacle: Obstacle,
    thresholds: Thresholds,
) -> Option<Division> {
    let level = planner.world.level;
    let mut left_out = LeftOut::default();
    for _ in 0..MOST_RETRIES {
        match obstacle {
            // Too many moves in one state are an error, which neither part would see by itself.
            Obstacle::Move(rule) if has_few_choices(level, planner.form()) => {
                left_out.moves.push(rule);
            }
            Obstacle::Goal => left_out.has_goal = true,
            _ => return None,
        }
        if left_out.moves.len() == level.rules.moves.len() {
            return None;
        }
        match translate::partial_task(planner, layout, &left_out, thresholds) {
            Ok(task) => return Some(Division { kernel: Ok(kernel::compile(&task)), left_out }),
            Err(next) => obstacle = next,
        }
    }
    None
}
