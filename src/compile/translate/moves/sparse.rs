//! Gives a move fewer operators, where each state allows only a few values of its parameter.
//!
//! A parameter may range over hundreds of cells, of which only the four beside the player can ever
//! be chosen. The move then gets an operator for "the first value that this state may allow", one
//! for the second, and so on, in place of one for each value.

use std::ops::Range;

use crate::compile::task::{LogicGate, Op, Operator, Table, Term};
use crate::compile::translate::circuit::Circuit;
use crate::compile::translate::value::{Guarded, Scalars, ValueLayer};
use crate::language::model::Scalar;

/// How many parts of a guard are looked through. This is done for every operator, and a guard may
/// be as large as the circuit. A test that is missed only leaves more values allowed.
const MOST_CONJUNCTS: usize = 64;

/// One value of a parameter, for which the move has been translated.
pub struct TriedValue {
    pub value: Scalar,
    /// The lanes in which the parameter's domain has it.
    pub in_domain: Term,
    /// The indexes of the operators that it has given.
    pub operators: Range<usize>,
}

/// Finds a smaller domain for a parameter, by reading the guards of its operators.
pub struct SparseDomains<'o> {
    circuit: &'o Circuit,
    scalars: Scalars<'o>,
    operators: &'o [Operator],
    /// See `Thresholds::least_sparse_gain`.
    least_gain: usize,
}

/// A test of one number with few values, which must come out a certain way for a guard to hold.
struct ImpliedTest {
    source: Term,
    table: Table,
    outcome: bool,
}

impl ImpliedTest {
    /// `offset` counts from the source's least value.
    fn passes(&self, offset: usize) -> bool {
        (self.table.entries[offset] != 0) == self.outcome
    }
}

impl<'o> SparseDomains<'o> {
    pub fn new(values: ValueLayer<'o>, operators: &'o [Operator], least_gain: usize) -> Self {
        Self { circuit: values.circuit, scalars: values.scalars, operators, least_gain }
    }

    /// Symbolic members that stand for all the values that were tried. `None` unless they are far
    /// fewer.
    pub fn compress(&self, tried: &[TriedValue]) -> Option<Vec<Guarded>> {
        let useful: Vec<&TriedValue> =
            tried.iter().filter(|own| !own.operators.is_empty()).collect();
        // The number that decides must be tested by nearly every guard, so any one may suggest it.
        // If there is none at this index, the values are too few to gain enough.
        let sample = useful.get(self.least_gain - 1)?;
        let tests = self.implied_tests(self.operators[sample.operators.start].when);
        let mut sources: Vec<Term> = tests.iter().map(|test| test.source).collect();
        sources.dedup();
        for source in sources {
            if let Some(allowed) = self.allowed_by(source, &useful) {
                let values: Vec<Scalar> = useful.iter().map(|own| own.value).collect();
                return Some(self.members(source, &allowed, &values));
            }
        }
        None
    }

    /// For each value of a source, the indexes of the tried values that some operator may allow.
    /// `None` if those are too many for any.
    fn allowed_by(&self, source: Term, tried: &[&TriedValue]) -> Option<Vec<Vec<usize>>> {
        let mut allowed = vec![Vec::new(); self.circuit.width(source) as usize];
        for (index, own) in tried.iter().enumerate() {
            // The new members depend on the source alone, so the old domain must too.
            let domain_test = self.circuit.op(own.in_domain);
            let tests_source = matches!(domain_test, Some(Op::Test(tested, _)) if tested == source);
            if own.in_domain != Term::TRUE && !tests_source {
                return None;
            }
            let tests_of = |operator: &Operator| {
                let mut tests = self.implied_tests(own.in_domain);
                tests.extend(self.implied_tests(operator.when));
                tests.retain(|test| test.source == source);
                tests
            };
            let guards: Vec<_> =
                self.operators[own.operators.clone()].iter().map(tests_of).collect();
            for (offset, indexes) in allowed.iter_mut().enumerate() {
                if guards
                    .iter()
                    .any(|tests| tests.iter().all(|test| test.passes(offset)))
                {
                    indexes.push(index);
                }
                if indexes.len() * self.least_gain > tried.len() {
                    return None;
                }
            }
        }
        Some(allowed)
    }

    /// The first value that the source allows, the second, and so on, each where there is one.
    fn members(&self, source: Term, allowed: &[Vec<usize>], values: &[Scalar]) -> Vec<Guarded> {
        let least = self.circuit.least(source);
        let count = allowed.iter().map(Vec::len).max().unwrap_or(0);
        let nth_member = |nth: usize| {
            let index_at = |number: i64| allowed[(number - least) as usize].get(nth).copied();
            let lanes = self.circuit.test(source, |number| index_at(number).is_some());
            let index = self
                .circuit
                .map(source, |number| index_at(number).unwrap_or(0) as i64);
            Guarded { lanes, value: self.scalars.pick(index, values) }
        };
        (0..count).map(nth_member).collect()
    }

    /// Takes a flag apart as a conjunction, and gives those of its parts that are small tables.
    fn implied_tests(&self, flag: Term) -> Vec<ImpliedTest> {
        let mut tests = Vec::new();
        let mut waiting = vec![(flag, true)];
        for _ in 0..MOST_CONJUNCTS {
            let Some((flag, outcome)) = waiting.pop() else { break };
            match (self.circuit.op(flag), outcome) {
                (Some(Op::Test(source, table)), _) if self.circuit.is_foldable(flag) => {
                    tests.push(ImpliedTest { source, table, outcome });
                }
                (Some(Op::Gate(LogicGate::And, a, b)), true)
                | (Some(Op::Gate(LogicGate::Or, a, b)), false) => {
                    waiting.extend([(a, outcome), (b, outcome)]);
                }
                (Some(Op::Gate(LogicGate::AndNot, a, b)), true) => {
                    waiting.extend([(a, true), (b, false)]);
                }
                _ => {}
            }
        }
        tests
    }
}
