//! Functions of one slot as tables, and a memory of those that have been worked out.
//!
//! With many interchangeable pieces, each is compared with the same place in case after case. So
//! equal tables are shared, and so are the domains that they leave. The work for one piece in one
//! case then hardly grows with the size of the board.

use std::ops::{Deref, RangeInclusive};
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use crate::compile::task::interval::{self, Interval};
use crate::compile::task::{Arith, Compare, LogicGate, Op};

/// Everything is forgotten once about this many bytes are remembered.
const MOST_BYTES: usize = 1 << 23;
/// What one entry of a map takes, roughly.
const BYTES_PER_ENTRY: usize = 96;

/// A function's result for each value of a slot.
pub struct ValueTable {
    results: Rc<[i64]>,
    /// `None` if only a few of the results have been worked out.
    extremes: Option<TableExtremes>,
    /// It may be false of a table whose results have not all been worked out.
    pub is_identity: bool,
}

/// The least and the greatest result of a table, and the values that give them.
struct TableExtremes {
    range: Interval,
    least: FixedBitSet,
    greatest: FixedBitSet,
}

/// What an op is applied to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Argument {
    Constant(i64),
    /// The address of a table that the memory keeps alive.
    Table(*const ValueTable),
}

/// What an op computes, whichever wires it reads.
#[derive(PartialEq, Eq, Hash)]
enum Computation {
    Read,
    Arith(Arith),
    Compare(Compare),
    Gate(LogicGate),
    Select,
    /// An op with a table of its own is like no other.
    Only(*const Op),
}

/// The tables and domains that have been made while one cone is split.
#[derive(Default)]
pub struct Tabulations {
    by_results: HashMap<Rc<[i64]>, Rc<ValueTable>>,
    by_computation: HashMap<(Computation, [Argument; 3]), Rc<ValueTable>>,
    narrowings: HashMap<(*const FixedBitSet, *const FixedBitSet), Rc<FixedBitSet>>,
    /// While these are held, nothing else can come to have an address that is in a key.
    tables_in_keys: Vec<Rc<ValueTable>>,
    domains_in_keys: Vec<Rc<FixedBitSet>>,
    bytes: usize,
}

impl ValueTable {
    pub fn new(results: Rc<[i64]>) -> Self {
        let (low, high) = interval::spanning(results.iter().copied());
        let giving = |wanted: i64| {
            let mut values = FixedBitSet::with_capacity(results.len());
            values.extend((0..results.len()).filter(|&value| results[value] == wanted));
            values
        };
        Self {
            extremes: Some(TableExtremes {
                range: (low, high),
                least: giving(low),
                greatest: giving(high),
            }),
            is_identity: (0..).zip(results.iter()).all(|(value, &result)| value == result),
            results,
        }
    }

    /// A table whose results mean nothing but for a few values.
    pub fn partial(results: Rc<[i64]>) -> Self {
        Self { results, extremes: None, is_identity: false }
    }

    /// The range of the results of some values, if that is plain without going through them.
    pub fn plain_range(&self, values: &FixedBitSet) -> Option<Interval> {
        let TableExtremes { range, least, greatest } = self.extremes.as_ref()?;
        let (low, high) = *range;
        match (!values.is_disjoint(least), !values.is_disjoint(greatest)) {
            (true, true) => Some((low, high)),
            (true, false) if values.is_subset(least) => Some((low, low)),
            (false, true) if values.is_subset(greatest) => Some((high, high)),
            _ => None,
        }
    }

    /// All its results, if they are just two neighbouring numbers.
    pub fn flag_results(&self) -> Option<RangeInclusive<i64>> {
        let (low, high) = self.extremes.as_ref()?.range;
        (low.abs_diff(high) == 1).then_some(low..=high)
    }

    /// The values that give a result, if that is the least or the greatest.
    fn giving(&self, result: i64) -> Option<&FixedBitSet> {
        let TableExtremes { range, least, greatest } = self.extremes.as_ref()?;
        let (low, high) = *range;
        if result == low { Some(least) } else { (result == high).then_some(greatest) }
    }
}

impl Deref for ValueTable {
    type Target = [i64];

    #[inline]
    fn deref(&self) -> &[i64] {
        &self.results
    }
}

impl Computation {
    fn of(op: &Op) -> Self {
        match *op {
            Op::Read(_) => Self::Read,
            Op::Arith(arith, ..) => Self::Arith(arith),
            Op::Compare(compare, ..) => Self::Compare(compare),
            Op::Gate(gate, ..) => Self::Gate(gate),
            Op::Select(..) => Self::Select,
            _ => Self::Only(op),
        }
    }
}

impl Tabulations {
    /// The table of one of the task's ops. `tables` are those among its arguments, and `results` is
    /// called only if the table is not known.
    pub fn table<'t>(
        &mut self,
        op: &Op,
        arguments: [Argument; 3],
        tables: impl Iterator<Item = &'t Rc<ValueTable>>,
        results: impl FnOnce() -> Rc<[i64]>,
    ) -> Rc<ValueTable> {
        let key = (Computation::of(op), arguments);
        if let Some(table) = self.by_computation.get(&key) {
            return table.clone();
        }
        self.make_room();
        let table = self.by_results.entry(results()).or_insert_with_key(|results| {
            self.bytes += 2 * BYTES_PER_ENTRY + size_of_val(&results[..]);
            Rc::new(ValueTable::new(results.clone()))
        });
        self.tables_in_keys.extend(tables.cloned());
        self.by_computation.insert(key, table.clone());
        table.clone()
    }

    /// Those of some values that give a result, if that is the table's least or greatest.
    pub fn narrowed(
        &mut self,
        values: &Rc<FixedBitSet>,
        table: &Rc<ValueTable>,
        result: i64,
    ) -> Option<Rc<FixedBitSet>> {
        let giving = table.giving(result)?;
        if values.is_subset(giving) {
            return Some(values.clone());
        }
        let key = (Rc::as_ptr(values), std::ptr::from_ref(giving));
        if let Some(kept) = self.narrowings.get(&key) {
            return Some(kept.clone());
        }
        self.make_room();
        let mut kept = FixedBitSet::clone(values);
        kept.intersect_with(giving);
        let kept = Rc::new(kept);
        self.bytes += BYTES_PER_ENTRY + kept.len() / 8;
        self.domains_in_keys.push(values.clone());
        self.tables_in_keys.push(table.clone());
        self.narrowings.insert(key, kept.clone());
        Some(kept)
    }

    /// Counts one more entry.
    fn make_room(&mut self) {
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        self.bytes += BYTES_PER_ENTRY;
    }
}
