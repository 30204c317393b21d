//! The second pass, *bit-blasting*: an op on a word of packed slots becomes an op for each bit.
//!
//! Most bits of most words are never asked for, so the new circuit is built on demand, from the
//! results back. Each bit is a number, 0 or 1.

use std::ops::Range;

use foldhash::HashMap;

use super::bits::{bit_of_number, both, decide};
use super::copy::{copy_op, ops_of};
use super::slots::{Packing, SplitLayout};
use crate::base::bits::bits_for;
use crate::compile::task::{
    Arith, BitField, Compare, ExplicitOperator, ExplicitTask, Op, SlotId, Table, Term, interval,
    needed_by,
};
use crate::compile::translate::Circuit;

/// A table of a packed word is split into tests of its bits, if there are no more than this many.
/// That takes in every table into which the translator folds the functions of a small word.
const MOST_INDEX_BITS: u32 = 11;

/// One of the task's wires, or one bit of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct WirePart {
    wire: usize,
    /// `None` for its whole value.
    bit: Option<u32>,
}

/// A term in the new circuit, or else what must be built before it can be.
type TermOrMissing = Result<Term, WirePart>;

/// A circuit that is being rebuilt.
struct BitBlaster<'b> {
    task: &'b ExplicitTask,
    split: &'b SplitLayout,
    /// By the task's wires.
    packings: Vec<Packing>,
    /// The new term for each wire, or bit of one, that has been needed so far.
    built: HashMap<WirePart, Term>,
    /// What each of the new slots holds before the move.
    reads: Vec<Term>,
    circuit: Circuit,
}

/// The same task on a split layout. `None` if it would be too large.
pub fn bit_blast(task: &ExplicitTask, split: &SplitLayout) -> Option<ExplicitTask> {
    let mut blaster = BitBlaster::new(task, split);

    // The grounder asks about earlier wires first, so flags keep the order that the rules gave
    // them.
    let is_needed = needed_by(&task.circuit, task.results());
    for (wire, op) in task.circuit.iter().enumerate() {
        if is_needed[wire] && op.gives_flag() {
            blaster.build(|blaster| blaster.whole(Term::Wire(wire as u32)));
        }
    }
    let operators = task
        .operators
        .iter()
        .map(|operator| blaster.operator(operator))
        .collect();
    let mut new_term = |term| blaster.build(|blaster| blaster.whole(term));
    Some(ExplicitTask {
        layout: split.layout.clone(),
        tiles: task.tiles.clone(),
        operators,
        goal: new_term(task.goal),
        errors: task.errors.iter().map(|&error| new_term(error)).collect(),
        unknown_goal: new_term(task.unknown_goal),
        unknown_moves: new_term(task.unknown_moves),
        circuit: ops_of(blaster.circuit)?,
    })
}

/// What each wire may hold side by side. This decides only which ops are split, never their values.
fn packings(task: &ExplicitTask, split: &SplitLayout) -> Vec<Packing> {
    let mut packings: Vec<Packing> = Vec::new();
    for op in &task.circuit {
        let of_operands = op.operands().filter_map(Term::wire).map(|wire| packings[wire]);
        let inherited = of_operands.max().unwrap_or(Packing::Nothing);
        packings.push(match op {
            Op::Read(slot) => split.splits[*slot].packing,
            // Tiles are masked only to pick one of them out.
            Op::Arith(Arith::And, ..) if inherited == Packing::Tiles => Packing::Nothing,
            Op::Arith(Arith::And | Arith::Or | Arith::Xor | Arith::ShiftRight, ..)
            | Op::Select(..)
            | Op::Lookup(..) => inherited,
            _ => Packing::Nothing,
        });
    }
    packings
}

impl<'b> BitBlaster<'b> {
    fn new(task: &'b ExplicitTask, split: &'b SplitLayout) -> Self {
        let circuit = Circuit::for_copy_of(task.circuit.len());
        let slots = split.layout.slots.iter().enumerate();
        let reads = slots.map(|(id, slot)| circuit.add(Op::Read(id), interval::of_slot(slot)));
        let reads = reads.collect();
        let packings = packings(task, split);
        Self { task, split, packings, built: HashMap::default(), reads, circuit }
    }

