//! What a search learns if it goes on past the goal, until every reachable state is known.

use super::order::{Distance, Edge};
use super::space::StateId;
use super::state_set::StateSet;
use super::tight::{BestEdges, TightEdges};

/// The distance of a state that was never reached. An `Option` would take half as much again.
const UNREACHED: Distance = Distance { cost: u64::MAX, moves: u32::MAX };

/// What an exploring search writes down along the way.
#[derive(Default)]
pub struct ExplorationLog {
    /// Every edge, whether it is tight or not.
    pub edges: Vec<Edge>,
    goals: StateSet,
    /// Each state's distance from the start.
    distances: Vec<Distance>,
}

/// All that is known of a graph once it has been explored.
pub struct Exploration {
    /// Every edge, in the order of the states that they lead to.
    edges: Vec<Edge>,
    /// Each state's distance from the start.
    distances: Vec<Distance>,
    goals: StateSet,
    /// The states from which a goal can be reached.
    winnable: StateSet,
    tight: TightEdges,
}

impl ExplorationLog {
    pub fn settle(&mut self, state: StateId, distance: Distance) {
        let index = state as usize;
        if index >= self.distances.len() {
            self.distances.resize(index + 1, UNREACHED);
        }
        self.distances[index] = distance;
    }

    /// Notes that a settled state is a goal.
    pub fn add_goal(&mut self, state: StateId) {
        self.goals.insert(state);
    }

    pub fn is_goal(&self, state: StateId) -> bool {
        self.goals.contains(state)
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.edges[..]) as u64
            + 2 * size_of_val(&self.distances[..]) as u64
            + self.goals.bytes()
    }

    /// Spreads backwards from the goals, to find the states from which one can be reached.
    pub fn finish(self, tight: TightEdges) -> Exploration {
        let ExplorationLog { mut edges, goals, distances } = self;
        edges.sort_unstable_by_key(|edge| edge.to);
        let mut waiting: Vec<StateId> = goals.iter().collect();
        let mut winnable = StateSet::of(goals.iter(), distances.len());
        while let Some(state) = waiting.pop() {
            let first = edges.partition_point(|edge| edge.to < state);
            for edge in edges[first..].iter().take_while(|edge| edge.to == state) {
                if winnable.insert(edge.from) {
                    waiting.push(edge.from);
                }
            }
        }
        Exploration { edges, distances, goals, winnable, tight }
    }
}

impl Exploration {
    /// Every reachable state, ascending.
    pub fn states(&self) -> impl Iterator<Item = StateId> {
        (0..self.distances.len() as StateId).filter(|&state| self.distance(state).is_some())
    }

    /// An edge for each move of each state, in the order of the states that they lead to.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// A state's distance from the start, or `None` if it cannot be reached.
    pub fn distance(&self, state: StateId) -> Option<Distance> {
        let distance = *self.distances.get(state as usize)?;
        (distance != UNREACHED).then_some(distance)
    }

    pub fn is_goal(&self, state: StateId) -> bool {
        self.goals.contains(state)
    }

    /// The reachable states from which the goal cannot be reached.
    pub fn traps(&self) -> impl Iterator<Item = StateId> {
        self.states().filter(|&state| !self.winnable.contains(state))
    }

    /// The edges of the best routes to the traps that are nearest to the start, if there is a trap.
    pub fn edges_to_nearest_traps(&self) -> Option<BestEdges> {
        self.edges_to_nearest(self.traps().collect())
    }

    /// The edges of the best solutions, if there is one.
    pub fn edges_to_nearest_goals(&self) -> Option<BestEdges> {
        self.edges_to_nearest(self.goals.iter().collect())
    }

    fn edges_to_nearest(&self, mut ends: Vec<StateId>) -> Option<BestEdges> {
        let nearest = ends.iter().map(|&end| self.distance(end)).min()?;
        ends.retain(|&end| self.distance(end) == nearest);
        Some(self.tight.leading_to(&ends, self.distances.len()))
    }
}
