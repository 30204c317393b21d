//! The first best route through the kept layers.
//!
//! A pass from the last layer back *marks* the states that lie on a best route. A second pass then
//! goes forwards, and takes the first move to a marked state each time. The search has ended, so the
//! items' pending words are free to serve as the marks.

use super::history::Volume;
use super::mode_words::{ModeWords, count, difference, intersection, is_empty, union};
use super::wavefront::Planes;
use super::wiring::Wiring;
use crate::base::bits::ones;
use crate::base::limits::Limit;
use crate::base::processor::with_wide_vectors;
use crate::compile::planes::Blocks;
use crate::language::eval::Replay;
use crate::language::model::{Cell, Move, State};
use crate::search::algorithm::SearchBudget;
use crate::search::searched::Searched;

impl<const L: usize> Searched for Planes<L> {
    fn retrace(&mut self, replay: &mut Replay, _: &mut SearchBudget) -> Result<(), Limit> {
        let history = self.history.take().expect("the layers are kept for a route");
        let mut volumes = history.into_volumes();
        for states in &mut self.states {
            states.pending = [0; L];
        }
        let mut marked_blocks = MarkedBlocks::new(self.rules.blocks.len, &self.wiring);
        for volume in volumes.iter_mut().rev() {
            with_wide_vectors(
                #[inline(always)]
                || self.mark_best_routes(volume, &mut marked_blocks),
            );
        }
        self.follow_marks(&volumes, replay);
        Ok(())
    }

    fn visit_states(&self, visit: &mut dyn FnMut(&State)) {
        assert!(self.is_asleep(), "an item that is awake seems to have seen every state");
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

/// One state, and where its cell is in a plane.
#[derive(Clone, Copy)]
struct LocatedState {
    cell: Cell,
    mode: usize,
    block: usize,
    bit: u64,
}

impl LocatedState {
    #[inline(always)]
    fn new(blocks: &Blocks, cell: Cell, mode: usize) -> Self {
        let (block, bit) = blocks.locate(cell);
        Self { cell, mode, block, bit }
    }
}

/// Where the marks are. Most blocks are far from every best route, and can be passed over.
struct MarkedBlocks {
    is_empty: bool,
    has_marks: Vec<bool>,
    /// Whether some move may lead from each block to one that has marks.
    is_near: Vec<bool>,
    /// Each number of blocks by which a move may go on.
    distances: Vec<isize>,
}

impl MarkedBlocks {
    fn new<const L: usize>(blocks: usize, wiring: &Wiring<L>) -> Self {
        let distances = wiring.block_distances();
        Self {
            is_empty: true,
            has_marks: vec![false; blocks],
            is_near: vec![false; blocks],
            distances,
        }
    }

    #[inline(always)]
    fn insert(&mut self, block: usize) {
        if self.has_marks[block] {
            return;
        }
        self.is_empty = false;
        self.has_marks[block] = true;
        for distance in &self.distances {
            if let Some(is_near) = self.is_near.get_mut(block.wrapping_add_signed(-distance)) {
                *is_near = true;
            }
        }
    }
}

impl<const L: usize> Planes<L> {
    /// Narrows each layer of a volume to the states on a best route, last layer first, and marks them. The
    /// entries that keep some states are moved together at its end.
    #[inline(always)]
    fn mark_best_routes(&mut self, volume: &mut Volume<L>, marked_blocks: &mut MarkedBlocks) {
        let items = &mut volume.items[..];
        let words = &mut volume.words[..items.len()];
        let mut end = items.len();
        let mut first_kept = end;
        for start in volume.starts.iter_mut().rev() {
            let entries = *start as usize..end;
            let is_last_layer = marked_blocks.is_empty;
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

    /// Whether a state is marked.
    #[inline(always)]
    fn is_marked(&self, state: LocatedState) -> bool {
        let address = self.wiring.address(state.block, state.mode);
        self.states[address.item].pending[address.lane] & state.bit != 0
    }

    /// Makes the moves of the first route that keeps to marked states.
    fn follow_marks(&mut self, volumes: &[Volume<L>], replay: &mut Replay) {
        let layers: usize = volumes.iter().map(|volume| volume.starts.len()).sum();
        replay.reserve(layers);
        let mut here = LocatedState::new(&self.rules.blocks, self.rules.start, 0);
        for volume in volumes {
            for layer in 0..volume.starts.len() {
                // With this layer and all before it unmarked, a marked successor is in the next.
                for entry in volume.layer(layer) {
                    let marks = &mut self.states[volume.items[entry] as usize].pending;
                    *marks = difference(*marks, volume.words[entry]);
                }
                // Only the last layer has no such move. The caller checks that it holds a goal.
                let Some((choice, next)) = self.first_move_to_a_mark(here) else { return };
                if replay.make(choice).is_err() {
                    return;
                }
                here = next;
            }
        }
    }

    /// The first move in the order of the tie-break that leads to a marked state, and that state.
    #[inline(always)]
    fn first_move_to_a_mark(&self, from: LocatedState) -> Option<(&Move, LocatedState)> {
        for case in &self.rules.modes[from.mode].cases {
            if case.cells[from.block] & from.bit == 0 {
                continue;
            }
            let next =
                LocatedState::new(&self.rules.blocks, from.cell.beside(case.offset), case.to);
            if self.is_marked(next) {
                return Some((&case.choice, next));
            }
        }
        None
    }
}
