//! The positions that one search has found, and how it finds more.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::corral::CorralTests;
use super::course::Course;
use super::distances::{DistanceCache, Distances};
use super::frozen::Frozen;
use super::haul::{Hauls, Stride};
use super::matching::Matching;
use super::novelty::Novelty;
use super::packing::PackingPlan;
use super::position::CoursePosition;
use super::space::{Growing, ROOT, lock};
use super::tactics::{PackingMode, PositionFeatures, Tactics};
use super::walks::{Atom, Spot};
use crate::search::algorithm::StateId;

/// In the choice of the best state, one more region is as bad as this much more distance.
const DISTANCE_PER_REGION: u32 = 4;

/// A course, and what all the searches along it have learnt.
pub struct Heading {
    pub course: Course,
    /// With no token fixed.
    pub distances: Arc<Distances>,
    with_frozen: Mutex<DistanceCache>,
    corrals: Mutex<CorralTests>,
}

/// The positions of one search.
pub struct PositionTree {
    heading: Arc<Heading>,
    tactics: Tactics,
    plan: PackingPlan,
    nodes: Vec<PositionNode>,
    /// The tokens of each state that has been expanded. Those of the others follow from these.
    tokens: Vec<Atom>,
    pub states_by_key: HashMap<u64, StateId>,
    /// The keys of the states that have been expanded, until someone takes them.
    pub expanded_keys: Vec<u64>,
    pub best: BestState,
    novelty: Novelty,
    pub work: u64,
    /// The rest is scratch space.
    parent: CoursePosition,
    child: CoursePosition,
    parent_matching: Matching,
    child_matching: Matching,
    frozen: Frozen,
    hauls: Hauls,
}

/// The most promising of the states that have been expanded, and have had moves.
pub struct BestState {
    pub state: StateId,
    badness: u32,
}

#[derive(Clone, Copy, Default)]
struct PositionNode {
    /// Where `tokens` has those from before the stride.
    tokens_before: u32,
    /// `None` for a start.
    stride: Option<Stride>,
    driver: Spot,
    detours: u16,
    guess: u32,
    is_goal: bool,
}

impl Heading {
    pub fn new(course: Course) -> Self {
        let distances = Arc::new(Distances::new(&course, &[]));
        Self { course, distances, with_frozen: Mutex::default(), corrals: Mutex::default() }
    }

    pub fn bytes(&self) -> u64 {
        self.distances.bytes() + lock(&self.with_frozen).bytes() + lock(&self.corrals).bytes()
    }
}

impl PositionTree {
    pub fn new(heading: Arc<Heading>, tactics: Tactics, plan: PackingPlan) -> Self {
        Self {
            tactics,
            plan,
            nodes: vec![PositionNode::default()],
            tokens: heading.course.start.atoms.clone(),
            states_by_key: HashMap::default(),
            expanded_keys: Vec::new(),
            best: BestState { state: ROOT, badness: u32::MAX },
            novelty: Novelty::new(heading.course.walks.atoms()),
            work: 0,
            parent: CoursePosition::default(),
            child: CoursePosition::default(),
            parent_matching: Matching::default(),
            child_matching: Matching::default(),
            frozen: Frozen::default(),
            hauls: Hauls::default(),
            heading,
        }
    }

    /// The numbers of the shoves along some states, of which the first is a start.
    pub fn shoves_along(&mut self, path: &[StateId]) -> Option<Vec<u32>> {
        let heading = self.heading.clone();
        let mut numbers = Vec::new();
        for pair in path.windows(2) {
            self.load(&heading.course, pair[0]);
            let stride = self.nodes[pair[1] as usize].stride?;
            numbers.extend(self.hauls.shoves_of(
                &heading.course,
                &heading.distances,
                &self.parent,
                stride,
            )?);
        }
        Some(numbers)
    }

    /// Makes a state the parent.
    fn load(&mut self, course: &Course, state: StateId) {
        let node = self.nodes[state as usize];
        let tokens = &self.tokens[node.tokens_before as usize..][..course.start.atoms.len()];
        self.parent.set(course, tokens, node.driver);
        if let Some(stride) = node.stride {
            stride.make(course, &mut self.parent);
        }
        self.parent.find_regions(course);
    }

    fn add_starts(&mut self, course: &Course) {
        for driver in CoursePosition::starting_spots(course) {
            let position = CoursePosition::new(course, &course.start.atoms, driver);
            let is_goal = position.winning_spot(course).is_some();
            self.states_by_key.insert(position.key(), self.nodes.len() as StateId);
            self.nodes
                .push(PositionNode { driver, is_goal, ..PositionNode::default() });
        }
    }

    /// The distances round the parent's frozen tokens. `None` if they show it to be dead.
    fn match_parent(&mut self, heading: &Heading) -> Option<Arc<Distances>> {
        let course = &heading.course;
        if self.frozen.find(course, &heading.distances, &self.parent) {
            return None;
        }
        let distances = match &self.frozen.atoms[..] {
            [] => heading.distances.clone(),
            frozen => lock(&heading.with_frozen).get(course, frozen, &mut self.work),
        };
        let targets = course.finish.atoms.len();
        self.work += (targets * targets / 8) as u64;
        self.parent_matching
            .solve(&self.parent, &distances, targets)
            .then_some(distances)
    }

