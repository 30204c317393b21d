//! The layers of the search, as planes: each is pushed through every case at once.

use std::ops::Range;

use super::mode_words::{ModeWords, difference, is_empty, rotations, union};
use super::wiring::Wiring;
use crate::base::bits::ones;
use crate::base::limits::Limit;
use crate::compile::planes::PlaneRules;
use crate::search::algorithm::{Expansion, Layer, Layers};

/// A layer of no more items than this follows a few corridors, and is *narrow*. Others are *wide*.
const MOST_NARROW_ITEMS: usize = 8;
/// After a wide layer, all of `touched` is read. So a layer is also narrow unless it has an item for
/// every so many of those words.
const TOUCHED_WORDS_PER_WIDE_ITEM: usize = 16;
/// How many items ahead the gates are prefetched. They must arrive before they are needed, but not so
/// early that they leave the cache again.
const LOOKAHEAD: usize = 4;

/// The states of one item. Both sets are in one cache line, as they are used together.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct ItemStates<const L: usize> {
    /// Those of all layers so far.
    pub(super) seen: ModeWords<L>,
    /// Those of the next layer.
    pub(super) pending: ModeWords<L>,
}

/// A breadth-first search on bit planes. It works on `L` modes at a time: 1 or 4.
///
/// A layer is a run of *entries*, each of which is an item and the layer's states in it.
pub struct Planes<const L: usize> {
    pub(super) rules: PlaneRules,
    pub(super) wiring: Wiring<L>,
    /// The states of each item.
    pub(super) states: Vec<ItemStates<L>>,
    /// The items that have pending states.
    pending_items: Vec<u32>,
    /// The same as a bit for each item, while a wide layer is expanded.
    touched: Vec<u64>,
    /// The item of each entry of the current layer. If a route is wanted, the entries of every
    /// earlier layer come before them.
    pub(super) entry_items: Vec<u32>,
    /// The states of each of those entries.
    pub(super) entry_words: Vec<ModeWords<L>>,
    /// The first entry of each layer, if layers are kept.
    pub(super) layer_starts: Vec<u32>,
    keeps_layers: bool,
    /// Whether each item has a goal state.
    has_goal: Vec<bool>,
    /// Whether the current layer has such an item.
    may_meet_goal: bool,
    /// Whether the current layer needs no more expanding.
    is_expanded: bool,
    /// How many layers have been made.
    depth: u64,
}

impl<const L: usize> Planes<L> {
    /// A route can be retraced only if it `keeps_layers`.
    pub fn new(rules: PlaneRules, keeps_layers: bool) -> Self {
        let wiring = Wiring::new(rules.blocks, &rules.modes);
        let item_count = wiring.count_items(rules.blocks.len);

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
            rules,
            wiring,
            states,
            pending_items: vec![start.item as u32],
            touched: vec![0; item_count.div_ceil(64)],
            entry_items: Vec::new(),
            entry_words: Vec::new(),
            layer_starts: Vec::new(),
            keeps_layers,
            has_goal,
            may_meet_goal: false,
            is_expanded: false,
            depth: 0,
        }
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

    /// The entries of the current layer.
    #[inline(always)]
    fn layer(&self) -> Range<usize> {
        let start = self.layer_starts.last().map_or(0, |&start| start as usize);
        start..self.entry_items.len()
    }

