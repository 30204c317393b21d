//! The slots of a state, and how they are packed into a few words.
//! States that no rule can tell apart pack alike.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::padded::Padded;
use super::timeline::{End, Timeline};
use crate::base::bits::bits_for;
use crate::language::model::{BodyId, Dir, Place, State, VarSlot};

/// Set variables and tiles are cut into slots of up to this many bits.
pub const CHUNK_BITS: u32 = 32;

/// Reasoning about a slot value by value takes time and memory in proportion to its values, so one
/// with more than this is only ever known by its range.
const MOST_LISTED_VALUES: u64 = 5000;

/// An index into `Layout::slots`.
pub type SlotId = usize;

pub struct Layout {
    /// The variables', then the tiles', then the pieces', and with a timeline the tick's.
    pub slots: Vec<Slot>,
    /// Each variable's slots.
    pub vars: Vec<Range<SlotId>>,
    pub tiles: Range<SlotId>,
    /// One for each tile slot of a state.
    pub tile_fields: Vec<TileField>,
    pub classes: Vec<Class>,
    /// For each piece, an index into `classes`.
    pub class_numbers: Vec<usize>,
    pub padded: Padded,
    /// How many members of a set variable share a slot.
    pub set_bits: u32,
    pub timeline: Option<Arc<Timeline>>,
    /// Without the timed slots.
    pub words: usize,
    pub bits: u64,
}

/// A part of the state that takes the values from 0 to `greatest`.
#[derive(Clone)]
pub struct Slot {
    pub holds: Holds,
    pub greatest: u64,
    pub field: BitField,
    /// Its field is in a row of the timeline, and not in a state.
    pub is_timed: bool,
}

/// What a slot's number stands for.
#[derive(Clone, Copy)]
pub enum Holds {
    /// The rank of its place, and below that the rank of its heading.
    Piece(BodyId),
    /// Some bits of a variable's words, from `first`.
    Variable { at: VarSlot, first: u64 },
    /// Some of a state's tile slots, side by side.
    Tiles { first: usize, end: usize },
    /// A row of the timeline.
    Tick,
}

/// Where one of a state's tile slots lies among `Layout::tiles`.
#[derive(Clone, Copy)]
pub struct TileField {
    pub chunk: usize,
    pub shift: u32,
    pub mask: u16,
}

/// Pieces that are interchangeable. Their slots are kept sorted.
#[derive(Clone)]
pub struct Class {
    pub bodies: SmallVec<[BodyId; 2]>,
    /// The padded numbers of the cells where they can be, ascending; `None` for any cell.
    pub places: Option<Vec<u32>>,
    /// The rank past all places, if they can be off the board.
    pub absent: Option<u64>,
    /// The headings that they can have, ascending. Empty if no rule can observe one.
    pub headings: SmallVec<[Option<Dir>; 9]>,
    /// One for each piece.
    pub slots: Range<SlotId>,
}

/// Some bits within one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitField {
    pub word: u32,
    pub shift: u32,
    pub mask: u64,
}

impl Slot {
    /// How many values it has, if they are few enough to list.
    pub fn listed_values(&self) -> Option<usize> {
        if self.greatest < MOST_LISTED_VALUES { Some(self.greatest as usize + 1) } else { None }
    }
}

impl BitField {
    #[inline(always)]
    pub fn get(self, words: &[u64]) -> u64 {
        let word = if let [only] = words { only } else { &words[self.word as usize] };
        word >> self.shift & self.mask
    }

    #[inline(always)]
    pub fn set(self, words: &mut [u64], value: u64) {
        // Saying so lets the compiler keep a state of one word in a register.
        let word = if let [only] = words { only } else { &mut words[self.word as usize] };
        *word = *word & !(self.mask << self.shift) | value << self.shift;
    }
}

impl Class {
    /// The padded number of the place of this rank, if places are listed and there is one.
    pub fn listed(&self, rank: i64) -> Option<i64> {
        self.places.as_ref()?.get(rank as usize).map(|&number| number.into())
    }

    #[inline]
    pub fn heading_bits(&self) -> u32 {
        bits_for(self.headings.len().saturating_sub(1) as u64)
    }

    #[inline]
    pub fn key(&self, padded: &Padded, place: Option<Place>) -> u64 {
        let Some(place) = place else { return self.absent.unwrap_or(0) << self.heading_bits() };
        let number = padded.number(place.cell) as u32;
        let rank = match &self.places {
            Some(places) => places.partition_point(|&other| other < number) as u64,
            None => number.into(),
        };
        let heading = self.headings.iter().position(|&heading| heading == place.heading);
        rank << self.heading_bits() | heading.unwrap_or(0) as u64
    }

    #[inline]
    pub fn place(&self, padded: &Padded, key: u64) -> Option<Place> {
        let rank = Some(key >> self.heading_bits()).filter(|&rank| Some(rank) != self.absent)?;
        let number = self
            .places
            .as_ref()
            .map_or(rank, |places| places[rank as usize].into());
        let heading = self.headings.get((key - (rank << self.heading_bits())) as usize);
        Some(Place { cell: padded.cell(number as i64), heading: heading.copied().flatten() })
    }
}

impl Layout {
    pub fn class_of(&self, body: BodyId) -> &Class {
        &self.classes[self.class_numbers[body]]
    }

