//! The end of a move: the lanes where it was not refused each give a successor.
//!
//! Much of a search's time is spent here, so the common shapes of a move have loops of their own.
//! Throughout, `when` has a bit for each lane that makes the move.

use super::operand::{LANES, LaneReader, NumberSources, Operand, PackedBatch};
use super::sort::sort_members;
use super::successors::{NewSuccessors, Successors};
use crate::base::processor::with_wide_vectors;
use crate::compile::kernel::instruction::{Emit, FieldWrite, Flip, FlipMove};
use crate::compile::task::BitField;

/// If so many lanes make a move, it is quicker to change all the lanes, with vector instructions.
const MANY_LANES: usize = 12;

/// As a `WIDTH`, this says that the number of words in a state is not known until the code runs.
const ANY_WIDTH: usize = 0;

/// A `FieldWrite` whose register has been found.
struct BoundWrite<'r> {
    field: BitField,
    value: LaneReader<'r>,
}

impl Emit {
    /// Adds the successors by this move to `out`.
    #[inline(always)]
    pub(super) fn run(
        &self,
        when: u64,
        numbers: &NumberSources,
        batch: PackedBatch,
        out: &mut Successors,
    ) {
        let PackedBatch { words: states, width } = batch;
        let count = when.count_ones() as usize;
        out.add_move(self.choice, when, width);
        match width {
            1 => self.run_on::<1>(when, numbers, states, 1, out.last(count, 1)),
            2 => self.run_on::<2>(when, numbers, states, 2, out.last(count, 2)),
            _ => self.run_on::<ANY_WIDTH>(when, numbers, states, width, out.last(count, width)),
        }
    }

    /// Makes any move, in code that is compiled for states of `WIDTH` words.
    #[inline(always)]
    fn run_on<const WIDTH: usize>(
        &self,
        when: u64,
        numbers: &NumberSources,
        states: &[u64],
        width: usize,
        out: NewSuccessors,
    ) {
        with_wide_vectors(
            #[inline(always)]
            move || {
                let width = if WIDTH == ANY_WIDTH { width } else { WIDTH };
                let mut batch = PackedBatch { words: states, width };
                let mut writes = &self.writes[..];
                let written;
                if WIDTH == 1 && out.lanes.len() >= MANY_LANES && !writes.is_empty() {
                    written = self.write_in_all_lanes(numbers, states);
                    batch.words = &written;
                    writes = &[];
                }
                match &self.flips[..] {
                    [flip] if WIDTH == 1 && writes.is_empty() && self.unsorted.is_empty() => {
                        let cost = numbers.reader(&self.cost);
                        // Out of line, the loop has the registers to itself.
                        with_wide_vectors(
                            #[inline(always)]
                            move || flip_each(when, flip, |lane| cost.at(lane), batch.words, out),
                        );
                    }
                    _ => self.copy_and_change(when, writes, numbers, batch, out),
                }
            },
        );
    }

    /// Copies states of one word, and makes the move's writes in every lane.
    #[inline(always)]
    fn write_in_all_lanes(&self, numbers: &NumberSources, states: &[u64]) -> [u64; LANES] {
        let mut written = [0; LANES];
        written[..states.len()].copy_from_slice(states);
        for &FieldWrite { field, value } in &self.writes {
            match numbers.operand(value) {
                Operand::Lanes(values) => {
                    for (word, &value) in written.iter_mut().zip(values) {
                        field.set(std::slice::from_mut(word), value as u64);
                    }
                }
                Operand::Same(value) => {
                    for word in &mut written {
                        field.set(std::slice::from_mut(word), value as u64);
                    }
                }
            }
        }
        written
    }

