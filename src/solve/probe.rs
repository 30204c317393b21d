//! Looks for the first best route depth-first, while the search by layers is on a plateau.
//!
//! Nobody knows beforehand whether a layer is the last, so the two take turns. A probe that finds no
//! goal proves nothing new: it leaves the layer's errors to the search, which also goes past it.

use super::answer::Solution;
use super::solver::Solver;
use crate::base::costs::Costs;
use crate::base::limits::Limit;
use crate::compile::Compiled;
use crate::language::eval::Replay;
use crate::language::model::Move;
use crate::search::Packed;
use crate::search::algorithm::{
    Frontier, Layers, Plateau, SearchBudget, StateId, StateSpace, Verdict, search,
};

/// On a plateau, the probe sees so many states for each that the search does.
const PROBE_SHARE: u64 = 3;

/// The probes of one search under one bound.
#[derive(Default)]
pub struct Probing<'w> {
    probe: Option<Box<Probe<'w>>>,
    /// The greatest cost for which a probe has been begun.
    cost: Option<u64>,
}

/// A depth-first search of one cost, and the part of the first best route that it has found.
struct Probe<'w> {
    plateau: Plateau<Packed<'w, 'w>>,
    replay: Replay<'w, 'w>,
    /// Whether the start is known to be on a best route.
    has_solution: bool,
    states: u64,
}

/// What a turn of a probe has come to.
enum Probed {
    Won,
    Paused,
    /// The cost is too low, or there is something that only the search can judge, such as an error.
    InVain,
}

/// Whether a probe can give what is requested. A count needs the whole layer, and with unequal costs
/// the first cheapest route may not have the fewest moves.
pub fn can_probe(solver: &Solver, rules: &Compiled) -> bool {
    rules.costs == Costs::AllOne && !solver.request.count && solver.request.list == 0
}

impl<'w> Probing<'w> {
    pub fn bytes(&self) -> u64 {
        self.probe.as_ref().map_or(0, |probe| probe.plateau.bytes())
    }

    /// Gives the probe its turn, if the paused search is on a plateau. `graph` must run under a
    /// bound, so that every error in the rules at a lower cost has been met.
    pub fn take_turn(
        &mut self,
        solver: &mut Solver<'w>,
        graph: &Frontier<Packed<'w, 'w>>,
    ) -> Result<Option<Solution>, Limit> {
        let layer = graph.latest_cost();
        if self.cost != Some(layer.cost) {
            self.probe = None;
            let factor = solver.request.thresholds.plateau_factor;
            let is_plateau = layer.states >= layer.states_before.saturating_mul(factor);
            let is_known_to_be_last = solver.cost_to_beat() == Some(layer.cost);
            if solver.budget.least_cost() != layer.cost || !(is_plateau || is_known_to_be_last) {
                return Ok(None);
            }
            self.cost = Some(layer.cost);
            self.probe = Probe::new(solver, graph.space().afresh(), layer.cost).map(Box::new);
        }
        let Some(probe) = &mut self.probe else { return Ok(None) };

        // Its states count against the limit only if it wins, so it never stops the search.
        let earned = layer.states.saturating_mul(PROBE_SHARE);
        let allowed = earned.min(solver.budget.states_left()).saturating_sub(probe.states);
        if allowed == 0 {
            return Ok(None);
        }
        let probed = solver.budget.apart(graph.bytes(), |budget| {
            budget.pause_at = allowed;
            let probed = probe.walk(budget);
            probe.states += budget.states;
            probed
        });
        match probed {
            Ok(Probed::Won) => return Ok(self.probe.take().map(|probe| probe.solution(solver))),
            Ok(Probed::Paused) => {}
            Ok(Probed::InVain) | Err(Limit::Memory) => self.probe = None,
            Err(limit) => return Err(limit),
        }
        Ok(None)
    }
}

impl<'w> Probe<'w> {
    fn new(solver: &Solver<'w>, space: Packed<'w, 'w>, cost: u64) -> Option<Self> {
        let most_spent = cost.checked_sub(space.cost_of_starting()?)?;
        let plateau = Plateau::new(space, u16::try_from(most_spent).ok()?.into());
        Some(Self { plateau, replay: solver.replay_from_start(), has_solution: false, states: 0 })
    }

    /// Makes more moves of the first best route. They are those of the true state, in the order of
    /// the tie-break, and the plateau only says which of them keeps to a best route.
    fn walk(&mut self, budget: &mut SearchBudget) -> Result<Probed, Limit> {
        if !self.has_solution {
            match search(&mut self.plateau, budget)? {
                Verdict::Won(_) => self.has_solution = true,
                Verdict::Paused => return Ok(Probed::Paused),
                Verdict::Exhausted | Verdict::Fault | Verdict::Horizon => {
                    return Ok(Probed::InVain);
                }
            }
        }
        loop {
            let Some(here) = self.plateau.space().id_of(&self.replay.state) else {
                return Ok(Probed::InVain);
            };
            if self.plateau.is_goal(here) {
                return Ok(Probed::Won);
            }
            let moved = self.make_first_best_move(here, budget)?;
            if !matches!(moved, Probed::Won) {
                return Ok(moved);
            }
        }
    }

    /// `here` is the number of the replay's state, which is on a best route.
    fn make_first_best_move(
        &mut self,
        here: StateId,
        budget: &mut SearchBudget,
    ) -> Result<Probed, Limit> {
        for (choice, to) in self.moves() {
            self.plateau.ask_about_move(here, to);
            match search(&mut self.plateau, budget)? {
                Verdict::Exhausted => {}
                Verdict::Won(_) if self.replay.make(&choice).is_ok() => return Ok(Probed::Won),
                Verdict::Paused => return Ok(Probed::Paused),
                Verdict::Won(_) | Verdict::Fault | Verdict::Horizon => break,
            }
        }
        Ok(Probed::InVain)
    }

    /// The moves of the replay's state, each with the number of the state that it leads to.
    fn moves(&mut self) -> Vec<(Move, StateId)> {
        let Replay { machine, state, .. } = &mut self.replay;
        let successors = machine.successors(state).unwrap_or_default();
        let space = self.plateau.space();
        let numbered = |(choice, _, next)| Some((choice, space.id_of(&next)?));
        successors.into_iter().filter_map(numbered).collect()
    }

    fn solution(mut self, solver: &mut Solver) -> Solution {
        let cost = solver.budget.least_cost() + solver.budget.head_start;
        let is_goal = self.replay.machine.is_goal(&self.replay.state);
        assert!(
            self.replay.route.cost == cost && is_goal == Ok(true),
            "the evaluator must agree with the probe"
        );
        solver.budget.states += self.states;
        solver.stats.bytes += self.plateau.bytes();
        solver.stats.probed = Some(self.states);
        let route = if solver.request.route { self.replay.route } else { Default::default() };
        Solution { cost, route, ..Solution::default() }
    }
}
