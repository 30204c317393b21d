//! The ops that give numbers, lifted to vague values.

use std::collections::BTreeSet;

use super::lifting::{DerivedChoice, Lifter, MOST_PAIRS, offset_in};
use super::vague::{ByCase, NO_CHOICE, NumberEnds, Truth, VagueFlag, VagueNumber};
use crate::compile::task::interval::{self, Interval};
use crate::compile::task::{Arith, Table, Term};

/// The most cases to which a number grows. Each is a copy of every op that reads it.
const MOST_CASES: usize = 16;

impl Lifter {
    /// A number of which only its range is known.
    pub fn anything_in(&self, range: Interval) -> VagueNumber {
        let (low, high) = range;
        if interval::len(range) <= MOST_CASES as u64 {
            return self.one_of((low..=high).map(Term::Const));
        }
        VagueNumber::Within(NumberEnds { low: Term::Const(low), high: Term::Const(high) })
    }

    pub fn one_of(&self, values: impl IntoIterator<Item = Term>) -> VagueNumber {
        VagueNumber::Cases(ByCase::new(self.new_choice(), values))
    }

    /// An interval that holds a number in every state.
    fn range(&self, number: &VagueNumber) -> Interval {
        match number {
            VagueNumber::Within(ends) => {
                (self.circuit.least(ends.low), self.circuit.greatest(ends.high))
            }
            VagueNumber::Cases(values) => {
                let ranges = values.cases.iter().map(|&value| self.circuit.interval(value));
                interval::spanning(ranges.flat_map(|(low, high)| [low, high]))
            }
        }
    }

    pub fn arith(&self, op: Arith, a: &VagueNumber, b: &VagueNumber) -> VagueNumber {
        let apply = |a, b| self.circuit.arith(op, a, b);
        // A sum of many unknown bits is a count, of which the ends tell all.
        let is_bit = |number| self.range(number) == (0, 1);
        let is_count = || op == Arith::Add && (is_bit(a) || is_bit(b));
        if let (VagueNumber::Cases(a), VagueNumber::Cases(b)) = (a, b) {
            if a.is_in_step_with(b) {
                return VagueNumber::Cases(a.zip(b, apply));
            }
            if a.count() * b.count() <= MOST_PAIRS && !is_count() {
                let both = DerivedChoice::Both([(a.choice, a.count()), (b.choice, b.count())]);
                let pairs = a
                    .cases
                    .iter()
                    .flat_map(|&a| b.cases.iter().map(move |&b| apply(a, b)));
                return self.narrowed(ByCase::new(self.choice_for(both), pairs), MOST_CASES);
            }
        }
        self.arith_of_ends(op, a, b)
    }

    fn arith_of_ends(&self, op: Arith, a: &VagueNumber, b: &VagueNumber) -> VagueNumber {
        let apply = |a, b| self.circuit.arith(op, a, b);
        let range = interval::of(op, self.range(a), self.range(b)).unwrap_or(interval::ANY);
        let a = self.enclosure(a);
        let b = self.enclosure(b);
        let has_positive_constant = b.low == b.high && matches!(b.low, Term::Const(1..));
        let is_rising = match op {
            Arith::Add | Arith::Min | Arith::Max => true,
            Arith::Multiply | Arith::Divide => has_positive_constant,
            _ => false,
        };
        if is_rising {
            let ends = NumberEnds { low: apply(a.low, b.low), high: apply(a.high, b.high) };
            return VagueNumber::Within(ends);
        }
        if op == Arith::Subtract {
            let ends = NumberEnds { low: apply(a.low, b.high), high: apply(a.high, b.low) };
            return VagueNumber::Within(ends);
        }
        let are_exact = self.circuit.and(self.is_exact(a), self.is_exact(b));
        self.exact_or(are_exact, apply(a.low, b.low), &self.anything_in(range))
    }

    pub fn look_up(&self, index: &VagueNumber, table: &Table) -> VagueNumber {
        let entry_at = |index| self.circuit.map_by_table(index, table);
        let ends = match index {
            VagueNumber::Cases(values) => return VagueNumber::Cases(values.map(entry_at)),
            VagueNumber::Within(ends) => *ends,
        };
        let (least, greatest) = self.range(index);
        let entries = &table.entries[offset_in(table, least)..=offset_in(table, greatest)];
        self.circuit.budget.count_table(entries.len());
        let mut distinct = BTreeSet::new();
        let are_few = entries.iter().all(|&entry| {
            distinct.insert(entry);
            distinct.len() <= MOST_CASES
        });
        let any_entry = if are_few {
            self.one_of(distinct.into_iter().map(Term::Const))
        } else {
            self.anything_in(interval::spanning(entries.iter().copied()))
        };
        self.exact_or(self.is_exact(ends), entry_at(ends.low), &any_entry)
    }

