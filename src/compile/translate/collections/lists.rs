//! Operations on symbolic lists.
//!
//! An entry never moves within a symbolic list. It has a term for its position instead, so joining,
//! slicing and reversing are arithmetic on those.

use crate::compile::task::{Arith, Term};
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::path::Paths;
use crate::compile::translate::value::{Guarded, ListEntry, Symbolic, SymbolicList, ValueLayer};

/// Computes with lists.
#[derive(Clone, Copy)]
pub struct ListOperations<'c> {
    circuit: &'c Circuit,
    values: ValueLayer<'c>,
}

impl<'c> ListOperations<'c> {
    pub fn new(values: ValueLayer<'c>) -> Self {
        Self { circuit: values.circuit, values }
    }

    /// The list of some values, each of which is there only in its lanes.
    pub fn of(&self, members: Vec<Guarded>) -> SymbolicList {
        let circuit = self.circuit;
        let mut entries = Vec::with_capacity(members.len());
        let mut len = Term::ZERO;
        for Guarded { lanes, value } in members {
            entries.push(ListEntry {
                lanes,
                position: circuit.arith_by(Arith::Add, len, 1),
                value,
            });
            len = circuit.arith(Arith::Add, len, circuit.one_if(lanes));
        }
        SymbolicList { entries, len }
    }

    pub fn join(&self, front: &SymbolicList, back: &SymbolicList) -> Reachable<SymbolicList> {
        let circuit = self.circuit;
        circuit.budget.count_rounds(back.entries.len())?;
        let mut entries = front.entries.clone();
        entries.extend(repositioned(back, |old| circuit.arith(Arith::Add, old, front.len)));
        Ok(SymbolicList { entries, len: circuit.arith(Arith::Add, front.len, back.len) })
    }

    pub fn reverse(&self, list: &SymbolicList) -> SymbolicList {
        let past_end = self.circuit.arith_by(Arith::Add, list.len, 1);
        let mut entries =
            repositioned(list, |old| self.circuit.arith(Arith::Subtract, past_end, old));
        entries.reverse();
        SymbolicList { entries, len: list.len }
    }

    /// The part from one position to another, both included. Either may lie outside the list.
    pub fn slice(&self, list: &SymbolicList, first: Term, last: Term) -> SymbolicList {
        let circuit = self.circuit;
        let longest = list.entries.len() as i64;
        let first = circuit.clamp(first, 1, longest + 1);
        let last = circuit.clamp(last, 0, longest);
        let skipped = circuit.arith_by(Arith::Subtract, first, 1);
        let mut entries = repositioned(list, |old| circuit.arith(Arith::Subtract, old, skipped));
        for (entry, old) in entries.iter_mut().zip(&list.entries) {
            entry.lanes = circuit.and(entry.lanes, circuit.between(old.position, first, last));
        }
        let end = circuit.arith(Arith::Min, last, list.len);
        let len = circuit.arith(Arith::Subtract, end, skipped);
        SymbolicList { entries, len: circuit.clamp(len, 0, longest) }
    }

    /// The lanes where an entry is present, and stands at a position.
    pub fn is_at(&self, entry: &ListEntry, position: Term) -> Term {
        self.circuit
            .and(entry.lanes, self.circuit.equal(entry.position, position))
    }

    /// For each entry, the lanes where it is the one at a position. Refuses the move where the list
    /// has no such position.
    pub fn locate(
        &self,
        paths: &mut Paths,
        list: &SymbolicList,
        position: Term,
    ) -> Reachable<Vec<Term>> {
        paths.require(self.circuit.between(position, Term::Const(1), list.len))?;
        Ok(list.entries.iter().map(|entry| self.is_at(entry, position)).collect())
    }

    /// For each entry, the value that it has once all have moved on by so many places, and the last
    /// ones to the front.
    pub fn rotated(&self, list: &SymbolicList, by: Term) -> Reachable<Vec<Symbolic>> {
        let circuit = self.circuit;
        let len = circuit.arith_by(Arith::Max, list.len, 1);
        let by = circuit.arith(Arith::Remainder, by, len);
        let mut values = Vec::new();
        for entry in &list.entries {
            let index = circuit.arith_by(Arith::Subtract, entry.position, 1);
            let earlier = circuit.arith(Arith::Subtract, index, by);
            let source =
                circuit.arith_by(Arith::Add, circuit.arith(Arith::Remainder, earlier, len), 1);
            // Most lists are the same in every lane, and then need no search.
            if let Term::Const(position) = source
                && let Some(found) = list.entries.get(position as usize - 1)
                && self.is_at(found, source) == Term::TRUE
            {
                values.push(found.value.clone());
                continue;
            }
            circuit.budget.count_rounds(list.entries.len())?;
            let mut value = entry.value.clone();
            for other in &list.entries {
                value = self.values.selector.select(
                    self.is_at(other, source),
                    other.value.clone(),
                    value,
                );
            }
            values.push(value);
        }
        Ok(values)
    }

    /// The value of the entry that `locate` has found.
    pub fn get(&self, list: &SymbolicList, found: &[Term]) -> Reachable<Symbolic> {
        let entries = found.iter().zip(&list.entries);
        let values = entries.map(|(&lanes, entry)| Guarded { lanes, value: entry.value.clone() });
        self.values.selector.the_one_present(values)
    }

    /// The list with another value for the entry that `locate` has found.
    pub fn replace(&self, list: &SymbolicList, found: &[Term], value: &Symbolic) -> SymbolicList {
        let mut entries = Vec::with_capacity(found.len());
        for (&is_it, entry) in found.iter().zip(&list.entries) {
            let value = self.values.selector.select(is_it, value.clone(), entry.value.clone());
            entries.push(ListEntry { value, ..*entry });
        }
        SymbolicList { entries, len: list.len }
    }

    pub fn equal(&self, a: &SymbolicList, b: &SymbolicList) -> Reachable<Term> {
        let circuit = self.circuit;
        let mut are_equal = circuit.equal(a.len, b.len);
        for of_a in &a.entries {
            for of_b in &b.entries {
                let has_same_position = self.is_at(of_b, of_a.position);
                if has_same_position == Term::FALSE {
                    continue;
                }
                circuit.budget.count_round()?;
                let are_paired = circuit.and(has_same_position, of_a.lanes);
                let have_same_value = self.values.scalars.equal(&of_a.value, &of_b.value);
                are_equal =
                    circuit.and_not(are_equal, circuit.and_not(are_paired, have_same_value));
            }
        }
        Ok(are_equal)
    }
}

fn repositioned(list: &SymbolicList, new_position: impl Fn(Term) -> Term) -> Vec<ListEntry> {
    let moved =
        |entry: &ListEntry| ListEntry { position: new_position(entry.position), ..entry.clone() };
    list.entries.iter().map(moved).collect()
}
