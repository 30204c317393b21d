//! The layers of the search, as planes: each is pushed through every case at once.

use super::wiring::{Wiring, Words, is_empty, turns, zip};
use crate::base::bits::ones;
use crate::base::limits::Limit;
use crate::compile::planes::PlaneRules;
use crate::search::algorithm::{Expansion, Layer, Layers};

/// The most items in a layer that follows a few corridors.
const NARROW: usize = 8;
/// How many items ahead the gates are prefetched.
const LOOKAHEAD: usize = 4;

/// The states of one item. Both are in one cache line, as they are used together.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Item<const L: usize> {
    pub(super) seen: Words<L>,
    pub(super) pending: Words<L>,
}

/// Modes are worked on `L` at a time: 1 or 4.
pub struct Planes<const L: usize> {
    pub(super) rules: PlaneRules,
    pub(super) wiring: Wiring<L>,
    /// By item.
    pub(super) states: Vec<Item<L>>,
    /// The items that have pending states.
    pending: Vec<u32>,
    /// The same as a bit for each item, while a wide layer is expanded.
    touched: Vec<u64>,
    /// The items of the current layer, and their states; after those of every earlier layer if
    /// a route is wanted.
    pub(super) items: Vec<u32>,
    pub(super) words: Vec<Words<L>>,
    /// Where each layer starts in `items`.
    pub(super) layers: Vec<u32>,
    keeps_layers: bool,
    /// Whether each item has a goal state.
    has_goal: Vec<bool>,
    may_meet_goal: bool,
    is_expanded: bool,
    depth: u64,
}

impl<const L: usize> Planes<L> {
    /// Of the latest layer.
    fn cost(&self) -> u64 {
        (self.depth - 1).saturating_mul(self.rules.move_cost)
    }

    pub fn new(rules: PlaneRules, keeps_layers: bool) -> Self {
        let wiring = Wiring::new(rules.blocks, &rules.modes);
        let mut states =
            vec![Item { seen: [0; L], pending: [0; L] }; rules.blocks.len << wiring.shift];
        let mut has_goal = vec![false; states.len()];
        for (number, mode) in rules.modes.iter().enumerate() {
            for (block, _) in mode.goal.iter().enumerate().filter(|(_, cells)| **cells != 0) {
                has_goal[wiring.place(block, number).0] = true;
            }
        }
        let (block, bit) = rules.blocks.locate(rules.start);
        let (item, lane) = wiring.place(block, 0);
        states[item].pending[lane] = bit;
        let touched = vec![0; states.len().div_ceil(64)];
        Self {
            rules,
            wiring,
            states,
            pending: vec![item as u32],
            touched,
            items: Vec::new(),
            words: Vec::new(),
            layers: Vec::new(),
            keeps_layers,
            has_goal,
            may_meet_goal: false,
            is_expanded: false,
            depth: 0,
        }
    }

    /// What the tables of states take for each cell in each mode, whether it is reached or not.
    pub fn bits_a_state(&self) -> u64 {
        let states =
            self.rules.blocks.len as u64 * self.rules.modes.len() as u64 * u64::from(u64::BITS);
        (8 * size_of_val(&self.states[..]) as u64).div_ceil(states)
    }

    #[inline(always)]
    fn layer(&self) -> std::ops::Range<usize> {
        self.layers.last().map_or(0, |&start| start as usize)..self.items.len()
    }

