//! Gives each packed state a number.

use super::pages::{ExpandedBatch, PageBuffers, PageTable};
use super::table::{Full, Numberer, StateTable};
use crate::compile::kernel::Successors;
use crate::search::algorithm::StateId;

/// The seen states, and the number of each.
pub enum StateIndex {
    /// A state's bits are its number, so nothing is stored. It serves states of few bits.
    Direct { bits: u32 },
    /// States are numbered in the order in which they are met.
    Hashed(StateTable),
    /// Pages of states are numbered in the order in which they are met.
    Paged(PageTable),
}

impl StateIndex {
    /// More than the greatest number of any state.
    pub fn id_limit(&self) -> usize {
        match self {
            StateIndex::Direct { bits } => 1 << bits,
            StateIndex::Hashed(table) => table.room(),
            StateIndex::Paged(table) => table.id_limit(),
        }
    }

    /// Its hash table, whether of states or of pages.
    pub fn table_mut(&mut self) -> Option<&mut StateTable> {
        match self {
            StateIndex::Direct { .. } => None,
            StateIndex::Hashed(table) => Some(table),
            StateIndex::Paged(table) => Some(&mut table.pages),
        }
    }

    /// Appends the words of the states that have these numbers.
    #[inline]
    pub fn read(&self, ids: impl Iterator<Item = StateId>, words: &mut Vec<u64>) {
        match self {
            StateIndex::Direct { .. } => words.extend(ids.map(u64::from)),
            StateIndex::Hashed(table) => table.read(ids, words),
            StateIndex::Paged(table) => table.read(ids, words),
        }
    }

    /// Numbers the successors of a batch, new or not, and leaves their numbers in `numberer.ids`.
    #[inline]
    pub fn intern(
        &self,
        batch: ExpandedBatch,
        numberer: &mut Numberer,
        buffers: &mut PageBuffers,
    ) -> Result<(), Full> {
        let Successors { len, words, .. } = batch.successors;
        match self {
            StateIndex::Direct { .. } => {
                numberer.ids.clear();
                numberer.ids.extend(words[..*len].iter().map(|&word| word as StateId));
                Ok(())
            }
            StateIndex::Hashed(table) => table.intern(&words[..len * table.width()], numberer),
            StateIndex::Paged(table) => table.intern(batch, numberer, buffers),
        }
    }

    /// A state's number, if it has one.
    pub fn find(&self, words: &[u64]) -> Option<StateId> {
        match self {
            StateIndex::Direct { .. } => Some(words[0] as StateId),
            StateIndex::Hashed(table) => table.find(words),
            StateIndex::Paged(table) => table.find(words),
        }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            StateIndex::Direct { .. } => 0,
            StateIndex::Hashed(table) => table.bytes(),
            StateIndex::Paged(table) => table.pages.bytes(),
        }
    }
}
