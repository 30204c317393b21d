//! Makes one slot of each interchangeable piece and its variables.
//!
//! A sort passes all of those from one member to another at once, and a proof allows for that only
//! between the slots of a class. Their bits lie side by side, so the packed states stay as they are.

use std::sync::Arc;

use crate::compile::task::{Arith, BitField, Layout, Op, SlotId, Term, interval};
use crate::compile::translate::Circuit;

/// The most bits of a fused slot, which keeps a circuit's numbers clear of their sign.
const MOST_FUSED_BITS: u32 = 62;

/// A layout of the same bits as another, in which no piece carries a slot.
pub struct FusedLayout {
    /// It has the same slots. Those that were carried are *vacant*: they have no bits.
    pub layout: Arc<Layout>,
    /// By slot, where it now lies, if it has been fused with others.
    shares: Vec<Option<FusedShare>>,
    /// By the slot of a piece, all that have been fused into it, itself included.
    fused: Vec<Vec<SlotId>>,
}

/// Some bits of a fused slot.
#[derive(Clone, Copy)]
struct FusedShare {
    whole: SlotId,
    shift: u32,
    mask: u64,
    greatest: u64,
}

impl FusedLayout {
    /// `None` if a piece and its variables have too many bits for one slot.
    pub fn new(packed: &Layout) -> Option<Self> {
        let mut layout = packed.clone();
        let mut shares = vec![None; packed.slots.len()];
        let mut fused = vec![Vec::new(); packed.slots.len()];
        for (class, new_class) in packed.classes.iter().zip(&mut layout.classes) {
            // A task reads the tick in place of timed slots.
            if class.carried.is_empty() || packed.slots[class.slots.start].is_timed {
                continue;
            }
            new_class.carried.clear();
            for (member, whole) in class.slots.clone().enumerate() {
                let from_lowest = class.carried_by(member).iter().rev().copied();
                fused[whole] = from_lowest.chain([whole]).collect();
                let mut shift = 0;
                let mut greatest = 0;
                let mut lowest = None;
                for &part in &fused[whole] {
                    let own = &packed.slots[part];
                    if shift + own.field.bits() > MOST_FUSED_BITS {
                        return None;
                    }
                    let mask = own.field.mask;
                    shares[part] = Some(FusedShare { whole, shift, mask, greatest: own.greatest });
                    if mask != 0 {
                        lowest.get_or_insert(own.field);
                    }
                    greatest |= own.greatest << shift;
                    shift += own.field.bits();
                    layout.slots[part].greatest = 0;
                    layout.slots[part].field = BitField::EMPTY;
                }
                layout.slots[whole].greatest = greatest;
                layout.slots[whole].field = lowest.unwrap_or(BitField::EMPTY).part(0, shift);
            }
        }
        Some(Self { layout: Arc::new(layout), shares, fused })
    }

    pub fn is_vacant(&self, slot: SlotId) -> bool {
        self.shares[slot].is_some_and(|share| share.whole != slot)
    }

    /// How many of the lowest bits of a piece's slot hold its variables.
    pub fn variable_bits(&self, piece: SlotId) -> u32 {
        self.shares[piece].map_or(0, |share| share.shift)
    }

    /// What a slot of the other layout holds, where the one that it is fused into has a value.
    pub fn value_within(&self, slot: SlotId, whole: u64) -> u64 {
        self.shares[slot]
            .map_or(whole, |share| share.greatest.min(whole >> share.shift & share.mask))
    }

    /// What a slot of the other layout holds before the move.
    pub fn read(&self, circuit: &Circuit, slot: SlotId) -> Term {
        let read = |slot| circuit.add(Op::Read(slot), interval::of_slot(&self.layout.slots[slot]));
        let Some(share) = self.shares[slot] else { return read(slot) };
        let shifted = circuit.arith_by(Arith::ShiftRight, read(share.whole), share.shift.into());
        let bits = if share.whole == slot {
            shifted
        } else {
            circuit.arith_by(Arith::And, shifted, share.mask as i64)
        };
        // Its bits may spell a number that it never holds.
        circuit.clamp(bits, 0, share.greatest as i64)
    }

    /// The effects on this layout that stand for some on the other.
    pub fn effects(&self, circuit: &Circuit, effects: &[(SlotId, Term)]) -> Vec<(SlotId, Term)> {
        let mut new_effects: Vec<(SlotId, Term)> = Vec::new();
        for &(slot, value) in effects {
            match self.shares[slot] {
                None => new_effects.push((slot, value)),
                Some(FusedShare { whole, .. }) => {
                    if new_effects.iter().all(|&(other, _)| other != whole) {
                        new_effects.push((whole, self.new_value(circuit, whole, effects)));
                    }
                }
            }
        }
        new_effects
    }

    fn new_value(&self, circuit: &Circuit, whole: SlotId, effects: &[(SlotId, Term)]) -> Term {
        let mut number = Term::ZERO;
        for &part in &self.fused[whole] {
            let Some(share) = self.shares[part] else { continue };
            let value = match effects.iter().find(|&&(slot, _)| slot == part) {
                // Only a move that is refused gives a value outside these bounds.
                Some(&(_, value)) => circuit.clamp(value, 0, share.greatest as i64),
                None => self.read(circuit, part),
            };
            let shifted = circuit.arith_by(Arith::ShiftLeft, value, share.shift.into());
            number = circuit.arith(Arith::Add, number, shifted);
        }
        number
    }
}
