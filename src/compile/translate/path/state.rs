//! A state of the level whose parts are terms.

use std::ops::Range;

use crate::compile::task::{Layout, SlotId, Term};
use crate::language::model::{BodyId, Level};

/// One of the level's states for each lane. The `encoding` layer says what its numbers mean.
///
/// It is one flat list, so that paths can join and loops can carry it without knowing its parts.
/// In order, those are: the occupied cells; each body's place and heading; the slots of the
/// variables and the tiles; and, if members can be added, each body's generation.
#[derive(Clone)]
pub struct SymbolicState {
    terms: Vec<Term>,
    /// Any change takes it away.
    pub stamp: Option<MotionStamp>,
    first_slot: usize,
    first_tile_chunk: usize,
    first_generation: usize,
}

/// Marks states that are known to have the same terms, so that work on one serves them all.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MotionStamp(pub usize);

impl MotionStamp {
    /// That of the state before the move.
    pub const INITIAL: MotionStamp = MotionStamp(0);
}

const OCCUPIED: usize = 0;

fn place_index(body: BodyId) -> usize {
    1 + 2 * body
}

fn heading_index(body: BodyId) -> usize {
    2 + 2 * body
}

impl SymbolicState {
    /// A state in which every term is 0.
    pub fn zeroed(level: &Level, layout: &Layout) -> Self {
        let first_slot = place_index(level.bodies.len());
        let first_tile_chunk = first_slot + layout.tiles.start;
        let first_generation = first_slot + layout.tiles.end;
        let can_add = level.bodies.iter().any(|body| body.is_addable);
        let generations = if can_add { level.bodies.len() } else { 0 };
        let terms = vec![Term::ZERO; first_generation + generations];
        Self { terms, stamp: None, first_slot, first_tile_chunk, first_generation }
    }

    pub(super) fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub(super) fn terms_mut(&mut self) -> &mut [Term] {
        self.stamp = None;
        &mut self.terms
    }

    /// The terms that come from a packed state, which are all but the generations.
    pub(super) fn stored_terms(&self) -> &[Term] {
        &self.terms[..self.first_generation]
    }

    /// A bit for each cell that a solid piece covers. See `Occupancy`.
    pub fn occupied(&self) -> Term {
        self.terms[OCCUPIED]
    }

    pub fn set_occupied(&mut self, occupied: Term) {
        self.terms_mut()[OCCUPIED] = occupied;
    }

    pub fn place(&self, body: BodyId) -> Term {
        self.terms[place_index(body)]
    }

    pub fn set_place(&mut self, body: BodyId, place: Term) {
        self.terms_mut()[place_index(body)] = place;
    }

    pub fn heading(&self, body: BodyId) -> Term {
        self.terms[heading_index(body)]
    }

    pub fn set_heading(&mut self, body: BodyId, heading: Term) {
        self.terms_mut()[heading_index(body)] = heading;
    }

    /// Whether a body has the very same place and heading in another state.
    pub fn agrees_on(&self, other: &SymbolicState, body: BodyId) -> bool {
        self.place(body) == other.place(body) && self.heading(body) == other.heading(body)
    }

    /// The terms of the layout's `plain_slots`, by slot.
    pub fn slots(&self) -> &[Term] {
        &self.terms[self.first_slot..self.first_generation]
    }

    pub fn slots_mut(&mut self, slots: Range<SlotId>) -> &mut [Term] {
        let first = self.first_slot;
        &mut self.terms_mut()[first..][slots]
    }

    pub fn set_slot(&mut self, slot: SlotId, term: Term) {
        self.slots_mut(slot..slot + 1)[0] = term;
    }

    /// The terms of the slots that hold tiles.
    pub fn tile_chunks(&self) -> &[Term] {
        &self.terms[self.first_tile_chunk..self.first_generation]
    }

    pub fn tile_chunks_mut(&mut self) -> &mut [Term] {
        let chunks = self.first_tile_chunk..self.first_generation;
        &mut self.terms_mut()[chunks]
    }

    /// How often the move has added a body.
    pub fn generation(&self, body: BodyId) -> Term {
        self.terms
            .get(self.first_generation + body)
            .copied()
            .unwrap_or(Term::ZERO)
    }

    pub fn set_generation(&mut self, body: BodyId, generation: Term) {
        let index = self.first_generation + body;
        self.terms_mut()[index] = generation;
    }
}
