//! Finds the code that a batch can pass over. If no lane can slide a piece by one cell, none can
//! slide it by two.

use super::order::{Order, Step};
use crate::compile::task::{Gate, Op, Task, Term};

/// How many `and`s apart two moves' conditions may be. It keeps this pass linear.
const DEEPEST: u32 = 4;

/// How many steps after the operator at `place` matter only where its guard, `when`, is set.
pub fn dependents(task: &Task, order: &Order, place: usize, mut when: Term) -> u8 {
    let mut needed_until = 0;
    let mut skip = 0;
    for (later, count) in (place + 1..order.steps.len()).zip(1..=u8::MAX) {
        match order.steps[later] {
            Step::Op(wire) => needed_until = needed_until.max(order.last_use[wire]),
            Step::Operator(next) if implies(&task.circuit, next.when, when, DEEPEST) => {
                when = next.when;
                if needed_until <= later {
                    skip = count;
                }
            }
            Step::Operator(_) => break,
        }
    }
    skip
}

fn implies(circuit: &[Op], flag: Term, other: Term, depth: u32) -> bool {
    let part = |part| depth > 0 && implies(circuit, part, other, depth - 1);
    flag == other
        || flag.wire().is_some_and(|wire| match circuit[wire] {
            Op::Gate(Gate::And, a, b) => part(a) || part(b),
            Op::Gate(Gate::AndNot, a, _) => part(a),
            _ => false,
        })
}
