//! Guesses what may be tokens in a level's states.

use std::collections::BTreeSet;
use std::ops::Range;

use smallvec::smallvec;

use crate::compile::task::{CoveredCells, Layout, SetMember, SlotId, SymbolSlot, VariableSlots};
use crate::prove::ground::GroundedTask;
use crate::prove::tokens::{KindOfToken, PlaceSlot, TokenEncoding};

/// Pairs of symbols are tried only among so many, since each pair takes a pass over the samples.
const MOST_PAIRED: usize = 12;

/// The value at which a set's member is in the set, as a bit.
const IS_MEMBER: u64 = 1 << 1;

/// Pieces, variables and symbols that may be kinds of token. `samples` are packed states.
///
/// A set or a symbol is taken if all the samples have as many of it, so its count is only a guess.
pub fn candidates(task: &GroundedTask, samples: &[u64]) -> Vec<KindOfToken> {
    let finder = CandidateFinder { layout: task.layout, samples };
    let mut kinds = Vec::new();
    for pieces in &task.meanings.pieces {
        kinds.push(finder.slot_per_token(pieces.slots.clone(), &pieces.cells, pieces.is_solid));
    }
    for variable in &task.meanings.variables {
        match variable {
            VariableSlots::Scalar { slot, cells } => {
                kinds.push(finder.slot_per_token(*slot..slot + 1, cells, false));
            }
            VariableSlots::Set(members) => kinds.extend(finder.members(members)),
        }
    }
    kinds.extend(finder.symbols(&task.meanings.symbols));
    kinds
}

/// Makes kinds of token out of slots.
struct CandidateFinder<'f> {
    layout: &'f Layout,
    samples: &'f [u64],
}

impl CandidateFinder<'_> {
    fn slot_per_token(
        &self,
        slots: Range<SlotId>,
        cells: &[CoveredCells],
        is_solid: bool,
    ) -> KindOfToken {
        let fields = self.layout.slots[slots.clone()]
            .iter()
            .map(|slot| slot.field)
            .collect();
        KindOfToken {
            count: slots.len(),
            encoding: TokenEncoding::SlotPerToken { slots, fields },
            cells: cells.to_vec(),
            is_solid,
        }
    }

    /// The members of a set, if they seem to be tokens.
    fn members(&self, members: &[SetMember]) -> Option<KindOfToken> {
        let places = members
            .iter()
            .map(|member| self.place(member.slot, IS_MEMBER))
            .collect();
        let cells = members.iter().map(|member| member.cells.clone()).collect();
        self.slot_per_place(places, cells)
    }

    /// Each symbol that seems to be a token, and then each pair of the others that does. A pair
    /// stands for one thing on two kinds of ground, such as a box on a target and off it.
    fn symbols(&self, slots: &[SymbolSlot]) -> Vec<KindOfToken> {
        let letters: BTreeSet<usize> =
            slots.iter().flat_map(|slot| &slot.letters).copied().collect();
        let mut kinds = Vec::new();
        let mut unpaired = Vec::new();
        for letter in letters {
            match self.cells_showing(&[letter], slots) {
                Some(kind) => kinds.push(kind),
                None => unpaired.push(letter),
            }
        }
        if unpaired.len() <= MOST_PAIRED {
            while let Some(letter) = unpaired.pop() {
                for &other in &unpaired {
                    kinds.extend(self.cells_showing(&[letter, other], slots));
                }
            }
        }
        kinds
    }

    /// The cells that show any of some letters, if they seem to be tokens.
    fn cells_showing(&self, wanted: &[usize], slots: &[SymbolSlot]) -> Option<KindOfToken> {
        let mut places = Vec::new();
        let mut cells = Vec::new();
        for SymbolSlot { slot, cell, letters } in slots {
            let mut occupied_values = 0;
            for (value, letter) in letters.iter().enumerate() {
                occupied_values |= u64::from(wanted.contains(letter)) << value;
            }
            if occupied_values != 0 {
                places.push(self.place(*slot, occupied_values));
                cells.push(smallvec![*cell]);
            }
        }
        self.slot_per_place(places, cells)
    }

    fn place(&self, slot: SlotId, occupied_values: u64) -> PlaceSlot {
        PlaceSlot { slot, field: self.layout.slots[slot].field, occupied_values }
    }

    /// A kind with these places, if every sample occupies as many of them, but not the same ones.
    fn slot_per_place(
        &self,
        places: Vec<PlaceSlot>,
        cells: Vec<CoveredCells>,
    ) -> Option<KindOfToken> {
        let encoding = TokenEncoding::SlotPerPlace(places);
        let kind = KindOfToken { count: 0, encoding, cells, is_solid: false };
        let occupied_in = |state: &[u64]| {
            let mut occupied = Vec::new();
            kind.read(state, &mut occupied);
            occupied
        };

        let mut samples = self.samples.chunks(self.layout.words);
        let at_start = occupied_in(samples.next()?);
        let mut has_moved = false;
        for sample in samples {
            let occupied = occupied_in(sample);
            if occupied.len() != at_start.len() {
                return None;
            }
            has_moved |= occupied != at_start;
        }
        // What fills most of its places is the ground on which something else moves.
        let is_sparse = 2 * at_start.len() <= kind.places();
        (has_moved && is_sparse).then_some(KindOfToken { count: at_start.len(), ..kind })
    }
}
