//! Proves facts by induction over the grounded cases.

use std::rc::Rc;

use super::fact::Fact;
use crate::prove::ground::{GroundCase, GroundMoves, GroundedTask};

/// A fact that may or may not be true, and the moves against which it is to be checked.
pub struct Conjecture<'m> {
    pub fact: Rc<dyn Fact>,
    pub moves: &'m GroundMoves,
}

/// The facts that have been proved of one level so far.
pub struct Checker<'c> {
    task: &'c GroundedTask<'c>,
    proved: Vec<Rc<dyn Fact>>,
}

impl<'c> Checker<'c> {
    pub fn new(task: &'c GroundedTask<'c>) -> Self {
        Self { task, proved: Vec::new() }
    }

    /// Says of each conjecture whether it is proved of every reachable state.
    ///
    /// Facts may need each other, so all are assumed at first. One that a move breaks even so is
    /// dropped, and the rest are checked again without it, until none is dropped. This is known as
    /// the Houdini algorithm.
    pub fn prove(&mut self, conjectures: &[Conjecture]) -> Vec<bool> {
        let holds_at_start = |conjecture: &Conjecture| conjecture.fact.holds_in(&self.task.start);
        let mut still_stands: Vec<bool> = conjectures.iter().map(holds_at_start).collect();
        loop {
            let mut assumed = self.proved.clone();
            for (conjecture, &stands) in conjectures.iter().zip(&still_stands) {
                if stands {
                    assumed.push(conjecture.fact.clone());
                }
            }

            let mut has_dropped_any = false;
            for (conjecture, stands) in conjectures.iter().zip(&mut still_stands) {
                if *stands && !self.is_kept(conjecture, &assumed) {
                    *stands = false;
                    has_dropped_any = true;
                }
            }
            if !has_dropped_any {
                self.proved = assumed;
                return still_stands;
            }
        }
    }

    /// Whether some reachable state may be among those of a case, for all that has been proved.
    pub fn allows(&self, case: &GroundCase) -> bool {
        !is_excluded(case, &self.proved)
    }

    /// Whether every move keeps a fact, from any state of which the assumed facts are true.
    fn is_kept(&self, conjecture: &Conjecture, assumed: &[Rc<dyn Fact>]) -> bool {
        let Conjecture { fact, moves } = conjecture;
        if fact.is_kept_by_any_move() {
            return true;
        }
        // A case lists only its changes to observed slots, so it is no evidence about any other.
        if !fact.slots().into_iter().all(|slot| moves.observes(slot)) {
            return false;
        }
        // A move that has no case might break anything.
        if !self.task.unknown_moves.iter().all(|case| is_excluded(case, assumed)) {
            return false;
        }
        moves
            .cases()
            .iter()
            .all(|case| fact.is_kept_by(case) || is_excluded(case, assumed))
    }
}

fn is_excluded(case: &GroundCase, facts: &[Rc<dyn Fact>]) -> bool {
    facts.iter().any(|fact| fact.excludes(case))
}
