//! Interval arithmetic: the least and the greatest that a number in a circuit can be.

use super::layout::Slot;
use super::op::Arith;

/// The least value and the greatest, both included.
pub type Interval = (i64, i64);

/// The interval of a number about which nothing is known.
pub const ANY: Interval = (i64::MIN, i64::MAX);

/// How many values an interval has, or `u64::MAX` if they are more.
pub fn len(interval: Interval) -> u64 {
    let (low, high) = interval;
    high.abs_diff(low).saturating_add(1)
}

/// The smallest interval that has all of some values. If there are none, its ends are reversed.
pub fn spanning(values: impl IntoIterator<Item = i64>) -> Interval {
    let mut low = i64::MAX;
    let mut high = i64::MIN;
    for value in values {
        low = low.min(value);
        high = high.max(value);
    }
    (low, high)
}

/// The values of a slot. One that uses all 64 bits may look negative to a circuit.
pub fn of_slot(slot: &Slot) -> Interval {
    i64::try_from(slot.greatest).map_or(ANY, |greatest| (0, greatest))
}

/// An interval that holds an op's result, for any operands from `a` and `b`. `None` if the result
/// may overflow.
pub fn of(op: Arith, a: Interval, b: Interval) -> Option<Interval> {
    let (a_low, a_high) = a;
    let (b_low, b_high) = b;
    // An op that is monotone in each operand has its extremes at the corners.
    let corners = |op: fn(i64, i64) -> Option<i64>| {
        let results =
            [op(a_low, b_low)?, op(a_low, b_high)?, op(a_high, b_low)?, op(a_high, b_high)?];
        Some(spanning(results))
    };
    let are_natural = a_low >= 0 && b_low >= 0;
    Some(match op {
        Arith::Add => corners(i64::checked_add)?,
        Arith::Subtract => corners(i64::checked_sub)?,
        Arith::Multiply => corners(i64::checked_mul)?,
        Arith::Divide if b_low > 0 => corners(i64::checked_div_euclid)?,
        // No quotient is further from zero than its dividend.
        Arith::Divide => spanning([a_low, a_high, a_low.checked_neg()?, a_high.checked_neg()?]),
        // A remainder lies between zero and its divisor.
        Arith::Remainder => (b_low.saturating_add(1).min(0), b_high.saturating_sub(1).max(0)),
        Arith::Min => (a_low.min(b_low), a_high.min(b_high)),
        Arith::Max => (a_low.max(b_low), a_high.max(b_high)),
        Arith::And if are_natural => (0, a_high.min(b_high)),
        Arith::And if a_low >= 0 => (0, a_high),
        Arith::And if b_low >= 0 => (0, b_high),
        // The result has no bit above the highest that either operand may have.
        Arith::Or | Arith::Xor if are_natural => {
            (0, i64::MAX >> ((a_high | b_high).leading_zeros() - 1))
        }
        Arith::ShiftLeft if are_natural && b_high < i64::from(a_high.leading_zeros()) => {
            (a_low << b_low, a_high << b_high)
        }
        Arith::ShiftRight if are_natural && b_high < 64 => (a_low >> b_high, a_high >> b_low),
        Arith::CountCommon => (0, 64),
        Arith::And | Arith::Or | Arith::Xor | Arith::ShiftLeft | Arith::ShiftRight => ANY,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Arith::*;

    #[test]
    fn every_result_lies_in_the_interval() {
        let ops = [Add, Subtract, Multiply, Divide, Remainder, Min, Max, And, Or, Xor];
        let ends = [-5, -1, 0, 1, 2, 6];
        let pairs = ends.into_iter().flat_map(|low| ends.map(|high| (low, high)));
        let intervals: Vec<Interval> = pairs.filter(|(low, high)| low <= high).collect();
        for op in ops.into_iter().chain([ShiftLeft, ShiftRight, CountCommon]) {
            for &a in &intervals {
                for &b in &intervals {
                    assert_holds_every_result(op, a, b);
                }
            }
        }
    }

    fn assert_holds_every_result(op: Arith, a: Interval, b: Interval) {
        let (low, high) = of(op, a, b).unwrap();
        let (a_low, a_high) = a;
        let (b_low, b_high) = b;
        for x in a_low..=a_high {
            for y in b_low..=b_high {
                assert!((low..=high).contains(&op.apply(x, y)), "{op:?} of {a:?} and {b:?}");
            }
        }
    }

    #[test]
    fn arithmetic_is_tight() {
        assert_eq!(of(Subtract, (1, 4), (2, 3)), Some((-2, 2)));
        assert_eq!(of(Multiply, (-2, 3), (-5, 4)), Some((-15, 12)));
        assert_eq!(of(Remainder, ANY, (4, 4)), Some((0, 3)));
    }

    #[test]
    fn what_may_overflow_has_no_interval() {
        assert_eq!(of(Add, (0, i64::MAX), (0, 1)), None);
        assert_eq!(of(Divide, (i64::MIN, 0), (-1, 1)), None);
        assert_eq!(of(ShiftLeft, (0, 1), (0, 63)), Some(ANY));
    }
}
