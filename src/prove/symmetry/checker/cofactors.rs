//! Takes out of a circuit the order in which a quantifier tries its members.
//!
//! A member is tried only if no earlier one has decided, which gives `found or (not found and x)`.
//! But one input of a gate matters only where the other leaves the result open, so it may be
//! replaced by its *cofactor*: what it is when the other has that value. Here that is just `x`.

use foldhash::HashMap;

use crate::compile::task::{ExplicitTask, LogicGate, Op, Term};

/// A flag is left as it is if its cofactor would take more gates than this to find.
const MOST_GATES_VISITED: usize = 256;
/// No more cofactors are taken once they have made the circuit so many times larger.
const MOST_GROWTH: usize = 4;

/// A flag, and the value that it is taken to have.
#[derive(Clone, Copy)]
struct Assumption {
    wire: u32,
    value: bool,
}

struct Rewriter {
    circuit: Vec<Op>,
    most_ops: usize,
    /// The cofactor of each gate that has been visited under the latest assumption.
    visited: HashMap<u32, Term>,
}

/// A task whose terms have the same values in every state. The task must have no flood.
pub fn with_cofactors(mut task: ExplicitTask) -> ExplicitTask {
    let mut rewriter = Rewriter {
        circuit: Vec::new(),
        most_ops: MOST_GROWTH * task.circuit.len(),
        visited: HashMap::default(),
    };
    let mut new_terms: Vec<Term> = Vec::new();
    for op in std::mem::take(&mut task.circuit) {
        let new = |term: Term| term.wire().map_or(term, |wire| new_terms[wire]);
        let term = match op {
            Op::Gate(gate, a, b) => rewriter.simplified(gate, new(a), new(b)),
            Op::Arith(arith, a, b) => rewriter.add(Op::Arith(arith, new(a), new(b))),
            Op::Compare(compare, a, b) => rewriter.add(Op::Compare(compare, new(a), new(b))),
            Op::Select(when, a, b) => rewriter.add(Op::Select(new(when), new(a), new(b))),
            Op::Lookup(index, table) => rewriter.add(Op::Lookup(new(index), table)),
            Op::Test(index, table) => rewriter.add(Op::Test(new(index), table)),
            Op::Tile(cell) => rewriter.add(Op::Tile(new(cell))),
            Op::Read(_) => rewriter.add(op),
            // No result depends on it.
            _ => Term::ZERO,
        };
        new_terms.push(term);
    }

    let mut results = vec![&mut task.goal, &mut task.unknown_goal, &mut task.unknown_moves];
    results.extend(&mut task.errors);
    for operator in &mut task.operators {
        results.extend([&mut operator.when, &mut operator.cost]);
        results.extend(operator.effects.iter_mut().map(|(_, value)| value));
    }
    for term in results {
        *term = term.wire().map_or(*term, |wire| new_terms[wire]);
    }
    ExplicitTask { circuit: rewriter.circuit, ..task }
}

impl Rewriter {
    fn add(&mut self, op: Op) -> Term {
        self.circuit.push(op);
        Term::Wire(self.circuit.len() as u32 - 1)
    }

    fn gate(&mut self, gate: LogicGate, a: Term, b: Term) -> Term {
        match (gate, a, b) {
            (LogicGate::And, Term::TRUE, other)
            | (LogicGate::And, other, Term::TRUE)
            | (LogicGate::Or, Term::FALSE, other)
            | (LogicGate::Or | LogicGate::AndNot, other, Term::FALSE) => other,
            (LogicGate::And | LogicGate::AndNot, Term::FALSE, _)
            | (LogicGate::And, _, Term::FALSE)
            | (LogicGate::AndNot, _, Term::TRUE) => Term::FALSE,
            (LogicGate::Or, Term::TRUE, _) | (LogicGate::Or, _, Term::TRUE) => Term::TRUE,
            _ => self.add(Op::Gate(gate, a, b)),
        }
    }

    /// Only the later input of a gate can depend on the other.
    fn simplified(&mut self, gate: LogicGate, a: Term, b: Term) -> Term {
        let (Term::Wire(wire_of_a), Term::Wire(wire_of_b)) = (a, b) else {
            return self.gate(gate, a, b);
        };
        self.visited.clear();
        if wire_of_a < wire_of_b {
            let open = self.assuming(wire_of_a, gate != LogicGate::Or);
            let b = self.cofactor(b, open).unwrap_or(b);
            self.gate(gate, a, b)
        } else {
            let open = self.assuming(wire_of_b, gate == LogicGate::And);
            let a = self.cofactor(a, open).unwrap_or(a);
            self.gate(gate, a, b)
        }
    }

    fn assuming(&self, wire: u32, value: bool) -> Assumption {
        match self.circuit[wire as usize] {
            Op::Gate(LogicGate::AndNot, Term::TRUE, Term::Wire(wire)) => {
                Assumption { wire, value: !value }
            }
            _ => Assumption { wire, value },
        }
    }

    /// A flag that equals this one wherever the assumption holds. `None` if that is too much work.
    fn cofactor(&mut self, flag: Term, assumption: Assumption) -> Option<Term> {
        let Term::Wire(wire) = flag else { return Some(flag) };
        if wire == assumption.wire {
            return Some(Term::Const(assumption.value.into()));
        }
        let Op::Gate(gate, a, b) = self.circuit[wire as usize] else { return Some(flag) };
        if wire < assumption.wire {
            return Some(flag);
        }
        if let Some(&known) = self.visited.get(&wire) {
            return Some(known);
        }
        if self.visited.len() == MOST_GATES_VISITED || self.circuit.len() > self.most_ops {
            return None;
        }

        // It counts as visited at once, which bounds the depth of the recursion.
        self.visited.insert(wire, flag);
        let new_a = self.cofactor(a, assumption)?;
        let new_b = self.cofactor(b, assumption)?;
        let new = if new_a == a && new_b == b { flag } else { self.gate(gate, new_a, new_b) };
        self.visited.insert(wire, new);
        Some(new)
    }
}
