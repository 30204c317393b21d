//! A hash table that numbers states, and that several threads can add to at once.
//!
//! A thread writes a new state under a number of its own, and then claims a slot for it. Only
//! growing needs the table to itself.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use crate::base::bits::ones;
use crate::base::limits::{ThreadPool, share_out};
use crate::base::processor::{prefetch, with_wide_vectors};
use crate::search::algorithm::StateId;

const FIRST_SLOTS: usize = 1 << 14;
/// Past this many slots a table doubles; a smaller one grows faster, to be rebuilt less often.
const LARGE_TABLE: usize = 1 << 20;
/// A slot holds a number in fewer than 32 bits.
const MOST_SLOTS: usize = 1 << 31;
/// How many states a thread puts into a new table at a time, and how many of those it prefetches.
const PORTION: usize = 1 << 15;
const LOOKAHEAD: usize = 32;

/// Whole states are compared, never hashes alone, so "unsolvable" is a proof.
pub struct Hashed {
    width: usize,
    /// By number. The first is there from the start.
    states: Vec<AtomicU64>,
    /// Zero, or one more than a number. The bits that a number does not need hold some of its hash.
    slots: Vec<AtomicU32>,
    /// How many numbers have been set aside for threads.
    allotted: AtomicUsize,
    /// The most that a thread has asked for in vain.
    wanted: AtomicUsize,
    /// Whether several threads may be adding to it. One alone claims a slot much faster.
    pub is_shared: bool,
}

/// What one thread needs to number states.
#[derive(Default)]
pub struct Numberer {
    /// The numbers that it has given, the last of them up to `free`, which are its to give.
    given: Vec<Range<usize>>,
    first_given: usize,
    free: Range<usize>,
    hashes: Vec<u64>,
    /// The numbers of the latest states.
    pub ids: Vec<StateId>,
}

/// The table must grow before it can take these states.
#[derive(Debug)]
pub struct Full;

#[inline(always)]
pub fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash, word| {
        let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}

pub fn zeros<T: Default>(len: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(len).collect()
}

/// How many states so many slots serve. A large table is kept fuller, since memory ends a search.
fn capacity(slots: usize) -> usize {
    slots / 8 * if slots < LARGE_TABLE { 4 } else { 5 }
}

/// The table's parts as slices, which can stay in registers.
#[derive(Clone, Copy)]
struct View<'t> {
    states: &'t [AtomicU64],
    slots: &'t [AtomicU32],
    width: usize,
    is_shared: bool,
}

