//! Whether other solid pieces are in the way.
//!
//! On a small board each cell gets a bit, and the term `OCCUPIED` has those that are covered, so
//! one test answers for all pieces. Otherwise the mover is compared with each of them.

use super::state::{OCCUPIED, place_term};
use super::translator::Translator;
use super::value::{Mover, lanes_of};
use crate::model::{BodyId, Level};
use crate::task::{Arith, Compare, Layout, Term};

fn cell_bits(level: &Level, layout: &Layout) -> Option<Vec<i64>> {
    let mut bits = vec![0; layout.classes.first()?.places.as_ref().map(|_| layout.padded.len)?];
    // If every cell has a bit, in order, a piece's bits are the same pattern wherever it is.
    if level.board.topology.area() < 64 {
        let numbers = level.board.topology.cells().map(|cell| layout.padded.number(cell));
        numbers.zip(0..).for_each(|(number, bit)| bits[number as usize] = 1 << bit);
        return Some(bits);
    }
    let mut unused = (0..63).map(|bit| 1 << bit);
    for class in layout.classes.iter().filter(|class| level.bodies[class.bodies[0]].solid) {
        for &offset in &level.bodies[class.bodies[0]].shape {
            for &place in class.places.as_ref()? {
                let cell = &mut bits[(i64::from(place) + layout.padded.number(offset)) as usize];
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
        let (class, shape, padded) =
            (self.class_of(body), &self.level.bodies[body].shape, self.layout.padded);
        let bits = self.motion.cell_bits.as_deref().unwrap_or_default();
        let covered = |number| {
            shape.iter().map(|&offset| bits[(number + padded.number(offset)) as usize]).sum()
        };
        let pattern: i64 = class.listed(0).map_or(1, covered);
        let nowhere =
            pattern >> (pattern.trailing_zeros() % 64) << self.spare_bit() | 1 << self.spare_bit();
        let bits = self.circuit.map(place, |place| class.listed(place).map_or(nowhere, covered));
        *self.motion.covers.entry(key).or_insert(bits)
    }

    /// The first bit that no cell has. From here up, `OCCUPIED` is all set, and a piece that is
    /// nowhere lies there, so one test serves for walls and for other pieces.
    fn spare_bit(&self) -> usize {
        self.level.board.topology.area().min(63)
    }

    /// Gives the cells their bits, and returns those that are covered in a state.
    pub fn occupy(&mut self, state: &[Term]) -> Term {
        self.motion.cell_bits = cell_bits(self.level, self.layout);
        let solids = if self.motion.cell_bits.is_some() { &self.world.solids[..] } else { &[] };
        solids.iter().fold(Term::Const(-1 << self.spare_bit()), |occupied, &body| {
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
        let (bodies, padded) = (&self.level.bodies, self.layout.padded);
        let mut has_room = match &self.class_of(mover.body).places {
            Some(places) if to == Term::Const(places.len() as i64) => return Term::FALSE,
            Some(_) if self.motion.cell_bits.is_some() && !self.world.solids.is_empty() => {
                let others = self.toggled(self.path.state[OCCUPIED], mover.body, mover.place);
                let bits = self.bits(mover.body, to);
                return self.circuit.compare(Compare::Disjoint, others, bits);
            }
            Some(places) => self.circuit.less(to, Term::Const(places.len() as i64)),
            None => Term::TRUE,
        };
        let at = self.number_of(mover.body, to);
        for &other in &self.world.solids {
            let there = self.number_of(other, self.path.state[place_term(other)]);
            let gaps = bodies[other].shape.iter().flat_map(|&theirs| {
                bodies[mover.body].shape.iter().map(move |&mine| padded.number(theirs - mine))
            });
            for gap in gaps {
                if self.count_round().is_err() {
                    return Term::FALSE;
                }
                let touching = self.circuit.arith_by(Arith::Add, there, gap);
                let overlaps = self.circuit.equal(at, touching);
                let blocks = self.circuit.and_not(overlaps, lanes_of(&mover.candidates, other));
                has_room = self.circuit.and_not(has_room, blocks);
            }
        }
        has_room
    }

    pub fn put(&mut self, mover: &Mover, to: Term) {
        let before = self.path.state[OCCUPIED];
        let lifted = self.toggled(before, mover.body, mover.place);
        let after = self.toggled(lifted, mover.body, to);
        self.path.state[OCCUPIED] = self.circuit.select(mover.lanes, after, before);
        self.write(&mover.candidates, place_term, to);
    }
}
