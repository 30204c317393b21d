//! Proves facts by induction over the grounded cases.

use std::rc::Rc;

use super::fact::Fact;
use crate::prove::ground::{Case, Moves};

/// A fact that may or may not be true, and the moves against which it is to be checked.
pub struct Guess<'g> {
    pub fact: Rc<dyn Fact>,
    pub moves: &'g Moves,
}

/// The facts that have been proved of one level so far.
pub struct Checker<'c> {
    /// The value of each slot at the start.
    start: &'c [usize],
    /// The states whose moves the task cannot give. Anything may follow from one of them.
    unknown: &'c [Case],
    proved: Vec<Rc<dyn Fact>>,
}

impl<'c> Checker<'c> {
    pub fn new(start: &'c [usize], unknown: &'c [Case]) -> Self {
        Self { start, unknown, proved: Vec::new() }
    }

    /// Says of each guess whether it is true of every reachable state.
    ///
    /// Facts may need each other, so all are assumed at first. One that a move breaks even so is
    /// dropped, and the rest are checked again without it, until none is dropped. This is known as
    /// the Houdini algorithm.
    pub fn prove(&mut self, guesses: &[Guess]) -> Vec<bool> {
        let mut stands: Vec<bool> =
            guesses.iter().map(|guess| guess.fact.holds_in(self.start)).collect();
        loop {
            let mut assumed = self.proved.clone();
            for (guess, _) in guesses.iter().zip(&stands).filter(|(_, stands)| **stands) {
                assumed.push(guess.fact.clone());
            }

            let mut has_dropped_any = false;
            for (guess, stands) in guesses.iter().zip(&mut stands) {
                if *stands && !self.is_kept(guess, &assumed) {
                    *stands = false;
                    has_dropped_any = true;
                }
            }
            if !has_dropped_any {
                self.proved = assumed;
                return stands;
            }
        }
    }

    /// Whether some reachable state may be among those of a case, for all that has been proved.
    pub fn allows(&self, case: &Case) -> bool {
        !is_excluded(case, &self.proved)
    }

    /// Whether every move keeps a fact, from any state of which the assumed facts are true.
    fn is_kept(&self, Guess { fact, moves }: &Guess, assumed: &[Rc<dyn Fact>]) -> bool {
        if fact.is_kept_by_any_move() {
            return true;
        }
        // A case lists only its changes to observed slots, so it is no evidence about any other.
        let sees_every_change = fact.slots().into_iter().all(|slot| moves.observes(slot));
        let knows_every_move = self.unknown.iter().all(|case| is_excluded(case, assumed));
        sees_every_change
            && knows_every_move
            && moves
                .cases()
                .iter()
                .all(|case| fact.is_kept_by(case) || is_excluded(case, assumed))
    }
}

fn is_excluded(case: &Case, facts: &[Rc<dyn Fact>]) -> bool {
    facts.iter().any(|fact| fact.excludes(case))
}
