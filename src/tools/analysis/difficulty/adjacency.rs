//! A graph as a list of neighbours for each state.

use crate::search::algorithm::{Edge, StateId};

/// A move that changes nothing is left out, so that a wall is the same whether it refuses a move
/// or only stops it.
pub struct Adjacency {
    /// Where each state's list starts and ends among the `neighbours`.
    starts: Vec<usize>,
    ends: Vec<usize>,
    neighbours: Vec<StateId>,
}

impl Adjacency {
    /// The edges must be in the order of the states that they lead to. Each list then ascends, and
    /// has a state once, however many moves lead there.
    pub fn successors(states: usize, edges: &[Edge]) -> Self {
        Self::new(states, edges, |edge| edge)
    }

    pub fn predecessors(states: usize, edges: &[Edge]) -> Self {
        Self::new(states, edges, |edge| Edge { from: edge.to, to: edge.from })
    }

    /// This is a counting sort, so it keeps the order of the edges within each list.
    fn new(states: usize, edges: &[Edge], orient: fn(Edge) -> Edge) -> Self {
        let mut starts = vec![0; states];
        for &edge in edges {
            starts[orient(edge).from as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += std::mem::replace(start, total);
        }

        let mut ends = starts.clone();
        let mut neighbours = vec![0; edges.len()];
        for &edge in edges {
            let Edge { from, to } = orient(edge);
            let end = &mut ends[from as usize];
            let is_repeat = *end > starts[from as usize] && neighbours[*end - 1] == to;
            if from != to && !is_repeat {
                neighbours[*end] = to;
                *end += 1;
            }
        }
        Self { starts, ends, neighbours }
    }

    pub fn count_states(&self) -> usize {
        self.starts.len()
    }

    pub fn of(&self, state: StateId) -> &[StateId] {
        &self.neighbours[self.starts[state as usize]..self.ends[state as usize]]
    }
}
