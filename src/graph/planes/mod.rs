//! Sets of states as bit planes, so that one AND and one shift advance up to 256 of them.
//!
//! This storage serves a single one-cell piece whose moves all cost the same. A state is the
//! piece's cell and a *mode*, which is everything else.

mod blocks;
mod route;
mod wiring;

use std::rc::Rc;

pub use blocks::{Blocks, Plane, SIDE};

use super::processor::with_wide_vectors;
use super::{Expansion, Graph, Layer, Searched, ones};
use crate::eval::Replay;
use crate::model::{Cell, Move, State};
use wiring::{Wiring, Words, is_empty, turns, zip};

/// The most items in a layer that follows a few corridors.
const NARROW: usize = 8;
/// How many items ahead the gates are prefetched.
const LOOKAHEAD: usize = 4;

/// A level's rules, as sets of cells.
pub struct Chart {
    pub blocks: Blocks,
    /// The first is the start's.
    pub modes: Vec<Mode>,
    pub start: Cell,
    pub move_cost: u64,
}

pub struct Mode {
    /// A state with this mode.
    pub sample: State,
    /// In the order of the tie-break.
    pub cases: Vec<Case>,
    pub goal: Rc<Plane>,
}

/// From each of these cells, this move shifts the piece by this offset, into that mode.
pub struct Case {
    pub choice: Move,
    pub cells: Rc<Plane>,
    pub offset: Cell,
    pub to: usize,
}

/// Both in one cache line, as they are used together.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slot<const L: usize> {
    seen: Words<L>,
    pending: Words<L>,
}

/// Modes are worked on `L` at a time: 1 or 4.
pub struct Planes<const L: usize> {
    chart: Chart,
    wiring: Wiring<L>,
    slots: Vec<Slot<L>>,
    /// The items that have pending states.
    pending: Vec<u32>,
    /// The same as a bit for each item, while a wide layer is expanded.
    touched: Vec<u64>,
    /// The items of the current layer, and their states; after those of every earlier layer if
    /// a route is wanted.
    items: Vec<u32>,
    words: Vec<Words<L>>,
    /// Where each layer starts in `items`.
    layers: Vec<u32>,
    keeps_layers: bool,
    /// Whether each item has a goal state.
    has_goal: Vec<bool>,
    may_meet_goal: bool,
    is_expanded: bool,
    depth: u64,
}

