//! Builds a circuit, and simplifies each op as it is asked for.
//!
//! Constants are folded, and intervals decide what comparisons they can. Whatever depends on a
//! single number with few values is folded into one table of that number. So a step, however the
//! rules arrive at it, tends to become one lookup.

use std::cell::RefCell;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::budget::Budget;
use super::graph::{OpGraph, Tabulated};
use crate::compile::task::interval::{self, Interval};
use crate::compile::task::{Arith, Compare, LogicGate, Op, Table, Term};
use crate::compile::thresholds::Thresholds;

/// The most entries in one table, which then takes 32 MiB.
const LONGEST_TABLE: u64 = 1 << 22;

/// The two types of term. A kernel keeps them in different registers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TermType {
    Number,
    Flag,
}

/// A circuit that is being built.
///
/// Every part of the translation holds a shared reference to it, so its methods take `&self`, and
/// calls can nest as the formula does. That is harmless because ops are only ever added: a term
/// keeps its meaning. The functions that are passed in to fill tables must build no ops themselves.
pub struct Circuit {
    pub budget: Budget,
    graph: RefCell<OpGraph>,
    /// The tables that arithmetic has folded into. Unrolled rules ask for the same ones again and
    /// again, and each takes a pass over its source's values.
    folded: RefCell<HashMap<Operation, Term>>,
    /// The long tables that several ops may read, by the address of their entries and their first
    /// index. Tables that begin at different indexes may share their entries.
    shared: RefCell<HashMap<(*const i64, i64), SharedTable>>,
}

/// A table that is stored, measured and charged to the budget only once.
struct SharedTable {
    /// Holding it keeps its address from being given to another.
    table: Table,
    interval: Interval,
    /// The result for each index that has been looked up.
    results: HashMap<Term, Term>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Operation {
    op: Arith,
    left: Term,
    right: Term,
}

/// Adding ops, and asking about them.
impl Circuit {
    pub fn new() -> Self {
        Self::with_room_for(Thresholds::USUAL.most_kernel_ops)
    }

    /// A circuit into which one of so many ops is to be copied.
    pub fn for_copy_of(ops: usize) -> Self {
        // A task that is larger than a kernel's was made for a proof, and its copy may grow too.
        let usual = Thresholds::USUAL.most_kernel_ops;
        Self::with_room_for(if ops > usual { 2 * ops } else { usual })
    }

    /// A circuit whose budget ends once it needs more ops than this.
    pub fn with_room_for(most_needed_ops: usize) -> Self {
        let graph = RefCell::new(OpGraph::new());
        let budget = Budget::new(most_needed_ops);
        Self { budget, graph, folded: RefCell::default(), shared: RefCell::default() }
    }

    pub fn into_ops(self) -> Vec<Op> {
        self.graph.into_inner().into_ops()
    }

    pub fn op_count(&self) -> usize {
        self.graph.borrow().ops().len()
    }

    /// Adds an op as it is. `interval` must hold every value that the op can give.
    pub fn add(&self, op: Op, interval: Interval) -> Term {
        let mut graph = self.graph.borrow_mut();
        let count_before = graph.ops().len();
        self.budget.check_ops(count_before);
        let (low, high) = interval;
        if low == high {
            return Term::Const(low);
        }
        let term = graph.intern(op, interval);
        if graph.ops().len() > count_before {
            self.budget.count_op();
        }
        term
    }

    pub fn add_flag(&self, op: Op) -> Term {
        self.add(op, (0, 1))
    }

    /// Adds a flag on a wire that no equal op shares, so that a note on it is true of all its uses.
    pub fn add_unshared_flag(&self, op: Op) -> Term {
        self.add_unshared(op, (0, 1))
    }

    fn add_unshared(&self, op: Op, interval: Interval) -> Term {
        self.budget.check_ops(self.op_count());
        let (low, high) = interval;
        if low == high {
            return Term::Const(low);
        }
        self.budget.count_op();
        self.graph.borrow_mut().push_unshared(op, interval)
    }

