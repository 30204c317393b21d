//! Counts the best solutions that differ by more than the order of independent moves.
//!
//! Two moves *commute* in a state if either order leads to the same state. Two solutions are the same
//! if exchanges of such neighbours turn one into the other. So all ways across an open room are one,
//! and the two ways round a pillar are two. Moves with one and the same result count as one move.
//!
//! The states on best solutions lie in layers, by their number of moves from the start. `squares`
//! finds the moves that commute in one layer, and `classes` carries the classes of routes to the goal
//! back over it. No route is ever listed, so their number does not matter.

mod classes;
mod squares;

use crate::base::limits::{Limit, Limits};
use crate::language::eval::World;
use crate::search::algorithm::{SearchBudget, StateId};
use crate::search::{Routes, WholeGraph};
use classes::{ClassCounter, Classes};
use squares::SquareFinder;

/// How many essentially different best solutions a level has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DistinctCount {
    pub count: u64,
    /// If not, there were too many to tell apart, and there are at least `count`.
    pub is_exact: bool,
}

/// The most classes that are carried over all edges together. They take a tenth of a second.
const CLASS_WORK: u64 = 16_000_000;

/// Counts them on the level's whole graph.
pub fn distinct_solutions(
    world: &World,
    graph: &WholeGraph,
    limits: &Limits,
) -> Result<DistinctCount, Limit> {
    distinct_solutions_within(world, graph, CLASS_WORK, limits)
}

/// As `distinct_solutions`, for tests that make small levels meet the limit on classes.
pub fn distinct_solutions_within(
    world: &World,
    graph: &WholeGraph,
    class_work: u64,
    limits: &Limits,
) -> Result<DistinctCount, Limit> {
    let Some(routes) = graph.best_routes() else {
        return Ok(DistinctCount { count: 0, is_exact: true });
    };
    let mut budget = SearchBudget::new(limits);
    let (mut layers, edges) = layers_of(&routes, &mut budget)?;
    let goals = layers.pop().unwrap_or_default();

    // No exchange alters where a solution ends.
    let by_ends_alone = DistinctCount { count: goals.len() as u64, is_exact: false };
    let mut later = vec![Classes::at_goal(); goals.len()];
    let Some(mut finder) = SquareFinder::new(world, graph, routes, goals, edges) else {
        return Ok(by_ends_alone);
    };
    let mut counter = ClassCounter::new(class_work, edges);
    while let Some(layer) = layers.pop() {
        let Some(junctions) = finder.step_back(layer, &mut budget)? else {
            return Ok(by_ends_alone);
        };
        later = counter.step_back(&junctions, later, &mut budget)?;
    }
    let count = later[0].total();
    Ok(DistinctCount { count, is_exact: counter.is_exact && count < u64::MAX })
}

/// The states of the best routes, ascending within each layer, and how many edges join them.
fn layers_of(
    routes: &Routes,
    budget: &mut SearchBudget,
) -> Result<(Vec<Vec<StateId>>, u64), Limit> {
    let mut layers = Vec::new();
    let mut edges = 0;
    let mut layer = vec![0];
    while !layer.is_empty() {
        let mut next: Vec<StateId> =
            layer.iter().flat_map(|&state| routes.next_states(state)).collect();
        edges += next.len() as u64;
        budget.spend(next.len() as u64, || edges * size_of::<StateId>() as u64)?;
        next.sort_unstable();
        next.dedup();
        layers.push(std::mem::replace(&mut layer, next));
    }
    Ok((layers, edges))
}
