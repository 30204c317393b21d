//! The bound of *breakpoints*: neighbours in a row that are neighbours in no end. A move that only
//! cuts the row in a few places, and puts the parts together again, can mend just so many.

use std::collections::BTreeSet;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::rate::Rate;
use crate::compile::task::{BitField, FactoredTask, SlotId};
use crate::prove::ground::{
    CoarseGrounder, Fineness, OutOfSteps, SlotTransition, StateRegion, StepBudget,
};
use crate::prove::source::{Occasion, OfferedBound};
use crate::search::Estimator;

/// A shorter row has so few orders that it needs no bound.
const SHORTEST_ROW: usize = 4;
/// The pairs of things are listed, so there may be no more things than this.
const MOST_THINGS: usize = 256;

/// One place in a row.
#[derive(Clone)]
struct RowEntry {
    slot: SlotId,
    field: BitField,
    /// The thing that each value of the slot stands for.
    things: Vec<usize>,
}

struct NeighbourBound {
    row: Vec<RowEntry>,
    /// The pairs of things that some end has side by side, each in both orders.
    friends: FixedBitSet,
    /// The row's last place, or its first, counts as a breakpoint if no end has its thing there.
    rims: Vec<Rim>,
    rate: Rate,
    words: usize,
}

struct Rim {
    place: usize,
    wanted: BTreeSet<usize>,
}

/// A bound by the first row whose things are only ever put in another order.
pub fn neighbour_bound(
    occasion: &Occasion,
    budget: &StepBudget,
) -> Result<Option<OfferedBound>, OutOfSteps> {
    let task = &occasion.task.task;
    let words = task.layout.words;
    let is_shuffled = |row: &Vec<RowEntry>| is_shuffled(row, occasion.samples, words);
    let Some(row) = rows(occasion.task).into_iter().find(is_shuffled) else { return Ok(None) };
    let grounder = CoarseGrounder::new(occasion.task, occasion.samples, budget);
    let ends = grounder.ends()?;
    let is_fixed = |end: &StateRegion| row.iter().all(|entry| end.only_value(entry.slot).is_some());
    if !ends.iter().all(is_fixed) {
        return Ok(None);
    }

    let moves = grounder.transitions(Fineness::Functions)?;
    budget.spend(moves.len() * row.len() * row.len());
    budget.check()?;
    let mut bound = NeighbourBound {
        friends: FixedBitSet::with_capacity(MOST_THINGS * MOST_THINGS),
        rims: Vec::new(),
        rate: rate_of(&row, &[], &moves),
        row,
        words,
    };
    for place in [bound.row.len() - 1, 0] {
        bound.rims.push(Rim { place, wanted: BTreeSet::new() });
        if rate_of(&bound.row, &bound.rims, &moves).is_cheaper_than(bound.rate) {
            bound.rims.pop();
        }
    }
    for end in &ends {
        bound.allow(end);
    }
    let summary = "a count of neighbours that the goal parts".into();
    Ok(Some(OfferedBound { estimator: Arc::new(bound), summary, tables: 0 }))
}

/// The entries of each variable of several slots and of each map, and the symbols in reading order.
fn rows(task: &FactoredTask) -> Vec<Vec<RowEntry>> {
    let layout = &task.task.layout;
    let entry = |slot: SlotId, things| RowEntry { slot, field: layout.slots[slot].field, things };
    let mut rows: Vec<Vec<RowEntry>> = Vec::new();
    // The first slot of a list is its length.
    let lists = layout.vars.iter().map(|slots| slots.start + 1..slots.end);
    for slots in lists.chain(task.meanings.map_rows()) {
        let ranks =
            |slot: SlotId| Some(entry(slot, (0..layout.slots[slot].listed_values()?).collect()));
        rows.extend(slots.map(ranks).collect::<Option<Vec<_>>>());
    }
    let symbols = task.meanings.symbols.iter();
    rows.push(
        symbols
            .map(|symbol| entry(symbol.slot, symbol.letters.clone()))
            .collect(),
    );
    rows.retain(|row| {
        let mut things = row.iter().flat_map(|entry| &entry.things);
        row.len() >= SHORTEST_ROW && things.all(|&thing| thing < MOST_THINGS)
    });
    rows
}

