//! Numbers states a *page* at a time. The states of a page differ only in one small field, such as
//! the player's place, and have consecutive numbers.
//!
//! Where most moves change just that field, the table has one entry for many states, and so stays
//! in the cache. Such a move needs no look-up at all, as it stays on its page.

use super::table::{Full, Numberer, StateTable};
use crate::base::processor::with_wide_vectors;
use crate::compile::kernel::Successors;
use crate::compile::task::{BitField, Layout};
use crate::search::algorithm::StateId;

/// A page has at most so many states, which are one word of a set of states. A wider field gives
/// only its lowest bits.
const LARGEST_PAGE: u64 = 64;

/// A table whose entries are pages. An entry is the state of its page in which the field is zero.
pub struct PageTable {
    pub pages: StateTable,
    field: BitField,
    /// How many bits the field has. They are the lowest of a state's number.
    bits: u32,
    most_pages: usize,
}

/// One thread's buffers, for the moves that leave their page.
#[derive(Default)]
pub struct PageBuffers {
    /// The index of each among all moves.
    indexes: Vec<u32>,
    /// The entries of the pages that they lead to.
    entries: Vec<u64>,
    /// The numbers of all successors.
    ids: Vec<StateId>,
}

/// A batch, and what it leads to.
#[derive(Clone, Copy)]
pub struct ExpandedBatch<'b> {
    pub ids: &'b [StateId],
    pub words: &'b [u64],
    pub successors: &'b Successors,
}

/// The field that would put the states of a table on the fewest pages, judging by some of them.
/// `None` if a page would have fewer than `least_fill` states on average.
pub fn best_field(
    table: &StateTable,
    layout: &Layout,
    samples: &[u64],
    least_fill: u64,
) -> Option<BitField> {
    // A state is charged its share of a page, in parts so small that rounding does not matter.
    const WHOLE_PAGE: u64 = LARGEST_PAGE * LARGEST_PAGE;
    let samples = samples.chunks_exact(layout.words);
    let mut least_charge = samples.len() as u64 * WHOLE_PAGE / least_fill;
    let mut best = None;
    for slot in layout.slots.iter().filter(|slot| !slot.is_timed) {
        let field = BitField { mask: slot.field.mask % LARGEST_PAGE, ..slot.field };
        if field.mask < least_fill {
            continue;
        }
        let charge = samples.clone().try_fold(0, |charge, sample| {
            let charge = charge + WHOLE_PAGE / count_on_page(table, field, sample);
            (charge <= least_charge).then_some(charge)
        });
        if let Some(charge) = charge {
            least_charge = charge;
            best = Some(field);
        }
    }
    best
}

/// How many states of a table would share a page with one of them, itself included.
fn count_on_page(table: &StateTable, field: BitField, state: &[u64]) -> u64 {
    let mut other = state.to_vec();
    let mut count = 0;
    for value in 0..=field.mask {
        field.set(&mut other, value);
        count += u64::from(table.find(&other).is_some());
    }
    count
}

/// How many pages of a field can be numbered, if all states must have numbers below `id_limit`.
pub fn most_pages(field: BitField, id_limit: StateId) -> usize {
    (id_limit >> field.mask.count_ones()) as usize
}

impl PageTable {
    /// A table of the one page that has the state `first`. Its numbers must stay below `id_limit`.
    pub fn new(first: &[u64], field: BitField, id_limit: StateId) -> Self {
        let mut entry = first.to_vec();
        field.set(&mut entry, 0);
        let pages = StateTable::new(&entry);
        Self {
            pages,
            field,
            bits: field.mask.count_ones(),
            most_pages: most_pages(field, id_limit),
        }
    }

    /// Whether it has grown past the pages that can be numbered. Then it must take no more states.
    #[inline]
    pub fn is_out_of_ids(&self) -> bool {
        self.pages.room() > self.most_pages
    }

    pub fn id_limit(&self) -> usize {
        self.pages.room().min(self.most_pages) << self.bits
    }

    /// The number of a state's page.
    pub fn page_of(&self, id: StateId) -> StateId {
        id >> self.bits
    }

