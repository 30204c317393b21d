//! A sum with a term for each of some slots, and what it can be in a region or gain by a move.
//! Invariants and counts are both proved with this.

use super::ground::{SlotTransition, StateRegion};
use crate::compile::task::{Layout, SlotId};

/// A number that each state has.
#[derive(PartialEq)]
pub struct WeightedSum {
    /// By slot. `None` for one that does not count.
    terms: Vec<Option<SlotWeights>>,
}

/// What one slot adds to a sum.
#[derive(Clone, PartialEq)]
pub enum SlotWeights {
    /// An entry for each of its values.
    ByValue(Vec<i32>),
    /// Its value, so many times.
    Times(i32),
}

/// Some numbers from `least` to `greatest`, any two of which differ by a multiple of `stride`.
#[derive(Clone, Copy, Default)]
pub struct Spread {
    pub least: i128,
    pub greatest: i128,
    pub stride: i128,
}

/// The greatest common divisor, which is not negative.
pub fn gcd(mut a: i128, mut b: i128) -> i128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a.abs()
}

impl Spread {
    fn of(numbers: impl IntoIterator<Item = i128>) -> Self {
        let mut numbers = numbers.into_iter();
        let first = numbers.next().unwrap_or(0);
        let mut spread = Self { least: first, greatest: first, stride: 0 };
        for number in numbers.filter(|&number| number != first) {
            spread.least = spread.least.min(number);
            spread.greatest = spread.greatest.max(number);
            spread.stride = gcd(spread.stride, number - first);
        }
        spread
    }

    /// The sums of one of these numbers and one of those.
    fn plus(self, other: Self) -> Self {
        Self {
            least: self.least + other.least,
            greatest: self.greatest + other.greatest,
            stride: gcd(self.stride, other.stride),
        }
    }
}

impl SlotWeights {
    pub fn at(&self, value: i64) -> i128 {
        match self {
            SlotWeights::ByValue(weights) => weights[value as usize].into(),
            SlotWeights::Times(factor) => i128::from(*factor) * i128::from(value),
        }
    }
}

impl WeightedSum {
    /// `None` unless the terms fit their slots, and interchangeable pieces all count alike, so that
    /// sorting those keeps the sum.
    pub fn new(layout: &Layout, terms: Vec<Option<SlotWeights>>) -> Option<Self> {
        let fit = layout.slots.iter().zip(&terms).all(|(slot, term)| match term {
            Some(SlotWeights::ByValue(weights)) => slot.listed_values() == Some(weights.len()),
            Some(SlotWeights::Times(_)) => i32::try_from(slot.greatest).is_ok(),
            None => true,
        });
        let is_sound =
            fit && terms.len() == layout.slots.len()
                && layout.classes.iter().all(|class| {
                    terms[class.slots.clone()].windows(2).all(|pair| pair[0] == pair[1])
                });
        is_sound.then_some(Self { terms })
    }

    /// The slots that count, in ascending order.
    pub fn terms(&self) -> impl Iterator<Item = (SlotId, &SlotWeights)> {
        let terms = self.terms.iter().enumerate();
        terms.filter_map(|(slot, weights)| Some((slot, weights.as_ref()?)))
    }

    fn weight(&self, slot: SlotId, value: i64) -> i128 {
        self.terms[slot].as_ref().map_or(0, |weights| weights.at(value))
    }

    /// Its value in a packed state.
    pub fn in_state(&self, layout: &Layout, state: &[u64]) -> i128 {
        let value = |slot: SlotId| layout.slots[slot].field.get(state) as i64;
        self.terms().map(|(slot, weights)| weights.at(value(slot))).sum()
    }

    /// What one slot may add in a region.
    pub fn of_slot(&self, slot: SlotId, region: &StateRegion) -> Spread {
        Spread::of(region.telling_values(slot).map(|value| self.weight(slot, value)))
    }

    pub fn in_region(&self, region: &StateRegion) -> Spread {
        let parts = self.terms().map(|(slot, _)| self.of_slot(slot, region));
        parts.fold(Spread::default(), Spread::plus)
    }

    /// What a transition may add to it. `None` if that is not known.
    pub fn gain(&self, transition: &SlotTransition) -> Option<Spread> {
        if transition.unknown_slots().any(|slot| self.terms[slot].is_some()) {
            return None;
        }
        // Each old value accounts for its own loss, and for the new values that follow from it.
        let mut total = Spread::default();
        for source in transition.touched_slots() {
            let fed = transition.fed_by(source);
            let is_overwritten = transition.assignment_to(source).is_some();
            let gain_at = |old: i64| {
                let lost = if is_overwritten { self.weight(source, old) } else { 0 };
                let won = fed.iter().map(|&(slot, map)| self.weight(slot, map.at(old)));
                won.sum::<i128>() - lost
            };
            total = total.plus(Spread::of(transition.from.telling_values(source).map(gain_at)));
        }
        Some(total)
    }
}
