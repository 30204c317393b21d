//! The part of a circuit that some terms depend on, and how much work may go into it.

use std::cell::Cell;

use crate::base::limits::Limits;
use crate::compile::task::{Op, Task, Term};

/// A slot with more values than this is never looked into.
const MOST_VALUES: u64 = 5000;

/// Steps of work, each about one look at a wire or at a value of a slot.
pub struct Budget<'l> {
    left: Cell<u64>,
    limits: &'l Limits,
}

/// The budget is used up, or a limit has been met.
pub struct Spent;

impl<'l> Budget<'l> {
    pub fn new(steps: u64, limits: &'l Limits) -> Self {
        Self { left: steps.into(), limits }
    }

    pub(super) fn spend(&self, steps: usize) {
        self.left.set(self.left.get().saturating_sub(steps as u64));
    }

    pub(super) fn check(&self) -> Result<(), Spent> {
        if self.left.get() > 0 && self.limits.look().is_ok() { Ok(()) } else { Err(Spent) }
    }
}

pub struct Cone<'c> {
    pub task: &'c Task,
    pub budget: &'c Budget<'c>,
    /// In the order of the circuit. Their operands are still the task's wires.
    pub ops: Vec<&'c Op>,
    /// For each of those wires, its place in `ops`.
    places: Vec<u32>,
}

impl<'c> Cone<'c> {
    pub fn new(task: &'c Task, terms: impl IntoIterator<Item = Term>, budget: &'c Budget) -> Self {
        let mut ops = Vec::new();
        let mut places = Vec::new();
        for (op, is_needed) in task.circuit.iter().zip(task.needed_by(terms)) {
            places.push(ops.len() as u32);
            ops.extend(is_needed.then_some(op));
        }
        budget.spend(task.circuit.len());
        Self { task, budget, ops, places }
    }

    /// `None` for a constant.
    pub fn place(&self, term: Term) -> Option<usize> {
        term.wire().map(|wire| self.places[wire] as usize)
    }
}

/// How many values a slot has, if they are few enough to tell apart.
pub fn values_of(task: &Task, slot: usize) -> Option<usize> {
    let greatest = task.layout.slots[slot].greatest;
    (greatest < MOST_VALUES).then(|| greatest as usize + 1)
}
