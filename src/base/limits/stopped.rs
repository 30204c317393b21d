//! What is reported when a limit ends the work.

use std::fmt;

use crate::base::diagnostic::{counted, grouped};

/// The limit that stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// It saw more states than were allowed.
    States,
    /// It needed more memory than was allowed.
    Memory,
    /// It ran out of time.
    Time,
    /// It was asked to stop.
    Interrupt,
}

/// What a search had proved when a limit stopped it. The level may or may not be solvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stopped {
    /// Which limit it was.
    pub limit: Limit,
    /// No solution costs this much or less.
    pub ruled_out: Option<u64>,
    /// How many states had been seen.
    pub states: u64,
}

impl Limit {
    /// The words with which a report of it starts.
    pub(crate) fn clause(self) -> &'static str {
        match self {
            Limit::States => "stopped at the state limit",
            Limit::Memory => "stopped at the memory limit",
            Limit::Time => "stopped at the time limit",
            Limit::Interrupt => "interrupted",
        }
    }

    /// Its name in JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Limit::States => "states",
            Limit::Memory => "memory",
            Limit::Time => "time",
            Limit::Interrupt => "interrupt",
        }
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: ", self.limit.clause())?;
        if let Some(cost) = self.ruled_out {
            write!(f, "no solution costs {} or less; ", grouped(cost))?;
        }
        write!(f, "{} seen", counted(self.states, "state"))
    }
}
