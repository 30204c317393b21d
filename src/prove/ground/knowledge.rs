//! What is known of some states: the values that each slot may have, and what follows for each wire.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::case::Domains;
use super::cone::{Cone, values_of};
use crate::compile::task::interval::{self, Interval};
use crate::compile::task::{Compare, Op, SlotId, Term};

/// A longer stretch of a table is not searched for its least and greatest entry.
const LONGEST_SCAN: u64 = 4096;

/// What is known of one wire.
#[derive(Clone)]
pub struct Known {
    pub range: Interval,
    /// Its value for each value of a slot, if it depends on that one alone.
    pub function: Option<(SlotId, Rc<[i64]>)>,
}

#[derive(Clone)]
pub struct Knowledge<'c> {
    pub cone: &'c Cone<'c>,
    pub domains: Domains,
    wires: Vec<Known>,
    /// Flags that are taken to be set or not, though their operands do not yet show it.
    pub assumed: Vec<(usize, bool)>,
    /// The slots that have lost values since the wires were last worked out.
    narrowed: FixedBitSet,
    is_stale: bool,
}

/// No state fits.
pub struct Contradiction;

impl Known {
    fn within(range: Interval) -> Self {
        Self { range, function: None }
    }

    pub fn constant(&self) -> Option<i64> {
        (self.range.0 == self.range.1).then_some(self.range.0)
    }

    /// Whether it depends on several slots, or on something that cannot be looked into.
    pub fn is_open(&self) -> bool {
        self.function.is_none() && self.constant().is_none()
    }

    fn at(&self, value: usize) -> i64 {
        self.function.as_ref().map_or(self.range.0, |(_, table)| table[value])
    }
}

impl<'c> Knowledge<'c> {
    /// Of every state. `settle` comes next.
    pub fn new(cone: &'c Cone<'c>) -> Self {
        let slots = cone.task.layout.slots.len();
        let all = |count| {
            let mut all = FixedBitSet::with_capacity(count);
            all.insert_range(..);
            Rc::new(all)
        };
        Self {
            cone,
            domains: (0..slots).map(|slot| values_of(cone.task, slot).map(all)).collect(),
            wires: vec![Known::within(interval::ANY); cone.ops.len()],
            assumed: Vec::new(),
            narrowed: FixedBitSet::with_capacity(slots),
            is_stale: true,
        }
    }

    pub fn of(&self, term: Term) -> Known {
        match term {
            Term::Const(value) => Known::within((value, value)),
            wire => self.wires[self.cone.place(wire).unwrap_or(0)].clone(),
        }
    }

    /// Of a slot that is looked into.
    pub fn values(&self, slot: SlotId) -> impl Iterator<Item = usize> {
        self.domains[slot].iter().flat_map(|values| values.ones())
    }

    /// Keeps the values of a slot that pass a test.
    pub fn narrow(
        &mut self,
        slot: SlotId,
        keep: impl Fn(usize) -> bool,
    ) -> Result<(), Contradiction> {
        let Some(values) = &mut self.domains[slot] else { return Ok(()) };
        let mut kept = FixedBitSet::with_capacity(values.len());
        kept.extend(values.ones().filter(|&value| keep(value)));
        self.cone.budget.spend(values.count_ones(..));
        if kept.is_clear() {
            return Err(Contradiction);
        } else if kept != **values {
            *values = Rc::new(kept);
            self.is_stale = true;
            self.narrowed.insert(slot);
        }
        Ok(())
    }

    /// Keeps the states in which a term has this value.
    pub fn assume(&mut self, term: Term, value: i64) -> Result<(), Contradiction> {
        match (self.of(term), self.cone.place(term)) {
            (Known { range: (low, high), .. }, _) if value < low || high < value => {
                return Err(Contradiction);
            }
            (Known { function: Some((slot, table)), .. }, _) => {
                self.narrow(slot, |own| table[own] == value)?;
            }
            (known, Some(place)) if known.is_open() => {
                self.wires[place] = Known::within((value, value));
                self.is_stale = true;
                self.assumed
                    .extend(self.cone.ops[place].gives_flag().then_some((place, value != 0)));
            }
            _ => {}
        }
        Ok(())
    }

    /// Draws every conclusion that needs no guess.
    pub fn settle(&mut self) -> Result<(), Contradiction> {
        while self.is_stale {
            self.keep_classes_sorted()?;
            self.refresh();
            let mut undecided = Vec::new();
            while let Some((place, truth)) = self.assumed.pop() {
                if !self.follow(place, truth)? {
                    undecided.push((place, truth));
                }
            }
            undecided.reverse();
            self.assumed = undecided;
        }
        Ok(())
    }

    fn keep_classes_sorted(&mut self) -> Result<(), Contradiction> {
        let ends = |this: &Self, slot: SlotId| {
            this.domains[slot]
                .as_ref()
                .and_then(|values| values.minimum().zip(values.maximum()))
        };
        for class in &self.cone.task.layout.classes {
            let later = class.slots.clone().skip(1);
            for slot in later.clone().chain(later.rev()) {
                let Some((before, own)) = ends(self, slot - 1).zip(ends(self, slot)) else { break };
                if own.0 < before.0 {
                    self.narrow(slot, |value| value >= before.0)?;
                }
                if own.1 < before.1 {
                    self.narrow(slot - 1, |value| value <= own.1)?;
                }
            }
        }
        Ok(())
    }

