//! An edge is *tight* if it lies on a best route to the state that it enters. The best routes to
//! any state are found by one sweep backwards over those edges.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::marks::Marks;
use super::space::{Edge, Reached, StateId, Step};
use crate::base::limits::Limit;
use crate::base::processor::with_wide_vectors;
use crate::base::search_thresholds::SearchThresholds;

pub struct TightEdges {
    /// In the order in which the states that they enter were settled.
    /// The first leads from the start to itself.
    pub edges: Vec<Edge>,
    /// How many there may be before the ones that lead nowhere are dropped.
    prune_at: usize,
    thresholds: SearchThresholds,
}

/// The edges of the best routes to some states, sorted.
pub struct BestEdges(Vec<Edge>);

/// How many edges repay a fresh set of marks for this many states. Tests prune often, so that
/// small graphs show any mistake.
fn worth_pruning(bound: usize, thresholds: SearchThresholds) -> usize {
    (bound / 64).max(thresholds.least_edges_to_prune)
}

impl TightEdges {
    /// Here and below, `bound` is more than the number of any state.
    pub fn new(bound: usize, thresholds: SearchThresholds) -> Self {
        Self { edges: Vec::new(), prune_at: worth_pruning(bound, thresholds), thresholds }
    }

    pub fn is_due_for_pruning(&self) -> bool {
        self.edges.len() >= self.prune_at
    }

    /// Whether they take so much more memory than this many states that time is better spent.
    pub fn far_outnumber(&self, states: u64) -> bool {
        let most = (self.thresholds.most_edges_per_state * states)
            .max(self.thresholds.least_edges_to_thin);
        self.edges.len() as u64 > most
    }

    /// Drops the edges that lead to none of the states from which the search goes on, since no
    /// solution can use them. In a long search with a narrow front that is nearly all of them.
    /// Returns the states that the others join.
    pub fn prune(&mut self, sources: impl Iterator<Item = StateId>, bound: usize) -> Marks {
        let mut useful = Marks::of(sources, bound);
        let all = self.edges.len();
        let edges = &mut self.edges[..];
        let (useful, first_kept) = with_wide_vectors(
            #[inline(always)]
            move || {
                let mut first_kept = edges.len();
                for index in (0..edges.len()).rev() {
                    let edge = edges[index];
                    // With no branch, since it could not be guessed.
                    let is_kept = useful.has(edge.to) || index == 0;
                    useful.mark_if(edge.from, is_kept);
                    edges[first_kept - 1] = edge;
                    first_kept -= usize::from(is_kept);
                }
                (useful, first_kept)
            },
        );
        self.edges.drain(..first_kept);
        // A front that keeps many of its edges will go on doing so, and is pruned less often.
        let kept = self.edges.len();
        let patience = if 4 * kept > all { 32 } else { 4 };
        self.prune_at =
            worth_pruning(bound, self.thresholds).saturating_add(kept.saturating_mul(patience));
        useful
    }

    /// For edges that are tight by their cost alone. Keeps those on the routes of fewest moves to
    /// the states of a layer, and adds these moves to their ranks.
    pub fn break_ties(&mut self, layer: &mut [Reached], bound: usize) {
        let useful = self.prune(layer.iter().map(|reached| reached.state), bound);
        let (count, place) = useful.places();
        let start = self.edges[0];
        let mut moves = vec![u32::MAX; count];
        moves[place(start.to)] = 0;
        for edge in &self.edges {
            moves[place(edge.to)] = moves[place(edge.to)].min(moves[place(edge.from)] + 1);
        }
        self.edges
            .retain(|&edge| edge == start || moves[place(edge.from)] + 1 == moves[place(edge.to)]);
        for reached in layer {
            reached.rank = reached.rank.after(moves[place(reached.state)]);
        }
    }

    /// The edges of the best routes to `ends`, each before any that leads to its start.
    fn sweep(&self, ends: &[StateId], bound: usize) -> Vec<Edge> {
        let mut marked = Marks::of(ends.iter().copied(), bound);
        let mut found = Vec::new();
        for &edge in self.edges[1..].iter().rev() {
            if marked.has(edge.to) {
                marked.mark(edge.from);
                found.push(edge);
            }
        }
        found
    }

    /// The ends must all be at one distance.
    pub fn leading_to(&self, ends: &[StateId], bound: usize) -> BestEdges {
        let mut edges = self.sweep(ends, bound);
        edges.sort_unstable();
        BestEdges(edges)
    }

    /// `spend` is told of each effort, and of the bytes that counting then holds.
    pub fn count_routes_to(
        &self,
        ends: &[StateId],
        bound: usize,
        spend: &mut dyn FnMut(u64, u64) -> Result<(), Limit>,
    ) -> Result<BigUint, Limit> {
        let mut onward: HashMap<StateId, BigUint> =
            ends.iter().map(|&end| (end, 1u8.into())).collect();
        // Edges to one state may lie apart, so a count is dropped only after the last of them.
        let edges = self.sweep(ends, bound);
        let mut seen = Marks::new(bound);
        let last_first: Vec<bool> = edges.iter().rev().map(|edge| seen.mark(edge.to)).collect();
        for (edge, &is_last) in edges.iter().zip(last_first.iter().rev()) {
            let ways =
                if is_last { onward.remove(&edge.to) } else { onward.get(&edge.to).cloned() };
            let ways = ways.unwrap_or_default();
            // The counts at hand are about as long as this one.
            let each = size_of::<(StateId, BigUint)>() as u64 + ways.bits() / 8;
            spend(each / 32, size_of_val(&edges[..]) as u64 + each * onward.len() as u64)?;
            *onward.entry(edge.from).or_default() += ways;
        }
        Ok(onward.remove(&self.edges[0].to).unwrap_or_default())
    }
}

impl Extend<Step> for TightEdges {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Step>>(&mut self, steps: I) {
        self.edges.extend(steps.into_iter().map(Step::edge));
    }
}

impl BestEdges {
    /// The states to which a best route goes straight from this one.
    pub fn leaving(&self, from: StateId) -> impl Iterator<Item = StateId> {
        let edges = self.0[self.0.partition_point(|edge| edge.from < from)..].iter();
        edges.take_while(move |edge| edge.from == from).map(|edge| edge.to)
    }

    pub fn has(&self, from: StateId, to: StateId) -> bool {
        self.0.binary_search(&Edge { from, to }).is_ok()
    }
}
