//! Reads and writes the tile slots of a symbolic state.
//!
//! They lie side by side in chunks, so that a cell which depends on the state costs a shift of each
//! chunk, and not a test of each cell.

use super::translator::Translator;
use super::value::Chunks;
use crate::compile::task::{Arith, Op, Term, TileField};

impl Translator<'_> {
    pub fn chunks(&self) -> Chunks {
        self.path.state[self.tile_terms()].into()
    }

    pub fn read_slot_of(&mut self, chunks: &[Term], slot: usize) -> Term {
        let TileField { chunk, shift, mask } = self.layout.tile_fields[slot];
        let origin = self.origin(chunks[chunk], slot);
        if let Some(&(_, written, value)) = self.tile_writes.made_of.get(&origin)
            && written == slot
        {
            return value;
        }
        let shifted = self.circuit.arith_by(Arith::ShiftRight, origin, shift.into());
        self.circuit.arith_by(Arith::And, shifted, mask.into())
    }

    /// The earliest chunk that surely has the same in a slot. Reading from there gives the same
    /// term before and after a write to another slot.
    fn origin(&mut self, chunk: Term, slot: usize) -> Term {
        if let Some(&known) = self.tile_writes.origins.get(&(chunk, slot)) {
            return known;
        }
        let origin = match (self.tile_writes.made_of.get(&chunk), self.circuit.op(chunk)) {
            (Some(&(older, written, _)), _) if written != slot => self.origin(older, slot),
            (None, Some(&Op::Select(_, a, b))) => Some(self.origin(a, slot))
                .filter(|&of_a| of_a == self.origin(b, slot))
                .unwrap_or(chunk),
            _ => chunk,
        };
        *self.tile_writes.origins.entry((chunk, slot)).or_insert(origin)
    }

    pub fn write_slot(&mut self, slot: usize, value: Term) {
        let TileField { chunk, shift, .. } = self.layout.tile_fields[slot];
        let old = self.read_slot_of(&self.chunks(), slot);
        let term = self.tile_terms().start + chunk;
        let flips = self.circuit.arith(Arith::Xor, old, value);
        let flips = self.circuit.arith_by(Arith::ShiftLeft, flips, shift.into());
        let before = self.path.state[term];
        let after = self.circuit.arith(Arith::Xor, self.path.state[term], flips);
        if before.wire().is_some() && before.wire() < after.wire() {
            self.tile_writes.made_of.entry(after).or_insert((before, slot, value));
        }
        self.path.state[term] = after;
    }

    /// Where a kind of cell has its slot.
    fn field_of(&self, kind: i64) -> Option<TileField> {
        let slot = self.world.tiling.kinds.get(kind as usize)?.slot?;
        Some(self.layout.tile_fields[slot as usize])
    }

    /// The rank of a cell's face, given its kind. It is 0 for kinds that `matters` leaves out.
    pub fn rank_at(&mut self, chunks: &[Term], kind: Term, matters: impl Fn(i64) -> bool) -> Term {
        if let Term::Const(kind) = kind {
            let slot = self.world.tiling.kinds.get(kind as usize).and_then(|kind| kind.slot);
            return slot.map_or(Term::ZERO, |slot| self.read_slot_of(chunks, slot as usize));
        }
        let (low, high) = self.circuit.interval(kind);
        let fields: Vec<_> = (low..=high)
            .map(|kind| self.field_of(kind).filter(|_| matters(kind)))
            .collect();
        let field = |kind: i64| fields[(kind - low) as usize];
        let mut bits = Term::ZERO;
        for (number, &chunk) in chunks.iter().enumerate() {
            let own = |kind| field(kind).filter(|field| field.chunk == number);
            let shift = self
                .circuit
                .map(kind, |kind| own(kind).map_or(63, |field| field.shift.into()));
            let shifted = self.circuit.arith(Arith::ShiftRight, chunk, shift);
            bits = self.circuit.arith(Arith::Or, bits, shifted);
        }
        // Without a field there are no bits to mask, so one mask often serves every kind.
        let usual = fields.iter().flatten().next().map_or(0, |field| field.mask);
        let mask = self
            .circuit
            .map(kind, |kind| field(kind).map_or(usual, |field| field.mask).into());
        self.circuit.arith(Arith::And, bits, mask)
    }

    /// Gives a cell the face of this rank, given its kind.
    pub fn write_rank(&mut self, kind: Term, rank: Term) {
        if let Term::Const(kind) = kind {
            let slot = self.world.tiling.kinds.get(kind as usize).and_then(|kind| kind.slot);
            return slot.into_iter().for_each(|slot| self.write_slot(slot as usize, rank));
        }
        let old = self.rank_at(&self.chunks(), kind, |_| true);
        let flips = self.circuit.arith(Arith::Xor, old, rank);
        let (low, high) = self.circuit.interval(kind);
        let fields: Vec<_> = (low..=high).map(|kind| self.field_of(kind)).collect();
        for (number, term) in self.tile_terms().enumerate() {
            let own =
                |kind: i64| fields[(kind - low) as usize].filter(|field| field.chunk == number);
            let unit = self
                .circuit
                .map(kind, |kind| own(kind).map_or(0, |field| 1 << field.shift));
            let flips = self.circuit.arith(Arith::Multiply, flips, unit);
            self.path.state[term] = self.circuit.arith(Arith::Xor, self.path.state[term], flips);
        }
    }
}
