//! Work whose failures are dealt with only at its end: a `together`, and a condition that is read
//! before it is known whether the evaluator would read it.

use super::paths::Paths;
use super::state::SymbolicState;
use crate::compile::task::Term;
use crate::compile::translate::circuit::Reachable;

/// What a condition would come to, if the evaluator read it.
#[derive(Clone, Copy)]
pub struct TentativeFlag {
    /// It means nothing in the lanes that are failing.
    pub holds: Term,
    /// The lanes in which it would refuse the move or have an error, or the circuit cannot tell.
    pub failing: Term,
}

impl Paths<'_> {
    /// Whether solid pieces may share a cell at this point of the rules.
    pub fn is_together(&self) -> bool {
        self.is_together
    }

    /// Runs the body of a `together`. Every lane that leaves it, by `break` too, is refused unless
    /// its state passes `test`.
    pub fn together(
        &mut self,
        body: impl FnOnce(&mut Self) -> Reachable<()>,
        test: impl Fn(&SymbolicState) -> Term,
    ) -> Reachable<()> {
        let earlier_exits = self.exits.len();
        self.is_together = true;
        let result = body(self);
        self.is_together = false;
        for exit in &mut self.exits[earlier_exits..] {
            exit.live = self.circuit.and(exit.live, test(&exit.state));
        }
        result?;
        self.require(test(self.state()))
    }

    /// Works out a condition, and leaves all as it was. The caller must make those of the failing
    /// lanes escape in which the evaluator may read it.
    pub fn tentatively(
        &mut self,
        condition: impl FnOnce(&mut Self) -> Reachable<Term>,
    ) -> TentativeFlag {
        let path = self.current.clone();
        let fallback = self.take_fallback();
        let unknown = self.unknown.len();
        let escapes = self.escapes;
        let has_unseen_statements = self.has_unseen_statements;

        let holds = self.speculatively(condition).unwrap_or(Term::FALSE);
        let failing = self.fallback;

        self.current = path;
        self.fallback = fallback;
        self.unknown.truncate(unknown);
        self.escapes = escapes;
        self.has_unseen_statements = has_unseen_statements;
        TentativeFlag { holds, failing }
    }
}