impl View<'_> {
    #[inline(always)]
    fn last(self) -> usize {
        self.slots.len().checked_sub(1).expect("there are slots")
    }

    #[inline(always)]
    fn home(self, hash: u64) -> usize {
        (hash >> 32) as usize & self.last()
    }

    #[inline(always)]
    fn tag(self, hash: u64) -> u32 {
        hash as u32 & !(self.last() as u32)
    }

    #[inline(always)]
    fn words(self, id: usize) -> impl Iterator<Item = u64> {
        self.states[id * self.width..][..self.width]
            .iter()
            .map(|word| word.load(Relaxed))
    }

    #[inline(always)]
    fn differs(self, id: usize, words: &[u64]) -> bool {
        self.words(id)
            .zip(words)
            .fold(0, |any, (own, other)| any | own ^ other)
            != 0
    }

    /// The state's number, or else the first empty slot from `slot` on.
    #[inline(always)]
    fn probe(self, words: &[u64], hash: u64, mut slot: usize) -> Result<StateId, usize> {
        loop {
            let entry = self.slots[slot & self.last()].load(Acquire);
            let untagged = (entry ^ self.tag(hash)) as usize;
            if entry == 0 {
                return Err(slot & self.last());
            } else if untagged <= self.last() && !self.differs(untagged - 1, words) {
                return Ok(untagged as StateId - 1);
            }
            slot += 1;
        }
    }

    /// For a slot that was empty just now. Whether it still was.
    #[inline(always)]
    fn claim(self, slot: usize, hash: u64, id: usize) -> bool {
        let entry = self.tag(hash) | (id as u32 + 1);
        if self.is_shared {
            return self.slots[slot].compare_exchange(0, entry, Release, Relaxed).is_ok();
        }
        self.slots[slot].store(entry, Relaxed);
        true
    }

    /// A new state takes the number `next`.
    #[inline(always)]
    fn insert(self, words: &[u64], hash: u64, next: &mut usize) -> StateId {
        let mut slot = self.home(hash);
        loop {
            slot = match self.probe(words, hash, slot) {
                Ok(known) => return known,
                Err(empty) => empty,
            };
            let places = &self.states[*next * self.width..][..self.width];
            for (place, &word) in places.iter().zip(words) {
                place.store(word, Relaxed);
            }
            if self.claim(slot, hash, *next) {
                *next += 1;
                return *next as StateId - 1;
            }
        }
    }

    #[inline(always)]
    fn intern(self, words: &[u64], Numberer { free, hashes, ids, .. }: &mut Numberer) {
        let width = self.width;
        let mut next = free.start;
        hashes.resize(words.len() / width, 0);
        for (slot, words) in hashes.iter_mut().zip(words.chunks_exact(width)) {
            *slot = hash(words.iter().copied());
            prefetch(self.slots, self.home(*slot));
        }
        ids.resize(hashes.len(), 0);
        let chunks = hashes
            .chunks(64)
            .zip(words.chunks(64 * width))
            .zip(ids.chunks_mut(64));
        for ((hashes, words), ids) in chunks {
            let (empty, others) = match width {
                1 => find_at_home::<1>(self.slots, self.states, hashes, words, ids),
                2 => find_at_home::<2>(self.slots, self.states, hashes, words, ids),
                _ => find_at_home::<0>(self.slots, self.states, hashes, words, ids),
            };
            // Two loops, since each one's branches are then easy to guess.
            for index in ones(empty) {
                ids[index] =
                    self.insert(&words[index * width..][..width], hashes[index], &mut next);
            }
            for index in ones(others) {
                ids[index] =
                    self.insert(&words[index * width..][..width], hashes[index], &mut next);
            }
        }
        free.start = next;
    }

    /// Gives slots to states that have their numbers, and that all differ.
    #[inline(always)]
    fn restore(self, ids: Range<usize>) {
        let mut ahead = ids.clone().skip(LOOKAHEAD);
        for id in ids {
            if let Some(later) = ahead.next() {
                prefetch(self.slots, self.home(hash(self.words(later))));
            }
            let hash = hash(self.words(id));
            let mut slot = self.home(hash);
            while self.slots[slot].load(Relaxed) != 0 || !self.claim(slot, hash, id) {
                slot = (slot + 1) & self.last();
            }
        }
    }
}

/// Most known states are in their first slot, and finding those takes no branch. Takes up to 64
/// states, of `WIDTH` words unless that is 0. Returns a bit for each whose slot is empty, and for
/// each other one that was not found. Out of line, so that it has the registers to itself.
#[inline(never)]
fn find_at_home<const WIDTH: usize>(
    slots: &[AtomicU32],
    states: &[AtomicU64],
    hashes: &[u64],
    words: &[u64],
    ids: &mut [StateId],
) -> (u64, u64) {
    let width = if WIDTH == 0 { words.len() / hashes.len() } else { WIDTH };
    let table = View { states, slots, width, is_shared: true };
    let room = states.len() / width;
    let words = &words[..hashes.len() * width];
    let ids = &mut ids[..hashes.len()];
    let (mut empty, mut missing) = (0, 0);
    assert!(room > 0 && !slots.is_empty(), "there is a first state");
    for index in (0..hashes.len()).rev() {
        let entry = slots[table.home(hashes[index])].load(Acquire);
        let untagged = (entry ^ table.tag(hashes[index])).wrapping_sub(1) as usize;
        // An empty slot or a wrong tag gives the first state, which is in the cache.
        let found = std::hint::select_unpredictable(untagged < room, untagged, 0);
        ids[index] = found as StateId;
        empty = 2 * empty + u64::from(entry == 0);
        missing = 2 * missing + u64::from(table.differs(found, &words[index * width..][..width]));
    }
    (empty, missing & !empty)
}