    /// Whether a slot is all of one thing: a variable, or a piece that no other is like.
    pub fn is_alone(&self, slot: SlotId) -> bool {
        match self.slots[slot].holds {
            Holds::Piece(body) => self.class_of(body).bodies.len() == 1,
            Holds::Variable { .. } => self.vars.contains(&(slot..slot + 1)),
            Holds::Tiles { .. } | Holds::Tick => false,
        }
    }

    /// The slots that are not pieces'.
    pub fn plain_slots(&self) -> Range<SlotId> {
        0..self.tiles.end
    }

    pub fn packed(&self, state: &State) -> SmallVec<[u64; 4]> {
        let mut words = SmallVec::from_elem(0, self.words);
        self.pack(state, &mut words);
        words
    }

    /// The value of each slot in a packed state. The layout must have no timeline.
    pub fn values(&self, words: &[u64]) -> Vec<usize> {
        self.slots.iter().map(|slot| slot.field.get(words) as usize).collect()
    }

    /// `words` must be all zero.
    #[inline]
    pub fn pack(&self, state: &State, words: &mut [u64]) {
        self.pack_slots(state, false, words);
    }

    /// What a row of the timeline would be for a state.
    pub fn timed_words(&self, state: &State) -> Vec<u64> {
        let last = self
            .slots
            .iter()
            .filter(|slot| slot.is_timed)
            .map(|slot| slot.field.word)
            .max();
        let mut words = vec![0; last.unwrap_or(0) as usize + 1];
        self.pack_slots(state, true, &mut words);
        words
    }

    #[inline]
    fn pack_slots(&self, state: &State, is_timed: bool, words: &mut [u64]) {
        for &Slot { holds, field, .. } in self.slots.iter().filter(|slot| slot.is_timed == is_timed)
        {
            let value = match holds {
                Holds::Tick => self
                    .timeline
                    .as_ref()
                    .map_or(0, |timeline| timeline.ticks[&self.timed_words(state)[..]] as u64),
                Holds::Piece(body) => self.class_of(body).key(&self.padded, state.find(body)),
                Holds::Variable { at, first } => {
                    state.var(at)[first as usize / 64] >> (first % 64) & field.mask
                }
                Holds::Tiles { first, end } => (first..end)
                    .map(|slot| u64::from(state.tile_slots()[slot]) << self.tile_fields[slot].shift)
                    .sum(),
            };
            field.set(words, value);
        }
        for class in self.classes.iter().filter(|class| {
            class.bodies.len() > 1 && self.slots[class.slots.start].is_timed == is_timed
        }) {
            let slots = &self.slots[class.slots.clone()];
            let mut keys: SmallVec<[u64; 16]> =
                slots.iter().map(|slot| slot.field.get(words)).collect();
            keys.sort_unstable();
            for (slot, key) in slots.iter().zip(keys) {
                slot.field.set(words, key);
            }
        }
    }

    /// Only if there is a timeline.
    fn tick(&self, words: &[u64]) -> usize {
        self.slots[self.slots.len() - 1].field.get(words) as usize
    }

    /// Whether a state's moves lead past all that is known of the timeline.
    pub fn is_at_horizon(&self, words: &[u64]) -> bool {
        self.timeline.as_ref().is_some_and(|timeline| {
            matches!(timeline.end, End::Horizon(_)) && self.tick(words) == timeline.last()
        })
    }

    /// `state` must be a state of the same level.
    #[inline]
    pub fn unpack(&self, words: &[u64], state: &mut State) {
        let row = self
            .timeline
            .as_ref()
            .map_or(&[][..], |own| &own.rows[self.tick(words)]);
        for &Slot { holds, field, is_timed, .. } in &self.slots {
            let value = field.get(if is_timed { row } else { words });
            match holds {
                Holds::Tick => {}
                Holds::Piece(body) => {
                    state.put(body, self.class_of(body).place(&self.padded, value));
                }
                Holds::Variable { at, first } => {
                    let word = &mut state.var_mut(at)[first as usize / 64];
                    *word = *word & !(field.mask << (first % 64)) | value << (first % 64);
                }
                Holds::Tiles { first, end } => {
                    let ranks = state.tile_slots_mut()[first..end]
                        .iter_mut()
                        .zip(&self.tile_fields[first..]);
                    for (rank, field) in ranks {
                        *rank = (value >> field.shift) as u16 & field.mask;
                    }
                }
            }
        }
    }

    /// For each piece of the unpacked form of `state`, the piece of `state` that it stands for.
    /// `seniority` orders the pieces that pack alike.
    pub fn originals<K: Ord>(&self, state: &State, seniority: impl Fn(BodyId) -> K) -> Vec<BodyId> {
        let mut originals = vec![0; self.class_numbers.len()];
        for class in &self.classes {
            let mut sorted = class.bodies.clone();
            let key = |body| class.key(&self.padded, state.find(body));
            sorted.sort_by(|&a, &b| {
                key(a).cmp(&key(b)).then_with(|| seniority(a).cmp(&seniority(b)))
            });
            for (&body, was) in class.bodies.iter().zip(sorted) {
                originals[body] = was;
            }
        }
        originals
    }
}
