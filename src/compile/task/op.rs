//! What a task's circuit is made of. Each op gives a *number* or a *flag*, from a state's slots.

use std::sync::Arc;

use smallvec::SmallVec;

use super::layout::SlotId;
use super::table::Table;
use crate::language::model::TileMap;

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
    /// A number, from two numbers.
    Arith(Arith, Term, Term),
    /// A flag, from two numbers.
    Compare(Compare, Term, Term),
    /// A flag, from two flags.
    Gate(LogicGate, Term, Term),
    /// A flag and two numbers: the first number where the flag is set, and else the second.
    Select(Term, Term, Term),
    /// The entry of a table at an index.
    Lookup(Term, Table),
    /// A lookup that gives a flag.
    Test(Term, Table),
    /// The kind of tile at a padded number.
    Tile(Term),
    /// A set of places, which is neither a number nor a flag. Only `Reaches` reads it.
    Flood(Box<Flood>),
    /// Whether a flood gets to a place.
    Reaches(Term, Term),
    /// A loop-carried value. It is `first` in the first round, and then what its `Repeat` says.
    Carried {
        first: Term,
        is_flag: bool,
        /// Its own wire. This keeps two that start alike from being taken for one op.
        wire: usize,
    },
    /// The end of a loop. Only `AtEnd` reads it, and only so as to come after it.
    Repeat(Box<Repeat>),
    /// A loop-carried value, once its loop has ended.
    AtEnd { carried: Term, repeat: Term, is_flag: bool },
}

/// For each place, those that one step may lead to, each with an index into `Flood::gates`.
pub type Ways = Arc<[SmallVec<[(u32, u32); 4]>]>;

/// A flood fill, for `reach`: the places that a piece can walk to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Flood {
    /// The place where the piece is.
    pub from: Term,
    /// The places where another piece is in the way. Any other number stands for none.
    pub blocked: Vec<Term>,
    pub ways: Ways,
    /// Flags, each set where the steps that name it are allowed.
    pub gates: Vec<Term>,
}

/// The end of a loop. Its body is the ops between the last of its `Op::Carried` and this.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Repeat {
    /// The loop runs again while this is set in any state.
    pub going: Term,
    /// Each `Op::Carried`, in order, and its value in the next round. The first is `running`.
    pub updates: Vec<(Term, Term)>,
    /// The most rounds that the evaluator would count for one round of this, inner loops included.
    pub rounds: u64,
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
    /// How many bits are set in both.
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
pub enum LogicGate {
    And,
    Or,
    /// The first is set, and the second is not.
    AndNot,
}

impl Arith {
    /// It has a result for any operands, since it is also applied in states that refuse the move.
    /// The translator rules out overflow wherever the result matters.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        // The language rounds a quotient down, and Rust rounds it towards zero.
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

impl LogicGate {
    /// Works on 64 flags at once, one in each bit.
    #[inline(always)]
    pub fn apply(self, a: u64, b: u64) -> u64 {
        match self {
            LogicGate::And => a & b,
            LogicGate::Or => a | b,
            LogicGate::AndNot => a & !b,
        }
    }
}

impl Repeat {
    /// The carried flag that is set in the states which run the round at hand. Its next value is
    /// `going`. Where it is clear, a round leaves every carried value as it is.
    pub fn running(&self) -> Term {
        let (running, _) = self.updates[0];
        running
    }

    /// The wire of the last op before the loop.
    pub fn start(&self) -> Option<usize> {
        self.updates.last()?.0.wire()
    }
}

impl Op {
    /// Whether its result is a flag, and not a number.
    pub fn gives_flag(&self) -> bool {
        match *self {
            Op::Carried { is_flag, .. } | Op::AtEnd { is_flag, .. } => is_flag,
            _ => matches!(
                self,
                Op::Compare(..) | Op::Gate(..) | Op::Test(..) | Op::Reaches(..) | Op::Repeat(_)
            ),
        }
    }

    /// Whether its value cannot be worked out from those of its operands alone.
    pub fn is_opaque(&self) -> bool {
        matches!(
            self,
            Op::Read(_)
                | Op::Flood(_)
                | Op::Reaches(..)
                | Op::Carried { .. }
                | Op::Repeat(_)
                | Op::AtEnd { .. }
        )
    }

    /// Its value, given those of its operands in order. It must not be opaque.
    #[inline]
    pub fn apply(&self, operands: [i64; 3], tiles: &TileMap) -> i64 {
        let [a, b, c] = operands;
        // A state that refuses the move may have any index.
        let clamped = |index: i64, len: usize| (index as usize).min(len - 1);
        match self {
            Op::Arith(op, ..) => op.apply(a, b),
            Op::Compare(op, ..) => op.apply(a, b).into(),
            Op::Gate(gate, ..) => gate.apply(a as u64, b as u64) as i64,
            Op::Select(..) => {
                if a != 0 {
                    b
                } else {
                    c
                }
            }
            Op::Lookup(_, Table { first, entries }) | Op::Test(_, Table { first, entries }) => {
                entries[clamped(a.wrapping_sub(*first), entries.len())]
            }
            Op::Tile(_) => tiles.get(clamped(a, tiles.len())) as i64,
            _ => unreachable!("no opaque op is applied"),
        }
    }

    /// The terms that it reads.
    #[inline]
    pub fn operands(&self) -> impl Iterator<Item = Term> {
        // Nearly all ops have at most three, and need no allocation.
        let inline = |terms, count| SmallVec::<[Term; 3]>::from_buf_and_len(terms, count);
        let operands = match *self {
            Op::Read(_) => SmallVec::new(),
            Op::Lookup(a, _) | Op::Test(a, _) | Op::Tile(a) | Op::Carried { first: a, .. } => {
                inline([a; 3], 1)
            }
            Op::Arith(_, a, b)
            | Op::Compare(_, a, b)
            | Op::Gate(_, a, b)
            | Op::Reaches(a, b)
            | Op::AtEnd { carried: a, repeat: b, .. } => inline([a, b, b], 2),
            Op::Select(a, b, c) => inline([a, b, c], 3),
            Op::Flood(ref flood) => {
                [&[flood.from], &flood.blocked[..], &flood.gates].concat().into()
            }
            Op::Repeat(ref repeat) => {
                let updates = repeat.updates.iter().flat_map(|&(a, b)| [a, b]);
                std::iter::once(repeat.going).chain(updates).collect()
            }
        };
        operands.into_iter()
    }
}

/// For each op of a circuit, whether any of these terms depends on it.
pub fn needed_by(circuit: &[Op], terms: impl IntoIterator<Item = Term>) -> Vec<bool> {
    let mut is_needed = vec![false; circuit.len()];
    for wire in terms.into_iter().filter_map(Term::wire) {
        is_needed[wire] = true;
    }
    // An op reads only earlier ones, so one sweep backwards finds them all.
    for (wire, op) in circuit.iter().enumerate().rev() {
        if is_needed[wire] {
            for operand in op.operands().filter_map(Term::wire) {
                is_needed[operand] = true;
            }
        }
    }
    is_needed
}
