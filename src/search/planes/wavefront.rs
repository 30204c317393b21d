//! The layers of the search, as planes: each is pushed through every case at once.
//!
//! A layer passes through an item in some dozen steps. Meanwhile the item is *awake*, and is looked
//! at in every layer. So states that are sent to it are merely added to those pending, and only
//! when they are new to a sleeping item is there anything more to do.

use super::history::History;
use super::mode_words::{ModeWords, count, difference, intersection, is_empty, union};
use super::wiring::Wiring;
use crate::base::limits::Limit;
use crate::compile::planes::PlaneRules;
use crate::search::algorithm::{Expansion, Layer, Layers};

/// The states of one item. Both sets are in one cache line, as they are used together.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct ItemStates<const L: usize> {
    /// Those of all layers so far. While the item is awake this has every state, so that none wakes
    /// it again, and the true set is `AwakeItem::seen`.
    pub(super) seen: ModeWords<L>,
    /// Those that the current layer leads to, and perhaps some that have been seen.
    pub(super) pending: ModeWords<L>,
}

/// An item that has states in the current layer.
#[derive(Clone, Copy)]
struct AwakeItem<const L: usize> {
    /// Those states.
    words: ModeWords<L>,
    /// Those of all layers so far.
    seen: ModeWords<L>,
    item: usize,
    /// Where its gates start in the wiring.
    first_gate: usize,
}

/// A breadth-first search on bit planes. It works on `L` modes at a time: 1 or 4.
pub struct Planes<const L: usize> {
    pub(super) rules: PlaneRules,
    pub(super) wiring: Wiring<L>,
    /// The states of each item.
    pub(super) states: Vec<ItemStates<L>>,
    /// The current layer.
    awake: Vec<AwakeItem<L>>,
    /// The sleeping items that have been sent new states. Some may be listed several times.
    woken: Vec<u32>,
    /// Every layer so far, if a route is wanted.
    pub(super) history: Option<History<L>>,
    /// Whether each item has a goal state.
    has_goal: Vec<bool>,
    /// How many of the items that are awake have a goal state.
    awake_with_goals: usize,
    /// Whether the current layer needs no more expanding.
    is_expanded: bool,
    /// Whether the states are counted against a limit, which must be asked after every layer.
    has_state_limit: bool,
    /// The states of the layers that `sprint` has made, which are counted with the next.
    uncounted: u64,
    /// How many layers have been made.
    depth: u64,
}

impl<const L: usize> Planes<L> {
    /// A route can be retraced only if it `keeps_layers`.
    pub fn new(rules: PlaneRules, keeps_layers: bool) -> Self {
        let wiring = Wiring::new(rules.blocks, &rules.modes);
        let item_count = rules.blocks.len * Wiring::<L>::items_in_a_block(&rules.modes);

        let mut has_goal = vec![false; item_count];
        for (number, mode) in rules.modes.iter().enumerate() {
            for (block, &cells) in mode.goal.iter().enumerate() {
                if cells != 0 {
                    has_goal[wiring.address(block, number).item] = true;
                }
            }
        }

        // The start has the first mode.
        let mut states = vec![ItemStates { seen: [0; L], pending: [0; L] }; item_count];
        let (block, bit) = rules.blocks.locate(rules.start);
        let start = wiring.address(block, 0);
        states[start.item].pending[start.lane] = bit;

        Self {
            history: keeps_layers.then(History::default),
            rules,
            wiring,
            states,
            awake: Vec::new(),
            woken: vec![start.item as u32],
            has_goal,
            awake_with_goals: 0,
            is_expanded: false,
            has_state_limit: true,
            uncounted: 0,
            depth: 0,
        }
    }

    /// The memory that a search by these rules holds before its first layer.
    pub fn bytes_at_start(rules: &PlaneRules) -> u64 {
        let gates = Wiring::<L>::gates_in_a_block(&rules.modes);
        let items = Wiring::<L>::items_in_a_block(&rules.modes);
        rules.blocks.len as u64 * Self::bytes_of(gates, items)
    }

    /// The memory for so many gates and items.
    fn bytes_of(gates: usize, items: usize) -> u64 {
        // The cases take about as much as the gates that were made of them.
        let for_gates = 2 * gates as u64 * size_of::<ModeWords<L>>() as u64;
        for_gates + items as u64 * size_of::<ItemStates<L>>() as u64
    }

    /// Whether every item sleeps, as after the last layer. Only then is each `ItemStates::seen` true.
    pub(super) fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    /// What the tables of states take for each cell in each mode, whether it is reached or not.
    pub fn bits_per_state(&self) -> u64 {
        let cells = self.rules.blocks.len as u64 * u64::from(u64::BITS);
        let states = cells * self.rules.modes.len() as u64;
        (8 * size_of_val(&self.states[..]) as u64).div_ceil(states)
    }

    /// The cost of the current layer.
    fn cost(&self) -> u64 {
        (self.depth - 1).saturating_mul(self.rules.move_cost)
    }

    /// The states of an item that are goals.
    pub(super) fn goals(&self, item: usize) -> ModeWords<L> {
        let block = self.wiring.block_of(item);
        let first_mode = self.wiring.bundle_of(item) * L;
        std::array::from_fn(|lane| {
            // The last bundle may have fewer modes than lanes.
            let mode = self.rules.modes.get(first_mode + lane);
            mode.map_or(0, |mode| mode.goal[block])
        })
    }

