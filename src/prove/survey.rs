//! A first look at a sketch, one token at a time: the places from which none can ever win.

use fixedbitset::FixedBitSet;

use super::ground::{Grounder, Spent};
use super::tables::{Charge, Pattern, Table, work_to_fill};
use super::tokens::{Sketch, Source, derive};
use crate::base::limits::Limit;
use crate::compile;
use crate::compile::task::{Layout, Task};
use crate::language::eval::World;
use crate::language::model::{BodyId, State};
use crate::search::algorithm::SearchBudget;

/// What an explanation may spend on grounding.
const STEPS_TO_EXPLAIN: u64 = 1 << 23;
/// A follower is not followed if its table, with the drivers alone, has more entries or is more
/// work than this. The survey is made only once, so it cannot wait for a larger allowance.
const MOST_ENTRIES: u64 = 1 << 22;
const MOST_WORK: u64 = 1 << 24;

pub struct Survey {
    pub sketch: Sketch,
    /// By kind. A state that has a token anywhere else is dead.
    pub live: Vec<FixedBitSet>,
}

/// Why there is no survey.
pub enum Lack {
    /// The goal asks nothing of any token.
    Nothing,
    /// Grounding needs more steps.
    Steps,
    Stopped(Limit),
}

impl Survey {
    /// `samples` are packed states, of which the first is the start.
    pub fn new(
        (world, task): (&World, &Task),
        samples: &[u64],
        steps: u64,
        meter: &mut SearchBudget,
    ) -> Result<Self, Lack> {
        let grounder = Grounder::new(task, steps, meter.limits);
        let mut sketch = derive(world, grounder, samples)
            .map_err(|Spent| Lack::Steps)?
            .ok_or(Lack::Nothing)?;
        let mut live = sketch.reachable_places(&samples[..task.layout.words]);
        let single =
            |sketch: &Sketch, kind, live: &[FixedBitSet]| Pattern::new(sketch, &[(kind, 1)], live);
        let is_affordable = |&kind: &usize| {
            let pattern = single(&sketch, kind, &live);
            pattern.len <= MOST_ENTRIES && work_to_fill(&sketch, &pattern) <= MOST_WORK
        };
        sketch.followers = sketch.followers.iter().copied().filter(is_affordable).collect();
        for &kind in &sketch.followers {
            let table = Table::fill(&sketch, single(&sketch, kind, &live), Charge::Every, meter);
            live[kind] = table.map_err(Lack::Stopped)?.live_places();
        }
        Ok(Self { sketch, live })
    }
}

/// A piece that can never get from where it starts to any place that the goal allows it.
pub fn stranded_piece(
    world: &World,
    layout: &Layout,
    start: &State,
    meter: &mut SearchBudget,
) -> Option<BodyId> {
    let task = compile::outline(world, layout)?;
    let Survey { sketch, live } =
        Survey::new((world, &task), &layout.packed(start), STEPS_TO_EXPLAIN, meter).ok()?;
    // If the goal can never hold, or a driver can never meet it, no piece is to blame.
    let has_goal = |&driver: &usize| {
        sketch
            .goals
            .iter()
            .any(|goal| !goal[driver].is_disjoint(&live[driver]))
    };
    let followers = sketch
        .followers
        .iter()
        .filter(|_| sketch.drivers.iter().all(has_goal));
    let stranded = followers.flat_map(|&kind| {
        let Source::Slots(slots) = &sketch.kinds[kind].source else { return None };
        let class = task
            .layout
            .classes
            .iter()
            .find(|class| class.slots.start == slots[0].0)?;
        let is_dead = |&body: &BodyId| {
            !live[kind].contains(class.key(&layout.padded, start.find(body)) as usize)
        };
        class
            .bodies
            .iter()
            .copied()
            .filter(|&body| start.find(body).is_some())
            .find(is_dead)
    });
    stranded.min()
}
