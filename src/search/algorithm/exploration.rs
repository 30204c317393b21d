//! What a search learns if it goes on past the goal, until every reachable state is known.

use super::marks::Marks;
use super::space::{Distance, Edge, StateId};
use super::tight::{BestEdges, TightEdges};

/// An `Option` would take half as much again for each state.
const UNREACHED: Distance = Distance { cost: u64::MAX, moves: u32::MAX };

/// What is written down along the way.
#[derive(Default)]
pub struct Journal {
    /// Tight or not.
    pub edges: Vec<Edge>,
    goals: Marks,
    distances: Vec<Distance>,
}

pub struct Exploration {
    distances: Vec<Distance>,
    goals: Marks,
    winnable: Marks,
    tight: TightEdges,
}

impl Journal {
    pub fn settle(&mut self, state: StateId, distance: Distance) {
        let bound = self.distances.len().max(state as usize + 1);
        self.distances.resize(bound, UNREACHED);
        self.distances[state as usize] = distance;
    }

    /// It must be settled.
    pub fn add_goal(&mut self, state: StateId) {
        self.goals.mark(state);
    }

    pub fn is_goal(&self, state: StateId) -> bool {
        self.goals.has(state)
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.edges[..]) as u64
            + 2 * size_of_val(&self.distances[..]) as u64
            + self.goals.bytes()
    }

    /// Spreads backwards from the goals, to find the states from which one can be reached.
    pub fn finish(self, tight: TightEdges) -> Exploration {
        let Journal { mut edges, goals, distances } = self;
        let mut waiting: Vec<StateId> = goals.iter().collect();
        let mut winnable = Marks::of(goals.iter(), distances.len());
        edges.sort_unstable_by_key(|edge| edge.to);
        while let Some(state) = waiting.pop() {
            let from_here = edges[edges.partition_point(|edge| edge.to < state)..].iter();
            let sources = from_here.take_while(|edge| edge.to == state).map(|edge| edge.from);
            waiting.extend(sources.filter(|&source| winnable.mark(source)));
        }
        Exploration { distances, goals, winnable, tight }
    }
}

impl Exploration {
    /// Every reachable state, ascending.
    pub fn states(&self) -> impl Iterator<Item = StateId> {
        (0..self.distances.len() as StateId).filter(|&state| self.distance(state).is_some())
    }

    /// From the start. `None` if the state cannot be reached.
    pub fn distance(&self, state: StateId) -> Option<Distance> {
        self.distances
            .get(state as usize)
            .copied()
            .filter(|&distance| distance != UNREACHED)
    }

    pub fn is_goal(&self, state: StateId) -> bool {
        self.goals.has(state)
    }

    /// The reachable states from which the goal cannot be reached.
    pub fn traps(&self) -> impl Iterator<Item = StateId> {
        self.states().filter(|&state| !self.winnable.has(state))
    }

    pub fn edges_to_nearest_traps(&self) -> Option<BestEdges> {
        let nearest = self.traps().map(|trap| self.distance(trap)).min()?;
        let ends: Vec<_> = self.traps().filter(|&trap| self.distance(trap) == nearest).collect();
        Some(self.tight.leading_to(&ends, self.distances.len()))
    }
}
