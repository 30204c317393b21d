//! One state of a course, laid out so that shoves are quick to test and to make.

use super::course::{Course, Shove};
use super::distances::Distances;
use super::walks::{Atom, BLOCKED, RegionId, Regions, Spot};

/// Tokens on atoms, and the driver's spot.
#[derive(Clone, Default)]
pub struct CoursePosition {
    /// A token keeps its index when it is shoved.
    pub tokens: Vec<Atom>,
    pub driver: Spot,
    /// They are as `find_regions` left them.
    pub regions: Regions,
    /// By atom.
    is_taken: Vec<bool>,
}

/// A number that looks random, by the finaliser of SplitMix64.
fn scatter(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

/// A hash of some atoms, in whatever order. A collision can only lose a route, or suggest a wrong
/// one, so hashes may stand for what they hash.
pub fn hash_of(atoms: &[Atom]) -> u64 {
    atoms.iter().fold(0, |hash, &atom| hash ^ scatter(atom.into()))
}

/// A hash of some tokens and a spot.
pub fn hash_with(atoms: &[Atom], spot: Spot) -> u64 {
    hash_of(atoms) ^ scatter(!u64::from(spot))
}

impl CoursePosition {
    /// A position with its regions.
    pub fn new(course: &Course, tokens: &[Atom], driver: Spot) -> Self {
        let mut position = Self::default();
        position.set(course, tokens, driver);
        position.find_regions(course);
        position
    }

    /// One spot from each region in which the driver may start.
    pub fn starting_spots(course: &Course) -> Vec<Spot> {
        let regions = Self::new(course, &course.start.atoms, 0).regions;
        let mut spots: Vec<Spot> =
            course.start.spots.iter().map(|&spot| regions.of(spot)).collect();
        spots.retain(|&region| region != BLOCKED);
        spots.sort_unstable();
        spots.dedup();
        spots
    }

    pub fn set(&mut self, course: &Course, tokens: &[Atom], driver: Spot) {
        self.is_taken.clear();
        self.is_taken.resize(course.walks.atoms(), false);
        self.tokens.clear();
        self.tokens.extend(tokens);
        self.driver = driver;
        for &atom in tokens {
            self.is_taken[usize::from(atom)] = true;
        }
    }

    /// Takes the tokens and the driver of another position.
    pub fn set_like(&mut self, other: &CoursePosition) {
        self.is_taken.clone_from(&other.is_taken);
        self.tokens.clone_from(&other.tokens);
        self.driver = other.driver;
    }

    /// Moves the token on each of `takes` to the same entry of `puts`, and the driver to a spot.
    pub fn shift(&mut self, takes: &[Atom], puts: &[Atom], driver: Spot) {
        self.driver = driver;
        for &atom in takes {
            self.is_taken[usize::from(atom)] = false;
        }
        for &atom in puts {
            self.is_taken[usize::from(atom)] = true;
        }
        for atom in &mut self.tokens {
            if let Some(index) = takes.iter().position(|taken| taken == atom) {
                *atom = puts[index];
            }
        }
    }

    pub fn find_regions(&mut self, course: &Course) {
        self.regions.find(&course.walks, &self.tokens);
    }

    #[inline]
    pub fn has(&self, atom: Atom) -> bool {
        self.is_taken[usize::from(atom)]
    }

    /// The region that the driver is in.
    #[inline]
    pub fn home(&self) -> RegionId {
        self.regions.of(self.driver)
    }

    /// Positions that differ only by a walk have one key.
    pub fn key(&self) -> u64 {
        hash_with(&self.tokens, self.home())
    }

    /// Whether the driver can walk to a shove and make it.
    #[inline]
    pub fn allows(&self, shove: &Shove) -> bool {
        self.regions.of(shove.from) == self.home()
            && shove.takes.iter().all(|&atom| self.has(atom))
            && !shove.forbidden.iter().any(|&atom| self.has(atom))
    }

    /// The numbers of the shoves that it allows, and that leave every token on a live place.
    pub fn live_shoves(&self, course: &Course, distances: &Distances) -> Vec<u32> {
        let of_tokens = self
            .tokens
            .iter()
            .flat_map(|&atom| &course.shoves_from[usize::from(atom)]);
        let is_live = |&number: &u32| {
            let shove = course.shove(number);
            self.allows(shove) && distances.keeps_alive(shove)
        };
        of_tokens
            .chain(&course.bare_shoves)
            .copied()
            .filter(is_live)
            .collect()
    }

    pub fn has_all_on_targets(&self, course: &Course) -> bool {
        self.tokens.iter().all(|&atom| course.is_target(atom))
    }

    /// A spot of the finish that the driver can walk to, if every token is on a target.
    pub fn winning_spot(&self, course: &Course) -> Option<Spot> {
        if !self.has_all_on_targets(course) {
            return None;
        }
        let mut spots = std::iter::once(&self.driver).chain(&course.finish.spots).copied();
        spots.find(|spot| {
            self.regions.of(*spot) == self.home() && course.finish.spots.contains(spot)
        })
    }
}