    /// Fails the translation, and gives a term to go on with.
    pub fn fail(&self) -> Term {
        self.budget.fail();
        Term::ZERO
    }

    /// A loop-carried value, for a loop that starts here. It is `first` in the first round, and
    /// `range` must hold its value in every round.
    pub fn carried(&self, first: Term, ty: TermType, range: Interval) -> Term {
        let op = Op::Carried { first, is_flag: ty == TermType::Flag, wire: self.op_count() };
        // The loop writes to it, so it must be a wire even if it has just one value.
        let (low, high) = range;
        self.add(op, (low, high.max(low.saturating_add(1))))
    }

    /// What a loop-carried value is once the loop that `repeat` closes has ended.
    pub fn at_end(&self, carried: Term, repeat: Term) -> Term {
        let is_flag = self.graph.borrow().op(carried).is_some_and(Op::gives_flag);
        self.add(Op::AtEnd { carried, repeat, is_flag }, self.interval(carried))
    }

    /// The op that gives a term. `None` for a constant.
    pub fn op(&self, term: Term) -> Option<Op> {
        self.graph.borrow().op(term).cloned()
    }

    pub fn reads_tiles(&self) -> bool {
        self.graph.borrow().ops().iter().any(|op| matches!(op, Op::Tile(_)))
    }

    /// An interval that holds a term's value in every lane.
    pub fn interval(&self, term: Term) -> Interval {
        self.graph.borrow().interval(term)
    }

    pub fn least(&self, term: Term) -> i64 {
        let (low, _) = self.interval(term);
        low
    }

    pub fn greatest(&self, term: Term) -> i64 {
        let (_, high) = self.interval(term);
        high
    }

    /// How many values a term's interval has.
    pub fn width(&self, term: Term) -> u64 {
        interval::len(self.interval(term))
    }

    /// All that a number with few values can be, and perhaps more, in ascending order.
    pub fn possible_values(&self, term: Term) -> SmallVec<[i64; 8]> {
        self.graph.borrow().possible_values(term)
    }

    /// Whether a term is a function of one number with few values.
    pub fn is_foldable(&self, term: Term) -> bool {
        self.graph.borrow().is_foldable(term)
    }

    /// A term's value for each value of `source`, from 0 up to `count`. `None` unless the term
    /// plainly depends on nothing else.
    pub fn function_of(&self, source: Term, term: Term, count: usize) -> Option<Vec<i64>> {
        self.graph.borrow().function_of(source, term, count)
    }
}

/// Tables.
impl Circuit {
    /// Any function from a number to a number. It is also asked about values that cannot occur.
    pub fn map(&self, number: Term, function: impl FnMut(i64) -> i64) -> Term {
        self.tabulate(number, TermType::Number, function)
    }

    /// `map` for a function that is a table already, whose ends stand for all numbers beyond them.
    /// Numbers with many values share that table, where `map` would make one for each.
    pub fn map_by_table(&self, number: Term, table: &Table) -> Term {
        let last = table.first + table.entries.len() as i64 - 1;
        let (least, greatest) = self.interval(number);
        if self.is_foldable(number) || least < table.first || greatest > last {
            let offset = |value: i64| (value.clamp(table.first, last) - table.first) as usize;
            return self.map(number, |value| table.entries[offset(value)]);
        }

        let mut all_shared = self.shared.borrow_mut();
        let shared = all_shared
            .entry((table.entries.as_ptr(), table.first))
            .or_insert_with(|| {
                self.budget.count_table(table.entries.len());
                let interval = interval::spanning(table.entries.iter().copied());
                SharedTable { table: table.clone(), interval, results: HashMap::default() }
            });
        // To look for an equal op in the graph would take a pass over the table, for its hash.
        let add = || self.add_unshared(Op::Lookup(number, shared.table.clone()), shared.interval);
        *shared.results.entry(number).or_insert_with(add)
    }

    /// Any property of a number. It is also asked about values that cannot occur.
    pub fn test(&self, number: Term, mut holds: impl FnMut(i64) -> bool) -> Term {
        self.tabulate(number, TermType::Flag, |value| holds(value).into())
    }

