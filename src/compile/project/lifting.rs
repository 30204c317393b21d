//! The ops that give flags, lifted to vague values, and what all lifted ops share.

use std::cell::{Cell, RefCell};

use foldhash::HashMap;

use super::vague::{ByCase, ChoiceId, NO_CHOICE, NumberEnds, Truth, VagueFlag, VagueNumber};
use crate::compile::task::{Arith, Compare, LogicGate, Table, Term};
use crate::compile::translate::Circuit;

/// The most pairs of cases for which an op is built. With more, only the ends of its operands count.
pub const MOST_PAIRS: usize = 64;

/// Builds ops on vague values. Each result encloses the op's true value in every true state.
pub struct Lifter {
    pub circuit: Circuit,
    last_choice: Cell<ChoiceId>,
    derived_choices: RefCell<HashMap<DerivedChoice, ChoiceId>>,
}

/// A choice that follows from others. Wires that derive theirs alike stay in step, as the bits of
/// one tile do.
#[derive(PartialEq, Eq, Hash)]
pub enum DerivedChoice {
    /// The first where an exact flag is set, and else the second.
    Either(Term, ChoiceId, ChoiceId),
    /// A case for each pair, given how many cases each has.
    Both([(ChoiceId, usize); 2]),
}

impl Lifter {
    pub fn new() -> Self {
        Self {
            circuit: Circuit::new(),
            last_choice: Cell::new(NO_CHOICE),
            derived_choices: RefCell::default(),
        }
    }

    /// A choice that no other wire is in step with yet.
    pub fn new_choice(&self) -> ChoiceId {
        self.last_choice.set(self.last_choice.get() + 1);
        self.last_choice.get()
    }

    pub fn choice_for(&self, derived: DerivedChoice) -> ChoiceId {
        let mut choices = self.derived_choices.borrow_mut();
        *choices.entry(derived).or_insert_with(|| self.new_choice())
    }

    /// The least of all cases, and the greatest.
    pub fn enclosure(&self, number: &VagueNumber) -> NumberEnds {
        match number {
            VagueNumber::Within(enclosure) => *enclosure,
            VagueNumber::Cases(values) => {
                let mut low = values.case(0);
                let mut high = low;
                for &value in &values.cases[1..] {
                    low = self.circuit.arith(Arith::Min, low, value);
                    high = self.circuit.arith(Arith::Max, high, value);
                }
                NumberEnds { low, high }
            }
        }
    }

    /// What is true of a flag whichever case holds.
    pub fn in_any_case(&self, flag: &VagueFlag) -> Truth {
        Truth {
            must: self.circuit.all(flag.cases.iter().map(|truth| truth.must)),
            may: self.circuit.any(flag.cases.iter().map(|truth| truth.may)),
        }
    }

    pub fn gate(&self, gate: LogicGate, a: &VagueFlag, b: &VagueFlag) -> VagueFlag {
        let apply = |a, b| self.gate_of_truths(gate, a, b);
        if a.is_in_step_with(b) {
            return a.zip(b, apply);
        }
        // The rules go on to ask more of what they have read last, so its cases are the ones to keep.
        if a.choice > b.choice {
            a.zip(&ByCase::only(self.in_any_case(b)), apply)
        } else {
            ByCase::only(self.in_any_case(a)).zip(b, apply)
        }
    }

    fn gate_of_truths(&self, gate: LogicGate, a: Truth, b: Truth) -> Truth {
        let circuit = &self.circuit;
        match gate {
            LogicGate::And => {
                Truth { must: circuit.and(a.must, b.must), may: circuit.and(a.may, b.may) }
            }
            LogicGate::Or => {
                Truth { must: circuit.or(a.must, b.must), may: circuit.or(a.may, b.may) }
            }
            LogicGate::AndNot => {
                Truth { must: circuit.and_not(a.must, b.may), may: circuit.and_not(a.may, b.must) }
            }
        }
    }

    pub fn compare(&self, op: Compare, a: &VagueNumber, b: &VagueNumber) -> VagueFlag {
        if let (VagueNumber::Cases(a), VagueNumber::Cases(b)) = (a, b) {
            let apply = |a, b| Truth::exact(self.circuit.compare(op, a, b));
            if a.is_in_step_with(b) {
                return a.zip(b, apply);
            }
            if a.count() * b.count() <= MOST_PAIRS {
                return if a.choice > b.choice {
                    a.map(|of_a| self.in_any_case(&b.map(|of_b| apply(of_a, of_b))))
                } else {
                    b.map(|of_b| self.in_any_case(&a.map(|of_a| apply(of_a, of_b))))
                };
            }
        }
        ByCase::only(self.compare_ends(op, self.enclosure(a), self.enclosure(b)))
    }

    fn compare_ends(&self, op: Compare, a: NumberEnds, b: NumberEnds) -> Truth {
        let circuit = &self.circuit;
        let are_exact = || circuit.and(self.is_exact(a), self.is_exact(b));
        match op {
            Compare::Less => {
                Truth { must: circuit.less(a.high, b.low), may: circuit.less(a.low, b.high) }
            }
            Compare::Equal => {
                let are_apart =
                    circuit.or(circuit.less(a.high, b.low), circuit.less(b.high, a.low));
                Truth { must: circuit.and_not(are_exact(), are_apart), may: circuit.not(are_apart) }
            }
            Compare::Disjoint => {
                let at_ends = circuit.disjoint(a.low, b.low);
                let surely_not = circuit.and_not(are_exact(), at_ends);
                Truth { must: circuit.and(are_exact(), at_ends), may: circuit.not(surely_not) }
            }
        }
    }

    /// Set where an enclosure has just one value.
    pub fn is_exact(&self, enclosure: NumberEnds) -> Term {
        self.circuit.equal(enclosure.low, enclosure.high)
    }

    pub fn test(&self, index: &VagueNumber, table: &Table) -> VagueFlag {
        let is_set = |index| table.entries[offset_in(table, index)] != 0;
        match index {
            VagueNumber::Cases(values) => {
                values.map(|value| Truth::exact(self.circuit.test(value, is_set)))
            }
            &VagueNumber::Within(ends) => {
                let may = self.has_entry(ends, table, |entry| entry != 0);
                let may_not = self.has_entry(ends, table, |entry| entry == 0);
                ByCase::only(Truth { must: self.circuit.not(may_not), may })
            }
        }
    }

    /// Whether a table has a wanted entry at some index from one end to the other.
    fn has_entry(&self, ends: NumberEnds, table: &Table, is_wanted: impl Fn(i64) -> bool) -> Term {
        let circuit = &self.circuit;
        circuit.budget.count_table(table.entries.len());
        // For each offset, how many wanted entries lie before it.
        let mut counts = vec![0];
        for (offset, &entry) in table.entries.iter().enumerate() {
            counts.push(counts[offset] + i64::from(is_wanted(entry)));
        }
        let before = circuit.map(ends.low, |low| counts[offset_in(table, low)]);
        let up_to = circuit.map(ends.high, |high| counts[offset_in(table, high) + 1]);
        circuit.less(before, up_to)
    }
}

/// Which entry an index names. No true state has one outside the table, but a case may.
pub fn offset_in(table: &Table, index: i64) -> usize {
    let last = table.entries.len() as i64 - 1;
    index.saturating_sub(table.first).clamp(0, last) as usize
}