impl Hashed {
    /// Its first state gets the number 0.
    pub fn new(first: &[u64]) -> Self {
        let width = first.len();
        let allotted = 1.into();
        let wanted = 0.into();
        let room = (capacity(FIRST_SLOTS) / 2 / width).max(1);
        let table = Self {
            width,
            states: zeros(room * width),
            slots: zeros(FIRST_SLOTS),
            allotted,
            wanted,
            is_shared: false,
        };
        table.view(width).insert(first, hash(first.iter().copied()), &mut 0);
        table
    }

    #[inline(always)]
    fn view(&self, width: usize) -> View<'_> {
        View { states: &self.states, slots: &self.slots, width, is_shared: self.is_shared }
    }

    /// How many numbers there can be before it grows.
    pub fn room(&self) -> usize {
        self.states.len() / self.width
    }

    #[inline]
    pub fn read(&self, ids: impl Iterator<Item = StateId>, words: &mut Vec<u64>) {
        match self.width {
            1 => words.extend(ids.map(|id| self.states[id as usize].load(Relaxed))),
            2 => ids.for_each(|id| words.extend(self.view(2).words(id as usize))),
            width => ids.for_each(|id| words.extend(self.view(width).words(id as usize))),
        }
    }

    pub fn find(&self, words: &[u64]) -> Option<StateId> {
        let view = self.view(self.width);
        let hash = hash(words.iter().copied());
        view.probe(words, hash, view.home(hash)).ok()
    }

    pub fn intern(&self, words: &[u64], numberer: &mut Numberer) -> Result<(), Full> {
        while numberer.free.len() * self.width < words.len() {
            self.allot(words.len() / self.width, numberer)?;
        }
        with_wide_vectors(
            #[inline(always)]
            || match self.width {
                1 => self.view(1).intern(words, numberer),
                2 => self.view(2).intern(words, numberer),
                width => self.view(width).intern(words, numberer),
            },
        );
        Ok(())
    }

    /// Sets numbers aside for a thread. With just one thread, they have no gaps.
    #[cold]
    fn allot(&self, least: usize, numberer: &mut Numberer) -> Result<(), Full> {
        let end = |first: usize| (first + least + first / 256).min(self.room());
        let more = |first| Some(end(first)).filter(|end| end - first >= least);
        let Ok(first) = self.allotted.fetch_update(Relaxed, Relaxed, more) else {
            self.wanted.fetch_max(least, Relaxed);
            return Err(Full);
        };
        if first != numberer.free.end {
            numberer.given.push(numberer.first_given..numberer.free.start);
            (numberer.first_given, numberer.free.start) = (first, first);
        }
        numberer.free.end = end(first);
        Ok(())
    }

    /// The room and the slots that it will have when it has next grown.
    fn next_size(&self) -> (usize, usize) {
        let needed = self.allotted.load(Relaxed) + self.wanted.load(Relaxed);
        let room = self.room();
        let mut slots = self.slots.len();
        while capacity(slots) < needed.max(room + 1) {
            slots *= if slots < LARGE_TABLE { 4 } else { 2 };
        }
        let more = if slots < LARGE_TABLE { room / 2 } else { room / 8 };
        ((room + more).max(needed).min(capacity(slots)), slots)
    }

    /// `numberers` must be all that have used it.
    pub fn grow<'n>(
        &mut self,
        numberers: impl Iterator<Item = &'n Numberer>,
        thread_pool: Option<&dyn ThreadPool>,
    ) {
        let (room, slots) = self.next_size();
        *self.wanted.get_mut() = 0;
        self.states.resize_with(room * self.width, AtomicU64::default);
        if slots == self.slots.len() {
            return;
        }
        // The old table goes first, as the new one is rebuilt from the states alone.
        self.slots = Vec::new();
        self.slots = zeros(slots);
        let latest = |own: &Numberer| own.first_given..own.free.start;
        let given = numberers.flat_map(|own| own.given.iter().cloned().chain([latest(own)]));
        let cut = |ids: Range<usize>| {
            ids.clone()
                .step_by(PORTION)
                .map(move |id| id..ids.end.min(id + PORTION))
        };
        let portions: Vec<_> = given.chain(std::iter::once(0..1)).flat_map(cut).collect();
        let thread_pool = thread_pool.filter(|thread_pool| thread_pool.has_idle_threads());
        let view = |width| View { is_shared: thread_pool.is_some(), ..self.view(width) };
        share_out(thread_pool, portions.into_iter(), |portions| {
            portions.work_through(|ids| {
                match self.width {
                    1 => view(1).restore(ids),
                    width => view(width).restore(ids),
                }
                Ok::<_, Infallible>(())
            });
        });
    }

    pub fn bytes(&self) -> u64 {
        let is_about_to_grow = self.allotted.load(Relaxed) > self.room() / 32 * 31;
        match if is_about_to_grow { self.next_size() } else { (self.room(), self.slots.len()) } {
            (_, slots) if slots > MOST_SLOTS => u64::MAX / 2,
            (room, slots) => {
                room as u64 * (self.width * size_of::<u64>()) as u64
                    + slots as u64 * size_of::<u32>() as u64
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    /// With repeats within a batch and across batches.
    fn batch(rng: &mut fastrand::Rng, width: usize) -> Vec<u64> {
        let count = rng.usize(1..200);
        let state = |_| {
            let number = rng.u64(..20_000);
            (0..width).map(move |word| if word + 1 == width { number } else { number % 3 })
        };
        (0..count).flat_map(state).collect()
    }

    #[test]
    fn equal_states_get_one_number_whichever_thread_meets_them_and_however_the_table_grows() {
        for width in 1..=3 {
            let first = vec![0; width];
            let mut table = Hashed::new(&first);
            let mut model = HashMap::from([(first, 0)]);
            table.is_shared = true;
            let mut threads =
                [1, 2, 3].map(|seed| (Numberer::default(), fastrand::Rng::with_seed(seed)));
            for _ in 0..20 {
                let work = |(numberer, rng): &mut (Numberer, fastrand::Rng)| {
                    let batches = (0..10).map(|_| batch(rng, width));
                    let number = |words: Vec<u64>| {
                        table
                            .intern(&words, numberer)
                            .ok()
                            .map(|()| (words, numberer.ids.clone()))
                    };
                    batches.map_while(number).collect::<Vec<_>>()
                };
                let numbered = std::thread::scope(|scope| {
                    let running = threads.each_mut().map(|own| scope.spawn(move || work(own)));
                    running.map(|thread| thread.join().unwrap()).concat()
                });
                if numbered.len() < 30 {
                    table.grow(threads.iter().map(|(numberer, _)| numberer), None);
                }
                for (words, ids) in numbered {
                    for (state, &id) in words.chunks(width).zip(&ids) {
                        assert_eq!(*model.entry(state.to_vec()).or_insert(id), id);
                    }
                    let mut read = Vec::new();
                    table.read(ids.into_iter(), &mut read);
                    assert_eq!(read, words);
                }
            }
            assert!(table.slots.len() > FIRST_SLOTS);
            assert!(model.iter().all(|(state, &id)| table.find(state) == Some(id)));
            assert_eq!(table.find(&vec![u64::MAX; width]), None);
        }
    }

    #[test]
    fn states_with_one_hash_stay_apart() {
        let table = Hashed::new(&[0, 0]);
        let mut numberer = Numberer::default();
        // The second word cancels what the first adds to the hash.
        let [a, b] = [1, 2].map(|first| [first, hash([first])]);
        assert_eq!(hash(a), hash(b));
        table.intern(&[a, b, a, b].concat(), &mut numberer).unwrap();
        assert_eq!(numberer.ids, [1, 2, 1, 2]);
    }
}