    /// `map` or `test`, by the type of the result.
    pub fn tabulate(
        &self,
        number: Term,
        ty: TermType,
        mut function: impl FnMut(i64) -> i64,
    ) -> Term {
        if let Term::Const(value) = number {
            return Term::Const(function(value));
        }
        if let Some(folded) = self.fold([number], ty, |[value]| function(value)) {
            return folded;
        }
        if self.budget.has_failed() || self.width(number) > LONGEST_TABLE {
            return self.fail();
        }
        let (first, last) = self.interval(number);
        let entries = (first..=last).map(function).collect();
        self.look_up(number, Table { first, entries }, ty)
    }

    /// A function of some terms as one table, if they all depend on one number with few values.
    fn fold<const N: usize>(
        &self,
        terms: [Term; N],
        ty: TermType,
        function: impl FnMut([i64; N]) -> i64,
    ) -> Option<Term> {
        let tabulated = self.graph.borrow().tabulate(terms, function)?;
        Some(match tabulated {
            Tabulated::Const(value) => Term::Const(value),
            Tabulated::Table { source, table } => self.look_up(source, table, ty),
        })
    }

    fn look_up(&self, index: Term, table: Table, ty: TermType) -> Term {
        self.budget.count_table(table.entries.len());
        let table = self.graph.borrow_mut().pooled(table);
        let interval = interval::spanning(table.entries.iter().copied());
        if ty == TermType::Flag {
            return self.add(Op::Test(index, table), interval);
        }
        let mut entries = table.entries.iter().zip(0..);
        let is_identity = entries.all(|(&entry, offset)| entry == table.first + offset);
        if is_identity { index } else { self.add(Op::Lookup(index, table), interval) }
    }
}

/// Numbers.
impl Circuit {
    /// Fails the translation if the result may overflow, since that is an error in the rules which
    /// a kernel would not notice.
    pub fn arith(&self, op: Arith, a: Term, b: Term) -> Term {
        use Arith::*;
        if op == Xor
            && let Some(rest) = self.cancel_xor(a, b).or_else(|| self.cancel_xor(b, a))
        {
            return rest;
        }
        let Some(interval) = interval::of(op, self.interval(a), self.interval(b)) else {
            return self.fail();
        };
        // Sorting the operands makes equal sums one op, and puts a constant on the right.
        let commutes = matches!(op, Add | Multiply | Min | Max | And | Or | Xor);
        let (left, right) = if commutes { ascending(a, b) } else { (a, b) };
        match (op, right) {
            (Add | Subtract | Or | Xor | ShiftLeft | ShiftRight, Term::ZERO)
            | (Multiply | Divide, Term::Const(1)) => return left,
            (Multiply | And, Term::ZERO) => return Term::ZERO,
            (Xor, Term::Const(outer_bits)) => {
                if let Some([inner, Term::Const(inner_bits)]) = self.xor_operands(left) {
                    return self.arith_by(Xor, inner, inner_bits ^ outer_bits);
                }
            }
            _ => {}
        }

        let operation = Operation { op, left, right };
        if let Some(&folded) = self.folded.borrow().get(&operation) {
            return folded;
        }
        let Some(folded) = self.fold([left, right], TermType::Number, |[a, b]| op.apply(a, b))
        else {
            return self.add(Op::Arith(op, left, right), interval);
        };
        if folded.wire().is_some() {
            self.folded.borrow_mut().insert(operation, folded);
        }
        folded
    }

    pub fn arith_by(&self, op: Arith, a: Term, b: i64) -> Term {
        self.arith(op, a, Term::Const(b))
    }

    /// `x`, if `whole` is `x ^ part`. This arises when a piece takes a second step, and is lifted
    /// from the cells where the first has put it.
    fn cancel_xor(&self, whole: Term, part: Term) -> Option<Term> {
        match self.xor_operands(whole)? {
            [a, b] if a == part => Some(b),
            [a, b] if b == part => Some(a),
            _ => None,
        }
    }

