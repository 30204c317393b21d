//! All that a move can change, in the plain form that the evaluator works on.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::geometry::{Cell, Dir};

/// An index into `Level::bodies`.
pub type BodyId = usize;

/// Finite slots of three types: a place for each piece, some words for each variable, and a small
/// number for each set of cells that can change. The level's `World` says what their values mean.
#[derive(Debug, Default, Eq)]
pub struct State {
    /// By piece. It is `None` for one that has been removed, or is not yet added.
    places: Vec<Option<Place>>,
    /// The words of all variables, one after another.
    vars: Vec<u64>,
    /// For each slot of the world's tiling, the rank of its face.
    tiles: Vec<u16>,
    /// Whether the step of `start ... leaving` is still to be made.
    pub leaving: bool,
}

/// Which words of a state are one variable's.
#[derive(Clone, Copy, Default)]
pub struct VarSlot {
    start: usize,
    end: usize,
}

impl VarSlot {
    /// The indexes of its words among those of all variables.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// The slot of so many words that comes after this one.
    pub fn followed_by(self, words: usize) -> VarSlot {
        VarSlot { start: self.end, end: self.end.saturating_add(words) }
    }
}

/// A piece's first cell, and the way that it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub cell: Cell,
    pub heading: Option<Dir>,
}

impl State {
    /// A state in which every variable's words are zero. `vars` are all their slots, in order.
    pub fn new(
        places: Vec<Option<Place>>,
        vars: &[VarSlot],
        tiles: Vec<u16>,
        leaving: bool,
    ) -> State {
        let vars = vec![0; vars.last().map_or(0, |last| last.end)];
        State { places, vars, tiles, leaving }
    }

    /// The pieces that are on the board.
    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = (BodyId, Place)> {
        let places = self.places.iter().enumerate();
        places.filter_map(|(body, place)| Some((body, (*place)?)))
    }

    /// Where a piece is, if it is on the board.
    #[inline]
    pub fn find(&self, body: BodyId) -> Option<Place> {
        self.places[body]
    }

    /// Where a piece is, which must be on the board.
    #[inline(always)]
    pub fn place(&self, body: BodyId) -> Place {
        let place = self.places[body]
            .as_ref()
            .expect("only pieces on the board are asked about");
        // To copy the whole would also read its padding, and so wait for a write that is under way.
        Place { cell: place.cell, heading: place.heading }
    }

    /// The first cell of a piece that is on the board.
    #[inline]
    pub fn cell(&self, body: BodyId) -> Cell {
        self.place(body).cell
    }

    /// Puts a piece somewhere, or with `None` takes it off the board.
    #[inline]
    pub fn put(&mut self, body: BodyId, place: impl Into<Option<Place>>) {
        self.places[body] = place.into();
    }

    /// Puts a piece on a cell, and keeps its heading.
    #[inline]
    pub fn move_to(&mut self, body: BodyId, cell: Cell) {
        self.put(body, Place { cell, ..self.place(body) });
    }

    /// The words of all variables, which `VarSlot::range` indexes.
    pub fn var_words(&self) -> &[u64] {
        &self.vars
    }

    /// The words of one variable.
    #[inline]
    pub fn var(&self, slot: VarSlot) -> &[u64] {
        &self.vars[slot.start..slot.end]
    }

    #[inline]
    pub fn var_mut(&mut self, slot: VarSlot) -> &mut [u64] {
        &mut self.vars[slot.start..slot.end]
    }

    #[inline]
    pub fn tile_slots(&self) -> &[u16] {
        &self.tiles
    }

    #[inline]
    pub fn tile_slots_mut(&mut self) -> &mut [u16] {
        &mut self.tiles
    }
}

impl PartialEq for State {
    /// Most lists are empty or short, and the library's comparison of memory is slow to start.
    fn eq(&self, other: &State) -> bool {
        let State { places, vars, tiles, leaving } = self;
        *leaving == other.leaving
            && *places == other.places
            && vars.iter().eq(&other.vars)
            && tiles.iter().eq(&other.tiles)
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let State { places, vars, tiles, leaving } = self;
        (places, vars, tiles, leaving).hash(hasher);
    }
}

impl Clone for State {
    fn clone(&self) -> State {
        let mut copy = State::default();
        copy.clone_from(self);
        copy
    }

    /// Reuses the buffers: every move that is tried starts with this.
    #[inline]
    fn clone_from(&mut self, source: &State) {
        self.places.clone_from(&source.places);
        self.vars.clone_from(&source.vars);
        self.tiles.clone_from(&source.tiles);
        self.leaving = source.leaving;
    }
}
