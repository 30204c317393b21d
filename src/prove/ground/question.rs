//! What to ask about a state next, in order to learn the value of a term.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::knowledge::Knowledge;
use crate::compile::task::{Op, SlotId, Term};

/// Each way of asking has rules for which it needs far too many cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tactic {
    /// Finds out why a branch is taken. Every case is then one that could happen.
    Thorough,
    /// Supposes that a branch is taken, or that it is not.
    Hasty,
}

pub enum Question {
    /// Which entry of this table a slot's value has.
    Entry(SlotId, Rc<[i64]>),
    /// Which of these values a term has.
    Value(Term, RangeInclusive<i64>),
}

/// What some undecided terms rest on.
#[derive(Default)]
struct Leads {
    /// In the order in which the rules come to them: the terms that depend on one slot, and the
    /// flags of branches.
    functions: Vec<(SlotId, Rc<[i64]>, bool)>,
    branches: Vec<Term>,
}

impl Knowledge<'_> {
    /// `None` if nothing that can be asked would help.
    pub fn question(
        &self,
        terms: impl IntoIterator<Item = Term>,
        tactic: Tactic,
    ) -> Option<Question> {
        let Leads { functions, branches } = self.leads(terms);
        let branch = branches.first().map(|&flag| Question::Value(flag, 0..=1));
        if tactic == Tactic::Hasty && branch.is_some() {
            return branch;
        }
        let yes_or_no = functions.iter().find(|(.., has_two_values)| *has_two_values);
        // Once the piece that all others are compared with is placed, each of those is a yes or no.
        let most_telling = || {
            let readers = self.readers();
            let is_alone = |slot| self.cone.task.layout.is_alone(slot);
            functions
                .iter()
                .min_by_key(|&&(slot, ..)| Reverse((is_alone(slot), readers[slot])))
        };
        let entry = yes_or_no.or_else(most_telling);
        entry
            .map(|(slot, table, _)| Question::Entry(*slot, table.clone()))
            .or(branch)
    }

    fn leads(&self, terms: impl IntoIterator<Item = Term>) -> Leads {
        let mut leads = Leads::default();
        let mut seen = FixedBitSet::with_capacity(self.cone.ops.len());
        let mut waiting: Vec<Term> = terms.into_iter().collect();
        waiting.reverse();
        while let Some(term) = waiting.pop() {
            let Some(place) = self.cone.place(term).filter(|&place| !seen.put(place)) else {
                continue;
            };
            let known = self.of(term);
            self.cone.budget.spend(4);
            match (&known.function, self.cone.ops[place]) {
                (Some((slot, table)), _) => leads.functions.push((
                    *slot,
                    table.clone(),
                    known.range.0.abs_diff(known.range.1) == 1,
                )),
                _ if !known.is_open() => {}
                (_, op) if op.is_opaque() => {}
                (_, &Op::Select(when, a, b)) => waiting.push(match self.of(when).constant() {
                    Some(0) => b,
                    Some(_) => a,
                    None => {
                        leads.branches.push(when);
                        when
                    }
                }),
                (_, op) => {
                    let first = waiting.len();
                    waiting.extend(op.operands());
                    waiting[first..].reverse();
                }
            }
        }
        leads
    }

    /// For each slot, how many operands in the whole cone are functions of it.
    fn readers(&self) -> Vec<usize> {
        let mut readers = vec![0; self.domains.len()];
        self.cone.budget.spend(2 * self.cone.ops.len());
        for operand in self.cone.ops.iter().flat_map(|op| op.operands()) {
            self.of(operand).function.inspect(|&(slot, _)| readers[slot] += 1);
        }
        readers
    }

    /// What is known after each answer that is possible.
    pub fn answers(&self, question: Question) -> impl Iterator<Item = Self> {
        let mut answers: Vec<i64> = match &question {
            Question::Entry(slot, table) => self.values(*slot).map(|value| table[value]).collect(),
            Question::Value(_, range) => range.clone().collect(),
        };
        answers.sort_unstable();
        answers.dedup();
        answers.into_iter().filter_map(move |answer| {
            let mut more = self.clone();
            let fits = match &question {
                Question::Entry(slot, table) => more.narrow(*slot, |value| table[value] == answer),
                Question::Value(term, _) => more.assume(*term, answer),
            };
            fits.and_then(|()| more.settle()).ok().map(|()| more)
        })
    }
}
