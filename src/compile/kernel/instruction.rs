//! The instruction set of a kernel. Most instructions are a task's ops, with registers for wires:
//! here a `Term::Wire` names a register, in the bank that holds that kind of value.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::base::bits::bits_for;
use crate::compile::task::{Arith, BitField, Compare, Flood, LogicGate, MemberOrder, Table, Term};
use crate::language::model::{Move, TileMap};

/// The code for a state's moves, and the code that tells a goal.
pub struct Kernel {
    pub moves: Routine,
    pub goal: Routine,
}

/// Code that is run once for each batch.
pub struct Routine {
    pub code: Vec<CodeLine>,
    /// The `Operator::choice` of each operator, in the order of the code.
    pub choices: Vec<Option<Move>>,
    pub registers: RegisterCounts,
    /// The flag that it works out. For the goal's routine, that is whether the goal is met.
    pub result: Term,
    /// The lanes that the code cannot answer for. The plain evaluator takes those.
    pub fallback: Term,
}

/// How many registers of each bank a routine uses.
pub struct RegisterCounts {
    pub numbers: usize,
    pub flags: usize,
    pub floods: usize,
}

/// An instruction, and the register that takes its result, if it has one.
pub struct CodeLine {
    pub target: u32,
    pub instruction: Instruction,
}

/// One step of a routine, on every lane at once. With a tag of its own it is the quickest to decode.
#[repr(u8)]
pub enum Instruction {
    /// Works out a number.
    Compute(Compute),
    /// Works out a flag from two numbers.
    Compare(Compare, Term, Term),
    /// Works out a flag from two flags.
    Gate(Logic),
    /// Looks a flag up in a table.
    Test(Term, Table),
    /// A test in a table that fits one word: the bit that the index gives, modulo 64.
    TestBit(Term, u64),
    /// Whether a number has no bit in common with a pattern.
    Avoids(Avoidance),
    /// Finds the places that a piece can walk to.
    Flood(Box<Flood>),
    /// Whether a flood gets to a place.
    Reaches(Term, Term),
    /// Ends a round of a loop.
    Repeat(Box<LoopEnd>),
    /// Makes a move, in the lanes that allow it.
    Emit(Box<Emit>),
    /// Likewise, for the commonest move of all.
    EmitFlip(FlipMove),
}

/// The instructions that work out a number in each lane.
#[repr(u8)]
pub enum Compute {
    /// A field of the packed state.
    Read(BitField),
    Arith(Arith, Term, Term),
    /// The first number where the flag is set, else the second.
    Select(Term, Term, Term),
    Lookup(Term, Table),
    /// A lookup by the lowest byte of a number, which needs no check.
    ByByte(Term, Box<[i64; 256]>),
    /// This number plus an entry.
    Extract(SmallTable, i64),
    Shifted(ShiftedPattern),
    /// The kind of tile at a cell.
    Tile(Term, Arc<TileMap>),
}

/// Any gate, as an `and` whose inputs and output may each be inverted. So gates need no dispatch.
#[derive(Clone, Copy)]
pub struct Logic {
    /// The flag registers of the two inputs, and then that of the output.
    registers: [u32; 3],
    /// For each of those, -1 if it is inverted, or else 0. Widened, that is a mask to `xor` with.
    inversions: [i8; 3],
}

impl Logic {
    /// The flag register that is never written, and so is always clear.
    pub const CLEAR: u32 = 0;

    pub fn new(target: u32, gate: LogicGate, a: Term, b: Term) -> Self {
        // A constant is the clear register, inverted once more if it is true.
        let input = |term, is_inverted: bool| match term {
            Term::Wire(register) => (register, is_inverted),
            Term::Const(truth) => (Self::CLEAR, is_inverted != (truth != 0)),
        };
        // By De Morgan's law, an `or` is an `and` with all three inverted.
        let is_or = gate == LogicGate::Or;
        let (a, inverts_a) = input(a, is_or);
        let (b, inverts_b) = input(b, is_or || gate == LogicGate::AndNot);
        let mask = |is_inverted| -i8::from(is_inverted);
        Self {
            registers: [a, b, target],
            inversions: [mask(inverts_a), mask(inverts_b), mask(is_or)],
        }
    }

