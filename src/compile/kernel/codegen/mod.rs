//! From a task to a kernel. Nothing here knows the language: only ops and operators.

mod effects;
mod order;
mod schedule;
mod skips;
mod tables;

use crate::compile::kernel::instruction::Kernel;
use crate::compile::task::{Task, Term};
use schedule::schedule;

pub fn compile(task: &Task) -> Kernel {
    Kernel {
        moves: schedule(task, &task.operators, Term::FALSE, task.moves_fallback),
        goal: schedule(task, &[], task.goal, task.goal_fallback),
    }
}