    /// The shoves and hauls that are worth trying from the parent.
    fn strides(&mut self, heading: &Heading, distances: &Distances) -> Vec<Stride> {
        let course = &heading.course;
        let mut numbers = self.parent.live_shoves(course, distances);
        self.work += lock(&heading.corrals).prune(course, distances, &self.parent, &mut numbers);
        let mut strides: Vec<Stride> =
            numbers.iter().map(|&last| Stride { last, origin: None }).collect();
        if self.tactics.packing == PackingMode::Ignored {
            return strides;
        }

        let wanted = self.plan.wanted(self.plan.progress(&self.parent).stage);
        let mut origins: Vec<Atom> = numbers
            .iter()
            .filter_map(|&number| course.shove(number).takes.first().copied())
            .collect();
        origins.dedup();
        for origin in origins {
            self.work += self.hauls.find(course, distances, &self.parent, origin);
            for haul in &self.hauls.found {
                let end = course.shove(haul.last).puts[0];
                if haul.shoves > 1 && end != origin && wanted.contains(&end) {
                    strides.push(Stride { last: haul.last, origin: Some(origin) });
                }
            }
        }
        strides
    }

    /// Makes the child. Returns whether it is new and may be alive.
    fn make_child(&mut self, course: &Course, distances: &Distances, stride: Stride) -> bool {
        self.child.set_like(&self.parent);
        stride.make(course, &mut self.child);
        self.work += 1;
        if self
            .frozen
            .find_after(course, distances, &self.child, course.shove(stride.last))
        {
            return false;
        }
        self.child.find_regions(course);
        self.work += course.walks.work_to_flood() + 1;
        let Entry::Vacant(entry) = self.states_by_key.entry(self.child.key()) else { return false };
        self.work += 2 + self.child.tokens.len() as u64 / 3;
        let is_alive = self
            .child_matching
            .mend(&self.parent_matching, &self.child, distances);
        if is_alive {
            entry.insert(self.nodes.len() as StateId);
        }
        is_alive
    }

    /// The features that take no more than a look at a position.
    fn features_of(&self, position: &CoursePosition) -> PositionFeatures {
        let mut features =
            PositionFeatures { unpacked: 0, regions: 0, distance: 0, detours: 0, staleness: 0 };
        if self.tactics.packing != PackingMode::Ignored {
            features.unpacked = self.plan.progress(position).left;
            features.regions = position.regions.count as u32;
        }
        features
    }
}

impl Growing for PositionTree {
    fn states(&self) -> usize {
        self.nodes.len()
    }

    fn grow(&mut self, state: StateId) {
        let heading = self.heading.clone();
        let course = &heading.course;
        if state == ROOT {
            return self.add_starts(course);
        }
        self.load(course, state);
        self.work += course.walks.work_to_flood() + self.parent.tokens.len() as u64;
        self.expanded_keys.push(self.parent.key());
        let Some(distances) = self.match_parent(&heading) else { return };

        let tokens_before = self.tokens.len() as u32;
        self.tokens.extend(&self.parent.tokens);
        let before = self.features_of(&self.parent);
        let detours_before = self.nodes[state as usize].detours;
        let strides = self.strides(&heading, &distances);
        let badness = self.parent_matching.cost(&distances)
            + DISTANCE_PER_REGION * self.parent.regions.count as u32;
        if !strides.is_empty() && badness < self.best.badness {
            self.best = BestState { state, badness };
        }
        for stride in strides {
            if !self.make_child(course, &distances, stride) {
                continue;
            }
            let mut features = self.features_of(&self.child);
            let detours = detours_before.saturating_add(u16::from(!features.improves_on(before)));
            features.detours = detours.into();
            features.distance = self.child_matching.cost(&distances);
            if self.tactics.seeks_novelty
                && let Some(&moved) = course.shove(stride.last).puts.first()
            {
                let class = u64::from(features.unpacked) << 32 | u64::from(features.regions);
                features.staleness = self.novelty.staleness(class, &self.child.tokens, moved);
            }
            self.nodes.push(PositionNode {
                tokens_before,
                stride: Some(stride),
                driver: self.child.driver,
                detours,
                guess: self.tactics.guess(features),
                is_goal: self.child.winning_spot(course).is_some(),
            });
        }
    }

    fn guess(&self, state: StateId) -> u32 {
        self.nodes[state as usize].guess
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.nodes[state as usize].is_goal
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn bytes(&self) -> u64 {
        let keys = self.states_by_key.capacity() * size_of::<(u64, StateId)>();
        // A heading that others share is counted by them.
        let is_alone = Arc::strong_count(&self.heading) == 1;
        let heading = if is_alone { self.heading.bytes() } else { 0 };
        heading
            + (size_of_val(&self.nodes[..]) + size_of_val(&self.tokens[..]) + keys) as u64
            + self.novelty.bytes()
    }
}
