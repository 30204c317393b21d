//! Where each piece can ever be. Fewer places take fewer bits, and make smaller tables.

use super::classes::Bodies;
use crate::compile::task::Padded;
use crate::language::eval::World;
use crate::language::model::{BodyId, Cell, Level, Sides, State, Use};

/// Places are not listed if the numbers of the open cells lie further apart than this, since the
/// table that finds a cell's place has an entry for each number between them.
const WIDEST_LISTED_SPAN: i64 = 1 << 15;

/// How each piece may move, at most.
#[derive(PartialEq)]
pub struct Mobility {
    /// By piece, the directions in which it may step.
    pub sides: Vec<Sides>,
    /// By piece, whether it may get to a cell in any other way.
    pub jumps: Vec<bool>,
    /// Whether some loop goes through the members of a class in order, so it should stay whole.
    pub needs_order: bool,
    /// Whether some moves were not seen to their end, so that it proves nothing.
    pub is_partial: bool,
}

/// Interchangeable pieces, and where they can be.
#[derive(Clone)]
pub struct ConfinedClass {
    pub bodies: Bodies,
    /// The padded numbers of the cells, ascending. With `None` they may be on any cell.
    pub places: Option<Vec<u32>>,
}

/// Some members of a class, and all the places that any of them can get to.
struct Territory {
    bodies: Bodies,
    places: Vec<u32>,
}

impl Mobility {
    /// No piece moves at all. The translator starts from this, and adds what it sees.
    pub fn none(level: &Level) -> Self {
        let count = level.bodies.len();
        Self {
            sides: vec![Sides::NONE; count],
            jumps: vec![false; count],
            needs_order: false,
            is_partial: false,
        }
    }

    /// What is safe without a translation: every piece steps every way, and jumps if any statement
    /// may make it.
    pub fn from_usage(level: &Level) -> Self {
        let jumps = |body| level.use_of(body, Use::Jump).is_some() || level.bodies[body].is_addable;
        let count = level.bodies.len();
        Self {
            sides: vec![level.board.lattice().directions(); count],
            jumps: (0..count).map(jumps).collect(),
            needs_order: true,
            is_partial: false,
        }
    }

    /// Whether it allows all that another has seen, and that one has seen all there is.
    ///
    /// `needs_order` may differ, since it only saves work. A loop over a class that has been split
    /// sorts its members in the circuit, and so still takes them in the language's order.
    pub fn covers(&self, other: &Mobility) -> bool {
        let covers_piece = |body: usize| {
            let has_steps = other.sides[body].iter().all(|side| self.sides[body].has(side));
            self.jumps[body] || !other.jumps[body] && has_steps
        };
        !other.is_partial && (0..self.sides.len()).all(covers_piece)
    }
}

impl ConfinedClass {
    pub fn anywhere(bodies: &Bodies) -> Self {
        Self { bodies: bodies.clone(), places: None }
    }
}

impl Territory {
    fn has(&self, place: u32) -> bool {
        self.places.binary_search(&place).is_ok()
    }

    fn absorb(&mut self, others: Vec<Territory>) {
        for other in others {
            self.bodies.extend(other.bodies);
            self.places.extend(other.places);
        }
        self.bodies.sort_unstable();
        self.places.sort_unstable();
        self.places.dedup();
    }
}

/// Gives each class its places. Members that can never meet, such as cars in different lanes, are
/// put in separate classes.
pub fn confine(
    world: &World,
    start: &State,
    classes: &[Bodies],
    mobility: &Mobility,
    most_listed: usize,
) -> Vec<ConfinedClass> {
    if !has_few_places(world, most_listed) {
        return classes.iter().map(ConfinedClass::anywhere).collect();
    }
    let mut confined = Vec::new();
    for class in classes {
        for Territory { bodies, places } in territories(world, start, class, mobility) {
            confined.push(ConfinedClass { bodies, places: Some(places) });
        }
    }
    confined
}

/// Whether places are worth listing. The walls around them do not count, however many they are.
fn has_few_places(world: &World, most_listed: usize) -> bool {
    let topology = world.level.board.topology;
    let padded = Padded::new(topology);
    if padded.len <= most_listed {
        return true;
    }
    let open_cells = topology.cells().filter(|&cell| world.may_be_open(cell));
    let numbers: Vec<i64> = open_cells
        .take(most_listed + 1)
        .map(|cell| padded.number(cell))
        .collect();
    let span = numbers.last().unwrap_or(&0) - numbers.first().unwrap_or(&0);
    numbers.len() <= most_listed && span <= WIDEST_LISTED_SPAN
}

/// Splits a class into parts that have no place in common.
fn territories(
    world: &World,
    start: &State,
    class: &Bodies,
    mobility: &Mobility,
) -> Vec<Territory> {
    let level = world.level;
    let padded = Padded::new(level.board.topology);
    let mut territories: Vec<Territory> = Vec::new();
    for &body in class {
        let from = start.find(body).or(level.bodies[body].start).map(|place| place.cell);
        // Members move alike, so one that starts among another's places has no others.
        let has_start =
            |known: &Territory| from.is_none_or(|at| known.has(padded.number(at) as u32));
        if let Some(known) = territories.iter_mut().find(|known| has_start(known)) {
            known.bodies.push(body);
            continue;
        }
        let places = reachable_places(world, body, from, mobility);
        let mut own = Territory { bodies: Bodies::from_slice(&[body]), places };
        let meets = |other: &mut Territory| {
            mobility.needs_order || other.places.iter().any(|&place| own.has(place))
        };
        let met = territories.extract_if(.., meets).collect();
        own.absorb(met);
        territories.push(own);
    }
    territories
}

/// The padded numbers of a piece's places, ascending. Only walls that never open count, since doors
/// may turn and other pieces may move away.
fn reachable_places(
    world: &World,
    body: BodyId,
    start: Option<Cell>,
    mobility: &Mobility,
) -> Vec<u32> {
    let level = world.level;
    let topology = level.board.topology;
    let padded = Padded::new(topology);
    let fits = |at: Cell| level.cells_of(body, at).all(|cell| world.may_be_open(cell));
    let number = |cell| padded.number(cell) as usize;
    let start = match start {
        Some(start) if !mobility.jumps[body] => start,
        _ => {
            let anywhere = topology.cells().filter(|&cell| fits(cell));
            return anywhere.map(|cell| number(cell) as u32).collect();
        }
    };

    let mut is_reached = vec![false; padded.len];
    is_reached[number(start)] = true;
    let mut reached = vec![start];
    let mut next = 0;
    while let Some(&from) = reached.get(next) {
        next += 1;
        for side in mobility.sides[body].iter() {
            let to = topology.neighbour(from, side);
            if !is_reached[number(to)] && fits(to) {
                is_reached[number(to)] = true;
                reached.push(to);
            }
        }
    }
    let mut places: Vec<u32> = reached.into_iter().map(|cell| number(cell) as u32).collect();
    places.sort_unstable();
    places
}
