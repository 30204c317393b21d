//! Hints for a game that is under way.

use std::fmt;

use super::limits::Limits;
use super::outcome::Outcome;
use super::state::State;
use crate::language::model::Level;
use crate::tools::hints::{HintPlan, hint};

/// Gives the hints of one game. It remembers its last route, so a player who follows one hint after
/// another always comes to the goal.
#[derive(Default)]
pub struct Hints<'level> {
    /// The level that the plan is for.
    level: Option<&'level Level>,
    plan: Option<HintPlan>,
}

impl<'level> Hints<'level> {
    /// A route from this state to the goal, whose first move is the hint. It is the best route if
    /// that is quickly proved, and otherwise [`Outcome::Found`].
    pub fn route_from(&mut self, state: &State<'level>, limits: Limits) -> Outcome {
        let level = state.world.level;
        if !self.level.is_some_and(|known| std::ptr::eq(known, level)) {
            *self = Self { level: Some(level), plan: None };
        }
        let outcome = hint(&state.world, &state.state, &mut self.plan, &limits.for_search());
        Outcome::new(outcome, state.sources)
    }
}

impl fmt::Debug for Hints<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Hints").finish_non_exhaustive()
    }
}
