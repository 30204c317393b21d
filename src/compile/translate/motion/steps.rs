//! Where a step leads, and whether the board allows it. Other pieces play no part here.

use std::cell::RefCell;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::compile::layout::Mobility;
use crate::compile::task::{Arith, Term};
use crate::compile::translate::circuit::{Circuit, new_cache};
use crate::compile::translate::encoding::{
    EncodingLayer, Mover, NO_HEADING, PieceEncoding, TileEncoding,
};
use crate::compile::translate::path::SymbolicState;
use crate::compile::translate::value::{Geometry, TileChunks, dir_of};
use crate::language::model::{BodyId, Dir, Oriented, Sides};

/// A table of turn lists has one byte for each heading, with a bit for each way to leave.
const BITS_PER_HEADING: i64 = 8;

/// Works out steps, and keeps a record of the ways in which pieces were asked to go.
pub struct StepGeometry<'c> {
    circuit: &'c Circuit,
    geometry: Geometry<'c>,
    tiles: &'c TileEncoding<'c>,
    pieces: PieceEncoding<'c>,
    /// Whether anything but a wall that never opens can stop a step.
    pub has_doors: bool,
    pub has_changing_walls: bool,
    has_turn_lists: bool,
    /// What `target` has answered. Unrolled loops ask for the same steps often.
    targets: RefCell<HashMap<StepKey, StepTarget>>,
    mobility: RefCell<Mobility>,
}

/// All that a step's target depends on.
#[derive(PartialEq, Eq, Hash)]
struct StepKey {
    class: usize,
    from: Term,
    /// `None` if no turn list can bind the piece.
    heading: Option<Term>,
    dir: Term,
    tiles: TileChunks,
}

/// Where a step or a jump leads.
#[derive(Clone, Copy)]
pub struct StepTarget {
    pub place: Term,
    /// Whether the tiles let the piece go there. A wall that never opens may instead show as a
    /// `place` that is none of the class's, which `Occupancy::has_room` notices.
    pub has_way: Term,
}

