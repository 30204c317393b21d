//! From a circuit to a routine: drops what nothing uses, picks the cheapest form of each table,
//! and reuses registers so that they stay in the cache.

use super::skips::mark_skips;
use crate::graph::kernel::{Arith, Op, Routine, SmallTable, Table, Term};

pub fn schedule(mut nodes: Vec<Op>, result: Term, doubt: Term) -> Routine {
    let end = nodes.len();
    let mut last_use: Vec<Option<usize>> = vec![None; end];
    for term in [result, doubt] {
        if let Term::Node(node) = term {
            last_use[node as usize] = Some(end);
        }
    }
    for (index, op) in nodes.iter_mut().enumerate().rev() {
        if last_use[index].is_some() || matches!(op, Op::Emit(_)) {
            last_use[index].get_or_insert(index);
            op.for_each_operand(|term| {
                if let Term::Node(node) = term {
                    last_use[*node as usize].get_or_insert(index);
                }
            });
        }
    }

    mark_skips(&mut nodes, &last_use);

    let mut routine =
        Routine { code: Vec::with_capacity(end), numbers: 0, flags: 0, result, doubt };
    let (mut registers, mut free) = (vec![0; end], Vec::new());
    let mut holds_number = vec![false; end];
    for (index, mut op) in
        nodes.into_iter().enumerate().filter(|(index, _)| last_use[*index].is_some())
    {
        holds_number[index] = !op.gives_flag() && !matches!(op, Op::Emit(_) | Op::Flood(_));
        let count = if holds_number[index] { &mut routine.numbers } else { &mut routine.flags };
        // The result's register is taken before any operand's is freed, so they never coincide.
        registers[index] = holds_number[index].then(|| free.pop()).flatten().unwrap_or_else(|| {
            *count += 1;
            *count as u32 - 1
        });
        op.for_each_operand(|term| {
            if let Term::Node(node) = *term {
                let node = node as usize;
                *term = Term::Node(registers[node]);
                if last_use[node] == Some(index) && std::mem::take(&mut holds_number[node]) {
                    free.push(registers[node]);
                }
            }
        });
        routine.code.push((registers[index], cheapest(op)));
    }
    for term in [&mut routine.result, &mut routine.doubt] {
        if let Term::Node(node) = term {
            *node = registers[*node as usize];
        }
    }
    routine
}

/// A lookup in memory takes a lane at a time; arithmetic takes several.
fn cheapest(op: Op) -> Op {
    match op {
        Op::Test(index, Table { first, entries }) if entries.len() <= 64 => {
            let entries = entries.iter().rfold(0, |bits, &entry| bits << 1 | entry as u64);
            Op::TestBit { index, first, entries }
        }
        Op::Lookup(index, Table { first, ref entries }) => {
            let lead = entries[0].wrapping_sub(first);
            if entries.windows(2).all(|pair| pair[1] == pair[0].wrapping_add(1)) {
                return Op::Arith(Arith::Add, index, Term::Const(lead));
            }
            as_offsets(index, first, entries)
                .or_else(|| as_shifts(index, first, entries))
                .unwrap_or(op)
        }
        _ => op,
    }
}

fn as_offsets(index: Term, first: i64, entries: &[i64]) -> Option<Op> {
    let least = *entries.iter().min()?;
    Some(Op::Extract(
        SmallTable::new(index, first, entries.iter().map(|entry| entry.abs_diff(least)))?,
        least,
    ))
}

/// The cells that a piece covers are one pattern at each of its places.
fn as_shifts(index: Term, first: i64, entries: &[i64]) -> Option<Op> {
    let shift = |entry: &i64| u64::from(entry.trailing_zeros() % 64);
    let pattern = entries.iter().map(|entry| entry >> shift(entry)).max()?;
    let shifts = SmallTable::new(index, first, entries.iter().map(shift))?;
    entries
        .iter()
        .all(|entry| pattern << shift(entry) == *entry)
        .then_some(Op::Shifted(shifts, pattern))
}