    /// Appends the words of the states that have these numbers.
    #[inline]
    pub fn read(&self, ids: impl Iterator<Item = StateId>, words: &mut Vec<u64>) {
        let field = self.field;
        let value_of = |id| u64::from(id) & field.mask;
        if self.pages.width() == 1 {
            let word_of = |id| self.pages.only_word(self.page_of(id)) | value_of(id) << field.shift;
            words.extend(ids.map(word_of));
            return;
        }
        for id in ids {
            let first = words.len();
            self.pages.read([self.page_of(id)].into_iter(), words);
            field.set(&mut words[first..], value_of(id));
        }
    }

    /// A state's number, if its page has one.
    pub fn find(&self, words: &[u64]) -> Option<StateId> {
        let mut entry = words.to_vec();
        self.field.set(&mut entry, 0);
        Some(self.id_on(self.pages.find(&entry)?, words))
    }

    #[inline(always)]
    fn id_on(&self, page: StateId, state: &[u64]) -> StateId {
        page << self.bits | self.field.get(state) as StateId
    }

    /// Numbers any states, and appends their numbers to `ids`. The table grows as it must.
    pub fn add(&mut self, states: &[u64], numberer: &mut Numberer, ids: &mut Vec<StateId>) {
        let width = self.pages.width();
        let mut entries = states.to_vec();
        for entry in entries.chunks_exact_mut(width) {
            self.field.set(entry, 0);
        }
        while let Err(Full) = self.pages.intern(&entries, numberer) {
            self.pages.grow([&*numberer].into_iter(), None);
        }
        let pages = numberer.ids.iter().zip(states.chunks_exact(width));
        ids.extend(pages.map(|(&page, state)| self.id_on(page, state)));
    }

    /// Numbers the successors of a batch, and leaves their numbers in `numberer.ids`.
    pub fn intern(
        &self,
        batch: ExpandedBatch,
        numberer: &mut Numberer,
        buffers: &mut PageBuffers,
    ) -> Result<(), Full> {
        let width = self.pages.width();
        let leaving = with_wide_vectors(
            #[inline(always)]
            || match width {
                1 => self.number_as_if_staying(batch, 1, buffers),
                _ => self.number_as_if_staying(batch, width, buffers),
            },
        );
        let PageBuffers { indexes, entries, ids } = buffers;
        self.pages.intern(&entries[..leaving * width], numberer)?;
        let mask = self.field.mask as StateId;
        for (&index, page) in indexes.iter().zip(&numberer.ids) {
            let id = &mut ids[index as usize];
            *id = page << self.bits | *id & mask;
        }
        std::mem::swap(ids, &mut numberer.ids);
        Ok(())
    }

    /// Gives each successor the number that it has if it stays on its page. Lists those that do
    /// not, and returns how many they are.
    #[inline(always)]
    fn number_as_if_staying(
        &self,
        batch: ExpandedBatch,
        width: usize,
        buffers: &mut PageBuffers,
    ) -> usize {
        let field = self.field;
        let Successors { len, words, lanes, .. } = batch.successors;
        buffers.ids.resize(*len, 0);
        if buffers.indexes.len() < *len {
            buffers.indexes.resize(*len, 0);
            buffers.entries.resize(len * width, 0);
        }
        let indexes = &mut buffers.indexes[..];
        let entries = &mut buffers.entries[..];

        // Each move is listed, and the next overwrites it if it stays. That takes no branch.
        let mut leaving = 0;
        let moves = words.chunks_exact(width).zip(lanes);
        for ((id, (state, &lane)), index) in buffers.ids.iter_mut().zip(moves).zip(0..) {
            let lane = usize::from(lane);
            let value = field.get(state);
            *id = batch.ids[lane] & !(field.mask as StateId) | value as StateId;

            let source = &batch.words[lane * width..][..width];
            let entry = &mut entries[leaving * width..][..width];
            let mut changes = 0;
            for word in 0..width {
                let has_field = width == 1 || word == field.word as usize;
                let others = if has_field { !(field.mask << field.shift) } else { u64::MAX };
                entry[word] = state[word] & others;
                changes |= (state[word] ^ source[word]) & others;
            }
            indexes[leaving] = index;
            leaving += usize::from(changes != 0);
        }
        leaving
    }
}
