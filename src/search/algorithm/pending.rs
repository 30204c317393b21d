//! Where the moves that leave a layer wait, and how the next layer is made of them.

use super::order::{Edge, Rank, Reached};
use super::queue::{Arrival, BucketQueue};
use super::space::{StateId, StateSpace};
use super::state_set::StateSet;
use super::thin::ThinLayers;
use super::tight::TightEdges;
use crate::base::bits::sift_into;
use crate::base::costs::Costs;

/// For the estimate of memory, a layer is taken to grow by no more than this factor.
const USUAL_GROWTH: usize = 4;

/// The moves to states that are not settled yet.
pub enum Pending {
    /// All moves cost 1, so each move to a new state is tight. They wait at the end of the list of
    /// tight edges, from this index on.
    Tight { first_new: usize },
    /// All moves cost 1, but they are too many to keep. Only the states that they enter wait.
    Thin(ThinLayers),
    /// Moves differ in cost, so they wait in a priority queue.
    Queued(Box<BucketQueue>),
}

impl Pending {
    /// Holds just an edge from the start to itself, of which the first layer is made.
    pub fn at_start(space: &impl StateSpace, tight: &mut TightEdges) -> Self {
        let start = space.start();
        match space.costs() {
            Costs::AllOne => {
                tight.edges.push(Edge { from: start, to: start });
                Pending::Tight { first_new: 0 }
            }
            Costs::AtLeast(least) => {
                let queue = BucketQueue::new(least, start, space.cost_of_starting());
                Pending::Queued(Box::new(queue))
            }
        }
    }

    /// Settles the cheapest pending states, which replace those of `layer`, and returns their cost.
    /// `depth` is that cost if all moves cost 1.
    #[inline(always)]
    pub fn settle(
        &mut self,
        depth: u64,
        tight: &mut TightEdges,
        settled: &mut StateSet,
        layer: &mut Vec<Reached>,
    ) -> Option<u64> {
        let rank = Rank::new(0, depth as u32);
        match self {
            Pending::Tight { first_new } => {
                layer.clear();
                enter(&tight.edges[*first_new..], rank, settled, layer);
            }
            Pending::Thin(thin) => {
                thin.advance(layer, rank);
                for reached in layer.iter() {
                    settled.insert(reached.state);
                }
            }
            Pending::Queued(queue) => {
                let wave = queue.pop(settled.lacks())?;
                layer.clear();
                settle_wave(&wave.arrivals, &mut tight.edges, settled, layer);
                queue.recycle(wave.arrivals);
                // The layer may be empty, though dearer states are still pending.
                return Some(wave.cost);
            }
        }
        if layer.is_empty() { None } else { Some(depth) }
    }

    pub fn renumber(&mut self, new_ids: &[StateId], id_limit: usize) {
        match self {
            Pending::Tight { .. } => {}
            Pending::Thin(thin) => thin.renumber(new_ids, id_limit),
            Pending::Queued(queue) => queue.renumber(new_ids),
        }
    }

    /// The memory that it holds besides the tight edges, or will need to make the next layer.
    pub fn bytes(&self, tight: &TightEdges, layer: &Vec<Reached>) -> u64 {
        match self {
            Pending::Tight { first_new } => {
                // Each new edge may enter a state of the next layer, though few layers grow by much.
                let new_edges = tight.edges.len() - first_new;
                let next_layer = new_edges.min(USUAL_GROWTH * layer.len());
                let growth = next_layer.saturating_sub(layer.capacity());
                growth as u64 * size_of::<Reached>() as u64
            }
            Pending::Thin(thin) => thin.bytes(),
            Pending::Queued(queue) => queue.bytes(),
        }
    }
}

/// Settles the states that a sorted wave arrives at. The best arrivals settle first, so a worse way
/// to the same state is not tight, while all the ways of one rank are.
#[inline(always)]
fn settle_wave(
    mut wave: &[Arrival],
    tight: &mut Vec<Edge>,
    settled: &mut StateSet,
    layer: &mut Vec<Reached>,
) {
    while let Some(&Arrival { rank, .. }) = wave.first() {
        let arrivals;
        (arrivals, wave) = wave.split_at(wave.partition_point(|arrival| arrival.rank == rank));
        let first_new = tight.len();
        let is_open = settled.lacks();
        sift_into(arrivals, move |arrival| is_open(arrival.edge.to), |arrival| arrival.edge, tight);
        enter(&tight[first_new..], rank, settled, layer);
    }
}

/// Settles the states that some edges enter, and adds them to a layer, once each.
#[inline(always)]
fn enter(edges: &[Edge], rank: Rank, settled: &mut StateSet, layer: &mut Vec<Reached>) {
    let is_new = |edge: &Edge| settled.insert(edge.to);
    sift_into(edges, is_new, |edge| Reached { state: edge.to, rank }, layer);
}
