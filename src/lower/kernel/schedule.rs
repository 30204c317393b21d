//! Gives each step of a routine its instruction and its register. Registers are reused, so that
//! they stay in the cache.

use super::order::{Order, Step};
use super::skips::dependents;
use super::tables;
use crate::graph::kernel::{Compute, Emit, Instruction, Routine};
use crate::task::{Flood, Holds, Layout, Op, Operator, Task, Term};

pub fn schedule(task: &Task, operators: &[Operator], result: Term, fallback: Term) -> Routine {
    let order = Order::new(task, operators, [result, fallback]);
    let (mut code, mut registers) = (Vec::with_capacity(order.steps.len()), Allocator::new(task));
    for (place, &step) in order.steps.iter().enumerate() {
        let is_spent = |wire: &usize| order.last_use[*wire] == place;
        match step {
            Step::Op(wire) => {
                let op = &task.circuit[wire];
                // The result's register is taken before any operand's is freed, so they differ.
                code.push((registers.take(wire, op), instruction(task, op, &registers)));
                registers.free(op.operands().filter_map(Term::wire).filter(is_spent));
            }
            Step::Operator(operator) => {
                let dependents = dependents(task, &order, place, operator.when);
                let emit = emit(&task.layout, operator, dependents, &registers);
                code.push((0, Instruction::Emit(Box::new(emit))));
                registers.free(operator.operands().filter_map(Term::wire).filter(is_spent));
            }
        }
    }
    Routine {
        code,
        numbers: registers.numbers as usize,
        flags: registers.flags as usize,
        result: registers.of(result),
        fallback: registers.of(fallback),
    }
}

/// A flag is one word, so only the registers of numbers are worth reusing.
struct Allocator {
    by_wire: Vec<u32>,
    holds_number: Vec<bool>,
    spare: Vec<u32>,
    numbers: u32,
    flags: u32,
}

impl Allocator {
    fn new(task: &Task) -> Self {
        let (by_wire, holds_number) =
            (vec![0; task.circuit.len()], vec![false; task.circuit.len()]);
        Self { by_wire, holds_number, spare: Vec::new(), numbers: 0, flags: 0 }
    }

    fn take(&mut self, wire: usize, op: &Op) -> u32 {
        let is_number = !op.gives_flag() && !matches!(op, Op::Flood(_));
        let count = if is_number { &mut self.numbers } else { &mut self.flags };
        let reused = if is_number { self.spare.pop() } else { None };
        self.holds_number[wire] = is_number;
        self.by_wire[wire] = reused.unwrap_or_else(|| std::mem::replace(count, *count + 1));
        self.by_wire[wire]
    }

    fn free(&mut self, wires: impl Iterator<Item = usize>) {
        for wire in wires {
            if std::mem::take(&mut self.holds_number[wire]) {
                self.spare.push(self.by_wire[wire]);
            }
        }
    }

    fn of(&self, term: Term) -> Term {
        term.wire().map_or(term, |wire| Term::Wire(self.by_wire[wire]))
    }
}

fn instruction(task: &Task, op: &Op, registers: &Allocator) -> Instruction {
    let at = |term: &Term| registers.of(*term);
    Instruction::Compute(match op {
        Op::Read(slot) => Compute::Read(task.layout.slots[*slot].field),
        Op::Arith(op, a, b) => Compute::Arith(*op, at(a), at(b)),
        Op::Select(when, a, b) => Compute::Select(at(when), at(a), at(b)),
        Op::Lookup(index, table) => tables::lookup(at(index), table),
        Op::Tile(cell) => Compute::Tile(at(cell), task.tiles.clone()),
        Op::Compare(op, a, b) => return Instruction::Compare(*op, at(a), at(b)),
        Op::Gate(gate, a, b) => return Instruction::Gate(*gate, at(a), at(b)),
        Op::Test(index, table) => return tables::test(at(index), table),
        Op::FloodWord(_, word) => return Instruction::FloodWord(*word),
        Op::Flood(flood) => {
            return Instruction::Flood(Box::new(Flood {
                from: at(&flood.from),
                blocked: flood.blocked.each_ref().map(at),
                neighbours: flood.neighbours.clone(),
                gated: flood.gated.clone(),
                gates: flood.gates.iter().map(at).collect(),
            }));
        }
    })
}

fn emit(layout: &Layout, operator: &Operator, dependents: u8, registers: &Allocator) -> Emit {
    let class_moved = |&(slot, _): &(usize, Term)| match layout.slots[slot].holds {
        Holds::Piece(body) => Some(&layout.class_of(body).slots).filter(|slots| slots.len() > 1),
        Holds::Variable { .. } | Holds::Tiles { .. } => None,
    };
    let mut unsorted: Vec<_> = operator.effects.iter().filter_map(class_moved).cloned().collect();
    unsorted.dedup();
    let field = |slot: usize| layout.slots[slot].field;
    Emit {
        choice: operator.choice.clone(),
        when: registers.of(operator.when),
        cost: registers.of(operator.cost),
        changes: operator
            .effects
            .iter()
            .map(|&(slot, to)| (field(slot), registers.of(to)))
            .collect(),
        unsorted: unsorted.into_iter().map(|slots| slots.map(field).collect()).collect(),
        dependents,
    }
}
