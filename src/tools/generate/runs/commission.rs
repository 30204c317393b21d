//! What all the runs of one command share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use fastrand::Rng;

use crate::base::diagnostic::{Sources, Span};
use crate::base::limits::{Limit, Limits};
use crate::language::model::Level;
use crate::tools::expectations::unmet_lines;
use crate::tools::generate::aim::Aim;
use crate::tools::generate::workshop::Workshop;

/// One seed gives the same candidates on every machine. A candidate that meets the state limit
/// does so everywhere, and is skipped and counted. Any other limit ends the work, since to go on
/// without that candidate would make the result depend on the machine.
pub struct Commission<'a> {
    pub workshop: &'a Workshop<'a>,
    pub aim: &'a Aim,
    pub sources: &'a Sources,
    /// The `expect` lines that a new level cannot leave out, so that it must meet them.
    pub binding_lines: &'a [Span],
    pub limits: &'a Limits,
    pub tally: &'a Tally,
    /// Whether the user sees each level as it is handed over, and may stop at any time. Until one
    /// has been tidied, each better one is then handed over as it is.
    pub is_watched: bool,
}

/// How far the work has got, for another thread to show.
#[derive(Default)]
pub struct Tally {
    pub tries: AtomicU64,
    /// How many candidates had more states than the state limit allows.
    pub skipped: AtomicU64,
    /// Whether a level is being tidied. No tries are counted meanwhile, and it may take long.
    pub is_tidying: AtomicBool,
    /// Whether some good level was passed over, since it fails a binding line.
    pub has_failed_binding_line: AtomicBool,
}

impl Commission<'_> {
    /// The limits under which a search gives the same on every machine.
    pub(super) fn repeatable_limits(&self) -> Limits {
        Limits { is_repeatable: true, ..self.limits.clone() }
    }

    /// The random numbers of one run or one sample, which owe nothing to those of any other.
    pub(super) fn stream(&self, number: u64) -> Rng {
        let first_seed = Rng::with_seed(self.aim.seed).u64(..);
        Rng::with_seed(first_seed.wrapping_add(number)).fork()
    }

    /// Whether a solvable level meets the binding lines.
    pub(super) fn admits(&self, level: &Level, limits: &Limits) -> Result<bool, Limit> {
        if self.binding_lines.is_empty() {
            return Ok(true);
        }
        let unmet = unmet_lines(level, self.sources, limits)?;
        let fails = unmet.iter().any(|line| self.binding_lines.contains(line));
        self.tally.has_failed_binding_line.fetch_or(fails, Relaxed);
        Ok(!fails)
    }
}

impl Tally {
    /// Counts work that met the state limit, and gives `None` for it.
    pub(super) fn skip_if_too_large<T>(&self, work: Result<T, Limit>) -> Result<Option<T>, Limit> {
        match work {
            Err(Limit::States) => {
                self.skipped.fetch_add(1, Relaxed);
                Ok(None)
            }
            other => other.map(Some),
        }
    }
}
