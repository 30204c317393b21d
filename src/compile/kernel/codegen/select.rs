//! Instruction selection: walks a schedule, and writes an instruction for each op and operator.

use smallvec::SmallVec;

use super::effects::{flips, writes};
use super::fusion::PatternTest;
use super::registers::RegisterAllocator;
use super::schedule::{Schedule, ScheduledWork};
use super::skips::dependents;
use super::tables;
use crate::compile::kernel::instruction::{
    Avoidance, CarriedRegister, CodeLine, Compute, Emit, FieldWrite, FlipMove, Instruction, Logic,
    LoopEnd, Routine,
};
use crate::compile::task::{
    Arith, Flood, LogicGate, MemberOrder, Op, Operator, Repeat, Task, Term,
};

/// The code that makes the moves of some operators, and works out the flags `result` and `fallback`.
pub fn routine(task: &Task, operators: &[Operator], result: Term, fallback: Term) -> Routine {
    let schedule = &Schedule::new(task, operators, &[result, fallback]);
    let registers = RegisterAllocator::new(task.circuit.len());
    let mut selector = InstructionSelector { task, schedule, registers };
    let mut code = Vec::with_capacity(schedule.work.len());
    let mut choices = Vec::with_capacity(operators.len());
    for (place, &work) in schedule.work.iter().enumerate() {
        // A result's register is taken before any operand's is freed, so they differ.
        let line = match work {
            ScheduledWork::Op(wire) => {
                let op = &task.circuit[wire];
                let target = selector.registers.take(wire, op);
                CodeLine { target, instruction: selector.instruction(op, target) }
            }
            ScheduledWork::Fused(wire, test) => {
                let target = selector.registers.take(wire, &task.circuit[wire]);
                CodeLine { target, instruction: selector.pattern_test(test) }
            }
            ScheduledWork::Operator(operator) => {
                let emit = selector.emit(operator, place, choices.len() as u32);
                choices.push(operator.choice.clone());
                CodeLine { target: 0, instruction: smallest_form(emit, task.layout.words) }
            }
        };
        code.push(line);
        selector.free_dead_registers(work, place);
    }
    Routine {
        code,
        choices,
        registers: selector.registers.counts(),
        result: selector.registers.operand(result),
        fallback: selector.registers.operand(fallback),
    }
}

/// The instruction for a move, in states of `width` words.
fn smallest_form(mut emit: Emit, width: usize) -> Instruction {
    let Emit { choice, dependents, .. } = emit;
    let only_flips = emit.writes.is_empty() && emit.unsorted.is_empty();
    match (emit.when, emit.cost, emit.flips.len()) {
        (Term::Wire(when), Term::Const(cost), 1) if only_flips && width == 1 => {
            let flip = emit.flips.remove(0);
            Instruction::EmitFlip(FlipMove { choice, when, cost: cost as u64, flip, dependents })
        }
        _ => Instruction::Emit(Box::new(emit)),
    }
}

/// What the choice of one instruction depends on.
struct InstructionSelector<'t> {
    task: &'t Task,
    schedule: &'t Schedule<'t>,
    registers: RegisterAllocator,
}

