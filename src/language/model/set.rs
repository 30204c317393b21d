//! Finite sets of scalars, in domain order.

use std::sync::Arc;

use super::lattice::{Angle, Lattice};
use super::value::Scalar;

/// What an expression gives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Scalar(Scalar),
    Set(Set),
    List(List),
}

pub type List = Arc<[Scalar]>;

impl Value {
    /// As an attribute reads once its tile has turned: only directions change.
    pub fn rotated(&self, lattice: Lattice, angle: Angle) -> Value {
        let rotate = |scalar| match scalar {
            Scalar::Dir(dir) => Scalar::Dir(lattice.rotated(dir, angle)),
            other => other,
        };
        match self {
            Value::Scalar(scalar) => Value::Scalar(rotate(*scalar)),
            Value::Set(set) if matches!(set.iter().next(), Some(Scalar::Dir(_))) => {
                Value::Set(set.iter().map(rotate).collect())
            }
            Value::Set(_) | Value::List(_) => self.clone(),
        }
    }

    /// The members of a set or a list; of any other value, itself.
    pub fn members(&self) -> impl Iterator<Item = Scalar> + '_ {
        let (set, list) = match self {
            Value::Scalar(only) => (None, std::slice::from_ref(only)),
            Value::Set(set) => (Some(set), &[][..]),
            Value::List(list) => (None, &list[..]),
        };
        set.into_iter().flat_map(Set::iter).chain(list.iter().copied())
    }
}

/// Each set has one representation, so the derived equality is right.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Set(Members);

/// How a set is stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Members {
    None,
    /// Consecutive numbers, both ends included. They are never listed, as there may be billions.
    Ints(i64, i64),
    Sorted(Arc<[Scalar]>),
}

impl Set {
    pub const EMPTY: Set = Set(Members::None);

    /// The most members that a set may have, unless it is a plain range of numbers.
    pub const MAX_LISTED: u64 = 1 << 25;

    pub fn ints(low: i64, high: i64) -> Set {
        if low > high { Set::EMPTY } else { Set(Members::Ints(low, high)) }
    }

    /// No member may come twice.
    pub fn of_ascending(members: Vec<Scalar>) -> Set {
        match (members.first(), members.last()) {
            (None, _) => Set::EMPTY,
            (Some(&Scalar::Int(low)), Some(&Scalar::Int(high)))
                if high.abs_diff(low) == members.len() as u64 - 1 =>
            {
                Set::ints(low, high)
            }
            _ => Set(Members::Sorted(members.into())),
        }
    }

    /// Both ends, if the members are consecutive numbers.
    pub fn as_ints(&self) -> Option<(i64, i64)> {
        match self.0 {
            Members::Ints(low, high) => Some((low, high)),
            _ => None,
        }
    }

    /// Saturates for the range of all 64-bit numbers.
    #[inline]
    pub fn len(&self) -> u64 {
        match &self.0 {
            Members::None => 0,
            Members::Ints(low, high) => high.abs_diff(*low).saturating_add(1),
            Members::Sorted(members) => members.len() as u64,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0 == Members::None
    }

    /// The member of this rank, which must be below `len`.
    #[inline]
    pub fn nth(&self, rank: u64) -> Scalar {
        match &self.0 {
            Members::None => unreachable!("an empty set has no ranks"),
            Members::Ints(low, _) => Scalar::Int(low.wrapping_add_unsigned(rank)),
            Members::Sorted(members) => members[rank as usize],
        }
    }

    #[inline]
    pub fn rank(&self, member: Scalar) -> Option<u64> {
        match (&self.0, member) {
            (Members::Ints(low, high), Scalar::Int(n)) => {
                (*low..=*high).contains(&n).then(|| n.abs_diff(*low))
            }
            (Members::Sorted(members), _) => members.binary_search(&member).ok().map(|i| i as u64),
            _ => None,
        }
    }

    pub fn contains(&self, member: Scalar) -> bool {
        self.rank(member).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = Scalar> + '_ {
        (0..self.len()).map(|rank| self.nth(rank))
    }
}

impl FromIterator<Scalar> for Set {
    fn from_iter<I: IntoIterator<Item = Scalar>>(members: I) -> Set {
        let mut members: Vec<Scalar> = members.into_iter().collect();
        members.sort();
        members.dedup();
        Set::of_ascending(members)
    }
}
