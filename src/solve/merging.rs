//! When a search merges the states that a symmetry maps onto each other, and under which bound.

use std::sync::Arc;

use super::answer::SymmetryStats;
use super::compiled_level::CompiledLevel;
use super::indexing::NEVER;
use super::solver::Solver;
use crate::base::limits::Limit;
use crate::compile::{self, Thresholds, TranslationAllowance};
use crate::prove::{Forecast, ProvedSymmetries, SeenStates, SymmetryFinder};
use crate::search::algorithm::Frontier;
use crate::search::{Estimator, Indexing, MergeFailure, Packed};

/// Symmetries are looked for again once the states have grown by this factor, since twins may be
/// rare near the start.
const GROWTH_BETWEEN_LOOKS: u64 = 3;
/// They are judged on at most so many words of states, which bounds the time and memory for that.
const MOST_WORDS_JUDGED: usize = 1 << 17;
/// A merged state takes about twice the time and memory of another, so merging must save more.
const LEAST_SAVING: f64 = 2.2;
/// A blind search that can number its states by their bits is several times faster again.
const LEAST_SAVING_OF_DENSE: f64 = 12.0;
/// The forecast of a bound is often far too hopeful, while that of a symmetry is cautious. So one
/// that is likely to save this much goes first, if the two do not suit each other.
const SAVING_TO_GO_FIRST: f64 = 16.0;
/// It has until so many states, which take a few seconds.
const STATES_OF_FIRST_GO: u64 = 2_000_000;
/// The rules may be translated again into so many ops, which takes about as long as at first.
const USUAL_OPS: usize = 2 * Thresholds::USUAL.most_kernel_ops;
/// A long search earns more, an op for so much work. Rules that need them are slow to search too.
const WORK_PER_OP: u64 = 2;
/// So many take a few seconds, in which no limit is looked at, and over a hundred mebibytes.
const MOST_OPS: usize = 1 << 20;
/// How many rounds of each loop the proof covers, at first and after each state that needed more.
const ROUNDS: [usize; 3] = [4, 16, 64];

/// Decides on symmetry for one search, over all the times that it begins.
pub struct Merging<'c, 'w> {
    level: &'c CompiledLevel<'w>,
    /// At how many states symmetries are next looked for, or weighed against the bound.
    pub due_at: u64,
    finder: Option<SymmetryFinder>,
    /// An index into `ROUNDS`.
    attempt: usize,
    /// The most ops within which a translation has failed.
    too_few_ops: usize,
    reduction: Option<ProvedSymmetries>,
    /// The best bound so far, whether or not the search runs under it.
    bound: Option<Arc<dyn Estimator>>,
    /// Whether the search has shown that this bound is not consistent on merged states.
    is_bound_inconsistent: bool,
    /// Whether the search now merges twins.
    is_merging: bool,
}

impl<'c, 'w> Merging<'c, 'w> {
    pub fn new(level: &'c CompiledLevel<'w>, solver: &Solver) -> Self {
        let work = solver.request.thresholds.work_for_symmetry;
        let is_blind = solver.budget.limits.is_blind || work == NEVER;
        Self {
            level,
            due_at: if is_blind { NEVER } else { work / level.state_work() },
            finder: None,
            attempt: 0,
            too_few_ops: 0,
            reduction: None,
            bound: None,
            is_bound_inconsistent: false,
            is_merging: false,
        }
    }

    /// Looks for symmetries if that is due, and weighs them against a bound that has just been
    /// found. Returns the indexing with which the search should begin again, if there is one.
    pub fn review(
        &mut self,
        solver: &mut Solver,
        graph: &Frontier<Packed>,
        new_bound: Option<Arc<dyn Estimator>>,
    ) -> Result<Option<Indexing>, Limit> {
        let has_new_bound = new_bound.is_some();
        if has_new_bound {
            self.bound = new_bound;
            self.is_bound_inconsistent = false;
        }
        let is_due = solver.budget.states_soon() >= self.due_at;
        if is_due && self.reduction.is_none() {
            let began = solver.budget.elapsed();
            let looked = self.look(solver, graph);
            solver.stats.symmetry.time += solver.budget.elapsed() - began;
            looked?;
        }
        let has_reduction_to_weigh = is_due && self.reduction.is_some();
        if !has_new_bound && !has_reduction_to_weigh {
            return Ok(None);
        }

        let was_merging = self.is_merging;
        let indexing = self.choose(solver, graph);
        let is_no_change = match indexing {
            Indexing::Merged { bound: None, .. } => was_merging,
            Indexing::Merged { .. } => false,
            _ => !has_new_bound && !was_merging,
        };
        Ok((!is_no_change).then_some(indexing))
    }

    /// Until how many states a better bound would be of no use, since the symmetries go first.
    pub fn wants_no_bound_until(&self) -> u64 {
        if self.is_merging && self.due_at != NEVER { self.due_at } else { 0 }
    }

