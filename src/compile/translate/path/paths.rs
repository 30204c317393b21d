//! How paths through the rules narrow, split and join.
//!
//! The evaluator takes one way through a rule for one state. The translation takes every way, for
//! all states at once, and each way has a flag that says which states take it. Those states are its
//! *lanes*. A lane can stop in two ways. If the move is *refused*, the lane just leaves the path.
//! If the circuit cannot give the move, the lane *falls back*, and is left to the evaluator.
//! (A search first tries bytecode in its place.)

use std::mem;

use super::locals::{LocalBinding, LocalBindings};
use super::state::{MotionStamp, SymbolicState};
use crate::compile::task::Term;
use crate::compile::translate::circuit::{Circuit, Reachable, Unreachable};
use crate::compile::translate::value::{Selector, Symbolic, ValueLayer};
use crate::language::model::BodyId;

/// One way through the rules.
#[derive(Clone)]
pub(super) struct Path {
    /// Set in the lanes that take this way.
    pub live: Term,
    pub state: SymbolicState,
    /// The values of the locals that can be assigned, oldest first.
    pub locals: Vec<Symbolic>,
}

/// The path that is being translated, and what has become of the lanes that have left it.
pub struct Paths<'c> {
    pub(super) circuit: &'c Circuit,
    selector: Selector<'c>,
    /// The state before the move.
    pub(super) initial: SymbolicState,
    pub(super) current: Path,
    /// The paths that have left the innermost loop.
    pub(super) exits: Vec<Path>,
    bindings: LocalBindings,
    /// Set in the lanes that are left to the evaluator.
    pub(super) fallback: Term,
    /// The same lanes, by their reason: flags for those where the rules have an error, and for
    /// those that may have none.
    pub(super) errors: Vec<Term>,
    pub(super) unknown: Vec<Term>,
    /// Whether a refusal is an error in the rules, as it is in the goal.
    is_strict: bool,
    /// Whether this is work that the evaluator, which goes in order, might never come to.
    is_speculative: bool,
    /// Whether this is inside a `together`, so that solid pieces may share a cell.
    pub(super) is_together: bool,
    /// How often lanes that may have no error at all were left to the evaluator.
    pub(super) escapes: usize,
    /// Whether the evaluator may take such lanes through statements that were never translated.
    pub(super) has_unseen_statements: bool,
}

/// What each arm of a branch has given. At least one of them has given something.
pub struct Arms<T> {
    pub then: Option<T>,
    pub otherwise: Option<T>,
}

/// How far the translation had got, before some work that may come to nothing.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    needed_ops: usize,
    fallback: Term,
}

/// The current path.
impl<'c> Paths<'c> {
    pub fn new(values: ValueLayer<'c>, initial: SymbolicState) -> Self {
        Self {
            circuit: values.circuit,
            selector: values.selector,
            current: Path { live: Term::TRUE, state: initial.clone(), locals: Vec::new() },
            initial,
            exits: Vec::new(),
            bindings: LocalBindings::default(),
            fallback: Term::FALSE,
            errors: Vec::new(),
            unknown: Vec::new(),
            is_strict: false,
            is_speculative: false,
            is_together: false,
            escapes: 0,
            has_unseen_statements: false,
        }
    }

    /// Starts a new path in some lanes, from the state before the move.
    pub fn restart(&mut self, live: Term) {
        self.current.live = live;
        self.current.state.terms_mut().copy_from_slice(self.initial.terms());
        self.current.state.stamp = Some(MotionStamp::INITIAL);
        self.current.locals.clear();
    }

    pub fn live(&self) -> Term {
        self.current.live
    }

    pub fn state(&self) -> &SymbolicState {
        &self.current.state
    }

    pub fn state_mut(&mut self) -> &mut SymbolicState {
        &mut self.current.state
    }

    /// Whether a body's place or heading may differ from what it was before the move.
    pub fn has_changed(&self, body: BodyId) -> bool {
        !self.state().agrees_on(&self.initial, body)
    }

    pub fn local(&self, local: usize) -> Symbolic {
        match self.bindings.get(local) {
            LocalBinding::Fixed(value) => value.clone(),
            LocalBinding::Assignable(index) => self.current.locals[*index].clone(),
        }
    }

    /// Gives a value to a local that cannot be assigned.
    pub fn bind(&mut self, local: usize, value: Symbolic) {
        self.bindings.set(local, LocalBinding::Fixed(value));
    }

    /// Gives its first value to a local that can be assigned.
    pub fn declare(&mut self, local: usize, value: Symbolic) {
        self.bindings
            .set(local, LocalBinding::Assignable(self.current.locals.len()));
        self.current.locals.push(value);
    }

    pub fn assign(&mut self, local: usize, value: Symbolic) {
        let LocalBinding::Assignable(index) = *self.bindings.get(local) else {
            unreachable!("the checker promised a `var`")
        };
        self.current.locals[index] = value;
    }

    /// Does some work, and then drops the locals that it has declared, so that no later join or
    /// loop spends ops on them.
    pub fn dropping_locals<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.current.locals.len();
        let result = work(self);
        self.current.locals.truncate(count);
        result
    }
}

