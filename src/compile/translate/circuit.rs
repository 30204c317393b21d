//! Builds a task's circuit, in which nothing is computed twice.
//!
//! Whatever depends on a single number with few values is folded into one table of that number,
//! so a step, however the rules arrive at it, tends to become one lookup.

use foldhash::HashMap;

use crate::compile::task::interval::{self, Interval};
use crate::compile::task::{Arith, Compare, Gate, Op, Table, Term};

/// The most values that a number may have for all its functions to become tables.
const FEW: u64 = crate::compile::layout::MOST_LISTED as u64 + 1;
/// The most entries in one table, and in all together.
const LONGEST_TABLE: u64 = 1 << 22;
const MOST_ENTRIES: u64 = 1 << 25;
/// The most ops that may be needed, and the most that are built.
const MOST_OPS: usize = 64_000;
const MOST_BUILT: usize = 500_000;
const USUAL_OPS: usize = 800;

#[derive(Default)]
pub struct Circuit {
    ops: Vec<Op>,
    /// By wire.
    intervals: Vec<Interval>,
    known: HashMap<Op, u32>,
    /// What arithmetic has folded into: unrolled rules ask for the same tables again and again.
    folded: HashMap<(Arith, Term, Term), Term>,
    /// How many ops and operators may be needed, and how many entries its tables have.
    pub size: usize,
    entries: u64,
    /// Something could not be expressed, so all that was built is void.
    pub has_failed: bool,
}

/// How a term depends on the number that is its source.
#[derive(Clone, Copy)]
enum View<'c> {
    Const(i64),
    Itself,
    Table(&'c [i64]),
}

impl Circuit {
    pub fn new() -> Self {
        let known = HashMap::with_capacity_and_hasher(USUAL_OPS, Default::default());
        Self { ops: Vec::with_capacity(USUAL_OPS), known, ..Self::default() }
    }

    /// `None` if something could not be expressed.
    pub fn finish(self) -> Option<Vec<Op>> {
        (!self.has_failed).then_some(self.ops)
    }

    pub fn reads_tiles(&self) -> bool {
        self.ops.iter().any(|op| matches!(op, Op::Tile(_)))
    }

    /// `interval` must hold all that the op can give.
    pub fn add(&mut self, op: Op, interval: Interval) -> Term {
        self.has_failed |= self.size > MOST_OPS || self.ops.len() > MOST_BUILT;
        if interval.0 == interval.1 {
            return Term::Const(interval.0);
        }
        Term::Wire(*self.known.entry(op).or_insert_with_key(|op| {
            self.ops.push(op.clone());
            self.intervals.push(interval);
            self.size += 1;
            self.ops.len() as u32 - 1
        }))
    }

    /// An operator takes as much code as an op. Returns how many ops there are so far.
    pub fn count_operator(&mut self) -> usize {
        self.size += 1;
        self.has_failed |= self.size > MOST_OPS;
        self.ops.len()
    }

    /// What a loop that starts here carries. `range` must hold its value in every round.
    pub fn carried(&mut self, first: Term, is_flag: bool, (low, high): Interval) -> Term {
        // It must be a wire, even if it has one value.
        self.add(
            Op::Carried { first, is_flag, wire: self.ops.len() },
            (low, high.max(low.saturating_add(1))),
        )
    }

    pub fn at_end(&mut self, carried: Term, repeat: Term) -> Term {
        let is_flag = self.op(carried).is_some_and(Op::gives_flag);
        self.add(Op::AtEnd { carried, repeat, is_flag }, self.interval(carried))
    }

    /// A term's value for each of a source's, which are the first `count` numbers.
    pub fn function_of(&self, source: Term, term: Term, count: usize) -> Option<Vec<i64>> {
        match (term, self.op(term)) {
            (Term::Const(value), _) => Some(vec![value; count]),
            _ if term == source => Some((0..count as i64).collect()),
            (_, Some(Op::Lookup(index, table) | Op::Test(index, table))) => {
                let indexes = self.function_of(source, *index, count)?;
                Some(
                    indexes
                        .into_iter()
                        .map(|index| table.entries[(index - table.first) as usize])
                        .collect(),
                )
            }
            (_, Some(&Op::Arith(op, a, b @ Term::Const(_)))) => {
                let by = self.interval(b).0;
                Some(
                    self.function_of(source, a, count)?
                        .into_iter()
                        .map(|a| op.apply(a, by))
                        .collect(),
                )
            }
            _ => None,
        }
    }

