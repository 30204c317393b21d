//! The outlook of operations on numbers, cells and lists.

use super::assessor::Assessor;
use super::extent::{Extent, Risks, SAFE_MAGNITUDE};
use crate::compile::normal::Expr;
use crate::language::eval::{MAX_LIST, VALUES_IN_A_ROUND};
use crate::language::model::{Binary, ListOp, Scalar, Type, Unary};

impl Assessor<'_> {
    pub(super) fn unary(&mut self, op: Unary, a: &Expr, risks: &mut Risks) -> Extent {
        use Unary::*;
        let operand = self.expr(a, risks);
        match op {
            Negate | Abs => {
                risks.may_fault |= operand.magnitude > SAFE_MAGNITUDE;
                Extent { is_natural: op == Abs, ..operand }
            }
            Sign | Floor | Row | Col => Extent { is_natural: false, ..operand },
            Offset => Extent::natural(self.level.board.lattice().pitch() as u64),
            Not | Spelling | Lower | Upper | NextValue(_) => Extent::natural(1),
            Number | NextDir => {
                risks.may_fault = true;
                Extent::UNKNOWN
            }
        }
    }

    pub(super) fn binary(&mut self, op: Binary, a: &Expr, b: &Expr, risks: &mut Risks) -> Extent {
        use Binary::*;
        let left = self.expr(a, risks);
        let right = self.expr(b, risks);
        let either = left.or(right);
        let sum = left.magnitude.saturating_add(right.magnitude);
        let result = match op {
            Min | Max | MakeCell | OnFloor => return either,
            Turned | Equal | Less | Greater => return Extent::natural(1),
            Add => Extent { magnitude: sum, ..either },
            Subtract => Extent { magnitude: sum, is_natural: false, ..either },
            Multiply => {
                Extent { magnitude: left.magnitude.saturating_mul(right.magnitude), ..either }
            }
            // A cell has three coordinates.
            Distance => Extent::natural(sum.saturating_mul(3)),
            Divide | Remainder => {
                risks.may_fault |= b.as_scalar().is_none_or(|divisor| divisor == Scalar::Int(0));
                either
            }
        };
        risks.may_fault |= result.magnitude > SAFE_MAGNITUDE;
        result
    }

    pub(super) fn range(&mut self, first: &Expr, last: &Expr, risks: &mut Risks) -> Extent {
        let low = self.expr(first, risks);
        let high = self.expr(last, risks);
        if first.ty != Type::Int {
            risks.may_fault = true;
            return Extent::UNKNOWN;
        }
        let below_zero = if low.is_natural { 0 } else { low.magnitude };
        let members = high.magnitude.saturating_add(below_zero).saturating_add(1);
        Extent { members, is_natural: low.is_natural, ..low.or(high) }
    }

    pub(super) fn list_op(&mut self, op: ListOp, operands: &[Expr], risks: &mut Risks) -> Extent {
        use ListOp::*;
        let extents: Vec<Extent> = operands.iter().map(|own| self.expr(own, risks)).collect();
        risks.may_refuse |= matches!(op, Index | Replace);
        let made = match op {
            Same => return Extent::natural(1),
            Index => return extents[0].member(),
            Distinct => return extents[0],
            Of | Join => extents.into_iter().fold(Extent::EMPTY, Extent::joined),
            Reverse | Slice => extents[0],
            Replace => extents[0].or(extents[2]),
        };
        risks.may_fault |= made.members > MAX_LIST as u64;
        risks.rounds = risks.rounds.saturating_add(made.members / VALUES_IN_A_ROUND);
        made
    }
}
