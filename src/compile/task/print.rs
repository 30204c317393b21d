//! A task as text, for tests and for whoever is changing the translator.

use std::fmt::Write;

use super::layout::{Holds, Layout, SlotId};
use super::op::{Op, Term, needed_by};
use super::operator::{Operator, Task};
use crate::language::eval::{World, write_move};
use crate::language::model::Level;

/// Names the wires of a task that are needed, as `w0`, `w1` and so on.
struct WireNames {
    /// For each wire, its number. `None` if nothing needs it.
    numbers: Vec<Option<usize>>,
}

impl WireNames {
    fn new(task: &Task) -> Self {
        let mut results = vec![task.goal, task.goal_fallback, task.moves_fallback];
        for operator in &task.operators {
            results.extend([operator.when, operator.cost]);
            results.extend(operator.effects.iter().map(|&(_, value)| value));
        }
        let mut unused = 0..;
        let number = |is_needed: bool| if is_needed { unused.next() } else { None };
        Self { numbers: needed_by(&task.circuit, results).into_iter().map(number).collect() }
    }

    fn of(&self, term: Term) -> String {
        match term {
            Term::Const(value) => value.to_string(),
            Term::Wire(wire) => format!("w{}", self.numbers[wire as usize].expect("it is needed")),
        }
    }
}

impl Task {
    /// A line for each slot, each op that is needed, each operator, the goal and any fallback.
    pub fn print(&self, world: &World) -> String {
        let level = world.level;
        let names = WireNames::new(self);
        let mut out = String::new();
        for (id, slot) in self.layout.slots.iter().enumerate() {
            _ = writeln!(out, "slot {}: 0..{}", self.layout.slot_name(level, id), slot.greatest);
        }
        for (op, number) in self.circuit.iter().zip(&names.numbers) {
            if let Some(number) = number {
                _ = writeln!(out, "w{number} = {}", self.op_text(op, level, &names));
            }
        }
        for operator in &self.operators {
            _ = writeln!(out, "{}", self.operator_text(operator, world, &names));
        }
        _ = writeln!(out, "goal: {}", names.of(self.goal));
        for (what, fallback) in [("moves", self.moves_fallback), ("goal", self.goal_fallback)] {
            if fallback != Term::FALSE {
                _ = writeln!(out, "evaluator takes the {what}: {}", names.of(fallback));
            }
        }
        out
    }

    fn op_text(&self, op: &Op, level: &Level, names: &WireNames) -> String {
        let operands: Vec<String> = op.operands().map(|term| names.of(term)).collect();
        let operands = operands.join(", ");
        match op {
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
        }
    }

    fn operator_text(&self, operator: &Operator, world: &World, names: &WireNames) -> String {
        let mut text = match &operator.choice {
            Some(choice) => write_move(world.level, &world.start(), choice),
            None => "some move".into(),
        };
        _ = write!(text, ": when {}, cost {}", names.of(operator.when), names.of(operator.cost));
        for &(slot, value) in &operator.effects {
            _ = write!(
                text,
                ", {} := {}",
                self.layout.slot_name(world.level, slot),
                names.of(value)
            );
        }
        text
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
                let name = self.var_of(slot).map(|var| level.var_name(var)).unwrap_or_default();
                if first == 0 { name } else { format!("{name}#{first}") }
            }
            Holds::Tiles { first, .. } => format!("tiles#{first}"),
            Holds::Tick => "tick".into(),
        }
    }
}
