//! Gives each packed state a number.

use crate::bits::ones;
use crate::graph::processor::prefetch;
use crate::search::StateId;

/// Past this many slots a table doubles; a smaller one grows faster, to be rebuilt less often.
const LARGE_TABLE: usize = 1 << 20;
/// How far ahead a rebuild prefetches.
const LOOKAHEAD: usize = 16;
/// A slot holds a number in fewer than 32 bits, and at most half of the slots are used.
const MAX_STATES: usize = 1 << 30;

/// The seen states, and the number of each.
pub enum Index {
    /// A state is its own number.
    Direct {
        bits: u32,
    },
    Hashed(Hashed),
}

/// Whole states are compared, never hashes alone, so "unsolvable" is a proof.
pub struct Hashed {
    width: usize,
    /// In order of discovery.
    states: Vec<u64>,
    /// Zero, or one more than a number. The bits that a number does not need hold some of its hash.
    slots: Vec<u32>,
    hashes: Vec<u64>,
}

#[inline(always)]
fn hash(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, word| {
        let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}

#[inline(always)]
fn home(slots: &[u32], hash: u64) -> usize {
    (hash >> 32) as usize & (slots.len() - 1)
}

#[inline(always)]
fn tag(slots: &[u32], hash: u64) -> u32 {
    hash as u32 & !((slots.len() - 1) as u32)
}

/// The state's number, or else the empty slot where it belongs.
#[inline(always)]
fn probe(slots: &[u32], states: &[u64], words: &[u64], hash: u64) -> Result<StateId, usize> {
    let (last, tag, mut slot) = (slots.len() - 1, tag(slots, hash), home(slots, hash));
    while slots[slot] != 0 {
        let untagged = (slots[slot] ^ tag) as usize;
        if untagged <= last && states[(untagged - 1) * words.len()..][..words.len()] == *words {
            return Ok(untagged as StateId - 1);
        }
        slot = (slot + 1) & last;
    }
    Err(slot)
}

#[inline(always)]
fn insert(slots: &mut [u32], states: &mut Vec<u64>, words: &[u64], hash: u64) -> StateId {
    match probe(slots, states, words, hash) {
        Ok(known) => known,
        Err(slot) => {
            states.extend(words.iter().copied());
            let count = (states.len() / words.len()) as StateId;
            slots[slot] = tag(slots, hash) | count;
            count - 1
        }
    }
}

/// Most known states are in their first slot, and finding those takes no branch.
/// Takes up to 64 states. Returns a bit for each whose slot is empty, and for each other one that
/// was not found.
#[inline(always)]
fn find_at_home(
    slots: &[u32],
    states: &[u64],
    hashes: &[u64],
    (words, width): (&[u64], usize),
    ids: &mut [StateId],
) -> (u64, u64) {
    let (Some(_), Some(newest)) = (slots.last(), (states.len() / width).checked_sub(1)) else {
        return (0, u64::MAX >> (64 - hashes.len()));
    };
    let (words, ids) = (&words[..hashes.len() * width], &mut ids[..hashes.len()]);
    let (mut empty, mut missing) = (0, 0);
    for (index, &hash) in hashes.iter().enumerate() {
        // An empty slot or a wrong tag gives the newest state, which is in the cache.
        let entry = slots[home(slots, hash)];
        let id = ((entry ^ tag(slots, hash)).wrapping_sub(1) as usize).min(newest);
        empty = 2 * empty + u64::from(entry == 0);
        ids[index] = id as StateId;
        let differs = |word| states[id * width + word] ^ words[index * width + word];
        missing = 2 * missing + u64::from((0..width).fold(0, |any, word| any | differs(word)) != 0);
    }
    let in_order = |bits: u64| bits.reverse_bits() >> (64 - hashes.len());
    (in_order(empty), in_order(missing & !empty))
}

impl Index {
    pub fn hashed(width: usize) -> Self {
        Index::Hashed(Hashed {
            width,
            states: Vec::new(),
            slots: vec![0; 1 << 14],
            hashes: Vec::new(),
        })
    }

    /// One more than the greatest number.
    pub fn bound(&self) -> usize {
        match self {
            Index::Direct { bits } => 1 << bits,
            Index::Hashed(table) => table.states.len() / table.width,
        }
    }

    /// Appends the words of some numbers.
    #[inline]
    pub fn read(&self, ids: impl Iterator<Item = StateId>, words: &mut Vec<u64>) {
        match self {
            Index::Direct { .. } => words.extend(ids.map(u64::from)),
            Index::Hashed(Hashed { width: 1, states, .. }) => {
                words.extend(ids.map(|id| states[id as usize]))
            }
            Index::Hashed(Hashed { width, states, .. }) => {
                ids.for_each(|id| words.extend(&states[id as usize * width..][..*width]))
            }
        }
    }

    /// Numbers some states, new or not.
    #[inline]
    pub fn intern(&mut self, words: &[u64], ids: &mut Vec<StateId>) {
        match self {
            Index::Direct { .. } => {
                ids.clear();
                ids.extend(words.iter().map(|&word| word as StateId))
            }
            Index::Hashed(table) => match table.width {
                1 => table.intern(words, 1, ids),
                2 => table.intern(words, 2, ids),
                width => table.intern(words, width, ids),
            },
        }
    }

    pub fn find(&self, words: &[u64]) -> Option<StateId> {
        match self {
            Index::Direct { .. } => Some(words[0] as StateId),
            Index::Hashed(table) => probe(&table.slots, &table.states, words, hash(words)).ok(),
        }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Index::Direct { .. } => 0,
            Index::Hashed(_) if self.bound() > MAX_STATES => u64::MAX / 2,
            Index::Hashed(Hashed { states, slots, .. }) => {
                let is_about_to_double = self.bound() > slots.len() / 32 * 15;
                (size_of_val(&states[..])
                    + (size_of_val(&slots[..]) << u8::from(is_about_to_double)))
                    as u64
            }
        }
    }
}

