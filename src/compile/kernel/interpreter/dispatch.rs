//! The loop that runs a routine on a batch, one instruction after another.

use super::flood::Flooder;
use super::lanewise;
use super::operand::{LANES, NumberRegister, NumberSources, Operand, PackedBatch, read_flag};
use super::successors::Successors;
use crate::base::processor::with_wide_vectors;
use crate::compile::kernel::instruction::{CodeLine, Instruction, Kernel, LoopEnd, Routine};
use crate::compile::task::Flood;
use crate::language::eval::MAX_ROUNDS;

/// Lanes whose move has looped for so long are left to the evaluator, which may call it endless,
/// and which looks at the limits meanwhile.
const MOST_ROUNDS: u64 = MAX_ROUNDS / 50;

/// A routine's `result` and `fallback`, as a bit for each lane.
pub struct RoutineOutput {
    pub result: u64,
    pub fallback: u64,
}

/// The registers and scratch space with which one thread runs a kernel.
pub struct Interpreter {
    numbers: Vec<NumberRegister>,
    flags: Vec<u64>,
    /// A flood's register has, for each place, the lanes that reach it.
    floods: Vec<Vec<u64>>,
    flooder: Flooder,
    /// These hold what a loop carries, between two rounds.
    carried_flags: Vec<u64>,
    carried_numbers: Vec<NumberRegister>,
    /// How many instructions its loops have run again.
    repeated: u64,
}

impl Interpreter {
    pub fn new(kernel: &Kernel) -> Self {
        // The two routines never run at once, so they share their registers.
        let moves = &kernel.moves.registers;
        let goal = &kernel.goal.registers;
        Self {
            numbers: vec![NumberRegister { lanes: [0; LANES] }; moves.numbers.max(goal.numbers)],
            flags: vec![0; moves.flags.max(goal.flags)],
            floods: vec![Vec::new(); moves.floods.max(goal.floods)],
            flooder: Flooder::default(),
            carried_flags: Vec::new(),
            carried_numbers: Vec::new(),
            repeated: 0,
        }
    }

    /// How many instructions loops have run again since this was last asked.
    #[inline]
    pub fn take_repeated(&mut self) -> u64 {
        std::mem::take(&mut self.repeated)
    }

    /// Runs a routine on 1 to `LANES` states of `width` words each, and adds their successors to `out`.
    pub fn run(
        &mut self,
        routine: &Routine,
        states: &[u64],
        width: usize,
        out: &mut Successors,
    ) -> RoutineOutput {
        let batch = PackedBatch { words: states, width };
        let count = batch.count();
        // A small batch runs a copy of the interpreter that covers fewer lanes. More copies would
        // waste fewer lanes, but each is a lot of code.
        with_wide_vectors(
            #[inline(always)]
            || match count {
                ..=4 => self.run_lanes::<4>(routine, batch, out),
                5..=16 => self.run_lanes::<16>(routine, batch, out),
                17..=32 => self.run_lanes::<32>(routine, batch, out),
                _ => self.run_lanes::<LANES>(routine, batch, out),
            },
        );
        let used = batch.used_lanes();
        RoutineOutput {
            result: read_flag(&self.flags, routine.result) & used,
            fallback: read_flag(&self.flags, routine.fallback) & used,
        }
    }

