//! What assumptions say of the slots that have too many values to list, which propagation ignores.

use super::knowledge::Knowledge;
use super::region::{Emptied, StateRegion};
use super::valuation::Valuation;
use crate::compile::task::interval::{ANY, Interval};
use crate::compile::task::{Arith, Compare, Op, SlotId, Term};

/// One comparison is followed back through at most so many ops.
const MOST_OPS_FOLLOWED: usize = 64;

/// A wire that is a slot with too many values to list, plus a constant.
pub struct ShiftedSlot {
    pub slot: SlotId,
    pub amount: i64,
}

/// The states that fit the slots' domains, and the assumed comparisons as far as intervals tell.
pub fn region_of(known: &Knowledge) -> Result<StateRegion, Emptied> {
    let valuation = &known.valuation;
    let mut region = StateRegion::new(&valuation.cone.task.layout, &valuation.domains);
    valuation.cone.budget.spend(2 * valuation.domains.len());
    if valuation.domains.iter().all(Option::is_some) {
        return Ok(region);
    }
    for assumption in &known.assumptions {
        let Op::Compare(compare, left, right) = *valuation.cone.ops[assumption.op] else {
            continue;
        };
        let Some(outcome) = valuation.wires[assumption.op].constant() else { continue };
        let (left_low, left_high) = valuation.of(left).range;
        let (right_low, right_high) = valuation.of(right).range;
        let (of_left, of_right) = match (compare, outcome != 0) {
            (Compare::Equal, true) => ((right_low, right_high), (left_low, left_high)),
            (Compare::Less, true) => {
                ((i64::MIN, right_high.saturating_sub(1)), (left_low.saturating_add(1), i64::MAX))
            }
            (Compare::Less, false) => ((right_low, i64::MAX), (i64::MIN, left_high)),
            (Compare::Equal, false) | (Compare::Disjoint, _) => continue,
        };
        impose(left, of_left, valuation, &mut region)?;
        impose(right, of_right, valuation, &mut region)?;
    }
    Ok(region)
}

/// The sums of two intervals' values, of those that a wire can carry.
fn plus(a: Interval, b: Interval) -> Interval {
    let (a_low, a_high) = a;
    let (b_low, b_high) = b;
    (a_low.saturating_add(b_low), a_high.saturating_add(b_high))
}

/// Their differences, likewise.
fn minus(a: Interval, b: Interval) -> Interval {
    let (a_low, a_high) = a;
    let (b_low, b_high) = b;
    (a_low.saturating_sub(b_high), a_high.saturating_sub(b_low))
}

/// Confines the slots that a term is made of, given that it lies within an interval.
fn impose(
    term: Term,
    within: Interval,
    valuation: &Valuation,
    region: &mut StateRegion,
) -> Result<(), Emptied> {
    let cone = valuation.cone;
    let range = |term| valuation.of(term).range;
    let mut waiting = vec![(term, within)];
    for _ in 0..MOST_OPS_FOLLOWED {
        let Some((term, within)) = waiting.pop() else { break };
        let Some(index) = cone.index_of(term) else { continue };
        cone.budget.spend(4);
        let (low, high) = within;
        match *cone.ops[index] {
            Op::Read(slot) => region.confine(slot, within)?,
            Op::Arith(Arith::Add, a, b) => {
                waiting.extend([(a, minus(within, range(b))), (b, minus(within, range(a)))]);
            }
            Op::Arith(Arith::Subtract, a, b) => {
                waiting.extend([(a, plus(within, range(b))), (b, minus(range(a), within))]);
            }
            Op::Arith(op @ (Arith::Min | Arith::Max), a, b) => {
                for (own, other) in [(a, b), (b, a)] {
                    // The result is one of the two, so it is this one if the other cannot be it.
                    let (other_low, other_high) = range(other);
                    let passed_on = match op {
                        _ if other_high < low || high < other_low => within,
                        Arith::Min => (low, i64::MAX),
                        _ => (i64::MIN, high),
                    };
                    waiting.push((own, passed_on));
                }
            }
            Op::Select(when, if_set, if_clear) => {
                if let Some(flag) = valuation.of(when).constant() {
                    waiting.push((if flag != 0 { if_set } else { if_clear }, within));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

impl ShiftedSlot {
    /// Follows a term back through the constants that are added, the branches that are decided, and
    /// the clamps that change nothing.
    pub fn of(mut term: Term, known: &Knowledge) -> Option<Self> {
        let valuation = &known.valuation;
        let cone = valuation.cone;
        let constant = |term| valuation.of(term).constant();
        let with_constant = |a, b| constant(b).map(|b| (a, b)).or_else(|| Some((b, constant(a)?)));
        let mut amount: i64 = 0;
        // While the term at hand is in this interval, no clamp round it changes anything.
        let mut unclamped = ANY;
        let slot = loop {
            cone.budget.spend(4);
            let (low, high) = unclamped;
            let (inner, added) = match *cone.ops[cone.index_of(term)?] {
                Op::Read(slot) => break slot,
                Op::Select(when, a, b) => (if constant(when)? != 0 { a } else { b }, 0),
                Op::Arith(Arith::Add, a, b) => with_constant(a, b)?,
                Op::Arith(Arith::Subtract, a, b) => (a, constant(b)?.checked_neg()?),
                Op::Arith(op @ (Arith::Min | Arith::Max), a, b) => {
                    let (inner, end) = with_constant(a, b)?;
                    unclamped =
                        if op == Arith::Min { (low, high.min(end)) } else { (low.max(end), high) };
                    (inner, 0)
                }
                _ => return None,
            };
            term = inner;
            amount = amount.checked_add(i32::try_from(added).ok()?.into())?;
            unclamped = minus(unclamped, (added, added));
        };

        // With so few bits, no sum of a value and an amount can wrap round.
        let declared = &cone.task.layout.slots[slot];
        let is_small = i32::try_from(declared.greatest).is_ok() && i32::try_from(amount).is_ok();
        if !is_small || declared.listed_values().is_some() {
            return None;
        }
        let (low, high) = unclamped;
        let region = region_of(known).ok()?;
        let is_unclamped = region.telling_values(slot).all(|value| (low..=high).contains(&value));
        is_unclamped.then_some(Self { slot, amount })
    }
}
