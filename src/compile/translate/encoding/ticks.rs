//! The slots that a timeline holds. A state has only the tick, so each of those slots is a table of
//! the tick, and a set that is made of them is one table of the tick and the member.

use crate::compile::task::{
    Arith, CHUNK_BITS, End, Layout, Op, Slot, SlotId, Term, Timeline, interval,
};
use crate::compile::translate::circuit::Circuit;
use crate::compile::translate::value::{Geometry, Guarded, SymbolicCell, ValueLayer};

/// How many members share an entry of a table of sets. It is the size of a set variable's chunks,
/// so that those serve as they are.
const WORD_BITS: i64 = CHUNK_BITS as i64;
/// The most entries in a table of sets, which is the most that the circuit allows in any.
const MOST_WORDS: u64 = 1 << 22;

/// Reads the timed slots through the tick.
#[derive(Clone, Copy)]
pub struct TickEncoding<'c> {
    circuit: &'c Circuit,
    geometry: Geometry<'c>,
    layout: &'c Layout,
    timeline: &'c Timeline,
    /// See `Thresholds::least_gathered`.
    least_gathered: usize,
}

/// A set for each tick, as a row of words with one bit for each number.
struct SetsByTick {
    words: Vec<i64>,
    words_per_tick: i64,
}

impl<'c> TickEncoding<'c> {
    /// `None` unless the layout has a timeline.
    pub fn new(values: ValueLayer<'c>, layout: &'c Layout, least_gathered: usize) -> Option<Self> {
        let ValueLayer { circuit, geometry, .. } = values;
        let timeline = layout.timeline.as_deref()?;
        Some(Self { circuit, geometry, layout, timeline, least_gathered })
    }

    pub fn tick_slot(&self) -> SlotId {
        self.layout.slots.len() - 1
    }

    fn tick(&self) -> Term {
        let slot = self.tick_slot();
        self.circuit
            .add(Op::Read(slot), interval::of_slot(&self.layout.slots[slot]))
    }

    /// The tick after the move.
    pub fn next_tick(&self) -> Term {
        self.circuit
            .map(self.tick(), |tick| self.timeline.next(tick as usize) as i64)
    }

    /// The value of a timed slot before the move.
    pub fn before_move(&self, slot: &Slot) -> Term {
        self.circuit
            .map(self.tick(), |tick| self.value_at(slot, tick as usize))
    }

    /// The value of a timed slot after the move.
    pub fn after_move(&self, slot: &Slot) -> Term {
        self.circuit
            .map(self.tick(), |tick| self.value_at(slot, self.timeline.next(tick as usize)))
    }

    fn value_at(&self, slot: &Slot, tick: usize) -> i64 {
        slot.field.get(&self.timeline.rows[tick]) as i64
    }

    /// Whether the timeline says what follows this tick.
    pub fn goes_on(&self) -> Term {
        if let End::Repeat(_) = self.timeline.end {
            return Term::TRUE;
        }
        let last = Term::Const(self.timeline.last() as i64);
        self.circuit.not(self.circuit.equal(self.tick(), last))
    }

    /// For each of some terms, its value at each tick. `None` unless they are enough to be worth
    /// one table, and depend on the tick and nothing else.
    fn values_by_tick(&self, terms: &[Term]) -> Option<Vec<Vec<i64>>> {
        let are_constant = terms.iter().all(|term| term.wire().is_none());
        if terms.len() < self.least_gathered || are_constant {
            return None;
        }
        let tick = self.tick();
        let values = |&term: &Term| self.circuit.function_of(tick, term, self.timeline.rows.len());
        terms.iter().map(values).collect()
    }

    /// Whether this tick's set has a number. Any number may be asked about.
    fn has_number(&self, sets: &SetsByTick, number: Term) -> Term {
        let circuit = self.circuit;
        let last = sets.words_per_tick * WORD_BITS - 1;
        let is_in_row = circuit.between(number, Term::ZERO, Term::Const(last));
        let number = circuit.clamp(number, 0, last);
        let row_start = circuit.arith_by(Arith::Multiply, self.tick(), sets.words_per_tick);
        let within_row = circuit.arith_by(Arith::ShiftRight, number, WORD_BITS.ilog2().into());
        let index = circuit.arith(Arith::Add, row_start, within_row);
        let word = circuit.map(index, |index| sets.words[index as usize]);
        let within_word = circuit.arith_by(Arith::And, number, WORD_BITS - 1);
        let bit = circuit.arith(Arith::ShiftLeft, Term::Const(1), within_word);
        circuit.and_not(is_in_row, circuit.disjoint(word, bit))
    }

    /// Whether a set with these chunks has a rank. `None` unless one table is the way to tell.
    pub fn has_rank(&self, chunks: &[Term], rank: Term) -> Option<Term> {
        // A constant rank needs just one chunk.
        if let Term::Const(_) = rank {
            return None;
        }
        let chunks = self.values_by_tick(chunks)?;
        let mut words = Vec::new();
        for tick in 0..self.timeline.rows.len() {
            words.extend(chunks.iter().map(|chunk| chunk[tick]));
        }
        Some(self.has_number(&SetsByTick { words, words_per_tick: chunks.len() as i64 }, rank))
    }

    /// Whether a cell is among some others. `None` unless one table is the way to tell.
    pub fn has_cell(&self, members: &[Guarded], cell: SymbolicCell) -> Option<Term> {
        // Each member gives two terms: whether it is there, and its padded number.
        let mut terms = Vec::new();
        for Guarded { lanes, value } in members {
            if !self.geometry.is_on_board(value.cell()) {
                return None;
            }
            terms.extend([*lanes, value.cell().base?]);
        }
        let values = self.values_by_tick(&terms)?;
        let words_per_tick = self.layout.padded.len.div_ceil(WORD_BITS as usize);
        if self.circuit.width(self.tick()) * words_per_tick as u64 > MOST_WORDS {
            return None;
        }

        let mut words = vec![0; self.timeline.rows.len() * words_per_tick];
        for member in values.chunks(2) {
            let [is_there, numbers] = member else { unreachable!("each member gave two terms") };
            for (tick, row) in words.chunks_mut(words_per_tick).enumerate() {
                if is_there[tick] != 0 {
                    row[(numbers[tick] / WORD_BITS) as usize] |= 1 << (numbers[tick] % WORD_BITS);
                }
            }
        }
        let sets = SetsByTick { words, words_per_tick: words_per_tick as i64 };
        Some(self.has_number(&sets, self.geometry.padded_number(cell)))
    }
}
