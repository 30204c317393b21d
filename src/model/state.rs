//! All that a move can change, in the plain form that the evaluator works on.

use super::geometry::{Cell, Dir};

/// Only the evaluator of the same level can read `vars` and `rotors`.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// Indexed like `Level::bodies`.
    pub places: Vec<Place>,
    /// A scalar is its rank in its domain; a set is a bit for each rank.
    pub vars: Vec<u64>,
    /// Clockwise quarters, for each set of cells that always turn together.
    pub rotors: Vec<u8>,
    /// The step of `start ... leaving` is still to be made.
    pub leaving: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub cell: Cell,
    pub heading: Option<Dir>,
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
        self.rotors.clone_from(&source.rotors);
        self.leaving = source.leaving;
    }
}
