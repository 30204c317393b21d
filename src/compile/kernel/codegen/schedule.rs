//! The order in which a routine works. Each operator comes as soon as its operands are ready, so
//! that few values are alive at once.

use super::effects::operands;
use super::fusion::PatternTest;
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
    /// Works out this wire, by a test in place of its op.
    Fused(usize, PatternTest),
    /// Makes this move.
    Operator(&'t Operator),
}

impl<'t> Schedule<'t> {
    /// Leaves out what neither the operators nor the results need.
    pub fn new(task: &Task, operators: &'t [Operator], results: &[Term]) -> Self {
        let read_by_operators = operators.iter().flat_map(|operator| operands(task, operator));
        let needed = needed_work(task, read_by_operators.chain(results.iter().copied()));

        let wires = task.circuit.len();
        let mut schedule = Self {
            work: Vec::with_capacity(needed.len() + operators.len()),
            defined_at: vec![0; wires],
            last_use: vec![0; wires],
        };
        let mut waiting = operators.iter().peekable();
        for (wire, work) in needed.into_iter().rev() {
            while let Some(operator) = waiting.next_if(|operator| operator.ready_at <= wire) {
                schedule.add(task, ScheduledWork::Operator(operator));
            }
            schedule.defined_at[wire] = schedule.work.len();
            schedule.add(task, work);
        }
        for operator in waiting {
            schedule.add(task, ScheduledWork::Operator(operator));
        }
        // The results are read after the last instruction, so their registers are never reused.
        for wire in results.iter().copied().filter_map(Term::wire) {
            schedule.last_use[wire] = schedule.work.len();
        }
        schedule
    }

    fn add(&mut self, task: &Task, work: ScheduledWork<'t>) {
        let place = self.work.len();
        work.visit_reads(task, |wire| self.last_use[wire] = place);
        self.work.push(work);

        // Each round needs again what the loop reads from before it, so that lives to the loop's end.
        if let ScheduledWork::Op(wire) = work
            && let Op::Repeat(repeat) = &task.circuit[wire]
        {
            let last_before_loop = repeat.start().unwrap_or(0);
            for last_use in &mut self.last_use[..=last_before_loop] {
                if *last_use > self.defined_at[last_before_loop] {
                    *last_use = place;
                }
            }
        }
    }
}

impl ScheduledWork<'_> {
    /// Visits the wires that it reads from registers.
    pub fn visit_reads(&self, task: &Task, mut visit: impl FnMut(usize)) {
        match self {
            Self::Op(wire) => visit_wires(task.circuit[*wire].operands(), &mut visit),
            Self::Fused(_, test) => visit_wires(test.operands(), &mut visit),
            Self::Operator(operator) => visit_wires(operands(task, operator), &mut visit),
        }
    }
}

fn visit_wires(terms: impl Iterator<Item = Term>, visit: &mut impl FnMut(usize)) {
    for wire in terms.filter_map(Term::wire) {
        visit(wire);
    }
}

/// The wires that some terms need, from the last to the first, each with the work that gives it.
fn needed_work<'t>(
    task: &Task,
    terms: impl Iterator<Item = Term>,
) -> Vec<(usize, ScheduledWork<'t>)> {
    let mut is_needed = vec![false; task.circuit.len()];
    visit_wires(terms, &mut |wire| is_needed[wire] = true);
    let mut needed = Vec::new();
    // An op reads only earlier ones, so one sweep backwards finds them all.
    for (wire, op) in task.circuit.iter().enumerate().rev() {
        if is_needed[wire] {
            let work = match PatternTest::of(&task.circuit, op) {
                Some(test) => ScheduledWork::Fused(wire, test),
                None => ScheduledWork::Op(wire),
            };
            work.visit_reads(task, |read| is_needed[read] = true);
            needed.push((wire, work));
        }
    }
    needed
}