    pub fn fail(&mut self) -> Term {
        self.has_failed = true;
        Term::ZERO
    }

    pub fn interval(&self, term: Term) -> Interval {
        match term {
            Term::Const(value) => (value, value),
            Term::Wire(wire) => self.intervals[wire as usize],
        }
    }

    /// In order, all that a number with few values can be, and perhaps more.
    pub fn values(&self, term: Term) -> Vec<i64> {
        let Some((_, View::Table(entries))) = self.view(term) else {
            let (low, high) = self.interval(term);
            return (low..=high).collect();
        };
        let mut values = entries.to_vec();
        values.sort_unstable();
        values.dedup();
        values
    }

    pub fn op(&self, term: Term) -> Option<&Op> {
        term.wire().map(|wire| &self.ops[wire])
    }

    /// Whether a term is a function of one number with few values.
    pub fn is_foldable(&self, term: Term) -> bool {
        self.view(term).is_some()
    }

    fn view(&self, term: Term) -> Option<(Option<Term>, View<'_>)> {
        let op = match term {
            Term::Const(value) => return Some((None, View::Const(value))),
            Term::Wire(wire) => &self.ops[wire as usize],
        };
        match op {
            Op::Lookup(source, table) | Op::Test(source, table)
                if table.entries.len() as u64 <= FEW =>
            {
                Some((Some(*source), View::Table(&table.entries)))
            }
            _ => (!op.gives_flag() && interval::len(self.interval(term)) <= FEW)
                .then_some((Some(term), View::Itself)),
        }
    }

    /// A table of `value`, if all the terms depend on one same number with few values.
    fn fold<const N: usize>(
        &mut self,
        terms: [Term; N],
        is_flag: bool,
        mut value: impl FnMut([i64; N]) -> i64,
    ) -> Option<Term> {
        let mut common = None;
        let mut views = [View::Itself; N];
        for (term, seen) in terms.into_iter().zip(&mut views) {
            let (source, view) = self.view(term)?;
            if source.is_some_and(|source| *common.get_or_insert(source) != source) {
                return None;
            }
            *seen = view;
        }
        let (first, last) = common.map_or((0, 0), |source| self.interval(source));
        let mut entry = |index: usize| {
            value(views.map(|view| match view {
                View::Const(value) => value,
                View::Itself => first + index as i64,
                View::Table(entries) => entries[index],
            }))
        };
        let Some(source) = common else { return Some(Term::Const(entry(0))) };
        let entries = (0..(last - first) as usize + 1).map(entry).collect();
        Some(self.table(source, Table { first, entries }, is_flag))
    }

    fn table(&mut self, source: Term, table: Table, is_flag: bool) -> Term {
        self.entries += table.entries.len() as u64;
        self.has_failed |= self.entries > MOST_ENTRIES;
        let interval = interval::spanning(table.entries.iter().copied());
        if is_flag {
            self.add(Op::Test(source, table), interval)
        } else if table
            .entries
            .iter()
            .zip(0..)
            .all(|(&entry, index)| entry == table.first + index)
        {
            source
        } else {
            self.add(Op::Lookup(source, table), interval)
        }
    }

    pub fn tabulate(
        &mut self,
        term: Term,
        is_flag: bool,
        mut value: impl FnMut(i64) -> i64,
    ) -> Term {
        if let Term::Const(known) = term {
            return Term::Const(value(known));
        } else if let Some(folded) = self.fold([term], is_flag, |[x]| value(x)) {
            return folded;
        }
        let (first, last) = self.interval(term);
        if self.has_failed || interval::len((first, last)) > LONGEST_TABLE {
            return self.fail();
        }
        self.table(term, Table { first, entries: (first..=last).map(value).collect() }, is_flag)
    }

    /// Any function of a number. It is also asked about values that cannot occur.
    pub fn map(&mut self, number: Term, function: impl FnMut(i64) -> i64) -> Term {
        self.tabulate(number, false, function)
    }

