//! Every move of a state, tried.

use crate::language::eval::{Attempt, Machine, Stop};
use crate::language::model::State;

/// All the moves of one state, each with its legs.
pub struct TriedMoves {
    pub all: Vec<Attempt>,
    /// The first error in the rules that was met, in listing the moves or in making them.
    pub fault: Option<Stop>,
}

/// An error in the rules stops nothing: the other moves can still be played.
pub fn try_all(machine: &mut Machine, state: &State) -> TriedMoves {
    let mut attempts = machine.attempts(state).with_legs();
    let in_listing = attempts.cut_short;
    let mut all = Vec::new();
    while let Some(attempt) = attempts.next() {
        let outcome = attempt.outcome.map_err(|stop| attempts.machine().true_cause(stop));
        all.push(Attempt { outcome, ..attempt });
    }
    let fault = in_listing.or_else(|| all.iter().find_map(Attempt::fault));
    TriedMoves { all, fault }
}
