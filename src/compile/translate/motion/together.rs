//! The test at the end of a `together`: no piece has run into a solid one, or through it.

use crate::compile::task::Term;
use crate::compile::translate::circuit::Circuit;
use crate::compile::translate::encoding::{EncodingLayer, PieceEncoding};
use crate::compile::translate::path::SymbolicState;
use crate::compile::translate::value::Geometry;
use crate::language::model::{BodyId, Level};

/// Compares the pieces at the beginning of a `together` with those at its end.
pub struct Collisions<'c> {
    circuit: &'c Circuit,
    level: &'c Level,
    geometry: Geometry<'c>,
    pieces: PieceEncoding<'c>,
}

/// What has become of one body.
struct Journey {
    body: BodyId,
    is_solid: bool,
    /// The padded numbers of its first cell, before and after.
    from: Term,
    to: Term,
    /// The lanes in which it is new, or stands elsewhere.
    has_moved: Term,
    /// The lanes in which it is the same piece as before, and stands elsewhere.
    has_travelled: Term,
}

impl<'c> Collisions<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>) -> Self {
        Self {
            circuit: encoding.values.circuit,
            level: encoding.world.level,
            geometry: encoding.values.geometry,
            pieces: encoding.pieces,
        }
    }

    /// Whether a block that has led from one state to another is allowed.
    pub fn are_avoided(&self, before: &SymbolicState, after: &SymbolicState) -> Term {
        let circuit = self.circuit;
        let bodies = 0..self.level.bodies.len();
        let journeys: Vec<Journey> = bodies.map(|body| self.journey(before, after, body)).collect();
        let mut are_avoided = Term::TRUE;
        for (index, b) in journeys.iter().enumerate() {
            for a in &journeys[..index] {
                let has_either_moved = a.has_moved != Term::FALSE || b.has_moved != Term::FALSE;
                if !has_either_moved || !a.is_solid && !b.is_solid {
                    continue;
                }
                let collide = circuit.or(self.have_met(after, a, b), self.have_crossed(a, b));
                are_avoided = circuit.and_not(are_avoided, collide);
            }
            if circuit.budget.count_rounds(index).is_err() {
                return Term::FALSE;
            }
        }
        are_avoided
    }

    fn journey(&self, before: &SymbolicState, after: &SymbolicState, body: BodyId) -> Journey {
        let Self { circuit, pieces, .. } = self;
        let is_placed = pieces.is_placed(after, body);
        let has_same_place = circuit.equal(before.place(body), after.place(body));
        // Only `add` puts a body on the board, and that raises its generation.
        let is_old = circuit.equal(before.generation(body), after.generation(body));
        Journey {
            body,
            is_solid: self.level.bodies[body].solid,
            from: pieces.first_number(before, body),
            to: pieces.first_number(after, body),
            has_moved: circuit.and_not(is_placed, circuit.and(is_old, has_same_place)),
            has_travelled: circuit.and_not(circuit.and(is_placed, is_old), has_same_place),
        }
    }

    /// Whether one of two bodies has moved, and shares a cell with the other, which is solid.
    fn have_met(&self, after: &SymbolicState, a: &Journey, b: &Journey) -> Term {
        let Self { circuit, pieces, .. } = self;
        let (mover, solid) = if b.is_solid { (a, b) } else { (b, a) };
        // Two solid pieces were apart at the beginning, so if they overlap then one has moved.
        let counts =
            if mover.is_solid { pieces.is_placed(after, mover.body) } else { mover.has_moved };
        if counts == Term::FALSE {
            return Term::FALSE;
        }
        circuit.and(counts, pieces.overlaps(after, mover.body, mover.to, solid.body))
    }

    /// Whether a cell of each of two bodies is now where that of the other was.
    fn have_crossed(&self, a: &Journey, b: &Journey) -> Term {
        let Self { circuit, geometry, pieces, .. } = self;
        let have_travelled = circuit.and(a.has_travelled, b.has_travelled);
        if have_travelled == Term::FALSE {
            return Term::FALSE;
        }
        let mut have_crossed = Term::FALSE;
        for &of_a in pieces.shape(a.body) {
            for &of_b in pieces.shape(b.body) {
                let meets =
                    |at_a, at_b| circuit.equal(at_a, geometry.shifted_by(at_b, of_b - of_a));
                let are_exchanged = circuit.and(meets(a.to, b.from), meets(a.from, b.to));
                have_crossed = circuit.or(have_crossed, are_exchanged);
            }
            if circuit.budget.count_round().is_err() {
                return Term::FALSE;
            }
        }
        circuit.and(have_travelled, have_crossed)
    }
}
