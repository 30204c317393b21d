//! A hash table that numbers states, and that several threads can add to at once.
//!
//! A thread writes a new state under a number of its own, and then claims a slot for it. Only
//! growing needs the table to itself. This file has the sizes and the growth, and `probing` the rest.

mod numberer;
mod probing;
#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

pub use numberer::Numberer;
pub use probing::hash;

use crate::base::limits::{ThreadPool, WorkQueue, share_out};
use crate::base::processor::with_wide_vectors;
use crate::search::algorithm::StateId;
use probing::TableView;

/// A larger first table would have fewer collisions, but every tiny search would have to clear it.
const FIRST_SLOTS: usize = 1 << 16;
/// How many words of states there is room for at first. Wide states so start with less room, and a
/// small search takes little memory.
const FIRST_WORDS: usize = 1 << 12;
/// From this many slots on, memory matters more than time: a table is kept fuller, and grows by
/// smaller steps.
const LARGE_TABLE: usize = 1 << 20;
/// A slot holds a number in fewer than 32 bits.
const MOST_SLOTS: usize = 1 << 31;
/// How many states a thread puts into a new table at a time. Smaller portions spread more evenly,
/// but each takes a lock.
const REBUILD_PORTION: usize = 1 << 15;
/// A thread is given spare numbers: one for every so many that have been given out. With more it
/// would ask less often, but leave longer gaps.
const NUMBERS_PER_SPARE: usize = 256;

/// As a size in bytes, this is over any limit, but other sizes can still be added to it.
const OVER_ANY_LIMIT: u64 = u64::MAX / 2;

/// The states that have been seen, each with its number. Whole states are compared, never hashes
/// alone, so "unsolvable" is a proof.
pub struct StateTable {
    /// How many words a state has.
    width: usize,
    /// The words of each state, by number. The first state is there from the start.
    states: Vec<AtomicU64>,
    slots: Vec<AtomicU32>,
    /// How many numbers have been set aside for threads.
    allotted: AtomicUsize,
    /// The most numbers that a thread has asked for in vain.
    wanted: AtomicUsize,
    /// Whether several threads may be adding to it. One alone claims a slot much faster.
    pub is_shared: bool,
}

/// The table must grow before it can take these states.
#[derive(Debug)]
pub struct Full;

struct TableSize {
    /// How many states there is room for.
    room: usize,
    slots: usize,
}

/// A list of atomics, which `vec!` cannot make since they cannot be cloned.
pub fn zeros<T: Default>(len: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(len).collect()
}

/// How many states so many slots serve. A fuller table takes longer to probe.
fn capacity(slots: usize) -> usize {
    let eighths_in_use = if slots < LARGE_TABLE { 4 } else { 5 };
    slots / 8 * eighths_in_use
}

/// Cuts a run of numbers into portions for threads.
fn portions_of(ids: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let end = ids.end;
    ids.step_by(REBUILD_PORTION)
        .map(move |first| first..end.min(first + REBUILD_PORTION))
}

impl StateTable {
    /// A table of one state, which gets the number 0.
    pub fn new(first: &[u64]) -> Self {
        let width = first.len();
        let room = (FIRST_WORDS / width).max(1);
        let table = Self {
            width,
            states: zeros(room * width),
            slots: zeros(FIRST_SLOTS),
            allotted: AtomicUsize::new(1),
            wanted: AtomicUsize::new(0),
            is_shared: false,
        };
        table.view(width).insert(first, hash(first.iter().copied()), &mut 0);
        table
    }

