//! An abstract interpretation of a circuit: from the values that each slot may have, to what each
//! wire may carry.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::case::SlotDomains;
use super::cone::Cone;
use super::tabulation::{Argument, ValueTable};
use crate::compile::task::interval::{self, Interval};
use crate::compile::task::{Compare, Op, SlotId, Term};

/// A longer stretch of a table is not searched for its least and greatest entry. That would cost a
/// step an entry, and so wide an index seldom gives a narrow result.
const LONGEST_SCAN: u64 = 4096;

/// A slot with less than one part in so many of its values left gets a table of just those, which
/// is not shared. A whole one would take far longer to make, and is seldom needed again.
const SPARSE_DIVISOR: usize = 4;
/// An entry of a shared table is worked out, hashed, and compared with the table's extremes.
const STEPS_PER_SHARED_ENTRY: usize = 6;

/// What is known of one wire. It is a constant, a function of one slot, or else *open*.
#[derive(Clone)]
pub struct WireValue {
    pub range: Interval,
    /// Present if the wire depends on one slot alone, and is not constant.
    pub function: Option<SlotFunction>,
}

/// A function of one slot, as a table.
#[derive(Clone)]
pub struct SlotFunction {
    pub slot: SlotId,
    /// By the slot's value. The entries of values that have been ruled out may mean nothing.
    pub table: Rc<ValueTable>,
}

/// A set of states, and what is known of each wire of a cone in them.
#[derive(Clone)]
pub struct Valuation<'c> {
    pub cone: &'c Cone<'c>,
    pub domains: SlotDomains,
    /// One for each of the cone's ops.
    pub wires: Vec<WireValue>,
    /// The ops with an operand that has changed since they were last worked out.
    outdated: FixedBitSet,
}

impl WireValue {
    fn within(range: Interval) -> Self {
        Self { range, function: None }
    }

    pub fn exactly(value: i64) -> Self {
        Self::within((value, value))
    }

    pub fn constant(&self) -> Option<i64> {
        let (low, high) = self.range;
        (low == high).then_some(low)
    }

    /// Whether it depends on several slots, or on something that cannot be looked into.
    pub fn is_open(&self) -> bool {
        self.function.is_none() && self.constant().is_none()
    }

    /// It must not be open.
    fn argument(&self) -> Argument {
        let (low, _) = self.range;
        match &self.function {
            Some(function) => Argument::Table(Rc::as_ptr(&function.table)),
            None => Argument::Constant(low),
        }
    }

    /// What the wire carries when its slot has some value. It must not be open.
    fn at(&self, slot_value: usize) -> i64 {
        let (low, _) = self.range;
        self.function
            .as_ref()
            .map_or(low, |function| function.table[slot_value])
    }
}

impl<'c> Valuation<'c> {
    /// Every state. Nothing is known of any wire until `refresh`.
    pub fn new(cone: &'c Cone<'c>) -> Self {
        let all_of = |count| {
            let mut values = FixedBitSet::with_capacity(count);
            values.insert_range(..);
            values
        };
        let mut domains = SlotDomains::new();
        for slot in &cone.task.layout.slots {
            let count = slot.listed_values();
            // Like slots share a domain, and then also what is made of it.
            domains.push(match domains.last() {
                Some(Some(previous)) if Some(previous.len()) == count => Some(previous.clone()),
                _ => count.map(|count| Rc::new(all_of(count))),
            });
        }
        let wires = vec![WireValue::within(interval::ANY); cone.ops.len()];
        Self { cone, domains, wires, outdated: all_of(cone.ops.len()) }
    }

    /// Gives a wire a value that is the same as before, or more exact.
    #[inline]
    pub fn set(&mut self, index: usize, value: WireValue) {
        let old = &self.wires[index];
        if old.range != value.range || old.function.is_some() != value.function.is_some() {
            for &reader in &self.cone.readers[index] {
                self.outdated.insert(reader as usize);
            }
        }
        self.wires[index] = value;
    }

    #[inline]
    pub fn of(&self, term: Term) -> WireValue {
        match term {
            Term::Const(value) => WireValue::exactly(value),
            Term::Wire(_) => self.wires[self.cone.index_of(term).unwrap_or(0)].clone(),
        }
    }

    /// The values that a slot may have, in ascending order. There are none if it has too many to
    /// list.
    pub fn values(&self, slot: SlotId) -> impl Iterator<Item = usize> {
        self.domains[slot].iter().flat_map(|values| values.ones())
    }

    pub fn count_values(&self, slot: SlotId) -> usize {
        self.domains[slot].as_ref().map_or(0, |values| values.count_ones(..))
    }

    /// Works out again each wire that may have changed, after some slots have lost values.
    pub fn refresh(&mut self, narrowed_slots: &FixedBitSet) {
        self.cone.budget.spend(self.wires.len());
        for index in 0..self.wires.len() {
            let wire = &self.wires[index];
            if let Some(function) = &wire.function {
                // The table is still right, but less of it is in use.
                if narrowed_slots.contains(function.slot) {
                    self.set(index, self.restrict(function.clone()));
                }
            } else if wire.is_open() && self.outdated.contains(index) {
                self.set(index, self.evaluate(self.cone.ops[index]));
            }
        }
        self.outdated.clear();
    }

