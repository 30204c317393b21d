//! Spells out a test for room: the place is one where the piece can be, and no other is in the way.

use crate::compile::task::{Layout, RoomTest, Term};
use crate::compile::translate::Circuit;
use crate::language::model::Level;

/// The flag of a test, with a comparison for each other piece. `new_term` gives the term in the
/// new circuit for one of the test's.
pub fn has_room(
    circuit: &Circuit,
    level: &Level,
    layout: &Layout,
    test: &RoomTest,
    new_term: impl Fn(Term) -> Term,
) -> Term {
    let class = layout.class_of(test.body);
    let to = new_term(test.to);
    let mut has_room = circuit.test(to, |rank| class.listed(rank).is_some());
    let first_cell = circuit.map(to, |rank| class.listed(rank).unwrap_or(0));

    for other in test.others.iter() {
        let other_class = layout.class_of(other.body);
        let place = new_term(other.place);
        let mut overlaps = Term::FALSE;
        for &theirs in &level.bodies[other.body].shape {
            for &own in &level.bodies[test.body].shape {
                // With the mover's first cell here, these two cells of theirs would be one.
                let touching = circuit.map(place, |rank| {
                    layout
                        .padded
                        .shifted(other_class.listed(rank).unwrap_or(0), theirs - own)
                });
                let touches = circuit.equal(first_cell, touching);
                overlaps = circuit.or(overlaps, touches);
            }
        }
        if let Some(absent) = other_class.absent {
            let is_placed = circuit.test(place, |rank| rank < absent as i64);
            overlaps = circuit.and(overlaps, is_placed);
        }
        let blocks = circuit.and_not(overlaps, new_term(other.is_mover));
        has_room = circuit.and_not(has_room, blocks);
    }
    has_room
}
