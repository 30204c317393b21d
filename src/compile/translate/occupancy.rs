//! Whether other solid pieces are in the way.
//!
//! On a small board each cell gets a bit, and the term `OCCUPIED` has those that are covered, so
//! one test answers for all pieces. Otherwise the mover is compared with each of them.

use super::state::{OCCUPIED, place_term};
use super::translator::{Purpose, Translator};
use super::value::{Mover, Point, lanes_of};
use crate::compile::task::{Arith, Compare, Layout, Term};
use crate::language::model::{BodyId, Level};

fn cell_bits(level: &Level, layout: &Layout) -> Option<Vec<i64>> {
    let mut bits = vec![0; layout.classes.first()?.places.as_ref().map(|_| layout.padded.len)?];
    // If every cell has a bit, in order, a piece's bits are the same pattern wherever it is.
    if level.board.topology.area() < 64 {
        let numbers = level.board.topology.cells().map(|cell| layout.padded.number(cell));
        for (number, bit) in numbers.zip(0..) {
            bits[number as usize] = 1 << bit;
        }
        return Some(bits);
    }
    let mut unused = (0..63).map(|bit| 1 << bit);
    for class in layout
        .classes
        .iter()
        .filter(|class| level.bodies[class.bodies[0]].solid)
    {
        for &offset in &level.bodies[class.bodies[0]].shape {
            for &place in class.places.as_ref()? {
                let cell = &mut bits[layout.padded.shifted(place.into(), offset) as usize];
                *cell = if *cell == 0 { unused.next()? } else { *cell };
            }
        }
    }
    Some(bits)
}

impl Translator<'_> {
    /// The bits of the cells that a piece covers at a place. Only if there are `cell_bits`.
    fn bits(&mut self, body: BodyId, place: Term) -> Term {
        let key = (self.layout.class_numbers[body], place);
        if let Some(&known) = self.motion.covers.get(&key) {
            return known;
        }
        let class = self.class_of(body);
        let shape = &self.level.bodies[body].shape;
        let padded = &self.layout.padded;
        let bits = self.motion.cell_bits.as_deref().unwrap_or_default();
        let covered = |number| {
            shape
                .iter()
                .map(|&offset| bits[padded.shifted(number, offset) as usize])
                .sum()
        };
        let pattern: i64 = class.listed(0).map_or(1, covered);
        let nowhere =
            pattern >> (pattern.trailing_zeros() % 64) << self.spare_bit() | 1 << self.spare_bit();
        let unlisted = |place| if class.absent == Some(place as u64) { 0 } else { nowhere };
        let bits = self
            .circuit
            .map(place, |place| class.listed(place).map_or(unlisted(place), covered));
        *self.motion.covers.entry(key).or_insert(bits)
    }

    /// The first bit that no cell has. From here up, `OCCUPIED` is all set, and a piece that is
    /// nowhere lies there, so one test serves for walls and for other pieces.
    fn spare_bit(&self) -> usize {
        self.level.board.topology.area().min(63)
    }

    /// Gives the cells their bits, and returns those that are covered in a state.
    pub fn occupy(&mut self, state: &[Term]) -> Term {
        self.motion.cell_bits =
            cell_bits(self.level, self.layout).filter(|_| self.purpose == Purpose::Kernel);
        let solids = if self.motion.cell_bits.is_some() { &self.world.solids[..] } else { &[] };
        solids
            .iter()
            .fold(Term::Const(-1 << self.spare_bit()), |occupied, &body| {
                let bits = self.bits(body, state[place_term(body)]);
                self.circuit.arith(Arith::Xor, occupied, bits)
            })
    }

    /// `occupied`, with a piece lifted from a place or put down there.
    fn toggled(&mut self, occupied: Term, body: BodyId, place: Term) -> Term {
        if self.motion.cell_bits.is_none() || !self.level.bodies[body].solid {
            return occupied;
        }
        let bits = self.bits(body, place);
        self.circuit.arith(Arith::Xor, occupied, bits)
    }

    /// Whether a place is one where the piece can be, and no other solid piece is in the way.
    pub fn has_room(&mut self, mover: &Mover, to: Term) -> Term {
        let places = self.class_of(mover.body).places.as_ref();
        if places.is_some_and(|places| matches!(to, Term::Const(to) if to >= places.len() as i64)) {
            return Term::FALSE;
        } else if places.is_some()
            && self.motion.cell_bits.is_some()
            && !self.world.solids.is_empty()
        {
            let others = self.toggled(self.path.state[OCCUPIED], mover.body, mover.place);
            let bits = self.bits(mover.body, to);
            return self.circuit.compare(Compare::Disjoint, others, bits);
        }
        let mut has_room = self.is_place(mover.body, to);
        // To a survey, no piece is ever in the way.
        if self.purpose == Purpose::Survey {
            return has_room;
        }
        let at = self.number_of(mover.body, to);
        for &other in &self.world.solids {
            let overlaps = self.overlaps(mover.body, at, other);
            let blocks = self.circuit.and_not(overlaps, lanes_of(&mover.candidates, other));
            has_room = self.circuit.and_not(has_room, blocks);
        }
        has_room
    }

    /// Whether a rank is one of a class's places, if those are listed.
    pub fn is_place(&mut self, body: BodyId, rank: Term) -> Term {
        let places = self.class_of(body).places.as_ref();
        places
            .map_or(Term::TRUE, |places| self.circuit.less(rank, Term::Const(places.len() as i64)))
    }

    /// Whether a piece, with its first cell at a padded number, would share a cell with another.
    pub fn overlaps(&mut self, body: BodyId, at: Term, other: BodyId) -> Term {
        let bodies = &self.level.bodies;
        let there = self.first_number(other);
        let mut overlaps = Term::FALSE;
        for &theirs in &bodies[other].shape {
            for &own in &bodies[body].shape {
                if self.count_round().is_err() {
                    return Term::FALSE;
                }
                let touching = self.shifted(there, Point::fixed(theirs - own));
                let touches = self.circuit.equal(at, touching);
                overlaps = self.circuit.or(overlaps, touches);
            }
        }
        let is_placed = self.is_placed(other);
        self.circuit.and(overlaps, is_placed)
    }

    pub fn put(&mut self, mover: &Mover, to: Term) {
        let before = self.path.state[OCCUPIED];
        let lifted = self.toggled(before, mover.body, mover.place);
        let after = self.toggled(lifted, mover.body, to);
        self.path.state[OCCUPIED] = self.circuit.select(mover.lanes, after, before);
        self.write(&mover.candidates, place_term, to);
    }
}
