//! Tries the moves of the states that a search has seen, to say what refused them.

use foldhash::HashSet;

use crate::base::diagnostic::Span;
use crate::base::limits::{Limit, Limits};
use crate::language::eval::{Machine, Stop, World, write_move};
use crate::language::model::{Move, State};

/// Once every move has been made, only this many more attempts look for unforeseen refusals.
const MOST_SPARE_ATTEMPTS: usize = 100_000;
const MOST_UNFORESEEN: usize = 5;

/// A move that no reachable state allows.
pub struct Impossible {
    pub name: String,
    /// The attempt that got furthest. `None` if the move never had values for its parameters.
    pub refusal: Option<Refusal>,
}

/// A move as it is written, and what refused it.
pub type Refusal = (String, Stop);

pub(super) struct Refusals<'w, 'l> {
    machine: Machine<'w, 'l>,
    /// By rule; `None` once that move has been made.
    impossible: Vec<Option<Impossible>>,
    /// The first of each rule at each place, after that rule's number.
    unforeseen: Vec<(usize, Refusal)>,
    /// The rules and places of those.
    noted: HashSet<(usize, Span)>,
    unmade: usize,
    spare_attempts: usize,
    choices: Vec<Move>,
    next: State,
}

impl<'w, 'l> Refusals<'w, 'l> {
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
            choices: Vec::new(),
            next: State::default(),
        }
    }

    pub fn wants_more(&self) -> bool {
        self.unmade > 0 || self.spare_attempts > 0
    }

    /// A limit leaves it open whether a move is possible.
    fn give_up(&mut self) {
        self.impossible.fill_with(|| None);
        self.unmade = 0;
        self.spare_attempts = 0;
    }

    pub fn try_in(&mut self, state: &State) {
        if self.try_each(state).is_err() {
            self.give_up();
        }
    }

    fn try_each(&mut self, state: &State) -> Result<(), Limit> {
        // The search has shown that no state has an error.
        _ = self.machine.choices(state, &mut self.choices);
        let level = self.machine.level;
        for choice in &self.choices {
            let Move::Rule(rule, _) = *choice else { continue };
            if self.impossible[rule].is_none() && self.spare_attempts == 0 {
                continue;
            }
            self.next.clone_from(state);
            let made = self.machine.make(choice, &mut self.next);
            self.machine.heed_limits(1)?;
            let Err(stop) = made else {
                self.unmade -= usize::from(self.impossible[rule].take().is_some());
                continue;
            };
            if stop.is_unforeseen() && self.noted.insert((rule, stop.span)) {
                self.unforeseen.push((rule, (write_move(level, state, choice), stop)));
            }
            if let Some(Impossible { refusal, .. }) = &mut self.impossible[rule]
                && refusal.as_ref().is_none_or(|(_, best)| stop.is_later_than(best))
            {
                *refusal = Some((write_move(level, state, choice), stop));
            }
        }
        self.spare_attempts = self.spare_attempts.saturating_sub(self.choices.len() + 1);
        self.machine.heed_limits(1)
    }

    /// The moves that were never made, and the unforeseen refusals that those do not show.
    pub fn finish(mut self) -> (Vec<Impossible>, Vec<Refusal>) {
        let shown = |rule: usize| Some(self.impossible[rule].as_ref()?.refusal.as_ref()?.1.span);
        self.unforeseen
            .retain(|(rule, (_, stop))| shown(*rule) != Some(stop.span));
        let unforeseen = self
            .unforeseen
            .into_iter()
            .map(|(_, refusal)| refusal)
            .take(MOST_UNFORESEEN);
        (self.impossible.into_iter().flatten().collect(), unforeseen.collect())
    }
}
