//! Register allocation. A register is reused once its value is dead, so that all stay in the cache.

use crate::compile::kernel::instruction::{Logic, RegisterCounts};
use crate::compile::task::{Op, Term};

/// Gives each wire of a routine a register, in the bank for its kind of value.
pub struct RegisterAllocator {
    by_wire: Vec<Allocation>,
    /// A flag is one word, so its register is not worth reusing. This many have been given out.
    flags: u32,
    numbers: RegisterBank,
    floods: RegisterBank,
}

#[derive(Clone, Copy)]
struct Allocation {
    register: u32,
    /// Where the register is to go back to. `None` for a flag, and once it has gone back.
    owed_to: Option<ReusedBank>,
}

#[derive(Clone, Copy)]
enum ReusedBank {
    Numbers,
    Floods,
}

/// The registers for one kind of value.
#[derive(Default)]
struct RegisterBank {
    /// How many there are.
    count: u32,
    /// Those that hold no live value.
    spare: Vec<u32>,
}

impl RegisterBank {
    fn take(&mut self) -> u32 {
        if let Some(register) = self.spare.pop() {
            return register;
        }
        self.count += 1;
        self.count - 1
    }
}

impl RegisterAllocator {
    /// An allocator for a circuit of this many wires.
    pub fn new(wires: usize) -> Self {
        Self {
            by_wire: vec![Allocation { register: 0, owed_to: None }; wires],
            flags: Logic::CLEAR + 1,
            numbers: RegisterBank::default(),
            floods: RegisterBank::default(),
        }
    }

    /// Finds a register for a wire, whose op is `op`.
    pub fn take(&mut self, wire: usize, op: &Op) -> u32 {
        let allocation = if matches!(op, Op::Flood(_)) {
            Allocation { register: self.floods.take(), owed_to: Some(ReusedBank::Floods) }
        } else if op.gives_flag() {
            self.flags += 1;
            Allocation { register: self.flags - 1, owed_to: None }
        } else {
            Allocation { register: self.numbers.take(), owed_to: Some(ReusedBank::Numbers) }
        };
        self.by_wire[wire] = allocation;
        allocation.register
    }

    /// Lets the register of a dead wire be reused. A wire may be freed more than once.
    pub fn free(&mut self, wire: usize) {
        let Allocation { register, owed_to } = &mut self.by_wire[wire];
        match owed_to.take() {
            Some(ReusedBank::Numbers) => self.numbers.spare.push(*register),
            Some(ReusedBank::Floods) => self.floods.spare.push(*register),
            None => {}
        }
    }

    /// A term of the task as an operand of the kernel, with a register in place of a wire.
    pub fn operand(&self, term: Term) -> Term {
        match term.wire() {
            Some(wire) => Term::Wire(self.by_wire[wire].register),
            None => term,
        }
    }

    pub fn counts(&self) -> RegisterCounts {
        RegisterCounts {
            numbers: self.numbers.count as usize,
            flags: self.flags as usize,
            floods: self.floods.count as usize,
        }
    }
}
