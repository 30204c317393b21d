//! Finds each abstract state's cost to a goal, by Dijkstra's algorithm against the edges.
//! It runs as the layers of the one search, so it keeps to the same limits.

use std::collections::BTreeMap;

use super::abstract_graph::AbstractGraph;
use crate::base::limits::Limit;
use crate::search::DEAD;
use crate::search::algorithm::{Expansion, Layer, Layers, SearchBudget, search};

/// A cost above this is cut down to it, which keeps the costs consistent. The costs of a few tables
/// can then be added without coming to `DEAD`.
const GREATEST_COST: u32 = 1 << 26;
/// So many states are expanded between two looks at the limits.
const PORTION: usize = 256;

/// A move into some state.
#[derive(Clone, Copy, Default)]
struct InEdge {
    from: u32,
    cost: u32,
}

struct ReverseSearch {
    /// Sorted by the states that they enter.
    in_edges: Vec<InEdge>,
    /// For each state, where its edges begin; and then their number.
    first_edges: Vec<u32>,
    /// The least that has been found for each state, or `DEAD`.
    costs: Vec<u32>,
    /// The states that wait to be expanded, by the costs that they had when they were queued.
    queue: BTreeMap<u32, Vec<u32>>,
    /// What is left of the layer that is being expanded, and the cost of its states.
    layer: Vec<u32>,
    layer_cost: u32,
    bytes: u64,
}

/// By the number of each state. It is `DEAD` where no goal can be reached.
pub fn costs_to_goals(graph: &AbstractGraph, budget: &mut SearchBudget) -> Result<Vec<u32>, Limit> {
    let mut reverse = ReverseSearch::new(graph);
    search(&mut reverse, budget)?;
    Ok(reverse.costs)
}

impl ReverseSearch {
    fn new(graph: &AbstractGraph) -> Self {
        // This is a counting sort, which fills each state's share from its end.
        let mut first_edges = vec![0; graph.keys.len() + 1];
        for edge in &graph.edges {
            first_edges[edge.to as usize] += 1;
        }
        for state in 1..first_edges.len() {
            first_edges[state] += first_edges[state - 1];
        }
        let mut in_edges = vec![InEdge::default(); graph.edges.len()];
        for edge in &graph.edges {
            let place = &mut first_edges[edge.to as usize];
            *place -= 1;
            in_edges[*place as usize] = InEdge { from: edge.from, cost: edge.cost };
        }

        let mut costs = vec![DEAD; graph.keys.len()];
        for &goal in &graph.goals {
            costs[goal as usize] = 0;
        }
        let queue = BTreeMap::from([(0, graph.goals.clone())]);
        let bytes = graph.bytes();
        Self { in_edges, first_edges, costs, queue, layer: Vec::new(), layer_cost: 0, bytes }
    }
}

impl Layers for ReverseSearch {
    fn next_layer(&mut self) -> Option<Layer> {
        (self.layer_cost, self.layer) = self.queue.pop_first()?;
        // Abstract states do not count towards the limit on states, and rule out no cost.
        Some(Layer { states: 0, complete_to: None })
    }

    /// Nothing ends this search before it has run out of states.
    fn take_goals(&mut self) -> Result<Option<u64>, Limit> {
        Ok(None)
    }

    fn expand(&mut self) -> Expansion {
        if self.layer.is_empty() {
            return Expansion::Done;
        }
        for state in self.layer.drain(self.layer.len().saturating_sub(PORTION)..) {
            let state = state as usize;
            // A state that has since been reached more cheaply was expanded then.
            if self.costs[state] != self.layer_cost {
                continue;
            }
            let edges = self.first_edges[state] as usize..self.first_edges[state + 1] as usize;
            for edge in &self.in_edges[edges] {
                let cost = self.layer_cost.saturating_add(edge.cost).min(GREATEST_COST);
                if cost < self.costs[edge.from as usize] {
                    self.costs[edge.from as usize] = cost;
                    self.queue.entry(cost).or_default().push(edge.from);
                }
            }
        }
        Expansion::Some(PORTION as u64)
    }

    fn bytes(&self) -> u64 {
        self.bytes
    }
}
