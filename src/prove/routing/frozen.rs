//! Finds the tokens that can never move again, since each is in the way of the others.

use super::course::{Course, Shove};
use super::distances::Distances;
use super::position::CoursePosition;
use super::walks::Atom;

/// Scratch space for finding frozen tokens.
#[derive(Default)]
pub struct Frozen {
    /// What the last test found.
    pub atoms: Vec<Atom>,
    /// By atom: whether `atoms` has it.
    is_held: Vec<bool>,
}

impl Frozen {
    /// Finds all the frozen tokens. Returns whether one of them is off the targets.
    pub fn find(
        &mut self,
        course: &Course,
        distances: &Distances,
        position: &CoursePosition,
    ) -> bool {
        self.clear(course);
        for &atom in &position.tokens {
            self.hold(atom);
        }
        self.thaw(course, distances)
    }

    /// Like `find`, among the tokens that a shove has just moved and those that are in their way.
    pub fn find_after(
        &mut self,
        course: &Course,
        distances: &Distances,
        position: &CoursePosition,
        shove: &Shove,
    ) -> bool {
        self.clear(course);
        let is_free = |&atom: &Atom| can_move(atom, course, distances, |other| position.has(other));
        for &atom in shove.puts.iter().filter(|atom| !is_free(atom)) {
            self.hold(atom);
        }
        let mut done = 0;
        while let Some(&atom) = self.atoms.get(done) {
            for other in course.shoves_of(atom).flat_map(|shove| &shove.forbidden) {
                if position.has(*other) && !self.is_held[usize::from(*other)] && !is_free(other) {
                    self.hold(*other);
                }
            }
            done += 1;
        }
        self.thaw(course, distances)
    }

    fn clear(&mut self, course: &Course) {
        self.is_held.resize(course.walks.atoms(), false);
        for atom in self.atoms.drain(..) {
            self.is_held[usize::from(atom)] = false;
        }
    }

    fn hold(&mut self, atom: Atom) {
        self.is_held[usize::from(atom)] = true;
        self.atoms.push(atom);
    }

    /// Lets go of each token that could move if only the held ones stayed, until there is none.
    fn thaw(&mut self, course: &Course, distances: &Distances) -> bool {
        loop {
            let before = self.atoms.len();
            self.atoms.retain(|&atom| {
                let is_held = |other| self.is_held[usize::from(other)];
                let stays = !can_move(atom, course, distances, is_held);
                self.is_held[usize::from(atom)] = stays;
                stays
            });
            if self.atoms.len() == before {
                return !self.atoms.iter().all(|&atom| course.is_target(atom));
            }
        }
    }
}

/// Whether some shove takes a token to a live place, with tokens only where `is_taken` says.
fn can_move(
    atom: Atom,
    course: &Course,
    distances: &Distances,
    is_taken: impl Fn(Atom) -> bool,
) -> bool {
    course.shoves_of(atom).any(|shove| {
        distances.keeps_alive(shove) && !shove.forbidden.iter().any(|&other| is_taken(other))
    })
}
