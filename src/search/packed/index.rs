//! Gives each packed state a number.

use super::table::{Full, Numberer, StateTable};
use crate::search::algorithm::StateId;

/// The seen states, and the number of each.
pub enum StateIndex {
    /// A state's bits are its number, so nothing is stored. It serves states of few bits.
    Direct { bits: u32 },
    /// States are numbered in the order in which they are met.
    Hashed(StateTable),
}

impl StateIndex {
    /// More than the greatest number of any state.
    pub fn id_limit(&self) -> usize {
        match self {
            StateIndex::Direct { bits } => 1 << bits,
            StateIndex::Hashed(table) => table.room(),
        }
    }

    /// Appends the words of the states that have these numbers.
    #[inline]
    pub fn read(&self, ids: impl Iterator<Item = StateId>, words: &mut Vec<u64>) {
        match self {
            StateIndex::Direct { .. } => words.extend(ids.map(u64::from)),
            StateIndex::Hashed(table) => table.read(ids, words),
        }
    }

    /// Numbers some states, new or not, and leaves their numbers in `numberer.ids`.
    #[inline]
    pub fn intern(&self, words: &[u64], numberer: &mut Numberer) -> Result<(), Full> {
        match self {
            StateIndex::Direct { .. } => {
                numberer.ids.clear();
                numberer.ids.extend(words.iter().map(|&word| word as StateId));
                Ok(())
            }
            StateIndex::Hashed(table) => table.intern(words, numberer),
        }
    }

    /// A state's number, if it has one.
    pub fn find(&self, words: &[u64]) -> Option<StateId> {
        match self {
            StateIndex::Direct { .. } => Some(words[0] as StateId),
            StateIndex::Hashed(table) => table.find(words),
        }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            StateIndex::Direct { .. } => 0,
            StateIndex::Hashed(table) => table.bytes(),
        }
    }
}
