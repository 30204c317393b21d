//! The terms of a symbolic state, and how they come from a task's slots and go back to them.
//!
//! In order: the cells that solid pieces cover; each piece's place and heading; then one term for
//! each other slot; and, if members can be added, how often the move has added each. A place is
//! a rank in its class's list, or else a padded number.

use std::ops::Range;

use smallvec::SmallVec;

use super::translator::Translator;
use crate::compile::task::{Arith, Class, Op, Operator, SlotId, Term, interval};
use crate::language::model::{BodyId, Dir, Move};

pub const OCCUPIED: usize = 0;
pub const NO_HEADING: i64 = -1;
/// How many values the term of a heading can have.
pub const HEADINGS: i64 = Dir::ALL.len() as i64 + 1;

pub fn place_term(body: BodyId) -> usize {
    1 + 2 * body
}

pub fn heading_term(body: BodyId) -> usize {
    2 + 2 * body
}

fn heading_number(heading: Option<Dir>) -> i64 {
    heading.map_or(NO_HEADING, |dir| dir as i64)
}

impl Translator<'_> {
    /// The terms of some slots that are not pieces'.
    pub fn terms(&self, slots: &Range<SlotId>) -> Range<usize> {
        let first = place_term(self.level.bodies.len());
        first + slots.start..first + slots.end
    }

    pub fn var_terms(&self, var: usize) -> Range<usize> {
        self.terms(&self.layout.vars[var])
    }

    pub fn tile_terms(&self) -> Range<usize> {
        self.terms(&self.layout.tiles)
    }

    pub fn generation_term(&self, body: BodyId) -> usize {
        self.tile_terms().end + body
    }

    fn read_slot(&mut self, slot: SlotId, is_later: bool) -> Term {
        let timed = self.read_timed(slot, is_later);
        timed.unwrap_or_else(|| {
            self.circuit
                .add(Op::Read(slot), interval::of_slot(&self.layout.slots[slot]))
        })
    }

    /// Reads the state before the move.
    pub fn load(&mut self) {
        let mark = self.mark();
        self.loaded = self.read_state(false);
        if self.layout.timeline.is_some() {
            self.later = self.read_state(true);
            // Few of these tables are read one by one.
            self.write_off(mark);
        }
    }

    /// If `is_later`, the timed slots are as they will be after the move.
    fn read_state(&mut self, is_later: bool) -> Vec<Term> {
        let layout = self.layout;
        let mut state = vec![Term::ZERO; place_term(self.level.bodies.len())];
        for class in &layout.classes {
            let bits = class.heading_bits();
            let last = class.headings.len().saturating_sub(1);
            let heading =
                |rank: i64| class.headings.get(last.min(rank as usize)).copied().flatten();
            for (&body, slot) in class.bodies.iter().zip(class.slots.clone()) {
                let key = self.read_slot(slot, is_later);
                state[place_term(body)] =
                    self.circuit.arith_by(Arith::ShiftRight, key, bits.into());
                let rank = self.circuit.arith_by(Arith::And, key, (1 << bits) - 1);
                state[heading_term(body)] =
                    self.circuit.map(rank, |rank| heading_number(heading(rank)));
            }
        }
        state.extend(layout.plain_slots().map(|slot| self.read_slot(slot, is_later)));
        if self.level.bodies.iter().any(|body| body.is_addable) {
            state.resize(state.len() + self.level.bodies.len(), Term::ZERO);
        }
        state[OCCUPIED] = self.occupy(&state);
        state
    }

    /// Starts a path in these lanes, from the state before the move.
    pub fn begin(&mut self, live: Term) {
        self.path.live = live;
        self.path.state.clone_from(&self.loaded);
        self.locals.clear();
        self.path.locals.clear();
        self.frame = 0;
    }

    fn differs(&self, term: usize) -> bool {
        self.path.state[term] != self.loaded[term]
    }

    pub fn has_changed(&self, body: BodyId) -> bool {
        self.differs(place_term(body)) || self.differs(heading_term(body))
    }

    /// Ends a move: this path's lanes are its guard, and what has changed is its effects.
    pub fn add_operator(&mut self, choice: Option<Move>, cost: Term) {
        let layout = self.layout;
        let mut effects = SmallVec::new();
        for class in &layout.classes {
            for (&body, slot) in class.bodies.iter().zip(class.slots.clone()) {
                if self.has_changed(body) && !layout.slots[slot].is_timed {
                    effects.push((slot, self.piece_slot(class, body)));
                }
            }
        }
        let others = layout.plain_slots().zip(self.terms(&layout.plain_slots()));
        let changed =
            others.filter(|&(slot, term)| self.differs(term) && !layout.slots[slot].is_timed);
        effects.extend(changed.map(|(slot, term)| (slot, self.path.state[term])));
        effects.extend(self.next_tick());
        let when = self.path.live;
        let ready_at = self.circuit.count_operator();
        self.found
            .operators
            .push(Operator { choice, when, cost, effects, ready_at });
    }

    fn piece_slot(&mut self, class: &Class, body: BodyId) -> Term {
        let rank_of = |number| {
            class
                .headings
                .iter()
                .position(|&heading| heading_number(heading) == number)
        };
        let place = self.path.state[place_term(body)];
        let heading = self.path.state[heading_term(body)];
        let heading = self
            .circuit
            .map(heading, |number| rank_of(number).unwrap_or(0) as i64);
        let place = self
            .circuit
            .arith_by(Arith::ShiftLeft, place, class.heading_bits().into());
        self.circuit.arith(Arith::Or, place, heading)
    }
}
