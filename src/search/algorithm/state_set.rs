//! A set of states, as a bit for each number.

use super::space::StateId;
use crate::base::bits::ones;

/// A set that must grow takes this many words more than it needs, so that it grows less often.
const SPARE_WORDS: usize = 64;

/// Unlike a general bit set, it starts as untouched zero pages, so a sparse one costs little.
/// It grows as it must.
#[derive(Default)]
pub struct StateSet {
    words: Vec<u64>,
}

/// Numbers the members of a `StateSet` from 0, without gaps.
pub struct DenseNumbers<'s> {
    set: &'s StateSet,
    /// For each word of the set, how many members the words before it have.
    members_before: Vec<u32>,
    /// How many members there are.
    pub count: usize,
}

impl StateSet {
    /// An empty set, with room for the states below `id_limit`.
    pub fn new(id_limit: usize) -> Self {
        Self { words: vec![0; id_limit.div_ceil(64)] }
    }

    pub fn of(states: impl Iterator<Item = StateId>, id_limit: usize) -> Self {
        let mut set = Self::new(id_limit);
        for state in states {
            set.insert(state);
        }
        set
    }

    #[inline(always)]
    pub fn contains(&self, state: StateId) -> bool {
        !self.lacks()(state)
    }

    /// A test of whether a state is outside the set. It holds the words as a slice, which a loop
    /// can keep in registers.
    #[inline(always)]
    pub fn lacks(&self) -> impl Fn(StateId) -> bool + Copy + Sync {
        let words = &self.words[..];
        move |state| {
            let word = words.get(state as usize / 64).unwrap_or(&0);
            word >> (state % 64) & 1 == 0
        }
    }

    /// Returns whether the state is new to the set.
    #[inline(always)]
    pub fn insert(&mut self, state: StateId) -> bool {
        self.insert_if(state, true)
    }

    /// Inserts a state if `is_due`, with no branch on that. Returns whether the set lacked it.
    #[inline(always)]
    pub fn insert_if(&mut self, state: StateId, is_due: bool) -> bool {
        let index = state as usize / 64;
        let word = match self.words.get_mut(index) {
            Some(word) => word,
            None => self.grow_to(index),
        };
        let old = *word;
        *word = old | u64::from(is_due) << (state % 64);
        old >> (state % 64) & 1 == 0
    }

    pub fn remove(&mut self, state: StateId) {
        if let Some(word) = self.words.get_mut(state as usize / 64) {
            *word &= !(1 << (state % 64));
        }
    }

    #[cold]
    fn grow_to(&mut self, index: usize) -> &mut u64 {
        self.words.resize(index + SPARE_WORDS, 0);
        &mut self.words[index]
    }

    pub fn renumber(&mut self, new_ids: &[StateId], id_limit: usize) {
        *self = Self::of(self.iter().map(|state| new_ids[state as usize]), id_limit);
    }

    /// The members, ascending.
    pub fn iter(&self) -> impl Iterator<Item = StateId> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| (index * 64 + bit) as StateId))
    }

    pub fn dense_numbers(&self) -> DenseNumbers<'_> {
        let mut count = 0;
        let mut members_before = Vec::with_capacity(self.words.len());
        for word in &self.words {
            members_before.push(count);
            count += word.count_ones();
        }
        DenseNumbers { set: self, members_before, count: count as usize }
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.words[..]) as u64
    }
}

impl DenseNumbers<'_> {
    /// How many members are less than this one.
    #[inline]
    pub fn of(&self, state: StateId) -> usize {
        let index = state as usize / 64;
        let lower_bits = self.set.words[index] & !(u64::MAX << (state % 64));
        (self.members_before[index] + lower_bits.count_ones()) as usize
    }
}
