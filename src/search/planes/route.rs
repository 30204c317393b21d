//! The first best route through the kept layers.
//!
//! A pass from the last layer back *marks* the states that lie on a best route. A second pass then
//! goes forwards, and takes the first move to a marked state each time. No state is pending once the
//! search has ended, so the items' pending words serve as the marks.

use super::mode_words::{ModeWords, difference, is_empty, rotations, union};
use super::wavefront::Planes;
use crate::base::bits::ones;
use crate::base::limits::Limit;
use crate::base::processor::with_wide_vectors;
use crate::language::eval::Replay;
use crate::language::model::{Cell, State};
use crate::search::algorithm::SearchBudget;
use crate::search::searched::Searched;

impl<const L: usize> Searched for Planes<L> {
    fn retrace(&mut self, replay: &mut Replay, _: &mut SearchBudget) -> Result<(), Limit> {
        with_wide_vectors(
            #[inline(always)]
            || self.mark_best_routes(),
        );
        self.follow_marks(replay);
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

impl<const L: usize> Planes<L> {
    /// Narrows each layer to the states on a best route, last layer first, and marks them.
    #[inline(always)]
    fn mark_best_routes(&mut self) {
        let block_count = self.rules.blocks.len;
        let distances = self.wiring.block_distances();
        // Most blocks are far from every best route. Those from which no move leads to a block
        // with marks are passed over.
        let mut is_near_marks = vec![false; block_count];
        let mut has_marks = vec![false; block_count];

        let mut end = self.entry_items.len();
        for start in self.layer_starts.iter().rev().map(|&start| start as usize) {
            let is_last_layer = end == self.entry_items.len();
            for entry in start..end {
                let item = self.entry_items[entry] as usize;
                let mut on_route = if is_last_layer { self.goals(entry) } else { [0; L] };
                if is_near_marks[self.wiring.block_of(item)] {
                    // Only later layers are marked so far, and no move skips a layer.
                    on_route =
                        union(on_route, self.leading_to_marks(item, self.entry_words[entry]));
                }
                self.entry_words[entry] = on_route;
            }

            // The layer is marked only now, since a move within it is on no best route.
            for entry in start..end {
                if is_empty(self.entry_words[entry]) {
                    continue;
                }
                let item = self.entry_items[entry] as usize;
                let marks = &mut self.states[item].pending;
                *marks = union(*marks, self.entry_words[entry]);

                let block = self.wiring.block_of(item);
                if has_marks[block] {
                    continue;
                }
                has_marks[block] = true;
                for distance in &distances {
                    let source = block.wrapping_add_signed(-distance);
                    if source < block_count {
                        is_near_marks[source] = true;
                    }
                }
            }
            end = start;
        }
    }

    /// Those of some states of an item that have a move to a marked state.
    #[inline(always)]
    fn leading_to_marks(&self, item: usize, words: ModeWords<L>) -> ModeWords<L> {
        let (bundle, gates) = self.wiring.bundle_and_gates(item);
        let rotations = rotations(words);
        let mut leading = [0; L];
        for transfers in [&bundle.inner, &bundle.outer, &bundle.far] {
            for transfer in transfers {
                let leaving = transfer.admit(gates, &rotations);
                if !is_empty(leaving) {
                    let marked = self.states[transfer.target(item)].pending;
                    leading = union(leading, transfer.backwards(leaving, marked));
                }
            }
        }
        leading
    }

    #[inline]
    fn is_marked(&self, cell: Cell, mode: usize) -> bool {
        let (block, bit) = self.rules.blocks.locate(cell);
        let address = self.wiring.address(block, mode);
        self.states[address.item].pending[address.lane] & bit != 0
    }

    /// Makes the moves of the first route that keeps to marked states.
    fn follow_marks(&mut self, replay: &mut Replay) {
        let mut cell = self.rules.start;
        let mut mode = 0;
        replay.reserve(self.layer_starts.len());
        for starts in self.layer_starts.windows(2) {
            // With this layer and all before it unmarked, a marked successor is in the next.
            for entry in starts[0] as usize..starts[1] as usize {
                let marks = &mut self.states[self.entry_items[entry] as usize].pending;
                *marks = difference(*marks, self.entry_words[entry]);
            }

            // The cases are in the order of the tie-break.
            let (block, bit) = self.rules.blocks.locate(cell);
            let case = self.rules.modes[mode]
                .cases
                .iter()
                .filter(|case| case.cells[block] & bit != 0)
                .find(|case| self.is_marked(cell + case.offset, case.to))
                .expect("a marked state has a marked successor");
            // The caller checks that the replay has come to the goal.
            if replay.make(&case.choice).is_err() {
                return;
            }
            cell = cell + case.offset;
            mode = case.to;
        }
    }
}
