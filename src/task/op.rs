//! What a task's circuit is made of. Each op gives a *number* or a *flag*, from a state's slots.

use std::sync::Arc;

use super::layout::SlotId;

/// An operand. A constant flag is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Term {
    /// The result of an earlier op. In a kernel, the register that holds it.
    Wire(u32),
    Const(i64),
}

impl Term {
    pub const ZERO: Term = Term::Const(0);
    pub const FALSE: Term = Term::Const(0);
    pub const TRUE: Term = Term::Const(1);

    /// The place in the circuit of the op that gives it.
    pub fn wire(self) -> Option<usize> {
        if let Term::Wire(wire) = self { Some(wire as usize) } else { None }
    }
}

/// What one wire of the circuit carries.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The value of a slot before the move.
    Read(SlotId),
    Arith(Arith, Term, Term),
    Compare(Compare, Term, Term),
    Gate(Gate, Term, Term),
    /// The first number where the flag is set, else the second.
    Select(Term, Term, Term),
    Lookup(Term, Table),
    /// A lookup that gives a flag.
    Test(Term, Table),
    /// The kind of tile at a padded number.
    Tile(Term),
    /// Its result is read by the `FloodWord`s right after it.
    Flood(Box<Flood>),
    FloodWord(Term, usize),
}

/// Any function of one number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// The index of the first entry.
    pub first: i64,
    pub entries: Arc<[i64]>,
}

pub const FLOOD_WORDS: usize = 4;

/// A bit for each place of a class.
pub type Places = [u64; FLOOD_WORDS];

/// `reach`: the places that a piece can walk to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Flood {
    pub from: Term,
    /// The places where another piece is in the way.
    pub blocked: [Term; FLOOD_WORDS],
    /// For each place, those that one step always leads to.
    pub neighbours: Arc<[Places]>,
    /// The steps that only some states allow, each from one place to another.
    pub gated: Arc<[(u8, u8)]>,
    /// A bit for each of those, set if it is allowed.
    pub gates: Vec<Term>,
}

/// From two numbers to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arith {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    /// The set bits that both have.
    CountCommon,
}

/// From two numbers to a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    Equal,
    Less,
    /// No bit is set in both.
    Disjoint,
}

/// From two flags to a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    And,
    Or,
    AndNot,
}

impl Arith {
    /// Total, since it is also applied in states that refuse the move. The translator rules out overflow.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        let is_rounded = |rest: i64| rest != 0 && (rest < 0) != (b < 0);
        match self {
            Arith::Add => a.wrapping_add(b),
            Arith::Subtract => a.wrapping_sub(b),
            Arith::Multiply => a.wrapping_mul(b),
            Arith::Divide | Arith::Remainder if b == 0 => 0,
            Arith::Divide => a.wrapping_div(b) - i64::from(is_rounded(a.wrapping_rem(b))),
            Arith::Remainder => a.wrapping_rem(b) + b * i64::from(is_rounded(a.wrapping_rem(b))),
            Arith::Min => a.min(b),
            Arith::Max => a.max(b),
            Arith::And => a & b,
            Arith::Or => a | b,
            Arith::Xor => a ^ b,
            Arith::ShiftLeft => a << (b & 63),
            Arith::ShiftRight => (a as u64 >> (b & 63)) as i64,
            Arith::CountCommon => (a & b).count_ones().into(),
        }
    }
}

impl Compare {
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> bool {
        match self {
            Compare::Equal => a == b,
            Compare::Less => a < b,
            Compare::Disjoint => a & b == 0,
        }
    }
}

impl Gate {
    #[inline(always)]
    pub fn apply(self, a: u64, b: u64) -> u64 {
        match self {
            Gate::And => a & b,
            Gate::Or => a | b,
            Gate::AndNot => a & !b,
        }
    }
}

impl Op {
    pub fn gives_flag(&self) -> bool {
        matches!(self, Op::Compare(..) | Op::Gate(..) | Op::Test(..))
    }

    pub fn operands(&self) -> impl Iterator<Item = Term> {
        let (first, flood) = match *self {
            Op::Read(_) => ([None; 3], None),
            Op::Lookup(a, _) | Op::Test(a, _) | Op::Tile(a) | Op::FloodWord(a, _) => {
                ([Some(a), None, None], None)
            }
            Op::Arith(_, a, b) | Op::Compare(_, a, b) | Op::Gate(_, a, b) => {
                ([Some(a), Some(b), None], None)
            }
            Op::Select(a, b, c) => ([Some(a), Some(b), Some(c)], None),
            Op::Flood(ref flood) => ([Some(flood.from), None, None], Some(flood)),
        };
        let [blocked, gates] = flood.map_or([&[][..]; 2], |flood| [&flood.blocked, &flood.gates]);
        first.into_iter().flatten().chain(blocked.iter().chain(gates).copied())
    }
}
