//! How many shoves take one token to each target, if no other is in its way but some fixed ones.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::course::{Course, Shove};
use super::walks::{Atom, BLOCKED, Regions, Spot};

/// The distance of a target that cannot be reached.
pub const FAR: u16 = u16::MAX;

/// An atom, with one of the regions that a token on it leaves to the driver.
pub type TokenStance = u32;

/// What stands for a driver on a blocked spot. It is far from every target.
const NO_STANCE: TokenStance = 0;

/// A cache that has grown to this size is emptied. It holds some hundreds of usual tables.
const MOST_CACHED_BYTES: u64 = 1 << 24;

/// The moves of a lone token.
struct Stances {
    /// By atom, and then by the driver's spot.
    stances: Vec<TokenStance>,
    spots: usize,
    /// The stances of an atom lie between its entry and the next.
    firsts: Vec<TokenStance>,
    /// For each stance, those from which one shove leads to it.
    predecessors: Vec<SmallVec<[TokenStance; 4]>>,
}

/// The distance from each stance to each target.
pub struct Distances {
    stances: Stances,
    /// By stance, and then in the order of the finish's atoms.
    rows: Vec<u16>,
    targets: usize,
    /// For each atom, whether any target can be reached from it.
    is_live: Vec<bool>,
}

/// The distances round each set of frozen tokens that has been met lately.
#[derive(Default)]
pub struct DistanceCache {
    by_frozen: HashMap<Vec<Atom>, Arc<Distances>>,
    bytes: u64,
}

impl Stances {
    /// The `fixed` atoms have tokens that never move.
    fn new(course: &Course, fixed: &[Atom]) -> Self {
        let spots = course.walks.spots();
        let mut stances = Vec::with_capacity(course.walks.atoms() * spots);
        let mut firsts = vec![NO_STANCE + 1];
        let mut next = NO_STANCE + 1;
        let mut regions = Regions::default();
        let mut tokens = fixed.to_vec();
        for atom in 0..course.walks.atoms() as Atom {
            tokens.push(atom);
            regions.find(&course.walks, &tokens);
            tokens.pop();
            let row = stances.len();
            for spot in 0..spots as Spot {
                let stance = match regions.of(spot) {
                    BLOCKED => NO_STANCE,
                    region if region < spot => stances[row + usize::from(region)],
                    _ => {
                        next += 1;
                        next - 1
                    }
                };
                stances.push(stance);
            }
            firsts.push(next);
        }
        let predecessors = vec![SmallVec::new(); next as usize];
        let mut graph = Self { stances, spots, firsts, predecessors };
        graph.add_shoves(course, fixed);
        graph
    }

    fn add_shoves(&mut self, course: &Course, fixed: &[Atom]) {
        let mut is_fixed = vec![false; course.walks.atoms()];
        for &atom in fixed {
            is_fixed[usize::from(atom)] = true;
        }
        let is_hindered = |number: u32| {
            let shove = course.shove(number);
            let mut atoms = shove.forbidden.iter().chain(&shove.takes);
            atoms.any(|&atom| is_fixed[usize::from(atom)])
        };
        for atom in 0..course.walks.atoms() as Atom {
            // A leap that moves another token, or none, may take the driver round this one.
            for &number in course.shoves_from[usize::from(atom)].iter().chain(&course.leaps) {
                let shove = course.shove(number);
                let before = self.of(atom, shove.from);
                let after = self.of(shove.destination(atom), shove.to);
                let is_move = before != after && before != NO_STANCE && after != NO_STANCE;
                if is_move && !is_hindered(number) && !shove.forbidden.contains(&atom) {
                    let known = &mut self.predecessors[after as usize];
                    if !known.contains(&before) {
                        known.push(before);
                    }
                }
            }
        }
    }

    #[inline]
    fn of(&self, atom: Atom, driver: Spot) -> TokenStance {
        self.stances[usize::from(atom) * self.spots + usize::from(driver)]
    }

    fn all_of(&self, atom: Atom) -> std::ops::Range<TokenStance> {
        self.firsts[usize::from(atom)]..self.firsts[usize::from(atom) + 1]
    }

    /// The distance from each stance to an atom.
    fn distances_to(&self, atom: Atom) -> Vec<u16> {
        let mut distances = vec![FAR; self.predecessors.len()];
        let mut waiting: VecDeque<TokenStance> = self.all_of(atom).collect();
        for &stance in &waiting {
            distances[stance as usize] = 0;
        }
        while let Some(stance) = waiting.pop_front() {
            let further = (distances[stance as usize] + 1).min(FAR - 1);
            for &before in &self.predecessors[stance as usize] {
                if distances[before as usize] == FAR {
                    distances[before as usize] = further;
                    waiting.push_back(before);
                }
            }
        }
        distances
    }
}

impl Distances {
    pub fn new(course: &Course, fixed: &[Atom]) -> Self {
        let stances = Stances::new(course, fixed);
        let targets = course.finish.atoms.len();
        let mut rows = vec![FAR; stances.predecessors.len() * targets];
        for (column, &target) in course.finish.atoms.iter().enumerate() {
            for (stance, distance) in stances.distances_to(target).into_iter().enumerate() {
                rows[stance * targets + column] = distance;
            }
        }
        let mut distances = Self { stances, rows, targets, is_live: Vec::new() };
        for atom in 0..course.walks.atoms() as Atom {
            let mut all = distances.stances.all_of(atom);
            let is_live = all.any(|stance| distances.row(stance).iter().any(|&far| far != FAR));
            distances.is_live.push(is_live);
        }
        distances
    }

    #[inline]
    pub fn stance(&self, atom: Atom, driver: Spot) -> TokenStance {
        self.stances.of(atom, driver)
    }

    /// The distance from a stance to each target.
    #[inline]
    pub fn row(&self, stance: TokenStance) -> &[u16] {
        &self.rows[stance as usize * self.targets..][..self.targets]
    }

    /// Whether a shove puts its tokens only where they may still reach a target.
    #[inline]
    pub fn keeps_alive(&self, shove: &Shove) -> bool {
        shove.puts.iter().all(|&atom| self.is_live[usize::from(atom)])
    }

    pub fn bytes(&self) -> u64 {
        let Stances { stances, predecessors, .. } = &self.stances;
        (size_of_val(&stances[..]) + size_of_val(&predecessors[..]) + size_of_val(&self.rows[..]))
            as u64
    }
}

impl DistanceCache {
    /// Adds to `work` if the distances have to be worked out.
    pub fn get(&mut self, course: &Course, frozen: &[Atom], work: &mut u64) -> Arc<Distances> {
        let mut frozen = frozen.to_vec();
        frozen.sort_unstable();
        if self.bytes > MOST_CACHED_BYTES {
            *self = Self::default();
        }
        let entry = self.by_frozen.entry(frozen).or_insert_with_key(|frozen| {
            let distances = Distances::new(course, frozen);
            *work += course.work_for_distances();
            self.bytes += distances.bytes();
            Arc::new(distances)
        });
        entry.clone()
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }
}
