//! Between the evaluator's states and packed ones. States that no rule can tell apart pack alike.

use smallvec::SmallVec;

use super::layout::{Holds, Layout, Slot};
use super::timeline::End;
use crate::language::model::{BodyId, State};

impl Layout {
    /// A state's words.
    pub fn packed(&self, state: &State) -> SmallVec<[u64; 4]> {
        let mut words = SmallVec::from_elem(0, self.words);
        self.pack(state, &mut words);
        words
    }

    /// The value of each slot in a packed state. The layout must have no timeline.
    pub fn values(&self, words: &[u64]) -> Vec<usize> {
        self.slots.iter().map(|slot| slot.field.get(words) as usize).collect()
    }

    /// Writes a state into `words`, which must be all zero.
    #[inline]
    pub fn pack(&self, state: &State, words: &mut [u64]) {
        self.pack_slots(state, false, words);
    }

    /// What a row of the timeline would be for a state.
    pub fn timed_words(&self, state: &State) -> Vec<u64> {
        let timed_slots = self.slots.iter().filter(|slot| slot.is_timed);
        let last_word = timed_slots.map(|slot| slot.field.word).max().unwrap_or(0);
        let mut words = vec![0; last_word as usize + 1];
        self.pack_slots(state, true, &mut words);
        words
    }

    /// Packs either the timed slots, or all the others.
    #[inline]
    fn pack_slots(&self, state: &State, is_timed: bool, words: &mut [u64]) {
        for slot in &self.slots {
            if slot.is_timed == is_timed {
                slot.field.set(words, self.value_in(state, slot));
            }
        }
        // Sorting forgets which of some interchangeable pieces is where.
        for class in &self.classes {
            if class.bodies.len() > 1 && self.slots[class.slots.start].is_timed == is_timed {
                class.order.sort(words);
            }
        }
    }

    /// What a slot holds for a state, before any class is sorted.
    #[inline(always)]
    fn value_in(&self, state: &State, slot: &Slot) -> u64 {
        match slot.holds {
            Holds::Tick => match &self.timeline {
                Some(timeline) => timeline.ticks[&self.timed_words(state)[..]] as u64,
                None => 0,
            },
            Holds::Piece(body) => self.class_of(body).key(&self.padded, state.find(body)),
            Holds::Variable { at, first } => {
                let word = state.var(at)[first as usize / 64];
                word >> (first % 64) & slot.field.mask
            }
            Holds::Tiles { first, end } => {
                let ranks = state.tile_slots();
                (first..end)
                    .map(|tile| u64::from(ranks[tile]) << self.tile_fields[tile].shift)
                    .sum()
            }
        }
    }

    /// A packed state's tick, which is in the last slot. The layout must have a timeline.
    pub fn tick(&self, words: &[u64]) -> usize {
        self.slots[self.slots.len() - 1].field.get(words) as usize
    }

    pub fn set_tick(&self, words: &mut [u64], tick: usize) {
        self.slots[self.slots.len() - 1].field.set(words, tick as u64);
    }

    /// The words of a packed state's timed slots. There are none without a timeline.
    #[inline]
    pub fn timeline_row(&self, words: &[u64]) -> &[u64] {
        match &self.timeline {
            Some(timeline) => &timeline.rows[self.tick(words)],
            None => &[],
        }
    }

    /// Whether a state's moves lead past all that is known of the timeline.
    pub fn is_at_horizon(&self, words: &[u64]) -> bool {
        let Some(timeline) = &self.timeline else { return false };
        matches!(timeline.end, End::Horizon(_)) && self.tick(words) == timeline.last()
    }

    /// Overwrites `state`, which must be a state of the same level.
    #[inline]
    pub fn unpack(&self, words: &[u64], state: &mut State) {
        let timed_words = self.timeline_row(words);
        for &Slot { holds, field, is_timed, .. } in &self.slots {
            let value = field.get(if is_timed { timed_words } else { words });
            match holds {
                Holds::Tick => {}
                Holds::Piece(body) => {
                    state.put(body, self.class_of(body).place(&self.padded, value));
                }
                Holds::Variable { at, first } => {
                    let word = &mut state.var_mut(at)[first as usize / 64];
                    let shift = first % 64;
                    *word = *word & !(field.mask << shift) | value << shift;
                }
                Holds::Tiles { first, end } => {
                    let ranks = &mut state.tile_slots_mut()[first..end];
                    for (rank, field) in ranks.iter_mut().zip(&self.tile_fields[first..]) {
                        *rank = (value >> field.shift) as u16 & field.mask;
                    }
                }
            }
        }
        for constant in &self.constants {
            state.var_mut(constant.at).copy_from_slice(&constant.words);
        }
    }

    /// Packing a state and unpacking it renumbers its interchangeable pieces. For each piece of the
    /// result, this gives the piece of `state` that it stands for. `seniority` orders the pieces
    /// that pack alike.
    pub fn originals<K: Ord>(&self, state: &State, seniority: impl Fn(BodyId) -> K) -> Vec<BodyId> {
        let mut originals = vec![0; self.class_numbers.len()];
        let mut in_state = vec![0; self.words];
        let mut in_row = self.timed_words(state);
        for class in &self.classes {
            if let [only] = class.bodies[..] {
                originals[only] = only;
                continue;
            }
            let is_timed = self.slots[class.slots.start].is_timed;
            let unsorted = if is_timed { &mut in_row } else { &mut in_state };
            for slot in class.slots.clone().chain(class.carried.iter().copied()) {
                let slot = &self.slots[slot];
                slot.field.set(unsorted, self.value_in(state, slot));
            }
            let mut sorted: Vec<usize> = (0..class.bodies.len()).collect();
            sorted.sort_by(|&a, &b| {
                let by_seniority = || seniority(class.bodies[a]).cmp(&seniority(class.bodies[b]));
                class.order.compare(unsorted, a, b).then_with(by_seniority)
            });
            for (&body, original) in class.bodies.iter().zip(sorted) {
                originals[body] = class.bodies[original];
            }
        }
        originals
    }
}
