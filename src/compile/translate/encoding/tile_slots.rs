//! Reads and writes the tile slots of a symbolic state.
//!
//! A cell whose tile can turn or change has a tile slot, which holds the rank of its face. The
//! slots lie side by side in chunks, so that a cell which depends on the state costs a shift of
//! each chunk, and not a test of each cell.

use std::cell::RefCell;

use foldhash::HashMap;

use crate::compile::task::{Arith, Layout, Op, Term, TileField};
use crate::compile::translate::circuit::Circuit;
use crate::language::eval::World;

/// No chunk has this bit, so shifting by this much gives 0.
const SHIFT_ALL_OUT: i64 = 63;

/// Finds tile slots in their chunks. It remembers each write to a known slot, so that a later read
/// can look through it (store-to-load forwarding).
pub struct TileSlots<'c> {
    circuit: &'c Circuit,
    world: &'c World<'c>,
    layout: &'c Layout,
    /// For a chunk, the write that has made it.
    writes: RefCell<HashMap<Term, SlotWrite>>,
    /// What `origin` has answered.
    origins: RefCell<HashMap<SlotInChunk, Term>>,
}

#[derive(Clone, Copy)]
struct SlotWrite {
    old_chunk: Term,
    slot: usize,
    rank: Term,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SlotInChunk {
    chunk: Term,
    slot: usize,
}

impl<'c> TileSlots<'c> {
    pub fn new(circuit: &'c Circuit, world: &'c World<'c>, layout: &'c Layout) -> Self {
        Self { circuit, world, layout, writes: RefCell::default(), origins: RefCell::default() }
    }

    /// The rank in a slot that is the same in every lane.
    pub fn read(&self, chunks: &[Term], slot: usize) -> Term {
        let TileField { chunk, shift, mask } = self.layout.tile_fields[slot];
        let origin = self.origin(chunks[chunk], slot);
        if let Some(write) = self.write_behind(origin)
            && write.slot == slot
        {
            return write.rank;
        }
        let shifted = self.circuit.arith_by(Arith::ShiftRight, origin, shift.into());
        self.circuit.arith_by(Arith::And, shifted, mask.into())
    }

    fn write_behind(&self, chunk: Term) -> Option<SlotWrite> {
        self.writes.borrow().get(&chunk).copied()
    }

    /// The earliest chunk that surely has the same rank in a slot. Reading from there gives the
    /// same term before and after a write to another slot.
    fn origin(&self, chunk: Term, slot: usize) -> Term {
        let key = SlotInChunk { chunk, slot };
        if let Some(&origin) = self.origins.borrow().get(&key) {
            return origin;
        }
        let mut origin = chunk;
        if let Some(write) = self.write_behind(chunk) {
            if write.slot != slot {
                origin = self.origin(write.old_chunk, slot);
            }
        } else if let Some(Op::Select(_, a, b)) = self.circuit.op(chunk) {
            // Two paths have joined here, and perhaps neither wrote to the slot.
            let origin_of_a = self.origin(a, slot);
            if origin_of_a == self.origin(b, slot) {
                origin = origin_of_a;
            }
        }
        self.origins.borrow_mut().insert(key, origin);
        origin
    }

    /// Writes to a slot that is the same in every lane.
    pub fn write(&self, chunks: &mut [Term], slot: usize, rank: Term) {
        let circuit = self.circuit;
        let TileField { chunk, shift, .. } = self.layout.tile_fields[slot];
        let flips = circuit.arith(Arith::Xor, self.read(chunks, slot), rank);
        let flips = circuit.arith_by(Arith::ShiftLeft, flips, shift.into());
        let old_chunk = chunks[chunk];
        let new_chunk = circuit.arith(Arith::Xor, old_chunk, flips);
        // A write that undoes another gives an older wire. Noting it would send `origin` in a
        // circle.
        if old_chunk.wire().is_some() && old_chunk.wire() < new_chunk.wire() {
            let write = SlotWrite { old_chunk, slot, rank };
            self.writes.borrow_mut().entry(new_chunk).or_insert(write);
        }
        chunks[chunk] = new_chunk;
    }

    fn slot_of(&self, kind: i64) -> Option<usize> {
        Some(self.world.tiling.kinds.get(kind as usize)?.slot? as usize)
    }

    fn field_of(&self, kind: i64) -> Option<TileField> {
        Some(self.layout.tile_fields[self.slot_of(kind)?])
    }

    /// The rank of a cell's face, given the cell's kind. It is 0 for a kind with no slot, and may
    /// be for one that `matters` leaves out.
    pub fn read_by_kind(&self, chunks: &[Term], kind: Term, matters: impl Fn(i64) -> bool) -> Term {
        let circuit = self.circuit;
        if let Term::Const(kind) = kind {
            return self.slot_of(kind).map_or(Term::ZERO, |slot| self.read(chunks, slot));
        }
        let (low, high) = circuit.interval(kind);
        let fields: Vec<Option<TileField>> = (low..=high)
            .map(|kind| if matters(kind) { self.field_of(kind) } else { None })
            .collect();
        let field_of = |kind: i64| fields[(kind - low) as usize];
        let mut bits = Term::ZERO;
        for (index, &chunk) in chunks.iter().enumerate() {
            let shift = circuit.map(kind, |kind| match field_of(kind) {
                Some(field) if field.chunk == index => field.shift.into(),
                _ => SHIFT_ALL_OUT,
            });
            bits = circuit.arith(Arith::Or, bits, circuit.arith(Arith::ShiftRight, chunk, shift));
        }
        // A kind without a field has no bits to mask, so one constant often serves every kind.
        let usual_mask = fields.iter().flatten().next().map_or(0, |field| field.mask);
        let mask_of = |kind| field_of(kind).map_or(usual_mask, |field| field.mask).into();
        circuit.arith(Arith::And, bits, circuit.map(kind, mask_of))
    }

    /// Gives a cell the face that has a rank, given the cell's kind.
    pub fn write_by_kind(&self, chunks: &mut [Term], kind: Term, rank: Term) {
        let circuit = self.circuit;
        if let Term::Const(kind) = kind {
            if let Some(slot) = self.slot_of(kind) {
                self.write(chunks, slot, rank);
            }
            return;
        }
        let flips = circuit.arith(Arith::Xor, self.read_by_kind(chunks, kind, |_| true), rank);
        for (index, chunk) in chunks.iter_mut().enumerate() {
            // Multiplying shifts the flips to the field, or clears them if it is in another chunk.
            let unit = circuit.map(kind, |kind| match self.field_of(kind) {
                Some(field) if field.chunk == index => 1 << field.shift,
                _ => 0,
            });
            *chunk = circuit.arith(Arith::Xor, *chunk, circuit.arith(Arith::Multiply, flips, unit));
        }
    }
}
