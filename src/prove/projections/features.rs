//! Guesses what a pattern might be made of. A *feature* is a slot, or one value wherever it is among
//! some slots, such as a colour on a cube. Features that are alike form a group.

use std::collections::{BTreeMap, BTreeSet};

use super::sorts::{NamedValues, SlotSort, families, slots_of_goal, sorts_of_slots};
use crate::compile::project::{SlotDetail, SlotPattern};
use crate::compile::task::{FactoredTask, Layout, SlotId};

/// With fewer values that move, to follow one tells as much as all the slots do.
const LEAST_MOVING_VALUES: usize = 3;

/// All that a level's patterns can keep.
pub struct Features {
    /// What every pattern keeps: the lengths of the lists that seem never to change theirs.
    pub base: SlotPattern,
    /// Those come first that tend to matter most.
    pub groups: Vec<FeatureGroup>,
    /// While some groups are of values: the groups that there would be with only slots.
    reserve: Option<Vec<FeatureGroup>>,
}

pub struct FeatureGroup {
    /// There is at least one.
    pub features: Vec<Feature>,
    /// Whether the goal reads them.
    pub is_asked: bool,
}

pub struct Feature {
    pub pattern: SlotPattern,
    /// About how many times as many entries a table has with it.
    pub growth: u64,
}

/// For each group, which of its features are kept.
pub type FeatureChoice = Vec<BTreeSet<usize>>;

/// Orders the groups of slots. Most moves depend on where the pieces are. After those, what the goal
/// reads matters most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GroupRank {
    is_no_piece: bool,
    is_unasked: bool,
    sort: SlotSort,
}

/// The value of each slot in some states, the start first.
struct SampledSlots {
    states: Vec<Vec<usize>>,
}

impl Features {
    /// `samples` are packed states, the start first.
    pub fn new(factored: &FactoredTask, samples: &[u64]) -> Self {
        let layout = &factored.task.layout;
        let states = samples.chunks_exact(layout.words).map(|state| layout.values(state));
        let sampled = SampledSlots { states: states.collect() };
        let asked = slots_of_goal(&factored.task);
        let mut sorts = sorts_of_slots(factored);

        let mut base = SlotPattern::default();
        for list in layout.vars.iter().filter(|slots| slots.len() > 1) {
            let is_length = matches!(sorts.get(&list.start), Some(SlotSort::Number(_)));
            if is_length && sampled.changes(list.start) == 0 {
                let length = sampled.states[0][list.start] as u64;
                base.details.insert(list.start, SlotDetail::Fixed(length));
                sorts.remove(&list.start);
            }
        }

        let only_slots = sampled.groups_of_slots(layout, &sorts, &asked);
        let mut groups = Vec::new();
        for family in families(factored, &sorts).values() {
            let features = sampled.moving_values(family);
            if features.len() >= LEAST_MOVING_VALUES {
                let is_asked = family.keys().any(|slot| asked.contains(slot));
                groups.push(FeatureGroup { features, is_asked });
                sorts.retain(|slot, _| !family.contains_key(slot));
            }
        }
        if groups.is_empty() {
            return Self { base, groups: only_slots, reserve: None };
        }
        groups.extend(sampled.groups_of_slots(layout, &sorts, &asked));
        Self { base, groups, reserve: Some(only_slots) }
    }

    /// Makes every feature a slot. Returns whether that changes the groups.
    pub fn give_up_values(&mut self) -> bool {
        let Some(only_slots) = self.reserve.take() else { return false };
        self.groups = only_slots;
        true
    }

    /// The features that are just these slots.
    pub fn of_slots(&self, slots: &BTreeSet<SlotId>) -> FeatureChoice {
        let is_among = |feature: &Feature| {
            let mut details = feature.pattern.details.iter();
            details.all(|(slot, detail)| *detail == SlotDetail::Whole && slots.contains(slot))
        };
        let chosen = |group: &FeatureGroup| {
            (0..group.features.len())
                .filter(|&own| is_among(&group.features[own]))
                .collect()
        };
        self.groups.iter().map(chosen).collect()
    }

