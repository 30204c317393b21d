//! A *haul* takes one token any distance, by walks and shoves, while all others stay.

use smallvec::SmallVec;

use super::course::{Course, Shove};
use super::distances::Distances;
use super::position::CoursePosition;
use super::walks::{Atom, Spot, Walks};

/// In `Cuts`: a spot that the driver cannot come to, and one that a token blocks.
const UNSEEN: u16 = 0;
const BLOCKED: u16 = u16::MAX;

/// A depth-first tree of the driver's region, which tells at once how one more blocked spot would
/// cut it. This is Hopcroft and Tarjan's method for articulation points.
#[derive(Default)]
struct Cuts {
    /// By spot.
    nodes: Vec<TreeNode>,
    /// The way down from the root: each spot, and how many of its neighbours have been tried.
    stack: Vec<(Spot, usize)>,
}

#[derive(Clone, Copy, Default)]
struct TreeNode {
    /// When it was entered, from 1.
    entered: u16,
    /// When the last spot of its subtree was entered.
    last: u16,
    /// The earliest spot that one step leads to from its subtree.
    low: u16,
    parent: Spot,
}

/// The end of one haul.
#[derive(Clone, Copy)]
pub struct Haul {
    /// The number of its last shove.
    pub last: u32,
    /// The index of the haul that it extends by that shove.
    previous: Option<usize>,
    pub shoves: u32,
}

/// One move of a search: a shove, or a haul.
#[derive(Clone, Copy)]
pub struct Stride {
    /// The number of its last shove.
    pub last: u32,
    /// For a haul, the atom from which its token comes.
    pub origin: Option<Atom>,
}

/// Finds all the hauls of one token.
#[derive(Default)]
pub struct Hauls {
    /// The shortest come first. No two end in one position.
    pub found: Vec<Haul>,
    cuts: Cuts,
    /// By atom: the sides on which the driver has been left.
    sides: Vec<SmallVec<[u16; 4]>>,
}

impl Cuts {
    fn grow(&mut self, walks: &Walks, tokens: impl Iterator<Item = Atom>, root: Spot) {
        self.nodes.clear();
        self.nodes.resize(walks.spots(), TreeNode::default());
        for &spot in tokens.flat_map(|atom| walks.blocked_by(atom)) {
            self.nodes[usize::from(spot)].entered = BLOCKED;
        }
        let mut time = 1;
        self.nodes[usize::from(root)] =
            TreeNode { entered: time, last: time, low: time, parent: root };
        self.stack.push((root, 0));
        while let Some((spot, tried)) = self.stack.last_mut() {
            let spot = *spot;
            let mut low = self.nodes[usize::from(spot)].low;
            let mut child = None;
            for &neighbour in &walks.neighbours(spot)[*tried..] {
                *tried += 1;
                let entered = self.nodes[usize::from(neighbour)].entered;
                if entered == UNSEEN {
                    child = Some(neighbour);
                    break;
                }
                low = low.min(entered);
            }
            let node = &mut self.nodes[usize::from(spot)];
            node.low = low;
            if let Some(child) = child {
                time += 1;
                self.nodes[usize::from(child)] =
                    TreeNode { entered: time, last: time, low: time, parent: spot };
                self.stack.push((child, 0));
            } else {
                node.last = time;
                let parent = usize::from(node.parent);
                self.nodes[parent].low = self.nodes[parent].low.min(low);
                self.stack.pop();
            }
        }
    }

    /// A number for the part of the region that a spot is in, once a token blocks `cut`. `None` if
    /// it is in no part.
    fn side(&self, walks: &Walks, cut: Option<Spot>, spot: Spot) -> Option<u16> {
        let entered = self.nodes[usize::from(spot)].entered;
        if entered == UNSEEN || entered == BLOCKED || cut == Some(spot) {
            return None;
        }
        let Some(cut) = cut else { return Some(0) };
        let above = self.nodes[usize::from(cut)];
        if entered < above.entered || entered > above.last {
            return Some(0);
        }
        for &neighbour in walks.neighbours(cut) {
            let child = self.nodes[usize::from(neighbour)];
            let is_below = child.parent == cut
                && neighbour != cut
                && (child.entered..=child.last).contains(&entered);
            if is_below && child.low >= above.entered {
                return Some(child.entered);
            }
        }
        Some(0)
    }
}

impl Stride {
    pub fn make(self, course: &Course, position: &mut CoursePosition) {
        let shove = course.shove(self.last);
        let takes = if self.origin.is_some() { self.origin.as_slice() } else { &shove.takes };
        position.shift(takes, &shove.puts, shove.to);
    }
}

impl Hauls {
    /// The numbers of the shoves that make up a stride from some position.
    pub fn shoves_of(
        &mut self,
        course: &Course,
        distances: &Distances,
        position: &CoursePosition,
        stride: Stride,
    ) -> Option<Vec<u32>> {
        let Some(origin) = stride.origin else { return Some(vec![stride.last]) };
        let key_after = |last| {
            let mut after = position.clone();
            Stride { last, ..stride }.make(course, &mut after);
            after.find_regions(course);
            after.key()
        };
        // Over other distances than the search had, the same end may come by another last shove.
        let ends_alike = |haul: &&Haul| {
            course.shove(haul.last).puts == course.shove(stride.last).puts
                && key_after(haul.last) == key_after(stride.last)
        };
        self.find(course, distances, position, origin);
        let end = self.found.iter().find(ends_alike)?;
        let hauls = std::iter::successors(Some(end), |haul| Some(&self.found[haul.previous?]));
        let mut numbers: Vec<u32> = hauls.map(|haul| haul.last).collect();
        numbers.reverse();
        Some(numbers)
    }

    /// Finds the hauls of the token on some atom, over live places. Returns the work.
    pub fn find(
        &mut self,
        course: &Course,
        distances: &Distances,
        position: &CoursePosition,
        origin: Atom,
    ) -> u64 {
        let walks = &course.walks;
        let others = position.tokens.iter().copied().filter(|&atom| atom != origin);
        self.cuts.grow(walks, others, position.driver);
        self.sides.clear();
        self.sides.resize(walks.atoms(), SmallVec::new());
        self.found.clear();

        let is_clear = |shove: &Shove| {
            matches!(shove.puts[..], [put] if walks.blocked_by(put).len() <= 1)
                && distances.keeps_alive(shove)
                && shove
                    .forbidden
                    .iter()
                    .all(|&atom| atom == origin || !position.has(atom))
        };
        let side_of =
            |atom: Atom, spot| self.cuts.side(walks, walks.blocked_by(atom).first().copied(), spot);
        let mut atom = origin;
        let mut side = side_of(origin, position.driver);
        self.sides[usize::from(origin)].extend(side);
        let mut previous = None;
        let mut shoves = 1;
        loop {
            for &number in &course.shoves_from[usize::from(atom)] {
                let shove = course.shove(number);
                if !is_clear(shove) || side_of(atom, shove.from) != side {
                    continue;
                }
                let known = &mut self.sides[usize::from(shove.puts[0])];
                if let Some(after) = side_of(shove.puts[0], shove.to)
                    && !known.contains(&after)
                {
                    known.push(after);
                    self.found.push(Haul { last: number, previous, shoves });
                }
            }
            let next = previous.map_or(0, |index| index + 1);
            let Some(haul) = self.found.get(next) else {
                return 2 * walks.work_to_flood() + self.found.len() as u64 / 2;
            };
            let shove = course.shove(haul.last);
            atom = shove.puts[0];
            side = side_of(atom, shove.to);
            previous = Some(next);
            shoves = haul.shoves + 1;
        }
    }
}
