//! When the finders of routes have their turns, and how long those are.
//!
//! Turns are measured in *work*, of which a state of a blind search with a small kernel is one
//! unit. They are earned by the states of the search for the best route, so runs repeat.

use super::Finding;
use crate::base::limits::Limit;
use crate::solve::answer::Demand;
use crate::solve::indexing::NEVER;
use crate::solve::solver::Solver;

/// If any route will do, the finders do as much work as the search, but their first turn is so many
/// times as long. Most routes that a greedy search finds at all, it finds in that.
const FIRST_TURN_FACTOR: u64 = 8;
/// If the best route is wanted, they do one part in so many of it, until they have some route.
const FALLBACK_DIVISOR: u64 = 64;
/// If the user is watching, they work as if any route would do until they have one, and then do one
/// part in so many. The proof is then only a little later than it would be without them.
const WATCHED_DIVISOR: u64 = 4;
/// When a limit on states or memory has ended the search, they do one part in so many of its work.
const LAST_TURN_DIVISOR: u64 = 8;
/// Work that takes about a twentieth of a second, which no user grudges.
const SHORT_TURN: u64 = 400_000;

/// The turns of the finders during one search.
pub struct FindingSchedule {
    /// The number of states at which the next turn is due.
    pub due_at: u64,
    states_at_last_turn: u64,
    /// The work of the search so far.
    work: u64,
}

impl FindingSchedule {
    /// `state_work` is what one state of a blind search takes.
    pub fn new(solver: &Solver, state_work: u64) -> Self {
        let request = &solver.request;
        let first_work = match request.demand {
            Demand::Any | Demand::Within(_) => request.thresholds.work_for_routes,
            Demand::Best if solver.on_route.is_some() => request.thresholds.work_for_routes,
            Demand::Best if request.fallback => request.thresholds.work_for_fallback,
            Demand::Best => NEVER,
        };
        let due_at = if first_work == NEVER { NEVER } else { first_work / state_work };
        Self { due_at, states_at_last_turn: 0, work: 0 }
    }

    /// Counts the states since the last time, each of which has taken `state_work`. Returns their work.
    fn count(&mut self, states: u64, state_work: u64) -> u64 {
        let work = states
            .saturating_sub(self.states_at_last_turn)
            .saturating_mul(state_work);
        self.states_at_last_turn = states;
        self.work = self.work.saturating_add(work);
        work
    }

    /// Gives the finders the turn that a paused search has earned, if one is due. The search holds
    /// `held` bytes.
    pub fn give_turn<'w>(
        &mut self,
        finding: &mut Finding<'_, 'w>,
        solver: &mut Solver<'w>,
        state_work: u64,
        held: u64,
    ) -> Result<(), Limit> {
        let states = solver.budget.states;
        if solver.budget.states_soon() < self.due_at {
            return Ok(());
        }
        let factor = if self.work == 0 { FIRST_TURN_FACTOR } else { 1 };
        let earned = self.count(states, state_work);
        let is_watched = solver.on_route.is_some();
        let is_fallback = solver.request.demand == Demand::Best && !is_watched;
        let work = if is_fallback {
            earned / FALLBACK_DIVISOR
        } else if is_watched && solver.known.is_some() {
            earned / WATCHED_DIVISOR
        } else {
            earned.saturating_mul(factor)
        };
        finding.take_turn(solver, work, held)?;

        let has_enough = is_fallback && solver.known.is_some();
        self.due_at = if has_enough { NEVER } else { states + states / 4 + 1 };
        Ok(())
    }

    /// Gives the finders their last chance, once a limit has ended the search and freed its memory.
    pub fn give_last_turn<'w>(
        &mut self,
        finding: &mut Finding<'_, 'w>,
        solver: &mut Solver<'w>,
        state_work: u64,
        limit: Limit,
    ) -> Result<(), Limit> {
        self.count(solver.budget.states, state_work);
        // A share of a short search would find nothing, so that has what a first turn would have.
        let least_work = self.work.saturating_mul(FIRST_TURN_FACTOR).min(SHORT_TURN);
        let work = (self.work / LAST_TURN_DIVISOR).max(least_work);
        match limit {
            Limit::States | Limit::Memory => finding.take_turn(solver, work, 0),
            // They use up the time that was kept back for them, if there is any.
            Limit::Time => {
                solver.budget.keeps_time_back = false;
                while !finding.is_spent() && !solver.is_satisfied() {
                    solver.budget.limits.look()?;
                    finding.take_turn(solver, SHORT_TURN, 0)?;
                }
                Ok(())
            }
            Limit::Interrupt => Ok(()),
        }
    }
}
