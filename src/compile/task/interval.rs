//! The least and the greatest that a number in a circuit can be.

use super::layout::Slot;
use super::op::Arith;

/// Both ends included.
pub type Interval = (i64, i64);

pub const ANY: Interval = (i64::MIN, i64::MAX);

pub fn len((low, high): Interval) -> u64 {
    high.abs_diff(low).saturating_add(1)
}

pub fn spanning(values: impl IntoIterator<Item = i64>) -> Interval {
    values
        .into_iter()
        .fold((i64::MAX, i64::MIN), |(low, high), x| (low.min(x), high.max(x)))
}

pub fn of_slot(slot: &Slot) -> Interval {
    i64::try_from(slot.greatest).map_or(ANY, |greatest| (0, greatest))
}

/// `None` if the result may overflow.
pub fn of(op: Arith, a: Interval, b: Interval) -> Option<Interval> {
    let corners = |op: fn(i64, i64) -> Option<i64>| {
        Some(spanning([op(a.0, b.0)?, op(a.0, b.1)?, op(a.1, b.0)?, op(a.1, b.1)?]))
    };
    let are_natural = a.0 >= 0 && b.0 >= 0;
    Some(match op {
        Arith::Add => corners(i64::checked_add)?,
        Arith::Subtract => corners(i64::checked_sub)?,
        Arith::Multiply => corners(i64::checked_mul)?,
        Arith::Divide if b.0 > 0 => corners(i64::checked_div_euclid)?,
        Arith::Divide => spanning([a.0, a.1, a.0.checked_neg()?, a.1.checked_neg()?]),
        Arith::Remainder => (b.0.saturating_add(1).min(0), b.1.saturating_sub(1).max(0)),
        Arith::Min => (a.0.min(b.0), a.1.min(b.1)),
        Arith::Max => (a.0.max(b.0), a.1.max(b.1)),
        Arith::And if are_natural => (0, a.1.min(b.1)),
        Arith::And if a.0 >= 0 => (0, a.1),
        Arith::And if b.0 >= 0 => (0, b.1),
        Arith::Or | Arith::Xor if are_natural => (0, i64::MAX >> ((a.1 | b.1).leading_zeros() - 1)),
        Arith::ShiftLeft if are_natural && b.1 < i64::from(a.1.leading_zeros()) => {
            (a.0 << b.0, a.1 << b.1)
        }
        Arith::ShiftRight if are_natural && b.1 < 64 => (a.0 >> b.1, a.1 >> b.0),
        Arith::CountCommon => (0, 64),
        _ => ANY,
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
            for (&a, &b) in intervals.iter().flat_map(|a| intervals.iter().map(move |b| (a, b))) {
                let (low, high) = of(op, a, b).unwrap();
                let found =
                    spanning((a.0..=a.1).flat_map(|x| (b.0..=b.1).map(move |y| op.apply(x, y))));
                assert!(low <= found.0 && found.1 <= high, "{op:?} of {a:?} and {b:?}");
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
