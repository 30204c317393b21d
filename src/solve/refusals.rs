//! Tries the moves of the states that a search has seen, to say what refused them.

use foldhash::HashSet;

use crate::base::diagnostic::Span;
use crate::base::limits::{Limit, Limits};
use crate::language::eval::{Machine, Stop, Why, World, write_move};
use crate::language::model::{Move, State};

/// After so many attempts, a move that has been made is not tried again to look for unforeseen
/// refusals. More might find another, but the evaluator is far slower than the search was.
const MOST_SPARE_ATTEMPTS: usize = 100_000;
/// So many unforeseen refusals are reported. More would bury the rest of the explanation.
const MOST_UNFORESEEN: usize = 5;

/// A move that no reachable state allows.
pub struct Impossible {
    pub name: String,
    /// The attempt that got furthest. `None` if the move never had values for its parameters.
    pub refusal: Option<Refusal>,
}

/// An attempt at a move, and what refused it.
pub struct Refusal {
    /// The move as it is written.
    pub attempt: String,
    pub stop: Stop,
}

/// A refusal that the author may not have meant, and the index of the rule whose move it refused.
struct Unforeseen {
    rule: usize,
    refusal: Refusal,
}

/// Is given one state after another, and keeps what they show about refused moves.
pub(super) struct RefusalFinder<'w, 'l> {
    machine: Machine<'w, 'l>,
    /// There is one for each rule. It is `None` once that move has been made.
    impossible: Vec<Option<Impossible>>,
    /// How many of those moves have not been made.
    unmade: usize,
    /// The first of each rule at each place in the source.
    unforeseen: Vec<Unforeseen>,
    /// The rules and places of those.
    noted: HashSet<(usize, Span)>,
    /// What is left of `MOST_SPARE_ATTEMPTS`.
    spare_attempts: usize,
}

impl<'w, 'l> RefusalFinder<'w, 'l> {
    pub fn new(world: &'w World<'l>, limits: &'w Limits) -> Self {
        let rules = world.level.rules.moves.iter();
        let impossible: Vec<_> = rules
            .map(|rule| Some(Impossible { name: rule.name.text.clone(), refusal: None }))
            .collect();
        Self {
            machine: Machine::within(world, limits),
            unmade: impossible.len(),
            impossible,
            unforeseen: Vec::new(),
            noted: HashSet::default(),
            spare_attempts: MOST_SPARE_ATTEMPTS,
        }
    }

    /// Whether another state could change what it has found.
    pub fn wants_more(&self) -> bool {
        self.unmade > 0 || self.spare_attempts > 0
    }

    /// Tries the moves of one state.
    pub fn try_in(&mut self, state: &State) {
        if self.try_each(state).is_err() {
            // A limit leaves it open whether any move is impossible. The level is still unsolvable.
            self.impossible.fill_with(|| None);
            self.unmade = 0;
            self.spare_attempts = 0;
        }
    }

    fn try_each(&mut self, state: &State) -> Result<(), Limit> {
        let level = self.machine.level;
        // The search has shown that no state has an error, so only a limit can cut the list short.
        // The look at the limits below then meets it too.
        let mut attempts = self.machine.attempts(state);
        let count = attempts.left();
        while let Some(attempt) = attempts.next_where(|choice| match *choice {
            Move::Rule(rule, _) => self.impossible[rule].is_some() || self.spare_attempts > 0,
            Move::Leave => false,
        }) {
            attempts.machine().heed_limits(1)?;
            let Move::Rule(rule, _) = attempt.choice else { continue };
            let stop = match attempt.outcome {
                Ok(successor) => {
                    attempts.recycle(successor);
                    if self.impossible[rule].take().is_some() {
                        self.unmade -= 1;
                    }
                    continue;
                }
                Err(Stop { why: Why::Limit(limit), .. }) => return Err(limit),
                Err(stop) => stop,
            };

            let refusal = || Refusal { attempt: write_move(level, state, &attempt.choice), stop };
            if stop.is_unforeseen() && self.noted.insert((rule, stop.span)) {
                self.unforeseen.push(Unforeseen { rule, refusal: refusal() });
            }
            if let Some(Impossible { refusal: furthest, .. }) = &mut self.impossible[rule]
                && furthest
                    .as_ref()
                    .is_none_or(|furthest| stop.is_later_than(&furthest.stop))
            {
                *furthest = Some(refusal());
            }
        }
        // A state with no move to try counts as one attempt.
        self.spare_attempts = self.spare_attempts.saturating_sub(count + 1);
        self.machine.heed_limits(1)
    }

    /// The first few unforeseen refusals, but for those that an impossible move shows already.
    pub fn take_unforeseen(&mut self) -> Vec<Refusal> {
        let shown_for = |rule: usize| {
            let furthest = self.impossible[rule].as_ref()?.refusal.as_ref()?;
            Some(furthest.stop.span)
        };
        self.unforeseen
            .drain(..)
            .filter(|found| shown_for(found.rule) != Some(found.refusal.stop.span))
            .map(|found| found.refusal)
            .take(MOST_UNFORESEEN)
            .collect()
    }

    /// The moves that were never made.
    pub fn into_impossible(self) -> Vec<Impossible> {
        self.impossible.into_iter().flatten().collect()
    }
}