    /// Adds the woken items to those that are awake.
    #[inline(always)]
    fn admit_woken(&mut self) {
        while let Some(item) = self.woken.pop() {
            let item = item as usize;
            let seen = std::mem::replace(&mut self.states[item].seen, [u64::MAX; L]);
            let is_repeated = seen == [u64::MAX; L];
            if is_repeated {
                continue;
            }
            self.awake_with_goals += usize::from(self.has_goal[item]);
            let first_gate = self.wiring.first_gate(item);
            self.wiring.prefetch(item);
            self.awake.push(AwakeItem { words: [0; L], seen, item, first_gate });
        }
    }

    /// Makes the new states of the items that are awake the current layer, and counts them. An item
    /// that has none goes to sleep.
    #[inline(always)]
    fn collect(&mut self) -> u64 {
        let states = &mut self.states[..];
        let mut awake = &mut self.awake[..];
        let mut total = 0;
        let mut kept = 0;
        while let Some(entry) = awake.get_mut(kept) {
            let here = &mut states[entry.item];
            let words = difference(std::mem::replace(&mut here.pending, [0; L]), entry.seen);
            if is_empty(words) {
                here.seen = entry.seen;
                self.awake_with_goals -= usize::from(self.has_goal[entry.item]);
                let last = awake.len() - 1;
                awake[kept] = awake[last];
                awake = &mut awake[..last];
                continue;
            }
            entry.words = words;
            entry.seen = union(entry.seen, words);
            total += count(words);
            kept += 1;
        }
        self.awake.truncate(kept);
        total
    }

    /// Sends the layer along every move.
    #[inline(always)]
    fn advance(&mut self) {
        let states = &mut self.states[..];
        for entry in &self.awake {
            let within = self.wiring.spread(
                entry.item,
                entry.first_gate,
                entry.words,
                #[inline(always)]
                |item, words| deliver(states, &mut self.woken, item, words),
            );
            let here = &mut states[entry.item];
            here.pending = union(here.pending, within);
        }
    }

    /// As `advance`, for a layer of one item that has no goal. While the next layer is in that item
    /// too, it becomes the current one at once: a corridor has very many such layers, and to hand
    /// each to the search would take longer than to make it. Returns how many it has expanded.
    #[inline(always)]
    fn sprint(&mut self) -> u64 {
        let states = &mut self.states[..];
        let AwakeItem { mut words, mut seen, item, first_gate } = self.awake[0];
        let mut layers = 1;
        loop {
            let within = self.wiring.spread(
                item,
                first_gate,
                words,
                #[inline(always)]
                |item, words| {
                    if !is_empty(words) {
                        deliver(states, &mut self.woken, item, words);
                    }
                },
            );
            words = difference(within, seen);
            if is_empty(words) || !self.woken.is_empty() {
                break;
            }
            seen = union(seen, words);
            layers += 1;
            self.uncounted += count(words);
            if let Some(history) = &mut self.history {
                history.push_entry(item, words);
            }
        }
        states[item].pending = words;
        self.awake[0].seen = seen;
        self.depth += layers - 1;
        layers
    }
}

/// Makes some states of an item pending, and wakes it if need be.
#[inline(always)]
fn deliver<const L: usize>(
    states: &mut [ItemStates<L>],
    woken: &mut Vec<u32>,
    item: usize,
    words: ModeWords<L>,
) {
    let here = &mut states[item];
    here.pending = union(here.pending, words);
    if !is_empty(difference(words, here.seen)) {
        std::hint::cold_path();
        woken.push(item as u32);
    }
}

impl<const L: usize> Layers for Planes<L> {
    #[inline(always)]
    fn next_layer(&mut self) -> Option<Layer> {
        self.admit_woken();
        let states = self.collect() + std::mem::take(&mut self.uncounted);
        if states == 0 {
            return None;
        }
        // A sprint that has run into a dead end leaves only its states to be counted.
        if !self.awake.is_empty() {
            self.depth += 1;
            if let Some(history) = &mut self.history {
                history.push_layer(self.awake.iter().map(|entry| (entry.item, entry.words)));
            }
        }
        self.is_expanded = false;
        Some(Layer { states, complete_to: Some(self.cost()) })
    }

    #[inline(always)]
    fn take_goals(&mut self) -> Result<Option<u64>, Limit> {
        let is_met = |entry: &AwakeItem<L>| {
            self.has_goal[entry.item]
                && !is_empty(intersection(entry.words, self.goals(entry.item)))
        };
        let is_won = self.awake_with_goals > 0 && self.awake.iter().any(is_met);
        // All states of a layer are at one distance, so none comes before the goal.
        self.is_expanded = is_won;
        Ok(is_won.then(|| self.cost()))
    }

    #[inline(always)]
    fn limit_next_layer(&mut self, states: u64) {
        self.has_state_limit = states != u64::MAX;
    }

    #[inline(always)]
    fn expand(&mut self) -> Expansion {
        if self.is_expanded {
            return Expansion::Done;
        }
        self.is_expanded = true;
        if self.awake.len() == 1 && self.awake_with_goals == 0 && !self.has_state_limit {
            return Expansion::Some(self.sprint());
        }
        self.advance();
        Expansion::Some(self.awake.len() as u64)
    }

    fn bytes(&self) -> u64 {
        let fixed = Self::bytes_of(self.wiring.count_gates(), self.states.len());
        let layers = size_of_val(&self.awake[..]) + self.history.as_ref().map_or(0, History::bytes);
        fixed + layers as u64
    }
}
