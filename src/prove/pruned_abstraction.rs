//! From a task to what every pattern database is built on: its abstraction, less the *dead places*
//! from which a token can never win, such as the corners for a box.

use fixedbitset::FixedBitSet;

use super::abstraction::{Abstraction, NoAbstraction, derive};
use super::ground::{GroundedTask, OutOfSteps};
use super::pattern_database::{
    CostPartitioning, PatternDatabase, TokenPattern, TokensOfKind, work_to_fill,
};
use super::tokens::KindId;
use crate::base::limits::Limit;
use crate::compile::task::FactoredTask;
use crate::search::algorithm::SearchBudget;

/// A follower is left out if its smallest pattern database, with the drivers alone, has more
/// entries or is more work than this. Pruning is done only once, so it cannot wait until the
/// search has earned a larger allowance.
const MOST_ENTRIES: u64 = 1 << 22;
const MOST_WORK: u64 = 1 << 24;

/// An abstraction, and the places that are worth an entry in a pattern database.
pub struct PrunedAbstraction {
    pub abstraction: Abstraction,
    /// By kind, for drivers and followers. A state that has a token anywhere else is dead.
    pub live_places: Vec<FixedBitSet>,
}

/// Why there is no pruned abstraction.
pub enum NotPruned {
    Lacking(NoAbstraction),
    Stopped(Limit),
}

impl PrunedAbstraction {
    /// `samples` are packed states, of which the first is the start. `steps` is for grounding.
    pub fn new(
        task: &FactoredTask,
        samples: &[u64],
        steps: u64,
        budget: &mut SearchBudget,
    ) -> Result<Self, NotPruned> {
        let start = &samples[..task.task.layout.words];
        let abstraction = match GroundedTask::new(task, start, steps, budget.limits) {
            Ok(grounded) => derive(&grounded, samples).map_err(NotPruned::Lacking)?,
            Err(OutOfSteps) => return Err(NotPruned::Lacking(NoAbstraction::OutOfSteps)),
        };
        let live_places = abstraction.reachable_places(start);
        let mut pruned = Self { abstraction, live_places };
        pruned.drop_costly_followers();
        pruned.drop_dead_places(budget).map_err(NotPruned::Stopped)?;
        Ok(pruned)
    }

    /// The pattern of the drivers and some followers.
    pub fn pattern(&self, followers: &[TokensOfKind]) -> TokenPattern {
        TokenPattern::new(&self.abstraction, followers, &self.live_places)
    }

    /// The pattern of the drivers and one token of a follower.
    fn smallest_pattern(&self, kind: KindId) -> TokenPattern {
        self.pattern(&[TokensOfKind { kind, count: 1 }])
    }

    fn drop_costly_followers(&mut self) {
        let mut followers = self.abstraction.followers.clone();
        followers.retain(|&kind| {
            let pattern = self.smallest_pattern(kind);
            pattern.entries <= MOST_ENTRIES
                && work_to_fill(&self.abstraction, &pattern) <= MOST_WORK
        });
        self.abstraction.followers = followers;
    }

    /// If a token cannot win from a place when it is alone with the drivers, it never can.
    fn drop_dead_places(&mut self, budget: &mut SearchBudget) -> Result<(), Limit> {
        for &kind in &self.abstraction.followers {
            let pattern = self.smallest_pattern(kind);
            let database =
                PatternDatabase::fill(&self.abstraction, pattern, CostPartitioning::Full, budget)?;
            self.live_places[kind] = database.live_places_of_last_token();
        }
        Ok(())
    }
}