/// Whether all the samples have the same things in a row, and those are mostly distinct.
fn is_shuffled(row: &[RowEntry], samples: &[u64], words: usize) -> bool {
    let sorted = |state: &[u64]| {
        let mut things: Vec<usize> = row.iter().map(|entry| entry.thing_in(state)).collect();
        things.sort_unstable();
        things
    };
    let at_start = sorted(&samples[..words]);
    let distinct = at_start.chunk_by(|a, b| a == b).count();
    distinct * 2 > row.len() && samples.chunks_exact(words).all(|state| sorted(state) == at_start)
}

/// A pair that a move keeps side by side is a breakpoint afterwards if it was one before. So it
/// mends at most those that it does not keep.
fn rate_of(row: &[RowEntry], rims: &[Rim], moves: &[SlotTransition]) -> Rate {
    let mut rate = Rate::NEVER;
    for transition in moves {
        let origins: Vec<Option<usize>> =
            (0..row.len()).map(|place| origin(row, place, transition)).collect();
        let mut kept = BTreeSet::new();
        for pair in origins.windows(2) {
            if let [Some(left), Some(right)] = *pair
                && left.abs_diff(right) == 1
            {
                kept.insert(left.min(right));
            }
        }
        let changed_rims = rims.iter().filter(|rim| origins[rim.place] != Some(rim.place));
        let cuts = row.len() - 1 - kept.len() + changed_rims.count();
        rate = rate.with_move(transition.cost, cuts as u64);
    }
    rate
}

/// The place whose old thing a transition always brings to a place.
fn origin(row: &[RowEntry], place: usize, transition: &SlotTransition) -> Option<usize> {
    let Some(assignment) = transition.assignment_to(row[place].slot) else { return Some(place) };
    let map = assignment.map.as_ref()?;
    let source = row.iter().position(|entry| entry.slot == assignment.source)?;
    let is_copied =
        |old: i64| row[place].things[map.at(old) as usize] == row[source].things[old as usize];
    transition
        .from
        .telling_values(assignment.source)
        .all(is_copied)
        .then_some(source)
}

impl RowEntry {
    #[inline]
    fn thing_in(&self, state: &[u64]) -> usize {
        self.things[self.field.get(state) as usize]
    }
}

impl NeighbourBound {
    /// Makes the estimate of an end 0. It must have just one thing in each place.
    fn allow(&mut self, end: &StateRegion) {
        let thing =
            |entry: &RowEntry| entry.things[end.only_value(entry.slot).unwrap_or(0) as usize];
        let things: Vec<usize> = self.row.iter().map(thing).collect();
        for pair in things.windows(2) {
            self.friends.insert(pair[0] * MOST_THINGS + pair[1]);
            self.friends.insert(pair[1] * MOST_THINGS + pair[0]);
        }
        for rim in &mut self.rims {
            rim.wanted.insert(things[rim.place]);
        }
    }
}

impl Estimator for NeighbourBound {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        for state in states.chunks_exact(self.words) {
            let mut breakpoints = 0;
            let mut previous = self.row[0].thing_in(state);
            for entry in &self.row[1..] {
                let thing = entry.thing_in(state);
                breakpoints += u64::from(!self.friends.contains(previous * MOST_THINGS + thing));
                previous = thing;
            }
            for rim in &self.rims {
                breakpoints +=
                    u64::from(!rim.wanted.contains(&self.row[rim.place].thing_in(state)));
            }
            estimates.push(self.rate.cost_of(breakpoints));
        }
    }

    fn effort(&self) -> u64 {
        1
    }

    fn bytes(&self) -> u64 {
        size_of_val(self.friends.as_slice()) as u64
    }
}
