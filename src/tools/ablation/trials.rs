//! Solves a level without each of its ingredients in turn.

use super::budget::{TrialBudget, states_without_a_kernel};
use super::effect::{CostRange, Effect};
use super::ingredient::Ingredient;
use super::inventory;
use crate::base::limits::{Limit, Limits, Stopped};
use crate::compile::{Thresholds, compact_world};
use crate::language::eval::{Machine, World, write_move};
use crate::language::model::{Level, Route};
use crate::solve::{Answer, Outcome, Request, Stats, solve};

/// Once the budget is spent, so many more members are tried by playing the solution without them.
const MOST_REPLAYS: usize = 64;

/// How a level fares without one ingredient.
pub struct Contribution {
    pub ingredient: Ingredient,
    pub effect: Effect,
}

/// A solved level, with which the lesser ones are compared.
#[derive(Clone, Copy)]
pub struct Baseline<'a> {
    pub world: &'a World<'a>,
    /// A best solution.
    pub route: &'a Route,
    /// How many states it has, or how many it took to solve it.
    pub states: u64,
    /// Those of the search that solved it.
    pub stats: &'a Stats,
}

struct AblationTrials<'a> {
    baseline: Baseline<'a>,
    limits: &'a Limits,
    states_without_a_kernel: u64,
    replays_left: usize,
    take: &'a mut dyn FnMut(Contribution),
    stopped: Option<Stopped>,
}

/// Gives `take` what each move, group, named piece, tag, kind of tile and member contributes. It
/// returns the limit that has left a figure unknown, if that was one of `limits` and not the budget.
pub fn contributions(
    baseline: Baseline,
    limits: &Limits,
    take: &mut dyn FnMut(Contribution),
) -> Option<Stopped> {
    let level = baseline.world.level;
    let budget = TrialBudget::new(baseline.world, baseline.states, limits);
    let mut trials = AblationTrials::new(baseline, limits, take);
    trials.run((0..level.rules.moves.len()).map(Ingredient::Move).collect(), None);
    trials.run(inventory::things(level), Some(budget));
    trials.run(inventory::members(level, baseline.route), Some(budget));
    trials.stopped
}

/// The names of the groups and tags without which a level is proved to cost the same. It takes a few
/// times as long as solving the level does.
pub fn idle_names(level: &Level, limits: &Limits) -> Result<Vec<String>, Limit> {
    let world = &compact_world(level);
    let answer = solve(world, Request::ROUTE, limits);
    let route = match &answer.outcome {
        Outcome::Solved(solution) => &solution.route,
        Outcome::Stopped(stopped) => return Err(stopped.limit),
        Outcome::Found(_) | Outcome::Unsolvable(_) | Outcome::Error(_) => return Ok(Vec::new()),
    };
    let baseline = Baseline { world, route, states: answer.stats.states, stats: &answer.stats };
    let mut idle = Vec::new();
    let mut take = |Contribution { ingredient, effect }| {
        if effect == Effect::Same {
            idle.push(ingredient.name(level));
        }
    };
    let mut trials = AblationTrials::new(baseline, limits, &mut take);
    trials.run(
        inventory::groups_and_tags(level),
        Some(TrialBudget::new(baseline.world, baseline.states, limits)),
    );
    if let Some(stopped) = trials.stopped {
        return Err(stopped.limit);
    }
    Ok(idle)
}

impl<'a> AblationTrials<'a> {
    fn new(
        baseline: Baseline<'a>,
        limits: &'a Limits,
        take: &'a mut dyn FnMut(Contribution),
    ) -> Self {
        Self {
            baseline,
            limits,
            states_without_a_kernel: states_without_a_kernel(
                baseline.world,
                baseline.stats,
                limits,
            ),
            replays_left: MOST_REPLAYS,
            take,
            stopped: None,
        }
    }

    /// Without a budget, each search has only the limits.
    fn run(&mut self, ingredients: Vec<Ingredient>, mut budget: Option<TrialBudget>) {
        for ingredient in ingredients {
            // A limit on one search leaves the others worth trying, but one on the whole run does not.
            if let Err(limit) = self.limits.look() {
                self.stopped.get_or_insert(self.limits.status.stopped(limit));
                return;
            }
            let effect = match &mut budget {
                Some(budget) => self.try_within(&ingredient, budget),
                None => self.try_without(&ingredient, self.limits).0,
            };
            if let Effect::Unsettled(CostRange { stopped, .. }) = effect
                && (budget.is_none() || stopped.limit != Limit::States)
            {
                // The costs that this search ruled out are those of another level.
                self.stopped = Some(Stopped { ruled_out: None, ..stopped });
            }
            (self.take)(Contribution { ingredient, effect });
        }
    }

