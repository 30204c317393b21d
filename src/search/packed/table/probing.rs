//! The hot loops of the table: open addressing with linear probing, and no locks.
//!
//! A slot is zero if it is empty. Otherwise its low bits are one more than a state's number, and the
//! bits that no number needs are a *tag*: some bits of that state's hash, by which most other states
//! are told apart without being read. A state's *home* is the first slot in which it is looked for.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::numberer::Numberer;
use crate::base::bits::ones;
use crate::base::processor::prefetch;
use crate::search::algorithm::StateId;

/// While a table is rebuilt, a state's slot is prefetched this many states ahead. It must arrive
/// before it is needed, but not so early that it leaves the cache again.
const LOOKAHEAD: usize = 32;

/// As a `WIDTH`, this says that the number of words in a state is not known until the code runs.
const ANY_WIDTH: usize = 0;

/// Mixes in each word by a folded multiplication: the two halves of a wide product are combined.
/// The constants are the fractional bits of pi and of the golden ratio.
#[inline(always)]
pub fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash, word| {
        let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}

/// The parts of a `StateTable` as slices, which can stay in registers. Where `width` is a constant,
/// the inlined loops over a state's words are unrolled.
#[derive(Clone, Copy)]
pub struct TableView<'t> {
    pub states: &'t [AtomicU64],
    /// Their number is a power of two.
    pub slots: &'t [AtomicU32],
    pub width: usize,
    pub is_shared: bool,
}

/// The states that were not found in their home slots, as a bit for each.
struct Misses {
    /// Those whose home is empty, so that they are probably new.
    at_empty: u64,
    /// Those whose home holds another state.
    at_taken: u64,
}

