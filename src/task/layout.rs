//! The slots of a state, and how they are packed into a few words.
//! States that no rule can tell apart pack alike.

use std::ops::Range;

use smallvec::SmallVec;

use crate::bits::bits_for;
use crate::model::{Board, BodyId, Cell, Dir, Lattice, Place, State, Topology, VarSlot};

/// Set variables and rotors are cut into slots of this many bits.
pub const CHUNK_BITS: u32 = 32;
pub const ROTORS_PER_CHUNK: usize = CHUNK_BITS as usize / 2;

/// An index into `Layout::slots`.
pub type SlotId = usize;

pub struct Layout {
    /// The variables', then the rotors', then the pieces'.
    pub slots: Vec<Slot>,
    /// Each variable's slots.
    pub vars: Vec<Range<SlotId>>,
    pub rotors: Range<SlotId>,
    pub classes: Vec<Class>,
    /// For each piece, an index into `classes`.
    pub class_numbers: Vec<usize>,
    pub padded: Padded,
    pub words: usize,
    pub bits: u64,
}

/// A part of the state that takes the values from 0 to `greatest`.
pub struct Slot {
    pub holds: Holds,
    pub greatest: u64,
    pub field: BitField,
}

/// What a slot's number stands for.
#[derive(Clone, Copy)]
pub enum Holds {
    /// The rank of its place, and below that the rank of its heading.
    Piece(BodyId),
    /// The rank of a scalar's value; or a bit for each rank of a set's domain, from `first`.
    Variable { at: VarSlot, first: u64 },
    /// Two bits for each rotor, from `first`.
    Rotors { first: usize },
}

/// Numbers the cells in reading order, with a border, so that a step is an addition.
#[derive(Clone, Copy)]
pub struct Padded {
    pub stride: i64,
    pub len: usize,
}

/// Pieces that are interchangeable. Their slots are kept sorted.
pub struct Class {
    pub bodies: SmallVec<[BodyId; 2]>,
    /// The padded numbers of the cells where they can be, ascending; `None` for any cell.
    pub places: Option<Vec<u32>>,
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

impl Padded {
    pub fn new(board: &Board) -> Self {
        let Topology { lattice: Lattice::Square, rows, cols } = board.topology;
        Self { stride: cols as i64 + 1, len: (rows + 2) * (cols + 1) + 1 }
    }

    #[inline]
    pub fn number(self, cell: Cell) -> i64 {
        cell.row * self.stride + cell.col
    }

    #[inline]
    pub fn cell(self, number: i64) -> Cell {
        let (number, stride) = (number as i32, self.stride as i32);
        Cell::new((number / stride).into(), (number % stride).into())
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
    fn key(&self, padded: Padded, place: Place) -> u64 {
        let number = padded.number(place.cell) as u32;
        let rank = match &self.places {
            Some(places) => places.partition_point(|&other| other < number) as u64,
            None => number.into(),
        };
        let heading = self.headings.iter().position(|&heading| heading == place.heading);
        rank << self.heading_bits() | heading.unwrap_or(0) as u64
    }

    #[inline]
    fn place(&self, padded: Padded, key: u64) -> Place {
        let rank = key >> self.heading_bits();
        let number = self.places.as_ref().map_or(rank, |places| places[rank as usize].into());
        let heading = self.headings.get((key - (rank << self.heading_bits())) as usize);
        Place { cell: padded.cell(number as i64), heading: heading.copied().flatten() }
    }
}

/// Restores the order of a class's fields.
#[inline]
pub fn sort_fields(fields: &[BitField], words: &mut [u64]) {
    for unsorted in 1..fields.len() {
        let (key, mut gap) = (fields[unsorted].get(words), unsorted);
        while gap > 0 && fields[gap - 1].get(words) > key {
            fields[gap].set(words, fields[gap - 1].get(words));
            gap -= 1;
        }
        fields[gap].set(words, key);
    }
}

impl Layout {
    pub fn class_of(&self, body: BodyId) -> &Class {
        &self.classes[self.class_numbers[body]]
    }

    /// The slots that are not pieces'.
    pub fn plain_slots(&self) -> Range<SlotId> {
        0..self.rotors.end
    }

    /// `words` must be all zero.
    #[inline]
    pub fn pack(&self, state: &State, words: &mut [u64]) {
        for &Slot { holds, field, .. } in &self.slots {
            let value = match holds {
                Holds::Piece(body) => self.class_of(body).key(self.padded, state.place(body)),
                Holds::Variable { at, first } => {
                    state.var(at)[first as usize / 64] >> (first % 64) & field.mask
                }
                Holds::Rotors { first } => (state.tile_slots()[first..].iter())
                    .take(ROTORS_PER_CHUNK)
                    .rfold(0, |bits, &angle| bits << 2 | u64::from(angle)),
            };
            field.set(words, value);
        }
        for class in self.classes.iter().filter(|class| class.bodies.len() > 1) {
            let slots = &self.slots[class.slots.clone()];
            let mut keys: SmallVec<[u64; 16]> =
                slots.iter().map(|slot| slot.field.get(words)).collect();
            keys.sort_unstable();
            slots.iter().zip(keys).for_each(|(slot, key)| slot.field.set(words, key));
        }
    }

    /// `state` must be a state of the same level.
    #[inline]
    pub fn unpack(&self, words: &[u64], state: &mut State) {
        for &Slot { holds, field, .. } in &self.slots {
            let value = field.get(words);
            match holds {
                Holds::Piece(body) => {
                    state.put(body, self.class_of(body).place(self.padded, value))
                }
                Holds::Variable { at, first } => {
                    let word = &mut state.var_mut(at)[first as usize / 64];
                    *word = *word & !(field.mask << (first % 64)) | value << (first % 64);
                }
                Holds::Rotors { first } => {
                    let angles = state.tile_slots_mut()[first..].iter_mut().take(ROTORS_PER_CHUNK);
                    angles.zip(0..).for_each(|(angle, i)| *angle = (value >> (2 * i) & 3) as u8);
                }
            }
        }
    }

    /// For each piece of the unpacked form of `state`, the piece of `state` that it stands for.
    pub fn originals(&self, state: &State) -> Vec<BodyId> {
        let mut originals = vec![0; self.class_numbers.len()];
        for class in &self.classes {
            let mut sorted = class.bodies.clone();
            sorted.sort_by_key(|&body| class.key(self.padded, state.place(body)));
            class.bodies.iter().zip(sorted).for_each(|(&body, was)| originals[body] = was);
        }
        originals
    }
}
