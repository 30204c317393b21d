//! Chooses symmetries by how many of the states that a search has seen they would have merged.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::family::SymmetryFamily;
use super::group::SymmetryGroup;
use super::keys::Keys;
use super::renaming::Renaming;
use crate::base::limits::Limit;
use crate::compile::task::FactoredTask;
use crate::search::algorithm::SearchBudget;
use crate::search::{Canonicaliser, Estimator};

/// A further family or image slows every key, so it must divide the states by at least this.
const LEAST_FURTHER_SAVING: f64 = 1.2;
/// A saving is taken to grow by this power of the group's order. It grew by more than that for
/// sorting puzzles and for named counters, and a mirror alone must not seem worth using.
const GROWTH_EXPONENT: f64 = 0.125;
/// So many pairs of twins are kept, on which bounds are tried.
const TWINS_KEPT: usize = 256;
/// So many states are given keys between two looks at the limits.
const STATES_PER_PORTION: usize = 1 << 10;

/// Proved symmetries that are worth using.
pub struct ProvedSymmetries {
    pub keys: Arc<dyn Canonicaliser>,
    /// Such as "14 like parts".
    pub summary: String,
    /// How many states the search had seen for each class of twins.
    pub saving: f64,
    /// About how many there will be for each class once the search ends.
    pub likely_saving: f64,
    /// Packed states that the search has seen, in pairs of twins.
    twins: Vec<u64>,
    /// Whether the proof says what every state does.
    covers_all: bool,
}

impl ProvedSymmetries {
    /// Whether a search may merge twins under a bound.
    ///
    /// One twin's estimate then serves for all. That is right only if they are alike in their whole
    /// future, where the search may never look, so the proof must cover every state. The bound must
    /// also seem to give twins the same estimate, or it is unlikely to be consistent on them.
    pub fn suits(&self, bound: &dyn Estimator) -> bool {
        let mut estimates = Vec::new();
        bound.estimate(&self.twins, &mut estimates);
        self.covers_all && estimates.chunks_exact(2).all(|pair| pair[0] == pair[1])
    }
}

/// Judges groups on the states of one pause.
pub struct GroupSelector<'s> {
    pub task: &'s Arc<FactoredTask>,
    pub states: &'s [u64],
    /// For tests: whatever fits is used, even if it merges nothing.
    pub is_eager: bool,
}

/// A group, and a key for each class of the states.
pub struct ChosenGroup {
    pub group: SymmetryGroup,
    keys: Vec<u64>,
}

impl GroupSelector<'_> {
    /// Adds the family that merges most, again and again, and then each image that merges more.
    pub fn choose(
        &self,
        families: &[SymmetryFamily],
        images: &[Renaming],
        budget: &mut SearchBudget,
    ) -> Result<ChosenGroup, Limit> {
        let mut chosen = ChosenGroup { group: SymmetryGroup::default(), keys: self.states.into() };
        loop {
            let mut larger = Vec::new();
            for group in families.iter().filter_map(|family| chosen.group.with_family(family)) {
                larger.extend(self.if_better(group, &chosen, budget)?);
            }
            // Of those that merge equally many so far, the largest has the most to come.
            larger.sort_by(|a, b| b.group.order().total_cmp(&a.group.order()));
            let Some(best) = larger.into_iter().min_by_key(|own| own.keys.len()) else { break };
            chosen = best;
        }
        for image in images {
            if !chosen.group.images.contains(image)
                && let Some(group) = chosen.group.with_image(&self.task.task.layout, image)
                && let Some(better) = self.if_better(group, &chosen, budget)?
            {
                chosen = better;
            }
        }
        Ok(chosen)
    }

    pub fn saving(&self, chosen: &ChosenGroup) -> f64 {
        self.states.len() as f64 / chosen.keys.len() as f64
    }

    /// The saving grows with the search, since later states are less like the start, and the more
    /// so the larger the group is.
    pub fn likely_saving(&self, chosen: &ChosenGroup) -> f64 {
        let order = chosen.group.order();
        order.min(self.saving(chosen) * order.powf(GROWTH_EXPONENT))
    }

    /// The group must have been proved.
    pub fn reduction(
        &self,
        chosen: &ChosenGroup,
        budget: &mut SearchBudget,
    ) -> Result<ProvedSymmetries, Limit> {
        let width = self.task.task.layout.words;
        let keys = Keys::new(self.task.clone(), &chosen.group);
        let keys_cover_all = keys.cover_all();
        let all_keys = self.keys_of(self.states, &keys, budget)?;
        let spacing = ((all_keys.len() - chosen.keys.len()) / width).div_ceil(TWINS_KEPT);
        let mut firsts = HashMap::default();
        let mut twins = Vec::new();
        let mut met: usize = 0;
        for (key, state) in all_keys.chunks_exact(width).zip(self.states.chunks_exact(width)) {
            let first = *firsts.entry(key).or_insert(state);
            if first != state {
                if met.is_multiple_of(spacing) {
                    twins.extend(first.iter().chain(state));
                }
                met += 1;
            }
        }
        Ok(ProvedSymmetries {
            keys: Arc::new(keys),
            summary: chosen.group.summary(),
            saving: self.saving(chosen),
            likely_saving: self.likely_saving(chosen),
            twins,
            covers_all: keys_cover_all,
        })
    }

    /// `group` contains the one that has been chosen, so only that one's keys need new ones.
    fn if_better(
        &self,
        group: SymmetryGroup,
        chosen: &ChosenGroup,
        budget: &mut SearchBudget,
    ) -> Result<Option<ChosenGroup>, Limit> {
        let all = self.keys_of(&chosen.keys, &Keys::new(self.task.clone(), &group), budget)?;
        let mut seen = HashSet::default();
        let distinct = all
            .chunks_exact(self.task.task.layout.words)
            .filter(|&key| seen.insert(key));
        let keys: Vec<u64> = distinct.flatten().copied().collect();
        let pays = keys.len() as f64 * LEAST_FURTHER_SAVING <= chosen.keys.len() as f64;
        Ok((pays || self.is_eager).then_some(ChosenGroup { group, keys }))
    }

    fn keys_of(
        &self,
        states: &[u64],
        keys: &Keys,
        budget: &mut SearchBudget,
    ) -> Result<Vec<u64>, Limit> {
        let mut all = states.to_vec();
        for portion in all.chunks_mut(STATES_PER_PORTION * self.task.task.layout.words) {
            keys.canonicalise(portion);
            budget
                .spend(STATES_PER_PORTION as u64 * keys.effort(), || size_of_val(states) as u64)?;
        }
        Ok(all)
    }
}
