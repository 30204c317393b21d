//! Gives each step of a routine its instruction and its register. Interpreter are reused, so that
//! they stay in the cache.

use super::effects::{changes, flips, operands};
use super::order::{Order, Step};
use super::skips::dependents;
use super::tables;
use crate::compile::kernel::instruction::{Compute, Emit, Instruction, Jump, Logic, Routine};
use crate::compile::task::{Arith, Flood, Gate, Holds, Op, Operator, Task, Term};

pub fn schedule(task: &Task, operators: &[Operator], result: Term, fallback: Term) -> Routine {
    let order = Order::new(task, operators, [result, fallback]);
    let mut code = Vec::with_capacity(order.steps.len());
    let mut registers = Allocator::new(task);
    let mut choices = Vec::with_capacity(operators.len());
    for (place, &step) in order.steps.iter().enumerate() {
        let is_spent = |wire: &usize| order.last_use[*wire] == place;
        match step {
            Step::Op(wire) => {
                let op = &task.circuit[wire];
                // The result's register is taken before any operand's is freed, so they differ.
                let to = registers.take(wire, op);
                code.push((to, instruction((task, &order), (to, op), &registers)));
                registers.free(op.operands().filter_map(Term::wire).filter(is_spent));
                if let Op::Repeat(_) = op {
                    registers.free((0..wire).filter(is_spent));
                }
            }
            Step::Operator(operator) => {
                let dependents = dependents(task, &order, place, operator.when);
                let emit = emit(task, operator, (choices.len() as u32, dependents), &registers);
                choices.push(operator.choice.clone());
                code.push((0, Instruction::Emit(Box::new(emit))));
                registers.free(operands(task, operator).filter_map(Term::wire).filter(is_spent));
            }
        }
    }
    Routine {
        code,
        choices,
        numbers: registers.counts[Bank::Numbers as usize] as usize,
        flags: registers.counts[Bank::Flags as usize] as usize,
        floods: registers.counts[Bank::Floods as usize] as usize,
        result: registers.of(result),
        fallback: registers.of(fallback),
    }
}

/// The kinds of register. A flag is one word, so only the others are worth reusing.
#[derive(Clone, Copy, PartialEq)]
enum Bank {
    Flags,
    Numbers,
    Floods,
}

struct Allocator {
    /// Each wire's register, and its bank while that may be freed.
    by_wire: Vec<(u32, Bank)>,
    /// By bank.
    spare: [Vec<u32>; 3],
    counts: [u32; 3],
}

impl Allocator {
    fn new(task: &Task) -> Self {
        Self {
            by_wire: vec![(0, Bank::Flags); task.circuit.len()],
            spare: Default::default(),
            counts: [Logic::CLEAR + 1, 0, 0],
        }
    }

    fn take(&mut self, wire: usize, op: &Op) -> u32 {
        let bank = match op {
            Op::Flood(_) => Bank::Floods,
            _ if op.gives_flag() => Bank::Flags,
            _ => Bank::Numbers,
        };
        let count = &mut self.counts[bank as usize];
        let register = self.spare[bank as usize]
            .pop()
            .unwrap_or_else(|| std::mem::replace(count, *count + 1));
        self.by_wire[wire] = (register, bank);
        register
    }

    fn free(&mut self, wires: impl Iterator<Item = usize>) {
        for wire in wires {
            let (register, bank) = &mut self.by_wire[wire];
            match std::mem::replace(bank, Bank::Flags) {
                Bank::Flags => {}
                bank => self.spare[bank as usize].push(*register),
            }
        }
    }

    fn of(&self, term: Term) -> Term {
        term.wire().map_or(term, |wire| Term::Wire(self.by_wire[wire].0))
    }
}

fn instruction(
    (task, order): (&Task, &Order),
    (to, op): (u32, &Op),
    registers: &Allocator,
) -> Instruction {
    let at = |term: &Term| registers.of(*term);
    Instruction::Compute(match op {
        Op::Read(slot) => Compute::Read(task.layout.slots[*slot].field),
        Op::Arith(op, a, b) => Compute::Arith(*op, at(a), at(b)),
        Op::Select(when, a, b) => Compute::Select(at(when), at(a), at(b)),
        Op::Lookup(index, table) => tables::lookup(at(index), table),
        Op::Tile(cell) => Compute::Tile(at(cell), task.tiles.clone()),
        Op::Compare(op, a, b) => return Instruction::Compare(*op, at(a), at(b)),
        Op::Gate(gate, a, b) => return Instruction::Gate(Logic::new(to, *gate, at(a), at(b))),
        Op::Test(index, table) => return tables::test(at(index), table),
        Op::Carried { first: value, is_flag: true, .. }
        | Op::AtEnd { carried: value, is_flag: true, .. } => {
            return Instruction::Gate(Logic::new(to, Gate::Or, at(value), Term::FALSE));
        }
        Op::Carried { first: value, .. } | Op::AtEnd { carried: value, .. } => {
            Compute::Arith(Arith::Or, at(value), Term::ZERO)
        }
        Op::Reaches(flood, place) => return Instruction::Reaches(at(flood), at(place)),
        Op::Flood(flood) => {
            let [blocked, gates] =
                [&flood.blocked, &flood.gates].map(|terms| terms.iter().map(at).collect());
            return Instruction::Flood(Box::new(Flood {
                from: at(&flood.from),
                blocked,
                ways: flood.ways.clone(),
                gates,
            }));
        }
        Op::Repeat(repeat) => {
            let is_flag =
                |term: &Term| term.wire().is_some_and(|wire| task.circuit[wire].gives_flag());
            let (flags, numbers): (Vec<_>, Vec<_>) =
                repeat.updates.iter().partition(|(carried, _)| is_flag(carried));
            let register = |term: &Term| at(term).wire().unwrap_or(0);
            let [flags, numbers] = [flags, numbers]
                .map(|all| all.iter().map(|(own, next)| (register(own), at(next))).collect());
            let start = repeat
                .start()
                .map_or(0, |last_carried| order.places[last_carried] + 1);
            return Instruction::Repeat(Box::new(Jump {
                going: at(&repeat.going),
                flags,
                numbers,
                start,
                rounds: repeat.rounds,
            }));
        }
    })
}

fn emit(
    task: &Task,
    operator: &Operator,
    (choice, dependents): (u32, u8),
    registers: &Allocator,
) -> Emit {
    let layout = &task.layout;
    let class_moved = |&(slot, _): &(usize, Term)| match layout.slots[slot].holds {
        Holds::Piece(body) => Some(&layout.class_of(body).slots).filter(|slots| slots.len() > 1),
        Holds::Variable { .. } | Holds::Tiles { .. } | Holds::Tick => None,
    };
    let mut unsorted: Vec<_> = operator.effects.iter().filter_map(class_moved).cloned().collect();
    unsorted.dedup();
    let field = |slot: usize| layout.slots[slot].field;
    Emit {
        choice,
        when: registers.of(operator.when),
        cost: registers.of(operator.cost),
        flips: flips(task, operator).collect(),
        changes: changes(task, operator)
            .map(|(slot, to)| (field(slot), registers.of(to)))
            .collect(),
        unsorted: unsorted.into_iter().map(|slots| slots.map(field).collect()).collect(),
        dependents,
    }
}