    /// About how many times as many entries a table has with some features.
    pub fn growth(&self, choice: &FeatureChoice) -> u64 {
        let groups = self.groups.iter().zip(choice);
        let features = groups.flat_map(|(group, own)| own.iter().map(|&own| &group.features[own]));
        features.map(|feature| feature.growth).fold(1, u64::saturating_mul)
    }

    pub fn pattern(&self, choice: &FeatureChoice) -> SlotPattern {
        let mut pattern = self.base.clone();
        for (group, chosen) in self.groups.iter().zip(choice) {
            for &feature in chosen {
                pattern.add(&group.features[feature].pattern);
            }
        }
        pattern
    }
}

impl SampledSlots {
    /// In how many of the states a slot is not as at the start.
    fn changes(&self, slot: SlotId) -> usize {
        self.states
            .iter()
            .filter(|state| state[slot] != self.states[0][slot])
            .count()
    }

    /// A feature for each of some slots. `asked` are those that the goal reads.
    fn groups_of_slots(
        &self,
        layout: &Layout,
        sorts: &BTreeMap<SlotId, SlotSort>,
        asked: &BTreeSet<SlotId>,
    ) -> Vec<FeatureGroup> {
        let mut counts: BTreeMap<&SlotSort, usize> = BTreeMap::new();
        for sort in sorts.values() {
            *counts.entry(sort).or_default() += 1;
        }
        let mut alike: BTreeMap<GroupRank, Vec<SlotId>> = BTreeMap::new();
        for (&slot, sort) in sorts {
            // Tiles that are each one of a kind, such as lettered keys, are alike in that.
            let is_unique_tile = matches!(sort, SlotSort::Tile(_)) && counts[sort] == 1;
            let rank = GroupRank {
                is_no_piece: *sort != SlotSort::Piece,
                is_unasked: !asked.contains(&slot),
                sort: if is_unique_tile { SlotSort::Tile(Vec::new()) } else { sort.clone() },
            };
            alike.entry(rank).or_default().push(slot);
        }

        let whole = |slot: SlotId| {
            let details = BTreeMap::from([(slot, SlotDetail::Whole)]);
            let growth = layout.slots[slot].greatest.saturating_add(1);
            Feature { pattern: SlotPattern { details, omits_hazards: false }, growth }
        };
        let mut groups = Vec::new();
        for (rank, mut slots) in alike {
            // What the search has seldom changed lies far from the start, and so costs most to do.
            slots.sort_by_cached_key(|&slot| self.changes(slot));
            let features = slots.into_iter().map(whole).collect();
            groups.push(FeatureGroup { features, is_asked: !rank.is_unasked });
        }
        groups
    }

    /// A feature for each value that is as often in every state, but not always in the same slots.
    fn moving_values(&self, family: &NamedValues) -> Vec<Feature> {
        let start = &self.states[0];
        let names: BTreeSet<usize> = family.iter().map(|(&slot, own)| own[start[slot]]).collect();
        let mut features = Vec::new();
        for name in names {
            let holders = |state: &Vec<usize>| -> Vec<SlotId> {
                let holding = family.iter().filter(|&(&slot, own)| own[state[slot]] == name);
                holding.map(|(&slot, _)| slot).collect()
            };
            let at_start = holders(start);
            let keeps_count =
                self.states.iter().all(|state| holders(state).len() == at_start.len());
            if keeps_count && self.states.iter().any(|state| holders(state) != at_start) {
                features.push(value_feature(family, name));
            }
        }
        features
    }
}

/// Tells one value apart, in each slot of a family that can have it.
fn value_feature(family: &NamedValues, name: usize) -> Feature {
    let mut details = BTreeMap::new();
    for (&slot, names) in family {
        let values = (0..).zip(names).filter(|&(_, &own)| own == name);
        let values: BTreeSet<u64> = values.map(|(value, _)| value).collect();
        if !values.is_empty() {
            details.insert(slot, SlotDetail::Values(values));
        }
    }
    // That is right for a value that is there once. Several tend to be tied to each other.
    let growth = details.len() as u64;
    Feature { pattern: SlotPattern { details, omits_hazards: false }, growth }
}