    /// Sends the layer along every transfer. In a narrow layer most transfers are empty, and are skipped.
    /// In a wide one the processor could not guess which, so nothing depends on a branch.
    #[inline(always)]
    fn advance<const IS_WIDE: bool>(&mut self) {
        let items = &self.entry_items[self.layer()];
        let words = &self.entry_words[self.layer()];
        let states = &mut self.states[..];
        let touched = &mut self.touched[..];

        // Makes pending those of some states that have not been seen.
        let mut deliver = |item: usize, words: ModeWords<L>| {
            let here = &mut states[item];
            let new = difference(words, here.seen);
            if IS_WIDE {
                touched[item / 64] |= u64::from(!is_empty(new)) << (item % 64);
            } else if !is_empty(new) && is_empty(here.pending) {
                self.pending_items.push(item as u32);
            }
            here.pending = union(here.pending, new);
        };

        for (index, (&item, &words)) in items.iter().zip(words).enumerate() {
            if IS_WIDE && let Some(&later) = items.get(index + LOOKAHEAD) {
                self.wiring.prefetch(later as usize);
            }
            let item = item as usize;
            let (bundle, gates) = self.wiring.bundle_and_gates(item);
            let rotations = rotations(words);

            let mut within = [0; L];
            for transfer in &bundle.inner {
                within = union(within, transfer.forwards(transfer.admit(gates, &rotations)));
            }
            deliver(item, within);
            for transfer in &bundle.outer {
                let leaving = transfer.admit(gates, &rotations);
                if IS_WIDE || !is_empty(leaving) {
                    deliver(transfer.target(item), transfer.forwards(leaving));
                }
            }
            for transfer in &bundle.far {
                let leaving = transfer.admit(gates, &rotations);
                if !is_empty(leaving) {
                    deliver(transfer.target(item), transfer.forwards(leaving));
                }
            }
        }

        if IS_WIDE {
            for (index, word) in touched.iter_mut().enumerate() {
                for bit in ones(std::mem::take(word)) {
                    self.pending_items.push((index * 64 + bit) as u32);
                }
            }
        }
    }

    /// The goal states among those of an entry.
    pub(super) fn goals(&self, entry: usize) -> ModeWords<L> {
        let item = self.entry_items[entry] as usize;
        let block = self.wiring.block_of(item);
        let first_mode = self.wiring.bundle_of(item) * L;
        std::array::from_fn(|lane| {
            // The last bundle may have fewer modes than lanes.
            let goal = self
                .rules
                .modes
                .get(first_mode + lane)
                .map_or(0, |mode| mode.goal[block]);
            self.entry_words[entry][lane] & goal
        })
    }
}

impl<const L: usize> Layers for Planes<L> {
    #[inline(always)]
    fn next_layer(&mut self) -> Option<Layer> {
        if self.pending_items.is_empty() {
            return None;
        }
        if self.keeps_layers {
            self.layer_starts.push(self.entry_items.len() as u32);
        } else {
            self.entry_items.clear();
            self.entry_words.clear();
        }

        let mut count = 0;
        self.may_meet_goal = false;
        self.is_expanded = false;
        for &item in &self.pending_items {
            let here = &mut self.states[item as usize];
            let words = std::mem::replace(&mut here.pending, [0; L]);
            here.seen = union(here.seen, words);
            count += words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            self.may_meet_goal |= self.has_goal[item as usize];
            self.entry_items.push(item);
            self.entry_words.push(words);
        }

        self.pending_items.clear();
        self.depth += 1;
        Some(Layer { states: count, complete_to: Some(self.cost()) })
    }

    #[inline(always)]
    fn take_goals(&mut self) -> Result<Option<u64>, Limit> {
        let is_won = self.may_meet_goal && self.layer().any(|entry| !is_empty(self.goals(entry)));
        // All states of a layer are at one distance, so none comes before the goal.
        self.is_expanded = is_won;
        Ok(is_won.then(|| self.cost()))
    }

    #[inline(always)]
    fn expand(&mut self) -> Expansion {
        if self.is_expanded {
            return Expansion::Done;
        }
        self.is_expanded = true;
        let items = self.layer().len();
        if items > MOST_NARROW_ITEMS.max(self.touched.len() / TOUCHED_WORDS_PER_WIDE_ITEM) {
            self.advance::<true>();
        } else {
            self.advance::<false>();
        }
        Expansion::Some(items as u64)
    }

    fn bytes(&self) -> u64 {
        // The cases take about as much as the gates that were made of them.
        let fixed = 2 * self.wiring.bytes() as u64 + size_of_val(&self.states[..]) as u64;
        let layers = size_of_val(&self.entry_words[..])
            + size_of_val(&self.entry_items[..])
            + size_of_val(&self.layer_starts[..]);
        fixed + layers as u64
    }
}
