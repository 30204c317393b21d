//! What becomes of a level's best cost when something is taken from it.

use std::cmp::Ordering;

use crate::base::limits::Stopped;

/// How a lesser level compares with the level. All that it says is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The ingredient is *idle*.
    Same,
    Dearer(u64),
    Cheaper(u64),
    WonAtStart,
    Unsolvable,
    /// The rules then have an error that comes before every goal.
    Faulty,
    /// There is no lesser level, as the rules have no meaning without the ingredient.
    Meaningless,
    /// There is no lesser level, as no tile is plain ground.
    Groundless,
    /// A limit ended the search.
    Unsettled(CostRange),
    /// The budget was spent before its turn.
    Untried,
}

/// What is known of a lesser level's best cost, if it has any, when a limit ends its search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CostRange {
    pub stopped: Stopped,
    /// The cost of a route that wins it.
    pub most: Option<u64>,
}

impl Effect {
    /// The effect of going from the `best` cost to another.
    pub(super) fn of_cost(cost: u64, best: u64) -> Self {
        match cost.cmp(&best) {
            Ordering::Less => Self::Cheaper(cost),
            Ordering::Equal => Self::Same,
            Ordering::Greater => Self::Dearer(cost),
        }
    }

    /// The lesser level's best cost, given that of the level.
    pub fn cost(self, best: u64) -> Option<u64> {
        match self {
            Self::Same => Some(best),
            Self::Dearer(cost) | Self::Cheaper(cost) => Some(cost),
            Self::WonAtStart => Some(0),
            _ => None,
        }
    }

    /// Whether it leaves open if the ingredient is idle.
    pub fn is_open(self, best: u64) -> bool {
        match self {
            Self::Unsettled(range) => !range.is_below(best) && !range.is_above(best),
            Self::Faulty | Self::Meaningless | Self::Groundless | Self::Untried => true,
            _ => false,
        }
    }

    /// Its name in JSON, which is that of an outcome where there is one.
    pub fn status(self) -> &'static str {
        match self {
            Self::Same | Self::Dearer(_) | Self::Cheaper(_) | Self::WonAtStart => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Faulty => "error",
            Self::Meaningless | Self::Groundless => "undefined",
            Self::Unsettled(_) | Self::Untried => "limit",
        }
    }
}

impl CostRange {
    pub fn is_below(self, cost: u64) -> bool {
        self.most.is_some_and(|most| most < cost)
    }

    /// Whether the lesser level is dearer than this, or else unsolvable.
    pub fn is_above(self, cost: u64) -> bool {
        self.stopped.ruled_out >= Some(cost)
    }
}
