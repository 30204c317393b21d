//! The state graph as the search sees it, and the two ways to store one.

pub mod kernel;
pub mod layout;
mod packed;
pub mod planes;
mod processor;

pub use packed::{Atlas, Expander, Packed, Routes};
pub use processor::with_wide_vectors;

use crate::eval::Replay;
use crate::model::State;

/// A graph that is discovered cheapest first, one layer of states at a time.
pub trait Graph {
    /// Makes the cheapest pending states the current layer, less those that were seen before.
    fn next_layer(&mut self) -> Option<Layer>;

    /// Whether the layer ends the search. If so, the states that remain to be expanded are those
    /// reached in fewer moves than the goal, whose errors still count.
    fn take_goals(&mut self) -> bool;

    /// Expands some more of the layer: little enough that limits are noticed in time.
    fn expand(&mut self) -> Expansion;

    /// The memory that it holds, or will hold before it can be asked again.
    fn bytes(&self) -> u64;
}

/// What a level's graph can tell once its search has ended.
pub trait Searched: Graph {
    /// Makes the moves of the first best route to where the search ended: a goal or an error.
    fn retrace(&mut self, replay: &mut Replay);

    /// Visits the states of all layers so far, for as long as `visit` returns true.
    fn visit_states(&self, visit: &mut dyn FnMut(&State) -> bool);
}

pub struct Layer {
    pub cost: u64,
    pub states: u64,
    /// False if a later layer may have the same cost.
    pub is_last_of_cost: bool,
}

pub enum Expansion {
    /// Some states were expanded, with about this much effort, counted in fast states.
    Some(u64),
    Done,
    /// The rules have an error in some state.
    Fault,
}

/// The numbers of the set bits of a word, ascending.
#[inline]
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
