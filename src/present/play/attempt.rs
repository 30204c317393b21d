//! Every move of a state, tried.

use crate::language::eval::{Leg, Machine, Stop};
use crate::language::model::{Move, State};

/// One move, and what came of trying it.
pub struct Attempt {
    pub choice: Move,
    pub outcome: Result<Success, Stop>,
    /// The steps and jumps of pieces, as far as the move got.
    pub legs: Vec<Leg>,
}

/// The result of a move that the rules allow.
pub struct Success {
    pub cost: u64,
    pub next: State,
}

impl Attempt {
    /// The state that it leads to, unless it was refused.
    pub fn next(&self) -> Option<&State> {
        self.outcome.as_ref().ok().map(|success| &success.next)
    }

    /// Whether it was allowed, and led away from the state in which it was tried.
    pub fn changes(&self, state: &State) -> bool {
        self.next().is_some_and(|next| next != state)
    }

    /// The legs that the move made itself, without those of `after` blocks.
    pub fn direct_legs(&self) -> impl Iterator<Item = &Leg> {
        self.legs.iter().filter(|leg| !leg.is_reaction)
    }
}

/// All the moves of one state.
pub struct Attempts {
    pub all: Vec<Attempt>,
    /// The first error in the rules that was met, in listing the moves or in making them.
    pub fault: Option<Stop>,
}

pub fn attempts(machine: &mut Machine, state: &State) -> Attempts {
    let mut choices = Vec::new();
    let mut fault = machine.choices(state, &mut choices).err();
    let mut all = Vec::with_capacity(choices.len());
    for choice in choices {
        let mut next = state.clone();
        let (made, legs) = machine.trace(&choice, &mut next);
        if fault.is_none() {
            fault = made.err().filter(Stop::is_fault);
        }
        all.push(Attempt { choice, outcome: made.map(|cost| Success { cost, next }), legs });
    }
    Attempts { all, fault }
}
