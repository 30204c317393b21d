//! Finds the ops that take in one of their operands, which then needs no instruction or register.

use super::tables::shifts_of_a_pattern;
use crate::compile::kernel::instruction::ShiftedPattern;
use crate::compile::task::{Compare, LogicGate, Op, Term};

/// Whether a number has no bit in common with a pattern that is shifted. Most tests of whether a
/// piece has room are of this form.
#[derive(Clone, Copy)]
pub struct PatternTest {
    pub number: Term,
    pub pattern: ShiftedPattern,
    /// It fails in the lanes where this flag is clear.
    pub within: Term,
}

impl PatternTest {
    /// The test that gives the same flag as an op, if there is one.
    pub fn of(circuit: &[Op], op: &Op) -> Option<Self> {
        // The later operand of an `and` is the one that narrows a move's lanes.
        if let Op::Gate(LogicGate::And, within @ Term::Wire(_), Term::Wire(later)) = *op {
            let test = Self::of_comparison(circuit, &circuit[later as usize])?;
            return Some(Self { within, ..test });
        }
        Self::of_comparison(circuit, op)
    }

    fn of_comparison(circuit: &[Op], op: &Op) -> Option<Self> {
        let Op::Compare(Compare::Disjoint, a @ Term::Wire(_), b @ Term::Wire(_)) = *op else {
            return None;
        };
        let against = |number, other: Term| {
            let Op::Lookup(index, table) = &circuit[other.wire()?] else { return None };
            Some(Self { number, pattern: shifts_of_a_pattern(*index, table)?, within: Term::TRUE })
        };
        against(a, b).or_else(|| against(b, a))
    }

    pub fn operands(&self) -> impl Iterator<Item = Term> + use<> {
        [self.number, self.pattern.shifts.index, self.within].into_iter()
    }
}
