//! Several searches of one course, from both of its ends, which take turns.

use std::sync::Arc;

use fastrand::Rng;

use super::course::Course;
use super::leg::{Headings, LegEnds, LegOrders, SearchLeg, ShoveTrail};
use super::space::Growing;
use super::tactics::{PackingMode, Tactics};
use super::tree::Heading;
use crate::base::limits::Limit;
use crate::search::algorithm::{SearchBudget, Verdict};

// These were tuned on David W. Skinner's first Sasquatch set.

/// Each of the first four solves levels that the others take many times as long over.
const ROLES: [MemberRole; 6] = [
    MemberRole::whole(false, Tactics::bold(PackingMode::Planned)),
    MemberRole::whole(true, Tactics::PLAIN),
    MemberRole::whole(false, Tactics::careful(PackingMode::Planned)),
    MemberRole::whole(true, Tactics::bold(PackingMode::Planned)),
    MemberRole { is_backward: false, tactics: None },
    MemberRole { is_backward: true, tactics: None },
];
/// A relay gets this many times the work of a search of the whole course.
const RELAY_SHARE: u64 = 2;
/// The states of one leg of a relay.
const STATES_PER_LEG: usize = 4000;
/// The last shoves of a trail may be fatal, so up to these percentages of them are taken back.
const MOST_NEAR_UNDONE: usize = 60;
const MOST_FAR_UNDONE: usize = 30;
/// One leg in so many goes back to its end of the course.
const LEGS_PER_FRESH_START: u32 = 10;

/// A turn is long enough to warm the processor's caches, and short beside any hard level's search.
const STATES_PER_TURN: u64 = 256;
/// A search begins again, with another plan, once it has this many states. That bounds the memory.
const MOST_STATES: usize = 1 << 20;

/// The searches of one course.
pub struct Portfolio {
    pub forward: Arc<Heading>,
    backward: Option<Arc<Heading>>,
    members: Vec<PortfolioMember>,
    random: Rng,
    /// All the work so far.
    pub work: u64,
}

/// What one member of a portfolio does.
#[derive(Clone, Copy)]
struct MemberRole {
    is_backward: bool,
    /// `None` for a *relay*: a series of short legs, each with tactics drawn at random.
    tactics: Option<Tactics>,
}

struct PortfolioMember {
    role: MemberRole,
    /// `None` until its next turn begins one.
    leg: Option<SearchLeg>,
    /// For a relay: how far its last leg came.
    trail: ShoveTrail,
    work: u64,
}

/// What has come of one turn.
pub enum TurnResult {
    Going,
    /// The searches have nothing left to try.
    Exhausted,
    /// The numbers of the shoves from the start to the finish.
    Found(Vec<u32>),
}

impl MemberRole {
    const fn whole(is_backward: bool, tactics: Tactics) -> Self {
        Self { is_backward, tactics: Some(tactics) }
    }

    fn is_relay(self) -> bool {
        self.tactics.is_none()
    }

    /// The route of a trail from this role's end and one from the other end, which meet.
    fn join(self, near: ShoveTrail, far: ShoveTrail) -> Vec<u32> {
        let (mut route, from_the_finish) = if self.is_backward { (far, near) } else { (near, far) };
        route.extend(from_the_finish.into_iter().rev());
        route
    }
}

impl PortfolioMember {
    /// The member that has least of this has the next turn.
    fn claim(&self) -> u64 {
        if self.role.is_relay() { self.work / RELAY_SHARE } else { self.work }
    }
}

impl Portfolio {
    pub fn new(course: Course) -> Self {
        let backward = course.reversed().map(|course| Arc::new(Heading::new(course)));
        let mut members = Vec::new();
        for role in ROLES {
            if backward.is_some() || !role.is_backward && !role.is_relay() {
                members.push(PortfolioMember {
                    role,
                    leg: None,
                    trail: ShoveTrail::new(),
                    work: 0,
                });
            }
        }
        // The seed is fixed, so that runs repeat.
        let random = Rng::with_seed(0);
        Self { forward: Arc::new(Heading::new(course)), backward, members, random, work: 0 }
    }

    /// Gives a turn to the member that has done least.
    pub fn take_turn(&mut self, budget: &mut SearchBudget) -> Result<TurnResult, Limit> {
        let Some(index) = (0..self.members.len()).min_by_key(|&index| self.members[index].claim())
        else {
            return Ok(TurnResult::Exhausted);
        };
        let role = self.members[index].role;
        let under_way = self.members[index].leg.take();
        let held = self.bytes();
        let mut leg = match under_way {
            Some(leg) => leg,
            None => budget.aside(held, |budget| self.begin(index, budget))?,
        };
        let verdict = leg.search.run(STATES_PER_TURN, held, budget)?;
        if let Some(route) = self.whole_route(&leg, role) {
            return Ok(TurnResult::Found(route));
        }

        let member = &mut self.members[index];
        let work = std::mem::take(&mut leg.search.tree().work) + 1;
        member.work += work;
        self.work += work;
        let most_states = if role.is_relay() { STATES_PER_LEG } else { MOST_STATES };
        if verdict == Verdict::Paused && leg.search.tree().states() < most_states {
            member.leg = Some(leg);
        } else if role.is_relay() {
            member.trail = leg.best_trail();
        } else if verdict != Verdict::Paused {
            // The other searches from that end can come to no other positions.
            self.members
                .retain(|member| member.role.is_backward != role.is_backward);
            if !role.is_backward {
                return Ok(TurnResult::Exhausted);
            }
        }
        Ok(TurnResult::Going)
    }

