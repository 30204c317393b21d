//! A task as text, for tests and for whoever is changing the translator.

use std::fmt::Write;

use super::layout::{Holds, Layout, SlotId};
use super::op::{Op, Term};
use super::operator::{Operator, Task};
use crate::language::eval::{World, write_move};
use crate::language::model::Level;

impl Task {
    /// Leaves out the ops that nothing needs, and numbers the rest as `w0`, `w1` and so on.
    pub fn print(&self, world: &World) -> String {
        let level = world.level;
        let start = world.start();
        let mut out = String::new();
        let results = [self.goal, self.goal_fallback, self.moves_fallback];
        let operands = |own: &Operator| {
            own.effects
                .clone()
                .into_iter()
                .map(|(_, value)| value)
                .chain([own.when, own.cost])
        };
        let is_needed = self.needed_by(self.operators.iter().flat_map(operands).chain(results));
        let term = |term: Term| match term {
            Term::Const(value) => value.to_string(),
            Term::Wire(wire) => {
                format!("w{}", is_needed[..wire as usize].iter().filter(|&&is| is).count())
            }
        };
        for (id, slot) in self.layout.slots.iter().enumerate() {
            _ = writeln!(out, "slot {}: 0..{}", self.layout.slot_name(level, id), slot.greatest);
        }
        for (op, wire) in self
            .circuit
            .iter()
            .zip(0..)
            .filter(|&(_, wire)| is_needed[wire as usize])
        {
            let operands = op.operands().map(term).collect::<Vec<_>>().join(", ");
            let meaning = match op {
                Op::Read(slot) => self.layout.slot_name(level, *slot),
                Op::Arith(op, ..) => format!("{op:?}({operands})"),
                Op::Compare(op, ..) => format!("{op:?}({operands})"),
                Op::Gate(gate, ..) => format!("{gate:?}({operands})"),
                Op::Select(..) => format!("Select({operands})"),
                Op::Lookup(_, table) | Op::Test(_, table) => match table.first {
                    0 => format!("{:?}[{operands}]", table.entries),
                    first => format!("{:?}[{operands} - {first}]", table.entries),
                },
                Op::Tile(_) => format!("Tile({operands})"),
                Op::Flood(_) => format!("Flood({operands})"),
                Op::Reaches(..) => format!("Reaches({operands})"),
                Op::Carried { .. } => format!("Carried({operands})"),
                Op::Repeat(_) => format!("Repeat({operands})"),
                Op::AtEnd { .. } => format!("AtEnd({operands})"),
            };
            _ = writeln!(out, "{} = {meaning}", term(Term::Wire(wire)));
        }
        for Operator { choice, when, cost, effects, .. } in &self.operators {
            let name = choice
                .as_ref()
                .map_or("some move".into(), |choice| write_move(level, &start, choice));
            _ = write!(out, "{name}: when {}, cost {}", term(*when), term(*cost));
            for &(slot, value) in effects {
                _ = write!(out, ", {} := {}", self.layout.slot_name(level, slot), term(value));
            }
            out.push('\n');
        }
        _ = writeln!(out, "goal: {}", term(self.goal));
        for (what, fallback) in [("moves", self.moves_fallback), ("goal", self.goal_fallback)] {
            if fallback != Term::FALSE {
                _ = writeln!(out, "evaluator takes the {what}: {}", term(fallback));
            }
        }
        out
    }
}

impl Layout {
    /// What a slot is called in print.
    pub fn slot_name(&self, level: &Level, slot: SlotId) -> String {
        match self.slots[slot].holds {
            Holds::Piece(body) => {
                level.piece_name(body).map_or(format!("piece#{body}"), Into::into)
            }
            Holds::Variable { first, .. } => {
                let var = self.vars.partition_point(|slots| slots.end <= slot);
                let name = &level.rules.vars[var].text;
                if first == 0 { name.clone() } else { format!("{name}#{first}") }
            }
            Holds::Tiles { first, .. } => format!("tiles#{first}"),
            Holds::Tick => "tick".into(),
        }
    }
}
