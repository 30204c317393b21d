//! The order in which a routine works. Each operator comes as soon as its operands are ready, so
//! that few values are alive at once.

use crate::task::{Operator, Task, Term};

pub struct Order<'t> {
    pub steps: Vec<Step<'t>>,
    /// For each wire that is needed, the last of `steps` that reads it.
    pub last_use: Vec<usize>,
}

#[derive(Clone, Copy)]
pub enum Step<'t> {
    /// Works out this wire.
    Op(usize),
    Operator(&'t Operator),
}

impl<'t> Order<'t> {
    /// Leaves out what neither the operators nor the results need.
    pub fn new(task: &Task, operators: &'t [Operator], results: [Term; 2]) -> Self {
        let is_needed =
            task.needed_by(operators.iter().flat_map(Operator::operands).chain(results));
        let (mut steps, mut last_use) = (Vec::new(), vec![0; task.circuit.len()]);
        let mut waiting = operators.iter().peekable();
        for done in 0..=task.circuit.len() {
            while let Some(operator) = waiting.next_if(|operator| operator.ready_at == done) {
                let read = operator.operands().filter_map(Term::wire);
                read.for_each(|wire| last_use[wire] = steps.len());
                steps.push(Step::Operator(operator));
            }
            if is_needed.get(done) == Some(&true) {
                let read = task.circuit[done].operands().filter_map(Term::wire);
                read.for_each(|wire| last_use[wire] = steps.len());
                steps.push(Step::Op(done));
            }
        }
        results.into_iter().filter_map(Term::wire).for_each(|wire| last_use[wire] = steps.len());
        Self { steps, last_use }
    }
}
