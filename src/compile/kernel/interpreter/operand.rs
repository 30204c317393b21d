//! What an instruction reads: the states of the batch, and numbers and flags, each from a register
//! or as one constant for all lanes.

use crate::compile::task::Term;

/// The most states in a batch. A flag has a bit for each, in one word.
pub const LANES: usize = 64;

/// The packed states that a routine runs on.
#[derive(Clone, Copy)]
pub struct PackedBatch<'s> {
    /// The words of one state after another.
    pub words: &'s [u64],
    /// How many words each state has.
    pub width: usize,
}

/// One number register. It starts at a cache line, so that no vector spans two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct NumberRegister {
    pub lanes: [i64; LANES],
}

/// The number registers that an instruction may read: all but the one that it writes, if any.
pub struct NumberSources<'r> {
    /// Those before the one that is written.
    pub below: &'r [NumberRegister],
    /// Those after it.
    pub above: &'r [NumberRegister],
}

/// A number in each lane: those of a register, or one constant.
#[derive(Clone, Copy)]
pub enum Operand<'r> {
    Lanes(&'r [i64; LANES]),
    Same(i64),
}

/// An operand that is read a lane at a time, with no branch on its kind. Either its lanes or its
/// constant are zero, so an `or` of the two is its value.
#[derive(Clone, Copy)]
pub struct LaneReader<'r> {
    lanes: &'r [i64; LANES],
    constant: i64,
}

impl PackedBatch<'_> {
    /// How many states it has.
    #[inline(always)]
    pub fn count(self) -> usize {
        self.words.len() / self.width
    }

    /// A bit for each lane that holds a state.
    #[inline(always)]
    pub fn used_lanes(self) -> u64 {
        u64::MAX >> (LANES - self.count())
    }
}

impl<'r> NumberSources<'r> {
    /// The sources of an instruction that writes no number.
    #[inline(always)]
    pub fn all(registers: &'r [NumberRegister]) -> Self {
        Self { below: registers, above: &[] }
    }

    #[inline(always)]
    pub fn operand(&self, term: Term) -> Operand<'r> {
        match term {
            Term::Const(value) => Operand::Same(value),
            Term::Wire(register) => match (register as usize).checked_sub(self.below.len()) {
                None => Operand::Lanes(&self.below[register as usize].lanes),
                Some(past_written) => Operand::Lanes(&self.above[past_written - 1].lanes),
            },
        }
    }

    #[inline(always)]
    pub fn reader(&self, term: &Term) -> LaneReader<'r> {
        match self.operand(*term) {
            Operand::Lanes(lanes) => LaneReader { lanes, constant: 0 },
            Operand::Same(constant) => LaneReader { lanes: &[0; LANES], constant },
        }
    }
}

impl LaneReader<'_> {
    #[inline(always)]
    pub fn at(self, lane: usize) -> u64 {
        // The remainder changes no lane, but spares a check of the index.
        (self.lanes[lane % LANES] | self.constant) as u64
    }
}

/// A flag in every lane, from one of the registers `flags` or from a constant.
#[inline(always)]
pub fn read_flag(flags: &[u64], term: Term) -> u64 {
    match term {
        Term::Const(truth) => (truth as u64).wrapping_neg(),
        Term::Wire(register) => flags[register as usize],
    }
}