impl<'c> StepGeometry<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>) -> Self {
        let level = encoding.world.level;
        let has_changing_walls = encoding.world.has_changing_walls();
        Self {
            circuit: encoding.values.circuit,
            geometry: encoding.values.geometry,
            tiles: &encoding.tiles,
            pieces: encoding.pieces,
            has_doors: level.board.has_doors()
                || level.board.has_thin_walls()
                || has_changing_walls,
            has_changing_walls,
            has_turn_lists: level.board.has_turn_lists(),
            targets: new_cache(),
            mobility: RefCell::new(Mobility::none(level)),
        }
    }

    /// The steps and jumps that were noted.
    pub fn into_mobility(self) -> Mobility {
        self.mobility.into_inner()
    }

    /// Notes that the pieces of a body's class may go, or try to go, by these sides.
    pub fn note_sides(&self, body: BodyId, sides: Sides) {
        let mut mobility = self.mobility.borrow_mut();
        for &member in &self.pieces.class_of(body).bodies {
            mobility.sides[member] = mobility.sides[member].union(sides);
        }
    }

    /// Notes that the pieces of a body's class may jump.
    pub fn note_jump(&self, body: BodyId) {
        let mut mobility = self.mobility.borrow_mut();
        for &member in &self.pieces.class_of(body).bodies {
            mobility.jumps[member] = true;
        }
    }

    /// Whether a step can go in a direction at all, on this shape of board.
    pub fn is_direction(&self, dir: Term) -> Term {
        let directions = self.geometry.lattice().directions();
        self.circuit.test(dir, |dir| directions.has(dir_of(dir)))
    }

    /// Where a step leads. This is of no use in the lanes that fail `is_direction`.
    pub fn target(&self, state: &SymbolicState, mover: &Mover, dir: Term) -> StepTarget {
        let heading = self.pieces.heading(state, &mover.bodies);
        let is_bound = self.has_turn_lists && heading != Term::Const(NO_HEADING);
        let key = StepKey {
            class: self.pieces.class_number(mover.body),
            from: mover.place,
            heading: is_bound.then_some(heading),
            dir,
            tiles: state.tile_chunks().into(),
        };
        if let Some(&target) = self.targets.borrow().get(&key) {
            return target;
        }
        let target = self.work_out_target(state, mover, key.heading, dir);
        self.targets.borrow_mut().insert(key, target);
        target
    }

    /// `target`, with no cache. Turn lists are heeded only if a `heading` is given.
    pub fn work_out_target(
        &self,
        state: &SymbolicState,
        mover: &Mover,
        heading: Option<Term>,
        dir: Term,
    ) -> StepTarget {
        let Self { circuit, geometry, pieces, .. } = self;
        let class = pieces.class_of(mover.body);
        let lattice = geometry.lattice();
        let dirs = circuit.possible_values(dir).into_iter().map(dir_of);
        self.note_sides(mover.body, dirs.filter(|&dir| lattice.directions().has(dir)).collect());

        // No listed place is a wall. So if nothing else can stop a step, it is one table.
        if class.places.is_some()
            && heading.is_none()
            && !self.has_doors
            && let Term::Const(dir) = dir
        {
            let offset = lattice.offset(dir_of(dir));
            let place = circuit.map(mover.place, |place| {
                let from = class.listed(place).unwrap_or(0);
                PieceEncoding::place_at(class, geometry.padded.shifted(from, offset))
            });
            return StepTarget { place, has_way: Term::TRUE };
        }

        let first_from = pieces.number_of(mover.body, mover.place);
        let offset = geometry.offset(dir);
        let first_to = geometry.shifted(first_from, offset);
        let mut has_way = Term::TRUE;
        for &part in pieces.shape(mover.body) {
            let from = geometry.shifted_by(first_from, part);
            let to = geometry.shifted(from, offset);
            let mut tests: SmallVec<[Term; 3]> = SmallVec::new();
            if self.has_doors {
                tests
                    .push(self.tile_lets(state, from, dir, |tile, dir| tile.lets_leave(None, dir)));
                tests.push(self.tile_lets(state, to, dir, Oriented::lets_enter));
            } else if class.places.is_none() {
                tests.push(self.tiles.is_open(state, to));
            }
            if let Some(heading) = heading {
                tests.push(self.turn_list_lets(state, from, heading, dir));
            }
            for test in tests {
                has_way = circuit.and(has_way, test);
            }
        }
        StepTarget { place: pieces.place_of(mover.body, first_to), has_way }
    }

    /// Whether a way leads from a padded number in a direction. None leaves the border.
    pub fn has_way(&self, state: &SymbolicState, from: Term, dir: Term) -> Term {
        let to = self.geometry.shifted(from, self.geometry.offset(dir));
        let leaves = self.tile_lets(state, from, dir, Oriented::lets_way_leave);
        self.circuit
            .and(leaves, self.tile_lets(state, to, dir, Oriented::lets_enter))
    }

    /// Whether the tile at a padded number passes a test for a direction.
    fn tile_lets(
        &self,
        state: &SymbolicState,
        at: Term,
        dir: Term,
        lets: fn(Oriented<'c>, Dir) -> bool,
    ) -> Term {
        let directions = self.geometry.lattice().directions();
        let open_sides = self.tiles.map(state, at, |tile| {
            tile.map_or(0, |tile| bits_where(directions, |dir| lets(tile, dir)))
        });
        self.circuit.has_bit(open_sides, dir)
    }

    /// Whether the tile at a padded number lets a piece with a heading leave in a direction.
    fn turn_list_lets(&self, state: &SymbolicState, at: Term, heading: Term, dir: Term) -> Term {
        let circuit = self.circuit;
        let headings = self.geometry.lattice().headings();
        let turn_lists = self.tiles.map(state, at, |tile| {
            let Some(tile) = tile else { return 0 };
            let mut bytes = 0;
            for heading in Dir::HEADINGS.into_iter().rev() {
                let exits = bits_where(headings, |dir| tile.lets_leave(Some(heading), dir));
                bytes = bytes << BITS_PER_HEADING | exits;
            }
            bytes
        });
        let first_bit = circuit.map(heading, |heading| BITS_PER_HEADING * heading.max(0));
        let is_listed = circuit.has_bit(turn_lists, circuit.arith(Arith::Add, first_bit, dir));
        // A turn list binds neither a piece with no heading, nor a step up or down.
        let lacks_heading = circuit.equal(heading, Term::Const(NO_HEADING));
        let is_vertical = circuit.test(dir, |dir| dir_of(dir).is_vertical());
        circuit.or(is_listed, circuit.or(lacks_heading, is_vertical))
    }
}

/// A bit for each of some directions that passes a test.
fn bits_where(directions: Sides, test: impl Fn(Dir) -> bool) -> i64 {
    let passing: Sides = directions.iter().filter(|&dir| test(dir)).collect();
    passing.bits().into()
}
