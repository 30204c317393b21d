//! Fills a pattern database by Dijkstra's algorithm, backwards from every goal of its pattern.
//! It runs as the layers of the one search, so it keeps to the same limits.

use std::collections::BTreeMap;

use super::pattern::{AbstractState, TokenPattern};
use super::regression::Regression;
use crate::base::limits::Limit;
use crate::base::processor::prefetch;
use crate::prove::abstraction::Abstraction;
use crate::search::algorithm::{Expansion, Layer, Layers};

/// One more than an abstract state's cost to the goal, or `UNREACHED`. A cost that does not fit is
/// cut down, which keeps it a lower bound.
pub type StoredCost = u16;

/// No goal can be reached. It is zero so that a new database can be memory that nobody has written.
pub const UNREACHED: StoredCost = 0;
const AT_GOAL: StoredCost = 1;

/// How many states are expanded together, so that their misses in the cache overlap.
const BATCH: usize = 64;

/// The cost that an entry stands for. `UNREACHED` gives the greatest number, as if it were
/// infinite.
#[inline(always)]
pub fn cost_of(entry: StoredCost) -> u16 {
    entry.wrapping_sub(1)
}

/// A pattern database that is being filled.
pub struct BackwardSearch<'p> {
    pattern: &'p TokenPattern,
    regression: Regression<'p>,
    /// By the index of an abstract state: the least that has been found for it.
    pub entries: Vec<StoredCost>,
    /// The states that wait to be expanded, by the entries that they had when they were queued.
    queue: BTreeMap<StoredCost, Vec<AbstractState>>,
    /// What is left of the layer that is being expanded, and the entry of its states.
    layer: Vec<AbstractState>,
    layer_entry: StoredCost,
    /// The states that the layer has improved, for each of the regression's costs.
    improved: Vec<Vec<AbstractState>>,
    /// What one batch leads to, while its entries are fetched.
    predecessors: Vec<Predecessor>,
}

/// A state from which one operator leads into the layer.
struct Predecessor {
    state: AbstractState,
    /// The index of its entry, and that of the operator's cost.
    index: usize,
    cost_index: usize,
}

impl<'p> BackwardSearch<'p> {
    pub fn new(
        abstraction: &Abstraction,
        pattern: &'p TokenPattern,
        regression: Regression<'p>,
    ) -> Self {
        let mut entries = vec![UNREACHED; pattern.entries as usize];
        let mut goals = Vec::new();
        pattern.visit_goals(abstraction, &mut |state| {
            let entry = &mut entries[pattern.index(&state)];
            if *entry == UNREACHED {
                *entry = AT_GOAL;
                goals.push(state);
            }
        });
        Self {
            pattern,
            entries,
            queue: BTreeMap::from([(AT_GOAL, goals)]),
            layer: Vec::new(),
            layer_entry: AT_GOAL,
            improved: vec![Vec::new(); regression.costs.len()],
            predecessors: Vec::new(),
            regression,
        }
    }

    /// The entry of a state from which an operator with this cost leads into the layer.
    fn entry_before_layer(&self, cost_index: usize) -> StoredCost {
        let cost = self.regression.costs[cost_index]
            .try_into()
            .unwrap_or(StoredCost::MAX);
        self.layer_entry.saturating_add(cost)
    }
}

impl Layers for BackwardSearch<'_> {
    fn next_layer(&mut self) -> Option<Layer> {
        for cost_index in 0..self.improved.len() {
            if !self.improved[cost_index].is_empty() {
                let entry = self.entry_before_layer(cost_index);
                self.queue
                    .entry(entry)
                    .or_default()
                    .append(&mut self.improved[cost_index]);
            }
        }
        let (entry, states) = self.queue.pop_first()?;
        self.layer_entry = entry;
        self.layer = states;
        // Abstract states do not count towards the limit on states, and rule out no cost.
        Some(Layer { states: 0, complete_to: None })
    }

    /// Nothing ends this search before it has run out of states.
    fn take_goals(&mut self) -> Result<Option<u64>, Limit> {
        Ok(None)
    }

    fn expand(&mut self) -> Expansion {
        if self.layer.is_empty() {
            return Expansion::Done;
        }
        // Batches are taken from the end of the layer. The next one is fetched meanwhile.
        let pattern = self.pattern;
        let batch_start = self.layer.len().saturating_sub(BATCH);
        for state in &self.layer[batch_start.saturating_sub(BATCH)..batch_start] {
            prefetch(&self.entries, pattern.index(state));
        }

        self.predecessors.clear();
        for state in self.layer.drain(batch_start..) {
            // A state that has since been reached more cheaply was expanded then.
            if self.entries[pattern.index(&state)] != self.layer_entry {
                continue;
            }
            self.regression.visit_predecessors(&state, |state, cost_index| {
                let index = pattern.index(&state);
                prefetch(&self.entries, index);
                self.predecessors.push(Predecessor { state, index, cost_index });
            });
        }

        for &Predecessor { state, index, cost_index } in &self.predecessors {
            let entry = self.entry_before_layer(cost_index);
            if cost_of(entry) < cost_of(self.entries[index]) {
                self.entries[index] = entry;
                self.improved[cost_index].push(state);
            }
        }
        Expansion::Some((BATCH + self.predecessors.len()) as u64)
    }

    fn bytes(&self) -> u64 {
        let lists = self.queue.values().chain(&self.improved).chain([&self.layer]);
        let listed_states: usize = lists.map(Vec::capacity).sum();
        (size_of_val(&self.entries[..]) + listed_states * size_of::<AbstractState>()) as u64
    }
}
