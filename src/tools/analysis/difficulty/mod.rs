//! How hard a level is: about how many moves it takes a player who wanders, with a leaning towards
//! the goal.
//!
//! `wanderer` has the model. It reads only the shape of the state graph, which `adjacency` lists
//! and `remoteness` puts in order. It knows nothing of costs, since this player only wants to win.

mod adjacency;
mod remoteness;
#[cfg(test)]
mod tests;
mod wanderer;

use crate::base::limits::{Limit, Limits};
use crate::language::eval::World;
use crate::search::algorithm::{Edge, SearchBudget, StateId};
use crate::solve::Explored;
use adjacency::Adjacency;
use remoteness::Remoteness;

/// What the lists and the tables take at most.
const BYTES_PER_STATE: u64 = 64;
const BYTES_PER_EDGE: u64 = 8;

/// Rates a level that has been explored. `None` if it is unsolvable.
///
/// The figure is at least the fewest moves that win, and is the same on every machine.
pub fn difficulty_of(
    world: &World,
    explored: &Explored,
    limits: &Limits,
) -> Result<Option<f64>, Limit> {
    let graph = &explored.graph;
    let states = graph.count_states();
    let goals = (0..states as StateId).filter(|&state| graph.is_goal(state)).collect();
    let moves = rate(states, graph.edges(), goals, limits)?;
    // The step of `start ... leaving` comes before the graph.
    let first_step = f64::from(u8::from(world.start().leaving));
    Ok(moves.map(|moves| first_step + moves))
}

/// Rates a graph in which state 0 is the start, and leads to all the others. The edges must be in
/// the order of the states that they lead to.
fn rate(
    states: usize,
    edges: &[Edge],
    goals: Vec<StateId>,
    limits: &Limits,
) -> Result<Option<f64>, Limit> {
    let bytes = BYTES_PER_STATE * states as u64 + BYTES_PER_EDGE * edges.len() as u64;
    SearchBudget::new(limits).apart(bytes, |budget| {
        budget.check(0)?;
        let successors = Adjacency::successors(states, edges);
        let predecessors = Adjacency::predecessors(states, edges);
        let remoteness = Remoteness::measure(&successors, &predecessors, goals, budget)?;
        drop(predecessors);
        if remoteness.is_trap(0) {
            return Ok(None);
        }
        wanderer::expected_moves(&successors, &remoteness, budget).map(Some)
    })
}
