//! Looks for any route, in turns with the search for the best one.
//!
//! Nothing here is a proof. A *finder* follows guesses to a goal and suggests a route. `shorten`
//! holds that against the rules and makes it cheaper, and the evaluator replays it. A finder that
//! meets an error in the rules, or runs out of states, just gives up: the search judges the level.

mod by_tokens;
mod goal_distance;
mod guided;
mod schedule;
mod shorten;

use std::sync::Arc;

pub use schedule::FindingSchedule;

use super::compiled_level::CompiledLevel;
use super::solver::Solver;
use crate::base::limits::Limit;
use crate::search::algorithm::{Greedy, Layers, Verdict, search};
use crate::search::{Estimator, Indexing};
use by_tokens::TokenFinder;
use goal_distance::GoalDistance;
use guided::{GuidedSpace, Guides};
use shorten::{Neighbourhood, Suggestion};

/// Once there is a route, a cheaper one is looked for by weighted A*, with each of these in turn.
const WEIGHTS: [f64; 4] = [4.0, 2.0, 1.5, 1.2];
/// A new route is shortened for as long as it took to find, and for at least this much work.
const LEAST_SHORTENING: u64 = 4000;
/// The work that a neighbourhood adds to each state, which it searches several times.
const WORK_TO_SHORTEN: u64 = 4;

/// The finders of one compiled level, and the best that they have found.
pub struct Finding<'c, 'w> {
    level: &'c CompiledLevel<'w>,
    /// The bound that the search runs under.
    bound: Option<Arc<dyn Estimator>>,
    /// It is made for the first turn. The inner one is `None` if even the goal has no circuit.
    goal: Option<Option<Arc<GoalDistance>>>,
    pub by_tokens: TokenFinder,
    greedy: Option<Box<Greedy<GuidedSpace<'w>>>>,
    /// How many greedy searches have ended under this bound. The first has no weight.
    searches_ended: usize,
    best: Option<Neighbourhood<'w>>,
    /// All the work that it has been given.
    work: u64,
}