    fn xor_operands(&self, term: Term) -> Option<[Term; 2]> {
        let graph = self.graph.borrow();
        let Op::Arith(Arith::Xor, a, b) = *graph.op(term)? else { return None };
        Some([a, b])
    }

    pub fn sum(&self, numbers: impl IntoIterator<Item = Term>) -> Term {
        let add = |sum, number| self.arith(Arith::Add, sum, number);
        numbers.into_iter().fold(Term::ZERO, add)
    }

    /// How many of some flags are set.
    pub fn count(&self, flags: impl IntoIterator<Item = Term>) -> Term {
        self.sum(flags.into_iter().map(|flag| self.one_if(flag)))
    }

    /// 1 where a flag is set, and otherwise 0.
    pub fn one_if(&self, flag: Term) -> Term {
        self.select(flag, Term::Const(1), Term::ZERO)
    }

    pub fn abs(&self, number: Term) -> Term {
        let negated = self.arith(Arith::Subtract, Term::ZERO, number);
        self.arith(Arith::Max, number, negated)
    }

    /// The nearest number from `low` to `high`.
    pub fn clamp(&self, number: Term, low: i64, high: i64) -> Term {
        let (least, greatest) = self.interval(number);
        let raised = if least < low { self.arith_by(Arith::Max, number, low) } else { number };
        if greatest > high { self.arith_by(Arith::Min, raised, high) } else { raised }
    }

    /// The number `a` where a flag is set, and otherwise `b`.
    pub fn select(&self, flag: Term, a: Term, b: Term) -> Term {
        if flag == Term::FALSE {
            return b;
        }
        if flag == Term::TRUE || a == b {
            return a;
        }
        let choose = |[flag, a, b]: [i64; 3]| if flag != 0 { a } else { b };
        if let Some(folded) = self.fold([flag, a, b], TermType::Number, choose) {
            return folded;
        }
        let (a_low, a_high) = self.interval(a);
        let (b_low, b_high) = self.interval(b);
        self.add(Op::Select(flag, a, b), (a_low.min(b_low), a_high.max(b_high)))
    }
}

/// Flags.
impl Circuit {
    pub fn compare(&self, op: Compare, a: Term, b: Term) -> Term {
        if let Term::Const(a) = a
            && let Term::Const(b) = b
        {
            return Term::Const(op.apply(a, b).into());
        }
        self.compare_or_add(op, a, b, |op| self.add_flag(op))
    }

    /// A comparison, simplified if it can be. If not, `add` is given its op.
    pub fn compare_or_add(
        &self,
        op: Compare,
        a: Term,
        b: Term,
        add: impl FnOnce(Op) -> Term,
    ) -> Term {
        let (a, b) = if op == Compare::Less { (a, b) } else { ascending(a, b) };
        let (a_low, a_high) = self.interval(a);
        let (b_low, b_high) = self.interval(b);
        match op {
            Compare::Equal if a == b => Term::TRUE,
            Compare::Equal if a_high < b_low || b_high < a_low => Term::FALSE,
            Compare::Less if a_high < b_low => Term::TRUE,
            Compare::Less if a == b || a_low >= b_high => Term::FALSE,
            Compare::Disjoint if b == Term::ZERO => Term::TRUE,
            Compare::Equal | Compare::Less | Compare::Disjoint => {
                let folded = self.fold([a, b], TermType::Flag, |[a, b]| op.apply(a, b).into());
                folded.unwrap_or_else(|| add(Op::Compare(op, a, b)))
            }
        }
    }

    pub fn equal(&self, a: Term, b: Term) -> Term {
        self.compare(Compare::Equal, a, b)
    }

    pub fn less(&self, a: Term, b: Term) -> Term {
        self.compare(Compare::Less, a, b)
    }

    /// Whether no bit is set in both numbers.
    pub fn disjoint(&self, a: Term, b: Term) -> Term {
        self.compare(Compare::Disjoint, a, b)
    }

