//! The ops of a circuit, each stored once (hash consing), and what can be read off them.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::compile::task::interval::{self, Interval};
use crate::compile::task::{Op, Table, Term};
use crate::compile::thresholds::Thresholds;

/// The most values that a number may have for all functions of it to become tables. This is just
/// enough for a piece whose places are listed, with one more value for no place.
const MOST_FOLDED_VALUES: u64 = Thresholds::USUAL.most_listed_places as u64 + 1;
/// Room for so many ops is made at the start, which spares small levels all rehashing.
const INITIAL_CAPACITY: usize = 800;
/// A shorter table takes too little memory to be worth a search for its equal.
const LEAST_POOLED_ENTRIES: usize = 256;

/// Ops in the order in which they were built. The result of the nth is `Term::Wire(n)`.
pub struct OpGraph {
    ops: Vec<Op>,
    /// For each op, an interval that holds every value that it can give.
    intervals: Vec<Interval>,
    wires: HashMap<Op, u32>,
    /// The entries of long tables. Many numbers are often put through the same function.
    pooled_entries: HashSet<Arc<[i64]>>,
}

/// What a function of some terms comes to, if they all depend on one number with few values.
pub enum Tabulated {
    Const(i64),
    Table { source: Term, table: Table },
}

/// A term as a function of at most one number with few values, which is called its source.
#[derive(Clone, Copy)]
enum Dependency<'g> {
    Const(i64),
    Identity { source: Term },
    Table { source: Term, entries: &'g [i64] },
}

impl Dependency<'_> {
    fn source(self) -> Option<Term> {
        match self {
            Dependency::Const(_) => None,
            Dependency::Identity { source } | Dependency::Table { source, .. } => Some(source),
        }
    }

    /// The term's value where its source is `index` more than its least value, `first`.
    fn value(self, first: i64, index: usize) -> i64 {
        match self {
            Dependency::Const(value) => value,
            Dependency::Identity { .. } => first + index as i64,
            Dependency::Table { entries, .. } => entries[index],
        }
    }
}

impl OpGraph {
    pub fn new() -> Self {
        Self {
            ops: Vec::with_capacity(INITIAL_CAPACITY),
            intervals: Vec::with_capacity(INITIAL_CAPACITY),
            wires: HashMap::with_capacity_and_hasher(INITIAL_CAPACITY, Default::default()),
            pooled_entries: HashSet::default(),
        }
    }

    pub fn ops(&self) -> &[Op] {
        &self.ops
    }

    pub fn into_ops(self) -> Vec<Op> {
        self.ops
    }

    /// The wire of an op, which is added unless the graph has it already.
    pub fn intern(&mut self, op: Op, interval: Interval) -> Term {
        let wire = self.wires.entry(op).or_insert_with_key(|op| {
            self.ops.push(op.clone());
            self.intervals.push(interval);
            self.ops.len() as u32 - 1
        });
        Term::Wire(*wire)
    }

    /// An equal table, which shares its entries with any earlier one that is long and has the same.
    pub fn pooled(&mut self, table: Table) -> Table {
        if table.entries.len() < LEAST_POOLED_ENTRIES {
            return table;
        }
        if let Some(entries) = self.pooled_entries.get(&table.entries) {
            return Table { first: table.first, entries: entries.clone() };
        }
        self.pooled_entries.insert(table.entries.clone());
        table
    }

    /// Adds an op on a wire of its own, which `intern` will never give for an equal op.
    pub fn push_unshared(&mut self, op: Op, interval: Interval) -> Term {
        self.ops.push(op);
        self.intervals.push(interval);
        Term::Wire(self.ops.len() as u32 - 1)
    }

    /// The op that gives a term. `None` for a constant.
    pub fn op(&self, term: Term) -> Option<&Op> {
        term.wire().map(|wire| &self.ops[wire])
    }

    pub fn interval(&self, term: Term) -> Interval {
        match term {
            Term::Const(value) => (value, value),
            Term::Wire(wire) => self.intervals[wire as usize],
        }
    }

    pub fn is_foldable(&self, term: Term) -> bool {
        self.dependency(term).is_some()
    }

    fn dependency(&self, term: Term) -> Option<Dependency<'_>> {
        let op = match term {
            Term::Const(value) => return Some(Dependency::Const(value)),
            Term::Wire(wire) => &self.ops[wire as usize],
        };
        if let Op::Lookup(source, table) | Op::Test(source, table) = op
            && table.entries.len() as u64 <= MOST_FOLDED_VALUES
        {
            return Some(Dependency::Table { source: *source, entries: &table.entries });
        }
        // Only a number can index a table.
        let has_few_values = interval::len(self.interval(term)) <= MOST_FOLDED_VALUES;
        (has_few_values && !op.gives_flag()).then_some(Dependency::Identity { source: term })
    }

    /// Works out a function of some terms for each value of their common source. `None` if they
    /// have different sources, or one has none.
    pub fn tabulate<const N: usize>(
        &self,
        terms: [Term; N],
        mut function: impl FnMut([i64; N]) -> i64,
    ) -> Option<Tabulated> {
        let mut common_source = None;
        let mut dependencies = [Dependency::Const(0); N];
        for (term, dependency) in terms.into_iter().zip(&mut dependencies) {
            *dependency = self.dependency(term)?;
            if let Some(source) = dependency.source()
                && *common_source.get_or_insert(source) != source
            {
                return None;
            }
        }
        let (first, last) = self.interval(common_source.unwrap_or(Term::ZERO));
        let mut entry = |index| function(dependencies.map(|term| term.value(first, index)));
        let Some(source) = common_source else { return Some(Tabulated::Const(entry(0))) };
        let entries = (0..(last - first) as usize + 1).map(entry).collect();
        Some(Tabulated::Table { source, table: Table { first, entries } })
    }

    pub fn possible_values(&self, term: Term) -> SmallVec<[i64; 8]> {
        let Some(Dependency::Table { entries, .. }) = self.dependency(term) else {
            let (low, high) = self.interval(term);
            return (low..=high).collect();
        };
        let mut values = SmallVec::from_slice(entries);
        values.sort_unstable();
        values.dedup();
        values
    }

    pub fn function_of(&self, source: Term, term: Term, count: usize) -> Option<Vec<i64>> {
        if let Term::Const(value) = term {
            return Some(vec![value; count]);
        }
        if term == source {
            return Some((0..count as i64).collect());
        }
        let op = self.op(term)?;
        if let Op::Lookup(index, table) | Op::Test(index, table) = op {
            let indexes = self.function_of(source, *index, count)?;
            let entry = |index: i64| table.entries[(index - table.first) as usize];
            return Some(indexes.into_iter().map(entry).collect());
        }
        if let Op::Arith(arith, left, Term::Const(right)) = *op {
            let lefts = self.function_of(source, left, count)?;
            return Some(lefts.into_iter().map(|left| arith.apply(left, right)).collect());
        }
        None
    }
}
