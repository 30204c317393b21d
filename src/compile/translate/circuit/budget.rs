//! The limits on a translation's size and work. Rules that exceed one get no task, and
//! bytecode runs them.

use std::cell::Cell;

/// The most ops that are built, needed or not. This bounds the time that a translation takes.
const MOST_BUILT_OPS: usize = 500_000;
/// The most entries in all tables together, which then take 256 MiB.
const MOST_TABLE_ENTRIES: u64 = 1 << 25;
/// The most rounds of all unrolled loops together. This ends work that folds to constants, which
/// builds no ops and so meets no other limit.
const MOST_ROUNDS: usize = 1_000_000;

/// Says that no lane gets any further on the current path: every one was refused, has left a loop
/// or was left to the evaluator, or the whole translation has failed.
pub struct Unreachable;

/// A value, if any lane gets as far as having one.
pub type Reachable<T> = Result<T, Unreachable>;

/// What a translation has spent so far.
#[derive(Default)]
pub struct Budget {
    /// See `Thresholds::most_kernel_ops`.
    most_needed_ops: usize,
    /// How many ops and operators a kernel may need.
    needed_ops: Cell<usize>,
    table_entries: Cell<u64>,
    rounds: Cell<usize>,
    has_failed: Cell<bool>,
}

impl Budget {
    pub fn new(most_needed_ops: usize) -> Self {
        Self { most_needed_ops, ..Self::default() }
    }

    /// Whether a limit was exceeded or something could not be expressed. All that was built is
    /// void then.
    pub fn has_failed(&self) -> bool {
        self.has_failed.get()
    }

    pub fn fail(&self) {
        self.has_failed.set(true);
    }

    /// Fails the translation, and ends the current path.
    pub fn give_up<T>(&self) -> Reachable<T> {
        self.fail();
        Err(Unreachable)
    }

    pub fn rounds(&self) -> usize {
        self.rounds.get()
    }

    /// Counts one round of a loop, or a like piece of work.
    pub fn count_round(&self) -> Reachable<()> {
        self.count_rounds(1)
    }

    pub fn count_rounds(&self, rounds: usize) -> Reachable<()> {
        self.rounds.set(self.rounds().saturating_add(rounds));
        if self.rounds() > MOST_ROUNDS || self.has_failed() { self.give_up() } else { Ok(()) }
    }

    pub fn needed_ops(&self) -> usize {
        self.needed_ops.get()
    }

    /// Stops counting the ops that were built since `needed_ops` gave this number, because no
    /// kernel will need them.
    pub fn refund_to(&self, needed_ops: usize) {
        self.needed_ops.set(needed_ops);
    }

    /// Counts an operator, which takes about as much of a kernel's code as an op.
    pub fn count_operator(&self) {
        self.count_op();
        if self.needed_ops() > self.most_needed_ops {
            self.fail();
        }
    }

    pub(super) fn count_op(&self) {
        self.needed_ops.set(self.needed_ops() + 1);
    }

    pub(super) fn check_ops(&self, built_ops: usize) {
        // A translation for a proof may be allowed more than any for a kernel.
        let most_built_ops = MOST_BUILT_OPS.max(self.most_needed_ops);
        if self.needed_ops() > self.most_needed_ops || built_ops > most_built_ops {
            self.fail();
        }
    }

    pub fn table_entries(&self) -> u64 {
        self.table_entries.get()
    }

    pub fn count_table(&self, entries: usize) {
        self.table_entries.set(self.table_entries() + entries as u64);
        if self.table_entries() > MOST_TABLE_ENTRIES {
            self.fail();
        }
    }
}