impl<'c, 'w> Finding<'c, 'w> {
    pub fn new(level: &'c CompiledLevel<'w>) -> Self {
        Self {
            level,
            bound: None,
            goal: None,
            by_tokens: TokenFinder::default(),
            greedy: None,
            searches_ended: 0,
            best: None,
            work: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        let searching = self.greedy.as_ref().map_or(0, |greedy| greedy.bytes());
        searching + self.by_tokens.bytes() + self.best.as_ref().map_or(0, Neighbourhood::bytes)
    }

    /// Begins again with a better guide.
    pub fn follow(&mut self, bound: Arc<dyn Estimator>) {
        self.bound = Some(bound);
        self.greedy = None;
        self.searches_ended = self.searches_ended.min(usize::from(self.best.is_some()));
    }

    /// Whether more turns would find nothing new.
    pub fn is_spent(&self) -> bool {
        let searches = if self.best.is_some() { 1 + WEIGHTS.len() } else { 1 };
        self.searches_ended >= searches
            && !matches!(self.by_tokens, TokenFinder::Going(_))
            && self.best.as_ref().is_none_or(Neighbourhood::is_closed)
    }

    /// Does about so much work, and tells the solver of any cheaper route. The search holds `held`
    /// bytes meanwhile. Only time and an interrupt end the work of the whole level.
    pub fn take_turn(
        &mut self,
        solver: &mut Solver<'w>,
        work: u64,
        held: u64,
    ) -> Result<(), Limit> {
        let began = solver.budget.elapsed();
        self.work = self.work.saturating_add(work);
        let turn = self.find_and_shorten(solver, work, held);
        solver.stats.finding.get_or_insert_default().time += solver.budget.elapsed() - began;
        if turn != Err(Limit::Memory) {
            return turn;
        }
        // The search may yet have room for its proof.
        self.by_tokens = TokenFinder::Spent;
        self.greedy = None;
        self.best = None;
        self.searches_ended = usize::MAX;
        Ok(())
    }

    fn find_and_shorten(
        &mut self,
        solver: &mut Solver<'w>,
        work: u64,
        held: u64,
    ) -> Result<(), Limit> {
        if self.best.is_some() {
            self.by_tokens = TokenFinder::Spent;
        }
        let held_for_greedy = held + self.greedy.as_ref().map_or(0, |greedy| greedy.bytes());
        if let Some(route) = self.by_tokens.take_turn(solver, work, held_for_greedy)? {
            self.adopt(solver, &route, held_for_greedy)?;
            if self.best.is_some() {
                solver.stats.finding.get_or_insert_default().is_by_tokens = true;
                return self.shorten(solver, held);
            }
        }

        let held = held + self.by_tokens.bytes();
        let held_for_route = held + self.best.as_ref().map_or(0, Neighbourhood::bytes);
        if let Some(path) = self.search_greedily(solver, work, held_for_route)? {
            self.adopt(solver, &path, held_for_route)?;
        }
        self.shorten(solver, held)
    }

    /// Goes on with the greedy search. Returns the states of its route, if it has found one.
    fn search_greedily(
        &mut self,
        solver: &mut Solver<'w>,
        work: u64,
        held: u64,
    ) -> Result<Option<Vec<Vec<u64>>>, Limit> {
        let guides = self.guides();
        let state_work = self.level.state_work() + guides.work();
        let Some(mut greedy) = self.greedy.take().or_else(|| self.next_search(guides)) else {
            return Ok(None);
        };
        let found = solver.stats.finding.get_or_insert_default();
        let verdict = solver.budget.apart(held, |budget| {
            budget.pause_at = work / state_work;
            let verdict = search(&mut *greedy, budget);
            found.states += budget.states;
            verdict
        })?;
        if verdict == Verdict::Paused {
            self.greedy = Some(greedy);
            return Ok(None);
        }
        self.searches_ended += 1;
        let words_of = |state| greedy.space().packed.words([state].into_iter());
        let path = greedy.path().into_iter().skip(1).map(words_of).collect();
        Ok(matches!(verdict, Verdict::Won(_)).then_some(path))
    }

    fn guides(&mut self) -> Guides {
        let goal_distance = || Some(Arc::new(GoalDistance::new(self.level.task_for_goal()?)));
        let goal = self.goal.get_or_insert_with(goal_distance).clone();
        Guides { bound: self.bound.clone(), goal }
    }

    /// `None` if no search is left that could find more than those before it.
    fn next_search(&self, guides: Guides) -> Option<Box<Greedy<GuidedSpace<'w>>>> {
        let weight = match self.searches_ended.checked_sub(1) {
            None => None,
            Some(index) => Some(*WEIGHTS.get(index).filter(|_| self.best.is_some())?),
        };
        let layout = self.level.rules.layout.clone();
        let space = GuidedSpace::new(self.level.space(Indexing::Hashed), layout, guides);
        Some(Box::new(match weight {
            None => Greedy::diving(space),
            Some(weight) => Greedy::weighted(space, weight),
        }))
    }

    /// Takes up a suggested route, if it wins and is the cheapest so far.
    fn adopt(
        &mut self,
        solver: &mut Solver<'w>,
        suggestion: &dyn Suggestion,
        held: u64,
    ) -> Result<(), Limit> {
        let space = self.level.space(Indexing::Hashed);
        let along = |budget: &mut _| Neighbourhood::along(suggestion, space, budget);
        let Some(new) = solver.budget.apart(held, along)? else { return Ok(()) };
        if self.best.as_ref().is_none_or(|best| new.cost() < best.cost()) {
            report(solver, &new);
            self.best = Some(new);
        }
        Ok(())
    }

    /// Widens the neighbourhood of the best route as far as the work so far pays for.
    fn shorten(&mut self, solver: &mut Solver<'w>, held: u64) -> Result<(), Limit> {
        let held = held + self.greedy.as_ref().map_or(0, |greedy| greedy.bytes());
        let Some(best) = &mut self.best else { return Ok(()) };
        let state_work = self.level.state_work() + WORK_TO_SHORTEN;
        let most_states = self.work.max(LEAST_SHORTENING) / state_work;
        loop {
            let states_before = best.states;
            let has_widened =
                solver.budget.apart(held, |budget| best.widen(most_states, budget))?;
            if !has_widened {
                return Ok(());
            }
            solver.stats.finding.get_or_insert_default().states += best.states - states_before;
            report(solver, best);
        }
    }
}

/// Has the evaluator replay a route, and gives it to the solver, if it is the cheapest so far.
fn report(solver: &mut Solver, found: &Neighbourhood) {
    if solver.cost_to_beat().is_none_or(|cost| found.cost() < cost)
        && let Some(route) = found.route(solver.replay_from_start())
    {
        solver.note_route(route);
    }
}
