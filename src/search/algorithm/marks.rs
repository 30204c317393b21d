//! A bit for each state.

use super::space::StateId;
use crate::base::bits::ones;

/// Unlike a general bit set, it starts as untouched zero pages, so a sparse one costs little.
/// It grows as it must.
#[derive(Default)]
pub struct Marks(Vec<u64>);

impl Marks {
    pub fn new(bound: usize) -> Self {
        Self(vec![0; bound.div_ceil(64)])
    }

    pub fn of(states: impl Iterator<Item = StateId>, bound: usize) -> Self {
        let mut marks = Self::new(bound);
        for state in states {
            _ = marks.mark(state);
        }
        marks
    }

    #[inline(always)]
    pub fn has(&self, state: StateId) -> bool {
        !self.lacks()(state)
    }

    /// A test for a loop, which need not look at `self` again.
    #[inline(always)]
    pub fn lacks(&self) -> impl Fn(StateId) -> bool + Copy + Sync {
        let words = &self.0[..];
        move |state| {
            words
                .get(state as usize / 64)
                .is_none_or(|word| word >> (state % 64) & 1 == 0)
        }
    }

    /// Whether it was not marked before.
    #[inline(always)]
    pub fn mark(&mut self, state: StateId) -> bool {
        self.mark_if(state, true)
    }

    #[inline(always)]
    pub fn mark_if(&mut self, state: StateId, is_due: bool) -> bool {
        let word = match self.0.get_mut(state as usize / 64) {
            Some(word) => word,
            None => self.grow_to(state as usize / 64),
        };
        std::mem::replace(word, *word | u64::from(is_due) << (state % 64)) >> (state % 64) & 1 == 0
    }

    #[cold]
    fn grow_to(&mut self, word: usize) -> &mut u64 {
        self.0.resize(word + 64, 0);
        &mut self.0[word]
    }

    pub fn iter(&self) -> impl Iterator<Item = StateId> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| (index * 64 + bit) as StateId))
    }

    /// How many states are marked, and a function that gives each its place among them.
    pub fn places(&self) -> (usize, impl Fn(StateId) -> usize) {
        let mut count = 0;
        let mut before = Vec::with_capacity(self.0.len());
        for word in &self.0 {
            before.push(count);
            count += word.count_ones();
        }
        (count as usize, move |state| {
            let word = state as usize / 64;
            (before[word] + (self.0[word] & !(u64::MAX << (state % 64))).count_ones()) as usize
        })
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }
}
