//! Constraint propagation: from an assumption about a wire, back to the values that slots may have.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::cone::Cone;
use super::valuation::{SlotFunction, Valuation, WireValue};
use crate::compile::task::{LogicGate, Op, SlotId, Term};

/// What is known of the states that have given certain answers.
#[derive(Clone)]
pub struct Knowledge<'c> {
    pub valuation: Valuation<'c>,
    /// The assumptions that the slots' domains do not yet imply.
    pub assumptions: Vec<AssumedFlag>,
    /// The slots that have lost values since the wires were last worked out.
    narrowed_slots: FixedBitSet,
    /// Whether `propagate` has anything to do.
    is_stale: bool,
}

/// A flag that is taken to be set or clear, though its operands do not show it.
#[derive(Clone, Copy)]
pub struct AssumedFlag {
    /// An index into the cone's ops.
    pub op: usize,
    is_set: bool,
}

/// No state fits what has been assumed.
pub struct Contradiction;

impl<'c> Knowledge<'c> {
    /// What is known of the states in which a flag is set.
    pub fn where_set(cone: &'c Cone<'c>, flag: Term) -> Result<Self, Contradiction> {
        let mut known = Self {
            valuation: Valuation::new(cone),
            assumptions: Vec::new(),
            narrowed_slots: FixedBitSet::with_capacity(cone.task.layout.slots.len()),
            is_stale: true,
        };
        known.propagate()?;
        known.assume(flag, 1)?;
        known.propagate()?;
        Ok(known)
    }

    /// Keeps the values of a slot that pass a test. `propagate` draws the conclusions.
    pub fn narrow(
        &mut self,
        slot: SlotId,
        keep: impl Fn(usize) -> bool,
    ) -> Result<(), Contradiction> {
        let Some(values) = &self.valuation.domains[slot] else { return Ok(()) };
        let mut kept = FixedBitSet::with_capacity(values.len());
        kept.extend(values.ones().filter(|&value| keep(value)));
        self.valuation.cone.budget.spend(values.count_ones(..));
        self.keep(slot, Rc::new(kept))
    }

    /// Keeps the values of a slot for which a function gives a result. `propagate` draws the
    /// conclusions.
    pub fn narrow_to(&mut self, function: &SlotFunction, result: i64) -> Result<(), Contradiction> {
        let SlotFunction { slot, table } = function;
        let Some(values) = &self.valuation.domains[*slot] else { return Ok(()) };
        let cone = self.valuation.cone;
        cone.budget.spend(4);
        let known = cone.tabulations.borrow_mut().narrowed(values, table, result);
        match known {
            Some(kept) => self.keep(*slot, kept),
            None => self.narrow(*slot, |value| table[value] == result),
        }
    }

    fn keep(&mut self, slot: SlotId, kept: Rc<FixedBitSet>) -> Result<(), Contradiction> {
        if kept.is_clear() {
            return Err(Contradiction);
        }
        if self.valuation.domains[slot].as_ref() != Some(&kept) {
            self.valuation.domains[slot] = Some(kept);
            self.is_stale = true;
            self.narrowed_slots.insert(slot);
        }
        Ok(())
    }

    /// Keeps the states in which a term has this value. `propagate` draws the conclusions.
    pub fn assume(&mut self, term: Term, value: i64) -> Result<(), Contradiction> {
        let cone = self.valuation.cone;
        let wire = self.valuation.of(term);
        let (low, high) = wire.range;
        if value < low || high < value {
            return Err(Contradiction);
        }
        if let Some(function) = &wire.function {
            return self.narrow_to(function, value);
        }
        if let Some(op) = cone.index_of(term)
            && wire.is_open()
        {
            self.valuation.set(op, WireValue::exactly(value));
            self.is_stale = true;
            // Nothing is learnt of the operands of a number. That only leaves the case too large.
            if cone.ops[op].gives_flag() {
                self.assumptions.push(AssumedFlag { op, is_set: value != 0 });
            }
        }
        Ok(())
    }

    /// Draws every conclusion that needs no further question.
    pub fn propagate(&mut self) -> Result<(), Contradiction> {
        while self.is_stale {
            self.keep_classes_sorted()?;
            self.valuation.refresh(&self.narrowed_slots);
            self.narrowed_slots.clear();
            self.is_stale = false;

            let mut undecided = Vec::new();
            while let Some(assumption) = self.assumptions.pop() {
                if !self.discharge(assumption)? {
                    undecided.push(assumption);
                }
            }
            undecided.reverse();
            self.assumptions = undecided;
        }
        Ok(())
    }

    /// The slots of most classes of pieces are in ascending order in every state. So none is less
    /// than the least value of the one before it, or greater than the greatest of the one after.
    fn keep_classes_sorted(&mut self) -> Result<(), Contradiction> {
        let cone = self.valuation.cone;
        let classes = cone.task.layout.classes.iter();
        let ascending = classes.filter(|class| class.order.as_numbers().is_some());
        for class in ascending.filter(|class| class.slots.len() <= cone.most_sorted) {
            // The sweep up carries the least values along, and the sweep down the greatest.
            let later_slots = class.slots.clone().skip(1);
            for slot in later_slots.clone().chain(later_slots.rev()) {
                let Some((previous_least, previous_greatest)) = self.extremes(slot - 1) else {
                    break;
                };
                let Some((least, greatest)) = self.extremes(slot) else { break };
                if least < previous_least {
                    self.narrow(slot, |value| value >= previous_least)?;
                }
                if greatest < previous_greatest {
                    self.narrow(slot - 1, |value| value <= greatest)?;
                }
            }
        }
        Ok(())
    }

    /// The least and the greatest value that a slot may have, if its values are listed.
    fn extremes(&self, slot: SlotId) -> Option<(usize, usize)> {
        let values = self.valuation.domains[slot].as_ref()?;
        values.minimum().zip(values.maximum())
    }

    /// Passes an assumption on to its op's operands. Returns whether it can then be forgotten.
    fn discharge(&mut self, assumption: AssumedFlag) -> Result<bool, Contradiction> {
        let AssumedFlag { op, is_set } = assumption;
        let op = self.valuation.cone.ops[op];
        let result = self.valuation.evaluate(op);
        if let Some(function) = &result.function {
            if result.range == (0, 1) {
                self.narrow_to(function, is_set.into())?;
            } else {
                self.narrow(function.slot, |value| (function.table[value] != 0) == is_set)?;
            }
            return Ok(true);
        }
        if let Some(constant) = result.constant() {
            return if constant == i64::from(!is_set) { Err(Contradiction) } else { Ok(true) };
        }
        match *op {
            Op::Gate(gate, a, b) => self.discharge_gate(gate, a, b, is_set),
            _ => Ok(false),
        }
    }

    /// Unit propagation: if only one pair of inputs gives a gate its output, they are assumed.
    fn discharge_gate(
        &mut self,
        gate: LogicGate,
        a: Term,
        b: Term,
        is_set: bool,
    ) -> Result<bool, Contradiction> {
        let (a_low, a_high) = self.valuation.of(a).range;
        let (b_low, b_high) = self.valuation.of(b).range;
        let inputs = (a_low..=a_high).flat_map(|x| (b_low..=b_high).map(move |y| (x, y)));
        let mut fitting = inputs.filter(|&(x, y)| (gate.apply(x as u64, y as u64) != 0) == is_set);
        let Some((x, y)) = fitting.next() else { return Ok(false) };
        if fitting.next().is_some() {
            return Ok(false);
        }
        self.assume(a, x)?;
        self.assume(b, y)?;
        Ok(true)
    }
}
