//! Every move of a state, tried.

use crate::language::eval::{Leg, Machine, Stop};
use crate::language::model::{Move, State};

pub struct Attempt {
    pub choice: Move,
    /// Its cost and the state that it leads to.
    pub outcome: Result<(u64, State), Stop>,
    /// As far as it got.
    pub legs: Vec<Leg>,
}

impl Attempt {
    pub fn next(&self) -> Option<&State> {
        self.outcome.as_ref().ok().map(|(_, next)| next)
    }
}

/// Also gives the first error in the rules that was met.
pub fn attempts(machine: &mut Machine, state: &State) -> (Vec<Attempt>, Option<Stop>) {
    let mut choices = Vec::new();
    let fault = machine.choices(state, &mut choices).err();
    let attempt = |choice: Move| {
        let mut next = state.clone();
        let (made, legs) = machine.trace(&choice, &mut next);
        Attempt { choice, outcome: made.map(|cost| (cost, next)), legs }
    };
    let all: Vec<Attempt> = choices.into_iter().map(attempt).collect();
    let mut stops = all
        .iter()
        .filter_map(|attempt| attempt.outcome.as_ref().err().copied());
    let fault = fault.or(stops.find(Stop::is_fault));
    (all, fault)
}