/// Refusing a move, and falling back on the evaluator.
impl Paths<'_> {
    /// Goes on with the lanes where a flag is set.
    pub fn narrow(&mut self, flag: Term) -> Reachable<()> {
        self.current.live = self.circuit.and(self.current.live, flag);
        let has_ended = self.current.live == Term::FALSE || self.circuit.budget.has_failed();
        if has_ended { Err(Unreachable) } else { Ok(()) }
    }

    /// Refuses the move where a flag is not set.
    pub fn require(&mut self, flag: Term) -> Reachable<()> {
        if self.is_strict { self.error_unless(flag) } else { self.narrow(flag) }
    }

    /// Says that the rules have an error where a flag is not set. The evaluator finds it again, and
    /// words it.
    pub fn error_unless(&mut self, flag: Term) -> Reachable<()> {
        if flag == Term::TRUE {
            return Ok(());
        }
        if self.is_speculative {
            return self.escape_unless(flag);
        }
        let failing = self.circuit.and_not(self.current.live, flag);
        if failing != Term::FALSE {
            self.errors.push(failing);
        }
        self.fall_back(failing, flag)
    }

    /// Says that the circuit cannot tell what the move does where a flag is not set, though it may
    /// well be legal there.
    pub fn escape_unless(&mut self, flag: Term) -> Reachable<()> {
        if flag != Term::TRUE {
            self.escapes += 1;
            self.has_unseen_statements = true;
        }
        let failing = self.circuit.and_not(self.current.live, flag);
        if failing != Term::FALSE {
            self.unknown.push(failing);
        }
        self.fall_back(failing, flag)
    }

    /// Leaves the lanes to the evaluator that are `failing` a flag. They stay on the path: no kernel
    /// reads what it gives for them, so it would be a waste of an op to take them off.
    fn fall_back(&mut self, failing: Term, flag: Term) -> Reachable<()> {
        self.fallback = self.circuit.or(self.fallback, failing);
        if flag == Term::FALSE { Err(Unreachable) } else { Ok(()) }
    }

    /// Does some work in which a refusal is an error.
    pub fn strictly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_strict = mem::replace(&mut self.is_strict, true);
        let result = work(self);
        self.is_strict = was_strict;
        result
    }

    /// Does some work in another order than the evaluator's. A refusal or an error in it may be one
    /// that the true order would never have met, so the evaluator decides.
    pub fn speculatively<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_speculative = mem::replace(&mut self.is_speculative, true);
        let result = self.strictly(work);
        self.is_speculative = was_speculative;
        result
    }

    /// The lanes that have fallen back since this was last asked.
    pub fn take_fallback(&mut self) -> Term {
        mem::replace(&mut self.fallback, Term::FALSE)
    }

    /// Flags for the lanes where the rules have an error, in the order in which they were met.
    pub fn errors(&self) -> &[Term] {
        &self.errors
    }

    /// Flags for the lanes that have fallen back for any other reason, since this was last asked.
    pub fn take_unknown(&mut self) -> Vec<Term> {
        mem::take(&mut self.unknown)
    }

    /// How often lanes that may have no error were left to the evaluator.
    pub fn escapes(&self) -> usize {
        self.escapes
    }

    /// Whether the evaluator may run statements that were never translated. If so, the steps that
    /// were seen do not prove where a piece can go.
    pub fn has_unseen_statements(&self) -> bool {
        self.has_unseen_statements
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { needed_ops: self.circuit.budget.needed_ops(), fallback: self.fallback }
    }

    /// Says that the result of the work since a checkpoint is not used. No kernel will have its
    /// ops then, unless the fallback needs them.
    pub fn discard_since(&self, checkpoint: Checkpoint) {
        if self.fallback == checkpoint.fallback {
            self.circuit.budget.refund_to(checkpoint.needed_ops);
        }
    }
}

