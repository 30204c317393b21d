//! How paths through the rules narrow, split and join.

use super::translator::{Path, Purpose, Reachable, Translator, Unreachable};
use crate::compile::task::Term;

impl Translator<'_> {
    /// Goes on with the lanes where a flag is set.
    pub fn narrow(&mut self, flag: Term) -> Reachable<()> {
        self.path.live = self.circuit.and(self.path.live, flag);
        if self.path.live == Term::FALSE || self.circuit.has_failed {
            Err(Unreachable)
        } else {
            Ok(())
        }
    }

    /// Refuses the move where a flag is not set.
    pub fn require(&mut self, flag: Term) -> Reachable<()> {
        if self.is_strict { self.require_or_fall_back(flag) } else { self.narrow(flag) }
    }

    /// The rules have an error where a flag is not set. The plain evaluator finds it again.
    pub fn require_or_fall_back(&mut self, flag: Term) -> Reachable<()> {
        match (self.is_out_of_order, self.purpose) {
            (true, _) => self.doubt_unless(flag),
            (_, Purpose::Outline) => self.note_error_unless(flag),
            _ => self.fall_back_unless(flag),
        }
    }

    fn note_error_unless(&mut self, flag: Term) -> Reachable<()> {
        let failing = self.circuit.and_not(self.path.live, flag);
        if failing != Term::FALSE {
            self.found.errors.insert(failing);
        }
        self.narrow(flag)
    }

    /// Where a flag is not set, the task cannot tell what the move does.
    pub fn doubt_unless(&mut self, flag: Term) -> Reachable<()> {
        if flag != Term::TRUE {
            self.doubts += 1;
            self.lose_sight_of_pieces();
        }
        self.fall_back_unless(flag)
    }

    /// Some lanes go on in the evaluator, through statements that may never have been translated.
    /// So the steps that were seen no longer prove where a piece can go.
    pub fn lose_sight_of_pieces(&mut self) {
        self.found.mobility.is_partial = true;
    }

    fn fall_back_unless(&mut self, flag: Term) -> Reachable<()> {
        let failing = self.circuit.and_not(self.path.live, flag);
        self.fallback = self.circuit.or(self.fallback, failing);
        if flag == Term::FALSE { Err(Unreachable) } else { Ok(()) }
    }

    pub fn strictly<T>(&mut self, work: impl FnOnce(&mut Self) -> Reachable<T>) -> Reachable<T> {
        let was = std::mem::replace(&mut self.is_strict, true);
        let result = work(self);
        self.is_strict = was;
        result
    }

    /// Runs `work` for the lanes where a flag is set. The other lanes wait, and then all that
    /// were not refused go on together. `None` if none came through `work`.
    pub fn only_where<T>(
        &mut self,
        flag: Term,
        work: impl FnOnce(&mut Self) -> Reachable<T>,
    ) -> Reachable<Option<T>> {
        match flag {
            Term::FALSE => return Ok(None),
            Term::TRUE => return work(self).map(Some),
            _ => {}
        }
        let before = self.path.clone();
        let scope = self.scope();
        let entered = self.narrow(flag).map(|()| self.path.live);
        let result = entered.and_then(|entered| Ok((entered, work(self)?)));
        self.return_to(scope);
        let Ok((entered, value)) = result else {
            self.path = before;
            let others = self.circuit.not(flag);
            return self.narrow(others).map(|()| None);
        };
        self.merge(&before, flag, true);
        self.path.live = if self.path.live == entered {
            before.live
        } else {
            let waiting = self.circuit.and_not(before.live, flag);
            self.circuit.or(waiting, self.path.live)
        };
        Ok(Some(value))
    }

    /// Runs one of two things in each lane.
    pub fn branch<T>(
        &mut self,
        flag: Term,
        then: impl FnOnce(&mut Self) -> Reachable<T>,
        otherwise: impl FnOnce(&mut Self) -> Reachable<T>,
    ) -> Reachable<(Option<T>, Option<T>)> {
        if let Term::Const(truth) = flag {
            return Ok(if truth != 0 {
                (Some(then(self)?), None)
            } else {
                (None, Some(otherwise(self)?))
            });
        }
        let before = self.path.clone();
        let first = self.only_where(flag, then)?;
        // The second arm starts from the state as it was, which keeps its terms simple.
        let restart = Path { live: self.path.live, ..before.clone() };
        let after_first = std::mem::replace(&mut self.path, restart);
        let others = self.circuit.not(flag);
        let second = self.only_where(others, otherwise)?;
        for ((now, was), first) in
            self.path.state.iter_mut().zip(before.state).zip(after_first.state)
        {
            *now = if *now == was {
                first
            } else if first == was {
                *now
            } else {
                self.circuit.select(flag, first, *now)
            };
        }
        for (index, (was, first)) in before.locals.into_iter().zip(after_first.locals).enumerate() {
            self.path.locals[index] = match self.path.locals[index].clone() {
                now if now.is(&was) => first,
                now if first.is(&was) => now,
                now => self.either(flag, first, now),
            };
        }
        if first.is_none() && second.is_none() { Err(Unreachable) } else { Ok((first, second)) }
    }

    /// Chooses by a flag between this path's state and locals, and another's.
    pub fn merge(&mut self, other: &Path, flag: Term, is_own_where_set: bool) {
        for (own, &theirs) in self.path.state.iter_mut().zip(&other.state) {
            let (a, b) = if is_own_where_set { (*own, theirs) } else { (theirs, *own) };
            *own = self.circuit.select(flag, a, b);
        }
        for (index, theirs) in other.locals.iter().take(self.path.locals.len()).cloned().enumerate()
        {
            let own = self.path.locals[index].clone();
            let (a, b) = if is_own_where_set { (own, theirs) } else { (theirs, own) };
            self.path.locals[index] = self.either(flag, a, b);
        }
    }

    /// Takes in a path whose lanes are all different from this one's.
    fn join(&mut self, other: &Path) {
        self.merge(other, other.live, false);
        self.path.live = self.circuit.or(self.path.live, other.live);
    }

    /// Runs `otherwise`, from the state as it is now, in the lanes that `body` refuses.
    pub fn try_first(
        &mut self,
        body: impl FnOnce(&mut Self) -> Reachable<()>,
        otherwise: impl FnOnce(&mut Self) -> Reachable<()>,
    ) -> Reachable<()> {
        let before = self.path.clone();
        let exits = self.exits.len();
        let was_strict = std::mem::take(&mut self.is_strict);
        let is_through = body(self).is_ok();
        self.is_strict = was_strict;
        let through = Some(std::mem::replace(&mut self.path, before)).filter(|_| is_through);
        let kept = through
            .iter()
            .chain(&self.exits[exits..])
            .fold(Term::FALSE, |any, path| self.circuit.or(any, path.live));
        let refused = self.circuit.not(kept);
        match (through, self.narrow(refused).and_then(|()| otherwise(self))) {
            (Some(through), Ok(())) => self.join(&through),
            (Some(through), Err(Unreachable)) => self.path = through,
            (None, result) => return result,
        }
        Ok(())
    }

    /// Runs the rounds of a loop, and then joins every path that left it.
    pub fn looping(&mut self, rounds: impl FnOnce(&mut Self) -> Reachable<()>) -> Reachable<()> {
        let outer = std::mem::take(&mut self.exits);
        let scope = self.scope();
        let finished = rounds(self);
        let mut exits = std::mem::replace(&mut self.exits, outer);
        if finished.is_err() {
            self.path = exits.pop().ok_or(Unreachable)?;
        }
        self.return_to(scope);
        for exit in exits.iter().rev() {
            self.join(exit);
        }
        Ok(())
    }

    /// The lanes where a flag is not set leave the innermost loop.
    pub fn loop_on(&mut self, flag: Term) -> Reachable<()> {
        let live = self.circuit.and_not(self.path.live, flag);
        if live != Term::FALSE {
            self.exits.push(Path { live, ..self.path.clone() });
        }
        self.narrow(flag)
    }
}
