//! Works out a projected task's circuit for a batch of abstract states.

use std::borrow::Cow;

use crate::base::processor::with_wide_vectors;
use crate::compile::project::{KeyLayout, ProjectedTask};
use crate::compile::task::{Arith, Compare, LogicGate, Op, Table, Term, needed_by};

/// How many states a batch has at most.
pub const BATCH: usize = 64;

/// A batch of no more states than this is run on fewer lanes. Mazes have such narrow layers.
const NARROW_BATCH: usize = 16;
/// Running so many ops takes about one unit of effort: on a whole batch, and on a narrow one.
const OPS_PER_EFFORT: u64 = 3;
const NARROW_OPS_PER_EFFORT: u64 = 8;

/// A number or a flag for each state of a batch.
pub type Column = [i64; BATCH];

/// A circuit, and the registers in which it is worked out.
pub struct CircuitRunner<'r> {
    circuit: &'r [Op],
    keys: &'r KeyLayout,
    /// The wires that the results depend on, in order.
    needed: Vec<usize>,
    /// By wire. One register serves many wires in turn, so that all stay in the cache.
    register_of: Vec<usize>,
    registers: Vec<Column>,
}

impl<'r> CircuitRunner<'r> {
    pub fn new(task: &'r ProjectedTask, keys: &'r KeyLayout) -> Self {
        let circuit = &task.circuit[..];
        let results = task.results();
        let is_needed = needed_by(circuit, results.iter().copied());
        let needed: Vec<usize> = (0..circuit.len()).filter(|&wire| is_needed[wire]).collect();

        // Going backwards, a wire takes a register at its last use, and frees it where it is made.
        let mut registers =
            RegisterPool { of_wire: vec![None; circuit.len()], ..Default::default() };
        registers.take_for(results);
        for &wire in needed.iter().rev() {
            registers.take_for(circuit[wire].operands());
            registers.free.extend(registers.of_wire[wire]);
        }
        Self {
            circuit,
            keys,
            needed,
            register_of: registers.of_wire.iter().map(|own| own.unwrap_or(0)).collect(),
            registers: vec![[0; BATCH]; registers.count],
        }
    }

    /// The value of one of the task's results, for the first `LANES` states of the last batch.
    #[inline(always)]
    pub fn column<const LANES: usize>(&self, term: Term) -> Cow<'_, [i64; LANES]> {
        let Term::Wire(wire) = term else { return Cow::Owned([self.value(term, 0); LANES]) };
        let register = &self.registers[self.register_of[wire as usize]];
        Cow::Borrowed(register.first_chunk().expect("a batch has no more lanes"))
    }

    /// The same, for one state.
    #[inline(always)]
    pub fn value(&self, term: Term, lane: usize) -> i64 {
        match term {
            Term::Const(value) => value,
            Term::Wire(wire) => self.registers[self.register_of[wire as usize]][lane],
        }
    }

    /// Works out the circuit for the first `count` keys of a batch. Returns the effort.
    pub fn run(&mut self, batch: &Column, count: usize) -> u64 {
        let ops = self.needed.len() as u64;
        if count <= NARROW_BATCH {
            self.run_lanes::<NARROW_BATCH>(batch);
            ops / NARROW_OPS_PER_EFFORT
        } else {
            self.run_lanes::<BATCH>(batch);
            ops / OPS_PER_EFFORT
        }
    }

    fn run_lanes<const LANES: usize>(&mut self, batch: &Column) {
        with_wide_vectors(
            #[inline(always)]
            || {
                for index in 0..self.needed.len() {
                    let wire = self.needed[index];
                    let result = self.apply::<LANES>(&self.circuit[wire], batch);
                    self.registers[self.register_of[wire]][..LANES].copy_from_slice(&result);
                }
            },
        );
    }

    /// Each common op has an arm to itself, so that its loop is compiled to vector instructions.
    #[inline(always)]
    fn apply<const LANES: usize>(&self, op: &Op, batch: &Column) -> [i64; LANES] {
        match *op {
            Op::Read(part) => {
                let part = &self.keys.parts[part];
                lanewise(|lane| batch[lane] >> part.shift & part.mask as i64)
            }
            Op::Arith(Arith::Add, a, b) => self.pairwise(a, b, i64::wrapping_add),
            Op::Arith(Arith::Min, a, b) => self.pairwise(a, b, i64::min),
            Op::Arith(Arith::Max, a, b) => self.pairwise(a, b, i64::max),
            Op::Arith(Arith::Xor, a, b) => self.pairwise(a, b, |a, b| a ^ b),
            Op::Arith(Arith::And, a, b) | Op::Gate(LogicGate::And, a, b) => {
                self.pairwise(a, b, |a, b| a & b)
            }
            Op::Arith(Arith::Or, a, b) | Op::Gate(LogicGate::Or, a, b) => {
                self.pairwise(a, b, |a, b| a | b)
            }
            Op::Gate(LogicGate::AndNot, a, b) => self.pairwise(a, b, |a, b| a & !b),
            Op::Arith(op, a, b) => self.pairwise(a, b, |a, b| op.apply(a, b)),
            Op::Compare(Compare::Equal, a, b) => self.pairwise(a, b, |a, b| (a == b).into()),
            Op::Compare(op, a, b) => self.pairwise(a, b, |a, b| op.apply(a, b).into()),
            Op::Select(when, a, b) => {
                let when = &*self.column::<LANES>(when);
                let a = &*self.column::<LANES>(a);
                let b = &*self.column::<LANES>(b);
                lanewise(|lane| if when[lane] != 0 { a[lane] } else { b[lane] })
            }
            Op::Lookup(index, ref table) | Op::Test(index, ref table) => self.look_up(index, table),
            _ => unreachable!("a projected task has no other ops"),
        }
    }

    #[inline(always)]
    fn pairwise<const LANES: usize>(
        &self,
        a: Term,
        b: Term,
        function: impl Fn(i64, i64) -> i64,
    ) -> [i64; LANES] {
        let a = &*self.column::<LANES>(a);
        let b = &*self.column::<LANES>(b);
        lanewise(|lane| function(a[lane], b[lane]))
    }

    #[inline(always)]
    fn look_up<const LANES: usize>(&self, index: Term, table: &Table) -> [i64; LANES] {
        let index = &*self.column::<LANES>(index);
        let entries = &table.entries[..];
        let last = entries.len() - 1;
        lanewise(|lane| entries[(index[lane].wrapping_sub(table.first) as usize).min(last)])
    }
}

#[inline(always)]
fn lanewise<const LANES: usize>(value: impl Fn(usize) -> i64) -> [i64; LANES] {
    let mut column = [0; LANES];
    for (lane, entry) in column.iter_mut().enumerate() {
        *entry = value(lane);
    }
    column
}

/// Registers that are being handed out.
#[derive(Default)]
struct RegisterPool {
    of_wire: Vec<Option<usize>>,
    free: Vec<usize>,
    count: usize,
}

impl RegisterPool {
    /// Gives a register to each of these terms that has none yet.
    fn take_for(&mut self, terms: impl IntoIterator<Item = Term>) {
        for wire in terms.into_iter().filter_map(Term::wire) {
            if self.of_wire[wire].is_none() {
                let register = self.free.pop().unwrap_or(self.count);
                self.count = self.count.max(register + 1);
                self.of_wire[wire] = Some(register);
            }
        }
    }
}
