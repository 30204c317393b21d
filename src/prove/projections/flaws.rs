//! Finds the slots for lack of which a table is too hopeful, as in counterexample-guided refinement.
//!
//! From a true state, it follows moves that bring the table's estimate down by all that they cost.
//! Where no move does, the abstract route has a *flaw*, and the circuit shows which slots are to
//! blame. That finds slots which matter only together, such as a door and its key.

use std::collections::BTreeSet;

use smallvec::{SmallVec, smallvec};

use super::table::ProjectionTable;
use crate::compile::project::SlotPattern;
use crate::compile::task::{ExplicitOperator, ExplicitTask, LogicGate, Op, SlotId, Term};
use crate::search::{DEAD, Estimator};

/// Working out so many ops for one state takes about one unit of effort.
const OPS_PER_EFFORT: u64 = 16;

/// Walks true states under one table.
pub struct FlawFinder<'f> {
    task: &'f ExplicitTask,
    pattern: &'f SlotPattern,
    table: &'f ProjectionTable,
    /// The value of each wire in the state at hand.
    values: Vec<i64>,
    pub effort: u64,
}

impl<'f> FlawFinder<'f> {
    pub fn new(
        task: &'f ExplicitTask,
        pattern: &'f SlotPattern,
        table: &'f ProjectionTable,
    ) -> Self {
        Self { task, pattern, table, values: Vec::new(), effort: 0 }
    }

    /// The slots to blame for the first flaw on the way from a packed state. There are none if its
    /// effort comes to `most_effort` first.
    pub fn blame_from(&mut self, state: &[u64], most_effort: u64) -> BTreeSet<SlotId> {
        let task = self.task;
        let mut state = state.to_vec();
        while self.effort < most_effort {
            self.evaluate(&state);
            let estimate = self.estimates(&state)[0];
            if estimate == 0 || estimate == DEAD {
                return self.slots_behind(vec![task.goal]);
            }
            let successors: Vec<u64> = task
                .operators
                .iter()
                .flat_map(|operator| self.after(operator, &state))
                .collect();
            let estimates = self.estimates(&successors);
            let is_progress = |&index: &usize| {
                let fall = i64::from(estimate) - i64::from(estimates[index]);
                fall > 0 && fall >= self.value(task.operators[index].cost)
            };
            let progress: Vec<usize> = (0..estimates.len()).filter(is_progress).collect();
            let is_legal = |&&index: &&usize| self.value(task.operators[index].when) != 0;
            match (progress.iter().find(is_legal), progress.first()) {
                (Some(&index), _) => state = self.after(&task.operators[index], &state),
                (None, Some(&index)) => return self.slots_behind(vec![task.operators[index].when]),
                (None, None) => return self.slots_behind(self.kept_effects()),
            }
        }
        BTreeSet::new()
    }

    /// The costs of the legal moves, and their effects on the pattern.
    fn kept_effects(&self) -> Vec<Term> {
        let mut terms = Vec::new();
        for operator in self.task.operators.iter().filter(|own| self.value(own.when) != 0) {
            let kept = operator.effects.iter().filter(|(slot, _)| self.is_kept(*slot));
            terms.extend(kept.map(|&(_, value)| value).chain([operator.cost]));
        }
        terms
    }

    fn is_kept(&self, slot: SlotId) -> bool {
        self.pattern.details.contains_key(&slot)
    }

    fn estimates(&self, states: &[u64]) -> Vec<u32> {
        let mut estimates = Vec::new();
        self.table.estimate(states, &mut estimates);
        estimates
    }

    fn value(&self, term: Term) -> i64 {
        match term {
            Term::Const(value) => value,
            Term::Wire(wire) => self.values[wire as usize],
        }
    }

    /// A flood is taken to reach every place, which can only mislead the guess.
    fn evaluate(&mut self, state: &[u64]) {
        let task = self.task;
        self.effort += task.circuit.len() as u64 / OPS_PER_EFFORT + task.operators.len() as u64 + 1;
        self.values.clear();
        for op in &task.circuit {
            let value = match *op {
                Op::Read(slot) => task.layout.slots[slot].field.get(state) as i64,
                _ if op.is_opaque() => 1,
                _ => {
                    let mut operands = op.operands().map(|term| self.value(term));
                    op.apply(std::array::from_fn(|_| operands.next().unwrap_or(0)), &task.tiles)
                }
            };
            self.values.push(value);
        }
    }

    /// What an operator makes of the state at hand, whether it is legal or not.
    fn after(&self, operator: &ExplicitOperator, state: &[u64]) -> Vec<u64> {
        let layout = &self.task.layout;
        let mut next = state.to_vec();
        for &(slot, value) in &operator.effects {
            let slot = &layout.slots[slot];
            let value = self.value(value) as u64;
            if value <= slot.greatest {
                slot.field.set(&mut next, value);
            }
        }
        for class in layout.classes.iter().filter(|class| class.bodies.len() > 1) {
            class.order.sort(&mut next);
        }
        next
    }

    /// A few slots outside the pattern whose values, with the pattern's, settle some terms.
    fn slots_behind(&self, mut terms: Vec<Term>) -> BTreeSet<SlotId> {
        let circuit = &self.task.circuit;
        // For each wire, about how many such slots settle it.
        let mut counts: Vec<u32> = Vec::new();
        for op in circuit {
            let reasons = self.reasons(op, &counts).into_iter().filter_map(Term::wire);
            let own = u32::from(matches!(*op, Op::Read(slot) if !self.is_kept(slot)));
            counts.push(reasons.map(|wire| counts[wire]).fold(own, u32::saturating_add));
        }

        let mut slots = BTreeSet::new();
        while let Some(term) = terms.pop() {
            let Some(wire) = term.wire().filter(|&wire| counts[wire] > 0) else { continue };
            counts[wire] = 0;
            match circuit[wire] {
                Op::Read(slot) => _ = slots.insert(slot),
                ref op => terms.extend(self.reasons(op, &counts)),
            }
        }
        slots
    }

    /// The operands that settle an op's value. Where either would, it is the one with the lower count.
    fn reasons(&self, op: &Op, counts: &[u32]) -> SmallVec<[Term; 3]> {
        let is_set = |flag| self.value(flag) != 0;
        let deciding = match *op {
            Op::Select(when, a, b) => return smallvec![when, if is_set(when) { a } else { b }],
            Op::Gate(LogicGate::And, a, b) => [!is_set(a), !is_set(b)],
            Op::Gate(LogicGate::AndNot, a, b) => [!is_set(a), is_set(b)],
            Op::Gate(LogicGate::Or, a, b) => [is_set(a), is_set(b)],
            _ => [false; 2],
        };
        let enough = op.operands().zip(deciding).filter(|&(_, decides)| decides);
        let count = |term: &Term| term.wire().map_or(0, |wire| counts[wire]);
        match enough.map(|(term, _)| term).min_by_key(count) {
            Some(term) => smallvec![term],
            None => op.operands().collect(),
        }
    }
}