    /// Sends the layer along every transfer. In a narrow layer most transfers are empty, and are skipped.
    /// In a wide one the processor could not guess which, so nothing depends on a branch.
    #[inline(always)]
    fn advance<const IS_WIDE: bool>(&mut self) {
        let items = &self.items[self.layer()];
        let words = &self.words[self.layer()];
        let states = &mut self.states[..];
        let touched = &mut self.touched[..];
        let mut deliver = |item: usize, words: Words<L>| {
            let here = &mut states[item];
            let new = zip(words, here.seen, |word, seen| word & !seen);
            if IS_WIDE {
                touched[item / 64] |= u64::from(!is_empty(new)) << (item % 64);
            } else if !is_empty(new) && is_empty(here.pending) {
                self.pending.push(item as u32);
            }
            here.pending = zip(here.pending, new, |old, new| old | new);
        };
        for (index, (&item, &words)) in items.iter().zip(words).enumerate() {
            if let Some(&later) = items.get(index + LOOKAHEAD).filter(|_| IS_WIDE) {
                self.wiring.prefetch(later as usize);
            }
            let (bundle, gates) = self.wiring.of(item as usize);
            let turns = turns(words);
            let mut within = [0; L];
            for transfer in &bundle.inner {
                within =
                    zip(within, transfer.forwards(transfer.admit(gates, &turns)), |a, b| a | b);
            }
            deliver(item as usize, within);
            for transfer in &bundle.outer {
                let leaving = transfer.admit(gates, &turns);
                if IS_WIDE || !is_empty(leaving) {
                    deliver(
                        (item as usize).wrapping_add_signed(transfer.distance),
                        transfer.forwards(leaving),
                    );
                }
            }
            for transfer in &bundle.far {
                let leaving = transfer.admit(gates, &turns);
                if !is_empty(leaving) {
                    deliver(
                        (item as usize).wrapping_add_signed(transfer.distance),
                        transfer.forwards(leaving),
                    );
                }
            }
        }
        for (index, word) in touched.iter_mut().enumerate().take_while(|_| IS_WIDE) {
            for bit in ones(std::mem::take(word)) {
                self.pending.push((index * 64 + bit) as u32);
            }
        }
    }

    /// The goal states among those of an entry of `items`.
    pub(super) fn goals(&self, entry: usize) -> Words<L> {
        let item = self.items[entry] as usize;
        let block = item >> self.wiring.shift;
        let bundle = item % (1 << self.wiring.shift);
        let goal = |lane: usize| {
            self.rules
                .modes
                .get(bundle * L + lane)
                .map_or(0, |mode| mode.goal[block])
        };
        std::array::from_fn(|lane| self.words[entry][lane] & goal(lane))
    }
}

impl<const L: usize> Layers for Planes<L> {
    #[inline(always)]
    fn next_layer(&mut self) -> Option<Layer> {
        if self.pending.is_empty() {
            return None;
        }
        if self.keeps_layers {
            self.layers.push(self.items.len() as u32);
        } else {
            self.items.clear();
            self.words.clear();
        }
        let mut count = 0;
        self.may_meet_goal = false;
        self.is_expanded = false;
        for &item in &self.pending {
            let here = &mut self.states[item as usize];
            let words = std::mem::replace(&mut here.pending, [0; L]);
            here.seen = zip(here.seen, words, |seen, new| seen | new);
            count += words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            self.may_meet_goal |= self.has_goal[item as usize];
            self.items.push(item);
            self.words.push(words);
        }

        self.pending.clear();
        self.depth += 1;
        Some(Layer { states: count, complete_to: Some(self.cost()) })
    }

    #[inline(always)]
    fn take_goals(&mut self) -> Result<Option<u64>, Limit> {
        self.is_expanded =
            self.may_meet_goal && self.layer().any(|entry| !is_empty(self.goals(entry)));
        Ok(self.is_expanded.then(|| self.cost()))
    }

    #[inline(always)]
    fn expand(&mut self) -> Expansion {
        if std::mem::replace(&mut self.is_expanded, true) {
            return Expansion::Done;
        }
        let layer = self.layer();
        if layer.len() > NARROW.max(self.touched.len() / 16) {
            self.advance::<true>()
        } else {
            self.advance::<false>()
        }
        Expansion::Some(layer.len() as u64)
    }

    fn bytes(&self) -> u64 {
        // The cases take about as much as the gates that were made of them.
        let fixed = 2 * self.wiring.bytes() as u64 + size_of_val(&self.states[..]) as u64;
        fixed + (size_of_val(&self.words[..]) + 4 * (self.items.len() + self.layers.len())) as u64
    }
}
