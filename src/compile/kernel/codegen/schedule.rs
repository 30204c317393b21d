//! The order in which a routine works. Each operator comes as soon as its operands are ready, so
//! that few values are alive at once.

use super::effects::operands;
use crate::compile::task::{Op, Operator, Task, Term};

/// The work of a routine in order, and how long each value lives. A *place* is an index into `work`.
pub struct Schedule<'t> {
    pub work: Vec<ScheduledWork<'t>>,
    /// For each wire that is needed, the place where it is worked out.
    pub defined_at: Vec<usize>,
    /// For each wire that is needed, the last place that reads it.
    pub last_use: Vec<usize>,
}

/// What becomes one instruction.
#[derive(Clone, Copy)]
pub enum ScheduledWork<'t> {
    /// Works out this wire.
    Op(usize),
    /// Makes this move.
    Operator(&'t Operator),
}

impl<'t> Schedule<'t> {
    /// Leaves out what neither the operators nor the results need.
    pub fn new(task: &Task, operators: &'t [Operator], results: &[Term]) -> Self {
        let read_by_operators = operators.iter().flat_map(|operator| operands(task, operator));
        let is_needed = task.needed_by(read_by_operators.chain(results.iter().copied()));

        let wires = task.circuit.len();
        let mut schedule =
            Self { work: Vec::new(), defined_at: vec![0; wires], last_use: vec![0; wires] };
        let mut waiting = operators.iter().peekable();
        // The round after the last wire takes the operators that are ready only then.
        for wire in 0..=wires {
            while let Some(operator) = waiting.next_if(|operator| operator.ready_at == wire) {
                schedule.note_uses(operands(task, operator));
                schedule.work.push(ScheduledWork::Operator(operator));
            }
            if is_needed.get(wire) == Some(&true) {
                schedule.add_op(wire, &task.circuit[wire]);
            }
        }
        // The results are read after the last instruction, so their registers are never reused.
        schedule.note_uses(results.iter().copied());
        schedule
    }

    /// Notes that some terms are read at the next place.
    fn note_uses(&mut self, terms: impl Iterator<Item = Term>) {
        for wire in terms.filter_map(Term::wire) {
            self.last_use[wire] = self.work.len();
        }
    }

    fn add_op(&mut self, wire: usize, op: &Op) {
        let place = self.work.len();
        self.note_uses(op.operands());
        self.defined_at[wire] = place;
        self.work.push(ScheduledWork::Op(wire));

        // Each round needs again what the loop reads from before it, so that lives to the loop's end.
        if let Op::Repeat(repeat) = op {
            let last_before_loop = repeat.start().unwrap_or(0);
            for last_use in &mut self.last_use[..=last_before_loop] {
                if *last_use > self.defined_at[last_before_loop] {
                    *last_use = place;
                }
            }
        }
    }
}