    fn try_within(&mut self, ingredient: &Ingredient, budget: &mut TrialBudget) -> Effect {
        let Some(most) = budget.begin_search() else {
            return self.try_by_replay(ingredient).unwrap_or(Effect::Untried);
        };
        let limits = Limits { is_repeatable: true, ..self.limits.at_most_states(most) };
        let (effect, states) = self.try_without(ingredient, &limits);
        budget.spend(states);
        effect
    }

    /// Most members are in the solution's way, so that it is shorter without them. That they are not
    /// idle then needs no search.
    fn try_by_replay(&mut self, ingredient: &Ingredient) -> Option<Effect> {
        let Ingredient::Member(_) = ingredient else { return None };
        self.replays_left = self.replays_left.checked_sub(1)?;
        let lesser = ingredient.erased_from(self.baseline.world.level)?;
        let most = cost_of_win(&compact_world(&lesser), self.baseline.route, self.limits);
        let stopped = Stopped { limit: Limit::States, ruled_out: None, states: 0 };
        Some(Effect::Unsettled(CostRange { stopped, most }))
    }

    /// The effect of taking an ingredient away, and how many states were seen to tell that.
    fn try_without(&self, ingredient: &Ingredient, limits: &Limits) -> (Effect, u64) {
        let Baseline { world, route, .. } = self.baseline;
        let Some(lesser) = ingredient.erased_from(world.level) else {
            let lacks_ground = matches!(ingredient, Ingredient::Tiles(_))
                && world.level.symbol_kinds().ground.is_none();
            return (if lacks_ground { Effect::Groundless } else { Effect::Meaningless }, 0);
        };
        let lesser = compact_world(&lesser);
        let answer = self.best_cost(&lesser, limits);
        let is_won = || Machine::within(&lesser, limits).is_goal(&lesser.start()) == Ok(true);
        let effect = match answer.outcome {
            Outcome::Solved(solution) => match Effect::of_cost(solution.cost, route.cost) {
                Effect::Cheaper(0) if is_won() => Effect::WonAtStart,
                effect => effect,
            },
            Outcome::Unsolvable(_) => Effect::Unsolvable,
            Outcome::Error(_) => Effect::Faulty,
            Outcome::Stopped(stopped) => {
                Effect::Unsettled(CostRange { stopped, most: cost_of_win(&lesser, route, limits) })
            }
            Outcome::Found(_) => unreachable!("the best cost was demanded"),
        };
        (effect, answer.stats.states)
    }

    fn best_cost(&self, lesser: &World, limits: &Limits) -> Answer {
        let most = self.states_without_a_kernel;
        if most > 0 {
            let thresholds = Thresholds { bits_for_kernel: u64::MAX, ..Thresholds::USUAL };
            let request = Request { thresholds, ..Request::COST };
            let answer = solve(lesser, request, &limits.at_most_states(most));
            let may_go_further = limits.states.is_none_or(|states| states > most);
            if !may_go_further || !matches!(answer.outcome, Outcome::Stopped(_)) {
                return answer;
            }
        }
        solve(lesser, Request::COST, limits)
    }
}

/// What the moves of another level's route cost until they win this one, if they do. Pieces have
/// other numbers here, so a move is known by its text. One that cannot be made is left out.
fn cost_of_win(world: &World, route: &Route, limits: &Limits) -> Option<u64> {
    let mut machine = Machine::within(world, limits);
    let mut state = world.start();
    let mut choices = Vec::new();
    let mut cost: u64 = 0;
    for taken in route.moves() {
        machine.choices(&state, &mut choices).ok()?;
        machine.heed_limits(choices.len()).ok()?;
        let is_taken = |choice: &&_| write_move(world.level, &state, choice) == taken.text;
        let Some(choice) = choices.iter().find(is_taken) else { continue };
        let mut next = state.clone();
        let Ok(move_cost) = machine.make(choice, &mut next) else { continue };
        state = next;
        cost = cost.checked_add(move_cost)?;
        if machine.is_goal(&state).ok()? {
            return Some(cost);
        }
    }
    None
}
