//! Finds the code that a batch can pass over. If no lane can slide a piece by one cell, none can
//! slide it by two.

use super::schedule::{Schedule, ScheduledWork};
use crate::compile::task::{LogicGate, Op, Task, Term};

/// How many `and`s apart two moves' guards may be. Looking deeper would find a few more skips, but
/// a fixed depth keeps this pass linear.
const DEEPEST: u32 = 4;

/// How many instructions after the operator at `place` matter only where its guard, `when`, is set.
pub fn dependents(task: &Task, schedule: &Schedule, place: usize, mut when: Term) -> u8 {
    // The last place that reads any value which would be skipped.
    let mut needed_until = 0;
    let mut skip = 0;
    for (later, count) in (place + 1..schedule.work.len()).zip(1..=u8::MAX) {
        match schedule.work[later] {
            ScheduledWork::Op(wire) | ScheduledWork::Fused(wire, _) => {
                needed_until = needed_until.max(schedule.last_use[wire]);
            }
            ScheduledWork::Operator(next) => {
                if !implies(&task.circuit, next.when, when, DEEPEST) {
                    break;
                }
                // Implication is transitive, so a long chain needs no deeper look.
                when = next.when;
                // The skip can end here only if nothing after it reads a skipped value.
                if needed_until <= later {
                    skip = count;
                }
            }
        }
    }
    skip
}

/// Whether `flag` is `other`, or an `and` of it with more, at most `depth` gates away.
fn implies(circuit: &[Op], flag: Term, other: Term, depth: u32) -> bool {
    if flag == other {
        return true;
    }
    let Some(wire) = flag.wire() else { return false };
    let part_implies = |part| depth > 0 && implies(circuit, part, other, depth - 1);
    match circuit[wire] {
        Op::Gate(LogicGate::And, a, b) => part_implies(a) || part_implies(b),
        Op::Gate(LogicGate::AndNot, a, _) => part_implies(a),
        _ => false,
    }
}