    /// What an op gives, from what is known of its operands.
    pub fn evaluate(&self, op: &Op) -> WireValue {
        self.cone.budget.spend(4);
        match *op {
            Op::Read(slot) => return self.read(op, slot),
            _ if op.is_opaque() => return WireValue::within(any_result_of(op)),
            Op::Select(when, if_set, if_clear) => {
                if let Some(flag) = self.of(when).constant() {
                    return self.of(if flag != 0 { if_set } else { if_clear });
                }
            }
            _ => {}
        }

        // An op with fewer than three operands ignores the rest.
        let mut terms = op.operands();
        let operands: [WireValue; 3] =
            std::array::from_fn(|_| self.of(terms.next().unwrap_or(Term::ZERO)));
        if let Some(exact) = self.evaluate_exactly(op, &operands) {
            return exact;
        }
        WireValue::within(self.range_of(op, operands.map(|operand| operand.range)))
    }

    fn read(&self, op: &Op, slot: SlotId) -> WireValue {
        let declared = &self.cone.task.layout.slots[slot];
        match declared.listed_values() {
            Some(count) => {
                // Its table depends only on how many values there are.
                let operands = [count as i64; 3].map(WireValue::exactly);
                self.tabulate(op, &operands, slot, |value| value as i64)
            }
            None => WireValue::within(interval::of_slot(declared)),
        }
    }

    /// A constant or a function, if the operands depend on at most one slot between them.
    fn evaluate_exactly(&self, op: &Op, operands: &[WireValue; 3]) -> Option<WireValue> {
        if operands.iter().any(WireValue::is_open) {
            return None;
        }
        let result_at = |slot_value| {
            let arguments = operands.each_ref().map(|operand| operand.at(slot_value));
            op.apply(arguments, &self.cone.task.tiles)
        };
        let mut functions = operands.iter().filter_map(|operand| operand.function.as_ref());
        let Some(first) = functions.next() else { return Some(WireValue::exactly(result_at(0))) };
        if functions.any(|other| other.slot != first.slot) {
            return None;
        }
        Some(self.tabulate(op, operands, first.slot, result_at))
    }

    /// The function of a slot that an op gives with some operands, none of which is open.
    fn tabulate(
        &self,
        op: &Op,
        operands: &[WireValue; 3],
        slot: SlotId,
        result_at: impl Fn(usize) -> i64,
    ) -> WireValue {
        let count = self.domains[slot].as_ref().map_or(0, |values| values.len());
        if self.count_values(slot) * SPARSE_DIVISOR < count {
            let mut results = vec![0; count];
            for value in self.values(slot) {
                results[value] = result_at(value);
            }
            // This is for allocating the table and clearing it. `restrict` charges for its entries.
            self.cone.budget.spend(16 + count / 4);
            let table = Rc::new(ValueTable::partial(results.into()));
            return self.restrict(SlotFunction { slot, table });
        }

        let results = || {
            self.cone.budget.spend(16 + STEPS_PER_SHARED_ENTRY * count);
            (0..count).map(result_at).collect()
        };
        let arguments = operands.each_ref().map(WireValue::argument);
        let tables = operands
            .iter()
            .filter_map(|operand| Some(&operand.function.as_ref()?.table));
        let table = self
            .cone
            .tabulations
            .borrow_mut()
            .table(op, arguments, tables, results);
        self.cone.budget.spend(16);
        self.restrict(SlotFunction { slot, table })
    }

    /// A function over just the values that its slot may still have. It may turn out constant.
    fn restrict(&self, function: SlotFunction) -> WireValue {
        self.cone.budget.spend(2);
        let domain = self.domains[function.slot].as_ref();
        let plain = domain.and_then(|values| function.table.plain_range(values));
        let (low, high) = plain.unwrap_or_else(|| {
            self.cone.budget.spend(self.count_values(function.slot));
            interval::spanning(self.values(function.slot).map(|value| function.table[value]))
        });
        WireValue { range: (low, high), function: (low < high).then_some(function) }
    }

    /// Interval arithmetic, for an op whose operands depend on several slots.
    fn range_of(&self, op: &Op, ranges: [Interval; 3]) -> Interval {
        let [a, b, c] = ranges;
        let (a_low, a_high) = a;
        let (b_low, b_high) = b;
        let (c_low, c_high) = c;
        let at = |x, y| op.apply([x, y, 0], &self.cone.task.tiles);
        match op {
            Op::Arith(op, ..) => interval::of(*op, a, b).unwrap_or(interval::ANY),
            // These are monotone in each operand, so their extremes lie at the corners.
            Op::Gate(..) | Op::Compare(Compare::Less, ..) => interval::spanning([
                at(a_low, b_low),
                at(a_low, b_high),
                at(a_high, b_low),
                at(a_high, b_high),
            ]),
            Op::Compare(Compare::Equal, ..) if a_high < b_low || b_high < a_low => (0, 0),
            Op::Compare(Compare::Disjoint, ..) if a == (0, 0) || b == (0, 0) => (1, 1),
            Op::Select(..) => (b_low.min(c_low), b_high.max(c_high)),
            Op::Lookup(..) | Op::Test(..) | Op::Tile(_) if interval::len(a) <= LONGEST_SCAN => {
                self.cone.budget.spend(interval::len(a) as usize);
                interval::spanning((a_low..=a_high).map(|index| at(index, 0)))
            }
            _ => any_result_of(op),
        }
    }
}

/// The range of an op about whose operands nothing is known.
fn any_result_of(op: &Op) -> Interval {
    if op.gives_flag() { (0, 1) } else { interval::ANY }
}
