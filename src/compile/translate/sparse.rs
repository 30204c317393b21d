//! A parameter may have hundreds of values, of which one slot's value leaves only a few: the cells
//! beside a piece, say. Its move then gets an operator for the first of those few, the second, and
//! so on, in place of one for each value.

use std::ops::Range;

use super::translator::Translator;
use super::value::{Members, Val};
use crate::compile::task::{Gate, Op, Term};
use crate::language::model::Scalar;

/// The operators must become fewer by this factor.
const LEAST_GAIN: usize = if cfg!(test) { 2 } else { 6 };
/// How many `and`s of a guard are looked through.
const MOST_CONJUNCTS: usize = 64;

/// One value of a parameter that has been tried.
pub struct Tried {
    pub value: Scalar,
    /// The lanes whose domain has it.
    pub present: Term,
    pub operators: Range<usize>,
}

impl Translator<'_> {
    /// Members that stand for all of these, if they are far fewer.
    pub fn by_position(&mut self, tried: &[Tried]) -> Option<Members> {
        let tried: Vec<&Tried> = tried.iter().filter(|own| !own.operators.is_empty()).collect();
        let first = self.found.operators[tried.get(LEAST_GAIN - 1)?.operators.start].when;
        let mut sources: Vec<Term> =
            self.tests_in(first).into_iter().map(|(source, _)| source).collect();
        sources.dedup();
        let (source, chosen) = sources
            .into_iter()
            .find_map(|source| Some((source, self.allowed_by(source, &tried)?)))?;
        let values: Vec<Scalar> = tried.iter().map(|own| own.value).collect();
        let low = self.circuit.interval(source).0;
        let most = chosen.iter().map(Vec::len).max()?;
        let nth = |turn: usize| -> (Term, Val) {
            let at = |value: i64| chosen[(value - low) as usize].get(turn);
            let present = self.circuit.test(source, |value| at(value).is_some());
            let index = self
                .circuit
                .map(source, |value| at(value).map_or(0, |&index| index as i64));
            (present, self.pick(index, &values))
        };
        Some((0..most).map(nth).collect())
    }

    /// For each value of a source, the members that some operator may allow. `None` if they are many.
    fn allowed_by(&self, source: Term, tried: &[&Tried]) -> Option<Vec<Vec<usize>>> {
        let (low, high) = self.circuit.interval(source);
        let mut chosen = vec![Vec::new(); (high - low) as usize + 1];
        for (index, own) in tried.iter().enumerate() {
            let is_told = |(other, _): &(Term, _)| *other == source;
            // The new members cannot ask anything else about the domain.
            if own.present != Term::TRUE
                && !matches!(self.circuit.op(own.present), Some(Op::Test(other, _)) if *other == source)
            {
                return None;
            }
            let guards = self.found.operators[own.operators.clone()]
                .iter()
                .map(|operator| operator.when);
            let tests = |when| {
                [own.present, when]
                    .into_iter()
                    .flat_map(|flag| self.tests_in(flag))
                    .filter(is_told)
                    .collect()
            };
            let guards: Vec<Vec<_>> = guards.map(tests).collect();
            for (value, members) in chosen.iter_mut().enumerate() {
                let passes = |tests: &Vec<(Term, (&[i64], bool))>| {
                    tests.iter().all(|(_, (table, truth))| (table[value] != 0) == *truth)
                };
                members.extend(guards.iter().any(passes).then_some(index));
                if members.len() * LEAST_GAIN > tried.len() {
                    return None;
                }
            }
        }
        Some(chosen)
    }

    /// Tables that a flag implies: each one's source, its entries, and what the entry must be.
    fn tests_in(&self, flag: Term) -> Vec<(Term, (&[i64], bool))> {
        let mut tests = Vec::new();
        let mut waiting = vec![(flag, true)];
        for _ in 0..MOST_CONJUNCTS {
            let Some((flag, truth)) = waiting.pop() else { break };
            match (self.circuit.op(flag), truth) {
                (Some(Op::Test(source, table)), _) if self.circuit.is_foldable(flag) => {
                    tests.push((*source, (&table.entries[..], truth)));
                }
                (Some(&Op::Gate(Gate::And, a, b)), true)
                | (Some(&Op::Gate(Gate::Or, a, b)), false) => {
                    waiting.extend([(a, truth), (b, truth)]);
                }
                (Some(&Op::Gate(Gate::AndNot, a, b)), true) => {
                    waiting.extend([(a, true), (b, false)]);
                }
                _ => {}
            }
        }
        tests
    }
}
