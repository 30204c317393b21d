//! How paths through the rules narrow, split and join.

use super::translator::{Path, Reachable, Translator, Unreachable};
use crate::task::Term;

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

    /// Leaves the lanes where a flag is not set to the plain evaluator.
    pub fn require_or_fall_back(&mut self, flag: Term) -> Reachable<()> {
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
        let (before, locals, frame) = (self.path.clone(), self.locals.len(), self.frame);
        let entered = self.narrow(flag).map(|()| self.path.live);
        let result = entered.and_then(|entered| Ok((entered, work(self)?)));
        self.locals.truncate(locals);
        self.frame = frame;
        let Ok((entered, value)) = result else {
            self.path = before;
            let others = self.circuit.not(flag);
            return self.narrow(others).map(|()| None);
        };
        for (now, &was) in self.path.state.iter_mut().zip(&before.state) {
            *now = self.circuit.select(flag, *now, was);
        }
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
        let before = self.path.state.clone();
        let first = self.only_where(flag, then)?;
        // The second arm starts from the state as it was, which keeps its terms simple.
        let after_first = std::mem::replace(&mut self.path.state, before.clone());
        let others = self.circuit.not(flag);
        let second = self.only_where(others, otherwise)?;
        for ((now, was), first) in self.path.state.iter_mut().zip(before).zip(after_first) {
            *now = if *now == was {
                first
            } else if first == was {
                *now
            } else {
                self.circuit.select(flag, first, *now)
            };
        }
        if first.is_none() && second.is_none() { Err(Unreachable) } else { Ok((first, second)) }
    }

    /// Runs the rounds of a loop, and then joins every path that left it.
    pub fn looping(&mut self, rounds: impl FnOnce(&mut Self) -> Reachable<()>) -> Reachable<()> {
        let (outer, locals, frame) =
            (std::mem::take(&mut self.exits), self.locals.len(), self.frame);
        let finished = rounds(self);
        self.locals.truncate(locals);
        self.frame = frame;
        let mut exits = std::mem::replace(&mut self.exits, outer);
        if finished.is_err() {
            self.path = exits.pop().ok_or(Unreachable)?;
        }
        for exit in exits.into_iter().rev() {
            for (now, left) in self.path.state.iter_mut().zip(exit.state) {
                *now = self.circuit.select(exit.live, left, *now);
            }
            self.path.live = self.circuit.or(self.path.live, exit.live);
        }
        Ok(())
    }

    /// The lanes where a flag is not set leave the innermost loop.
    pub fn loop_on(&mut self, flag: Term) -> Reachable<()> {
        let live = self.circuit.and_not(self.path.live, flag);
        if live != Term::FALSE {
            self.exits.push(Path { live, state: self.path.state.clone() });
        }
        self.narrow(flag)
    }
}
