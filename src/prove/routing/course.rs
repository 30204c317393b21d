//! What a route is sought in: a driver that walks, tokens that it shoves, a start and targets.
//!
//! A course can be reversed, and nothing that reads one knows which way it runs.

use smallvec::SmallVec;

use super::walks::{Atom, Spot, Walks};

/// Some atoms. Most shoves name only one or two.
pub type Atoms = SmallVec<[Atom; 2]>;

/// Any move but a walk. It usually moves one token, but may move several, or the driver alone.
#[derive(Clone)]
pub struct Shove {
    /// Where the driver is before it.
    pub from: Spot,
    /// Where the driver is after it.
    pub to: Spot,
    /// The atoms of the tokens that it moves.
    pub takes: Atoms,
    /// Where each of those tokens goes.
    pub puts: Atoms,
    /// The atoms that must have no token before it.
    pub forbidden: Atoms,
}

/// One end of a course.
#[derive(Clone)]
pub struct CourseEnd {
    /// At the start, each has a token. At the finish, each token is on one of them: its *targets*.
    pub atoms: Vec<Atom>,
    /// The driver may be on any of these.
    pub spots: Vec<Spot>,
}

/// A puzzle of walks and shoves.
pub struct Course {
    pub walks: Walks,
    pub shoves: Vec<Shove>,
    pub start: CourseEnd,
    pub finish: CourseEnd,
    /// For each atom, whether the finish has it.
    is_target: Vec<bool>,
    /// For each atom, the numbers of the shoves that move a token from there.
    pub shoves_from: Vec<Vec<u32>>,
    /// The numbers of the shoves that move no token.
    pub bare_shoves: Vec<u32>,
    /// The numbers of the shoves that take the driver further than one step of a walk could.
    pub leaps: Vec<u32>,
}

impl Shove {
    fn reversed(&self) -> Shove {
        let free_after = self.forbidden.iter().chain(&self.takes).copied();
        Shove {
            from: self.to,
            to: self.from,
            takes: self.puts.clone(),
            puts: self.takes.clone(),
            forbidden: free_after.filter(|atom| !self.puts.contains(atom)).collect(),
        }
    }

    /// Where it leaves a token that was on some atom.
    pub fn destination(&self, atom: Atom) -> Atom {
        let index = self.takes.iter().position(|&taken| taken == atom);
        index.map_or(atom, |index| self.puts[index])
    }
}

impl Course {
    pub fn new(walks: Walks, shoves: Vec<Shove>, start: CourseEnd, finish: CourseEnd) -> Self {
        let mut is_target = vec![false; walks.atoms()];
        for &atom in &finish.atoms {
            is_target[usize::from(atom)] = true;
        }
        let mut shoves_from = vec![Vec::new(); walks.atoms()];
        let mut bare_shoves = Vec::new();
        let mut leaps = Vec::new();
        for (number, shove) in (0..).zip(&shoves) {
            for &taken in &shove.takes {
                shoves_from[usize::from(taken)].push(number);
            }
            if shove.takes.is_empty() {
                bare_shoves.push(number);
            }
            if shove.from != shove.to && !walks.neighbours(shove.from).contains(&shove.to) {
                leaps.push(number);
            }
        }
        Self { walks, shoves, start, finish, is_target, shoves_from, bare_shoves, leaps }
    }

    /// The course from the finish to the start. Each shove keeps its number. `None` if there are
    /// spare targets, since it would then have too many starts.
    pub fn reversed(&self) -> Option<Course> {
        if self.finish.atoms.len() != self.start.atoms.len() {
            return None;
        }
        let shoves = self.shoves.iter().map(Shove::reversed).collect();
        Some(Course::new(self.walks.clone(), shoves, self.finish.clone(), self.start.clone()))
    }

    /// The same walks and shoves, with other ends.
    pub fn between(&self, start: CourseEnd, finish: CourseEnd) -> Course {
        Course::new(self.walks.clone(), self.shoves.clone(), start, finish)
    }

    /// What it takes to find a lone token's distances, in units of about 100 ns.
    pub fn work_for_distances(&self) -> u64 {
        let per_atom = 2 * self.walks.work_to_flood() + self.leaps.len() as u64 / 16;
        self.walks.atoms() as u64 * per_atom
    }

    pub fn shove(&self, number: u32) -> &Shove {
        &self.shoves[number as usize]
    }

    /// The shoves that move a token from some atom.
    pub fn shoves_of(&self, atom: Atom) -> impl Iterator<Item = &Shove> {
        let numbers = &self.shoves_from[usize::from(atom)];
        numbers.iter().map(|&number| self.shove(number))
    }

    pub fn is_target(&self, atom: Atom) -> bool {
        self.is_target[usize::from(atom)]
    }
}
