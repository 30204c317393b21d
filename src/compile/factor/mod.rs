//! From the task that a kernel runs to the *factored* task that `prove` reasons about.
//!
//! The translator makes a task fast in four ways that hide which slot a test is about. Each is
//! undone here, on the circuit alone, so the rules are not translated a second time.
//!
//! | The task has | The factored task has | See |
//! |---|---|---|
//! | One test of a bitboard of occupied cells | A comparison with each other piece | `room` |
//! | Loops | Their first rounds, unrolled | `unroll` |
//! | Variables that are sorted with their pieces | One slot for each such piece | `fusion` |
//! | Sets and tiles packed into words | A slot for each member and each tile | `bit_blast` |
//!
//! Only a search that goes on for long pays for this.

mod bit_blast;
mod bits;
mod copy;
mod fusion;
mod meanings;
mod room;
mod slots;
#[cfg(test)]
mod tests;
mod unroll;

use std::sync::Arc;

use super::task::{FactoredTask, Layout, Op, SlotMeanings, Task, Term};
use crate::language::eval::World;
use bit_blast::bit_blast;
use fusion::FusedLayout;
use slots::SplitLayout;
use unroll::unroll;

/// For how many rounds each loop of the circuit is unrolled, in one attempt after another. The
/// translator has already unrolled the rounds that are likely. The moves of a state that needs still
/// more are unknown, which weakens every bound.
const MORE_ROUNDS: [usize; 3] = [4, 16, 64];
/// No more rounds are tried once they have added this many ops, since the grounder goes through
/// every op at each question. With all 64, the slides of `examples/tilt.maze` are too much for it.
const MOST_ADDED_OPS: usize = 2000;

/// The slots of the factored task of any task on a layout, and what they stand for. `None` if there
/// is no such task.
pub fn factored_slots(world: &World, layout: &Layout) -> Option<(Arc<Layout>, SlotMeanings)> {
    let fused = FusedLayout::new(layout)?;
    let split = SplitLayout::new(world, &fused).layout;
    let meanings = meanings::of_slots(world, &split, &fused);
    Some((split, meanings))
}

/// A layout of the same bits, on which the rules can be translated with no tiles to take apart.
pub fn with_a_slot_for_each_tile(world: &World, layout: &Layout) -> Arc<Layout> {
    SplitLayout::of_tiles(world, layout).layout
}

/// `None` if the circuit, or one slot, would be too large.
pub fn factor(world: &World, task: &Task) -> Option<FactoredTask> {
    let fused = FusedLayout::new(&task.layout)?;
    let split = SplitLayout::new(world, &fused);
    let with_rounds = |rounds| bit_blast(&unroll(world.level, task, &fused, rounds)?, &split);
    let mut explicit = with_rounds(1)?;
    if task.circuit.iter().any(|op| matches!(op, Op::Repeat(_))) {
        let most_ops = explicit.circuit.len() + MOST_ADDED_OPS;
        for rounds in MORE_ROUNDS {
            let knows_all =
                explicit.unknown_moves == Term::FALSE && explicit.unknown_goal == Term::FALSE;
            if knows_all || explicit.circuit.len() > most_ops {
                break;
            }
            let Some(longer) = with_rounds(rounds) else { break };
            explicit = longer;
        }
    }
    let meanings = meanings::of_slots(world, &split.layout, &fused);
    Some(FactoredTask { task: explicit, meanings, packing: task.layout.clone() })
}