    pub fn test(&mut self, number: Term, mut holds: impl FnMut(i64) -> bool) -> Term {
        self.tabulate(number, true, |x| holds(x).into())
    }

    pub fn arith(&mut self, op: Arith, a: Term, b: Term) -> Term {
        use Arith::*;
        if let Some(rest) = self.without_xor(op, a, b).or(self.without_xor(op, b, a)) {
            return rest;
        }
        let Some(interval) = interval::of(op, self.interval(a), self.interval(b)) else {
            return self.fail();
        };
        let commutes = matches!(op, Add | Multiply | Min | Max | And | Or | Xor);
        let (a, b) = if commutes && b < a { (b, a) } else { (a, b) };
        match (op, b) {
            (Add | Subtract | Or | Xor | ShiftLeft | ShiftRight, Term::ZERO)
            | (Multiply | Divide, Term::Const(1)) => return a,
            (Multiply | And, Term::ZERO) => return Term::ZERO,
            (Xor, Term::Const(more)) => {
                if let Some(&Op::Arith(Xor, inner, Term::Const(bits))) = self.op(a) {
                    return self.arith_by(Xor, inner, bits ^ more);
                }
            }
            _ => {}
        }
        if let Some(&folded) = self.folded.get(&(op, a, b)) {
            return folded;
        }
        let Some(folded) = self.fold([a, b], false, |[a, b]| op.apply(a, b)) else {
            return self.add(Op::Arith(op, a, b), interval);
        };
        if folded.wire().is_some() {
            self.folded.insert((op, a, b), folded);
        }
        folded
    }

    /// `(x ^ part) ^ part` is `x`: a piece that steps on is lifted from where it was just put.
    fn without_xor(&self, op: Arith, whole: Term, part: Term) -> Option<Term> {
        let (Arith::Xor, Term::Wire(whole)) = (op, whole) else { return None };
        let Op::Arith(Arith::Xor, a, b) = self.ops[whole as usize] else { return None };
        (a == part).then_some(b).or((b == part).then_some(a))
    }

    pub fn arith_by(&mut self, op: Arith, a: Term, b: i64) -> Term {
        self.arith(op, a, Term::Const(b))
    }

    pub fn compare(&mut self, op: Compare, a: Term, b: Term) -> Term {
        let (a, b) = if op != Compare::Less && b < a { (b, a) } else { (a, b) };
        let (a_low, a_high) = self.interval(a);
        let (b_low, b_high) = self.interval(b);
        match op {
            Compare::Equal if a == b => Term::TRUE,
            Compare::Equal if a_high < b_low || b_high < a_low => Term::FALSE,
            Compare::Less if a_high < b_low => Term::TRUE,
            Compare::Less if a == b || a_low >= b_high => Term::FALSE,
            Compare::Disjoint if b == Term::ZERO => Term::TRUE,
            _ => (self.fold([a, b], true, |[a, b]| op.apply(a, b).into()))
                .unwrap_or_else(|| self.add(Op::Compare(op, a, b), (0, 1))),
        }
    }

    pub fn equal(&mut self, a: Term, b: Term) -> Term {
        self.compare(Compare::Equal, a, b)
    }

    pub fn less(&mut self, a: Term, b: Term) -> Term {
        self.compare(Compare::Less, a, b)
    }

    /// Both ends included.
    pub fn between(&mut self, number: Term, low: Term, high: Term) -> Term {
        let below = self.less(number, low);
        let above = self.less(high, number);
        let outside = self.or(below, above);
        self.not(outside)
    }

    pub fn has_bit(&mut self, bits: Term, index: Term) -> Term {
        let bit = self.arith(Arith::ShiftLeft, Term::Const(1), index);
        let lacks = self.compare(Compare::Disjoint, bits, bit);
        self.not(lacks)
    }

