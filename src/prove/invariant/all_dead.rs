//! The bound of a level that has been refuted, under which its search ends at once.

use std::sync::Arc;

use super::check::Refutation;
use crate::base::diagnostic::counted;
use crate::prove::source::OfferedBound;
use crate::search::{DEAD, Estimator};

/// No state that can be reached leads to an end.
struct AllDead {
    words: usize,
}

/// `words` is the width of a packed state.
pub fn offer_of(refutation: &Refutation, words: usize) -> OfferedBound {
    let summary = match refutation.invariants().len() {
        0 => "a goal that never holds".into(),
        invariants => counted(invariants, "invariant"),
    };
    OfferedBound { estimator: Arc::new(AllDead { words }), summary, tables: 0 }
}

impl Estimator for AllDead {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        estimates.extend(states.chunks_exact(self.words).map(|_| DEAD));
    }

    fn effort(&self) -> u64 {
        0
    }

    fn bytes(&self) -> u64 {
        0
    }
}
