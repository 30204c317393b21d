//! The *slots* of a state, each a number with few values, and where they lie in its few words.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::bit_field::BitField;
use super::member_order::MemberOrder;
use super::padded::Padded;
use super::table::Table;
use super::timeline::Timeline;
use crate::base::bits::bits_for;
use crate::language::model::{BodyId, Dir, Place, VarSlot};

/// Set variables and tiles are cut into slots of up to this many bits. Two such slots fill a word,
/// and a circuit can shift one without reaching the sign of its 64-bit numbers.
pub const CHUNK_BITS: u32 = 32;

/// Reasoning about a slot value by value takes time and memory in proportion to its values, so one
/// with more than this is only ever known by its range.
const MOST_LISTED_VALUES: u64 = 5000;

/// An index into `Layout::slots`.
pub type SlotId = usize;

/// What a packed state of one level is made of.
#[derive(Clone)]
pub struct Layout {
    /// Those of variables come first, then tiles, then pieces, and with a timeline the tick.
    pub slots: Vec<Slot>,
    /// Each variable's slots. One of a map or a piece has none if it never changes.
    pub vars: Vec<Range<SlotId>>,
    /// The variables without slots that `remove` overwrites in the evaluator's states.
    pub constants: Vec<ConstantVariable>,
    /// The slots that hold the tiles which can turn or change, several to a slot.
    pub tiles: Range<SlotId>,
    /// Where each of `State::tile_slots` lies among those.
    pub tile_fields: Vec<TileField>,
    /// Every piece is in exactly one.
    pub classes: Vec<Class>,
    /// For each piece, an index into `classes`.
    pub class_numbers: Vec<usize>,
    /// The numbering of the cells, in which places are given.
    pub padded: Padded,
    /// The values of the timed slots, if there are any.
    pub timeline: Option<Arc<Timeline>>,
    /// How many words a packed state has. The timed slots take none of them.
    pub words: usize,
    /// How many bits of those there are, up to the last that is used.
    pub bits: u64,
}

/// A part of the state that takes the values from 0 to `greatest`.
#[derive(Clone)]
pub struct Slot {
    pub holds: Holds,
    pub greatest: u64,
    pub field: BitField,
    /// Whether its field is in a row of the timeline, and not in a state.
    pub is_timed: bool,
    /// If it belongs to one of several interchangeable pieces, the number of their class, which
    /// must be sorted again when it changes.
    pub sorted_with: Option<usize>,
}

/// A variable that has one value for as long as its piece is on the board.
#[derive(Clone)]
pub struct ConstantVariable {
    pub at: VarSlot,
    pub words: Vec<u64>,
}

/// What a slot's number stands for.
#[derive(Clone, Copy)]
pub enum Holds {
    /// A piece's `Class::key`. Once a state is sorted, it may be any piece of that class.
    Piece(BodyId),
    /// Some bits of a variable's words in a `State`, from the bit `first` on.
    Variable { at: VarSlot, first: u64 },
    /// These of `State::tile_slots`, side by side.
    Tiles { first: usize, end: usize },
    /// The number of a row of the timeline.
    Tick,
}

/// Where one of `State::tile_slots` lies in a packed state.
#[derive(Clone, Copy)]
pub struct TileField {
    /// Which of `Layout::tiles` has it, counted from the first of those.
    pub chunk: usize,
    pub shift: u32,
    pub mask: u16,
}

/// Pieces that no rule can tell apart but by their places and variables. They are kept sorted, so
/// that states which differ only in which of them is which are one state.
#[derive(Clone)]
pub struct Class {
    pub bodies: SmallVec<[BodyId; 2]>,
    /// The padded numbers of the cells where they can be, in ascending order. A place's *rank* is
    /// its index here. With `None` they can be on any cell, and a rank is a padded number.
    pub places: Option<Vec<u32>>,
    /// The rank that stands for being off the board, if they can be. It comes after all places.
    pub absent: Option<u64>,
    /// The headings that they can have, in ascending order. It is empty if no rule can observe one.
    pub headings: SmallVec<[Option<Dir>; 9]>,
    /// One for each of `bodies`.
    pub slots: Range<SlotId>,
    /// If there are several, the slots of each one's variables in turn. It *carries* those along
    /// when it is sorted.
    pub carried: Vec<SlotId>,
    pub order: MemberOrder,
    /// The rank at each padded number, once a translation has needed it.
    pub ranks: OnceLock<Table>,
}

impl Slot {
    /// How many values it has, if they are few enough to list.
    pub fn listed_values(&self) -> Option<usize> {
        if self.greatest < MOST_LISTED_VALUES { Some(self.greatest as usize + 1) } else { None }
    }
}

impl Class {
    /// The padded number of the place of this rank, if places are listed and there is one.
    pub fn listed(&self, rank: i64) -> Option<i64> {
        self.places.as_ref()?.get(rank as usize).map(|&number| number.into())
    }

    /// The slots that one of `bodies` carries, by its index there.
    pub fn carried_by(&self, member: usize) -> &[SlotId] {
        let count = self.carried.len() / self.bodies.len();
        &self.carried[member * count..][..count]
    }

    /// How many of the lowest bits of a key hold the heading.
    #[inline]
    pub fn heading_bits(&self) -> u32 {
        bits_for(self.headings.len().saturating_sub(1) as u64)
    }

    /// The value of a piece's slot: the rank of its cell, and below that the rank of its heading.
    /// `place` is `None` if it is off the board.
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

    /// The inverse of `key`.
    #[inline]
    pub fn place(&self, padded: &Padded, key: u64) -> Option<Place> {
        let rank = key >> self.heading_bits();
        if self.absent == Some(rank) {
            return None;
        }
        let number = match &self.places {
            Some(places) => places[rank as usize].into(),
            None => rank,
        };
        let heading_rank = key - (rank << self.heading_bits());
        let heading = self.headings.get(heading_rank as usize).copied().flatten();
        Some(Place { cell: padded.cell(number as i64), heading })
    }
}

impl Layout {
    /// The class that a piece is in.
    pub fn class_of(&self, body: BodyId) -> &Class {
        &self.classes[self.class_numbers[body]]
    }

    /// The variable that a slot is a part of, if there is one.
    pub fn var_of(&self, slot: SlotId) -> Option<usize> {
        let var = self.vars.partition_point(|slots| slots.end <= slot);
        (var < self.vars.len()).then_some(var)
    }

    /// Whether a slot is all of one thing: a variable, or a piece that no other is like.
    pub fn is_alone(&self, slot: SlotId) -> bool {
        match self.slots[slot].holds {
            Holds::Piece(body) => self.class_of(body).bodies.len() == 1,
            Holds::Variable { .. } => {
                self.var_of(slot).is_some_and(|var| self.vars[var].len() == 1)
            }
            Holds::Tiles { .. } | Holds::Tick => false,
        }
    }

    /// The slots of variables and of tiles.
    pub fn plain_slots(&self) -> Range<SlotId> {
        0..self.tiles.end
    }
}
