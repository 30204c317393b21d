//! An edge is *tight* if it lies on a best route to the state that it enters. The best routes to
//! any state are found by one sweep backwards over those edges.
//!
//! Throughout this file, `id_limit` is more than the number of any state.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::budget::SearchBudget;
use super::order::{Edge, Reached, Transition};
use super::space::StateId;
use super::state_set::StateSet;
use crate::base::limits::Limit;
use crate::base::processor::with_wide_vectors;
use crate::base::search_thresholds::SearchThresholds;

/// A pruning reads every edge. So the next waits for this many new edges for each that was kept,
/// which spreads that cost thinly, at the price of the memory that they take.
const PATIENCE: usize = 4;
/// It waits this long instead if it kept more than a quarter. A front that keeps many of its edges
/// will go on doing so.
const PATIENCE_AFTER_POOR_PRUNING: usize = 32;

/// Adding a count of routes that takes this many bytes is reckoned as one unit of effort.
const COUNT_BYTES_PER_EFFORT: u64 = 32;

/// The tight edges that a search has kept.
pub struct TightEdges {
    /// They are in the order in which the states that they enter were settled.
    /// The first leads from the start to itself.
    pub edges: Vec<Edge>,
    /// How many there may be before the ones that lead nowhere are dropped.
    prune_at: usize,
    thresholds: SearchThresholds,
}

/// The edges of the best routes to some states.
pub struct BestEdges {
    sorted: Vec<Edge>,
}

/// How many edges repay a pruning. It needs a fresh set of states, with a word for every 64.
fn worth_pruning(id_limit: usize, thresholds: SearchThresholds) -> usize {
    (id_limit / 64).max(thresholds.least_edges_to_prune)
}

impl TightEdges {
    pub fn new(id_limit: usize, thresholds: SearchThresholds) -> Self {
        Self { edges: Vec::new(), prune_at: worth_pruning(id_limit, thresholds), thresholds }
    }

    pub fn renumber(&mut self, new_ids: &[StateId], id_limit: usize) {
        for edge in &mut self.edges {
            edge.renumber(new_ids);
        }
        self.prune_at = self.prune_at.max(worth_pruning(id_limit, self.thresholds));
    }

    pub fn is_due_for_pruning(&self) -> bool {
        self.edges.len() >= self.prune_at
    }

    /// Whether they take so much more memory than this many states that it is better to stop
    /// keeping them, and to find those of the best routes again at the end.
    pub fn far_outnumber(&self, states: u64) -> bool {
        let most = self.thresholds.most_edges_per_state * states;
        self.edges.len() as u64 > most.max(self.thresholds.least_edges_to_thin)
    }

    /// Drops the edges that lead to none of the states from which the search goes on, since no
    /// solution can use them. In a long search with a narrow front that is nearly all of them.
    /// Returns the states that the other edges join.
    pub fn prune(&mut self, sources: impl Iterator<Item = StateId>, id_limit: usize) -> StateSet {
        let mut useful = StateSet::of(sources, id_limit);
        let all = self.edges.len();
        let edges = &mut self.edges[..];
        let (useful, first_kept) = with_wide_vectors(
            #[inline(always)]
            move || {
                // The edges that are kept gather at the end of the list. Each edge is copied there,
                // and the next overwrites it if it is not kept, since a branch could not be guessed.
                let mut first_kept = edges.len();
                for index in (0..edges.len()).rev() {
                    let edge = edges[index];
                    let is_kept = useful.contains(edge.to) || index == 0;
                    useful.insert_if(edge.from, is_kept);
                    edges[first_kept - 1] = edge;
                    first_kept -= usize::from(is_kept);
                }
                (useful, first_kept)
            },
        );
        self.edges.drain(..first_kept);

        let kept = self.edges.len();
        let patience = if 4 * kept > all { PATIENCE_AFTER_POOR_PRUNING } else { PATIENCE };
        let least = worth_pruning(id_limit, self.thresholds);
        self.prune_at = least.saturating_add(kept.saturating_mul(patience));
        useful
    }

