//! Dead states where a slot walks among places that it can enter only once, and must enter some.
//!
//! Relaxed reach lets a walk branch. A true one ends in the first blind alley that it enters, so
//! with two of those still to visit, as with a place that is cut off, it is dead.

use std::sync::Arc;

use crate::compile::task::{BitField, Layout, SlotId};
use crate::prove::counts::is_anything_used_up;
use crate::prove::ground::{
    CoarseGrounder, Fineness, OutOfSteps, SlotTransition, StateRegion, StepBudget, ValueMap,
};
use crate::prove::source::{Occasion, OfferedBound};
use crate::search::{DEAD, Estimator};

/// A bit for each value of the walker's slot.
type Places = u128;

/// Gives a dead state `DEAD`, and any other 0.
struct TrailTest {
    walker: BitField,
    /// By place, those that one move may lead to.
    successors: Vec<Places>,
    /// By place, those that one move may lead to or come from.
    neighbours: Vec<Places>,
    tickets: Vec<Ticket>,
    /// The places that need no ticket.
    open: Places,
    /// The places whose tickets every end has used.
    needed: Places,
    words: usize,
}

/// A slot that has one value until the walker enters a place, and never again. Nothing else changes
/// it, and the walker cannot enter without it.
struct Ticket {
    place: usize,
    field: BitField,
    unused: u64,
}

/// The test for the first slot that walks so, if any does.
pub fn trail_bound(
    occasion: &Occasion,
    budget: &StepBudget,
) -> Result<Option<OfferedBound>, OutOfSteps> {
    let layout = &occasion.task.task.layout;
    let may_walk = |&slot: &SlotId| {
        layout.is_alone(slot) && (2..Places::BITS.into()).contains(&layout.slots[slot].greatest)
    };
    let walkers: Vec<SlotId> = (0..layout.slots.len()).filter(may_walk).collect();
    if walkers.is_empty() || !is_anything_used_up(occasion.task, occasion.samples) {
        return Ok(None);
    }
    let grounder = CoarseGrounder::new(occasion.task, occasion.samples, budget);
    let ends = grounder.ends()?;
    let moves = grounder.transitions(Fineness::Values)?;
    for walker in walkers {
        budget.spend(moves.len() * layout.slots.len() * 4);
        budget.check()?;
        if let Some(test) = TrailTest::new(walker, &moves, &ends, layout) {
            let summary = "a test for blind alleys".into();
            return Ok(Some(OfferedBound { estimator: Arc::new(test), summary, tables: 0 }));
        }
    }
    Ok(None)
}

/// The value that a transition surely gives a slot, if it assigns it one.
fn constant_given(transition: &SlotTransition, slot: SlotId) -> Option<i64> {
    match transition.assignment_to(slot)?.map {
        Some(ValueMap::Constant(value)) => Some(value),
        _ => None,
    }
}

/// The slot of a place's ticket, and its value while unused. `entries` are all the moves to the
/// place, and `writers` says how many moves assign each slot.
fn ticket(
    entries: &[&SlotTransition],
    writers: &[usize],
    layout: &Layout,
) -> Option<(SlotId, i64)> {
    let first = entries.first()?;
    first.assignments.iter().find_map(|assignment| {
        let slot = assignment.slot;
        let unused = first.from.only_value(slot)?;
        let uses_it = |entry: &&SlotTransition| {
            entry.from.only_value(slot) == Some(unused)
                && constant_given(entry, slot).is_some_and(|value| value != unused)
        };
        // Sorting would pass values between the slots of pieces.
        let is_ticket = layout.plain_slots().contains(&slot)
            && writers[slot] == entries.len()
            && entries.iter().all(uses_it);
        is_ticket.then_some((slot, unused))
    })
}

fn each_of(mut places: Places) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (places != 0).then(|| places.trailing_zeros() as usize);
        places &= places.wrapping_sub(1);
        place
    })
}

impl TrailTest {
    /// `None` unless it is known where each move takes the walker, and several places are needed.
    fn new(
        walker: SlotId,
        moves: &[SlotTransition],
        ends: &[StateRegion],
        layout: &Layout,
    ) -> Option<Self> {
        let places = layout.slots[walker].listed_values()?;
        let mut test = Self {
            walker: layout.slots[walker].field,
            successors: vec![0; places],
            neighbours: vec![0; places],
            tickets: Vec::new(),
            open: 0,
            needed: 0,
            words: layout.words,
        };
        let mut entries = vec![Vec::new(); places];
        let mut writers = vec![0; layout.slots.len()];
        for transition in moves {
            for assignment in &transition.assignments {
                writers[assignment.slot] += 1;
            }
            if transition.assignment_to(walker).is_none() {
                continue;
            }
            let to = constant_given(transition, walker)? as usize;
            entries[to].push(transition);
            for from in transition.from.telling_values(walker) {
                test.successors[from as usize] |= 1 << to;
                test.neighbours[from as usize] |= 1 << to;
                test.neighbours[to] |= 1 << from;
            }
        }
        for (place, entries) in entries.iter().enumerate().filter(|(_, own)| !own.is_empty()) {
            let Some((slot, unused)) = ticket(entries, &writers, layout) else {
                test.open |= 1 << place;
                continue;
            };
            let field = layout.slots[slot].field;
            test.tickets.push(Ticket { place, field, unused: unused as u64 });
            if !ends.iter().any(|end| end.allows(slot, unused)) {
                test.needed |= 1 << place;
            }
        }
        (test.needed.count_ones() > 1).then_some(test)
    }

    /// A move into one of two blind alleys cuts the other off, and no other move opens either. So
    /// the successors of a dead state are dead.
    fn is_dead(&self, state: &[u64]) -> bool {
        let here = self.walker.get(state) as usize;
        let mut fresh: Places = 0;
        for ticket in &self.tickets {
            fresh |= Places::from(ticket.field.get(state) == ticket.unused) << ticket.place;
        }
        let to_visit = fresh & self.needed;

        let is_blind_alley = |&place: &usize| {
            let around = self.neighbours[place];
            let ways = (around & fresh).count_ones() + u32::from(around >> here & 1 == 1);
            ways < 2 && around & self.open == 0
        };
        if each_of(to_visit).filter(is_blind_alley).nth(1).is_some() {
            return true;
        }

        let mut unreached = fresh | self.open;
        let mut front: Places = 1 << here;
        while front != 0 {
            front = each_of(front).fold(0, |next, place| next | self.successors[place]) & unreached;
            unreached &= !front;
        }
        to_visit & unreached != 0
    }
}

impl Estimator for TrailTest {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        let states = states.chunks_exact(self.words);
        estimates.extend(states.map(|state| if self.is_dead(state) { DEAD } else { 0 }));
    }

    fn effort(&self) -> u64 {
        1
    }

    fn bytes(&self) -> u64 {
        2 * size_of_val(&self.neighbours[..]) as u64
    }
}
