//! The answers for the levels of one setting, in case one of them comes again.

use foldhash::HashMap;
use num_bigint::BigUint;

use crate::base::limits::{Limit, Limits, Stopped};
use crate::search::algorithm::StateId;
use crate::solve::answer::{Answer, Outcome, Request, Solution, Stats};

/// About the memory that an answer takes, besides the numbers of its cells.
const BYTES_PER_ANSWER: usize = 128;

/// All that tells apart two levels of one setting.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct LevelKey {
    start: StateId,
    cells: Vec<u16>,
}

enum KnownAnswer {
    /// The count is there if it was requested.
    Solved {
        cost: u64,
        count: Option<BigUint>,
        states: u64,
    },
    Unsolvable {
        states: u64,
    },
    /// The search was stopped by a limit of `most_states`.
    TooLarge {
        stopped: Stopped,
        most_states: u64,
    },
}

#[derive(Default)]
pub struct KnownAnswers {
    /// The key of the latest level.
    latest: LevelKey,
    by_level: HashMap<LevelKey, KnownAnswer>,
}

impl KnownAnswers {
    /// Goes on to the level that has this start, and these numbers for its cells.
    pub fn turn_to(&mut self, start: StateId, cells: impl Iterator<Item = u16>) {
        self.latest.start = start;
        self.latest.cells.clear();
        self.latest.cells.extend(cells);
    }

    /// The answer for the latest level, if it is known under such limits.
    pub fn recall(&self, request: Request, limits: &Limits) -> Option<Answer> {
        let allowed = limits.states.unwrap_or(u64::MAX);
        let (outcome, states) = match *self.by_level.get(&self.latest)? {
            KnownAnswer::Solved { cost, ref count, states } => {
                let count = if request.count { count.clone()? } else { BigUint::ZERO };
                (Outcome::Solved(Solution { cost, count, ..Solution::default() }), states)
            }
            KnownAnswer::Unsolvable { states } => (Outcome::Unsolvable(None), states),
            KnownAnswer::TooLarge { stopped, most_states } => {
                return (allowed <= most_states).then(|| stopped.into());
            }
        };
        let stats = Stats { states, ..Stats::default() };
        (states <= allowed).then_some(Answer { outcome, found: None, stats })
    }

    /// Keeps the answer for the latest level, unless another search might end otherwise.
    pub fn keep(&mut self, answer: &Answer, request: Request, limits: &Limits) {
        let states = answer.stats.states;
        let known = match (&answer.outcome, limits.states) {
            (Outcome::Solved(Solution { cost, count, .. }), _) => {
                let count = request.count.then(|| count.clone());
                KnownAnswer::Solved { cost: *cost, count, states }
            }
            (Outcome::Unsolvable(_), _) => KnownAnswer::Unsolvable { states },
            (&Outcome::Stopped(stopped), Some(most_states)) if stopped.limit == Limit::States => {
                KnownAnswer::TooLarge { stopped, most_states }
            }
            _ => return,
        };
        self.by_level.insert(self.latest.clone(), known);
    }

    pub fn bytes(&self) -> usize {
        self.by_level.len() * (BYTES_PER_ANSWER + size_of_val(&self.latest.cells[..]))
    }
}
