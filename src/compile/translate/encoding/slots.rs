//! Reads a symbolic state from a task's slots, and turns a changed one into effects on them.

use smallvec::SmallVec;

use super::occupancy::Occupancy;
use super::pieces::NO_HEADING;
use super::ticks::TickEncoding;
use crate::compile::task::{Arith, Class, Layout, Op, SlotId, Term, interval};
use crate::compile::translate::circuit::Circuit;
use crate::compile::translate::path::SymbolicState;
use crate::language::model::{BodyId, Dir, Level};

/// The state before the move, and how it lies in the slots.
pub struct SlotEncoding<'c> {
    circuit: &'c Circuit,
    level: &'c Level,
    layout: &'c Layout,
    occupancy: &'c Occupancy<'c>,
    ticks: Option<TickEncoding<'c>>,
    pub initial: SymbolicState,
    /// If there is a timeline: `initial`, with the timed slots as they are after the move.
    one_tick_later: Option<SymbolicState>,
}

impl<'c> SlotEncoding<'c> {
    pub fn new(
        circuit: &'c Circuit,
        level: &'c Level,
        layout: &'c Layout,
        occupancy: &'c Occupancy<'c>,
        ticks: Option<TickEncoding<'c>>,
    ) -> Self {
        let read_state = |read_timed: &dyn Fn(SlotId) -> Term| {
            let mut state = decode(circuit, level, layout, |slot| {
                if layout.slots[slot].is_timed {
                    read_timed(slot)
                } else {
                    circuit.add(Op::Read(slot), interval::of_slot(&layout.slots[slot]))
                }
            });
            occupancy.recompute(&mut state);
            state
        };
        let Some(clock) = ticks else {
            let initial = read_state(&|_| unreachable!("only a timeline has timed slots"));
            return Self {
                circuit,
                level,
                layout,
                occupancy,
                ticks,
                initial,
                one_tick_later: None,
            };
        };
        let needed_ops = circuit.budget.needed_ops();
        let initial = read_state(&|slot| clock.before_move(&layout.slots[slot]));
        let one_tick_later = Some(read_state(&|slot| clock.after_move(&layout.slots[slot])));
        // Most of these tables are gathered into larger ones, and never read by themselves.
        circuit.budget.refund_to(needed_ops);
        Self { circuit, level, layout, occupancy, ticks, initial, one_tick_later }
    }

    /// Gives the timed parts of a state the values that they have after the move.
    pub fn advance_timed_parts(&self, state: &mut SymbolicState) {
        let layout = self.layout;
        let Some(later) = &self.one_tick_later else { return };
        let mut moves_a_solid = false;
        for class in layout.classes.iter().filter(|class| self.is_timed(class)) {
            for &body in &class.bodies {
                state.set_place(body, later.place(body));
                state.set_heading(body, later.heading(body));
                moves_a_solid |= self.level.bodies[body].solid;
            }
        }
        for slot in layout.plain_slots().filter(|&slot| layout.slots[slot].is_timed) {
            state.set_slot(slot, later.slots()[slot]);
        }
        if moves_a_solid {
            self.occupancy.recompute(state);
        }
    }

    fn is_timed(&self, class: &Class) -> bool {
        self.layout.slots[class.slots.start].is_timed
    }

    /// The new value of each slot in which a state may differ from the one before the move.
    pub fn effects(&self, state: &SymbolicState) -> SmallVec<[(SlotId, Term); 2]> {
        let layout = self.layout;
        let mut effects = SmallVec::new();
        for class in layout.classes.iter().filter(|class| !self.is_timed(class)) {
            for (&body, slot) in class.bodies.iter().zip(class.slots.clone()) {
                if !state.agrees_on(&self.initial, body) {
                    effects.push((slot, self.encode_piece(state, class, body)));
                }
            }
        }
        for (slot, &term) in state.slots().iter().enumerate() {
            if term != self.initial.slots()[slot] && !layout.slots[slot].is_timed {
                effects.push((slot, term));
            }
        }
        if let Some(ticks) = self.ticks {
            effects.push((ticks.tick_slot(), ticks.next_tick()));
        }
        effects
    }

    /// A piece's slot holds its place, and below that the rank of its heading.
    fn encode_piece(&self, state: &SymbolicState, class: &Class, body: BodyId) -> Term {
        let circuit = self.circuit;
        let heading_rank = circuit.map(state.heading(body), |number| {
            let rank = class
                .headings
                .iter()
                .position(|&heading| heading_number(heading) == number);
            rank.unwrap_or(0) as i64
        });
        let heading_bits = class.heading_bits().into();
        let place = circuit.arith_by(Arith::ShiftLeft, state.place(body), heading_bits);
        circuit.arith(Arith::Or, place, heading_rank)
    }
}

/// The state whose slots have the values that `read` gives, except for its `occupied` term.
fn decode(
    circuit: &Circuit,
    level: &Level,
    layout: &Layout,
    read: impl Fn(SlotId) -> Term,
) -> SymbolicState {
    let mut state = SymbolicState::zeroed(level, layout);
    for class in &layout.classes {
        let heading_bits = class.heading_bits();
        let last_rank = class.headings.len().saturating_sub(1);
        let heading_of = |rank: i64| {
            let heading = class.headings.get(last_rank.min(rank as usize));
            heading_number(heading.copied().flatten())
        };
        for (&body, slot) in class.bodies.iter().zip(class.slots.clone()) {
            let both = read(slot);
            state.set_place(body, circuit.arith_by(Arith::ShiftRight, both, heading_bits.into()));
            let heading_rank = circuit.arith_by(Arith::And, both, (1 << heading_bits) - 1);
            state.set_heading(body, circuit.map(heading_rank, heading_of));
        }
    }
    for slot in layout.plain_slots() {
        state.set_slot(slot, read(slot));
    }
    state
}

fn heading_number(heading: Option<Dir>) -> i64 {
    heading.map_or(NO_HEADING, |dir| dir as i64)
}
