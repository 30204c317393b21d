//! From a task to a kernel. Nothing here knows the language: only ops and operators.
//!
//! `schedule` puts the work in order, `registers` allocates registers, and `select` chooses each
//! instruction, with the help of `effects`, `fusion`, `skips` and `tables`.

mod effects;
mod fusion;
mod registers;
mod schedule;
mod select;
mod skips;
mod tables;

use super::instruction::Kernel;
use crate::compile::task::{Task, Term};

pub fn compile(task: &Task) -> Kernel {
    Kernel {
        moves: select::routine(task, &task.operators, Term::FALSE, task.moves_fallback),
        goal: select::routine(task, &[], task.goal, task.goal_fallback),
    }
}
