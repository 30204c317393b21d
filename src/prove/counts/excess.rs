//! The bound of a weighted sum that is greater than any end has it.

use std::sync::Arc;

use super::candidates::candidates;
use super::rate::Rate;
use crate::base::diagnostic::counted;
use crate::compile::task::{BitField, Layout};
use crate::prove::forecast::SHARE_TO_KEEP;
use crate::prove::ground::{CoarseGrounder, Fineness, OutOfSteps, SlotTransition, StepBudget};
use crate::prove::source::{Occasion, OfferedBound};
use crate::prove::weighted_sum::{SlotWeights, WeightedSum};
use crate::search::Estimator;

/// The greatest of the bounds of some sums.
#[derive(Clone)]
struct CountBound {
    excesses: Vec<Excess>,
    words: usize,
}

/// By how much a sum is above its greatest in any end, in a form that is quick to work out.
#[derive(Clone)]
struct Excess {
    constant: i64,
    /// The slots of one bit, which are counted a word at a time.
    bits: Vec<WeightedBits>,
    fields: Vec<(BitField, SlotWeights)>,
    rate: Rate,
}

#[derive(Clone)]
struct WeightedBits {
    word: usize,
    mask: u64,
    weight: i64,
}

/// A bound by those counts that help, if any does.
pub fn count_bound(
    occasion: &Occasion,
    budget: &StepBudget,
) -> Result<Option<OfferedBound>, OutOfSteps> {
    let task = &occasion.task.task;
    let layout = &task.layout;
    let sums = candidates(occasion.task, occasion.samples);
    if sums.is_empty() {
        return Ok(None);
    }
    let grounder = CoarseGrounder::new(occasion.task, occasion.samples, budget);
    let ends = grounder.ends()?;
    let mut too_great = Vec::new();
    for sum in sums {
        budget.spend(ends.len() * layout.slots.len());
        budget.check()?;
        let Some(most) = ends.iter().map(|end| sum.in_region(end).greatest).max() else { continue };
        let mut samples = occasion.samples.chunks_exact(layout.words);
        if samples.any(|state| sum.in_state(layout, state) > most) {
            too_great.push((sum, most));
        }
    }
    if too_great.is_empty() {
        return Ok(None);
    }

    let moves = grounder.transitions(Fineness::Functions)?;
    let mut bound = CountBound { excesses: Vec::new(), words: layout.words };
    let mut before = occasion.forecast.estimates(&bound);
    for (sum, most) in too_great {
        budget.spend(moves.len() * layout.slots.len());
        budget.check()?;
        let Some(rate) = rate_of(&sum, &moves) else { continue };
        bound.excesses.push(Excess::new(&sum, most, rate, layout));
        let after = occasion.forecast.estimates(&bound);
        let is_useful = occasion.forecast.share_left(&before, &after) <= SHARE_TO_KEEP;
        if is_useful || occasion.is_eager && after != before {
            before = after;
        } else {
            bound.excesses.pop();
        }
    }
    if bound.excesses.is_empty() {
        return Ok(None);
    }
    let summary = counted(bound.excesses.len(), "count");
    Ok(Some(OfferedBound { estimator: Arc::new(bound), summary, tables: 0 }))
}

/// `None` if some move may take any amount.
fn rate_of(sum: &WeightedSum, moves: &[SlotTransition]) -> Option<Rate> {
    let mut rate = Rate::NEVER;
    for transition in moves {
        let taken = -sum.gain(transition)?.least.min(0);
        rate = rate.with_move(transition.cost, taken.try_into().ok()?);
    }
    Some(rate)
}

impl Excess {
    /// The weights are those of candidates, so no sum comes near the limits of 64 bits.
    fn new(sum: &WeightedSum, most: i128, rate: Rate, layout: &Layout) -> Self {
        let mut excess =
            Self { constant: -most as i64, bits: Vec::new(), fields: Vec::new(), rate };
        for (slot, weights) in sum.terms() {
            let field = layout.slots[slot].field;
            if layout.slots[slot].greatest != 1 {
                excess.fields.push((field, weights.clone()));
                continue;
            }
            excess.constant += weights.at(0) as i64;
            let word = field.word as usize;
            let mask = 1 << field.shift;
            let weight = (weights.at(1) - weights.at(0)) as i64;
            match excess
                .bits
                .iter_mut()
                .find(|bits| bits.word == word && bits.weight == weight)
            {
                Some(bits) => bits.mask |= mask,
                None => excess.bits.push(WeightedBits { word, mask, weight }),
            }
        }
        excess
    }

    #[inline]
    fn cost(&self, state: &[u64]) -> u32 {
        let mut excess = self.constant;
        for bits in &self.bits {
            excess += bits.weight * i64::from((state[bits.word] & bits.mask).count_ones());
        }
        for (field, weights) in &self.fields {
            excess += weights.at(field.get(state) as i64) as i64;
        }
        self.rate.cost_of(excess.max(0) as u64)
    }
}

impl Estimator for CountBound {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        for state in states.chunks_exact(self.words) {
            let costs = self.excesses.iter().map(|excess| excess.cost(state));
            estimates.push(costs.max().unwrap_or(0));
        }
    }

    fn effort(&self) -> u64 {
        1
    }

    fn bytes(&self) -> u64 {
        0
    }
}
