//! The first best route through the kept layers.
//!
//! A pass from the last layer back *marks* the states that lie on a best route. A second pass then
//! goes forwards, and takes the first move to a marked state each time. The search has ended, so the
//! items' pending words are free to serve as the marks.

use super::history::History;
use super::mode_words::{ModeWords, count, difference, intersection, is_empty, union};
use super::wavefront::Planes;
use super::wiring::Wiring;
use crate::base::bits::ones;
use crate::base::limits::Limit;
use crate::base::processor::with_wide_vectors;
use crate::language::eval::Replay;
use crate::language::model::State;
use crate::search::algorithm::SearchBudget;
use crate::search::searched::Searched;

impl<const L: usize> Searched for Planes<L> {
    fn retrace(&mut self, replay: &mut Replay, _: &mut SearchBudget) -> Result<(), Limit> {
        let mut history = self.history.take().expect("the layers are kept for a route");
        with_wide_vectors(
            #[inline(always)]
            || self.mark_best_routes(&mut history),
        );
        self.follow_marks(&history, replay);
        Ok(())
    }

    fn visit_states(&self, visit: &mut dyn FnMut(&State)) {
        for (number, mode) in self.rules.modes.iter().enumerate() {
            let mut state = mode.sample.clone();
            for block in 0..self.rules.blocks.len {
                let address = self.wiring.address(block, number);
                for bit in ones(self.states[address.item].seen[address.lane]) {
                    state.move_to(0, self.rules.blocks.cell(block, bit as u32));
                    visit(&state);
                }
            }
        }
    }
}

/// Where the marks are. Most blocks are far from every best route, and can be passed over.
struct MarkedBlocks {
    has_marks: Vec<bool>,
    /// Whether some move may lead from each block to one that has marks.
    is_near: Vec<bool>,
    /// Each number of blocks by which a move may go on.
    distances: Vec<isize>,
}

impl MarkedBlocks {
    fn new<const L: usize>(blocks: usize, wiring: &Wiring<L>) -> Self {
        let distances = wiring.block_distances();
        Self { has_marks: vec![false; blocks], is_near: vec![false; blocks], distances }
    }

    #[inline(always)]
    fn insert(&mut self, block: usize) {
        if self.has_marks[block] {
            return;
        }
        self.has_marks[block] = true;
        for distance in &self.distances {
            if let Some(is_near) = self.is_near.get_mut(block.wrapping_add_signed(-distance)) {
                *is_near = true;
            }
        }
    }
}

impl<const L: usize> Planes<L> {
    /// Narrows each layer to the states on a best route, last layer first, and marks them. The
    /// entries that keep some states are moved together at the end.
    #[inline(always)]
    fn mark_best_routes(&mut self, history: &mut History<L>) {
        for states in &mut self.states {
            states.pending = [0; L];
        }
        let mut marked_blocks = MarkedBlocks::new(self.rules.blocks.len, &self.wiring);
        let items = &mut history.items[..];
        let words = &mut history.words[..items.len()];
        let mut end = items.len();
        let mut first_kept = end;
        for start in history.starts.iter_mut().rev() {
            let entries = *start as usize..end;
            let is_last_layer = end == items.len();
            // Every route passes through each layer, and so through a layer's only state.
            let is_one_state = entries.len() == 1 && count(words[entries.start]) == 1;
            let end_of_kept = first_kept;
            end = entries.start;
            for entry in entries.rev() {
                let item = items[entry] as usize;
                let on_route = if is_one_state {
                    words[entry]
                } else if is_last_layer {
                    intersection(words[entry], self.goals(item))
                } else if marked_blocks.is_near[self.wiring.block_of(item)] {
                    // Only later layers are marked so far, and no move skips a layer.
                    intersection(words[entry], self.leading_to_marks(item))
                } else {
                    continue;
                };
                if !is_empty(on_route) {
                    first_kept -= 1;
                    items[first_kept] = item as u32;
                    words[first_kept] = on_route;
                }
            }

            // The layer is marked only now, since a move within it is on no best route.
            for entry in first_kept..end_of_kept {
                let item = items[entry] as usize;
                let marks = &mut self.states[item].pending;
                *marks = union(*marks, words[entry]);
                marked_blocks.insert(self.wiring.block_of(item));
            }
            *start = first_kept as u32;
        }
    }

    /// The states of an item that have a move to a marked state.
    #[inline(always)]
    fn leading_to_marks(&self, item: usize) -> ModeWords<L> {
        self.wiring.sources(
            item,
            #[inline(always)]
            |target| match self.states.get(target) {
                Some(states) => states.pending,
                None => [0; L],
            },
        )
    }

    /// Whether a state is marked, which is given by its block, its bit and its mode.
    #[inline(always)]
    fn is_marked(&self, block: usize, bit: u64, mode: usize) -> bool {
        let address = self.wiring.address(block, mode);
        self.states[address.item].pending[address.lane] & bit != 0
    }

    /// Makes the moves of the first route that keeps to marked states.
    fn follow_marks(&mut self, history: &History<L>, replay: &mut Replay) {
        let mut cell = self.rules.start;
        let (mut block, mut bit) = self.rules.blocks.locate(cell);
        let mut mode = 0;
        replay.reserve(history.starts.len());
        for entries in history.inner_layers() {
            // With this layer and all before it unmarked, a marked successor is in the next.
            for entry in entries {
                let marks = &mut self.states[history.items[entry] as usize].pending;
                *marks = difference(*marks, history.words[entry]);
            }

            // The cases are in the order of the tie-break.
            let mut cases = self.rules.modes[mode].cases.iter();
            let case = loop {
                let case = cases.next().expect("a marked state has a marked successor");
                if case.cells[block] & bit == 0 {
                    continue;
                }
                let (next_block, next_bit) = self.rules.blocks.locate(cell.beside(case.offset));
                if self.is_marked(next_block, next_bit, case.to) {
                    block = next_block;
                    bit = next_bit;
                    break case;
                }
            };
            // The caller checks that the replay has come to the goal.
            if replay.make(&case.choice).is_err() {
                return;
            }
            cell = cell.beside(case.offset);
            mode = case.to;
        }
    }
}
