//! The abstract domain: a few values, or else any.

use crate::language::model::{Scalar, Set, Value};

/// With more, a formula counts as having any value. A higher limit would narrow states on larger
/// boards, but the work of each step grows with it.
pub const MOST_VALUES: u64 = 1 << 12;

/// The values that something may have. For a set or a list, they are the members that it may have.
#[derive(Clone, PartialEq)]
pub enum AbstractValue {
    Any,
    Among(Set),
}

impl AbstractValue {
    /// No value at all, as in code that cannot be reached.
    pub const NOTHING: AbstractValue = AbstractValue::Among(Set::EMPTY);

    pub fn of(values: impl IntoIterator<Item = Scalar>) -> Self {
        Self::among(values.into_iter().collect())
    }

    pub fn among(values: Set) -> Self {
        if values.len() > MOST_VALUES { Self::Any } else { Self::Among(values) }
    }

    pub fn of_value(value: &Value) -> Self {
        match value {
            // A range of numbers may be far too long to go through.
            Value::Set(set) => Self::among(set.clone()),
            Value::Scalar(_) | Value::List(_) => Self::of(value.members()),
        }
    }

    /// The values of either.
    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Among(a), Self::Among(b)) => Self::of(a.iter().chain(b.iter())),
            _ => Self::Any,
        }
    }

    /// The results of a function, where it has one.
    pub fn filter_map(self, function: impl FnMut(Scalar) -> Option<Scalar>) -> Self {
        let Self::Among(values) = self else { return self };
        Self::of(values.iter().filter_map(function))
    }

    /// Whether some possible value passes a test.
    pub fn may(&self, test: impl Fn(Scalar) -> bool) -> bool {
        let Self::Among(values) = self else { return true };
        values.iter().any(test)
    }

    pub fn may_be(&self, value: Scalar) -> bool {
        let Self::Among(values) = self else { return true };
        values.contains(value)
    }
}

/// The outcomes that a condition may have.
#[derive(Clone, Copy)]
pub struct Truths {
    pub may_fail: bool,
    pub may_hold: bool,
}

impl Truths {
    pub const BOTH: Truths = Truths { may_fail: true, may_hold: true };

    /// Those that occur among some outcomes.
    pub fn of(mut outcomes: impl Iterator<Item = bool> + Clone) -> Truths {
        let may_fail = outcomes.clone().any(|holds| !holds);
        Truths { may_fail, may_hold: outcomes.any(|holds| holds) }
    }
}

impl From<Truths> for AbstractValue {
    fn from(truths: Truths) -> Self {
        let mut values = Vec::new();
        if truths.may_fail {
            values.push(Scalar::Bool(false));
        }
        if truths.may_hold {
            values.push(Scalar::Bool(true));
        }
        Self::of(values)
    }
}
