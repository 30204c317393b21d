//! Where the driver can walk, and how tokens cut that into *regions*.

use std::collections::VecDeque;

use smallvec::SmallVec;

/// A place of the driver.
pub type Spot = u16;

/// A number for a kind of follower and one of its places together.
pub type Atom = u16;

/// A region is known by its least spot.
pub type RegionId = Spot;

/// The region of a spot that a token blocks.
pub const BLOCKED: RegionId = RegionId::MAX;
const UNSEEN: RegionId = RegionId::MAX - 1;

/// The moves that change only the driver, and that can be undone.
#[derive(Clone)]
pub struct Walks {
    /// The neighbours of each spot, padded with the spot itself to `degree` of them.
    neighbours: Vec<Spot>,
    degree: usize,
    /// For each atom, the spots on which the driver cannot be while a token is there.
    blocked: Vec<SmallVec<[Spot; 2]>>,
    spots: usize,
}

/// The spots, sorted into those between which the driver can walk.
#[derive(Clone, Default)]
pub struct Regions {
    /// By spot.
    ids: Vec<RegionId>,
    pub count: usize,
    queue: Vec<Spot>,
}

impl Walks {
    /// Both lists are by spot. Each spot must be a neighbour of its neighbours.
    pub fn new(neighbours: &[Vec<Spot>], blockers: Vec<SmallVec<[Atom; 2]>>, atoms: usize) -> Self {
        let degree = neighbours.iter().map(Vec::len).max().unwrap_or(0);
        let mut padded = Vec::new();
        for (spot, list) in (0..).zip(neighbours) {
            padded.extend(list);
            padded.extend(std::iter::repeat_n::<Spot>(spot, degree - list.len()));
        }
        let mut blocked = vec![SmallVec::new(); atoms];
        for (spot, list) in (0..).zip(&blockers) {
            for &atom in list {
                blocked[usize::from(atom)].push(spot);
            }
        }
        Self { neighbours: padded, degree, blocked, spots: blockers.len() }
    }

    pub fn are_any(&self) -> bool {
        self.degree > 0
    }

    pub fn spots(&self) -> usize {
        self.spots
    }

    pub fn atoms(&self) -> usize {
        self.blocked.len()
    }

    /// The list may also have the spot itself.
    #[inline]
    pub fn neighbours(&self, spot: Spot) -> &[Spot] {
        &self.neighbours[usize::from(spot) * self.degree..][..self.degree]
    }

    #[inline]
    pub fn blocked_by(&self, atom: Atom) -> &[Spot] {
        &self.blocked[usize::from(atom)]
    }

    /// What finding the regions takes, in units of about 100 ns.
    pub fn work_to_flood(&self) -> u64 {
        (self.spots * self.degree.max(1) / 64 + 1) as u64
    }

    /// The spots that are one step from those which a token blocks, some more than once.
    pub fn around(&self, atom: Atom) -> impl Iterator<Item = Spot> {
        let blocked = self.blocked_by(atom).iter();
        blocked.flat_map(|&spot| self.neighbours(spot)).copied()
    }

    /// The spots after each step of a shortest walk. `None` if there is no walk.
    pub fn path(&self, from: Spot, to: Spot, regions: &Regions) -> Option<Vec<Spot>> {
        // Spreading from the end leaves each spot with its next one.
        let mut next = vec![None; self.spots()];
        next[usize::from(to)] = Some(to);
        let mut waiting = VecDeque::from([to]);
        while let Some(spot) = waiting.pop_front() {
            for &neighbour in self.neighbours(spot) {
                if regions.of(neighbour) != BLOCKED && next[usize::from(neighbour)].is_none() {
                    next[usize::from(neighbour)] = Some(spot);
                    waiting.push_back(neighbour);
                }
            }
        }
        let mut path = Vec::new();
        let mut spot = from;
        while spot != to {
            spot = next[usize::from(spot)]?;
            path.push(spot);
        }
        Some(path)
    }
}

impl Regions {
    /// Finds the regions that some tokens leave. Most of a route finder's time goes here.
    pub fn find(&mut self, walks: &Walks, tokens: &[Atom]) {
        self.ids.clear();
        self.ids.resize(walks.spots(), UNSEEN);
        self.queue.resize(walks.spots() + 1, 0);
        for &atom in tokens {
            for &spot in walks.blocked_by(atom) {
                self.ids[usize::from(spot)] = BLOCKED;
            }
        }
        self.count = 0;
        for spot in 0..walks.spots() {
            if self.ids[spot] == UNSEEN {
                self.flood(walks, spot as Spot);
                self.count += 1;
            }
        }
    }

    fn flood(&mut self, walks: &Walks, first: Spot) {
        let ids = &mut self.ids[..];
        let queue = &mut self.queue[..];
        ids[usize::from(first)] = first;
        queue[0] = first;
        let mut done = 0;
        let mut len = 1;
        while done < len {
            // No processor could predict which neighbours are new, so there is no branch on that.
            for &neighbour in walks.neighbours(queue[done]) {
                let id = &mut ids[usize::from(neighbour)];
                let is_new = *id == UNSEEN;
                *id = std::hint::select_unpredictable(is_new, first, *id);
                queue[len] = neighbour;
                len += usize::from(is_new);
            }
            done += 1;
        }
    }

    #[inline]
    pub fn of(&self, spot: Spot) -> RegionId {
        self.ids[usize::from(spot)]
    }

    /// Each region once.
    pub fn all(&self) -> impl Iterator<Item = RegionId> {
        (0..self.ids.len() as Spot).filter(|&spot| self.of(spot) == spot)
    }
}
