//! The instructions that work out a number or a flag in each lane. Each is a short loop, with no
//! branch inside, that the compiler turns into vector instructions.
//!
//! `USED` is how many lanes the loops cover, which is at least as many as the batch has states.
//! Everything is inlined, since only inlined code gets the wide vectors.

use super::operand::{NumberRegister, NumberSources, Operand, PackedBatch, read_flag};
use crate::base::bits::ones;
use crate::compile::kernel::instruction::{Avoidance, Compute};
use crate::compile::task::{Arith, Compare, Table, Term};
use crate::language::model::TileMap;

/// Binds each operand to a function of the lane, in a copy of `$body` for each kind of operand.
macro_rules! by_lane {
    ($numbers:expr, [] $body:expr) => { $body };
    ($numbers:expr, [$first:ident $($rest:ident)*] $body:expr) => {
        match $numbers.operand(*$first) {
            Operand::Lanes(lanes) => {
                let $first = |lane: usize| lanes[lane];
                by_lane!($numbers, [$($rest)*] $body)
            }
            Operand::Same(value) => {
                let $first = |_: usize| value;
                by_lane!($numbers, [$($rest)*] $body)
            }
        }
    };
}

/// A copy of `$body` for each variant, in which `$op` is a constant.
macro_rules! by_variant {
    ($op:ident: $type:ident [$($variant:ident)*] $body:expr) => {
        match $op { $($type::$variant => { let $op = $type::$variant; $body })* }
    };
}

/// Sets each lane of a register to a function of the lane.
#[inline(always)]
fn fill<const USED: usize>(out: &mut NumberRegister, value: impl Fn(usize) -> i64) {
    for lane in 0..USED {
        out.lanes[lane] = value(lane);
    }
}

/// The flag that is set in the lanes where `holds` is true.
#[inline(always)]
fn flag<const USED: usize>(holds: impl Fn(usize) -> bool) -> u64 {
    let mut flag = 0;
    for lane in 0..USED {
        flag |= u64::from(holds(lane)).wrapping_neg() & 1 << lane;
    }
    flag
}

/// Chooses by a mask, since an `if` might become a branch.
#[inline(always)]
fn select(is_first: bool, first: i64, second: i64) -> i64 {
    let mask = i64::from(is_first).wrapping_neg();
    first & mask | second & !mask
}

/// A table as a function. It clamps the index, as lanes whose move was refused may hold anything.
#[inline(always)]
fn clamped_lookup<T: Copy + Into<i64>>(entries: &[T], first: i64) -> impl Fn(i64) -> i64 {
    let last = entries.len().checked_sub(1).expect("no table is empty");
    #[inline(always)]
    move |index| entries[(index.wrapping_sub(first) as usize).min(last)].into()
}

