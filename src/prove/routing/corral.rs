//! A *corral* is a region that tokens fence off from the driver. It must be opened some time.
//!
//! If all that can be done to its fence can be done now, and only makes the corral smaller, that
//! may as well come first, and all other shoves can wait. Planners call such shoves a *stubborn
//! set*. If the fence cannot be opened even with all other tokens gone, the position is dead.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::course::{Course, Shove};
use super::distances::Distances;
use super::frozen::Frozen;
use super::position::{CoursePosition, hash_with};
use super::walks::{Atom, BLOCKED, RegionId, Spot};

/// A fence that can be put in more positions than this is taken to open.
const MOST_POSITIONS: usize = 50;
/// The verdicts are forgotten once there are this many, which bounds their memory.
const MOST_VERDICTS: usize = 1 << 20;

/// Some regions, and the tokens that keep the driver out of them.
struct Corral<'c> {
    course: &'c Course,
    position: &'c CoursePosition,
    regions: Vec<RegionId>,
    fence: Vec<Atom>,
}

/// Tests corrals, and remembers what it has found.
#[derive(Default)]
pub struct CorralTests {
    /// By the hash of a fence and a spot: whether it stays shut.
    verdicts: HashMap<u64, bool>,
    before: CoursePosition,
    after: CoursePosition,
    frozen: Frozen,
    work: u64,
}

impl<'c> Corral<'c> {
    fn new(course: &'c Course, position: &'c CoursePosition, region: RegionId) -> Self {
        let mut corral = Self { course, position, regions: Vec::new(), fence: Vec::new() };
        corral.add_region(region);
        corral
    }

    fn add_region(&mut self, region: RegionId) {
        self.regions.push(region);
        for &atom in &self.position.tokens {
            let mut around = self.course.walks.around(atom);
            if around.any(|spot| self.position.regions.of(spot) == region)
                && !self.fence.contains(&atom)
            {
                self.fence.push(atom);
            }
        }
    }

    fn has(&self, spot: Spot) -> bool {
        self.regions.contains(&self.position.regions.of(spot))
    }

    /// Whether a token on an atom would be inside.
    fn encloses(&self, atom: Atom) -> bool {
        self.course.walks.blocked_by(atom).iter().any(|&spot| self.has(spot))
    }

    /// Whether the course cannot be finished with the fence left as it is.
    fn must_open(&self) -> bool {
        let Course { start, finish, .. } = self.course;
        let needs_every_target = finish.atoms.len() == start.atoms.len();
        !self.fence.iter().all(|&atom| self.course.is_target(atom))
            || needs_every_target && finish.atoms.iter().any(|&atom| self.encloses(atom))
            || finish.spots.iter().all(|&spot| self.has(spot))
    }

    /// Grows until each shove of its fence either needs another such shove first, or can be made
    /// now. Returns the latter, unless one of them leads outwards.
    fn stubborn_shoves(&mut self, distances: &Distances) -> Option<Vec<u32>> {
        let mut numbers = Vec::new();
        let mut done = 0;
        while let Some(&atom) = self.fence.get(done) {
            for &number in &self.course.shoves_from[usize::from(atom)] {
                let shove = self.course.shove(number);
                if !distances.keeps_alive(shove) || self.holds_back(shove) {
                    continue;
                }
                if !self.position.allows(shove) || !self.leads_inwards(shove) {
                    return None;
                }
                numbers.push(number);
            }
            done += 1;
        }
        Some(numbers)
    }

    /// Whether a shove must wait for the fence to move, once all that hinders it is part of that.
    fn holds_back(&mut self, shove: &Shove) -> bool {
        if self.has(shove.from) || shove.forbidden.iter().any(|atom| self.fence.contains(atom)) {
            return true;
        }
        if let Some(&atom) = shove.forbidden.iter().find(|&&atom| self.position.has(atom)) {
            self.fence.push(atom);
            return true;
        }
        self.take_in(shove.from)
    }

    fn leads_inwards(&mut self, shove: &Shove) -> bool {
        let walks = &self.course.walks;
        let spot = shove.puts.first().and_then(|&atom| walks.blocked_by(atom).first());
        spot.is_some_and(|&spot| self.has(spot) || self.take_in(spot))
    }

