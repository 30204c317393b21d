//! The end of a move: the lanes where it was not refused each give a successor.

use super::operand::{Column, LANES, Numbers, Operand};
use super::sort::sort_fields;
use crate::base::processor::with_wide_vectors;
use crate::compile::kernel::instruction::{Emit, Flip};
use crate::compile::task::{BitField, Term};

/// If so many lanes make a move, it is quicker to change all the lanes, with vector instructions.
const MANY_LANES: usize = 12;

/// What the states of a batch lead to. The buffers only grow; `len` says how much is in use.
#[derive(Default)]
pub struct Successors {
    pub len: usize,
    pub words: Vec<u64>,
    /// The lane of the state that each comes from.
    pub lanes: Vec<u8>,
    pub costs: Vec<u64>,
    /// Each move that the kernel has made, as `Emit::choice`, and in how many lanes.
    made: Vec<(u32, u8)>,
}

/// The lanes, words and costs of some successors.
type Places<'s> = (&'s mut [u8], &'s mut [u64], &'s mut [u64]);

impl Successors {
    pub fn clear(&mut self) {
        self.len = 0;
        self.made.clear();
    }

    /// For each that a kernel has just given: its `Emit::choice`.
    pub fn choices(&self) -> impl Iterator<Item = usize> {
        self.made
            .iter()
            .flat_map(|&(choice, count)| std::iter::repeat_n(choice as usize, count.into()))
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize, width: usize) {
        if self.len + more > self.lanes.len() {
            let room = 2 * self.len + more;
            self.words.resize(room * width, 0);
            self.lanes.resize(room, 0);
            self.costs.resize(room, 0);
        }
    }

    /// Adds one, and returns its words, all zero.
    #[inline]
    pub fn push(&mut self, lane: usize, cost: u64, width: usize) -> &mut [u64] {
        self.make_room(1, width);
        (self.lanes[self.len], self.costs[self.len]) = (lane as u8, cost);
        self.len += 1;
        let words = &mut self.words[(self.len - 1) * width..][..width];
        match words {
            [only] => *only = 0,
            _ => words.fill(0),
        }
        words
    }

    #[inline(always)]
    fn last(&mut self, count: usize, width: usize) -> Places<'_> {
        let first = self.len - count;
        let end = self.len;
        (
            &mut self.lanes[first..end],
            &mut self.words[first * width..end * width],
            &mut self.costs[first..end],
        )
    }

    pub fn remove_lanes(&mut self, lanes: u64, width: usize) {
        let all = std::mem::take(&mut self.len);
        for index in 0..all {
            if lanes >> self.lanes[index] & 1 == 0 {
                self.words
                    .copy_within(index * width..(index + 1) * width, self.len * width);
                (self.lanes[self.len], self.costs[self.len]) =
                    (self.lanes[index], self.costs[index]);
                self.len += 1;
            }
        }
    }
}

impl Emit {
    #[inline(always)]
    pub(super) fn run(
        &self,
        when: u64,
        numbers: &Numbers,
        (states, width): (&[u64], usize),
        out: &mut Successors,
    ) {
        let count = when.count_ones() as usize;
        out.make_room(count, width);
        out.made.push((self.choice, count as u8));
        out.len += count;
        match (width, &self.flips[..], self.cost) {
            (1, [flip], Term::Const(cost))
                if self.changes.is_empty() && self.unsorted.is_empty() =>
            {
                flip_each(when, (flip, cost as u64), states, out.last(count, 1));
            }
            (1, ..) => self.run_on::<1>(when, numbers, (states, 1), out.last(count, 1)),
            (2, ..) => self.run_on::<2>(when, numbers, (states, 2), out.last(count, 2)),
            _ => self.run_on::<0>(when, numbers, (states, width), out.last(count, width)),
        }
    }

    /// A `WIDTH` of 0 is any.
    #[inline(always)]
    fn run_on<const WIDTH: usize>(
        &self,
        when: u64,
        numbers: &Numbers,
        (states, width): (&[u64], usize),
        out: Places,
    ) {
        with_wide_vectors(
            #[inline(always)]
            move || {
                let width = if WIDTH == 0 { width } else { WIDTH };
                let changed;
                let (states, changes) =
                    if WIDTH == 1 && out.0.len() >= MANY_LANES && !self.changes.is_empty() {
                        changed = self.changed(numbers, states);
                        (&changed[..], &[][..])
                    } else {
                        (states, &self.changes[..])
                    };
                self.write(when, (changes, numbers), (states, width), out);
            },
        );
    }

