//! The order in which a routine works. Each operator comes as soon as its operands are ready, so
//! that few values are alive at once.

use super::effects::operands;
use crate::compile::task::{Op, Operator, Task, Term};

pub struct Order<'t> {
    pub steps: Vec<Step<'t>>,
    /// For each wire that is needed, the last of `steps` that reads it.
    pub last_use: Vec<usize>,
    /// And the one that works it out.
    pub places: Vec<usize>,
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
        let is_needed = task.needed_by(
            operators
                .iter()
                .flat_map(|operator| operands(task, operator))
                .chain(results),
        );
        let mut steps = Vec::new();
        let mut last_use = vec![0; task.circuit.len()];
        let mut places = last_use.clone();
        let mut waiting = operators.iter().peekable();
        for done in 0..=task.circuit.len() {
            while let Some(operator) = waiting.next_if(|operator| operator.ready_at == done) {
                let read = operands(task, operator).filter_map(Term::wire);
                for wire in read {
                    last_use[wire] = steps.len();
                }
                steps.push(Step::Operator(operator));
            }
            if is_needed.get(done) == Some(&true) {
                let read = task.circuit[done].operands().filter_map(Term::wire);
                for wire in read {
                    last_use[wire] = steps.len();
                }
                places[done] = steps.len();
                steps.push(Step::Op(done));
                // Each round needs again what the loop reads from before it.
                if let Op::Repeat(repeat) = &task.circuit[done] {
                    let start = repeat.start().unwrap_or(0);
                    let read_within =
                        last_use[..=start].iter_mut().filter(|last| **last > places[start]);
                    for last in read_within {
                        *last = places[done];
                    }
                }
            }
        }
        for wire in results.into_iter().filter_map(Term::wire) {
            last_use[wire] = steps.len();
        }
        Self { steps, last_use, places }
    }
}