/// Runs an `Instruction::Compare`.
#[inline(always)]
pub fn compare<const USED: usize>(
    op: &Compare,
    a: &Term,
    b: &Term,
    numbers: &NumberSources,
) -> u64 {
    by_variant!(op: Compare [Equal Less Disjoint]
        by_lane!(numbers, [a b]
            flag::<USED>(#[inline(always)] |lane| op.apply(a(lane), b(lane)))))
}

/// Runs an `Instruction::Test`.
#[inline(always)]
pub fn test<const USED: usize>(index: &Term, table: &Table, numbers: &NumberSources) -> u64 {
    let entry = clamped_lookup(&table.entries, table.first);
    by_lane!(numbers, [index] flag::<USED>(#[inline(always)] |lane| entry(index(lane)) != 0))
}

/// Runs an `Instruction::TestBit`.
#[inline(always)]
pub fn test_bit<const USED: usize>(index: &Term, entries: &u64, numbers: &NumberSources) -> u64 {
    by_lane!(numbers, [index]
        flag::<USED>(#[inline(always)] |lane| entries >> (index(lane) & 63) & 1 != 0))
}

/// Runs an `Instruction::Avoids`, in the lanes of `within`.
#[inline(always)]
pub fn avoids<const USED: usize>(test: &Avoidance, within: u64, numbers: &NumberSources) -> u64 {
    let number = numbers.operand(Term::Wire(test.number));
    let index = numbers.operand(test.pattern.shifts.index);
    let (Operand::Lanes(values), Operand::Lanes(indexes)) = (number, index) else {
        unreachable!("only an op on two wires is fused")
    };
    let entry = test.pattern.lookup();
    let holds = |lane: usize| values[lane] & entry(indexes[lane]) == 0;
    // A vector takes four lanes at a time, so fewer than a quarter are quicker one by one. Few
    // lanes come as far as a move's second step.
    if within.count_ones() as usize <= USED / 4 {
        return ones(within).fold(0, |flag, lane| flag | u64::from(holds(lane)) << lane);
    }
    flag::<USED>(holds) & within
}

/// Runs an `Instruction::Reaches`. `reached` has, for each place, the lanes whose flood gets there.
#[inline(always)]
pub fn reaches<const USED: usize>(reached: &[u64], place: Operand) -> u64 {
    let lanes_at = |place: i64| reached.get(place as usize).copied().unwrap_or(0);
    match place {
        Operand::Same(place) => lanes_at(place),
        Operand::Lanes(places) => flag::<USED>(
            #[inline(always)]
            |lane| lanes_at(places[lane]) >> lane & 1 == 1,
        ),
    }
}

/// Runs an `Instruction::Compute`.
#[inline(always)]
pub fn compute<const USED: usize>(
    op: &Compute,
    numbers: &NumberSources,
    flags: &[u64],
    batch: PackedBatch,
    out: &mut NumberRegister,
) {
    match op {
        // States of one word lie side by side, so a vector can load several.
        Compute::Read(field) if batch.width == 1 => {
            for (out, word) in out.lanes.iter_mut().zip(batch.words) {
                *out = (word >> field.shift & field.mask) as i64;
            }
        }
        Compute::Read(field) => {
            for (out, words) in out.lanes.iter_mut().zip(batch.words.chunks_exact(batch.width)) {
                *out = field.get(words) as i64;
            }
        }
        Compute::Arith(op, a, b) => by_variant!(
            op: Arith [
                Add Subtract Multiply Divide Remainder Min Max
                And Or Xor ShiftLeft ShiftRight CountCommon
            ]
            by_lane!(numbers, [a b]
                fill::<USED>(out, #[inline(always)] |lane| op.apply(a(lane), b(lane))))
        ),
        Compute::Select(when, a, b) => {
            let when = read_flag(flags, *when);
            by_lane!(numbers, [a b] fill::<USED>(out, #[inline(always)] |lane| {
                select(when & 1 << lane != 0, a(lane), b(lane))
            }));
        }
        Compute::Lookup(index, Table { first, entries }) => {
            fill_from_table::<USED, _>(out, numbers.operand(*index), entries, *first);
        }
        Compute::ByByte(index, entries) => {
            by_lane!(numbers, [index] fill::<USED>(out, #[inline(always)] |lane| {
                entries[usize::from(index(lane) as u8)]
            }));
        }
        Compute::Extract(table, least) => {
            let index = &table.index;
            let entry = table.lookup();
            by_lane!(numbers, [index] fill::<USED>(out, #[inline(always)] |lane| {
                least.wrapping_add(entry(index(lane)))
            }));
        }
        Compute::Shifted(pattern) => {
            let index = &pattern.shifts.index;
            let entry = pattern.lookup();
            by_lane!(numbers, [index] fill::<USED>(out, #[inline(always)] |lane| entry(index(lane))));
        }
        Compute::Tile(at, tiles) => match &**tiles {
            TileMap::Narrow(tiles) => {
                fill_from_table::<USED, _>(out, numbers.operand(*at), tiles, 0);
            }
            TileMap::Wide(tiles) => fill_from_table::<USED, _>(out, numbers.operand(*at), tiles, 0),
        },
    }
}

/// Sets each lane to an entry of a table, the first of which has the index `first`.
#[inline(always)]
fn fill_from_table<const USED: usize, T: Copy + Into<i64>>(
    out: &mut NumberRegister,
    index: Operand,
    entries: &[T],
    first: i64,
) {
    let entry = clamped_lookup(entries, first);
    match index {
        Operand::Lanes(indexes) => fill::<USED>(
            out,
            #[inline(always)]
            |lane| entry(indexes[lane]),
        ),
        Operand::Same(index) => out.lanes.fill(entry(index)),
    }
}
