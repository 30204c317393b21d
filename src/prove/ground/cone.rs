//! The *cone of influence* of some terms: the part of a circuit that they depend on.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::budget::StepBudget;
use super::tabulation::Tabulations;
use crate::compile::task::{ExplicitTask, Op, Term, needed_by};

/// All that the grounder looks at while it splits one operator, or one condition.
pub struct Cone<'c> {
    pub task: &'c ExplicitTask,
    /// What the work on this cone is charged to.
    pub budget: &'c StepBudget<'c>,
    /// In the order of the circuit. Their operands are still the task's wires.
    pub ops: Vec<&'c Op>,
    /// For each op, the indexes of those that read it.
    pub readers: Vec<SmallVec<[u32; 4]>>,
    pub tabulations: RefCell<Tabulations>,
    /// Only the classes of at most so many interchangeable pieces are known to be sorted.
    pub most_sorted: usize,
    /// For each of the task's wires that is in the cone, its index in `ops`.
    indexes: Vec<u32>,
}

impl<'c> Cone<'c> {
    pub fn new(
        task: &'c ExplicitTask,
        terms: impl IntoIterator<Item = Term>,
        budget: &'c StepBudget,
    ) -> Self {
        let mut ops = Vec::new();
        let mut indexes = Vec::new();
        for (op, is_needed) in task.circuit.iter().zip(needed_by(&task.circuit, terms)) {
            indexes.push(ops.len() as u32);
            if is_needed {
                ops.push(op);
            }
        }
        budget.spend(task.circuit.len());
        let mut readers = vec![SmallVec::new(); ops.len()];
        for (index, op) in (0..).zip(&ops) {
            for wire in op.operands().filter_map(Term::wire) {
                readers[indexes[wire] as usize].push(index);
            }
        }
        let tabulations = RefCell::default();
        Self { task, budget, ops, readers, tabulations, most_sorted: usize::MAX, indexes }
    }

    /// The index in `ops` of the op that gives one of the cone's terms. `None` for a constant.
    pub fn index_of(&self, term: Term) -> Option<usize> {
        term.wire().map(|wire| self.indexes[wire] as usize)
    }
}
