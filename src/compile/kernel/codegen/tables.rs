//! The cheapest form of a table. A lookup in memory takes a lane at a time; arithmetic takes several.

use crate::compile::kernel::instruction::{Compute, Instruction, ShiftedPattern, SmallTable};
use crate::compile::task::{Arith, Table, Term};

/// No more entries than this fit a word. A longer table, which many ops may share, is turned away
/// without a pass over it.
const MOST_IN_A_WORD: usize = 64;

/// The instruction for a table of flags.
pub fn test(index: Term, table: &Table) -> Instruction {
    if table.entries.len() > MOST_IN_A_WORD {
        return Instruction::Test(index, table.clone());
    }
    let bits: u64 = table.entries.iter().rfold(0, |bits, &entry| bits << 1 | entry as u64);
    // The bits are rotated, so that an index needs no offset.
    Instruction::TestBit(index, bits.rotate_left(table.first as u32))
}

/// The instruction for a table of numbers. The forms are tried from the cheapest on.
pub fn lookup(index: Term, table: &Table) -> Compute {
    as_addition(index, table)
        .or_else(|| as_offsets(index, table))
        .or_else(|| shifts_of_a_pattern(index, table).map(Compute::Shifted))
        .or_else(|| as_bytes(index, table))
        .unwrap_or_else(|| Compute::Lookup(index, table.clone()))
}

/// Serves if each entry is one more than the last.
fn as_addition(index: Term, table: &Table) -> Option<Compute> {
    if table
        .entries
        .windows(2)
        .any(|pair| pair[1] != pair[0].wrapping_add(1))
    {
        return None;
    }
    let offset = table.entries[0].wrapping_sub(table.first);
    Some(Compute::Arith(Arith::Add, index, Term::Const(offset)))
}

/// Serves if the entries, less the least of them, fit one word.
fn as_offsets(index: Term, table: &Table) -> Option<Compute> {
    if table.entries.len() > MOST_IN_A_WORD {
        return None;
    }
    let least = *table.entries.iter().min()?;
    let offsets = table.entries.iter().map(|entry| entry.abs_diff(least));
    Some(Compute::Extract(SmallTable::new(index, table.first, offsets)?, least))
}

/// Serves if all entries are shifts of one pattern, as are the cells that a piece covers at each of
/// its places.
pub fn shifts_of_a_pattern(index: Term, table: &Table) -> Option<ShiftedPattern> {
    let entries = &table.entries;
    if entries.len() > MOST_IN_A_WORD {
        return None;
    }
    let shift = |entry: &i64| u64::from(entry.trailing_zeros() % 64);
    let pattern = entries.iter().map(|entry| entry >> shift(entry)).max()?;
    let shifts = SmallTable::new(index, table.first, entries.iter().map(shift))?;
    let all_match = entries.iter().all(|entry| pattern << shift(entry) == *entry);
    all_match.then_some(ShiftedPattern { bits: pattern, shifts })
}

/// Serves if the lowest byte of an index tells the entries apart.
fn as_bytes(index: Term, table: &Table) -> Option<Compute> {
    if table.entries.len() > 256 {
        return None;
    }
    let mut by_byte = Box::new([0; 256]);
    for (&entry, own_index) in table.entries.iter().zip(table.first..) {
        by_byte[usize::from(own_index as u8)] = entry;
    }
    Some(Compute::ByByte(index, by_byte))
}
