//! Several searches of one course, from both of its ends, which take turns.

use std::sync::Arc;

use super::course::Course;
use super::packing::PackingPlan;
use super::space::{Growing, TreeSearch};
use super::tactics::{PORTFOLIO, Packing, Tactics};
use super::tree::{Heading, PositionTree};
use crate::base::limits::Limit;
use crate::search::algorithm::{SearchBudget, StateId, Verdict};

/// A turn is long enough to warm the processor's caches, and short beside any hard level's search.
const STATES_PER_TURN: u64 = 256;
/// A search begins again, with another plan, once it has this many states. That bounds the memory.
const MOST_STATES: usize = 1 << 20;

/// The searches of one course.
pub struct Portfolio {
    pub forward: Arc<Heading>,
    backward: Option<Arc<Heading>>,
    runs: Vec<PortfolioRun>,
    /// How many searches have begun. It seeds their plans.
    begun: u64,
    /// All the work so far.
    pub work: u64,
}

/// One of the tactics, and what has come of it.
struct PortfolioRun {
    tactics: Tactics,
    /// `None` until its next turn begins one.
    search: Option<TreeSearch<PositionTree>>,
    work: u64,
}

/// What has come of one turn.
pub enum TurnResult {
    Going,
    /// The searches have nothing left to try.
    Exhausted,
    /// The numbers of the shoves from the start to the finish.
    Found(Vec<u32>),
}

impl Portfolio {
    pub fn new(course: Course) -> Self {
        let backward = course.reversed().map(|course| Arc::new(Heading::new(course)));
        let is_possible = |tactics: &Tactics| backward.is_some() || !tactics.is_backward;
        let runs = PORTFOLIO
            .into_iter()
            .filter(is_possible)
            .map(|tactics| PortfolioRun { tactics, search: None, work: 0 })
            .collect();
        Self { forward: Arc::new(Heading::new(course)), backward, runs, begun: 0, work: 0 }
    }

    /// Gives a turn to the search that has done least.
    pub fn take_turn(&mut self, budget: &mut SearchBudget) -> Result<TurnResult, Limit> {
        let Some(index) = (0..self.runs.len()).min_by_key(|&index| self.runs[index].work) else {
            return Ok(TurnResult::Exhausted);
        };
        let tactics = self.runs[index].tactics;
        let searching = self.runs[index].search.take();
        let held = self.bytes();
        let mut search = match searching {
            Some(search) => search,
            None => budget.aside(held, |budget| self.begin(tactics, budget))?,
        };
        let verdict = search.run(STATES_PER_TURN, held, budget)?;
        let work = std::mem::take(&mut search.tree().work);
        self.runs[index].work += work;
        self.work += work;

        if let Some(shoves) = self.whole_route(&search) {
            return Ok(TurnResult::Found(shoves));
        }
        if verdict != Verdict::Paused {
            // The other searches from that end have the same graph.
            self.runs.retain(|run| run.tactics.is_backward != tactics.is_backward);
            if !tactics.is_backward {
                return Ok(TurnResult::Exhausted);
            }
        } else if search.tree().states() < MOST_STATES {
            self.runs[index].search = Some(search);
        }
        Ok(TurnResult::Going)
    }

    fn begin(
        &mut self,
        tactics: Tactics,
        budget: &mut SearchBudget,
    ) -> Result<TreeSearch<PositionTree>, Limit> {
        let (heading, opposite) = match &self.backward {
            Some(backward) if tactics.is_backward => (backward, Some(&self.forward)),
            backward => (&self.forward, backward.as_ref()),
        };
        self.begun += 1;
        let mut work = 0;
        let plan = match opposite {
            Some(opposite) if tactics.packing == Packing::Planned => PackingPlan::by_unpacking(
                &opposite.course,
                &opposite.distances,
                self.begun,
                &mut work,
                budget,
            )?,
            _ => PackingPlan::unordered(&heading.course),
        };
        let mut tree = PositionTree::new(heading.clone(), tactics, plan);
        tree.work = work;
        Ok(TreeSearch::new(tree))
    }

    /// The shoves of a route, if a search is won, or has lately met one from the other end.
    fn whole_route(&self, search: &TreeSearch<PositionTree>) -> Option<Vec<u32>> {
        if let Some(goal) = search.goal() {
            return forward_shoves(search, goal);
        }
        let is_backward = search.tree().tactics.is_backward;
        let keys = std::mem::take(&mut search.tree().expanded_keys);
        let opposite = self.runs.iter().filter(|run| run.tactics.is_backward != is_backward);
        for other in opposite.filter_map(|run| run.search.as_ref()) {
            let state_in = |search: &TreeSearch<PositionTree>, key| {
                search.tree().states_by_key.get(key).copied()
            };
            for key in &keys {
                let Some(state) = state_in(other, key) else { continue };
                let mut halves = [
                    forward_shoves(search, state_in(search, key)?)?,
                    forward_shoves(other, state)?,
                ];
                if is_backward {
                    halves.reverse();
                }
                return Some(halves.concat());
            }
        }
        None
    }

    pub fn bytes(&self) -> u64 {
        let searches = self.runs.iter().filter_map(|run| run.search.as_ref());
        let headings = self.backward.iter().chain([&self.forward]);
        searches
            .map(TreeSearch::bytes)
            .chain(headings.map(|heading| heading.bytes()))
            .sum()
    }
}

/// The shoves between a search's start and one of its states, in the order in which they are played.
fn forward_shoves(search: &TreeSearch<PositionTree>, state: StateId) -> Option<Vec<u32>> {
    let path = search.path_to(state);
    let mut tree = search.tree();
    let mut shoves = tree.shoves_along(&path)?;
    if tree.tactics.is_backward {
        shoves.reverse();
    }
    Some(shoves)
}
