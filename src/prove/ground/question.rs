//! What to ask about a state next, in order to learn the value of a term.
//!
//! Any question is sound, since its answers together cover all states. The choice decides only how
//! many cases there will be.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;

use super::knowledge::Knowledge;
use super::valuation::{SlotFunction, Valuation};
use crate::compile::task::{Op, Term};

/// How to get past a branch of the rules. Each way has rules for which it needs far too many cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Branching {
    /// Ask about the slots that its condition reads. Every case is then one that could happen.
    OnSlots,
    /// Suppose that its condition holds, and then that it does not, without asking why.
    OnConditions,
}

/// A way to split some states.
pub enum Question {
    /// What does this function of a slot give?
    Function(SlotFunction),
    /// Which of these values does a term have?
    Value(Term, RangeInclusive<i64>),
}

/// What some undecided terms depend on, in the order in which the rules come to it.
#[derive(Default)]
struct Dependencies {
    /// The wires that depend on one slot each.
    functions: Vec<SlotFunction>,
    /// The first of those whose results are two neighbouring numbers, as a flag's are.
    first_yes_or_no: Option<SlotFunction>,
    /// The condition of the first branch that may go either way.
    first_condition: Option<Term>,
}

impl Question {
    /// The question that should best help to decide some terms. `None` if none would help.
    pub fn about(
        terms: impl IntoIterator<Item = Term>,
        valuation: &Valuation,
        branching: Branching,
    ) -> Option<Question> {
        let dependencies = Dependencies::of(terms, valuation);
        let about_condition = dependencies.first_condition.map(|flag| Question::Value(flag, 0..=1));
        if branching == Branching::OnConditions && about_condition.is_some() {
            return about_condition;
        }
        if let Some(function) = dependencies.first_yes_or_no {
            return Some(Question::Function(function));
        }

        // Once the piece that all others are compared with is placed, each of those comparisons is
        // a yes or no. That piece is likely to have no twin, and to be read most often.
        let readers = count_readers(valuation);
        let layout = &valuation.cone.task.layout;
        let most_telling = dependencies.functions.into_iter().min_by_key(|function| {
            Reverse((layout.is_alone(function.slot), readers[function.slot]))
        });
        most_telling.map(Question::Function).or(about_condition)
    }

    /// What is known after each answer that is possible.
    pub fn answers<'c>(self, known: &Knowledge<'c>) -> impl Iterator<Item = Knowledge<'c>> {
        let mut answers: Vec<i64> = match &self {
            Question::Function(SlotFunction { slot, table }) => match table.flag_results() {
                Some(results) => results.collect(),
                None => known.valuation.values(*slot).map(|value| table[value]).collect(),
            },
            Question::Value(_, range) => range.clone().collect(),
        };
        answers.sort_unstable();
        answers.dedup();
        answers
            .into_iter()
            .filter_map(move |answer| self.after(answer, known))
    }

    /// `None` if no state gives this answer.
    fn after<'c>(&self, answer: i64, known: &Knowledge<'c>) -> Option<Knowledge<'c>> {
        let mut known = known.clone();
        match self {
            Question::Function(function) => known.narrow_to(function, answer).ok()?,
            Question::Value(term, _) => known.assume(*term, answer).ok()?,
        }
        known.propagate().ok()?;
        Some(known)
    }
}

impl Dependencies {
    /// Walks the circuit depth first, from the terms towards the slots.
    fn of(terms: impl IntoIterator<Item = Term>, valuation: &Valuation) -> Self {
        let cone = valuation.cone;
        let mut found = Self::default();
        let mut seen = FixedBitSet::with_capacity(cone.ops.len());
        // This is a stack, so terms go onto it in reverse.
        let mut waiting: Vec<Term> = terms.into_iter().collect();
        waiting.reverse();
        while let Some(term) = waiting.pop() {
            let Some(index) = cone.index_of(term) else { continue };
            if seen.put(index) {
                continue;
            }
            cone.budget.spend(4);
            let wire = valuation.of(term);
            if let Some(function) = wire.function {
                let (low, high) = wire.range;
                if low.abs_diff(high) == 1 && found.first_yes_or_no.is_none() {
                    found.first_yes_or_no = Some(function.clone());
                }
                found.functions.push(function);
                continue;
            }
            let op = cone.ops[index];
            if !wire.is_open() || op.is_opaque() {
                continue;
            }
            if let Op::Select(when, if_set, if_clear) = *op {
                // Neither arm matters until it is known which is taken.
                match valuation.of(when).constant() {
                    Some(0) => waiting.push(if_clear),
                    Some(_) => waiting.push(if_set),
                    None => {
                        found.first_condition.get_or_insert(when);
                        waiting.push(when);
                    }
                }
            } else {
                let first = waiting.len();
                waiting.extend(op.operands());
                waiting[first..].reverse();
            }
        }
        found
    }
}

/// For each slot, how many operands in the whole cone are functions of it.
fn count_readers(valuation: &Valuation) -> Vec<usize> {
    let cone = valuation.cone;
    cone.budget.spend(2 * cone.ops.len());
    let mut readers = vec![0; valuation.domains.len()];
    for operand in cone.ops.iter().flat_map(|op| op.operands()) {
        if let Some(function) = valuation.of(operand).function {
            readers[function.slot] += 1;
        }
    }
    readers
}
