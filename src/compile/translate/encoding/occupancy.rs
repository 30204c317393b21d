//! Whether other solid pieces are in the way.
//!
//! On a small board each cell gets a bit, and a state's `occupied` term is a bitboard of the cells
//! that solid pieces cover. One test then answers for all pieces. Otherwise the piece that moves is
//! compared with each of the others.
//!
//! Inside a `together` solid pieces may overlap, and the bitboard is not read. Pieces are put on it
//! and lifted by exclusive or, so it is right again as soon as they are apart.

use std::cell::{OnceCell, RefCell};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::pieces::{Mover, PieceEncoding};
use crate::compile::normal::Solids;
use crate::compile::task::{Arith, Compare, Layout, Op, PlacedSolid, RoomTest, Term};
use crate::compile::translate::circuit::{Circuit, new_cache};
use crate::compile::translate::path::SymbolicState;
use crate::compile::translate::value::{GuardedBody, lanes_of};
use crate::language::eval::World;
use crate::language::model::{BodyId, Level};

/// How many cells a bitboard can have. One more bit is needed for all that is no place.
const MOST_CELL_BITS: usize = 63;

/// Keeps solid pieces apart.
pub struct Occupancy<'c> {
    circuit: &'c Circuit,
    world: &'c World<'c>,
    layout: &'c Layout,
    pieces: PieceEncoding<'c>,
    is_survey: bool,
    /// By padded number, the bit of each cell that a solid piece can cover. `None` if there is no
    /// bitboard.
    cell_bits: Option<Vec<i64>>,
    /// For each class, what `footprints_by_place` has answered.
    by_class: Vec<OnceCell<Vec<i64>>>,
    /// What `footprint` has answered.
    footprints: RefCell<HashMap<ClassAtPlace, Term>>,
    /// What each test of a bitboard stands for.
    room_tests: RefCell<Vec<RoomTest>>,
    /// For the op of each of those, the index of the latest that has it.
    room_tests_by_op: RefCell<HashMap<Op, usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ClassAtPlace {
    class: usize,
    place: Term,
}

impl<'c> Occupancy<'c> {
    pub fn new(
        circuit: &'c Circuit,
        world: &'c World<'c>,
        layout: &'c Layout,
        pieces: PieceEncoding<'c>,
        is_survey: bool,
    ) -> Self {
        let cell_bits = if is_survey { None } else { assign_cell_bits(world.level, layout) };
        Self {
            circuit,
            world,
            layout,
            pieces,
            is_survey,
            cell_bits,
            by_class: vec![OnceCell::new(); layout.classes.len()],
            footprints: new_cache(),
            room_tests: RefCell::default(),
            room_tests_by_op: new_cache(),
        }
    }

    /// The first bit that no cell has. From here up a bitboard is all set, and a piece that is at
    /// no place lies there. So one test serves both for walls and for other pieces.
    fn spare_bit(&self) -> usize {
        self.world.level.board.topology.area().min(MOST_CELL_BITS)
    }

    /// The bits of the cells that a body covers at a place.
    fn footprint(&self, cell_bits: &[i64], body: BodyId, place: Term) -> Term {
        let key = ClassAtPlace { class: self.pieces.class_number(body), place };
        if let Some(&footprint) = self.footprints.borrow().get(&key) {
            return footprint;
        }
        let by_place =
            self.by_class[key.class].get_or_init(|| self.footprints_by_place(cell_bits, body));
        let nowhere = by_place.len() - 1;
        let footprint = self
            .circuit
            .map(place, |place| by_place[(place as u64).min(nowhere as u64) as usize]);
        self.footprints.borrow_mut().insert(key, footprint);
        footprint
    }

    /// The bits that a body covers at each place of its class, and lastly at no place.
    fn footprints_by_place(&self, cell_bits: &[i64], body: BodyId) -> Vec<i64> {
        let class = self.pieces.class_of(body);
        let covered_from = |&first: &u32| -> i64 {
            let bit =
                |&offset| cell_bits[self.layout.padded.shifted(first.into(), offset) as usize];
            self.pieces.shape(body).iter().map(bit).sum()
        };
        let mut footprints: Vec<i64> = class.places.iter().flatten().map(covered_from).collect();
        // The entry for no place has the same pattern of bits as the others, so that a kernel can
        // still replace the whole table by a shift.
        let pattern = footprints.first().copied().unwrap_or(1);
        let pattern = pattern >> (pattern.trailing_zeros() % i64::BITS);
        if class.absent.is_some() {
            footprints.push(0);
        }
        footprints.push((pattern | 1) << self.spare_bit());
        footprints
    }

    /// Works out a state's `occupied` term from the places of its pieces.
    pub fn recompute(&self, state: &mut SymbolicState) {
        let mut occupied = Term::Const(-1 << self.spare_bit());
        for &body in &self.world.solids {
            occupied = self.toggled(occupied, body, state.place(body));
        }
        state.set_occupied(occupied);
    }