    /// Adds the region of a spot and returns true, if the driver is shut out of it.
    fn take_in(&mut self, spot: Spot) -> bool {
        let region = self.position.regions.of(spot);
        let is_shut = region != BLOCKED && region != self.position.home();
        if is_shut {
            self.add_region(region);
        }
        is_shut
    }

    /// Adds the tokens that are in the way of its fence.
    fn thicken(&mut self) {
        for index in 0..self.fence.len() {
            for shove in self.course.shoves_of(self.fence[index]) {
                for &atom in &shove.forbidden {
                    if self.position.has(atom) && !self.fence.contains(&atom) {
                        self.fence.push(atom);
                    }
                }
            }
        }
    }
}

impl CorralTests {
    /// Cuts the shoves that a position allows down to those which are worth trying. Returns the work.
    pub fn prune(
        &mut self,
        course: &Course,
        distances: &Distances,
        position: &CoursePosition,
        numbers: &mut Vec<u32>,
    ) -> u64 {
        // A fence keeps out only a driver that has to walk in.
        if !course.leaps.is_empty() || !course.bare_shoves.is_empty() {
            return 0;
        }
        self.work = 0;
        for region in position.regions.all().filter(|&region| region != position.home()) {
            self.work += position.tokens.len() as u64 / 4;
            let mut corral = Corral::new(course, position, region);
            if let Some(stubborn) = corral.stubborn_shoves(distances)
                && stubborn.len() < numbers.len()
                && corral.must_open()
            {
                *numbers = stubborn;
            }
            let mut corral = Corral::new(course, position, region);
            corral.thicken();
            if numbers.is_empty() || corral.must_open() && self.stays_shut(&corral, distances) {
                numbers.clear();
                break;
            }
        }
        self.work
    }

    fn stays_shut(&mut self, corral: &Corral, distances: &Distances) -> bool {
        let key = hash_with(&corral.fence, corral.position.home()) ^ u64::from(corral.regions[0]);
        if let Some(&verdict) = self.verdicts.get(&key) {
            return verdict;
        }
        if self.verdicts.len() >= MOST_VERDICTS {
            self.verdicts.clear();
        }
        let verdict = !self.may_open(corral, distances);
        self.verdicts.insert(key, verdict);
        verdict
    }

    /// Tries all that can be done with the fence alone, if that is little.
    fn may_open(&mut self, corral: &Corral, distances: &Distances) -> bool {
        let course = corral.course;
        let inside: Vec<Spot> = (0..course.walks.spots() as Spot)
            .filter(|&spot| corral.has(spot))
            .collect();
        let mut seen = HashSet::default();
        let mut waiting = VecDeque::from([(corral.fence.clone(), corral.position.driver)]);
        while let Some((tokens, driver)) = waiting.pop_front() {
            let before = &mut self.before;
            before.set(course, &tokens, driver);
            before.find_regions(course);
            self.work += course.walks.work_to_flood() + 3;
            if !seen.insert(before.key()) {
                continue;
            }
            let is_open = inside.iter().any(|&spot| before.regions.of(spot) == before.home());
            let is_finished = seen.len() > 1 && before.has_all_on_targets(course);
            if is_open || is_finished || seen.len() > MOST_POSITIONS {
                return true;
            }
            for number in before.live_shoves(course, distances) {
                let shove = course.shove(number);
                self.after.set_like(before);
                self.after.shift(&shove.takes, &shove.puts, shove.to);
                if self.frozen.find_after(course, distances, &self.after, shove) {
                    continue;
                }
                // A token that is shoved away from the corral is taken to be out of the way.
                let is_near = |atom: &Atom| corral.fence.contains(atom) || corral.encloses(*atom);
                let tokens = self.after.tokens.iter().copied().filter(is_near).collect();
                waiting.push_back((tokens, shove.to));
            }
        }
        false
    }

    pub fn bytes(&self) -> u64 {
        (self.verdicts.capacity() * size_of::<(u64, bool)>()) as u64
    }
}
