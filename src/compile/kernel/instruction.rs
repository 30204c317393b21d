//! The code of a kernel. Most instructions are a task's ops, with registers for wires.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::base::bits::bits_for;
use crate::compile::task::{Arith, BitField, Compare, Flood, Gate, Table, Term};
use crate::language::model::{Move, TileMap};

/// The code for a state's moves, and the code that tells a goal.
pub struct Kernel {
    pub moves: Routine,
    pub goal: Routine,
}

/// Code that is run once for each batch.
pub struct Routine {
    /// Each instruction, after the register that it writes.
    pub code: Vec<(u32, Instruction)>,
    /// Each `Operator::choice`.
    pub choices: Vec<Option<Move>>,
    /// How many registers of each kind it uses.
    pub numbers: usize,
    pub flags: usize,
    pub floods: usize,
    pub result: Term,
    /// The lanes that the code cannot answer for. The plain evaluator takes those.
    pub fallback: Term,
}

/// One step of a routine, on every lane at once. With a tag of its own it is the quickest to decode.
#[repr(u8)]
pub enum Instruction {
    Compute(Compute),
    Compare(Compare, Term, Term),
    Gate(Logic),
    Test(Term, Table),
    /// A test in a table that fits one word: the bit that the index gives, modulo 64.
    TestBit(Term, u64),
    Flood(Box<Flood>),
    /// Whether a flood gets to a place.
    Reaches(Term, Term),
    Repeat(Box<Jump>),
    Emit(Box<Emit>),
}

/// Any gate, as an `and` whose inputs and output may each be inverted.
#[derive(Clone, Copy)]
pub struct Logic {
    registers: [u32; 3],
    /// 0 or -1.
    inversions: [i8; 3],
}

impl Logic {
    /// The flag register that is never written, and so is always clear.
    pub const CLEAR: u32 = 0;

    pub fn new(to: u32, gate: Gate, a: Term, b: Term) -> Self {
        let input = |term, is_inverted: bool| match term {
            Term::Wire(register) => (register, is_inverted),
            Term::Const(truth) => (Self::CLEAR, is_inverted != (truth != 0)),
        };
        let all = [input(a, gate == Gate::Or), input(b, gate != Gate::And), (to, gate == Gate::Or)];
        Self {
            registers: all.map(|(register, _)| register),
            inversions: all.map(|(_, is_inverted)| -i8::from(is_inverted)),
        }
    }

    #[inline(always)]
    pub(super) fn run(&self, flags: &mut [u64]) {
        let [a, b, to] = self.registers;
        let [not_a, not_b, not] = self.inversions.map(|mask| mask as u64);
        flags[to as usize] = (flags[a as usize] ^ not_a) & (flags[b as usize] ^ not_b) ^ not;
    }
}

/// An operator of the task, as an instruction.
pub struct Emit {
    /// An index into `Routine::choices`.
    pub choice: u32,
    pub when: Term,
    pub cost: Term,
    pub flips: SmallVec<[Flip; 1]>,
    pub changes: SmallVec<[(BitField, Term); 2]>,
    /// The fields of each class that may have lost its order.
    pub unsorted: Vec<Vec<BitField>>,
    /// How many of the next instructions have no effect if no lane makes this move.
    pub dependents: u8,
}

/// A change of a field that depends on nothing else.
pub struct Flip {
    pub field: BitField,
    /// For each of its values, the bits of its word that change.
    pub bits: Box<[u64]>,
}

/// The end of a loop.
pub struct Jump {
    pub going: Term,
    /// The registers that it carries, each with its next value.
    pub flags: Vec<(usize, Term)>,
    pub numbers: Vec<(usize, Term)>,
    /// The place in the code where a round starts.
    pub start: usize,
    /// As `Repeat::rounds`.
    pub rounds: u64,
}

/// The instructions that work out a number in each lane.
#[repr(u8)]
pub enum Compute {
    Read(BitField),
    Arith(Arith, Term, Term),
    Select(Term, Term, Term),
    Lookup(Term, Table),
    /// A lookup by the lowest byte of a number, which needs no check.
    ByByte(Term, Box<[i64; 256]>),
    /// This number plus an entry.
    Extract(SmallTable, i64),
    /// This pattern, shifted left by an entry.
    Shifted(SmallTable, i64),
    Tile(Term, Arc<TileMap>),
}

/// A lookup in a table that fits one word, which vector instructions can do.
#[derive(Clone, Copy)]
pub struct SmallTable {
    pub index: Term,
    log_width: u32,
    /// Rotated, so that an index needs no offset.
    entries: u64,
}

impl SmallTable {
    pub fn new(
        index: Term,
        first: i64,
        entries: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator + Clone,
    ) -> Option<Self> {
        let width = bits_for(entries.clone().max()?).next_power_of_two();
        (entries.len() * width as usize <= 64).then(|| {
            let entries = entries.rfold(0, |bits: u64, entry| bits.unbounded_shl(width) | entry);
            let entries = entries.rotate_left((first as u32).wrapping_mul(width));
            Self { index, log_width: width.trailing_zeros(), entries }
        })
    }

    #[inline(always)]
    pub(super) fn lookup(self) -> impl Fn(i64) -> i64 {
        let mask = u64::MAX >> (64 - (1 << self.log_width));
        #[inline(always)]
        move |index| (self.entries >> (index << self.log_width & 63) & mask) as i64
    }
}
