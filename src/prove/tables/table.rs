//! A finished table, and what it says of a state.

use fixedbitset::FixedBitSet;

use super::fill::{Entry, Filling};
use super::pattern::{Pattern, binomial};
use super::projection::{Charge, Projection};
use crate::base::limits::Limit;
use crate::prove::tokens::{Place, Sketch};
use crate::search::DEAD;
use crate::search::algorithm::{SearchBudget, search};

pub struct Table {
    pattern: Pattern,
    entries: Vec<Entry>,
    /// For each token of the parts that it knows whole, its position in a `Reading`.
    sources: Vec<usize>,
    /// If it knows only some tokens of its last part: where a `Reading` has them all.
    crowd: Option<std::ops::Range<usize>>,
    charge: Charge,
}

/// Where the tokens of each kind lie in a list of the places of all that are read from a state.
pub struct Reading {
    pub kinds: Vec<(usize, std::ops::Range<usize>)>,
    pub len: usize,
}

impl Reading {
    pub fn new(sketch: &Sketch) -> Self {
        let mut reading = Self { kinds: Vec::new(), len: 0 };
        for &kind in sketch.drivers.iter().chain(&sketch.followers) {
            reading
                .kinds
                .push((kind, reading.len..reading.len + sketch.kinds[kind].count));
            reading.len += sketch.kinds[kind].count;
        }
        reading
    }

    fn of(&self, kind: usize) -> std::ops::Range<usize> {
        self.kinds
            .iter()
            .find(|own| own.0 == kind)
            .map_or(0..0, |own| own.1.clone())
    }
}

/// Dead is the greatest.
#[inline(always)]
fn cost(entry: Entry) -> Entry {
    entry.wrapping_sub(1)
}

#[inline(always)]
fn estimate(cost: Entry) -> u32 {
    if cost == Entry::MAX { DEAD } else { cost.into() }
}

impl Table {
    /// With `Charge::Own`, a last part that is not whole must be of one token.
    pub fn fill(
        sketch: &Sketch,
        pattern: Pattern,
        charge: Charge,
        budget: &mut SearchBudget,
    ) -> Result<Self, Limit> {
        let mut filling = Filling::new(sketch, &pattern, Projection::new(sketch, &pattern, charge));
        search(&mut filling, budget)?;
        let entries = filling.entries;
        let reading = Reading::new(sketch);
        let (whole, crowd): (Vec<_>, Vec<_>) = pattern
            .parts
            .iter()
            .partition(|part| part.tokens.len() == sketch.kinds[part.kind].count);
        let sources = whole.iter().flat_map(|part| reading.of(part.kind)).collect();
        let crowd = crowd.first().map(|part| reading.of(part.kind));
        Ok(Self { pattern, entries, sources, crowd, charge })
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.entries[..]) as u64
    }

    /// How many entries one estimate reads.
    pub fn lookups(&self) -> u64 {
        let known = self.pattern.weights.len() - self.sources.len();
        self.crowd.as_ref().map_or(1, |crowd| binomial(crowd.len(), known))
    }

    /// The places of its last token from which some goal can be reached.
    pub fn live_places(&self) -> FixedBitSet {
        let (Some(part), Some(weights)) = (self.pattern.parts.last(), self.pattern.weights.last())
        else {
            return FixedBitSet::new();
        };
        let stride = self.entries.len() / part.live.count_ones(..).max(1);
        let mut live = part.live.clone();
        for place in part.live.ones() {
            live.set(
                place,
                self.entries[weights[place] as usize..][..stride]
                    .iter()
                    .any(|&entry| entry != 0),
            );
        }
        live
    }

    /// `places` is a `Reading` of a state whose tokens are all on live places.
    ///
    /// A crowd is kept sorted, so none of it is ever the same token twice. Only what treats them
    /// all alike is consistent: a sum over each one, or a maximum over every few.
    #[inline]
    pub fn estimate(&self, places: &[Place]) -> u32 {
        let (whole, rest) = self.pattern.weights.split_at(self.sources.len());
        let weight =
            |(weights, &source): (&Vec<u32>, &usize)| weights[usize::from(places[source])] as usize;
        let entries = &self.entries[whole.iter().zip(&self.sources).map(weight).sum()..];
        match (&self.crowd, self.charge) {
            (None, _) => estimate(cost(entries[0])),
            (Some(crowd), Charge::Every) => {
                estimate(dearest(entries, rest, &places[crowd.clone()]))
            }
            (Some(crowd), Charge::Own) => {
                let of =
                    |&place: &Place| estimate(cost(entries[rest[0][usize::from(place)] as usize]));
                places[crowd.clone()]
                    .iter()
                    .map(of)
                    .fold(0, u32::saturating_add)
                    .min(DEAD)
            }
        }
    }
}

/// Over every choice of as many of these places as there are tokens left to weigh.
fn dearest(entries: &[Entry], weights: &[Vec<u32>], places: &[Place]) -> Entry {
    let at = |weights: &[u32], place: Place| weights[usize::from(place)] as usize;
    let mut most = 0;
    match weights {
        [] => most = cost(entries[0]),
        [first, last] => {
            for (taken, &place) in places.iter().enumerate() {
                let base = at(first, place);
                for &other in &places[taken + 1..] {
                    most = most.max(cost(entries[base + at(last, other)]));
                }
            }
        }
        [first, rest @ ..] => {
            for (taken, &place) in places[..places.len() - rest.len()].iter().enumerate() {
                most = most.max(dearest(&entries[at(first, place)..], rest, &places[taken + 1..]));
                if most == Entry::MAX {
                    break;
                }
            }
        }
    }
    most
}