    /// States of one word, with `changes` made in every lane.
    #[inline(always)]
    fn changed(&self, numbers: &Numbers, states: &[u64]) -> [u64; LANES] {
        let mut changed = [0; LANES];
        changed[..states.len()].copy_from_slice(states);
        for &(field, value) in &self.changes {
            let set =
                |word: &mut u64, value: i64| field.set(std::slice::from_mut(word), value as u64);
            match numbers.operand(value) {
                Operand::Lanes(values) => changed
                    .iter_mut()
                    .zip(values)
                    .for_each(|(word, &value)| set(word, value)),
                Operand::Same(value) => changed.iter_mut().for_each(|word| set(word, value)),
            }
        }
        changed
    }

    #[inline(always)]
    fn write(
        &self,
        when: u64,
        (changes, numbers): (&[(BitField, Term)], &Numbers),
        (states, width): (&[u64], usize),
        (lanes, words, costs): Places,
    ) {
        let places = lanes.iter_mut().zip(words.chunks_exact_mut(width)).zip(costs);
        let cost = numbers.column(&self.cost);
        // Each loop ends in a wrong guess, so the commonest moves make do with one.
        let (flips, other_flips) = self.flips.split_at(self.flips.len().min(1));
        let (first, rest) =
            changes.split_at(changes.len().min(if flips.is_empty() { 2 } else { 0 }));
        let change = |index: usize| (first[index].0, numbers.column(&first[index].1));
        match (flips, first.len()) {
            ([flip], _) => copy(places, when, states, cost, |words, _| flip.apply(words)),
            (_, 0) => copy(places, when, states, cost, |_, _| {}),
            (_, 1) => copy(places, when, states, cost, setting([change(0)])),
            _ => copy(places, when, states, cost, setting([change(0), change(1)])),
        }
        for flip in other_flips {
            for words in words.chunks_exact_mut(width) {
                flip.apply(words);
            }
        }
        for (field, value) in rest {
            let value = numbers.column(value);
            for (&lane, words) in lanes.iter().zip(words.chunks_exact_mut(width)) {
                field.set(words, value.at(lane.into()));
            }
        }
        for fields in &self.unsorted {
            sort_fields(fields, words, width);
        }
    }
}

/// The commonest move of all: one piece goes somewhere, in a state of one word.
#[inline(always)]
fn flip_each(
    mut when: u64,
    (flip, cost): (&Flip, u64),
    states: &[u64],
    (lanes, words, costs): Places,
) {
    let shift = flip.field.shift;
    let bits = &flip.bits[..];
    with_wide_vectors(
        #[inline(always)]
        move || {
            let Some(mask) = bits.len().checked_sub(1) else { return };
            for ((from, word), paid) in lanes.iter_mut().zip(words).zip(costs) {
                let lane = when.trailing_zeros() as usize;
                when &= when - 1;
                let flipped = bits[(states[lane] >> shift) as usize & mask];
                *from = lane as u8;
                *word = states[lane] ^ flipped;
                *paid = cost;
            }
        },
    );
}

impl Flip {
    #[inline(always)]
    fn apply(&self, words: &mut [u64]) {
        let bits = self.bits[self.field.get(words) as usize];
        *(if let [only] = words { only } else { &mut words[self.field.word as usize] }) ^= bits;
    }
}

#[inline(always)]
fn setting<const CHANGES: usize>(
    changes: [(BitField, Column); CHANGES],
) -> impl Fn(&mut [u64], usize) {
    #[inline(always)]
    move |words, lane| {
        changes
            .iter()
            .for_each(|(field, value)| field.set(words, value.at(lane)));
    }
}

/// Copies the state of each lane of `when` to the next place, with some changes.
#[inline(always)]
fn copy<'o>(
    places: impl Iterator<Item = ((&'o mut u8, &'o mut [u64]), &'o mut u64)>,
    mut when: u64,
    states: &[u64],
    cost: Column,
    change: impl Fn(&mut [u64], usize),
) {
    for ((from, words), paid) in places {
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
