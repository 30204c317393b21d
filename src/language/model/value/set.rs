//! Finite sets of scalars, in domain order.

use std::sync::Arc;

use super::scalar::Scalar;

/// A finite set of scalars. Each set has one representation, so the derived equality is right.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Set(Members);

/// How a set is stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Members {
    Empty,
    /// Consecutive numbers, both ends included. They are never listed, as there may be billions.
    Ints {
        low: i64,
        high: i64,
    },
    /// Any other members, ascending.
    Sorted(Arc<[Scalar]>),
}

impl Set {
    pub const EMPTY: Set = Set(Members::Empty);

    /// The most members that a set may have, unless it is a plain range of numbers.
    pub const MAX_LISTED: u64 = 1 << 25;

    /// The numbers from `low` to `high`, both included.
    pub fn ints(low: i64, high: i64) -> Set {
        if low > high { Set::EMPTY } else { Set(Members::Ints { low, high }) }
    }

    /// The set of members that are in order already, with none twice.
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
            Members::Ints { low, high } => Some((low, high)),
            _ => None,
        }
    }

    /// How many members there are. It saturates for the range of all 64-bit numbers.
    #[inline]
    pub fn len(&self) -> u64 {
        match &self.0 {
            Members::Empty => 0,
            Members::Ints { low, high } => high.abs_diff(*low).saturating_add(1),
            Members::Sorted(members) => members.len() as u64,
        }
    }

    /// Whether every member is also in another set. It takes no time for a copy of that set.
    pub fn is_within(&self, other: &Set) -> bool {
        if let (Members::Sorted(own), Members::Sorted(others)) = (&self.0, &other.0)
            && Arc::ptr_eq(own, others)
        {
            return true;
        }
        self == other || self.iter().all(|member| other.contains(member))
    }

    pub fn is_empty(&self) -> bool {
        self.0 == Members::Empty
    }

    /// The member of this rank, which must be below `len`.
    #[inline]
    pub fn nth(&self, rank: u64) -> Scalar {
        match &self.0 {
            Members::Empty => unreachable!("an empty set has no ranks"),
            Members::Ints { low, .. } => Scalar::Int(low.wrapping_add_unsigned(rank)),
            Members::Sorted(members) => members[rank as usize],
        }
    }

    /// How many members come before this one, if it is a member.
    #[inline]
    pub fn rank(&self, member: Scalar) -> Option<u64> {
        match (&self.0, member) {
            (Members::Ints { low, high }, Scalar::Int(number)) => {
                (*low..=*high).contains(&number).then(|| number.abs_diff(*low))
            }
            (Members::Sorted(members), _) => {
                members.binary_search(&member).ok().map(|rank| rank as u64)
            }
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
