//! From the task that a kernel runs to the *factored* task that `prove` reasons about.
//!
//! The translator makes a task fast in three ways that hide which slot a test is about. Each is
//! undone here, on the circuit alone, so the rules are not translated a second time.
//!
//! | The task has | The factored task has | See |
//! |---|---|---|
//! | One test of a bitboard of occupied cells | A comparison with each other piece | `room` |
//! | Loops | Their first rounds, unrolled | `unroll` |
//! | Sets and tiles packed into words | A slot for each member and each tile | `bit_blast` |
//!
//! Only a search that goes on for long pays for this.

mod bit_blast;
mod bits;
mod copy;
mod meanings;
mod room;
mod slots;
#[cfg(test)]
mod tests;
mod unroll;

use super::task::{FactoredTask, Op, Task};
use crate::language::eval::World;
use bit_blast::bit_blast;
use slots::SplitLayout;
use unroll::unroll;

/// For how many rounds each loop of the circuit is unrolled at most. The moves of a state that
/// needs more are unknown, which weakens every bound, but each round makes grounding slower.
const ROUNDS: usize = 64;

/// `None` if the circuit would be too large. There is none with a timeline either, whose slots are
/// not in a state.
pub fn factor(world: &World, task: &Task) -> Option<FactoredTask> {
    if task.layout.timeline.is_some() {
        return None;
    }
    let split = SplitLayout::new(world, &task.layout);
    let with_rounds = |rounds| bit_blast(&unroll(world.level, task, rounds)?, &split);
    let mut explicit = with_rounds(ROUNDS);
    // The translator has unrolled some rounds itself, and those may be all that a state needs.
    if explicit.is_none() && task.circuit.iter().any(|op| matches!(op, Op::Repeat(_))) {
        explicit = with_rounds(1);
    }
    Some(FactoredTask { task: explicit?, meanings: meanings::of_slots(world, &split.layout) })
}
