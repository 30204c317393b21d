//! A *leg*: one search, over the whole course or between two positions that other legs have found.
//!
//! A search from the goal never fills the targets in a wrong order, and one from the start never
//! makes a mistake in clearing the way. Each gets stuck at the far end. So short legs take turns
//! from both ends, each going on from the last on its own side, towards the best of the other side.

use std::sync::Arc;

use super::course::{Course, CourseEnd};
use super::packing::{PackingPlan, Planning};
use super::position::CoursePosition;
use super::space::TreeSearch;
use super::tactics::{PackingMode, Tactics};
use super::tree::{Heading, PositionTree};
use crate::base::limits::Limit;
use crate::search::algorithm::{SearchBudget, StateId};

// What a packing plan may take. Most take a few thousand, and the rest are seldom found at all.

const PLANNING_FOR_THE_WHOLE: u64 = 500_000;
const PLANNING_FOR_A_PART: u64 = 30_000;

/// The numbers of some shoves that lead on from one end of the whole course.
pub type ShoveTrail = Vec<u32>;

/// A search, and how its ends are joined to those of the whole course.
pub struct SearchLeg {
    pub search: TreeSearch<PositionTree>,
    pub ends: LegEnds,
}

/// Where a leg begins and ends.
#[derive(Default)]
pub struct LegEnds {
    /// It leads from the leg's own end of the whole course to its start.
    pub near: ShoveTrail,
    /// It leads from the other end to its finish.
    pub far: ShoveTrail,
}

/// The whole course as a leg sees it.
#[derive(Clone, Copy)]
pub struct Headings<'h> {
    pub own: &'h Arc<Heading>,
    /// `None` if the course cannot be reversed.
    pub opposite: Option<&'h Arc<Heading>>,
}

/// What a leg is begun with.
pub struct LegOrders {
    pub tactics: Tactics,
    pub ends: LegEnds,
    /// It is for the packing plan.
    pub seed: u64,
}

impl SearchLeg {
    pub fn begin(
        headings: Headings,
        orders: LegOrders,
        budget: &mut SearchBudget,
    ) -> Result<Self, Limit> {
        let LegOrders { tactics, ends, seed } = orders;
        let mut work = 0;
        let mut own = headings.own.clone();
        let mut opposite = headings
            .opposite
            .filter(|_| tactics.packing == PackingMode::Planned)
            .cloned();
        let mut most_work = PLANNING_FOR_THE_WHOLE;
        if let Some(whole_opposite) = headings.opposite
            && !(ends.near.is_empty() && ends.far.is_empty())
        {
            let start = end_of(&ends.near, &own.course);
            let finish = end_of(&ends.far, &whole_opposite.course);
            let mut between = |whole: &Heading, start, finish| {
                work += whole.course.work_for_distances();
                Arc::new(Heading::new(whole.course.between(start, finish)))
            };
            opposite = opposite.map(|whole| between(&whole, finish.clone(), start.clone()));
            own = between(&own, start, finish);
            most_work = PLANNING_FOR_A_PART;
        }

        let plan = match opposite {
            Some(opposite) => PackingPlan::by_unpacking(
                &opposite.course,
                &opposite.distances,
                Planning { seed, most_work },
                budget,
            )?,
            None => PackingPlan::unordered(&own.course),
        };
        work += plan.work;
        let mut tree = PositionTree::new(own, tactics, plan);
        tree.work = work;
        Ok(Self { search: TreeSearch::new(tree), ends })
    }

    /// The trail from its own end of the whole course to one of its states.
    pub fn trail_to(&self, state: StateId) -> Option<ShoveTrail> {
        let path = self.search.path_to(state);
        let shoves = self.search.tree().shoves_along(&path)?;
        Some([self.ends.near.clone(), shoves].concat())
    }

    /// The trail to the position with some key, if it has found that.
    pub fn trail_to_key(&self, key: u64) -> Option<ShoveTrail> {
        let state = *self.search.tree().states_by_key.get(&key)?;
        self.trail_to(state)
    }

    /// The trail to the most promising position that it has expanded.
    pub fn best_trail(&self) -> ShoveTrail {
        let best = self.search.tree().best.state;
        self.trail_to(best).unwrap_or_default()
    }
}

/// Where a trail leads from the start of a course.
fn end_of(trail: &ShoveTrail, course: &Course) -> CourseEnd {
    if trail.is_empty() {
        return course.start.clone();
    }
    let mut position = CoursePosition::new(course, &course.start.atoms, 0);
    for &number in trail {
        let shove = course.shove(number);
        position.shift(&shove.takes, &shove.puts, shove.to);
    }
    CourseEnd { atoms: position.tokens, spots: vec![position.driver] }
}
