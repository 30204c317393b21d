//! The numbers that one thread may give to new states. Threads take them from the table in runs, so
//! that they seldom touch a shared counter.

use std::ops::Range;

use crate::search::algorithm::StateId;

/// What one thread needs to number states.
#[derive(Default)]
pub struct Numberer {
    /// The numbers that it has given from earlier runs.
    given_earlier: Vec<Range<usize>>,
    /// Where its latest run starts. From there up to `free`, the numbers have been given.
    run_start: usize,
    /// The numbers that are still its to give.
    pub(super) free: Range<usize>,
    /// A buffer for the hashes of the latest states.
    pub(super) hashes: Vec<u64>,
    /// The numbers of the latest states.
    pub ids: Vec<StateId>,
}

impl Numberer {
    /// Takes more numbers to give. Unless they follow on from its free ones, those are never used.
    pub(super) fn receive(&mut self, numbers: Range<usize>) {
        if numbers.start != self.free.end {
            self.given_earlier.push(self.run_start..self.free.start);
            self.run_start = numbers.start;
            self.free.start = numbers.start;
        }
        self.free.end = numbers.end;
    }

    /// All the numbers that it has given.
    pub(super) fn given(&self) -> impl Iterator<Item = Range<usize>> {
        let latest = self.run_start..self.free.start;
        self.given_earlier.iter().cloned().chain([latest])
    }
}
