//! The slots that a timeline has. Each is a table of the tick, and a set made of them is one table
//! of the tick and the member.

use super::state::{OCCUPIED, heading_term, place_term};
use super::translator::{Reachable, Translator};
use super::value::{Members, Val};
use crate::compile::task::{Arith, Compare, End, Op, SlotId, Term, interval};

/// With fewer terms, each is as well tested by itself.
const LEAST_GATHERED: usize = if cfg!(test) { 2 } else { 8 };
/// The bits of an entry that stand for members.
const WORD: i64 = 32;

impl Translator<'_> {
    fn tick(&mut self) -> Term {
        let slot = self.layout.slots.len() - 1;
        self.circuit
            .add(Op::Read(slot), interval::of_slot(&self.layout.slots[slot]))
    }

    /// Its value before the move, or else after it. `None` if it is not timed.
    pub fn read_timed(&mut self, slot: SlotId, is_after: bool) -> Option<Term> {
        let own = Some(&self.layout.slots[slot]).filter(|own| own.is_timed)?;
        let timeline = self.layout.timeline.as_ref()?;
        let tick = self.tick();
        let row = |tick: i64| {
            &timeline.rows[if is_after { timeline.next(tick as usize) } else { tick as usize }]
        };
        Some(self.circuit.map(tick, |tick| own.field.get(row(tick)) as i64))
    }

    /// The effect that every move has on the tick.
    pub fn next_tick(&mut self) -> Option<(SlotId, Term)> {
        let timeline = self.layout.timeline.as_ref()?;
        let tick = self.tick();
        Some((
            self.layout.slots.len() - 1,
            self.circuit.map(tick, |tick| timeline.next(tick as usize) as i64),
        ))
    }

    /// In place of the statements that change the timed slots.
    pub fn let_time_pass(&mut self) -> Reachable<()> {
        let layout = self.layout;
        let tick = self.tick();
        let end = layout
            .timeline
            .as_ref()
            .filter(|own| !matches!(own.end, End::Repeat(_)))
            .map_or(-1, |own| own.last() as i64);
        let is_over = self.circuit.equal(tick, Term::Const(end));
        let goes_on = self.circuit.not(is_over);
        self.require_or_fall_back(goes_on)?;
        let bodies = layout
            .classes
            .iter()
            .filter(|class| layout.slots[class.slots.start].is_timed)
            .flat_map(|class| &class.bodies);
        let slots = layout
            .plain_slots()
            .zip(self.terms(&layout.plain_slots()))
            .filter(|&(slot, _)| layout.slots[slot].is_timed);
        for term in bodies
            .clone()
            .flat_map(|&body| [place_term(body), heading_term(body)])
            .chain(slots.map(|(_, term)| term))
        {
            self.path.state[term] = self.later[term];
        }
        if bodies.into_iter().any(|&body| self.level.bodies[body].solid) {
            self.path.state[OCCUPIED] = self.occupy(&self.path.state.clone());
        }
        Ok(())
    }

    /// The value of each of some terms at each tick, if they are many and depend on nothing else.
    fn by_tick(&mut self, terms: &[Term]) -> Option<(Term, Vec<Vec<i64>>)> {
        let ticks = self
            .layout
            .timeline
            .as_ref()
            .filter(|_| terms.len() >= LEAST_GATHERED)?
            .rows
            .len();
        let tick = self.tick();
        let values = |&term: &Term| self.circuit.function_of(tick, term, ticks);
        let all = terms.iter().map(values).collect::<Option<_>>()?;
        terms.iter().any(|term| term.wire().is_some()).then_some((tick, all))
    }

    /// Whether a bit is set, of a row of `width` words for each tick. Any number may be asked about.
    fn has_timed_bit(&mut self, (tick, bits, width): (Term, &[i64], i64), number: Term) -> Term {
        let is_within = self
            .circuit
            .between(number, Term::ZERO, Term::Const(width * WORD - 1));
        let number = self.circuit.clamp(number, 0, width * WORD - 1);
        let row = self.circuit.arith_by(Arith::Multiply, tick, width);
        let word = self.circuit.arith_by(Arith::ShiftRight, number, WORD.ilog2().into());
        let index = self.circuit.arith(Arith::Add, row, word);
        let word = self.circuit.map(index, |index| bits[index as usize]);
        let place = self.circuit.arith_by(Arith::And, number, WORD - 1);
        let bit = self.circuit.arith(Arith::ShiftLeft, Term::Const(1), place);
        let lacks = self.circuit.compare(Compare::Disjoint, word, bit);
        self.circuit.and_not(is_within, lacks)
    }

    /// Whether a set variable with these chunks has a rank, if it is timed.
    pub fn has_timed_rank(&mut self, chunks: &[Term], rank: Term) -> Option<Term> {
        let (tick, chunks) = self
            .by_tick(chunks)
            .filter(|_| rank.wire().is_some() && i64::from(self.layout.set_bits) == WORD)?;
        let bits: Vec<i64> = (0..chunks[0].len())
            .flat_map(|tick| chunks.iter().map(move |chunk| chunk[tick]))
            .collect();
        Some(self.has_timed_bit((tick, &bits, chunks.len() as i64), rank))
    }

    /// Whether a cell is one of some on the board, if those are timed.
    pub fn has_timed_cell(&mut self, cells: &Members, cell: &Val) -> Option<Term> {
        let Val::Point(cell) = cell else { return None };
        self.layout.timeline.as_ref()?;
        let parts = |(lanes, own): &(Term, Val)| {
            Some([*lanes, own.point().base.filter(|_| self.is_on_board(own.point()))?])
        };
        let terms = cells.iter().map(parts).collect::<Option<Vec<_>>>()?.concat();
        let (tick, values) = self.by_tick(&terms)?;
        let width = (self.layout.padded.len as i64 + WORD - 1) / WORD;
        if interval::len(self.circuit.interval(tick)) * width as u64 > 1 << 22 {
            return None;
        }
        let mut bits = vec![0; values[0].len() * width as usize];
        for member in values.chunks(2) {
            for (row, (_, &at)) in bits
                .chunks_mut(width as usize)
                .zip(member[0].iter().zip(&member[1]))
                .filter(|(_, (lanes, _))| **lanes != 0)
            {
                row[(at / WORD) as usize] |= 1 << (at % WORD);
            }
        }
        let at = self.padded_number(*cell);
        Some(self.has_timed_bit((tick, &bits, width), at))
    }
}