    /// An exact value where a flag is set, and otherwise a vague one.
    pub fn exact_or(&self, is_exact: Term, value: Term, otherwise: &VagueNumber) -> VagueNumber {
        self.select(&ByCase::only(Truth::exact(is_exact)), &VagueNumber::exact(value), otherwise)
    }

    pub fn select(&self, flag: &VagueFlag, a: &VagueNumber, b: &VagueNumber) -> VagueNumber {
        match flag.cases[..] {
            [Truth { must: Term::TRUE, .. }] => return a.clone(),
            [Truth { may: Term::FALSE, .. }] => return b.clone(),
            _ => {}
        }
        let (VagueNumber::Cases(of_a), VagueNumber::Cases(of_b)) = (a, b) else {
            return self.select_ends(self.in_any_case(flag), self.enclosure(a), self.enclosure(b));
        };
        if flag.is_in_step_with(of_a) && flag.is_in_step_with(of_b) {
            return self.select_cases(flag, of_a, of_b);
        }
        self.select_cases(&ByCase::only(self.in_any_case(flag)), of_a, of_b)
    }

    /// The flag must be in step with each of the numbers.
    fn select_cases(&self, flag: &VagueFlag, a: &ByCase<Term>, b: &ByCase<Term>) -> VagueNumber {
        let count = flag.count().max(a.count()).max(b.count());
        let select_by = |side: fn(Truth) -> Term| {
            let select = move |index| {
                self.circuit
                    .select(side(flag.case(index)), a.case(index), b.case(index))
            };
            (0..count).map(select)
        };
        let if_set = select_by(|truth| truth.may);
        if flag.cases.iter().all(|truth| truth.is_exact()) {
            let choice = if a.is_in_step_with(b) {
                flag.choice.max(a.choice).max(b.choice)
            } else {
                self.choice_for(DerivedChoice::Either(flag.case(0).may, a.choice, b.choice))
            };
            return VagueNumber::Cases(ByCase::new(choice, if_set));
        }
        // Where the flag is open, one of these is `a` and the other `b`.
        let either: BTreeSet<Term> = if_set.chain(select_by(|truth| truth.must)).collect();
        self.narrowed(ByCase::new(self.new_choice(), either), count.max(MOST_CASES))
    }

    fn select_ends(&self, truth: Truth, a: NumberEnds, b: NumberEnds) -> VagueNumber {
        let circuit = &self.circuit;
        let outermost = |op, of_a, of_b| {
            let if_set = circuit.select(truth.may, of_a, of_b);
            let if_clear = circuit.select(truth.must, of_a, of_b);
            if if_set == if_clear { if_set } else { circuit.arith(op, if_set, if_clear) }
        };
        let low = outermost(Arith::Min, a.low, b.low);
        let high = outermost(Arith::Max, a.high, b.high);
        VagueNumber::Within(NumberEnds { low, high })
    }

    /// The same values in no more than `most` cases, and no more than their range has numbers.
    fn narrowed(&self, values: ByCase<Term>, most: usize) -> VagueNumber {
        let circuit = &self.circuit;
        let number = VagueNumber::Cases(values.clone());
        let range = self.range(&number);
        let width = interval::len(range);
        if values.choice == NO_CHOICE || values.count() as u64 <= width.min(most as u64) {
            return number;
        }
        if width == 2 {
            let NumberEnds { low, high } = self.enclosure(&number);
            return self.one_of([low, high]);
        }
        if width > most as u64 {
            return VagueNumber::Within(self.enclosure(&number));
        }
        // There is a case for each number. Where that cannot be the value, the first stands in.
        let (low, high) = range;
        self.one_of((low..=high).map(Term::Const).map(|wanted| {
            let may_be =
                circuit.any(values.cases.iter().map(|&value| circuit.equal(value, wanted)));
            circuit.select(may_be, wanted, values.case(0))
        }))
    }
}