    /// Begins the next leg of a member.
    fn begin(&mut self, index: usize, budget: &mut SearchBudget) -> Result<SearchLeg, Limit> {
        let role = self.members[index].role;
        let seed = self.random.u64(..);
        let orders = match role.tactics {
            Some(tactics) => LegOrders { tactics, ends: LegEnds::default(), seed },
            None => LegOrders {
                tactics: Tactics::random(&mut self.random),
                ends: self.next_ends(index),
                seed,
            },
        };
        let headings = match &self.backward {
            Some(backward) if role.is_backward => {
                Headings { own: backward, opposite: Some(&self.forward) }
            }
            backward => Headings { own: &self.forward, opposite: backward.as_ref() },
        };
        SearchLeg::begin(headings, orders, budget)
    }

    /// From near the end of a relay's last leg, to near the best of some leg from the other end.
    fn next_ends(&mut self, index: usize) -> LegEnds {
        let mut near = std::mem::take(&mut self.members[index].trail);
        if self.random.u32(..LEGS_PER_FRESH_START) == 0 {
            near.clear();
        }
        let role = self.members[index].role;
        let choices = self.legs_against(role).count();
        let choice = self.random.u32(..choices.max(1) as u32) as usize;
        let mut far = self
            .legs_against(role)
            .nth(choice)
            .map(SearchLeg::best_trail)
            .unwrap_or_default();
        self.take_back(&mut near, MOST_NEAR_UNDONE);
        self.take_back(&mut far, MOST_FAR_UNDONE);
        LegEnds { near, far }
    }

    fn take_back(&mut self, trail: &mut ShoveTrail, most_percent: usize) {
        let most = (trail.len() * most_percent / 100) as u32;
        trail.truncate(trail.len() - self.random.u32(..=most) as usize);
    }

    /// The legs that are under way from the other end.
    fn legs_against(&self, role: MemberRole) -> impl Iterator<Item = &SearchLeg> {
        let opposite = self
            .members
            .iter()
            .filter(move |member| member.role.is_backward != role.is_backward);
        opposite.filter_map(|member| member.leg.as_ref())
    }

    /// The shoves of a route, if a leg is won, or has lately met one from the other end.
    fn whole_route(&self, leg: &SearchLeg, role: MemberRole) -> Option<Vec<u32>> {
        if let Some(goal) = leg.search.goal() {
            return Some(role.join(leg.trail_to(goal)?, leg.ends.far.clone()));
        }
        let keys = std::mem::take(&mut leg.search.tree().expanded_keys);
        for other in self.legs_against(role) {
            for &key in &keys {
                if let Some(far) = other.trail_to_key(key) {
                    return Some(role.join(leg.trail_to_key(key)?, far));
                }
            }
        }
        None
    }

    pub fn bytes(&self) -> u64 {
        let legs = self.members.iter().filter_map(|member| member.leg.as_ref());
        let searching: u64 = legs.map(|leg| leg.search.bytes()).sum();
        searching
            + self.forward.bytes()
            + self.backward.as_ref().map_or(0, |heading| heading.bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits::Limits;
    use crate::compile::tests::factored_level;
    use crate::prove::pruned_abstraction::PrunedAbstraction;
    use crate::prove::routing::from_abstraction::course_of;
    use crate::prove::routing::route::TokenRoute;

    const STORE: &str = "tile '-'; tile '#' wall; tile '.' is target
        tile '@' holds keeper; tile '$' holds boxes; piece keeper solid; pieces boxes solid
        move walk(d: dir) { step keeper d }
        move push(d: dir) { step first(b in boxes: b == keeper + d) d; step keeper d }
        goal all(b in boxes: b in target)
        grid \"\"\"
            @---#---
            -$$-#---
            --$-----
            ----#...
            \"\"\"";

    fn route_of(portfolio: &mut Portfolio, budget: &mut SearchBudget) -> Vec<u32> {
        loop {
            match portfolio.take_turn(budget).unwrap() {
                TurnResult::Going => {}
                TurnResult::Exhausted => panic!("the level has a solution"),
                TurnResult::Found(shoves) => return shoves,
            }
        }
    }

    #[test]
    fn a_leg_of_a_relay_joins_the_trails_from_both_ends() {
        let level = factored_level(STORE);
        let limits = Limits::default();
        let budget = &mut SearchBudget::new(&limits);
        let pruned = PrunedAbstraction::new(&level.task, &level.start, u64::MAX, budget)
            .ok()
            .unwrap();
        let new_course = || course_of(&pruned.abstraction, &level.start).unwrap();
        let (course, numbering) = new_course();
        let known = route_of(&mut Portfolio::new(new_course().0), budget);

        let mut far_trails = 0;
        for seed in 0..8 {
            let mut portfolio = Portfolio::new(new_course().0);
            portfolio.random = Rng::with_seed(seed);
            portfolio.members.retain(|member| member.role.is_relay());
            portfolio.members[0].trail = known[..4].to_vec();
            portfolio.members[1].trail = known.iter().rev().take(4).copied().collect();

            // One relay is a little way into a leg when the other begins.
            let waiting = seed as usize % 2;
            let mut leg = portfolio.begin(waiting, budget).unwrap();
            leg.search.run(4, 0, budget).unwrap();
            far_trails += usize::from(!leg.best_trail().is_empty());
            portfolio.members[waiting].leg = Some(leg);
            portfolio.members[waiting].work = 1 << 20;

            let shoves = route_of(&mut portfolio, budget);
            assert!(TokenRoute::new(&course, &shoves, numbering.clone()).is_some(), "seed {seed}");
        }
        assert!(far_trails >= 4);
    }
}
