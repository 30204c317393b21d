//! Makes a course of an abstraction: numbers its places afresh, and tells walks from shoves.

use fixedbitset::FixedBitSet;
use foldhash::HashSet;

use super::course::{Atoms, Course, CourseEnd, Shove};
use super::walks::{Atom, Spot, Walks};
use crate::prove::abstraction::{AbstractOperator, Abstraction};
use crate::prove::tokens::{KindId, KindOfToken, PlaceId};

// Beyond these sizes, the tables of a course would take longer to fill than a search should wait.

const MOST_SPOTS: usize = 2048;
const MOST_ATOMS: usize = 2048;
const MOST_TARGETS: usize = 256;
const MOST_SHOVES: usize = 1 << 14;
/// Each test of a shove goes through the atoms that it forbids.
const MOST_FORBIDDEN: usize = 1 << 18;

/// The spots and atoms of the places that tokens can come to.
#[derive(Clone)]
pub struct CourseNumbering {
    /// Without one, there is a single spot.
    driver: Option<NumberedKind>,
    followers: Vec<NumberedKind>,
    spots: usize,
    atoms: usize,
}

#[derive(Clone)]
struct NumberedKind {
    id: KindId,
    kind: KindOfToken,
    /// By place: its spot or atom.
    numbers: Vec<Option<u16>>,
}

/// An operator at one spot of the driver.
struct SpottedOperator {
    shove: Shove,
    /// The atoms that surely have no token after it.
    free_after: FixedBitSet,
}

impl NumberedKind {
    fn numbers_of(&self, places: impl Iterator<Item = usize>) -> impl Iterator<Item = u16> {
        places.filter_map(|place| self.numbers[place])
    }

    fn number(&self, place: PlaceId) -> Option<u16> {
        *self.numbers.get(usize::from(place))?
    }

    fn read(&self, state: &[u64]) -> impl Iterator<Item = Option<u16>> {
        let mut places = Vec::new();
        self.kind.read(state, &mut places);
        places.into_iter().map(|place| self.number(place))
    }
}

impl CourseNumbering {
    /// `None` if there are too many places.
    fn new(abstraction: &Abstraction, start: &[u64]) -> Option<Self> {
        // Of several drivers, the one that most often moves alone walks. The others follow.
        let lone_moves = |&id: &KindId| {
            let operators = abstraction.operators.iter();
            operators
                .filter(|operator| matches!(operator.shifts[..], [shift] if shift.kind == id))
                .count()
        };
        let single = abstraction
            .drivers
            .iter()
            .copied()
            .filter(|&id| abstraction.kinds[id].count == 1);
        let driver = single.max_by_key(lone_moves);
        let reachable = abstraction.reachable_places(start);
        let number = |id: KindId, next: &mut usize| {
            let mut numbers = vec![None; reachable[id].len()];
            for place in reachable[id].ones() {
                numbers[place] = Some(*next as u16);
                *next += 1;
            }
            NumberedKind { id, kind: abstraction.kinds[id].clone(), numbers }
        };
        let mut spots = 0;
        let mut atoms = 0;
        let driver = driver.map(|id| number(id, &mut spots));
        let is_walker = |id: KindId| driver.as_ref().is_some_and(|driver| driver.id == id);
        let others = abstraction
            .drivers
            .iter()
            .chain(&abstraction.followers)
            .filter(|&&id| !is_walker(id));
        let followers = others.map(|&id| number(id, &mut atoms)).collect();
        let fits = spots <= MOST_SPOTS && atoms <= MOST_ATOMS;
        fits.then_some(Self { driver, followers, spots: spots.max(1), atoms })
    }

    pub fn spot_in(&self, state: &[u64]) -> Option<Spot> {
        match &self.driver {
            Some(driver) => driver.read(state).next()?,
            None => Some(0),
        }
    }

    /// In ascending order.
    pub fn atoms_in(&self, state: &[u64]) -> Option<Vec<Atom>> {
        self.followers
            .iter()
            .flat_map(|follower| follower.read(state))
            .collect()
    }

    /// `allowed` is by kind.
    fn end_of(&self, allowed: &[FixedBitSet]) -> CourseEnd {
        let numbers =
            |kind: &NumberedKind| kind.numbers_of(allowed[kind.id].ones()).collect::<Vec<_>>();
        CourseEnd {
            atoms: self.followers.iter().flat_map(numbers).collect(),
            spots: self.driver.as_ref().map_or(vec![0], numbers),
        }
    }

    /// Each way in which an operator may take the driver from one spot to another, or leave it.
    fn driver_moves(&self, operator: &AbstractOperator) -> Vec<[Spot; 2]> {
        let Some(driver) = &self.driver else { return vec![[0, 0]] };
        let Some(shift) = operator.shifts.iter().find(|shift| shift.kind == driver.id) else {
            let spots = driver.numbers_of(operator.allowed[driver.id].ones());
            return spots.map(|spot| [spot, spot]).collect();
        };
        let origins: Vec<Spot> = match shift.from {
            Some(place) => driver.number(place).into_iter().collect(),
            None => (0..self.spots as Spot).collect(),
        };
        origins
            .into_iter()
            .filter_map(|from| Some([from, driver.number(shift.to)?]))
            .collect()
    }