    /// An effect on a packed slot becomes one on each of its parts that may change.
    fn operator(&mut self, operator: &ExplicitOperator) -> ExplicitOperator {
        let mut effects = Vec::new();
        for &(slot, value) in &operator.effects {
            let split = &self.split.splits[slot];
            for part in split.parts.clone() {
                let new_value = if split.packing == Packing::Nothing {
                    self.build(|blaster| blaster.whole(value))
                } else {
                    let bits = self.bits_of_part(slot, part);
                    self.build(|blaster| blaster.assemble(value, bits.clone()))
                };
                if new_value != self.reads[part] {
                    effects.push((part, new_value));
                }
            }
        }
        ExplicitOperator {
            when: self.build(|blaster| blaster.whole(operator.when)),
            cost: self.build(|blaster| blaster.whole(operator.cost)),
            effects,
        }
    }

    /// Runs `attempt` until nothing that it needs is missing. A circuit may be thousands of ops
    /// deep, so what is missing goes on a stack of its own, and not into a recursive call.
    fn build(&mut self, attempt: impl Fn(&Self) -> TermOrMissing) -> Term {
        let mut missing: Vec<WirePart> = Vec::new();
        while !self.circuit.budget.has_failed() {
            let Some(&wanted) = missing.last() else {
                match attempt(self) {
                    Ok(term) => return term,
                    Err(wanted) => missing.push(wanted),
                }
                continue;
            };
            let result = match wanted.bit {
                Some(bit) => self.build_bit(wanted.wire, bit),
                None => self.build_whole(wanted.wire),
            };
            match result {
                Ok(term) => {
                    self.built.insert(wanted, term);
                    missing.pop();
                }
                Err(earlier) => missing.push(earlier),
            }
        }
        Term::ZERO
    }

    /// The new term for one of the task's, if it has been built.
    fn whole(&self, term: Term) -> TermOrMissing {
        match term.wire() {
            Some(wire) => self.if_built(WirePart { wire, bit: None }),
            None => Ok(term),
        }
    }

    /// One bit of a term of the task's, if it has been built.
    fn bit(&self, term: Term, bit: u32) -> TermOrMissing {
        match term {
            Term::Const(value) => Ok(Term::Const(value >> bit & 1)),
            Term::Wire(wire) => self.if_built(WirePart { wire: wire as usize, bit: Some(bit) }),
        }
    }

    fn if_built(&self, wanted: WirePart) -> TermOrMissing {
        self.built.get(&wanted).copied().ok_or(wanted)
    }

    fn is_packed(&self, term: Term) -> bool {
        term.wire()
            .is_some_and(|wire| self.packings[wire] != Packing::Nothing)
    }

    fn is_xor(&self, term: Term) -> bool {
        term.wire()
            .is_some_and(|wire| matches!(self.task.circuit[wire], Op::Arith(Arith::Xor, ..)))
    }

    /// Where one of its parts lies in the value of a packed slot.
    fn bits_of_part(&self, slot: SlotId, part: SlotId) -> Range<u32> {
        let BitField { shift, mask, .. } = self.split.layout.slots[part].field;
        let first = shift - self.task.layout.slots[slot].field.shift;
        first..first + mask.count_ones()
    }

    /// The number that some bits of a term spell.
    fn assemble(&self, term: Term, bits: Range<u32>) -> TermOrMissing {
        let bits = bits.map(|bit| self.bit(term, bit)).collect::<Result<Vec<_>, _>>()?;
        let mut number = Term::ZERO;
        for (bit, shift) in bits.into_iter().zip(0..) {
            if bit != Term::ZERO {
                let shifted = self.circuit.arith_by(Arith::ShiftLeft, bit, shift);
                number = self.circuit.arith(Arith::Or, number, shifted);
            }
        }
        Ok(number)
    }

