//! Says when each part of the state last changed, so that a memo can tell whether it is stale.

use crate::base::bits::ones;
use crate::compile::bytecode::watch::Watch;

/// Two equal versions of some parts of the state mean that those parts are equal.
#[derive(Clone, Copy)]
pub struct StateVersion {
    /// The time of the latest change to any of them.
    pub number: u64,
    /// Whether the running move made that change.
    pub is_changed: bool,
}

/// Each change takes the next number of a clock.
pub struct PartVersions {
    clock: u64,
    /// By part, the time of its latest change before the running move.
    settled: [u64; 64],
    /// Likewise within that move. It counts only for the parts in `changed`.
    latest: [u64; 64],
    changed: Watch,
}

impl PartVersions {
    pub fn new() -> Self {
        Self { clock: 1, settled: [1; 64], latest: [1; 64], changed: Watch::NOTHING }
    }

    /// `part` has just one bit.
    #[inline(always)]
    pub fn note_change(&mut self, part: Watch) {
        self.clock += 1;
        self.latest[part.0.trailing_zeros() as usize % 64] = self.clock;
        self.changed.0 |= part.0;
    }

    /// Notes that all the changes of the running move have been undone.
    #[inline]
    pub fn forget_changes(&mut self) {
        self.changed = Watch::NOTHING;
    }

    /// Notes that those changes are to stay.
    pub fn settle(&mut self) {
        for part in ones(self.changed.0) {
            self.settled[part] = self.latest[part];
        }
        self.forget_changes();
    }

    #[inline(always)]
    pub fn of(&self, parts: Watch) -> StateVersion {
        let changed = parts.0 & self.changed.0;
        let is_changed = changed != 0;
        let (times, parts) =
            if is_changed { (&self.latest, changed) } else { (&self.settled, parts.0) };
        let number = ones(parts).fold(1, |latest, part| times[part % 64].max(latest));
        StateVersion { number, is_changed }
    }
}
