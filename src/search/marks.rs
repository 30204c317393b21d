//! A bit for each state.

use super::space::StateId;
use crate::bits::ones;

/// Unlike a general bit set, it starts as untouched zero pages, so a sparse one costs little.
#[derive(Default)]
pub struct Marks(Vec<u64>);

impl Marks {
    pub fn new(bound: usize) -> Self {
        Self(vec![0; bound.div_ceil(64)])
    }

    pub fn of(states: impl Iterator<Item = StateId>, bound: usize) -> Self {
        let mut marks = Self::new(bound);
        states.for_each(|state| _ = marks.mark(state));
        marks
    }

    #[inline]
    pub fn grow(&mut self, bound: usize) {
        if bound > self.0.len() * 64 {
            self.0.resize(bound.div_ceil(64), 0);
        }
    }

    #[inline(always)]
    pub fn has(&self, state: StateId) -> bool {
        self.0[state as usize / 64] >> (state % 64) & 1 == 1
    }

    /// Whether it was not marked before.
    #[inline(always)]
    pub fn mark(&mut self, state: StateId) -> bool {
        let is_new = !self.has(state);
        self.0[state as usize / 64] |= 1 << (state % 64);
        is_new
    }

    pub fn iter(&self) -> impl Iterator<Item = StateId> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| (index * 64 + bit) as StateId))
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }
}