    /// The indexing with which a search must begin again, if its merging has failed.
    pub fn recover(&mut self, solver: &mut Solver, graph: &Frontier<Packed>) -> Option<Indexing> {
        match graph.space().merge_failure()? {
            MergeFailure::Inconsistent => self.is_bound_inconsistent = true,
            MergeFailure::Uncovered => {
                self.reduction = None;
                self.finder = None;
                self.attempt += 1;
                let retry_at = solver.budget.states.saturating_mul(2);
                self.due_at = if self.attempt < ROUNDS.len() { retry_at } else { NEVER };
            }
        }
        Some(self.choose(solver, graph))
    }

    fn look(&mut self, solver: &mut Solver, graph: &Frontier<Packed>) -> Result<(), Limit> {
        let world = solver.world;
        let rules = &self.level.rules;
        let thresholds = solver.request.thresholds;
        let states = solver.budget.states_soon();
        self.due_at = NEVER;
        if self.finder.is_none() {
            let slots = compile::regular_slots(world, &rules.layout);
            self.finder = slots.map(|slots| SymmetryFinder::new(slots, thresholds.is_eager));
        }
        let Some(finder) = &mut self.finder else { return Ok(()) };

        let work = states.saturating_mul(self.level.state_work());
        let ops = usize::try_from(work / WORK_PER_OP)
            .unwrap_or(MOST_OPS)
            .clamp(USUAL_OPS, MOST_OPS);
        let allowance = TranslationAllowance { ops, rounds: ROUNDS[self.attempt] };
        let mut supply = || {
            if allowance.ops <= self.too_few_ops {
                return None;
            }
            let task = compile::regular_task(world, &rules.layout, allowance);
            if task.is_none() {
                self.too_few_ops = allowance.ops;
            }
            task
        };

        let can_be_dense = compile::states_until_dense(world, &rules.layout, thresholds) != NEVER;
        let least_saving = match self.bound {
            _ if thresholds.is_eager => 1.0,
            None if can_be_dense => LEAST_SAVING_OF_DENSE,
            _ => LEAST_SAVING,
        };
        let seen =
            SeenByFrontier { graph, most_states: MOST_WORDS_JUDGED / rules.layout.words, work };
        self.reduction = solver.budget.aside(solver.stats.bytes, |budget| {
            finder.find(&seen, &mut supply, least_saving, budget)
        })?;
        if self.reduction.is_none() && !finder.is_spent() {
            self.due_at = states.saturating_mul(GROWTH_BETWEEN_LOOKS);
        }
        Ok(())
    }

    /// Both the symmetries and the bound if they suit each other, and else whichever saves more.
    fn choose(&mut self, solver: &mut Solver, graph: &Frontier<Packed>) -> Indexing {
        if self.reduction.is_some() {
            self.due_at = NEVER;
        }
        let merged = |reduction: &ProvedSymmetries, bound| Indexing::Merged {
            canonicaliser: reduction.keys.clone(),
            bound,
        };
        let indexing = match (&self.reduction, self.bound.clone()) {
            (None, None) => Indexing::Hashed,
            (None, Some(bound)) => Indexing::Guided(bound),
            (Some(reduction), None) => merged(reduction, None),
            (Some(reduction), Some(bound)) => {
                if !self.is_bound_inconsistent && reduction.suits(&*bound) {
                    merged(reduction, Some(bound))
                } else if reduction.likely_saving >= SAVING_TO_GO_FIRST
                    && solver.budget.states_soon() < STATES_OF_FIRST_GO
                {
                    self.due_at = STATES_OF_FIRST_GO;
                    merged(reduction, None)
                } else if reduction.likely_saving * share_left_by(&*bound, graph) > 1.0 {
                    merged(reduction, None)
                } else {
                    Indexing::Guided(bound)
                }
            }
        };
        self.is_merging = matches!(indexing, Indexing::Merged { .. });
        let used = self.reduction.as_ref().filter(|_| self.is_merging);
        solver.stats.symmetry = SymmetryStats {
            summary: used.map(|reduction| reduction.summary.clone()),
            saving: used.map_or(1.0, |reduction| reduction.saving),
            ..solver.stats.symmetry
        };
        indexing
    }
}

/// About what share of a blind search's states one under a bound would see.
fn share_left_by(bound: &dyn Estimator, graph: &Frontier<Packed>) -> f64 {
    let samples = graph.space().words(graph.samples.states());
    let forecast = Forecast::new(&samples, graph.samples.cost_to_double());
    let estimates = forecast.estimates(bound);
    forecast.share_left(&vec![0; estimates.len()], &estimates)
}

/// The states that a paused search has settled.
struct SeenByFrontier<'s, 'w, 'l> {
    graph: &'s Frontier<Packed<'w, 'l>>,
    most_states: usize,
    work: u64,
}

impl SeenStates for SeenByFrontier<'_, '_, '_> {
    fn work(&self) -> u64 {
        self.work
    }

    fn samples(&self) -> Vec<u64> {
        self.graph.space().words(self.graph.samples.states())
    }

    fn contains(&self, state: &[u64]) -> bool {
        self.graph
            .space()
            .find(state)
            .is_some_and(|id| self.graph.is_settled(id))
    }

    fn all(&self) -> Vec<u64> {
        self.graph.space().words(self.graph.settled().take(self.most_states))
    }
}
