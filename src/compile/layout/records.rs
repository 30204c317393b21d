//! Lays one of several interchangeable pieces side by side with its variables.
//!
//! The piece's own slot has the highest bits, and its first variable the next. So most *records* are
//! one number, which is sorted as quickly as a piece without variables.

use std::ops::Range;

use super::free_bits::FreeBits;
use crate::base::bits::bits_for;
use crate::compile::task::{Criterion, MemberOrder, Slot, SlotId};
use crate::language::model::{BodyId, Level, VarKind};

/// The slots of one piece and its variables.
pub struct MemberRecord {
    piece: SlotId,
    /// From the most significant.
    pub carried: Vec<SlotId>,
    /// One for each of `carried`.
    criteria: Vec<Criterion>,
    heading_bits: u32,
    is_solid: bool,
}

impl MemberRecord {
    /// `vars` has each variable's slots, and `piece` is that of the body.
    pub fn of(
        level: &Level,
        vars: &[Range<SlotId>],
        body: BodyId,
        piece: SlotId,
        heading_bits: u32,
    ) -> Self {
        let mut carried = Vec::new();
        let mut criteria = Vec::new();
        for own in &level.bodies[body].vars {
            let slots = vars[own.var].clone();
            match level.vars[own.var].kind {
                VarKind::Set => {
                    let later_chunks = (0..slots.len()).rev();
                    criteria.extend(
                        later_chunks.map(|later_chunks| Criterion::Members { later_chunks }),
                    );
                    carried.extend(slots);
                }
                // A list is 0 past its end, so its length, in the first slot, only breaks ties.
                VarKind::Scalar | VarKind::List { .. } => {
                    criteria.extend(slots.clone().map(|_| Criterion::Number));
                    carried.extend(slots.clone().skip(1).chain(slots.take(1)));
                }
            }
        }
        Self { piece, carried, criteria, heading_bits, is_solid: level.bodies[body].solid }
    }

    /// Gives the slots their bits, and adds the piece to the order of its class.
    pub fn lay_out(&self, slots: &mut [Slot], free: &mut FreeBits, order: &mut MemberOrder) {
        let from_lowest = || self.carried.iter().rev().chain([&self.piece]).copied();
        let bits: u64 = from_lowest()
            .map(|slot| u64::from(bits_for(slots[slot].greatest)))
            .sum();
        let whole = (bits <= u64::from(u64::BITS)).then(|| free.take(bits as u32));
        let mut used = 0;
        for slot in from_lowest() {
            let bits = bits_for(slots[slot].greatest);
            slots[slot].field = match whole {
                Some(whole) => whole.part(used, bits),
                None => free.take(bits),
            };
            used += bits;
        }

        if let Some(whole) = whole.filter(|_| self.compares_as_a_number()) {
            order.fields.push(whole);
            order.criteria = vec![Criterion::Number];
            return;
        }
        let piece = slots[self.piece].field;
        order
            .fields
            .push(piece.part(self.heading_bits, piece.bits() - self.heading_bits));
        order
            .fields
            .extend(self.carried.iter().map(|&slot| slots[slot].field));
        order.fields.push(piece.part(0, self.heading_bits));
        order.criteria = [&[Criterion::Number], &self.criteria[..], &[Criterion::Number]].concat();
    }

    /// Whether the order of the record's bits is the language's. Of solid pieces the cell decides.
    fn compares_as_a_number(&self) -> bool {
        let has_no_set = self.criteria.iter().all(|&criterion| criterion == Criterion::Number);
        self.is_solid || self.carried.is_empty() || has_no_set && self.heading_bits == 0
    }
}