impl Hashed {
    #[inline(always)]
    fn intern(&mut self, words: &[u64], width: usize, ids: &mut Vec<StateId>) {
        while (self.states.len() + words.len()) / width * 2 > self.slots.len() {
            self.grow();
        }
        let (states, slots, hashes) = (&mut self.states, &mut self.slots[..], &mut self.hashes);
        hashes.resize(words.len() / width, 0);
        for (slot, words) in hashes.iter_mut().zip(words.chunks_exact(width)) {
            *slot = hash(words);
            prefetch(slots, home(slots, *slot));
        }
        ids.resize(hashes.len(), 0);
        let chunks = hashes.chunks(64).zip(words.chunks(64 * width)).zip(ids.chunks_mut(64));
        for ((hashes, words), ids) in chunks {
            let (empty, others) = find_at_home(slots, states, hashes, (words, width), ids);
            // Two loops, since each one's branches are then easy to guess.
            for index in ones(empty) {
                ids[index] = insert(slots, states, &words[index * width..][..width], hashes[index]);
            }
            for index in ones(others) {
                ids[index] = insert(slots, states, &words[index * width..][..width], hashes[index]);
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        let size = self.slots.len() * if self.slots.len() < LARGE_TABLE { 4 } else { 2 };
        // The old table goes first, as the new one is rebuilt from the states alone.
        self.slots = Vec::new();
        self.slots = vec![0; size];
        let (slots, mut ahead) =
            (&mut self.slots[..], self.states.chunks_exact(self.width).skip(LOOKAHEAD));
        for (words, entry) in self.states.chunks_exact(self.width).zip(1..) {
            if let Some(later) = ahead.next() {
                prefetch(slots, home(slots, hash(later)));
            }
            let hash = hash(words);
            let mut slot = home(slots, hash);
            while slots[slot] != 0 {
                slot = (slot + 1) & (size - 1);
            }
            slots[slot] = tag(slots, hash) | entry;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn equal_states_get_one_number_and_others_differ_however_the_table_grows() {
        let mut rng = fastrand::Rng::with_seed(1);
        for width in 1..=3 {
            let (mut index, mut model, mut ids) =
                (Index::hashed(width), HashMap::new(), Vec::new());
            // Enough to outgrow the first table, with repeats within a batch and across batches.
            for _ in 0..400 {
                let state = |_| {
                    let number = rng.u64(..20_000);
                    (0..width).map(move |word| if word + 1 == width { number } else { number % 3 })
                };
                let count = model.len() % 200 + 1;
                let words: Vec<u64> = (0..count).flat_map(state).collect();
                index.intern(&words, &mut ids);
                for (state, &id) in words.chunks(width).zip(&ids) {
                    assert_eq!(*model.entry(state.to_vec()).or_insert(id), id);
                }
                let mut read = Vec::new();
                index.read(ids.iter().copied(), &mut read);
                assert_eq!(read, words);
            }
            assert!(model.len() > 1 << 13 && index.bound() == model.len());
            assert!(model.iter().all(|(state, &id)| index.find(state) == Some(id)));
            assert_eq!(index.find(&vec![u64::MAX; width]), None);
        }
    }

    #[test]
    fn states_with_one_hash_stay_apart() {
        let (mut index, mut ids) = (Index::hashed(2), Vec::new());
        // The second word cancels what the first adds to the hash.
        let [a, b] = [1, 2].map(|first| [first, hash(&[first])]);
        assert_eq!(hash(&a), hash(&b));
        index.intern(&[a, b, a, b].concat(), &mut ids);
        assert_eq!(ids, [0, 1, 0, 1]);
    }

    #[test]
    fn a_direct_index_numbers_a_state_by_its_bits() {
        let (mut index, mut ids) = (Index::Direct { bits: 4 }, Vec::new());
        index.intern(&[9, 0, 9], &mut ids);
        assert_eq!((ids, index.bound(), index.bytes()), (vec![9, 0, 9], 16, 0));
    }
}
