//! Where each piece can ever be. Fewer places take fewer bits, and make smaller tables.

use super::classes::Bodies;
use crate::compile::task::Padded;
use crate::language::eval::World;
use crate::language::model::{BodyId, Cell, Level, Sides, State, Use};

/// On a board with more padded cells than this, a place is simply the cell's number.
pub const MOST_LISTED: usize = 1200;

/// How each piece may move, at most.
pub struct Mobility {
    pub sides: Vec<Sides>,
    pub jumps: Vec<bool>,
    /// Whether some loop goes through the members of a class in order, so it should stay whole.
    pub needs_order: bool,
    /// Whether some moves were not seen to their end, so that it proves nothing.
    pub is_partial: bool,
}

impl Mobility {
    pub fn none(level: &Level) -> Self {
        let count = level.bodies.len();
        Self {
            sides: vec![Sides::NONE; count],
            jumps: vec![false; count],
            needs_order: false,
            is_partial: false,
        }
    }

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

    /// Whether it allows all that another has seen, and that has seen all there is.
    pub fn covers(&self, other: &Mobility) -> bool {
        !other.is_partial
            && (0..self.sides.len()).all(|body| {
                self.jumps[body]
                    || !other.jumps[body]
                        && other.sides[body].iter().all(|side| self.sides[body].has(side))
            })
    }
}

/// Gives each class its places. Members that can never meet are put in separate classes.
pub fn confine(
    world: &World,
    start: &State,
    classes: &[Bodies],
    mobility: &Mobility,
) -> Vec<(Bodies, Option<Vec<u32>>)> {
    let level = world.level;
    let padded = Padded::new(world.level.board.topology);
    if padded.len > MOST_LISTED {
        return classes.iter().map(|bodies| (bodies.clone(), None)).collect();
    }
    let mut confined = Vec::new();
    for class in classes {
        let mut parts: Vec<(Bodies, Vec<u32>)> = Vec::new();
        for &body in class {
            // Members move alike, so one that starts among another's places has no others.
            let from = start.find(body).or(level.bodies[body].start).map(|place| place.cell);
            let has = |places: &[u32]| {
                from.is_none_or(|at| places.binary_search(&(padded.number(at) as u32)).is_ok())
            };
            if let Some((bodies, _)) = parts.iter_mut().find(|(_, places)| has(places)) {
                bodies.push(body);
                continue;
            }
            let mut part = (Bodies::from_slice(&[body]), range(world, body, from, mobility));
            let meets = |(_, places): &mut (Bodies, Vec<u32>)| {
                mobility.needs_order
                    || places.iter().any(|place| part.1.binary_search(place).is_ok())
            };
            for (bodies, places) in parts.extract_if(.., meets).collect::<Vec<_>>() {
                part.0.extend(bodies);
                part.1.extend(places);
            }
            part.0.sort_unstable();
            part.1.sort_unstable();
            part.1.dedup();
            parts.push(part);
        }
        confined.extend(parts.into_iter().map(|(bodies, places)| (bodies, Some(places))));
    }
    confined
}

/// The padded numbers of a piece's places, ascending. Only walls that never open count, since doors
/// may turn.
fn range(world: &World, id: BodyId, start: Option<Cell>, mobility: &Mobility) -> Vec<u32> {
    let level = world.level;
    let board = &world.level.board;
    let fits = |at: Cell| level.cells_of(id, at).all(|cell| world.may_be_open(cell));
    let padded = Padded::new(board.topology);
    let number = |cell| padded.number(cell) as u32;
    let Some(start) = start.filter(|_| !mobility.jumps[id]) else {
        return board
            .topology
            .cells()
            .filter(|&cell| fits(cell))
            .map(number)
            .collect();
    };
    let mut is_reached = vec![false; padded.len];
    is_reached[number(start) as usize] = true;
    let mut waiting = vec![start];
    while let Some(from) = waiting.pop() {
        for to in mobility.sides[id]
            .iter()
            .map(|side| board.topology.neighbour(from, side))
        {
            if !is_reached[number(to) as usize] && fits(to) {
                is_reached[number(to) as usize] = true;
                waiting.push(to);
            }
        }
    }
    (0..padded.len as u32)
        .filter(|&place| is_reached[place as usize])
        .collect()
}
