//! Runs the routines of some bytecode on packed states.

use std::sync::Arc;

use super::lists::ListStore;
use super::live::{FloodSearch, LiveState, Packer};
use super::memos::MemoStore;
use super::outcome::{Ending, Interruption, Running};
use super::rounds::RoundCounter;
use crate::base::limits::{Limit, Limits};
use crate::compile::bytecode::program::{Bytecode, Register};
use crate::compile::bytecode::word::DataWord;
use crate::compile::kernel::Successors;
use crate::compile::task::Layout;
use crate::language::eval::World;
use crate::language::model::Lattice;

/// A move that makes more changes is left to the evaluator, which needs no memory to undo them.
const MOST_CHANGES: usize = 1 << 19;

/// One for each number that a `Register` can have.
pub(super) struct RegisterFile(Box<[DataWord; 1 << u16::BITS]>);

impl std::ops::Index<Register> for RegisterFile {
    type Output = DataWord;

    #[inline(always)]
    fn index(&self, register: Register) -> &DataWord {
        &self.0[usize::from(register.0)]
    }
}

impl std::ops::IndexMut<Register> for RegisterFile {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut DataWord {
        &mut self.0[usize::from(register.0)]
    }
}

/// One thread's machine. It must always be given the bytecode that it was made for.
pub struct Vm<'w> {
    /// They are lent out while a routine runs, so that the compiler can keep their address at hand.
    registers: Option<RegisterFile>,
    pub(super) lattice: Lattice,
    pub(super) lists: ListStore,
    pub(super) memos: MemoStore,
    pub(super) floods: Vec<FloodSearch>,
    pub(super) live: LiveState<'w>,
    pub(super) packer: Packer,
    pub(super) rounds: RoundCounter<'w>,
    /// How many values the parameters of this state have taken.
    pub(super) offered: u64,
}

/// Where the successors of one state go.
pub struct SuccessorSink<'s> {
    pub out: &'s mut Successors,
    pub lane: usize,
    /// The most words that `out` may come to hold.
    pub most_words: u64,
}

impl<'w> Vm<'w> {
    pub fn new(
        bytecode: &Bytecode,
        world: &'w World<'w>,
        layout: Arc<Layout>,
        limits: &'w Limits,
    ) -> Self {
        let mut registers = vec![0; 1 << u16::BITS];
        registers[..bytecode.registers.len()].copy_from_slice(&bytecode.registers);
        let live = LiveState::new(world, &bytecode.domains);
        Self {
            registers: Some(RegisterFile(registers.try_into().expect("it has that length"))),
            lattice: world.level.board.lattice(),
            lists: ListStore::new(&bytecode.lists),
            memos: MemoStore::new(bytecode.memo_count),
            floods: vec![FloodSearch::default(); bytecode.flood_count],
            packer: Packer::new(layout, &live),
            live,
            rounds: RoundCounter::new(limits),
            offered: 0,
        }
    }

    /// Chooses the state that the next routines run on.
    pub fn unpack(&mut self, words: &[u64]) {
        self.packer.unpack(words, &mut self.live);
        self.offered = 0;
    }

    pub fn is_goal(&mut self, bytecode: &Bytecode) -> Running<bool> {
        let mut unused = SuccessorSink { out: &mut Successors::default(), lane: 0, most_words: 0 };
        self.run(bytecode, bytecode.goal_entry, &mut unused)
    }

    /// Adds the successors by the moves of some rules, in the evaluator's order. After an
    /// interruption it has added none, and a state must be unpacked anew.
    pub fn make_moves(
        &mut self,
        bytecode: &Bytecode,
        rules: impl Iterator<Item = usize>,
        sink: &mut SuccessorSink,
    ) -> Running<()> {
        let earlier_successors = sink.out.len;
        for rule in rules {
            if let Err(interruption) = self.run(bytecode, bytecode.move_entries[rule], sink) {
                sink.out.len = earlier_successors;
                return Err(interruption);
            }
        }
        Ok(())
    }

    fn run(&mut self, bytecode: &Bytecode, entry: u32, sink: &mut SuccessorSink) -> Running<bool> {
        let mut registers = self.registers.take().expect("no routine runs within another");
        let result = self.run_from(bytecode, entry, &mut registers, sink);
        self.registers = Some(registers);
        result
    }

    fn run_from(
        &mut self,
        bytecode: &Bytecode,
        entry: u32,
        registers: &mut RegisterFile,
        sink: &mut SuccessorSink,
    ) -> Running<bool> {
        let code = &bytecode.code[..];
        let mut next = entry as usize;
        loop {
            let line = &code[next];
            next += 1;
            match self.execute(line, &mut next, bytecode, registers, sink) {
                Ok(()) => {}
                Err(Ending::Return(result)) => return self.check_if_due().map(|()| result),
                Err(Ending::Interrupted(interruption)) => return Err(interruption),
            }
        }
    }

    #[cfg(test)]
    pub fn count_changes(&self) -> usize {
        self.live.count_changes()
    }

    #[inline(always)]
    pub(super) fn check_if_due(&mut self) -> Running<()> {
        if self.rounds.is_check_due() { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Running<()> {
        self.rounds.check()?;
        if self.live.count_changes() > MOST_CHANGES { Err(Interruption::Escape) } else { Ok(()) }
    }

    /// Packs the live state as a successor.
    pub(super) fn emit(&mut self, cost: u64, sink: &mut SuccessorSink) -> Running<()> {
        let width = self.packer.width();
        if (sink.out.len * width) as u64 > sink.most_words {
            return Err(Interruption::Limit(Limit::Memory));
        }
        self.packer.pack(&self.live, sink.out.push(sink.lane, cost, width));
        self.live.undo_move();
        // A state may have so many words that to copy it takes longer than all else.
        self.rounds.note_effort(width);
        Ok(())
    }
}