    /// The whole value of a wire. An op that tests a packed word is split, and any other is copied.
    fn build_whole(&self, wire: usize) -> TermOrMissing {
        let op = &self.task.circuit[wire];
        let term = Term::Wire(wire as u32);
        let reads_packed = op.operands().any(|operand| self.is_packed(operand));
        match *op {
            Op::Read(slot) if !self.is_packed(term) => {
                return Ok(self.reads[self.split.splits[slot].parts.start]);
            }
            Op::Read(_) => return self.assemble(term, 0..u64::BITS),
            _ if !reads_packed => {}
            Op::Arith(Arith::And, ..) => return self.assemble(term, 0..u64::BITS),
            Op::Arith(Arith::CountCommon, a, b) => {
                let mut count = Term::ZERO;
                for (a, b) in self.common_bits(a, b)? {
                    let both = if a == b { a } else { self.circuit.arith(Arith::And, a, b) };
                    count = self.circuit.arith(Arith::Add, count, both);
                }
                return Ok(count);
            }
            Op::Compare(Compare::Disjoint, a, b) => {
                let pairs = self.common_bits(a, b)?;
                return Ok(self.holds_of_all(Compare::Disjoint, pairs));
            }
            Op::Compare(Compare::Equal, a, b) => {
                let pairs = (0..u64::BITS).map(|bit| Ok((self.bit(a, bit)?, self.bit(b, bit)?)));
                let pairs = pairs.collect::<Result<_, _>>()?;
                return Ok(self.holds_of_all(Compare::Equal, pairs));
            }
            Op::Lookup(index, ref table) | Op::Test(index, ref table) if is_small(table) => {
                return self.expand_table(op, index, table, |entry| entry);
            }
            _ => {}
        }
        let operands = op
            .operands()
            .map(|term| self.whole(term))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(copy_op(&self.circuit, op, &operands, &self.task.tiles))
    }

    /// The pairs of bits of two words that may both be set.
    fn common_bits(&self, a: Term, b: Term) -> Result<Vec<(Term, Term)>, WirePart> {
        let mut pairs = Vec::new();
        for bit in 0..u64::BITS {
            pairs.extend(self.bits_if_both_may_be_set(a, b, bit)?);
        }
        Ok(pairs)
    }

    /// A mask is looked at first, so that no bit is built which it would clear.
    fn bits_if_both_may_be_set(
        &self,
        a: Term,
        b: Term,
        bit: u32,
    ) -> Result<Option<(Term, Term)>, WirePart> {
        let (mask, word) = if self.is_packed(a) { (b, a) } else { (a, b) };
        let of_mask = self.bit(mask, bit)?;
        if of_mask == Term::ZERO {
            return Ok(None);
        }
        let of_word = self.bit(word, bit)?;
        Ok(if of_word == Term::ZERO { None } else { Some((of_word, of_mask)) })
    }

    /// Whether a comparison holds of every pair of bits.
    fn holds_of_all(&self, comparison: Compare, pairs: Vec<(Term, Term)>) -> Term {
        let mut all = Term::TRUE;
        for (a, b) in pairs {
            let holds = self.circuit.compare(comparison, a, b);
            all = self.circuit.and(all, holds);
        }
        all
    }

    /// One bit of a wire: from its operands' bits where the op allows that, and else from its
    /// value.
    fn build_bit(&self, wire: usize, bit: u32) -> TermOrMissing {
        let op = &self.task.circuit[wire];
        let term = Term::Wire(wire as u32);
        match *op {
            Op::Read(slot) if self.is_packed(term) => return Ok(self.read_bit(slot, bit)),
            Op::Arith(Arith::And, a, b) => {
                let pair = self.bits_if_both_may_be_set(a, b, bit)?;
                return Ok(pair.map_or(Term::ZERO, |(a, b)| both(&self.circuit, a, b)));
            }
            Op::Arith(op @ (Arith::Or | Arith::Xor), a, b) => {
                let a = self.bit(a, bit)?;
                let b = self.bit(b, bit)?;
                return Ok(self.circuit.arith(op, a, b));
            }
            Op::Select(when, a, b) => {
                let when = self.whole(when)?;
                let a = self.bit(a, bit)?;
                let b = self.bit(b, bit)?;
                return Ok(self.circuit.select(when, a, b));
            }
            Op::Arith(op @ (Arith::ShiftLeft | Arith::ShiftRight | Arith::Multiply), a, b) => {
                if let Some(term) = self.shifted_bit(op, a, b, bit)? {
                    return Ok(term);
                }
                if op == Arith::Multiply
                    && let Some(term) = self.shifted_bit(op, b, a, bit)?
                {
                    return Ok(term);
                }
            }
            Op::Lookup(index, ref table) if self.is_packed(index) && is_small(table) => {
                return self.expand_table(op, index, table, |entry| entry >> bit & 1);
            }
            Op::Lookup(index, ref table) => {
                if table.entries.iter().all(|entry| entry >> bit & 1 == 0) {
                    return Ok(Term::ZERO);
                }
                // A tile is written by flipping its bits. Taken one by one, the flips cancel
                // against the old value, which leaves a plain copy.
                if self.is_xor(index)
                    && let Some(from) = copied_bit(table, bit)
                {
                    return self.bit(index, from);
                }
                let index = self.whole(index)?;
                let tiles = &self.task.tiles;
                return Ok(self.circuit.map(index, |at| op.apply([at, 0, 0], tiles) >> bit & 1));
            }
            _ => {}
        }
        let number = self.whole(term)?;
        Ok(bit_of_number(&self.circuit, number, bit))
    }

