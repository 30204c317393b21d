//! Collects the leaves of a tree of questions, for transitions and for ends.

use super::budget::OutOfSteps;
use super::coarse::CoarseGrounder;
use super::knowledge::Knowledge;
use super::question::Question;
use crate::compile::task::{Op, Term};

/// A bound on memory: the wires in all the knowledge on the way to one leaf.
const MOST_WIRES_HELD: usize = 1 << 20;
/// A cone counts as at least this many wires, which also bounds the depth of the recursion.
const LEAST_WIRES: usize = 1000;

/// What comes of looking at some states.
pub enum Observation<T> {
    Ask(Question),
    /// Suppose each of these values for a term in turn. It can have no other.
    Suppose(Term, Vec<i64>),
    Leaf(T),
    Nothing,
}

/// Why a tree was left unfinished.
enum Unfinished {
    TooLarge,
    OutOfSteps,
}

struct LeafCollector<'c, T> {
    grounder: &'c CoarseGrounder<'c>,
    examine: &'c dyn Fn(&Knowledge, usize) -> Observation<T>,
    leaves: Vec<T>,
    most_leaves: usize,
}

/// Leaves that together cover some states. `None` if they are more than `most_leaves`. `examine`
/// is also told how many questions have been asked on the way.
pub fn leaves<T>(
    grounder: &CoarseGrounder,
    known: &Knowledge,
    most_leaves: usize,
    examine: &dyn Fn(&Knowledge, usize) -> Observation<T>,
) -> Result<Option<Vec<T>>, OutOfSteps> {
    let mut collector = LeafCollector { grounder, examine, leaves: Vec::new(), most_leaves };
    match collector.split(known, 0) {
        Ok(()) => Ok(Some(collector.leaves)),
        Err(Unfinished::TooLarge) => Ok(None),
        Err(Unfinished::OutOfSteps) => Err(OutOfSteps),
    }
}

impl<T> LeafCollector<'_, T> {
    fn ask(
        &mut self,
        question: Question,
        known: &Knowledge,
        depth: usize,
    ) -> Result<(), Unfinished> {
        for mut answered in question.answers(known) {
            if self.grounder.keep_apart(&mut answered).is_ok() {
                self.split(&answered, depth + 1)?;
            }
        }
        Ok(())
    }

    fn split(&mut self, known: &Knowledge, depth: usize) -> Result<(), Unfinished> {
        let cone = known.valuation.cone;
        cone.budget.check().map_err(|_| Unfinished::OutOfSteps)?;
        if depth * cone.ops.len().max(LEAST_WIRES) > MOST_WIRES_HELD {
            return Err(Unfinished::TooLarge);
        }
        match (self.examine)(known, depth) {
            Observation::Ask(question) => self.ask(question, known, depth)?,
            Observation::Suppose(term, values) => {
                for value in values {
                    self.ask(Question::Value(term, value..=value), known, depth)?;
                }
            }
            Observation::Leaf(_) if self.leaves.len() >= self.most_leaves => {
                return Err(Unfinished::TooLarge);
            }
            Observation::Leaf(leaf) => self.leaves.push(leaf),
            Observation::Nothing => {}
        }
        Ok(())
    }
}

/// An undecided operand of a gate that has been assumed to be set or clear, as one side of an `or`.
pub fn undecided_operands(known: &Knowledge) -> impl Iterator<Item = Term> {
    let valuation = &known.valuation;
    let ops = known.assumptions.iter().map(|assumed| valuation.cone.ops[assumed.op]);
    let operands = ops.filter(|op| matches!(op, Op::Gate(..))).flat_map(Op::operands);
    operands.filter(|&operand| valuation.of(operand).constant().is_none())
}