    fn gate(&mut self, gate: Gate, a: Term, b: Term) -> Term {
        let (a, b) = if gate != Gate::AndNot && b < a { (b, a) } else { (a, b) };
        match (gate, a, b) {
            (Gate::And, _, Term::TRUE) | (Gate::Or | Gate::AndNot, _, Term::FALSE) => a,
            (Gate::And, _, Term::FALSE) | (Gate::Or, _, Term::TRUE) => b,
            (Gate::AndNot, _, Term::TRUE) | (Gate::AndNot, Term::FALSE, _) => Term::FALSE,
            (Gate::AndNot, ..) if a == b => Term::FALSE,
            _ if a == b => a,
            _ => match (gate, self.negated(a), self.negated(b)) {
                (Gate::And, _, Some(b)) => self.gate(Gate::AndNot, a, b),
                (Gate::And, Some(a), _) => self.gate(Gate::AndNot, b, a),
                (Gate::AndNot, _, Some(b)) => self.gate(Gate::And, a, b),
                _ => (self.fold([a, b], true, |[a, b]| gate.apply(a as u64, b as u64) as i64))
                    .unwrap_or_else(|| self.add(Op::Gate(gate, a, b), (0, 1))),
            },
        }
    }

    /// `x`, if a flag is `not x`.
    fn negated(&self, flag: Term) -> Option<Term> {
        let Term::Wire(wire) = flag else { return None };
        let Op::Gate(Gate::AndNot, Term::TRUE, inner) = self.ops[wire as usize] else {
            return None;
        };
        Some(inner)
    }

    pub fn and(&mut self, a: Term, b: Term) -> Term {
        self.gate(Gate::And, a, b)
    }

    pub fn or(&mut self, a: Term, b: Term) -> Term {
        self.gate(Gate::Or, a, b)
    }

    pub fn and_not(&mut self, a: Term, b: Term) -> Term {
        self.gate(Gate::AndNot, a, b)
    }

    pub fn not(&mut self, flag: Term) -> Term {
        self.and_not(Term::TRUE, flag)
    }

    /// Of two numbers.
    pub fn select(&mut self, when: Term, a: Term, b: Term) -> Term {
        match when {
            Term::FALSE => return b,
            _ if when == Term::TRUE || a == b => return a,
            _ => {}
        }
        let (a_low, a_high) = self.interval(a);
        let (b_low, b_high) = self.interval(b);
        (self.fold([when, a, b], false, |[when, a, b]| if when != 0 { a } else { b }))
            .unwrap_or_else(|| {
                self.add(Op::Select(when, a, b), (a_low.min(b_low), a_high.max(b_high)))
            })
    }

    pub fn select_flag(&mut self, when: Term, a: Term, b: Term) -> Term {
        if a == b {
            return a;
        }
        let a = self.and(a, when);
        let b = self.and_not(b, when);
        self.or(a, b)
    }

    /// In each lane, how many of some flags are set.
    pub fn count(&mut self, flags: impl IntoIterator<Item = Term>) -> Term {
        flags.into_iter().fold(Term::ZERO, |count, flag| {
            let one = self.number(flag);
            self.arith(Arith::Add, count, one)
        })
    }

    pub fn abs(&mut self, number: Term) -> Term {
        let negated = self.arith(Arith::Subtract, Term::ZERO, number);
        self.arith(Arith::Max, number, negated)
    }

    /// The nearest number within both ends.
    pub fn clamp(&mut self, number: Term, low: i64, high: i64) -> Term {
        let (least, greatest) = self.interval(number);
        let number = if least < low { self.arith_by(Arith::Max, number, low) } else { number };
        if greatest > high { self.arith_by(Arith::Min, number, high) } else { number }
    }