    #[inline(always)]
    fn run_lanes<const USED: usize>(
        &mut self,
        routine: &Routine,
        batch: PackedBatch,
        out: &mut Successors,
    ) {
        let used = batch.used_lanes();
        // What is left of the code serves as the program counter.
        let mut code = routine.code.iter();
        // The rounds that loops have taken for the move at hand.
        let mut rounds = 0;
        while let Some(CodeLine { target, instruction }) = code.next() {
            let target = *target as usize;
            let numbers = NumberSources::all(&self.numbers);
            match instruction {
                Instruction::Gate(first) => {
                    // Gates come in runs, and each takes less time than a dispatch.
                    let flags = &mut self.flags[..];
                    first.run(flags);
                    while let [CodeLine { instruction: Instruction::Gate(next), .. }, ..] =
                        code.as_slice()
                    {
                        next.run(flags);
                        code.next();
                    }
                }
                Instruction::Compare(op, a, b) => {
                    self.flags[target] = lanewise::compare::<USED>(op, a, b, &numbers);
                }
                Instruction::Test(index, table) => {
                    self.flags[target] = lanewise::test::<USED>(index, table, &numbers);
                }
                Instruction::TestBit(index, entries) => {
                    self.flags[target] = lanewise::test_bit::<USED>(index, entries, &numbers);
                }
                Instruction::Avoids(test) => {
                    let within = test.within.map_or(used, |flag| self.flags[flag as usize] & used);
                    self.flags[target] = lanewise::avoids::<USED>(test, within, &numbers);
                }
                Instruction::Emit(emit) => {
                    rounds = 0;
                    let when = read_flag(&self.flags, emit.when) & used;
                    if when == 0 {
                        code = code.as_slice()[emit.dependents.into()..].iter();
                    } else {
                        emit.run(when, &numbers, batch, out);
                    }
                }
                Instruction::EmitFlip(emit) => {
                    rounds = 0;
                    let when = self.flags[emit.when as usize] & used;
                    if when == 0 {
                        code = code.as_slice()[emit.dependents.into()..].iter();
                    } else {
                        emit.run(when, batch.words, out);
                    }
                }
                Instruction::Flood(flood) => self.flood(flood, target, batch.count()),
                Instruction::Reaches(flood, place) => {
                    let reached = &self.floods[flood.wire().unwrap_or(0)];
                    self.flags[target] =
                        lanewise::reaches::<USED>(reached, numbers.operand(*place));
                }
                Instruction::Repeat(end) => {
                    let is_going = read_flag(&self.flags, end.going) & used != 0;
                    self.carry(end);
                    rounds += end.rounds;
                    if is_going && rounds < MOST_ROUNDS {
                        let next_place = routine.code.len() - code.len();
                        self.repeated += (next_place - end.start) as u64;
                        code = routine.code[end.start..].iter();
                    }
                }
                Instruction::Compute(op) => {
                    // No instruction reads the register that it writes.
                    let (below, rest) = self.numbers.split_at_mut(target);
                    let Some((written, above)) = rest.split_first_mut() else { continue };
                    let numbers = NumberSources { below, above };
                    lanewise::compute::<USED>(op, &numbers, &self.flags, batch, written);
                }
            }
        }
    }

    /// This is out of line, so that the loop over instructions keeps the processor's registers.
    #[inline(never)]
    fn flood(&mut self, flood: &Flood, target: usize, lanes: usize) {
        let numbers = NumberSources::all(&self.numbers);
        self.flooder
            .flood(flood, lanes, &numbers, &self.flags, &mut self.floods[target]);
    }

    /// Gives the loop-carried values those of the next round. All are read before any is written,
    /// since one may take another's value.
    #[inline(never)]
    fn carry(&mut self, end: &LoopEnd) {
        let numbers = NumberSources::all(&self.numbers);
        let next_flags = end.flags.iter().map(|carried| read_flag(&self.flags, carried.next));
        self.carried_flags.extend(next_flags);
        let next_numbers = end.numbers.iter().map(|carried| match numbers.operand(carried.next) {
            Operand::Lanes(lanes) => NumberRegister { lanes: *lanes },
            Operand::Same(value) => NumberRegister { lanes: [value; LANES] },
        });
        self.carried_numbers.extend(next_numbers);

        for (carried, next) in end.flags.iter().zip(self.carried_flags.drain(..)) {
            self.flags[carried.register] = next;
        }
        for (carried, next) in end.numbers.iter().zip(self.carried_numbers.drain(..)) {
            self.numbers[carried.register] = next;
        }
    }
}
