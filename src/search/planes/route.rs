//! The first best route through the kept layers. The items' pending words serve as marks.

use super::wavefront::Planes;
use super::wiring::{is_empty, turns, zip};
use crate::base::bits::ones;
use crate::base::limits::Limit;
use crate::base::processor::with_wide_vectors;
use crate::language::eval::Replay;
use crate::language::model::State;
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
                let (item, lane) = self.wiring.place(block, number);
                for bit in ones(self.states[item].seen[lane]) {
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
        let mut end = self.items.len();
        let blocks = self.rules.blocks;
        let distances = self.wiring.block_distances();
        // Most blocks are far from every best route.
        let mut is_near_marks = vec![false; blocks.len];
        let mut has_marks = vec![false; blocks.len];
        for start in self.layers.iter().rev().map(|&start| start as usize) {
            for entry in start..end {
                let item = self.items[entry] as usize;
                let mut onward = if end == self.items.len() { self.goals(entry) } else { [0; L] };
                if !is_near_marks[item >> self.wiring.shift] {
                    self.words[entry] = onward;
                    continue;
                }
                // Only later layers are marked so far, and no move skips a layer.
                let (bundle, gates) = self.wiring.of(item);
                let turns = turns(self.words[entry]);
                for transfers in [&bundle.inner, &bundle.outer, &bundle.far] {
                    for transfer in transfers {
                        let leaving = transfer.admit(gates, &turns);
                        if !is_empty(leaving) {
                            let marked =
                                self.states[item.wrapping_add_signed(transfer.distance)].pending;
                            onward = zip(onward, transfer.backwards(leaving, marked), |a, b| a | b);
                        }
                    }
                }
                self.words[entry] = onward;
            }
            for entry in (start..end).filter(|&entry| !is_empty(self.words[entry])) {
                let item = self.items[entry] as usize;
                let marks = &mut self.states[item].pending;
                let block = item >> self.wiring.shift;
                *marks = zip(*marks, self.words[entry], |a, b| a | b);
                if !std::mem::replace(&mut has_marks[block], true) {
                    let sources =
                        distances.iter().map(|distance| block.wrapping_add_signed(-distance));
                    for source in sources.filter(|&source| source < blocks.len) {
                        is_near_marks[source] = true;
                    }
                }
            }
            end = start;
        }
    }

    fn follow_marks(&mut self, replay: &mut Replay) {
        let blocks = self.rules.blocks;
        let mut cell = self.rules.start;
        let mut mode = 0;
        replay.reserve(self.layers.len());
        for layer in self.layers.windows(2) {
            // With this layer and all before it unmarked, a marked successor is in the next.
            for entry in layer[0] as usize..layer[1] as usize {
                let marks = &mut self.states[self.items[entry] as usize].pending;
                *marks = zip(*marks, self.words[entry], |marks, here| marks & !here);
            }
            let (block, bit) = blocks.locate(cell);
            let mut possible = self.rules.modes[mode]
                .cases
                .iter()
                .filter(|case| case.cells[block] & bit != 0);
            let best = possible.find(|case| {
                let (block, bit) = blocks.locate(cell + case.offset);
                let (item, lane) = self.wiring.place(block, case.to);
                self.states[item].pending[lane] & bit != 0
            });
            let case = best.expect("a marked state has a marked successor");
            if replay.make(&case.choice).is_err() {
                return;
            }
            cell = cell + case.offset;
            mode = case.to;
        }
    }
}