    /// 1 where the flag is set, else 0.
    pub fn number(&mut self, flag: Term) -> Term {
        self.select(flag, Term::Const(1), Term::ZERO)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A circuit that reads two slots with these greatest values.
    fn reading(greatest: [i64; 2]) -> (Circuit, [Term; 2]) {
        let mut circuit = Circuit::new();
        let slots = [0, 1].map(|slot| circuit.add(Op::Read(slot), (0, greatest[slot])));
        (circuit, slots)
    }

    fn value(circuit: &Circuit, term: Term, slots: [i64; 2]) -> i64 {
        let of = |term: &Term| value(circuit, *term, slots);
        let Some(wire) = term.wire() else { return circuit.interval(term).0 };
        match &circuit.ops[wire] {
            Op::Read(slot) => slots[*slot],
            Op::Arith(op, a, b) => op.apply(of(a), of(b)),
            Op::Compare(op, a, b) => op.apply(of(a), of(b)).into(),
            Op::Gate(gate, a, b) => gate.apply(of(a) as u64, of(b) as u64) as i64,
            Op::Select(when, a, b) => of(if of(when) != 0 { a } else { b }),
            Op::Lookup(index, table) | Op::Test(index, table) => {
                table.entries[(of(index) - table.first) as usize]
            }
            other => panic!("no test builds {other:?}"),
        }
    }

    #[test]
    fn simplifying_changes_no_value_and_intervals_hold() {
        use Arith::*;
        for seed in 0..300 {
            let mut rng = fastrand::Rng::with_seed(seed);
            // The first slot folds into tables, and the second is too wide to.
            let (mut circuit, slots) = reading([6, 5000]);
            let state = [rng.i64(0..=6), rng.i64(0..=5000)];
            // Each term beside the value that it must have.
            let mut numbers = vec![(slots[0], state[0]), (slots[1], state[1])];
            numbers.extend([-2, 0, 1, 3].map(|value| (Term::Const(value), value)));
            let mut flags = vec![(Term::FALSE, false), (Term::TRUE, true)];
            for _ in 0..40 {
                let [(a, x), (b, y)] = [(); 2].map(|()| *rng.choice(&numbers).unwrap());
                let [(f, p), (g, q)] = [(); 2].map(|()| *rng.choice(&flags).unwrap());
                let op = rng
                    .choice([Add, Subtract, Divide, Remainder, Min, Max, And, Xor])
                    .unwrap();
                match rng.u8(..9) {
                    0 | 1 => numbers.push((circuit.arith(op, a, b), op.apply(x, y))),
                    2 => numbers.push((circuit.select(f, a, b), if p { x } else { y })),
                    3 => flags.push((circuit.less(a, b), x < y)),
                    4 => flags.push((circuit.equal(a, b), x == y)),
                    5 => flags.push((circuit.and(f, g), p && q)),
                    6 => flags.push((circuit.or(f, g), p || q)),
                    7 => flags.push((circuit.and_not(f, g), p && !q)),
                    _ => flags.push((circuit.not(f), !p)),
                }
                if circuit.has_failed {
                    numbers.pop();
                    break;
                }
            }
            for (term, right) in
                numbers.into_iter().chain(flags.iter().map(|&(f, p)| (f, p.into())))
            {
                let (low, high) = circuit.interval(term);
                assert_eq!(value(&circuit, term, state), right, "seed {seed}");
                assert!((low..=high).contains(&right), "seed {seed}");
            }
        }
    }

    #[test]
    fn functions_of_one_small_number_fold_into_one_table() {
        let (mut circuit, [n, _]) = reading([3, 0]);
        let square = circuit.arith(Arith::Multiply, n, n);
        let sum = circuit.arith(Arith::Add, square, n);
        let table = Table { first: 0, entries: [0, 2, 6, 12].into() };
        assert_eq!(circuit.ops[sum.wire().unwrap()], Op::Lookup(n, table));
        assert_eq!(circuit.arith(Arith::Subtract, sum, square), n);
    }

    #[test]
    fn nothing_is_built_twice_and_what_intervals_decide_is_not_built() {
        let (mut circuit, [a, b]) = reading([5000, 5000]);
        assert_eq!(circuit.arith(Arith::Add, a, b), circuit.arith(Arith::Add, b, a));
        assert_eq!(circuit.less(a, Term::Const(5001)), Term::TRUE);
        assert_eq!(circuit.finish().unwrap().len(), 3);
    }

    #[test]
    fn a_table_that_is_asked_for_again_is_not_worked_out_again() {
        let (mut circuit, [n, _]) = reading([9, 0]);
        assert_eq!(circuit.arith_by(Arith::Add, n, 3), circuit.arith_by(Arith::Add, n, 3));
        assert_eq!(circuit.entries, 10);
    }

    #[test]
    fn a_possible_overflow_voids_the_circuit() {
        let (mut circuit, [a, b]) = reading([i64::MAX, 1]);
        circuit.arith(Arith::Add, a, b);
        assert!(circuit.finish().is_none());
    }
}
