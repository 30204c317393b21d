//! What is known of a wire when some slots are not: terms of the new circuit that enclose its value.
//!
//! A wire may have several *cases*, of which one holds in each true state. Which one that is, is its
//! *choice*. Wires with the same choice are combined case by case, so that `x is a key and x has no
//! number` stays false even though `x` is unknown.

use smallvec::{SmallVec, smallvec};

use crate::compile::task::Term;

/// Names a function from true states to the numbers of cases. Later ones have greater names.
pub type ChoiceId = u32;

/// The choice of whatever has just one case.
pub const NO_CHOICE: ChoiceId = 0;

/// One value for each case. The last also stands for any case beyond it.
#[derive(Clone)]
pub struct ByCase<T> {
    pub choice: ChoiceId,
    pub cases: SmallVec<[T; 2]>,
}

#[derive(Clone)]
pub enum VagueNumber {
    Cases(ByCase<Term>),
    Within(NumberEnds),
}

/// A number lies from `low` to `high`, both included.
#[derive(Clone, Copy)]
pub struct NumberEnds {
    pub low: Term,
    pub high: Term,
}

pub type VagueFlag = ByCase<Truth>;

/// A flag in three-valued logic.
#[derive(Clone, Copy, PartialEq)]
pub struct Truth {
    /// Set only where the flag surely is.
    pub must: Term,
    /// Set wherever the flag might be.
    pub may: Term,
}

impl<T: Copy + PartialEq> ByCase<T> {
    pub fn only(value: T) -> Self {
        Self { choice: NO_CHOICE, cases: smallvec![value] }
    }

    /// Cases that are all alike become one.
    pub fn new(choice: ChoiceId, cases: impl IntoIterator<Item = T>) -> Self {
        let cases: SmallVec<[T; 2]> = cases.into_iter().collect();
        if cases.iter().all(|case| *case == cases[0]) {
            return Self::only(cases[0]);
        }
        Self { choice, cases }
    }

    pub fn count(&self) -> usize {
        self.cases.len()
    }

    pub fn case(&self, index: usize) -> T {
        self.cases[index.min(self.count() - 1)]
    }

    pub fn map<U: Copy + PartialEq>(&self, function: impl FnMut(T) -> U) -> ByCase<U> {
        ByCase::new(self.choice, self.cases.iter().copied().map(function))
    }

    /// Whether the two can be combined case by case.
    pub fn is_in_step_with<U>(&self, other: &ByCase<U>) -> bool {
        self.choice == other.choice || self.choice == NO_CHOICE || other.choice == NO_CHOICE
    }

    /// The other must be in step with it.
    pub fn zip<U: Copy + PartialEq>(
        &self,
        other: &Self,
        mut function: impl FnMut(T, T) -> U,
    ) -> ByCase<U> {
        let indexes = 0..self.count().max(other.count());
        let cases = indexes.map(|index| function(self.case(index), other.case(index)));
        ByCase::new(self.choice.max(other.choice), cases)
    }
}

impl VagueNumber {
    pub fn exact(value: Term) -> Self {
        Self::Cases(ByCase::only(value))
    }
}

impl Truth {
    pub const UNKNOWN: Truth = Truth { must: Term::FALSE, may: Term::TRUE };

    pub fn exact(flag: Term) -> Self {
        Self { must: flag, may: flag }
    }

    pub fn is_exact(self) -> bool {
        self.must == self.may
    }
}