    fn refresh(&mut self) {
        self.cone.budget.spend(self.wires.len());
        for place in 0..self.wires.len() {
            self.wires[place] = match &self.wires[place] {
                Known { function: Some((slot, table)), .. } if self.narrowed.contains(*slot) => {
                    self.function(*slot, table.clone())
                }
                known if known.is_open() => self.work_out(self.cone.ops[place]),
                _ => continue,
            }
        }
        self.narrowed.clear();
        self.is_stale = false;
    }

    /// Passes an assumption on to an op's operands. Whether that leaves nothing to remember.
    fn follow(&mut self, place: usize, truth: bool) -> Result<bool, Contradiction> {
        let op = self.cone.ops[place];
        match (self.work_out(op), op) {
            (Known { function: Some((slot, table)), .. }, _) => {
                self.narrow(slot, |value| (table[value] != 0) == truth).map(|()| true)
            }
            (known, _) if known.constant() == Some((!truth).into()) => Err(Contradiction),
            (known, &Op::Gate(gate, a, b)) if known.is_open() => {
                let (a_low, a_high) = self.of(a).range;
                let (b_low, b_high) = self.of(b).range;
                let pairs = (a_low..=a_high).flat_map(|x| (b_low..=b_high).map(move |y| (x, y)));
                let mut fitting =
                    pairs.filter(|&(x, y)| (gate.apply(x as u64, y as u64) != 0) == truth);
                let (Some((x, y)), None) = (fitting.next(), fitting.next()) else {
                    return Ok(false);
                };
                self.assume(a, x).and_then(|()| self.assume(b, y)).map(|()| true)
            }
            (known, _) => Ok(!known.is_open()),
        }
    }

    fn function(&self, slot: SlotId, table: Rc<[i64]>) -> Known {
        let mut count = 0;
        let range =
            interval::spanning(self.values(slot).map(|value| table[value]).inspect(|_| count += 1));
        self.cone.budget.spend(count);
        Known { range, function: (range.0 < range.1).then_some((slot, table)) }
    }

    fn tabulate(&self, slot: SlotId, count: usize, value: impl Fn(usize) -> i64) -> Known {
        let mut table = vec![0; count];
        for own in self.values(slot) {
            table[own] = value(own);
        }
        self.cone.budget.spend(16 + count / 4);
        self.function(slot, table.into())
    }

    fn work_out(&self, op: &Op) -> Known {
        let task = self.cone.task;
        self.cone.budget.spend(4);
        match *op {
            Op::Read(slot) => match values_of(task, slot) {
                Some(count) => return self.tabulate(slot, count, |value| value as i64),
                None => return Known::within(interval::of_slot(&task.layout.slots[slot])),
            },
            _ if op.is_opaque() => {
                return Known::within(if op.gives_flag() { (0, 1) } else { interval::ANY });
            }
            Op::Select(when, a, b) => {
                if let Some(truth) = self.of(when).constant() {
                    return self.of(if truth != 0 { a } else { b });
                }
            }
            _ => {}
        }
        let mut terms = op.operands();
        let operands = [(); 3].map(|()| self.of(terms.next().unwrap_or(Term::ZERO)));
        let value = |own| op.apply([0, 1, 2].map(|operand| operands[operand].at(own)), &task.tiles);
        let mut functions = operands.iter().filter_map(|known| known.function.as_ref());
        match functions.next() {
            _ if operands.iter().any(Known::is_open) => {}
            None => return Known::within((value(0), value(0))),
            Some((slot, table)) if functions.all(|(other, _)| other == slot) => {
                return self.tabulate(*slot, table.len(), value);
            }
            Some(_) => {}
        }
        Known::within(self.range_of(op, operands.map(|known| known.range)))
    }

    fn range_of(&self, op: &Op, [a, b, c]: [Interval; 3]) -> Interval {
        let at = |x, y| op.apply([x, y, 0], &self.cone.task.tiles);
        match op {
            Op::Arith(op, ..) => interval::of(*op, a, b).unwrap_or(interval::ANY),
            Op::Gate(..) | Op::Compare(Compare::Less, ..) => {
                interval::spanning([at(a.0, b.0), at(a.0, b.1), at(a.1, b.0), at(a.1, b.1)])
            }
            Op::Compare(Compare::Equal, ..) if a.1 < b.0 || b.1 < a.0 => (0, 0),
            Op::Compare(Compare::Disjoint, ..) if a == (0, 0) || b == (0, 0) => (1, 1),
            Op::Select(..) => (b.0.min(c.0), b.1.max(c.1)),
            Op::Lookup(..) | Op::Test(..) | Op::Tile(_) if interval::len(a) <= LONGEST_SCAN => {
                self.cone.budget.spend(interval::len(a) as usize);
                interval::spanning((a.0..=a.1).map(|x| at(x, 0)))
            }
            _ if op.gives_flag() => (0, 1),
            _ => interval::ANY,
        }
    }
}