    /// Narrows edges that are tight by their cost alone. It keeps those on the routes of fewest
    /// moves to the states of a layer, and adds these moves to their ranks.
    pub fn break_ties(&mut self, layer: &mut [Reached], id_limit: usize) {
        let useful = self.prune(layer.iter().map(|reached| reached.state), id_limit);
        let numbers = useful.dense_numbers();
        let start = self.edges[0];

        // One pass is enough, as all edges into a state come before any that leaves it.
        let mut moves = vec![u32::MAX; numbers.count];
        moves[numbers.of(start.to)] = 0;
        for edge in &self.edges {
            let along_edge = moves[numbers.of(edge.from)] + 1;
            let fewest = &mut moves[numbers.of(edge.to)];
            *fewest = along_edge.min(*fewest);
        }

        let moves_to = |state| moves[numbers.of(state)];
        self.edges
            .retain(|&edge| edge == start || moves_to(edge.from) + 1 == moves_to(edge.to));
        for reached in layer {
            reached.rank = reached.rank.plus_moves(moves_to(reached.state));
        }
    }

    /// The edges of the best routes to `ends`. Each comes before any that leads to its source.
    fn sweep(&self, ends: &[StateId], id_limit: usize) -> Vec<Edge> {
        let mut on_route = StateSet::of(ends.iter().copied(), id_limit);
        let mut found = Vec::new();
        for &edge in self.edges[1..].iter().rev() {
            if on_route.contains(edge.to) {
                on_route.insert(edge.from);
                found.push(edge);
            }
        }
        found
    }

    /// The edges of the best routes to `ends`, which must all be at one distance.
    pub fn leading_to(&self, ends: &[StateId], id_limit: usize) -> BestEdges {
        let mut sorted = self.sweep(ends, id_limit);
        sorted.sort_unstable();
        BestEdges { sorted }
    }

    /// How many best routes lead to `ends`. The search holds `held` bytes meanwhile.
    pub fn count_routes_to(
        &self,
        ends: &[StateId],
        id_limit: usize,
        held: u64,
        budget: &mut SearchBudget,
    ) -> Result<BigUint, Limit> {
        let edges = self.sweep(ends, id_limit);
        // A lone route is common, and needs no counts.
        if ends.len() == 1 && edges.array_windows().all(|[later, edge]| edge.to == later.from) {
            return Ok(1u8.into());
        }

        // For the states at hand, this has the number of best routes from there to an end.
        let mut onward: HashMap<StateId, BigUint> =
            ends.iter().map(|&end| (end, 1u8.into())).collect();
        let edge_bytes = size_of_val(&edges[..]) as u64;

        // A count may be long, so it is dropped once it has been passed along every edge into its
        // state. Those edges may lie apart, so the last of them is found first.
        let mut entered = StateSet::new(id_limit);
        let mut is_last: Vec<bool> =
            edges.iter().rev().map(|edge| entered.insert(edge.to)).collect();
        is_last.reverse();

        for (edge, is_last) in edges.iter().zip(is_last) {
            let routes =
                if is_last { onward.remove(&edge.to) } else { onward.get(&edge.to).cloned() };
            let routes = routes.unwrap_or_default();

            // The counts at hand are about as long as this one.
            let bytes_each = size_of::<(StateId, BigUint)>() as u64 + routes.bits() / 8;
            let bytes = held + edge_bytes + bytes_each * onward.len() as u64;
            budget.spend(bytes_each / COUNT_BYTES_PER_EFFORT, || bytes)?;

            *onward.entry(edge.from).or_default() += routes;
        }
        let start = self.edges[0].to;
        Ok(onward.remove(&start).unwrap_or_default())
    }
}

impl Extend<Transition> for TightEdges {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Transition>>(&mut self, moves: I) {
        self.edges.extend(moves.into_iter().map(Transition::edge));
    }
}

impl BestEdges {
    /// The edges of one route, which comes to no state twice.
    pub fn along(path: &[StateId]) -> Self {
        let mut sorted: Vec<Edge> =
            path.array_windows().map(|&[from, to]| Edge { from, to }).collect();
        sorted.sort_unstable();
        Self { sorted }
    }

    /// The states to which a best route goes straight from this one, ascending.
    pub fn leaving(&self, from: StateId) -> impl Iterator<Item = StateId> {
        let first = self.sorted.partition_point(|edge| edge.from < from);
        self.sorted[first..]
            .iter()
            .take_while(move |edge| edge.from == from)
            .map(|edge| edge.to)
    }

    pub fn has(&self, from: StateId, to: StateId) -> bool {
        self.sorted.binary_search(&Edge { from, to }).is_ok()
    }
}
