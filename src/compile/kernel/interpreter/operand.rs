//! How an instruction reads its numbers: from a register, or as one constant for all lanes.

use crate::compile::task::Term;

/// The most states in a batch.
pub const LANES: usize = 64;

/// One number register.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes(pub [i64; LANES]);

/// The number registers, but for the one that is being written.
pub struct Numbers<'r> {
    pub below: &'r [Lanes],
    pub above: &'r [Lanes],
}

/// A number in each lane: those of a register, or one constant.
#[derive(Clone, Copy)]
pub enum Operand<'r> {
    Lanes(&'r [i64; LANES]),
    Same(i64),
}

/// An operand that is read a lane at a time, with no branch on its kind.
#[derive(Clone, Copy)]
pub struct Column<'r> {
    lanes: &'r [i64; LANES],
    constant: i64,
}

impl<'r> Numbers<'r> {
    #[inline(always)]
    pub fn operand(&self, term: Term) -> Operand<'r> {
        match term {
            Term::Const(value) => Operand::Same(value),
            Term::Wire(register) => match (register as usize).checked_sub(self.below.len()) {
                None => Operand::Lanes(&self.below[register as usize].0),
                Some(past) => Operand::Lanes(&self.above[past - 1].0),
            },
        }
    }

    #[inline(always)]
    pub fn column(&self, term: &Term) -> Column<'r> {
        match self.operand(*term) {
            Operand::Lanes(lanes) => Column { lanes, constant: 0 },
            Operand::Same(constant) => Column { lanes: &[0; LANES], constant },
        }
    }
}

impl Column<'_> {
    #[inline(always)]
    pub fn at(self, lane: usize) -> u64 {
        (self.lanes[lane % LANES] | self.constant) as u64
    }
}
