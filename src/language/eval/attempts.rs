//! Tries the moves of a state, one after another.
//!
//! It only reports: what an error in the rules means is for each caller to say. The expander of
//! packed states has a loop of its own, which allocates nothing.

use super::leg::Leg;
use super::machine::Machine;
use super::stop::Stop;
use crate::language::model::{Move, State};

/// One move, and what came of it.
pub struct Attempt {
    pub choice: Move,
    /// The move was made, or refused, or met an error in the rules.
    pub outcome: Result<Successor, Stop>,
    /// Its steps and jumps, as far as it got. It is empty unless `Attempts::with_legs` asked for them.
    pub legs: Vec<Leg>,
}

/// Where a move leads.
#[derive(Debug, PartialEq)]
pub struct Successor {
    pub cost: u64,
    pub next: State,
}

impl Attempt {
    /// The state after the move, if it was made.
    pub fn next(&self) -> Option<&State> {
        self.outcome.as_ref().ok().map(|successor| &successor.next)
    }

    /// Whether it was made, and led away from the state in which it was tried.
    pub fn changes(&self, state: &State) -> bool {
        self.next().is_some_and(|next| next != state)
    }

    /// The legs that the move made itself, without those of `after` blocks.
    pub fn direct_legs(&self) -> impl Iterator<Item = &Leg> {
        self.legs.iter().filter(|leg| !leg.is_reaction)
    }

    /// The error in the rules that it met, if any.
    pub fn fault(&self) -> Option<Stop> {
        self.outcome.as_ref().err().copied().filter(Stop::is_fault)
    }
}

/// The moves of a state in the order of the tie-break. Each is made when it is asked for.
pub struct Attempts<'a, 'w, 'l> {
    machine: &'a mut Machine<'w, 'l>,
    from: &'a State,
    choices: std::vec::IntoIter<Move>,
    /// What cut the list of moves short: an error in the domain of a parameter, or a limit.
    /// The moves that were listed before it are still tried.
    pub cut_short: Option<Stop>,
    wants_legs: bool,
    /// A refused move leaves its copy of the state here, so that the next allocates nothing.
    scratch: State,
}

impl<'w, 'l> Machine<'w, 'l> {
    pub fn attempts<'a>(&'a mut self, from: &'a State) -> Attempts<'a, 'w, 'l> {
        let mut choices = Vec::new();
        let cut_short = self.choices(from, &mut choices).err();
        let choices = choices.into_iter();
        let scratch = State::default();
        Attempts { machine: self, from, choices, cut_short, wants_legs: false, scratch }
    }

    /// Each move that a state allows, and where it leads. It stops at the first error in the rules.
    pub fn successors(&mut self, state: &State) -> Result<Vec<(Move, u64, State)>, Stop> {
        let attempts = self.attempts(state);
        if let Some(stop) = attempts.cut_short {
            return Err(stop);
        }
        let mut successors = Vec::new();
        for Attempt { choice, outcome, .. } in attempts {
            match outcome {
                Ok(Successor { cost, next }) => successors.push((choice, cost, next)),
                Err(stop) if stop.is_refusal() => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(successors)
    }
}

impl<'w, 'l> Attempts<'_, 'w, 'l> {
    /// Has each attempt say how the pieces went.
    pub fn with_legs(self) -> Self {
        Self { wants_legs: true, ..self }
    }

    /// How many moves are still to be tried.
    pub fn left(&self) -> usize {
        self.choices.len()
    }

    pub fn machine(&self) -> &Machine<'w, 'l> {
        self.machine
    }

    /// Takes back a successor that is no longer needed, so that the next attempt allocates nothing.
    pub fn recycle(&mut self, successor: Successor) {
        self.scratch = successor.next;
    }

    /// Tries the next move that is wanted. Those before it are passed over without being made.
    pub fn next_where(&mut self, is_wanted: impl FnMut(&Move) -> bool) -> Option<Attempt> {
        let choice = self.choices.find(is_wanted)?;
        self.scratch.clone_from(self.from);
        let (made, legs) = if self.wants_legs {
            self.machine.trace(&choice, &mut self.scratch)
        } else {
            (self.machine.make(&choice, &mut self.scratch), Vec::new())
        };
        let outcome = match made {
            Ok(cost) => Ok(Successor { cost, next: std::mem::take(&mut self.scratch) }),
            Err(stop) => Err(stop),
        };
        Some(Attempt { choice, outcome, legs })
    }
}

impl Iterator for Attempts<'_, '_, '_> {
    type Item = Attempt;

    fn next(&mut self) -> Option<Attempt> {
        self.next_where(|_| true)
    }
}