    #[inline(always)]
    pub(super) fn run(&self, flags: &mut [u64]) {
        let [a, b, target] = self.registers;
        let [invert_a, invert_b, invert_result] = self.inversions.map(|mask| mask as u64);
        let both = (flags[a as usize] ^ invert_a) & (flags[b as usize] ^ invert_b);
        flags[target as usize] = both ^ invert_result;
    }
}

/// An operator of the task, as an instruction.
pub struct Emit {
    /// An index into `Routine::choices`.
    pub choice: u32,
    /// The lanes that allow the move.
    pub when: Term,
    pub cost: Term,
    /// The effects that need no register.
    pub flips: SmallVec<[Flip; 1]>,
    /// The other effects.
    pub writes: SmallVec<[FieldWrite; 2]>,
    /// Each class of interchangeable pieces that may have lost its order.
    pub unsorted: Vec<MemberOrder>,
    /// How many of the next instructions have no effect if no lane makes this move.
    pub dependents: u8,
}

/// An `Emit` that is just one flip at a constant cost, in a state of one word. It is small enough
/// to lie in the code itself, so that a long routine stays in the cache.
pub struct FlipMove {
    pub choice: u32,
    /// The flag register with the lanes that allow it.
    pub when: u32,
    pub cost: u64,
    pub flip: Flip,
    pub dependents: u8,
}

/// A change of a field that depends on nothing but the field's own value.
pub struct Flip {
    pub field: BitField,
    /// For each of its values, the bits of its word that change.
    pub bits: Box<[u64]>,
}

/// Gives a field of the successor a number.
#[derive(Clone, Copy)]
pub struct FieldWrite {
    pub field: BitField,
    pub value: Term,
}

/// The end of a loop, which jumps back while any lane wants another round.
pub struct LoopEnd {
    /// The lanes that want another round.
    pub going: Term,
    /// The loop-carried values, by the bank of their registers.
    pub flags: Vec<CarriedRegister>,
    pub numbers: Vec<CarriedRegister>,
    /// The place in the code where a round starts.
    pub start: usize,
    /// The most rounds that the evaluator would count for one round of this loop.
    pub rounds: u64,
}

/// A register that a loop carries, and its value in the next round.
pub struct CarriedRegister {
    pub register: usize,
    pub next: Term,
}

/// The operands of `Instruction::Avoids`.
pub struct Avoidance {
    /// The register of the number.
    pub number: u32,
    pub pattern: ShiftedPattern,
    /// A flag register. Only its lanes are tested, and the others fail.
    pub within: Option<u32>,
}

/// Some bits, shifted left by an entry of a table.
#[derive(Clone, Copy)]
pub struct ShiftedPattern {
    pub bits: i64,
    pub shifts: SmallTable,
}

/// A lookup in a table that fits one word, which vector instructions can do.
#[derive(Clone, Copy)]
pub struct SmallTable {
    pub index: Term,
    /// Each entry has two to the power of this many bits.
    log_width: u32,
    /// The entries are rotated, so that an index needs no offset.
    entries: u64,
}

impl ShiftedPattern {
    /// The pattern as a function of its table's index.
    #[inline(always)]
    pub(super) fn lookup(self) -> impl Fn(i64) -> i64 {
        let shift = self.shifts.lookup();
        #[inline(always)]
        move |index| self.bits << (shift(index) & 63)
    }
}

impl SmallTable {
    /// The table whose first entry has the index `first`. `None` if the entries do not fit a word.
    pub fn new(
        index: Term,
        first: i64,
        entries: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator + Clone,
    ) -> Option<Self> {
        let width = bits_for(entries.clone().max()?).next_power_of_two();
        if entries.len() * width as usize > 64 {
            return None;
        }
        let packed = entries.rfold(0, |bits: u64, entry| bits.unbounded_shl(width) | entry);
        let rotated = packed.rotate_left((first as u32).wrapping_mul(width));
        Some(Self { index, log_width: width.trailing_zeros(), entries: rotated })
    }

    /// The table as a function of the index.
    #[inline(always)]
    pub(super) fn lookup(self) -> impl Fn(i64) -> i64 {
        let mask = u64::MAX >> (64 - (1 << self.log_width));
        #[inline(always)]
        move |index| {
            let shift = (index << self.log_width) & 63;
            (self.entries >> shift & mask) as i64
        }
    }
}