/// Splitting and joining.
impl Paths<'_> {
    /// Runs `work` in the lanes where a flag is set. The other lanes wait, and then all that were
    /// not refused go on together. `None` if no lane came through `work`.
    pub fn only_where<T>(
        &mut self,
        flag: Term,
        work: impl FnOnce(&mut Self) -> Reachable<T>,
    ) -> Reachable<Option<T>> {
        if flag == Term::FALSE {
            return Ok(None);
        }
        if flag == Term::TRUE {
            return work(self).map(Some);
        }
        let before = self.current.clone();
        let entry = self.narrow(flag);
        let entered = self.current.live;
        let Ok(value) = entry.and_then(|()| work(self)) else {
            self.current = before;
            self.narrow(self.circuit.not(flag))?;
            return Ok(None);
        };
        self.rejoin(before, flag, entered);
        Ok(Some(value))
    }

    /// Takes back the lanes of `before` that waited, while those where a flag is set did some work.
    /// `entered` are the lanes that started on that work.
    fn rejoin(&mut self, before: Path, flag: Term, entered: Term) {
        let live = self.current.live;
        let worked = mem::replace(&mut self.current, before);
        self.overlay(&worked, flag);
        if live != entered {
            let waiting = self.circuit.and_not(self.current.live, flag);
            self.current.live = self.circuit.or(waiting, live);
        }
    }

    /// Runs the arm `then` in the lanes where a flag is set, and `otherwise` in the others.
    pub fn branch<A, T>(
        &mut self,
        flag: Term,
        then: A,
        otherwise: A,
        run: impl Fn(&mut Self, A) -> Reachable<T>,
    ) -> Reachable<Arms<T>> {
        if flag == Term::FALSE {
            return Ok(Arms { then: None, otherwise: Some(run(self, otherwise)?) });
        }
        if flag == Term::TRUE {
            return Ok(Arms { then: Some(run(self, then)?), otherwise: None });
        }
        let before = self.current.clone();
        let then = self.only_where(flag, |paths| run(paths, then))?;
        // The second arm starts from the state as it was, which keeps its terms simple.
        let restart = Path { live: self.current.live, ..before.clone() };
        let after_then = mem::replace(&mut self.current, restart);
        let otherwise = self.only_where(self.circuit.not(flag), |paths| run(paths, otherwise))?;
        self.merge_changes(&before, after_then, flag);
        if then.is_none() && otherwise.is_none() {
            return Err(Unreachable);
        }
        Ok(Arms { then, otherwise })
    }

    /// A three-way merge. Since `before`, `other` has changed only in the lanes where a flag is
    /// set, and the current path only in the others. So what just one has changed needs no more
    /// ops.
    fn merge_changes(&mut self, before: &Path, other: Path, flag: Term) {
        let terms = before.state.terms().iter().zip(other.state.terms());
        for (own, (&was, &theirs)) in self.current.state.terms_mut().iter_mut().zip(terms) {
            if *own == was {
                *own = theirs;
            } else if theirs != was {
                *own = self.circuit.select(flag, theirs, *own);
            }
        }
        let locals = before.locals.iter().zip(other.locals);
        for (own, (was, theirs)) in self.current.locals.iter_mut().zip(locals) {
            if own.is_identical(was) {
                *own = theirs;
            } else if !theirs.is_identical(was) {
                *own = self.selector.select(flag, theirs, own.clone());
            }
        }
    }

    /// Gives the current path another's state and locals, in the lanes where a flag is set.
    pub(super) fn overlay(&mut self, other: &Path, flag: Term) {
        for (own, &theirs) in self.current.state.terms_mut().iter_mut().zip(other.state.terms()) {
            *own = self.circuit.select(flag, theirs, *own);
        }
        for (own, theirs) in self.current.locals.iter_mut().zip(&other.locals) {
            *own = self.selector.select(flag, theirs.clone(), own.clone());
        }
    }

    /// Takes in a path that shares no lane with the current one.
    fn join(&mut self, other: &Path) {
        self.overlay(other, other.live);
        self.current.live = self.circuit.or(self.current.live, other.live);
    }

    /// Runs `body`, and then `otherwise` in the lanes that `body` has refused, from the state that
    /// those had before it.
    pub fn try_or(
        &mut self,
        body: impl FnOnce(&mut Self) -> Reachable<()>,
        otherwise: impl FnOnce(&mut Self) -> Reachable<()>,
    ) -> Reachable<()> {
        let before = self.current.clone();
        let earlier_exits = self.exits.len();
        // A refusal that is caught is no error.
        let was_strict = mem::take(&mut self.is_strict);
        let came_through = body(self).is_ok();
        self.is_strict = was_strict;
        let after_body = mem::replace(&mut self.current, before);

        // The lanes that `body` took out of a loop with `break` were not refused either.
        let mut accepted = if came_through { after_body.live } else { Term::FALSE };
        for exit in &self.exits[earlier_exits..] {
            accepted = self.circuit.or(accepted, exit.live);
        }
        let result = self.narrow(self.circuit.not(accepted)).and_then(|()| otherwise(self));
        if !came_through {
            return result;
        }
        match result {
            Ok(()) => self.join(&after_body),
            Err(Unreachable) => self.current = after_body,
        }
        Ok(())
    }

    /// Runs all the rounds of a loop, and then joins every path that has left it.
    pub fn in_loop(&mut self, rounds: impl FnOnce(&mut Self) -> Reachable<()>) -> Reachable<()> {
        let outer_exits = mem::take(&mut self.exits);
        let local_count = self.current.locals.len();
        let result = rounds(self);
        let mut exits = mem::replace(&mut self.exits, outer_exits);
        if result.is_err() {
            self.current = exits.pop().ok_or(Unreachable)?;
        }
        // A path that left from inside the body still has the body's locals.
        self.current.locals.truncate(local_count);
        for exit in exits.iter().rev() {
            self.join(exit);
        }
        Ok(())
    }

    /// The lanes where a flag is not set leave the innermost loop.
    pub fn break_unless(&mut self, flag: Term) -> Reachable<()> {
        let live = self.circuit.and_not(self.current.live, flag);
        if live != Term::FALSE {
            self.exits.push(Path { live, ..self.current.clone() });
        }
        self.narrow(flag)
    }
}
