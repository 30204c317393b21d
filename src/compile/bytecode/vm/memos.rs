//! The values that memos have kept.
//!
//! An entry has the *version* of the parts of the state that its memo reads, and counts only while
//! they still have that version. So nothing is ever cleared. An entry that counts is never replaced,
//! which is why a register may refer to its list for as long as the state stays the same.

use super::lists::{ListStore, WordList};
use super::live::StateVersion;
use crate::compile::bytecode::program::{EMPTY_LIST, MOST_KEYS, MemoKind};
use crate::compile::bytecode::word::DataWord;

/// A memo with keys has so many entries at first, which the processor's nearest cache can hold.
const FEWEST_ENTRIES: usize = 32;
/// It doubles when it is crowded, up to this, which covers the cells of most boards.
const MOST_ENTRIES: usize = 1 << 13;
/// How many entries are tried for one key, before it is left out.
const MOST_PROBES: usize = 4;
/// Once the lists of all memos have this many words, 16 MiB, none is given a longer one.
const MOST_LIST_WORDS: usize = 1 << 21;

pub type MemoKeys = [DataWord; MOST_KEYS];

/// A value that has been kept, and how many rounds it took to work out.
#[derive(Clone, Copy, Default)]
pub struct KeptValue {
    pub value: DataWord,
    pub rounds: u64,
}

#[derive(Clone, Copy, Default)]
struct MemoEntry {
    /// No state has the version 0.
    version: u64,
    keys: MemoKeys,
    kept: KeptValue,
    /// The most words that its list has had.
    room: usize,
}

pub struct MemoStore {
    /// Each memo has two tables: one for the state before any move, and one for what a move has made
    /// of that. So a move does not cost the next one what was worked out for them both.
    tables: Vec<[Vec<MemoEntry>; 2]>,
    list_words: usize,
}

impl MemoStore {
    pub fn new(count: usize) -> Self {
        Self { tables: vec![Default::default(); count], list_words: 0 }
    }

    #[inline(always)]
    pub fn recall(&self, memo: usize, version: StateVersion, keys: MemoKeys) -> Option<KeptValue> {
        let table = &self.tables[memo][usize::from(version.is_changed)];
        let entry = &table[find(table, version, keys)?];
        (entry.version == version.number).then_some(entry.kept)
    }

    /// Keeps a value if there is room.
    pub fn remember(&mut self, place: MemoPlace, kept: KeptValue, lists: &mut ListStore) {
        let MemoPlace { memo, kind, version, keys } = place;
        let table = &mut self.tables[memo][usize::from(version.is_changed)];
        if table.is_empty() {
            table.resize(if kind.has_keys { FEWEST_ENTRIES } else { 1 }, MemoEntry::default());
        }
        let Some(index) = find(table, version, keys) else { return grow(table, version) };
        let entry = &mut table[index];
        if entry.version == version.number {
            return;
        }
        if kind.is_list {
            let growth = lists[kept.value].len().saturating_sub(entry.room);
            // A memo without keys has just two lists, which may be as long as any other.
            if kind.has_keys && self.list_words + growth > MOST_LIST_WORDS {
                return;
            }
            self.list_words += if kind.has_keys { growth } else { 0 };
            entry.room += growth;
            if entry.kept.value == EMPTY_LIST {
                entry.kept.value = lists.add();
            }
            lists.change(entry.kept.value, kept.value, WordList::assign);
        } else {
            entry.kept.value = kept.value;
        }
        entry.kept.rounds = kept.rounds;
        entry.version = version.number;
        entry.keys = keys;
    }
}

/// Which entry of which memo is meant.
pub struct MemoPlace {
    pub memo: usize,
    pub kind: MemoKind,
    pub version: StateVersion,
    pub keys: MemoKeys,
}

/// Doubles a table, and keeps the entries that count.
#[cold]
fn grow(table: &mut Vec<MemoEntry>, version: StateVersion) {
    if table.len() < MOST_ENTRIES {
        let larger = vec![MemoEntry::default(); 2 * table.len()];
        for entry in std::mem::replace(table, larger) {
            if entry.version == version.number
                && let Some(index) = find(table, version, entry.keys)
            {
                table[index] = entry;
            }
        }
    }
}

/// The index of the entry that has these keys, or else of a stale one that may take them.
#[inline(always)]
fn find(table: &[MemoEntry], version: StateVersion, keys: MemoKeys) -> Option<usize> {
    // Each key is multiplied by another odd number, which mixes it into the highest bits.
    const MIXERS: [u64; MOST_KEYS] =
        [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F, 0x1656_67B1_9E37_79F9];
    let products = keys
        .iter()
        .zip(MIXERS)
        .map(|(&key, mixer)| (key as u64).wrapping_mul(mixer));
    let hash = products.fold(0, u64::wrapping_add);
    let first = (((hash >> 32) * table.len() as u64) >> 32) as usize;
    for probe in 0..MOST_PROBES {
        let index = (first + probe) & table.len().wrapping_sub(1);
        let entry = table.get(index)?;
        if entry.version != version.number || entry.keys == keys {
            return Some(index);
        }
    }
    None
}
