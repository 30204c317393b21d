//! Works out terms of a task in one state, and only as much of the circuit as they need there.

use std::sync::Arc;

use crate::compile::task::{FactoredTask, LogicGate, Op, Term};

/// The task must have no flood.
pub struct Simulator {
    task: Arc<FactoredTask>,
    state: Vec<u64>,
    /// How many states it has been given.
    visit: u64,
    /// By wire.
    known: Vec<SimulatedValue>,
    /// For each gate, whether its second input may decide it sooner than its first.
    starts_with_second: Vec<bool>,
    /// The wires that are being worked out. A circuit may be too deep for recursion.
    waiting: Vec<usize>,
    /// How many ops it has looked at.
    pub steps: u64,
}

#[derive(Clone, Copy, Default)]
struct SimulatedValue {
    value: i64,
    /// The value is that of the state which was given at this visit.
    visit: u64,
}

impl Simulator {
    pub fn new(task: Arc<FactoredTask>) -> Self {
        let known = vec![SimulatedValue::default(); task.task.circuit.len()];
        let starts_with_second = second_inputs_that_decide_sooner(&task.task.circuit);
        Self {
            task,
            starts_with_second,
            state: Vec::new(),
            visit: 0,
            known,
            waiting: Vec::new(),
            steps: 0,
        }
    }

    /// Goes on to a packed state.
    pub fn enter(&mut self, state: &[u64]) {
        self.state.clear();
        self.state.extend(state);
        self.visit += 1;
    }

    pub fn holds(&mut self, flag: Term) -> bool {
        self.value(flag) != 0
    }

    pub fn value(&mut self, term: Term) -> i64 {
        loop {
            match self.if_known(term) {
                Ok(value) => return value,
                Err(wire) => self.work_out(wire),
            }
        }
    }

    fn work_out(&mut self, wire: usize) {
        self.waiting.push(wire);
        while let Some(&wire) = self.waiting.last() {
            self.steps += 1;
            match self.result_of(wire) {
                Ok(value) => {
                    self.known[wire] = SimulatedValue { value, visit: self.visit };
                    self.waiting.pop();
                }
                Err(missing) => self.waiting.push(missing),
            }
        }
    }

    /// A term's value, or else its wire.
    #[inline(always)]
    fn if_known(&self, term: Term) -> Result<i64, usize> {
        match term {
            Term::Const(value) => Ok(value),
            Term::Wire(wire) => {
                let SimulatedValue { value, visit } = self.known[wire as usize];
                if visit == self.visit { Ok(value) } else { Err(wire as usize) }
            }
        }
    }

    /// A wire's value, or else a wire that must be worked out first.
    #[inline(always)]
    fn result_of(&self, wire: usize) -> Result<i64, usize> {
        let task = &self.task.task;
        let op = &task.circuit[wire];
        let operands = match *op {
            Op::Read(slot) => return Ok(task.layout.slots[slot].field.get(&self.state) as i64),
            Op::Select(when, a, b) => {
                return self.if_known(if self.if_known(when)? != 0 { a } else { b });
            }
            Op::Gate(gate, a, b) => {
                let [decisive_a, decisive_b] = decisive_inputs(gate);
                let mut inputs = [(a, decisive_a), (b, decisive_b)];
                if self.starts_with_second[wire] {
                    inputs.reverse();
                }
                let mut is_decided = false;
                for (input, decisive) in inputs {
                    is_decided = is_decided || (self.if_known(input)? != 0) == decisive;
                }
                return Ok((is_decided == (gate == LogicGate::Or)).into());
            }
            Op::Arith(_, a, b) | Op::Compare(_, a, b) => [self.if_known(a)?, self.if_known(b)?, 0],
            Op::Lookup(a, _) | Op::Test(a, _) | Op::Tile(a) => [self.if_known(a)?, 0, 0],
            _ => unreachable!("a task with a flood is given no symmetry"),
        };
        Ok(op.apply(operands, &task.tiles))
    }
}

/// For each input of a gate, the value with which it alone decides the result.
fn decisive_inputs(gate: LogicGate) -> [bool; 2] {
    match gate {
        LogicGate::And => [false, false],
        LogicGate::Or => [true, true],
        LogicGate::AndNot => [false, true],
    }
}

/// Judges each gate by how deep the ops lie that might decide it. The later rounds of a loop are
/// then seldom worked out for a move that its first tests refuse.
fn second_inputs_that_decide_sooner(circuit: &[Op]) -> Vec<bool> {
    // For each wire, the least depth at which it may be found to be false, and to be true.
    let mut depths: Vec<[u32; 2]> = Vec::new();
    let mut is_sooner = vec![false; circuit.len()];
    for (wire, op) in circuit.iter().enumerate() {
        let depth = |term: Term, value: bool| {
            term.wire().map_or(0, |wire| depths[wire][usize::from(value)])
        };
        let Op::Gate(gate, a, b) = *op else {
            let deepest = op
                .operands()
                .map(|term| depth(term, false).max(depth(term, true)))
                .max();
            depths.push([deepest.unwrap_or(0) + 1; 2]);
            continue;
        };
        let [decisive_a, decisive_b] = decisive_inputs(gate);
        // The true of a negation can never decide it.
        let by_a = if a == Term::TRUE { u32::MAX } else { depth(a, decisive_a) };
        let by_b = depth(b, decisive_b);
        is_sooner[wire] = by_b < by_a;
        let decided = by_a.min(by_b);
        let undecided = depth(a, !decisive_a).max(depth(b, !decisive_b));
        depths.push(if gate == LogicGate::Or {
            [undecided, decided]
        } else {
            [decided, undecided]
        });
    }
    is_sooner
}
