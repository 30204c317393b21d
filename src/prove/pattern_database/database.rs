//! A finished pattern database, and what it says of a state.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::backward_search::{BackwardSearch, StoredCost, UNREACHED, cost_of};
use super::cost_partitioning::CostPartitioning;
use super::pattern::{TokenPattern, binomial};
use super::place_list::PlaceListLayout;
use super::projection::project;
use super::regression::Regression;
use crate::base::limits::Limit;
use crate::prove::abstraction::Abstraction;
use crate::prove::tokens::PlaceId;
use crate::search::DEAD;
use crate::search::algorithm::{SearchBudget, search};

/// What `cost_of` gives for a state from which no goal can be reached.
const INFINITE: u16 = u16::MAX;

/// The cost to the goal from every abstract state of a pattern.
pub struct PatternDatabase {
    pattern: TokenPattern,
    partitioning: CostPartitioning,
    entries: Vec<StoredCost>,
    /// For each token of the kinds that the pattern has whole, its position in a place list.
    whole_positions: Vec<usize>,
    /// If the pattern has only some tokens of its last kind: where a place list has them all.
    partial_positions: Option<Range<usize>>,
}

impl PatternDatabase {
    /// Only the pattern's last part may lack some tokens of its kind. With a zero-one partitioning,
    /// such a part must have just one.
    pub fn fill(
        abstraction: &Abstraction,
        pattern: TokenPattern,
        partitioning: CostPartitioning,
        budget: &mut SearchBudget,
    ) -> Result<Self, Limit> {
        let regression = Regression::new(&pattern, project(abstraction, &pattern, partitioning));
        let mut backward_search = BackwardSearch::new(abstraction, &pattern, regression);
        search(&mut backward_search, budget)?;
        let entries = backward_search.entries;

        let place_list = PlaceListLayout::new(abstraction);
        let mut whole_positions = Vec::new();
        let mut partial_positions = None;
        for part in &pattern.parts {
            let positions = place_list.positions_of(part.kind);
            if part.tokens.len() == positions.len() {
                whole_positions.extend(positions);
            } else {
                partial_positions = Some(positions);
            }
        }
        Ok(Self { pattern, partitioning, entries, whole_positions, partial_positions })
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.entries[..]) as u64
    }

    /// How many entries one estimate reads.
    pub fn lookups(&self) -> u64 {
        let Some(positions) = &self.partial_positions else { return 1 };
        let partial_tokens = self.pattern.weights.len() - self.whole_positions.len();
        binomial(positions.len(), partial_tokens)
    }

    /// The places of the last token from which some goal can be reached. It must be a part by
    /// itself.
    pub fn live_places_of_last_token(&self) -> FixedBitSet {
        let Some(part) = self.pattern.parts.last() else { return FixedBitSet::new() };
        let weights = &self.pattern.weights[part.tokens.start];
        // The token is the most significant digit of an index, so each place has one run of
        // entries.
        let run = self.entries.len() / part.live_places.count_ones(..).max(1);
        let mut live_places = part.live_places.clone();
        for place in part.live_places.ones() {
            let entries = &self.entries[weights[place] as usize..][..run];
            live_places.set(place, entries.iter().any(|&entry| entry != UNREACHED));
        }
        live_places
    }

    /// A lower bound for the state with this place list, whose tokens must all be on live places.
    ///
    /// The tokens of a kind are kept sorted, so "the first box" is not the same box after a move.
    /// Where the pattern has only some of them, an estimate is consistent only if it treats them
    /// all alike: it is a maximum over every choice of so many, or a sum over each single one.
    #[inline]
    pub fn estimate(&self, places: &[PlaceId]) -> u32 {
        let (whole_weights, partial_weights) =
            self.pattern.weights.split_at(self.whole_positions.len());
        let mut index = 0;
        for (weights, &position) in whole_weights.iter().zip(&self.whole_positions) {
            index += weight_of(places[position], weights);
        }
        let entries = &self.entries[index..];

        let Some(positions) = &self.partial_positions else {
            return as_estimate(cost_of(entries[0]));
        };
        let places = &places[positions.clone()];
        match self.partitioning {
            CostPartitioning::Full => as_estimate(greatest_cost(entries, partial_weights, places)),
            CostPartitioning::ZeroOne => {
                let mut sum: u32 = 0;
                for &place in places {
                    let cost = cost_of(entries[weight_of(place, &partial_weights[0])]);
                    sum = sum.saturating_add(as_estimate(cost));
                }
                sum.min(DEAD)
            }
        }
    }
}

#[inline(always)]
fn weight_of(place: PlaceId, weights: &[u32]) -> usize {
    weights[usize::from(place)] as usize
}

#[inline(always)]
fn as_estimate(cost: u16) -> u32 {
    if cost == INFINITE { DEAD } else { cost.into() }
}

/// The greatest cost over every choice of one of these places for each token that has `weights`.
/// `entries` begins at the sum of the weights of the tokens that are already placed.
fn greatest_cost(entries: &[StoredCost], weights: &[Vec<u32>], places: &[PlaceId]) -> u16 {
    let mut greatest = 0;
    match weights {
        [] => greatest = cost_of(entries[0]),
        // Nearly all the time goes into the last two tokens, so those make no calls.
        [first, last] => {
            for (chosen, &place) in places.iter().enumerate() {
                let base = weight_of(place, first);
                for &other in &places[chosen + 1..] {
                    greatest = greatest.max(cost_of(entries[base + weight_of(other, last)]));
                }
            }
        }
        [first, rest @ ..] => {
            for (chosen, &place) in places[..places.len() - rest.len()].iter().enumerate() {
                let entries = &entries[weight_of(place, first)..];
                greatest = greatest.max(greatest_cost(entries, rest, &places[chosen + 1..]));
                if greatest == INFINITE {
                    break;
                }
            }
        }
    }
    greatest
}
