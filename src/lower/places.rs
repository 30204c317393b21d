//! Where each piece can ever be. Fewer places take fewer bits, and make smaller tables.

use super::classes::Bodies;
use crate::model::{Body, BodyId, Cell, Level, Sides, State, Use};
use crate::task::Padded;

/// On a board with more padded cells than this, a place is simply the cell's number.
pub const MOST_LISTED: usize = 1200;

/// How each piece may move, at most.
pub struct Mobility {
    pub sides: Vec<Sides>,
    pub jumps: Vec<bool>,
    /// Whether some loop goes through the members of a class in order, so it should stay whole.
    pub needs_order: bool,
}

impl Mobility {
    pub fn none(level: &Level) -> Self {
        let count = level.bodies.len();
        Self { sides: vec![Sides::NONE; count], jumps: vec![false; count], needs_order: false }
    }

    pub fn from_usage(level: &Level) -> Self {
        let jumps = |body| level.use_of(body, Use::Jump).is_some();
        let count = level.bodies.len();
        Self {
            sides: vec![level.board.lattice().directions(); count],
            jumps: (0..count).map(jumps).collect(),
            needs_order: true,
        }
    }

    pub fn covers(&self, other: &Mobility) -> bool {
        (0..self.sides.len()).all(|body| {
            self.jumps[body]
                || !other.jumps[body]
                    && other.sides[body].iter().all(|side| self.sides[body].has(side))
        })
    }
}

/// Gives each class its places. Members that can never meet are put in separate classes.
pub fn confine(
    level: &Level,
    start: &State,
    classes: &[Bodies],
    mobility: &Mobility,
) -> Vec<(Bodies, Option<Vec<u32>>)> {
    let padded = Padded::new(&level.board);
    if padded.len > MOST_LISTED {
        return classes.iter().map(|bodies| (bodies.clone(), None)).collect();
    }
    let mut confined = Vec::new();
    for class in classes {
        let mut parts: Vec<(Bodies, Vec<u32>)> = Vec::new();
        for &body in class {
            // Members move alike, so one that starts among another's places has no others.
            let at = padded.number(start.cell(body)) as u32;
            if let Some((bodies, _)) =
                parts.iter_mut().find(|(_, places)| places.binary_search(&at).is_ok())
            {
                bodies.push(body);
                continue;
            }
            let mut part =
                (Bodies::from_slice(&[body]), range(level, body, start.cell(body), mobility));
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

/// The padded numbers of a piece's places, ascending. Only walls count, since doors may turn.
fn range(level: &Level, id: BodyId, start: Cell, mobility: &Mobility) -> Vec<u32> {
    let (board, padded) = (&level.board, Padded::new(&level.board));
    let fits = |body: &Body, at: Cell| !body.cells(at).any(|cell| board.is_wall(cell));
    let (body, number) = (&level.bodies[id], |cell| padded.number(cell) as u32);
    if mobility.jumps[id] {
        return board.topology.cells().filter(|&cell| fits(body, cell)).map(number).collect();
    }
    let mut is_reached = vec![false; padded.len];
    is_reached[number(start) as usize] = true;
    let mut waiting = vec![start];
    while let Some(from) = waiting.pop() {
        for to in mobility.sides[id].iter().map(|side| board.topology.neighbour(from, side)) {
            if !is_reached[number(to) as usize] && fits(body, to) {
                is_reached[number(to) as usize] = true;
                waiting.push(to);
            }
        }
    }
    (0..padded.len as u32).filter(|&place| is_reached[place as usize]).collect()
}
