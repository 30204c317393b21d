//! Guesses how far a state is from the goal by the goal's formula alone: how much is wrong with it.
//!
//! Each flag of the goal's circuit gets the cost of turning it over. A conjunction that fails needs
//! all its failing parts turned, and a disjunction just one. That is no lower bound, and so only
//! ever orders a search for some route.

use std::sync::Arc;

use crate::compile::task::{Compare, FactoredTask, Holds, LogicGate, Op, Table, Term, needed_by};
use crate::search::DEAD;

/// The cost of turning over what never changes. Sums of these still fit.
const NEVER: u32 = 1 << 20;
/// So many ops take about as long as one unit of work.
const OPS_PER_WORK: u64 = 24;
/// A slot with more values than this is taken to be a position, even if it is not a variable's.
const MANY_VALUES: u64 = 1000;

pub struct GoalDistance {
    task: Arc<FactoredTask>,
    /// The ops that the goal reads, in order.
    cone: Vec<ConeOp>,
}

struct ConeOp {
    wire: usize,
    /// The operands, and then constants.
    operands: [Term; 3],
    /// Whether it tests a number whose near values are likely to be few moves apart.
    is_graded: bool,
    /// For a graded table: how far each index is from one with the other entry.
    steps_to_turn: Vec<u32>,
}

/// What a wire carries in one state.
#[derive(Clone, Copy, Default)]
struct Signal {
    value: i64,
    /// For a flag, the cost of turning it over.
    to_turn: u32,
}

impl GoalDistance {
    pub fn new(task: Arc<FactoredTask>) -> Self {
        let circuit = &task.task.circuit;
        let is_needed = needed_by(circuit, [task.task.goal]);
        let mut is_quantity = vec![false; circuit.len()];
        let mut cone = Vec::new();
        for (wire, op) in circuit.iter().enumerate().filter(|&(wire, _)| is_needed[wire]) {
            let is_graded = op.operands().filter_map(Term::wire).any(|read| is_quantity[read]);
            is_quantity[wire] = match op {
                Op::Read(slot) => {
                    let slot = &task.task.layout.slots[*slot];
                    matches!(slot.holds, Holds::Variable { .. }) || slot.greatest > MANY_VALUES
                }
                Op::Arith(..) => true,
                _ => is_graded && !op.gives_flag(),
            };
            let mut operands = [Term::ZERO; 3];
            for (kept, operand) in operands.iter_mut().zip(op.operands()) {
                *kept = operand;
            }
            let steps_to_turn = match op {
                Op::Test(_, table) if is_graded => steps_to_other_entry(&table.entries),
                _ => Vec::new(),
            };
            cone.push(ConeOp { wire, operands, is_graded, steps_to_turn });
        }
        Self { task, cone }
    }

    /// The work that one guess takes.
    pub fn work(&self) -> u64 {
        self.cone.len() as u64 / OPS_PER_WORK
    }

    /// Appends the guess for each of some packed states.
    pub fn guess(&self, states: &[u64], guesses: &mut Vec<u32>) {
        let task = &self.task.task;
        let wires = self.cone.last().map_or(0, |last| last.wire + 1);
        let mut signals = vec![Signal::default(); wires];
        for state in states.chunks_exact(task.layout.words) {
            for cone_op in &self.cone {
                let operands = cone_op.operands.map(|term| signal_of(term, &signals));
                signals[cone_op.wire] = self.signal(cone_op, operands, state);
            }
            let goal = signal_of(task.goal, &signals);
            guesses.push(if goal.value == 0 { goal.to_turn.min(DEAD - 1) } else { 0 });
        }
    }

    #[inline]
    fn signal(&self, cone_op: &ConeOp, operands: [Signal; 3], state: &[u64]) -> Signal {
        let task = &self.task.task;
        let op = &task.circuit[cone_op.wire];
        let value = match op {
            Op::Read(slot) => task.layout.slots[*slot].field.get(state) as i64,
            _ if op.is_opaque() => 0,
            _ => op.apply(operands.map(|operand| operand.value), &task.tiles),
        };
        let [a, b, _] = operands;
        let apart = a.value.abs_diff(b.value).min(NEVER.into()) as u32;
        let to_turn = match op {
            Op::Gate(LogicGate::And, ..) => turn_conjunction(a, b),
            Op::Gate(LogicGate::AndNot, ..) => turn_conjunction(a, b.negated()),
            Op::Gate(LogicGate::Or, ..) => turn_conjunction(a.negated(), b.negated()),
            Op::Compare(Compare::Disjoint, ..) => (a.value & b.value).count_ones(),
            Op::Compare(Compare::Equal, ..) if cone_op.is_graded => apart,
            Op::Compare(Compare::Less, ..) if cone_op.is_graded => apart + u32::from(value == 0),
            Op::Test(_, Table { first, .. }) => {
                let index = a.value.wrapping_sub(*first) as usize;
                cone_op.steps_to_turn.get(index).copied().unwrap_or(1)
            }
            _ => 1,
        };
        Signal { value, to_turn: to_turn.max(1) }
    }
}

impl Signal {
    fn negated(self) -> Self {
        Self { value: i64::from(self.value == 0), ..self }
    }
}

#[inline]
fn signal_of(term: Term, signals: &[Signal]) -> Signal {
    match term {
        Term::Wire(wire) => signals[wire as usize],
        Term::Const(value) => Signal { value, to_turn: NEVER },
    }
}

#[inline]
fn turn_conjunction(a: Signal, b: Signal) -> u32 {
    match (a.value != 0, b.value != 0) {
        (true, true) => a.to_turn.min(b.to_turn),
        (true, false) => b.to_turn,
        (false, true) => a.to_turn,
        (false, false) => a.to_turn.saturating_add(b.to_turn),
    }
}

/// For each entry of a table, how far off the nearest different one is.
fn steps_to_other_entry(entries: &[i64]) -> Vec<u32> {
    let mut steps = vec![NEVER; entries.len()];
    let step_from = |steps: &[u32], index: usize, neighbour: usize| {
        if entries[index] == entries[neighbour] { steps[neighbour] + 1 } else { 1 }
    };
    for index in 1..entries.len() {
        steps[index] = steps[index].min(step_from(&steps, index, index - 1));
    }
    for index in (1..entries.len()).rev() {
        steps[index - 1] = steps[index - 1].min(step_from(&steps, index - 1, index));
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits::Limits;
    use crate::compile::{Horizon, Thresholds, compact_world_with, compile};
    use crate::tests::fixtures::level_of;

    fn guess_at_start(goal: &str) -> u32 {
        let text = format!(
            "board none; var a: 0..20 = 3; var b: 0..20 = 10
            move up {{ a += 1; b += 1 }}; move down {{ a -= 1 }}; goal {goal}"
        );
        let level = level_of(&text).unwrap();
        let world = compact_world_with(&level, &Thresholds::USUAL);
        let start = world.start();
        let rules = compile(&world, &start, Thresholds::USUAL, Horizon::None, &Limits::default());
        let distance = GoalDistance::new(Arc::new(rules.factored_task(&world).unwrap()));
        let mut guesses = Vec::new();
        distance.guess(&rules.layout.packed(&start), &mut guesses);
        guesses[0]
    }

    #[test]
    fn all_failing_parts_add_up_and_the_nearest_alternative_counts() {
        assert_eq!(guess_at_start("a == 3"), 0);
        assert_eq!(guess_at_start("a == 8"), 5);
        assert_eq!(guess_at_start("a == 8 and b < 9"), 7);
        assert_eq!(guess_at_start("a == 8 or b < 9"), 2);
    }
}
