//! The parts of a symbolic state, and how they come from packed fields and go back to them.
//!
//! In order: the cells that solid pieces cover; each piece's place and heading; the variables'
//! fields; the rotors' fields. A place is a rank in its class's list, or else a padded number.

use smallvec::SmallVec;

use super::compiler::{Compiler, Path};
use super::interval;
use crate::graph::kernel::{Arith, Emit, Op, Term};
use crate::graph::layout::Field;
use crate::model::{BodyId, Dir, Move, Value};

pub const OCCUPIED: usize = 0;
pub const NO_HEADING: i64 = -1;

pub fn place_slot(body: BodyId) -> usize {
    1 + 2 * body
}

pub fn heading_slot(body: BodyId) -> usize {
    2 + 2 * body
}

fn heading_number(heading: Option<Dir>) -> i64 {
    heading.map_or(NO_HEADING, |dir| dir as i64)
}

impl Compiler<'_> {
    pub fn var_slots(&self, var: usize) -> std::ops::Range<usize> {
        let (first, fields) = (place_slot(self.level.bodies.len()), &self.layout.vars[var]);
        first + fields.start..first + fields.end
    }

    pub fn rotor_slots(&self) -> std::ops::Range<usize> {
        let first = place_slot(self.level.bodies.len()) + self.layout.var_fields.len();
        first..first + self.layout.rotors.len()
    }

    fn field(&mut self, field: Field, greatest: u64) -> Term {
        match i64::try_from(greatest) {
            Ok(greatest) => self.circuit.add(Op::Field(field), (0, greatest)),
            Err(_) => self.circuit.add(Op::Field(field), interval::ANY),
        }
    }

    pub fn load(&mut self) {
        let layout = self.layout;
        let mut state = vec![Term::ZERO; self.rotor_slots().end];
        for class in &layout.classes {
            let places = class.places.as_ref().map_or(layout.padded.len, Vec::len) as u64;
            let (bits, last_heading) =
                (class.heading_bits(), class.headings.len().saturating_sub(1));
            for (&body, &field) in class.bodies.iter().zip(&class.fields) {
                let key = self.field(field, (places - 1) << bits | last_heading as u64);
                state[place_slot(body)] =
                    self.circuit.arith_by(Arith::ShiftRight, key, bits.into());
                let rank = self.circuit.arith_by(Arith::And, key, (1 << bits) - 1);
                let heading = |rank: i64| {
                    class.headings.get(last_heading.min(rank as usize)).copied().flatten()
                };
                state[heading_slot(body)] =
                    self.circuit.map(rank, |rank| heading_number(heading(rank)));
            }
        }
        for (index, var) in self.level.vars.iter().enumerate() {
            for (slot, &(field, ..)) in
                self.var_slots(index).zip(&layout.var_fields[layout.vars[index].clone()])
            {
                let is_set = matches!(var.start, Value::Set(_));
                state[slot] =
                    self.field(field, if is_set { field.mask } else { var.domain.len() - 1 });
            }
        }
        for (slot, &field) in self.rotor_slots().zip(&layout.rotors) {
            state[slot] = self.field(field, field.mask);
        }
        state[OCCUPIED] = self.occupied(&state);
        self.loaded = state.clone();
        self.path = Path { live: Term::TRUE, state };
    }

    pub fn has_changed(&self, body: BodyId) -> bool {
        [place_slot(body), heading_slot(body)]
            .into_iter()
            .any(|slot| self.path.state[slot] != self.loaded[slot])
    }

    /// The lanes of this path each give a successor.
    pub fn emit(&mut self, choice: Move, cost: Term) {
        let (layout, mut changes, mut unsorted) = (self.layout, SmallVec::new(), Vec::new());
        for class in &layout.classes {
            let known = changes.len();
            for (&body, &field) in class.bodies.iter().zip(&class.fields) {
                if self.has_changed(body) {
                    let (place, heading) =
                        (self.path.state[place_slot(body)], self.path.state[heading_slot(body)]);
                    let rank_of = |number| {
                        class.headings.iter().position(|&heading| heading_number(heading) == number)
                    };
                    let heading =
                        self.circuit.map(heading, |number| rank_of(number).unwrap_or(0) as i64);
                    let place =
                        self.circuit.arith_by(Arith::ShiftLeft, place, class.heading_bits().into());
                    changes.push((field, self.circuit.arith(Arith::Or, place, heading)));
                }
            }
            if changes.len() > known && class.bodies.len() > 1 {
                unsorted.push(class.fields.to_vec());
            }
        }
        let fields =
            layout.var_fields.iter().map(|&(field, ..)| field).chain(layout.rotors.iter().copied());
        for (slot, field) in (place_slot(self.level.bodies.len())..).zip(fields) {
            if self.path.state[slot] != self.loaded[slot] {
                changes.push((field, self.path.state[slot]));
            }
        }
        self.circuit.add_effect(Op::Emit(Box::new(Emit {
            choice: Box::new(choice),
            when: self.path.live,
            cost,
            changes,
            unsorted,
            dependents: 0,
        })));
    }
}
