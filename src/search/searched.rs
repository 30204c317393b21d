//! What either storage can tell once its search has ended.

use crate::base::limits::Limit;
use crate::language::eval::Replay;
use crate::language::model::State;
use crate::search::algorithm::{Layers, SearchBudget};

/// A graph whose search has ended, and which can turn what it found back into moves and states.
pub trait Searched: Layers {
    /// Makes the moves of the first best route to where the search ended: a goal or an error.
    fn retrace(&mut self, replay: &mut Replay, budget: &mut SearchBudget) -> Result<(), Limit>;

    /// Visits the states of all layers so far. On planes, the search must have been exhausted.
    fn visit_states(&self, visit: &mut dyn FnMut(&State));
}