impl InstructionSelector<'_> {
    /// The instruction that works out `op` into the register `target`.
    fn instruction(&self, op: &Op, target: u32) -> Instruction {
        let at = |term: &Term| self.registers.operand(*term);
        let compute = Instruction::Compute;
        match op {
            Op::Read(slot) => compute(Compute::Read(self.task.layout.slots[*slot].field)),
            Op::Arith(op, a, b) => compute(Compute::Arith(*op, at(a), at(b))),
            Op::Select(when, a, b) => compute(Compute::Select(at(when), at(a), at(b))),
            Op::Lookup(index, table) => compute(tables::lookup(at(index), table)),
            Op::Tile(cell) => compute(Compute::Tile(at(cell), self.task.tiles.clone())),
            Op::Compare(op, a, b) => Instruction::Compare(*op, at(a), at(b)),
            Op::Gate(gate, a, b) => Instruction::Gate(Logic::new(target, *gate, at(a), at(b))),
            Op::Test(index, table) => tables::test(at(index), table),
            // A value is copied into its loop and out of it. An `or` with nothing is that copy.
            Op::Carried { first: value, is_flag, .. }
            | Op::AtEnd { carried: value, is_flag, .. } => {
                if *is_flag {
                    Instruction::Gate(Logic::new(target, LogicGate::Or, at(value), Term::FALSE))
                } else {
                    compute(Compute::Arith(Arith::Or, at(value), Term::ZERO))
                }
            }
            Op::Reaches(flood, place) => Instruction::Reaches(at(flood), at(place)),
            Op::Flood(flood) => Instruction::Flood(Box::new(Flood {
                from: at(&flood.from),
                blocked: flood.blocked.iter().map(at).collect(),
                ways: flood.ways.clone(),
                gates: flood.gates.iter().map(at).collect(),
            })),
            Op::Repeat(repeat) => Instruction::Repeat(Box::new(self.loop_end(repeat))),
        }
    }

    fn pattern_test(&self, test: PatternTest) -> Instruction {
        let mut pattern = test.pattern;
        pattern.shifts.index = self.registers.operand(pattern.shifts.index);
        let register = |term| self.registers.operand(term).wire().map(|register| register as u32);
        let number = register(test.number).expect("only an op on two wires is fused");
        Instruction::Avoids(Avoidance { number, pattern, within: register(test.within) })
    }

    /// Frees the registers that the work at `place` is the last to need.
    fn free_dead_registers(&mut self, work: ScheduledWork, place: usize) {
        let mut free_if_dead = |wire: usize| {
            if self.schedule.last_use[wire] == place {
                self.registers.free(wire);
            }
        };
        work.visit_reads(self.task, &mut free_if_dead);
        // The end of a loop also ends the values that were kept alive for its next round.
        if let ScheduledWork::Op(end) = work
            && let Op::Repeat(_) = self.task.circuit[end]
        {
            for wire in 0..end {
                free_if_dead(wire);
            }
        }
    }

    fn loop_end(&self, repeat: &Repeat) -> LoopEnd {
        let mut flags = Vec::new();
        let mut numbers = Vec::new();
        for &(carried, next) in &repeat.updates {
            let register = self.registers.operand(carried).wire().unwrap_or(0);
            let update = CarriedRegister { register, next: self.registers.operand(next) };
            if carried
                .wire()
                .is_some_and(|wire| self.task.circuit[wire].gives_flag())
            {
                flags.push(update);
            } else {
                numbers.push(update);
            }
        }
        // A round starts after the copies that give the carried values their first ones.
        let start = match repeat.start() {
            Some(last_carried) => self.schedule.defined_at[last_carried] + 1,
            None => 0,
        };
        let going = self.registers.operand(repeat.going);
        LoopEnd { going, flags, numbers, start, rounds: repeat.rounds }
    }

    /// The instruction for the operator at `place`, whose move has the index `choice`.
    fn emit(&self, operator: &Operator, place: usize, choice: u32) -> Emit {
        let mut field_writes = SmallVec::new();
        for (slot, value) in writes(self.task, operator) {
            let field = self.task.layout.slots[slot].field;
            field_writes.push(FieldWrite { field, value: self.registers.operand(value) });
        }
        Emit {
            choice,
            when: self.registers.operand(operator.when),
            cost: self.registers.operand(operator.cost),
            flips: flips(self.task, operator).collect(),
            writes: field_writes,
            unsorted: self.unsorted_classes(operator),
            dependents: dependents(self.task, self.schedule, place, operator.when),
        }
    }

    /// Each class of several interchangeable pieces, one of which the operator changes.
    fn unsorted_classes(&self, operator: &Operator) -> Vec<MemberOrder> {
        let layout = &self.task.layout;
        let effects = operator.effects.iter();
        let mut classes: Vec<usize> = effects
            .filter_map(|&(slot, _)| layout.slots[slot].sorted_with)
            .collect();
        classes.sort_unstable();
        classes.dedup();
        classes
            .into_iter()
            .map(|class| layout.classes[class].order.clone())
            .collect()
    }
}
