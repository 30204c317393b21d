//! Gives each packed state a number.

use super::hashed::{Full, Hashed, Numberer};
use crate::search::algorithm::StateId;

/// The seen states, and the number of each.
pub enum Index {
    /// A state is its own number.
    Direct {
        bits: u32,
    },
    Hashed(Hashed),
}

impl Index {
    /// More than the greatest number.
    pub fn bound(&self) -> usize {
        match self {
            Index::Direct { bits } => 1 << bits,
            Index::Hashed(table) => table.room(),
        }
    }

    /// Appends the words of some numbers.
    #[inline]
    pub fn read(&self, ids: impl Iterator<Item = StateId>, words: &mut Vec<u64>) {
        match self {
            Index::Direct { .. } => words.extend(ids.map(u64::from)),
            Index::Hashed(table) => table.read(ids, words),
        }
    }

    /// Numbers some states, new or not.
    #[inline]
    pub fn intern(&self, words: &[u64], numberer: &mut Numberer) -> Result<(), Full> {
        match self {
            Index::Direct { .. } => {
                numberer.ids.clear();
                numberer.ids.extend(words.iter().map(|&word| word as StateId));
                Ok(())
            }
            Index::Hashed(table) => table.intern(words, numberer),
        }
    }

    pub fn find(&self, words: &[u64]) -> Option<StateId> {
        match self {
            Index::Direct { .. } => Some(words[0] as StateId),
            Index::Hashed(table) => table.find(words),
        }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Index::Direct { .. } => 0,
            Index::Hashed(table) => table.bytes(),
        }
    }
}
