//! How a state is packed into a few words. States that no rule can tell apart pack alike.

use std::ops::Range;

use smallvec::SmallVec;

use crate::model::{Board, BodyId, Cell, Dir, Place, State};

/// Set variables and rotors are cut into fields of this many bits.
pub const CHUNK_BITS: u32 = 32;
pub const ROTORS_PER_CHUNK: usize = CHUNK_BITS as usize / 2;

pub struct Layout {
    pub padded: Padded,
    pub classes: Vec<Class>,
    /// Each field of the variables, with the word of `State::vars` and the bit where it starts.
    pub var_fields: Vec<(Field, usize, u32)>,
    /// Each variable's part of `var_fields`.
    pub vars: Vec<Range<usize>>,
    pub rotors: Vec<Field>,
    pub words: usize,
    pub bits: u64,
}

/// Numbers the cells in reading order, with a border, so that a step is an addition.
#[derive(Clone, Copy)]
pub struct Padded {
    pub stride: i64,
    pub len: usize,
}

/// Pieces that are interchangeable. Their fields are kept sorted.
pub struct Class {
    pub bodies: SmallVec<[BodyId; 2]>,
    /// The padded numbers of the cells where they can be, ascending; `None` for any cell.
    pub places: Option<Vec<u32>>,
    /// The headings that they can have, ascending. Empty if no rule can observe one.
    pub headings: SmallVec<[Option<Dir>; 9]>,
    /// One for each piece: the rank of its place, and below that the rank of its heading.
    pub fields: SmallVec<[Field; 2]>,
}

/// Some bits within one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub word: u32,
    pub shift: u32,
    pub mask: u64,
}

pub fn bits_for(greatest: u64) -> u32 {
    u64::BITS - greatest.leading_zeros()
}

impl Field {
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
        Self { stride: board.cols as i64 + 1, len: (board.rows + 2) * (board.cols + 1) + 1 }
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
pub fn sort_fields(fields: &[Field], words: &mut [u64]) {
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
    /// `words` must be all zero.
    #[inline]
    pub fn pack(&self, state: &State, words: &mut [u64]) {
        for class in &self.classes {
            let key = |&body: &BodyId| class.key(self.padded, state.places[body]);
            if let [only] = &class.bodies[..] {
                class.fields[0].set(words, key(only));
                continue;
            }
            let mut keys: SmallVec<[u64; 16]> = class.bodies.iter().map(key).collect();
            keys.sort_unstable();
            class.fields.iter().zip(keys).for_each(|(field, key)| field.set(words, key));
        }
        for &(field, word, shift) in &self.var_fields {
            field.set(words, state.vars[word] >> shift & field.mask);
        }
        for (field, angles) in self.rotors.iter().zip(state.rotors.chunks(ROTORS_PER_CHUNK)) {
            field.set(words, angles.iter().rfold(0, |bits, &angle| bits << 2 | u64::from(angle)));
        }
    }

    /// `state` must be a state of the same level.
    #[inline]
    pub fn unpack(&self, words: &[u64], state: &mut State) {
        for class in &self.classes {
            for (&body, field) in class.bodies.iter().zip(&class.fields) {
                state.places[body] = class.place(self.padded, field.get(words));
            }
        }
        for &(field, word, shift) in &self.var_fields {
            let lower = if shift == 0 { 0 } else { state.vars[word] };
            state.vars[word] = lower | field.get(words) << shift;
        }
        for (field, angles) in self.rotors.iter().zip(state.rotors.chunks_mut(ROTORS_PER_CHUNK)) {
            let bits = field.get(words);
            angles.iter_mut().zip(0..).for_each(|(angle, i)| *angle = (bits >> (2 * i) & 3) as u8);
        }
    }

    /// For each piece of the unpacked form of `state`, the piece of `state` that it stands for.
    pub fn originals(&self, state: &State) -> Vec<BodyId> {
        let mut originals = vec![0; state.places.len()];
        for class in &self.classes {
            let mut sorted = class.bodies.clone();
            sorted.sort_by_key(|&body| class.key(self.padded, state.places[body]));
            class.bodies.iter().zip(sorted).for_each(|(&body, was)| originals[body] = was);
        }
        originals
    }
}