    /// What an operator does to the followers, with the driver on spot 0. `None` if it can never
    /// happen, or takes a token from anywhere.
    fn without_driver(&self, operator: &AbstractOperator) -> Option<SpottedOperator> {
        let mut shove = Shove {
            from: 0,
            to: 0,
            takes: Atoms::new(),
            puts: Atoms::new(),
            forbidden: Atoms::new(),
        };
        let mut free_after = FixedBitSet::with_capacity(self.atoms);
        for follower in &self.followers {
            let shifted_before = shove.takes.len();
            for shift in operator.shifts.iter().filter(|shift| shift.kind == follower.id) {
                shove.takes.push(follower.number(shift.from?)?);
                shove.puts.push(follower.number(shift.to)?);
            }
            let any_stays = shove.takes.len() - shifted_before < follower.kind.count;
            for atom in follower.numbers_of(operator.allowed[follower.id].zeroes()) {
                free_after.insert(atom.into());
                if any_stays {
                    shove.forbidden.push(atom);
                }
            }
        }
        // A course has no two tokens on one atom, even if the rules allow that.
        free_after.extend(shove.takes.iter().map(|&atom| usize::from(atom)));
        for atom in shove.puts.clone() {
            free_after.remove(atom.into());
            forbid(&mut shove, atom);
        }
        shove.forbidden.retain(|atom| !shove.takes.contains(atom));
        Some(SpottedOperator { shove, free_after })
    }
}

fn forbid(shove: &mut Shove, atom: Atom) {
    if !shove.forbidden.contains(&atom) && !shove.takes.contains(&atom) {
        shove.forbidden.push(atom);
    }
}

/// The course from a packed state to the abstraction's first goal. `None` if it has no such shape,
/// or is too large.
pub fn course_of(abstraction: &Abstraction, start: &[u64]) -> Option<(Course, CourseNumbering)> {
    let numbering = CourseNumbering::new(abstraction, start)?;
    let finish = numbering.end_of(abstraction.goals.first()?);
    let start =
        CourseEnd { atoms: numbering.atoms_in(start)?, spots: vec![numbering.spot_in(start)?] };
    let are_apart = start.atoms.windows(2).all(|pair| pair[0] < pair[1]);
    if !are_apart || !(start.atoms.len()..=MOST_TARGETS).contains(&finish.atoms.len()) {
        return None;
    }

    // An atom blocks a spot if no way to come to that spot leaves a token there.
    let mut never_with = FixedBitSet::with_capacity(numbering.atoms);
    never_with.insert_range(..);
    let mut never_with = vec![never_with; numbering.spots];
    for &atom in &start.atoms {
        never_with[usize::from(start.spots[0])].remove(atom.into());
    }
    let mut shoves = Vec::new();
    let mut forbidden = 0;
    for operator in &abstraction.operators {
        let Some(SpottedOperator { shove, free_after }) = numbering.without_driver(operator) else {
            continue;
        };
        for [from, to] in numbering.driver_moves(operator) {
            never_with[usize::from(to)].intersect_with(&free_after);
            forbidden += shove.forbidden.len();
            shoves.push(Shove { from, to, ..shove.clone() });
        }
        if shoves.len() > MOST_SHOVES || forbidden > MOST_FORBIDDEN {
            return None;
        }
    }
    let blockers: Vec<Atoms> = never_with
        .iter()
        .map(|atoms| atoms.ones().map(|atom| atom as Atom).collect())
        .collect();

    shoves.retain(|shove| {
        !shove
            .takes
            .iter()
            .any(|atom| blockers[usize::from(shove.from)].contains(atom))
    });
    for shove in &mut shoves {
        for &atom in &blockers[usize::from(shove.from)] {
            forbid(shove, atom);
        }
    }
    let neighbours = take_walks(&mut shoves, &blockers);
    let walks = Walks::new(&neighbours, blockers, numbering.atoms);
    Some((Course::new(walks, shoves, start, finish), numbering))
}

/// Takes the walks out of some shoves, and returns the neighbours of each spot.
fn take_walks(shoves: &mut Vec<Shove>, blockers: &[Atoms]) -> Vec<Vec<Spot>> {
    let needs_only_room = |shove: &Shove| {
        let is_in_the_way = |atom| {
            [shove.from, shove.to]
                .iter()
                .any(|&spot| blockers[usize::from(spot)].contains(atom))
        };
        shove.takes.is_empty() && shove.forbidden.iter().all(is_in_the_way)
    };
    let steps: HashSet<[Spot; 2]> = shoves
        .iter()
        .filter(|shove| needs_only_room(shove))
        .map(|shove| [shove.from, shove.to])
        .collect();
    let mut neighbours = vec![Vec::new(); blockers.len()];
    shoves.retain(|shove| {
        let is_walk = needs_only_room(shove) && steps.contains(&[shove.to, shove.from]);
        let known = &mut neighbours[usize::from(shove.from)];
        if is_walk && shove.from != shove.to && !known.contains(&shove.to) {
            known.push(shove.to);
        }
        !is_walk
    });
    neighbours
}