    /// Copies the states that make the move to `out`, with its flips and these writes made.
    #[inline(always)]
    fn copy_and_change(
        &self,
        when: u64,
        writes: &[FieldWrite],
        numbers: &NumberSources,
        batch: PackedBatch,
        mut out: NewSuccessors,
    ) {
        // Each loop ends in a wrong guess of its branch, so the commonest moves make do with one.
        // The loop that copies makes one flip on its way, or else up to two writes.
        let (first_flips, later_flips) = self.flips.split_at(self.flips.len().min(1));
        let most_first_writes = if first_flips.is_empty() { 2 } else { 0 };
        let (first_writes, later_writes) = writes.split_at(writes.len().min(most_first_writes));
        let bind = |index: usize| BoundWrite {
            field: first_writes[index].field,
            value: numbers.reader(&first_writes[index].value),
        };
        let cost = numbers.reader(&self.cost);
        match (first_flips, first_writes.len()) {
            ([flip], _) => copy(when, batch, cost, &mut out, |words, _| flip.apply(words)),
            (_, 0) => copy(when, batch, cost, &mut out, |_, _| {}),
            (_, 1) => copy(when, batch, cost, &mut out, writing([bind(0)])),
            _ => copy(when, batch, cost, &mut out, writing([bind(0), bind(1)])),
        }

        let width = batch.width;
        for flip in later_flips {
            for words in out.words.chunks_exact_mut(width) {
                flip.apply(words);
            }
        }
        for FieldWrite { field, value } in later_writes {
            let value = numbers.reader(value);
            for (&lane, words) in out.lanes.iter().zip(out.words.chunks_exact_mut(width)) {
                field.set(words, value.at(lane.into()));
            }
        }
        for order in &self.unsorted {
            sort_members(order, out.words, width);
        }
    }
}

impl FlipMove {
    /// Adds the successors by this move to `out`.
    #[inline(always)]
    pub(super) fn run(&self, when: u64, states: &[u64], out: &mut Successors) {
        out.add_move(self.choice, when, 1);
        let new = out.last(when.count_ones() as usize, 1);
        flip_each(when, &self.flip, |_| self.cost, states, new);
    }
}

/// Makes one flip, in states of one word. `cost` is given a lane.
#[inline(always)]
fn flip_each(
    mut when: u64,
    flip: &Flip,
    cost: impl Fn(usize) -> u64,
    states: &[u64],
    out: NewSuccessors,
) {
    let NewSuccessors { lanes, words, costs } = out;
    let shift = flip.field.shift;
    let bits = &flip.bits[..];
    // This is the field's mask. Taken from the length, it spares a check of each index.
    let Some(mask) = bits.len().checked_sub(1) else { return };
    for ((from, word), paid) in lanes.iter_mut().zip(words).zip(costs) {
        let lane = when.trailing_zeros() as usize;
        when &= when - 1;
        let flipped = bits[(states[lane] >> shift) as usize & mask];
        *from = lane as u8;
        *word = states[lane] ^ flipped;
        *paid = cost(lane);
    }
}

impl Flip {
    #[inline(always)]
    fn apply(&self, words: &mut [u64]) {
        let bits = self.bits[self.field.get(words) as usize];
        // A state of one word needs no index, and so can stay in a register.
        let word = if let [only] = words { only } else { &mut words[self.field.word as usize] };
        *word ^= bits;
    }
}

/// The change for `copy` that makes some writes.
#[inline(always)]
fn writing<const COUNT: usize>(writes: [BoundWrite; COUNT]) -> impl Fn(&mut [u64], usize) {
    #[inline(always)]
    move |words, lane| {
        for write in &writes {
            write.field.set(words, write.value.at(lane));
        }
    }
}

/// Copies the state of each lane of `when` to `out`. `change` is given each copy, and its lane.
#[inline(always)]
fn copy(
    mut when: u64,
    batch: PackedBatch,
    cost: LaneReader,
    out: &mut NewSuccessors,
    change: impl Fn(&mut [u64], usize),
) {
    let states = batch.words;
    let new_states = out.words.chunks_exact_mut(batch.width);
    for ((from, words), paid) in out.lanes.iter_mut().zip(new_states).zip(out.costs.iter_mut()) {
        let lane = when.trailing_zeros() as usize;
        when &= when - 1;
        *from = lane as u8;
        *paid = cost.at(lane);
        if let [only] = words {
            // The state stays in a register.
            let mut word = [states[lane]];
            change(&mut word, lane);
            *only = word[0];
            continue;
        }
        words.copy_from_slice(&states[lane * words.len()..][..words.len()]);
        change(words, lane);
    }
}