    /// `width` is always its own. A caller passes it as a constant to get code for just that width.
    #[inline(always)]
    fn view(&self, width: usize) -> TableView<'_> {
        TableView { states: &self.states, slots: &self.slots, width, is_shared: self.is_shared }
    }

    /// How many words a state has.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The numbers that have been set aside. Any that no thread has given stands for some words too.
    pub fn allotted(&self) -> Range<StateId> {
        0..self.allotted.load(Relaxed) as StateId
    }

    /// The state that has this number, if states have just one word.
    #[inline(always)]
    pub fn only_word(&self, id: StateId) -> u64 {
        self.states[id as usize].load(Relaxed)
    }

    /// How many numbers there can be before it grows.
    pub fn room(&self) -> usize {
        self.states.len() / self.width
    }

    /// Appends the words of the states that have these numbers.
    #[inline]
    pub fn read(&self, ids: impl Iterator<Item = StateId>, words: &mut Vec<u64>) {
        match self.width {
            1 => words.extend(ids.map(|id| self.only_word(id))),
            2 => {
                for id in ids {
                    words.extend(self.view(2).words(id as usize));
                }
            }
            width => {
                for id in ids {
                    words.extend(self.view(width).words(id as usize));
                }
            }
        }
    }

    pub fn find(&self, words: &[u64]) -> Option<StateId> {
        self.view(self.width).find(words)
    }

    /// Numbers some states, new or not, and leaves their numbers in `numberer.ids`.
    pub fn intern(&self, words: &[u64], numberer: &mut Numberer) -> Result<(), Full> {
        // Every one of the states may be new.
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

    /// Sets at least `least` numbers aside for a thread. With just one thread, they have no gaps.
    #[cold]
    fn allot(&self, least: usize, numberer: &mut Numberer) -> Result<(), Full> {
        let end_of_run =
            |first: usize| (first + least + first / NUMBERS_PER_SPARE).min(self.room());
        let take_run = |first| {
            let end = end_of_run(first);
            (end - first >= least).then_some(end)
        };
        let Ok(first) = self.allotted.fetch_update(Relaxed, Relaxed, take_run) else {
            self.wanted.fetch_max(least, Relaxed);
            return Err(Full);
        };
        numberer.receive(first..end_of_run(first));
        Ok(())
    }

    /// The size that it will have when it has next grown. The room grows by smaller steps than
    /// the slots, since only new slots make it rebuild.
    fn next_size(&self) -> TableSize {
        let needed = self.allotted.load(Relaxed) + self.wanted.load(Relaxed);
        let room = self.room();
        let mut slots = self.slots.len();
        while capacity(slots) < needed.max(room + 1) {
            slots *= if slots < LARGE_TABLE { 4 } else { 2 };
        }
        let more_room = if slots < LARGE_TABLE { room / 2 } else { room / 8 };
        TableSize { room: (room + more_room).max(needed).min(capacity(slots)), slots }
    }

    /// Makes room for more states. `numberers` must be all that have used the table.
    pub fn grow<'n>(
        &mut self,
        numberers: impl Iterator<Item = &'n Numberer>,
        thread_pool: Option<&dyn ThreadPool>,
    ) {
        let size = self.next_size();
        *self.wanted.get_mut() = 0;
        self.states.resize_with(size.room * self.width, AtomicU64::default);
        if size.slots == self.slots.len() {
            return;
        }

        // The old slots are freed first, as the new ones are filled from the states alone.
        self.slots = Vec::new();
        self.slots = zeros(size.slots);

        // No numberer gave the first state its number.
        let given = numberers.flat_map(Numberer::given).chain(std::iter::once(0..1));
        let portions: Vec<_> = given.flat_map(portions_of).collect();
        let thread_pool = thread_pool.filter(|pool| pool.has_idle_threads());
        let view = |width| TableView { is_shared: thread_pool.is_some(), ..self.view(width) };
        let restore = |queue: &WorkQueue<_, _, _>| {
            queue.work_through(|ids| {
                match self.width {
                    1 => view(1).restore(ids),
                    width => view(width).restore(ids),
                }
                Ok::<_, Infallible>(())
            });
        };
        let Ok(()) = share_out(thread_pool, portions.into_iter(), restore, |()| {});
    }

    /// The memory that it holds. If it is nearly full, that is what it will hold once it has grown,
    /// so that a search stops before it takes too much.
    pub fn bytes(&self) -> u64 {
        let is_about_to_grow = self.allotted.load(Relaxed) > self.room() / 32 * 31;
        let size = if is_about_to_grow {
            self.next_size()
        } else {
            TableSize { room: self.room(), slots: self.slots.len() }
        };
        if size.slots > MOST_SLOTS {
            return OVER_ANY_LIMIT;
        }
        let state_bytes = (self.width * size_of::<u64>()) as u64;
        size.room as u64 * state_bytes + size.slots as u64 * size_of::<u32>() as u64
    }
}