impl TableView<'_> {
    /// The bits of a slot's index, which are also the bits of a slot that hold a number.
    #[inline(always)]
    fn mask(self) -> usize {
        self.slots.len().checked_sub(1).expect("there are slots")
    }

    #[inline(always)]
    fn home(self, hash: u64) -> usize {
        (hash >> 32) as usize & self.mask()
    }

    #[inline(always)]
    fn tag(self, hash: u64) -> u32 {
        hash as u32 & !(self.mask() as u32)
    }

    /// The words of the state that has this number.
    #[inline(always)]
    pub fn words(self, id: usize) -> impl Iterator<Item = u64> {
        let words = &self.states[id * self.width..][..self.width];
        words.iter().map(|word| word.load(Relaxed))
    }

    /// Compares every word, so that there is no branch to guess.
    #[inline(always)]
    fn differs(self, id: usize, words: &[u64]) -> bool {
        let pairs = self.words(id).zip(words);
        pairs.fold(0, |differences, (own, other)| differences | (own ^ other)) != 0
    }

    pub fn find(self, words: &[u64]) -> Option<StateId> {
        let hash = hash(words.iter().copied());
        self.probe(words, hash, self.home(hash)).ok()
    }

    /// The state's number, or else the first empty slot from `slot` on.
    #[inline(always)]
    fn probe(self, words: &[u64], hash: u64, mut slot: usize) -> Result<StateId, usize> {
        loop {
            let entry = self.slots[slot & self.mask()].load(Acquire);
            // If the tags differ, high bits remain, and this is too great to be a number.
            let untagged = (entry ^ self.tag(hash)) as usize;
            if entry == 0 {
                return Err(slot & self.mask());
            }
            if untagged <= self.mask() && !self.differs(untagged - 1, words) {
                return Ok(untagged as StateId - 1);
            }
            slot += 1;
        }
    }

    /// Takes a slot that was empty just now. Returns false if another thread has taken it first.
    #[inline(always)]
    fn claim(self, slot: usize, hash: u64, id: usize) -> bool {
        let entry = self.tag(hash) | (id as u32 + 1);
        if self.is_shared {
            // `Release` pairs with the `Acquire` of a probe, which then sees the state's words.
            return self.slots[slot].compare_exchange(0, entry, Release, Relaxed).is_ok();
        }
        self.slots[slot].store(entry, Relaxed);
        true
    }

    /// Returns a state's number. A new state takes the number `next`, which then moves on.
    #[inline(always)]
    pub fn insert(self, words: &[u64], hash: u64, next: &mut usize) -> StateId {
        let mut slot = self.home(hash);
        loop {
            slot = match self.probe(words, hash, slot) {
                Ok(known) => return known,
                Err(empty) => empty,
            };
            // No other thread reads this number's words until a slot names it.
            let places = &self.states[*next * self.width..][..self.width];
            for (place, &word) in places.iter().zip(words) {
                place.store(word, Relaxed);
            }
            if self.claim(slot, hash, *next) {
                *next += 1;
                return *next as StateId - 1;
            }
            // The thread that took the slot may have put this very state there, so probe it again.
        }
    }

    /// Leaves the number of each of some states in `numberer`, which must have enough free ones.
    #[inline(always)]
    pub fn intern(self, words: &[u64], numberer: &mut Numberer) {
        let Numberer { free, hashes, ids, .. } = numberer;
        let width = self.width;
        let mut next = free.start;

        // All home slots are asked for first, so that their cache misses overlap.
        hashes.resize(words.len() / width, 0);
        for (own_hash, words) in hashes.iter_mut().zip(words.chunks_exact(width)) {
            *own_hash = hash(words.iter().copied());
            prefetch(self.slots, self.home(*own_hash));
        }

        ids.resize(hashes.len(), 0);
        let chunks = hashes.chunks(64).zip(words.chunks(64 * width));
        for ((hashes, words), ids) in chunks.zip(ids.chunks_mut(64)) {
            let misses = match width {
                1 => find_at_home::<1>(self.slots, self.states, hashes, words, ids),
                2 => find_at_home::<2>(self.slots, self.states, hashes, words, ids),
                _ => find_at_home::<ANY_WIDTH>(self.slots, self.states, hashes, words, ids),
            };
            // There are two loops, since each one's branches are then easy to guess.
            for index in ones(misses.at_empty) {
                let state = &words[index * width..][..width];
                ids[index] = self.insert(state, hashes[index], &mut next);
            }
            for index in ones(misses.at_taken) {
                let state = &words[index * width..][..width];
                ids[index] = self.insert(state, hashes[index], &mut next);
            }
        }
        free.start = next;
    }

    /// Gives slots to states that have their numbers. They all differ, so none is compared.
    #[inline(always)]
    pub fn restore(self, ids: Range<usize>) {
        let mut ahead = ids.clone().skip(LOOKAHEAD);
        for id in ids {
            if let Some(later) = ahead.next() {
                prefetch(self.slots, self.home(hash(self.words(later))));
            }
            let hash = hash(self.words(id));
            let mut slot = self.home(hash);
            while self.slots[slot].load(Relaxed) != 0 || !self.claim(slot, hash, id) {
                slot = (slot + 1) & self.mask();
            }
        }
    }
}

/// Looks for up to 64 states, each in its home slot alone, and writes the numbers of those that are
/// there to `ids`. Most known states are at home, and finding those takes no branch.
/// It is out of line, so that it has the registers to itself.
#[inline(never)]
fn find_at_home<const WIDTH: usize>(
    slots: &[AtomicU32],
    states: &[AtomicU64],
    hashes: &[u64],
    words: &[u64],
    ids: &mut [StateId],
) -> Misses {
    let width = if WIDTH == ANY_WIDTH { words.len() / hashes.len() } else { WIDTH };
    let table = TableView { states, slots, width, is_shared: true };
    let room = states.len() / width;
    // With the lengths stated here, the loop needs fewer checks of its indexes.
    let words = &words[..hashes.len() * width];
    let ids = &mut ids[..hashes.len()];
    assert!(room > 0 && !slots.is_empty(), "there is a first state");

    // The loop runs backwards, so that each state's bit can be shifted in at the low end.
    let mut empty = 0;
    let mut missing = 0;
    for index in (0..hashes.len()).rev() {
        let entry = slots[table.home(hashes[index])].load(Acquire);
        let untagged = (entry ^ table.tag(hashes[index])).wrapping_sub(1) as usize;
        // An empty slot or a wrong tag gives the first state, which is in the cache.
        let found = std::hint::select_unpredictable(untagged < room, untagged, 0);
        ids[index] = found as StateId;
        empty = 2 * empty + u64::from(entry == 0);
        missing = 2 * missing + u64::from(table.differs(found, &words[index * width..][..width]));
    }
    Misses { at_empty: empty, at_taken: missing & !empty }
}
