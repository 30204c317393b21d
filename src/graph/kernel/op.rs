//! The instructions.

use std::rc::Rc;

use super::emit::Emit;
use super::flood::Flood;
use crate::graph::layout::{Field, bits_for};

/// An operand. A constant flag is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Term {
    /// The result of an earlier instruction; once registers are assigned, its register.
    Node(u32),
    Const(i64),
}

impl Term {
    pub const ZERO: Term = Term::Const(0);
    pub const FALSE: Term = Term::Const(0);
    pub const TRUE: Term = Term::Const(1);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Field(Field),
    Arith(Arith, Term, Term),
    Compare(Compare, Term, Term),
    Gate(Gate, Term, Term),
    /// The first number where the flag is set, else the second.
    Select(Term, Term, Term),
    Lookup(Term, Table),
    /// A lookup that gives a flag.
    Test(Term, Table),
    /// This number plus an entry.
    Extract(SmallTable, i64),
    /// This pattern, shifted left by an entry.
    Shifted(SmallTable, i64),
    /// A test in a table that fits one word.
    TestBit {
        index: Term,
        first: i64,
        entries: u64,
    },
    /// The tile at a padded number.
    Tile(Term),
    /// Floods every lane. The `FloodWord`s right after it read the result.
    Flood(Box<Flood>),
    FloodWord(Term, usize),
    Emit(Box<Emit>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// The index of the first entry.
    pub first: i64,
    pub entries: Rc<[i64]>,
}

/// A lookup in a table that fits one word, which vector instructions can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SmallTable {
    pub index: Term,
    first: i32,
    log_width: u32,
    entries: u64,
}

impl SmallTable {
    pub fn new(
        index: Term,
        first: i64,
        entries: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator + Clone,
    ) -> Option<Self> {
        let width = bits_for(entries.clone().max()?).next_power_of_two();
        let first = first.try_into().ok().filter(|_| entries.len() * width as usize <= 64)?;
        let entries = entries.rfold(0, |bits: u64, entry| bits.unbounded_shl(width) | entry);
        Some(Self { index, first, log_width: width.trailing_zeros(), entries })
    }

    #[inline(always)]
    pub(super) fn lookup(self) -> impl Fn(i64) -> i64 {
        let mask = u64::MAX >> (64 - (1 << self.log_width));
        move |index| {
            (self.entries >> (index.wrapping_sub(self.first.into()) << self.log_width & 63) & mask)
                as i64
        }
    }
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    Equal,
    Less,
    /// No bit is set in both.
    Disjoint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    And,
    Or,
    AndNot,
}

impl Arith {
    /// Total, since lanes whose move was refused still compute. The compiler rules out overflow.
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
        matches!(self, Op::Compare(..) | Op::Gate(..) | Op::Test(..) | Op::TestBit { .. })
    }

    pub fn for_each_operand(&mut self, visit: impl FnMut(&mut Term)) {
        match self {
            Op::Field(_) => {}
            Op::Lookup(a, _)
            | Op::Test(a, _)
            | Op::Extract(SmallTable { index: a, .. }, _)
            | Op::Shifted(SmallTable { index: a, .. }, _)
            | Op::TestBit { index: a, .. }
            | Op::Tile(a)
            | Op::FloodWord(a, _) => [a].into_iter().for_each(visit),
            Op::Arith(_, a, b) | Op::Compare(_, a, b) | Op::Gate(_, a, b) => {
                [a, b].into_iter().for_each(visit)
            }
            Op::Select(a, b, c) => [a, b, c].into_iter().for_each(visit),
            Op::Flood(flood) => flood.blocked.iter_mut().chain([&mut flood.from]).for_each(visit),
            Op::Emit(emit) => {
                let values = emit.changes.iter_mut().map(|(_, value)| value);
                values.chain([&mut emit.when, &mut emit.cost]).for_each(visit)
            }
        }
    }
}