    /// Whether a number is 0 or more.
    pub fn is_natural(&self, number: Term) -> Term {
        self.less(Term::Const(-1), number)
    }

    /// Whether a number lies from `low` to `high`, both included.
    pub fn between(&self, number: Term, low: Term, high: Term) -> Term {
        self.not(self.or(self.less(number, low), self.less(high, number)))
    }

    pub fn has_bit(&self, bits: Term, index: Term) -> Term {
        let bit = self.arith(Arith::ShiftLeft, Term::Const(1), index);
        self.not(self.disjoint(bits, bit))
    }

    /// Most gates that are asked for have a constant input, so that case is inlined.
    #[inline(always)]
    fn gate(&self, gate: LogicGate, a: Term, b: Term) -> Term {
        let (a, b) = if gate == LogicGate::AndNot { (a, b) } else { ascending(a, b) };
        match (gate, a, b) {
            (LogicGate::And, _, Term::TRUE)
            | (LogicGate::Or | LogicGate::AndNot, _, Term::FALSE) => a,
            (LogicGate::And, _, Term::FALSE) | (LogicGate::Or, _, Term::TRUE) => b,
            (LogicGate::AndNot, _, Term::TRUE) | (LogicGate::AndNot, Term::FALSE, _) => Term::FALSE,
            (LogicGate::AndNot, ..) if a == b => Term::FALSE,
            _ if a == b => a,
            _ => self.gate_of_wires(gate, a, b),
        }
    }

    /// A gate whose result is neither a constant input nor the other input.
    #[inline(never)]
    fn gate_of_wires(&self, gate: LogicGate, a: Term, b: Term) -> Term {
        // A negation is absorbed into the gate that reads it, which saves an op.
        match (gate, self.negated(a), self.negated(b)) {
            (LogicGate::And, _, Some(not_b)) => return self.gate(LogicGate::AndNot, a, not_b),
            (LogicGate::And, Some(not_a), _) => return self.gate(LogicGate::AndNot, b, not_a),
            (LogicGate::AndNot, _, Some(not_b)) => return self.gate(LogicGate::And, a, not_b),
            _ => {}
        }
        let apply = |[a, b]: [i64; 2]| gate.apply(a as u64, b as u64) as i64;
        let folded = self.fold([a, b], TermType::Flag, apply);
        folded.unwrap_or_else(|| self.add_flag(Op::Gate(gate, a, b)))
    }

    /// `x`, if a flag is `not x`.
    fn negated(&self, flag: Term) -> Option<Term> {
        let graph = self.graph.borrow();
        let Op::Gate(LogicGate::AndNot, Term::TRUE, inner) = *graph.op(flag)? else { return None };
        Some(inner)
    }

    pub fn and(&self, a: Term, b: Term) -> Term {
        self.gate(LogicGate::And, a, b)
    }

    pub fn or(&self, a: Term, b: Term) -> Term {
        self.gate(LogicGate::Or, a, b)
    }

    pub fn and_not(&self, a: Term, b: Term) -> Term {
        self.gate(LogicGate::AndNot, a, b)
    }

    pub fn not(&self, flag: Term) -> Term {
        self.and_not(Term::TRUE, flag)
    }

    pub fn all(&self, flags: impl IntoIterator<Item = Term>) -> Term {
        flags.into_iter().fold(Term::TRUE, |all, flag| self.and(all, flag))
    }

    pub fn any(&self, flags: impl IntoIterator<Item = Term>) -> Term {
        flags.into_iter().fold(Term::FALSE, |any, flag| self.or(any, flag))
    }

    /// The flag `a` where `flag` is set, and otherwise `b`.
    pub fn select_flag(&self, flag: Term, a: Term, b: Term) -> Term {
        if a == b { a } else { self.or(self.and(a, flag), self.and_not(b, flag)) }
    }
}

/// Two terms in order, in which wires come before constants.
fn ascending(a: Term, b: Term) -> (Term, Term) {
    if b < a { (b, a) } else { (a, b) }
}
