//! Finds the flags that a goal or a guard implies, by unit propagation through its gates.
//!
//! The rules test one thing after another: "the first is home; and if so, the second is too". In
//! three-valued logic, that says nothing of the second while the first is unknown. Propagation shows
//! that both must hold.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::compile::task::{ExplicitTask, LogicGate, Op, Table, Term};

/// No more gates are looked at, for one flag and for all guards together. That only makes them imply
/// less, and keeps this to some hundredths of a second.
const MOST_GATES: usize = 1024;
const MOST_GATES_OF_GUARDS: usize = 1 << 16;
/// What one gate takes over the usual number of rounds.
const EFFORT_PER_GATE: u64 = 2;
/// Each level of nested loops in the rules takes about one more round.
const MOST_ROUNDS: usize = 8;
/// Negations are folded only into tables that are shorter than this.
const LONGEST_COMPARED_TABLE: usize = 2048;

/// A flag, and the value that it has.
#[derive(Clone, Copy)]
pub struct FlagValue {
    pub flag: Term,
    pub is_set: bool,
}

/// What holds wherever the goal does, and each guard. Only what is not plain is listed.
pub struct Implications {
    pub of_goal: Vec<FlagValue>,
    /// One for each operator.
    pub of_guards: Vec<Vec<FlagValue>>,
    pub effort: u64,
}

/// A gate, as "the output is `all` just if each input is as given".
struct Conjunction {
    all: FlagValue,
    inputs: [FlagValue; 2],
}

/// What is known to follow from one flag's being set.
struct Propagation {
    known: HashMap<Term, bool>,
    implied: Vec<FlagValue>,
}

impl FlagValue {
    fn negated(self) -> Self {
        Self { is_set: !self.is_set, ..self }
    }
}

impl Implications {
    pub fn new(task: &ExplicitTask) -> Self {
        let opposites = opposite_tests(&task.circuit);
        let mut effort = 0;
        let mut implied_by = |flag, most_gates| {
            let gates = gates_under(&task.circuit, &opposites, flag, most_gates);
            effort += gates.len() as u64 * EFFORT_PER_GATE;
            propagate(&gates, flag)
        };
        let of_goal = implied_by(task.goal, MOST_GATES);
        let most_each = MOST_GATES.min(MOST_GATES_OF_GUARDS / task.operators.len().max(1));
        let of_guards = task
            .operators
            .iter()
            .map(|operator| implied_by(operator.when, most_each))
            .collect();
        Self { of_goal, of_guards, effort }
    }
}

/// For each test that has one, an earlier test that is set just where it is clear. The negation of a
/// test is folded into its table, so no gate shows it.
fn opposite_tests(circuit: &[Op]) -> HashMap<Term, Term> {
    let mut by_negation = HashMap::default();
    let mut opposites = HashMap::default();
    for (wire, op) in (0..).zip(circuit) {
        let Op::Test(index, table) = op else { continue };
        if table.entries.len() > LONGEST_COMPARED_TABLE {
            continue;
        }
        if let Some(&opposite) = by_negation.get(op) {
            opposites.insert(Term::Wire(wire), opposite);
        } else {
            let entries = table.entries.iter().map(|&entry| i64::from(entry == 0)).collect();
            let negation = Op::Test(*index, Table { first: table.first, entries });
            by_negation.insert(negation, Term::Wire(wire));
        }
    }
    opposites
}

/// The gates that a flag is made of, the latest first.
fn gates_under(
    circuit: &[Op],
    opposites: &HashMap<Term, Term>,
    flag: Term,
    most_gates: usize,
) -> Vec<Conjunction> {
    let mut gates = Vec::new();
    let mut waiting = BTreeSet::from_iter(flag.wire());
    while gates.len() < most_gates
        && let Some(wire) = waiting.pop_last()
    {
        let Op::Gate(gate, a, b) = circuit[wire] else { continue };
        let output = Term::Wire(wire as u32);
        let set = |flag| match opposites.get(&flag) {
            Some(&opposite) => FlagValue { flag: opposite, is_set: false },
            None => FlagValue { flag, is_set: true },
        };
        let clear = |flag| set(flag).negated();
        gates.push(match gate {
            LogicGate::And => Conjunction { all: set(output), inputs: [set(a), set(b)] },
            LogicGate::AndNot => Conjunction { all: set(output), inputs: [set(a), clear(b)] },
            LogicGate::Or => Conjunction { all: clear(output), inputs: [clear(a), clear(b)] },
        });
        waiting.extend([a, b].into_iter().filter_map(Term::wire));
    }
    gates
}

fn propagate(gates: &[Conjunction], flag: Term) -> Vec<FlagValue> {
    let known = HashMap::from_iter([(flag, true), (Term::FALSE, false), (Term::TRUE, true)]);
    let mut propagation = Propagation { known, implied: Vec::new() };
    for _ in 0..MOST_ROUNDS {
        let known_before = propagation.known.len();
        for gate in gates.iter().chain(gates.iter().rev()) {
            propagation.pass_through(gate);
        }
        if propagation.known.len() == known_before {
            break;
        }
    }
    propagation.implied
}

impl Propagation {
    fn holds(&self, value: FlagValue) -> bool {
        self.known.get(&value.flag) == Some(&value.is_set)
    }

    /// A contradiction is passed over, since a flag that is never set implies anything.
    fn learn(&mut self, value: FlagValue) {
        self.known.entry(value.flag).or_insert(value.is_set);
    }

    fn pass_through(&mut self, gate: &Conjunction) {
        let [a, b] = gate.inputs;
        if self.holds(gate.all) {
            self.learn(a);
            self.learn(b);
        } else if self.holds(a.negated()) || self.holds(b.negated()) {
            self.learn(gate.all.negated());
        } else if self.holds(a) && self.holds(b) {
            self.learn(gate.all);
        } else if self.holds(gate.all.negated()) && (self.holds(a) || self.holds(b)) {
            let other = if self.holds(a) { b } else { a };
            self.learn(other.negated());
            self.implied.push(other.negated());
        }
    }
}
