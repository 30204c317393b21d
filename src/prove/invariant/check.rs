//! The checker of invariants. It takes nothing on trust from the elimination that guessed them.

use crate::compile::task::{Layout, SlotId};
use crate::prove::ground::{Emptied, OutOfSteps, SlotTransition, StateRegion, StepBudget};
use crate::prove::weighted_sum::{SlotWeights, Spread, WeightedSum, gcd};

/// A number that is the same in every reachable state.
#[derive(PartialEq)]
pub struct Invariant {
    pub sum: WeightedSum,
    /// Whether an odd arrangement adds half the modulus, which must then be even.
    pub counts_sign: bool,
    /// Only the remainder by this stays the same. It is 0 if the number itself does.
    pub modulus: u32,
}

/// Invariants that together rule out every end. Only the checker can make one.
pub struct Refutation {
    invariants: Vec<Invariant>,
    arranged: Vec<SlotId>,
}

/// All that can happen in a level, with the signs of one permutation if any has been proved.
pub struct SignedTask<'s> {
    pub layout: &'s Layout,
    /// A packed state.
    pub start: &'s [u64],
    pub is_start_odd: bool,
    pub moves: Vec<SignedMove>,
    pub ends: Vec<SignedEnd>,
    /// The slots of the permutation. Without one, everything is even.
    pub arranged: Vec<SlotId>,
}

pub struct SignedMove {
    pub transition: SlotTransition,
    pub is_odd: bool,
}

#[derive(Clone)]
pub struct SignedEnd {
    pub region: StateRegion,
    /// `None` if it may have arrangements of both signs.
    pub is_odd: Option<bool>,
}

impl Refutation {
    /// `None` unless every move keeps every invariant, and every end breaks one.
    pub fn check(
        invariants: Vec<Invariant>,
        task: &SignedTask,
        budget: &StepBudget,
    ) -> Result<Option<Self>, OutOfSteps> {
        for invariant in &invariants {
            budget.spend(task.moves.len() * task.layout.slots.len());
            budget.check()?;
            if !task.moves.iter().all(|signed| invariant.is_kept_by(signed)) {
                return Ok(None);
            }
        }
        let is_proved = task.ends.iter().all(|end| rule_out(&invariants, end, task));
        Ok(is_proved.then(|| Self { invariants, arranged: task.arranged.clone() }))
    }

    pub fn invariants(&self) -> &[Invariant] {
        &self.invariants
    }

    /// The slots whose arrangement has the sign that an invariant may count.
    pub fn arranged(&self) -> &[SlotId] {
        &self.arranged
    }
}

/// Whether no state of an end has the start's value of each of some invariants.
pub fn rule_out(invariants: &[Invariant], end: &SignedEnd, task: &SignedTask) -> bool {
    let mut end = end.clone();
    for invariant in invariants {
        if invariant.narrow(&mut end.region, task).is_err() {
            return true;
        }
    }
    invariants.iter().any(|invariant| invariant.excludes(&end, task))
}

/// Only 0 is a multiple of 0.
fn is_multiple(number: i128, of: i128) -> bool {
    number.checked_rem(of).unwrap_or(number) == 0
}

impl Invariant {
    fn of_sign(&self, is_odd: bool) -> i128 {
        if self.counts_sign && is_odd { (self.modulus / 2).into() } else { 0 }
    }

    fn is_kept_by(&self, signed: &SignedMove) -> bool {
        let Some(gain) = self.sum.gain(&signed.transition) else { return false };
        let modulus = self.modulus.into();
        // An odd move may add the sign's weight or take it away, so those must come to the same.
        is_multiple(2 * self.of_sign(true), modulus)
            && is_multiple(gain.stride, modulus)
            && is_multiple(gain.least + self.of_sign(signed.is_odd), modulus)
    }

    fn excludes(&self, end: &SignedEnd, task: &SignedTask) -> bool {
        let Some(is_odd) = end.is_odd.or((!self.counts_sign).then_some(false)) else {
            return false;
        };
        let at_start = self.sum.in_state(task.layout, task.start) + self.of_sign(task.is_start_odd);
        let Spread { least, stride, .. } = self.sum.in_region(&end.region);
        !is_multiple(least + self.of_sign(is_odd) - at_start, gcd(stride, self.modulus.into()))
    }

    /// If it is exact, takes out of a region the values with which the other slots cannot make up
    /// the sum. So a goal that gives one colour all the chameleons leaves none for the others.
    pub fn narrow(&self, region: &mut StateRegion, task: &SignedTask) -> Result<(), Emptied> {
        if self.modulus != 0 {
            return Ok(());
        }
        let total = self.sum.in_state(task.layout, task.start);
        let whole = self.sum.in_region(region);
        for (slot, weights) in self.sum.terms() {
            let own = self.sum.of_slot(slot, region);
            let least = total - (whole.greatest - own.greatest);
            let greatest = total - (whole.least - own.least);
            match *weights {
                SlotWeights::Times(factor) if factor != 0 => {
                    let (low, high) =
                        if factor > 0 { (least, greatest) } else { (-greatest, -least) };
                    let size = i128::from(factor).abs();
                    let fitted = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
                    let rounded_up = -(-low).div_euclid(size);
                    region.confine(slot, (fitted(rounded_up), fitted(high.div_euclid(size))))?;
                }
                _ => {
                    region.retain(slot, |value| (least..=greatest).contains(&weights.at(value)))?;
                }
            }
        }
        Ok(())
    }
}
