//! A second translation of the rules, on which like things give like circuits.
//!
//! A kernel's task packs tiles into words, and merges operators that are seldom allowed. Both treat
//! two cells differently that the rules treat alike, which makes a symmetry hard to prove.

use std::sync::Arc;

use super::factor::{factor, factored_slots, with_a_slot_for_each_tile};
use super::task::{FactoredTask, Layout, SlotMeanings};
use super::thresholds::Thresholds;
use super::translate;
use crate::language::eval::World;

/// The slots of a factored task, which are known long before its circuit.
pub struct FactoredSlots {
    pub layout: Arc<Layout>,
    pub meanings: SlotMeanings,
}

/// How much a regular translation may build.
#[derive(Clone, Copy)]
pub struct TranslationAllowance {
    pub ops: usize,
    /// How many rounds of each loop are unrolled. The moves of a state that needs more are unknown.
    pub rounds: usize,
}

/// The slots that `regular_task` has. `None` if the layout has a timeline, or is too wide for a task.
pub fn regular_slots(world: &World, layout: &Layout) -> Option<FactoredSlots> {
    if layout.timeline.is_some() || layout.words > translate::MOST_WORDS {
        return None;
    }
    let (layout, meanings) = factored_slots(world, layout)?;
    Some(FactoredSlots { layout, meanings })
}

/// The layout must have `regular_slots`. `None` if the task would be larger than is allowed.
pub fn regular_task(
    world: &World,
    layout: &Layout,
    allowance: TranslationAllowance,
) -> Option<FactoredTask> {
    let thresholds = Thresholds {
        most_kernel_ops: allowance.ops,
        unrolled_rounds: allowance.rounds,
        least_sparse_gain: usize::MAX,
        ..Thresholds::USUAL
    };
    let layout = with_a_slot_for_each_tile(world, layout);
    factor(world, &translate::task_in_one_attempt(world, &layout, thresholds)?)
}