    /// A bitboard with a body lifted from a place, or put down there.
    fn toggled(&self, occupied: Term, body: BodyId, place: Term) -> Term {
        if let Some(cell_bits) = &self.cell_bits
            && self.world.level.bodies[body].solid
        {
            return self.circuit.arith(
                Arith::Xor,
                occupied,
                self.footprint(cell_bits, body, place),
            );
        }
        occupied
    }

    /// Whether `to` is a place where the piece can be, with no other solid piece in the way.
    pub fn has_room(&self, state: &SymbolicState, mover: &Mover, to: Term, solids: Solids) -> Term {
        let Self { circuit, pieces, .. } = self;
        if solids == Solids::Yield {
            return pieces.is_place(mover.body, to);
        }
        if let Some(places) = &pieces.class_of(mover.body).places {
            if matches!(to, Term::Const(to) if to >= places.len() as i64) {
                return Term::FALSE;
            }
            if let Some(cell_bits) = &self.cell_bits
                && !self.world.solids.is_empty()
            {
                let others = self.toggled(state.occupied(), mover.body, mover.place);
                let wanted = self.footprint(cell_bits, mover.body, to);
                let add = |op| self.add_room_test(op, state, mover, to);
                return circuit.compare_or_add(Compare::Disjoint, others, wanted, add);
            }
        }
        let mut has_room = pieces.is_place(mover.body, to);
        // A survey asks only which ways a piece may try to go, so to it no piece is in the way.
        if self.is_survey {
            return has_room;
        }
        let at = pieces.number_of(mover.body, to);
        for &other in &self.world.solids {
            let overlaps = pieces.overlaps(state, mover.body, at, other);
            let blocks = circuit.and_not(overlaps, lanes_of(&mover.bodies, other));
            has_room = circuit.and_not(has_room, blocks);
        }
        has_room
    }

    /// Adds an op that tests a bitboard, and notes which pieces it is about. A proof cannot see
    /// that in the op.
    fn add_room_test(&self, op: Op, state: &SymbolicState, mover: &Mover, to: Term) -> Term {
        let body = self.pieces.class_of(mover.body).bodies[0];
        let mut others = SmallVec::<[PlacedSolid; 16]>::new();
        for &other in &self.world.solids {
            let is_mover = lanes_of(&mover.bodies, other);
            if is_mover != Term::TRUE {
                others.push(PlacedSolid { body: other, place: state.place(other), is_mover });
            }
        }

        let mut tests = self.room_tests.borrow_mut();
        let mut by_op = self.room_tests_by_op.borrow_mut();
        if let Some(known) = by_op.get(&op).map(|&index| &tests[index])
            && known.body == body
            && known.to == to
            && known.others[..] == others[..]
        {
            return known.flag;
        }
        by_op.insert(op.clone(), tests.len());
        let flag = self.circuit.add_unshared_flag(op);
        // The tests of one mover mostly follow each other, and then share their list.
        let others = match tests.last() {
            Some(last) if last.others[..] == others[..] => last.others.clone(),
            _ => others[..].into(),
        };
        tests.push(RoomTest { flag, body, to, others });
        flag
    }

    /// The tests of a bitboard that have been added.
    pub fn take_room_tests(&self) -> Vec<RoomTest> {
        self.room_tests_by_op.take();
        self.room_tests.take()
    }

    /// Moves a piece to a place, without asking whether it may go there.
    pub fn put(&self, state: &mut SymbolicState, mover: &Mover, to: Term) {
        let lifted = self.toggled(state.occupied(), mover.body, mover.place);
        let moved = self.toggled(lifted, mover.body, to);
        state.set_occupied(self.circuit.select(mover.lanes, moved, state.occupied()));
        for &GuardedBody { lanes, body } in &mover.bodies {
            state.set_place(body, self.circuit.select(lanes, to, state.place(body)));
        }
    }
}

/// Gives a bit to each cell that a solid piece can cover. `None` if they are too many, or if places
/// are not listed.
fn assign_cell_bits(level: &Level, layout: &Layout) -> Option<Vec<i64>> {
    layout.classes.first()?.places.as_ref()?;
    let mut cell_bits = vec![0; layout.padded.len];
    let mut unused_bits = (0..MOST_CELL_BITS).map(|bit| 1 << bit);

    // If every cell has a bit, in order, a piece's bits are the same pattern wherever it is.
    if level.board.topology.area() <= MOST_CELL_BITS {
        for (cell, bit) in level.board.topology.cells().zip(unused_bits) {
            cell_bits[layout.padded.number(cell) as usize] = bit;
        }
        return Some(cell_bits);
    }
    for class in &layout.classes {
        let body = &level.bodies[class.bodies[0]];
        if !body.solid {
            continue;
        }
        for &offset in &body.shape {
            for &place in class.places.as_ref()? {
                let bit = &mut cell_bits[layout.padded.shifted(place.into(), offset) as usize];
                if *bit == 0 {
                    *bit = unused_bits.next()?;
                }
            }
        }
    }
    Some(cell_bits)
}
