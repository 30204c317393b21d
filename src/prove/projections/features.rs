//! Guesses what a pattern might be made of. A *feature* is a slot, or one value wherever it is among
//! some slots, such as a colour on a cube. Features that are alike form a group.

use std::collections::{BTreeMap, BTreeSet};

use crate::compile::project::{SlotDetail, SlotPattern};
use crate::compile::task::{
    ExplicitTask, FactoredTask, Holds, Op, SlotId, VariableSlots, needed_by,
};

/// Values are followed only among slots with no more than so many, since each that is not followed
/// is a case in the projection.
const MOST_VALUES: u64 = 64;
/// With fewer values that move, to follow one tells as much as all the slots do.
const LEAST_MOVING_VALUES: usize = 3;

/// All that a level's patterns can keep.
pub struct Features {
    /// What every pattern keeps: the lengths of the lists that seem never to change theirs.
    pub base: SlotPattern,
    /// Those come first that tend to matter most.
    pub groups: Vec<FeatureGroup>,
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

/// What a slot is. Slots of one sort are alike, and the sorts are in the order of their groups.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum SlotSort {
    Piece,
    /// A scalar variable, an entry of a list or its length, by its greatest value.
    Number(u64),
    /// A member of the set whose slots begin here.
    Member(SlotId),
    /// A tile that can show these symbols. It has none if it only turns.
    Tile(Vec<usize>),
    Tick,
}

/// Slots among which values may move.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SlotFamily {
    Numbers(u64),
    Symbols,
}

/// The slots of a family. For each value of each, it has a name that they all share.
type NamedValues = BTreeMap<SlotId, Vec<usize>>;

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

        let mut groups = Vec::new();
        for family in families(factored, &sorts).values() {
            let features = sampled.moving_values(family);
            if features.len() >= LEAST_MOVING_VALUES {
                let is_asked = family.keys().any(|slot| asked.contains(slot));
                groups.push(FeatureGroup { features, is_asked });
                sorts.retain(|slot, _| !family.contains_key(slot));
            }
        }
        let mut alike: BTreeMap<(SlotSort, bool), Vec<SlotId>> = BTreeMap::new();
        for (slot, sort) in sorts {
            alike.entry((sort, !asked.contains(&slot))).or_default().push(slot);
        }
        let mut alike = Vec::from_iter(alike);
        // Most moves depend on where the pieces are. After that, what the goal reads matters most.
        alike.sort_by_key(|((sort, is_unasked), _)| (*sort != SlotSort::Piece, *is_unasked));
        for ((_, is_unasked), mut slots) in alike {
            // What the search has seldom changed lies far from the start, and so costs most to do.
            slots.sort_by_cached_key(|&slot| sampled.changes(slot));
            let whole = |slot: SlotId| Feature {
                pattern: SlotPattern {
                    details: BTreeMap::from([(slot, SlotDetail::Whole)]),
                    omits_hazards: false,
                },
                growth: layout.slots[slot].greatest.saturating_add(1),
            };
            let features = slots.into_iter().map(whole).collect();
            groups.push(FeatureGroup { features, is_asked: !is_unasked });
        }
        Self { base, groups }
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

fn slots_of_goal(task: &ExplicitTask) -> BTreeSet<SlotId> {
    let ops = task.circuit.iter().zip(needed_by(&task.circuit, [task.goal]));
    let slot_read = |(op, is_needed): (&Op, bool)| match *op {
        Op::Read(slot) if is_needed => Some(slot),
        _ => None,
    };
    ops.filter_map(slot_read).collect()
}

/// The sort of each slot that can change, and that a pattern may keep.
fn sorts_of_slots(factored: &FactoredTask) -> BTreeMap<SlotId, SlotSort> {
    let layout = &factored.task.layout;
    let mut sorts = BTreeMap::new();
    for (id, slot) in layout.slots.iter().enumerate() {
        let sort = match slot.holds {
            Holds::Piece(_) if !layout.is_alone(id) => continue,
            Holds::Piece(_) => SlotSort::Piece,
            Holds::Variable { .. } => SlotSort::Number(slot.greatest),
            Holds::Tiles { .. } => SlotSort::Tile(Vec::new()),
            Holds::Tick => SlotSort::Tick,
        };
        sorts.insert(id, sort);
    }
    for variable in &factored.meanings.variables {
        if let VariableSlots::Set(members) = variable {
            for member in members {
                sorts.insert(member.slot, SlotSort::Member(members[0].slot));
            }
        }
    }
    for symbol in &factored.meanings.symbols {
        sorts.insert(symbol.slot, SlotSort::Tile(symbol.letters.clone()));
    }
    sorts.retain(|&slot, _| layout.slots[slot].greatest > 0);
    sorts
}

fn families(
    factored: &FactoredTask,
    sorts: &BTreeMap<SlotId, SlotSort>,
) -> BTreeMap<SlotFamily, NamedValues> {
    let layout = &factored.task.layout;
    let is_length = |slot| layout.vars.iter().any(|slots| slots.len() > 1 && slots.start == slot);
    let mut families: BTreeMap<SlotFamily, NamedValues> = BTreeMap::new();
    for (&slot, sort) in sorts {
        let (family, names) = match *sort {
            SlotSort::Number(greatest) if greatest < MOST_VALUES && !is_length(slot) => {
                (SlotFamily::Numbers(greatest), (0..=greatest as usize).collect())
            }
            SlotSort::Tile(ref letters) if !letters.is_empty() => {
                (SlotFamily::Symbols, letters.clone())
            }
            _ => continue,
        };
        families.entry(family).or_default().insert(slot, names);
    }
    families
}

impl SampledSlots {
    /// In how many of the states a slot is not as at the start.
    fn changes(&self, slot: SlotId) -> usize {
        self.states
            .iter()
            .filter(|state| state[slot] != self.states[0][slot])
            .count()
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