    /// One bit of a packed slot, from the part that has it.
    fn read_bit(&self, slot: SlotId, bit: u32) -> Term {
        for part in self.split.splits[slot].parts.clone() {
            let bits = self.bits_of_part(slot, part);
            if bits.contains(&bit) {
                return bit_of_number(&self.circuit, self.reads[part], bit - bits.start);
            }
        }
        Term::ZERO
    }

    /// One bit of a word that is shifted by an amount, or multiplied by a power of two or by zero:
    /// for each value of the amount, the bit that it brings here. `None` if it is no such op.
    fn shifted_bit(
        &self,
        op: Arith,
        word: Term,
        amount: Term,
        bit: u32,
    ) -> Result<Option<Term>, WirePart> {
        let amount = self.whole(amount)?;
        if !self.circuit.is_foldable(amount) {
            return Ok(None);
        }
        let values = self.circuit.possible_values(amount);
        let is_a_shift = |&value: &i64| value == 0 || (value as u64).is_power_of_two();
        if op == Arith::Multiply && !values.iter().all(is_a_shift) {
            return Ok(None);
        }

        let mut choices = Vec::new();
        for value in values {
            let lands_here = |&from: &u32| op.apply(1 << from, value) >> bit & 1 == 1;
            if let Some(from) = (0..u64::BITS).find(lands_here) {
                choices.push((value, self.bit(word, from)?));
            }
        }
        // As a chain of branches, it makes the grounder ask for the amount before any of the bits.
        let mut result = Term::ZERO;
        for (value, source) in choices {
            if source != Term::ZERO {
                let is_chosen = self.circuit.test(amount, |amount| amount == value);
                result = self.circuit.select(is_chosen, source, result);
            }
        }
        Ok(Some(result))
    }

    /// Some function of the entry that an op looks up in a small table, as a decision on the bits
    /// of its index. This is the *Shannon expansion*.
    fn expand_table(
        &self,
        op: &Op,
        index: Term,
        table: &Table,
        function: impl Fn(i64) -> i64,
    ) -> TermOrMissing {
        let width = index_bits(table);
        let bits = (0..width)
            .map(|bit| self.bit(index, bit))
            .collect::<Result<Vec<_>, _>>()?;
        let tiles = &self.task.tiles;
        let results: Vec<i64> = (0..1 << width)
            .map(|index| function(op.apply([index, 0, 0], tiles)))
            .collect();
        Ok(decide(&self.circuit, &bits, &results, op.gives_flag()))
    }
}

/// How many bits the index of a table's last entry has. The first must not be negative.
fn index_bits(table: &Table) -> u32 {
    bits_for(table.first as u64 + table.entries.len() as u64 - 1)
}

/// The bit of its index that a table copies to one bit of its entries, if it does just that.
fn copied_bit(table: &Table, bit: u32) -> Option<u32> {
    if !is_small(table) {
        return None;
    }
    (0..index_bits(table)).find(|from| {
        let mut entries = table.entries.iter().zip(table.first..);
        entries.all(|(entry, index)| entry >> bit & 1 == index >> from & 1)
    })
}

fn is_small(table: &Table) -> bool {
    table.first >= 0 && index_bits(table) <= MOST_INDEX_BITS
}
