//! The cheapest form of a table. A lookup in memory takes a lane at a time; arithmetic takes several.

use crate::compile::kernel::instruction::{Compute, Instruction, SmallTable};
use crate::compile::task::{Arith, Table, Term};

pub fn test(index: Term, table: &Table) -> Instruction {
    if table.entries.len() > 64 {
        return Instruction::Test(index, table.clone());
    }
    let entries = table.entries.iter().rfold(0, |bits, &entry| bits << 1 | entry as u64);
    Instruction::TestBit(index, u64::rotate_left(entries, table.first as u32))
}

pub fn lookup(index: Term, table: &Table) -> Compute {
    let first = table.first;
    let entries = &table.entries[..];
    if entries.windows(2).all(|pair| pair[1] == pair[0].wrapping_add(1)) {
        return Compute::Arith(Arith::Add, index, Term::Const(entries[0].wrapping_sub(first)));
    }
    as_offsets(index, first, entries)
        .or_else(|| as_shifts(index, first, entries))
        .or_else(|| as_bytes(index, first, entries))
        .unwrap_or_else(|| Compute::Lookup(index, table.clone()))
}

fn as_offsets(index: Term, first: i64, entries: &[i64]) -> Option<Compute> {
    let least = *entries.iter().min()?;
    Some(Compute::Extract(
        SmallTable::new(index, first, entries.iter().map(|entry| entry.abs_diff(least)))?,
        least,
    ))
}

fn as_bytes(index: Term, first: i64, entries: &[i64]) -> Option<Compute> {
    let mut all = (entries.len() <= 256).then(|| Box::new([0; 256]))?;
    for (&entry, index) in entries.iter().zip(first..) {
        all[usize::from(index as u8)] = entry;
    }
    Some(Compute::ByByte(index, all))
}

/// The cells that a piece covers are one pattern at each of its places.
fn as_shifts(index: Term, first: i64, entries: &[i64]) -> Option<Compute> {
    let shift = |entry: &i64| u64::from(entry.trailing_zeros() % 64);
    let pattern = entries.iter().map(|entry| entry >> shift(entry)).max()?;
    let shifts = SmallTable::new(index, first, entries.iter().map(shift))?;
    entries
        .iter()
        .all(|entry| pattern << shift(entry) == *entry)
        .then_some(Compute::Shifted(shifts, pattern))
}
