//! Constant folding: what an expression comes to without looking at any state.

use super::tree::{Expr, ExprKind};
use crate::language::eval::{binary, unary};
use crate::language::model::{Scalar, Topology, Value};

/// A simpler kind with the same meaning, if there is one. The operands must be folded already.
///
/// An operation that would be an error is left as it is, so that the error shows just when a move
/// gets there. An operand is dropped only where the evaluator would not work it out either.
pub fn fold(kind: &ExprKind, topology: &Topology) -> Option<ExprKind> {
    use ExprKind::*;
    let constant = |value| Constant(Value::Scalar(value));
    match kind {
        Unary(op, a) => unary(topology.lattice, *op, a.as_scalar()?).ok().map(constant),
        Binary(op, a, b) => {
            let result = binary(topology.lattice, *op, a.as_scalar()?, b.as_scalar()?);
            result.ok().map(constant)
        }
        Reduce(how, cell) => {
            let reduced = topology.reduced(cell.as_scalar()?.cell(), *how);
            Some(constant(Scalar::Cell(reduced)))
        }
        And(a, b) => choose(a, b, a),
        Or(a, b) => choose(a, a, b),
        If { condition, then, otherwise } => choose(condition, then, otherwise),
        In { member, set } => {
            let Constant(Value::Set(set)) = &set.kind else { return None };
            Some(constant(Scalar::Bool(set.contains(member.as_scalar()?))))
        }
        Strict(a) => a.as_scalar().map(constant),
        Constant(_)
        | Local(_)
        | Var(_)
        | Piece(_)
        | Tiles(_)
        | Covered(_)
        | With { .. }
        | Do { .. }
        | Field(..)
        | CellsOf(_)
        | PlacesOf(_)
        | SymbolAt(_)
        | Attribute { .. }
        | CanStep { .. }
        | Reach { .. }
        | Entry(_)
        | CoveredByName(_)
        | IsPresent(_)
        | Way { .. }
        | Ray { .. }
        | Region(_)
        | SetOf(_)
        | Range(..)
        | Union(..)
        | Difference(..)
        | SameSet(..)
        | Size(_)
        | Quantify { .. }
        | Collect { .. }
        | List(..)
        | Links(_)
        | LinkField(..) => None,
    }
}

/// The branch that a constant condition takes.
fn choose(condition: &Expr, then: &Expr, otherwise: &Expr) -> Option<ExprKind> {
    let chosen = if condition.as_scalar()?.bool() { then } else { otherwise };
    chosen.kind_for_parent()
}