impl<const L: usize> Planes<L> {
    pub fn new(chart: Chart, keeps_layers: bool) -> Self {
        let wiring = Wiring::new(chart.blocks, &chart.modes);
        let mut slots =
            vec![Slot { seen: [0; L], pending: [0; L] }; chart.blocks.len << wiring.shift];
        let mut has_goal = vec![false; slots.len()];
        for (number, mode) in chart.modes.iter().enumerate() {
            for (block, _) in mode.goal.iter().enumerate().filter(|(_, cells)| **cells != 0) {
                has_goal[wiring.place(block, number).0] = true;
            }
        }
        let (block, bit) = chart.blocks.locate(chart.start);
        let (item, lane) = wiring.place(block, 0);
        slots[item].pending[lane] = bit;
        let touched = vec![0; slots.len().div_ceil(64)];
        Self {
            chart,
            wiring,
            slots,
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

    #[inline(always)]
    fn layer(&self) -> std::ops::Range<usize> {
        self.layers.last().map_or(0, |&start| start as usize)..self.items.len()
    }

    /// Sends the layer along every flow. In a narrow layer most flows are empty, and are skipped.
    /// In a wide one the processor could not guess which, so nothing depends on a branch.
    #[inline(always)]
    fn advance<const IS_WIDE: bool>(&mut self) {
        let (items, words) = (&self.items[self.layer()], &self.words[self.layer()]);
        let (slots, touched) = (&mut self.slots[..], &mut self.touched[..]);
        let mut deliver = |item: usize, words: Words<L>| {
            let slot = &mut slots[item];
            let new = zip(words, slot.seen, |word, seen| word & !seen);
            if IS_WIDE {
                touched[item / 64] |= u64::from(!is_empty(new)) << (item % 64);
            } else if !is_empty(new) && is_empty(slot.pending) {
                self.pending.push(item as u32);
            }
            slot.pending = zip(slot.pending, new, |old, new| old | new);
        };
        for (index, (&item, &words)) in items.iter().zip(words).enumerate() {
            if let Some(&later) = items.get(index + LOOKAHEAD).filter(|_| IS_WIDE) {
                self.wiring.prefetch(later as usize);
            }
            let ((bundle, gates), turns) = (self.wiring.of(item as usize), turns(words));
            let mut within = [0; L];
            for flow in &bundle.inner {
                within = zip(within, flow.forwards(flow.admit(gates, &turns)), |a, b| a | b);
            }
            deliver(item as usize, within);
            for flow in &bundle.outer {
                let leaving = flow.admit(gates, &turns);
                if IS_WIDE || !is_empty(leaving) {
                    deliver(
                        (item as usize).wrapping_add_signed(flow.distance),
                        flow.forwards(leaving),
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
    fn goals(&self, entry: usize) -> Words<L> {
        let item = self.items[entry] as usize;
        let (block, bundle) = (item >> self.wiring.shift, item % (1 << self.wiring.shift));
        let goal = |lane: usize| {
            self.chart.modes.get(bundle * L + lane).map_or(0, |mode| mode.goal[block])
        };
        std::array::from_fn(|lane| self.words[entry][lane] & goal(lane))
    }
}

impl<const L: usize> Graph for Planes<L> {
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
        let mut states = 0;
        (self.may_meet_goal, self.is_expanded) = (false, false);
        for &item in &self.pending {
            let slot = &mut self.slots[item as usize];
            let words = std::mem::replace(&mut slot.pending, [0; L]);
            slot.seen = zip(slot.seen, words, |seen, new| seen | new);
            states += words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            self.may_meet_goal |= self.has_goal[item as usize];
            self.items.push(item);
            self.words.push(words);
        }

        self.pending.clear();
        self.depth += 1;
        let cost = (self.depth - 1).saturating_mul(self.chart.move_cost);
        Some(Layer { cost, states, is_last_of_cost: true })
    }

    #[inline(always)]
    fn take_goals(&mut self) -> bool {
        self.is_expanded =
            self.may_meet_goal && self.layer().any(|entry| !is_empty(self.goals(entry)));
        self.is_expanded
    }

    #[inline(always)]
    fn expand(&mut self) -> Expansion {
        if std::mem::replace(&mut self.is_expanded, true) {
            return Expansion::Done;
        }
        let layer = self.layer();
        match layer.len() > NARROW.max(self.touched.len() / 16) {
            true => self.advance::<true>(),
            false => self.advance::<false>(),
        }
        Expansion::Some(layer.len() as u64)
    }

    fn bytes(&self) -> u64 {
        // The cases take about as much as the gates that were made of them.
        let fixed = 2 * self.wiring.bytes() + size_of_val(&self.slots[..]);
        (fixed + size_of_val(&self.words[..]) + 4 * (self.items.len() + self.layers.len())) as u64
    }
}

impl<const L: usize> Searched for Planes<L> {
    fn retrace(&mut self, replay: &mut Replay) {
        with_wide_vectors(
            #[inline(always)]
            || self.mark_best_routes(),
        );
        self.follow_marks(replay);
    }

    fn visit_states(&self, visit: &mut dyn FnMut(&State) -> bool) {
        for (number, mode) in self.chart.modes.iter().enumerate() {
            let mut state = mode.sample.clone();
            for block in 0..self.chart.blocks.len {
                let (item, lane) = self.wiring.place(block, number);
                for bit in ones(self.slots[item].seen[lane]) {
                    state.places[0].cell = self.chart.blocks.cell(block, bit as u32);
                    if !visit(&state) {
                        return;
                    }
                }
            }
        }
    }
}
