//! The end of a move: the lanes where it was not refused each give a successor.

use smallvec::SmallVec;

use super::operand::{Column, Numbers};
use crate::model::Move;
use crate::task::{BitField, Term, sort_fields};

/// An operator of the task, as an instruction.
pub struct Emit {
    /// As `Operator::choice`.
    pub choice: Option<Move>,
    pub when: Term,
    pub cost: Term,
    pub changes: SmallVec<[(BitField, Term); 2]>,
    /// The fields of each class that may have lost its order.
    pub unsorted: Vec<Vec<BitField>>,
    /// How many of the next instructions have no effect if no lane makes this move.
    pub dependents: u8,
}

/// What the states of a batch lead to. The buffers only grow; `len` says how much is in use.
#[derive(Default)]
pub struct Successors {
    pub len: usize,
    pub words: Vec<u64>,
    /// The lane of the state that each comes from.
    pub lanes: Vec<u8>,
    pub costs: Vec<u64>,
}

impl Successors {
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

    pub fn remove_lanes(&mut self, lanes: u64, width: usize) {
        let all = std::mem::take(&mut self.len);
        for index in 0..all {
            if lanes >> self.lanes[index] & 1 == 0 {
                self.words.copy_within(index * width..(index + 1) * width, self.len * width);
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
        states: &[u64],
        width: usize,
        out: &mut Successors,
    ) {
        let (start, count) = (out.len, when.count_ones() as usize);
        out.make_room(count, width);
        out.len += count;
        let lanes = &mut out.lanes[start..][..count];
        let words = &mut out.words[start * width..][..count * width];
        let places = lanes
            .iter_mut()
            .zip(words.chunks_exact_mut(width))
            .zip(&mut out.costs[start..][..count]);
        let cost = numbers.column(&self.cost);
        // Each loop ends in a wrong guess, so the commonest moves make do with one.
        let (first, rest) = self.changes.split_at(self.changes.len().min(2));
        let change = |index: usize| (first[index].0, numbers.column(&first[index].1));
        match first.len() {
            0 => copy(places, when, states, cost, []),
            1 => copy(places, when, states, cost, [change(0)]),
            _ => copy(places, when, states, cost, [change(0), change(1)]),
        }
        for (field, value) in rest {
            let value = numbers.column(value);
            for (&lane, words) in lanes.iter().zip(words.chunks_exact_mut(width)) {
                field.set(words, value.at(lane.into()));
            }
        }
        for fields in &self.unsorted {
            words.chunks_exact_mut(width).for_each(|words| sort_fields(fields, words));
        }
    }
}

/// Copies the state of each lane of `when` to the next place, with some changes.
#[inline(always)]
fn copy<'o, const CHANGES: usize>(
    places: impl Iterator<Item = ((&'o mut u8, &'o mut [u64]), &'o mut u64)>,
    mut when: u64,
    states: &[u64],
    cost: Column,
    changes: [(BitField, Column); CHANGES],
) {
    for ((from, words), paid) in places {
        let lane = when.trailing_zeros() as usize;
        when &= when - 1;
        (*from, *paid) = (lane as u8, cost.at(lane));
        if let [only] = words {
            // The state stays in a register.
            let mut word = [states[lane]];
            changes.iter().for_each(|(field, value)| field.set(&mut word, value.at(lane)));
            *only = word[0];
            continue;
        }
        words.copy_from_slice(&states[lane * words.len()..][..words.len()]);
        for (field, value) in changes {
            field.set(words, value.at(lane));
        }
    }
}
