//! Words the error for an operator that does not take operands of such types.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Expr, Type};
use crate::language::syntax::ast::{BinaryOp, Spanned};

/// What the error needs to know of an operand, as it was before any conversion.
pub struct OperandType {
    ty: Type,
    span: Span,
}

impl OperandType {
    pub fn of(operand: &Expr) -> Self {
        Self { ty: operand.ty.clone(), span: operand.span }
    }
}

impl Typer<'_> {
    pub(super) fn misapplied(
        &self,
        op: Spanned<BinaryOp>,
        left: &OperandType,
        right: &OperandType,
    ) -> Diagnostic {
        let left_words = self.describe(&left.ty);
        let right_words = self.describe(&right.ty);
        Diagnostic::error(Code::WrongType, op.span, message(op.value, &left_words, &right_words))
            .related(left.span, left_words)
            .related(right.span, right_words)
            .help(advice(op.value, &left.ty, &right.ty))
    }
}

/// `left` and `right` are the types in words.
fn message(op: BinaryOp, left: &str, right: &str) -> String {
    use BinaryOp::*;
    match op {
        Add => format!("cannot add {right} to {left}"),
        Subtract => format!("cannot subtract {right} from {left}"),
        Multiply => format!("cannot multiply {left} by {right}"),
        Divide | Remainder => format!("cannot divide {left} by {right}"),
        In | NotIn => format!("cannot look for {left} in {right}"),
        Range => format!("cannot make a range from {left} to {right}"),
        Is => format!("`is` compares two pieces, not {left} and {right}"),
        _ => format!("cannot compare {left} with {right}"),
    }
}

/// The arms go from the particular to the general, and the first that applies is the best.
fn advice(op: BinaryOp, left: &Type, right: &Type) -> &'static str {
    use BinaryOp::*;
    let is_place = |ty: &Type| matches!(ty, Type::Cell | Type::Piece);
    match op {
        Equal | NotEqual
            if left.is_collection()
                && right.is_collection()
                && left.is_list() != right.is_list() =>
        {
            "a list is written `[1, 2]` and a set `{1, 2}`; both sides must be the same"
        }
        Add if left.is_list() && !right.is_collection() => {
            "put the value in square brackets: `xs + [...]`"
        }
        Add if right.is_list() && !left.is_collection() => {
            "put the value in square brackets: `[...] + xs`"
        }
        Add if left.is_list() => "both must be lists of the same type",
        Subtract if left.is_list() => {
            "keep what should stay: `xs[2..count(xs)]`, or `[x for x in xs where ...]`"
        }
        Equal | NotEqual | Is if right.is_collection() && !left.is_collection() => {
            "to ask whether it is one of them, write `in`"
        }
        Equal | NotEqual | In | NotIn if is_place(left) && *right.member() == Type::Symbol => {
            "read the cell's `.symbol`"
        }
        Equal | NotEqual => "both sides must have the same type",
        Is => "compare other values with `==`",
        In | NotIn if !right.is_collection() => {
            "the right side must be a set; compare single values with `==`"
        }
        In | NotIn => "the set must hold values of the left side's type",
        Range => "a range is of numbers, `1..6`, or of symbols, `'a'..'z'`",
        Add | Subtract if left.is_set() && !right.is_set() => "put the member in braces: `{...}`",
        Add | Subtract if left.is_set() => "both sets must hold the same type",
        Add if *left == Type::Turn && *right == Type::Dir => "write the direction first: `d + t`",
        Add if is_place(left) && *right == Type::Turn => {
            "turn a direction first, as in `hero + (hero.heading + t)`"
        }
        Add | Subtract if is_place(left) => {
            "move a cell by a direction or an offset: `c + E`, `c + E * 2`, `c + (1, 2)`"
        }
        Add | Subtract if *left == Type::Dir => {
            "a direction takes `+` and a turn: `F`, `L`, `R` or `B`"
        }
        _ if is_place(left) || is_place(right) => "use the cell's `.row` or `.col`",
        _ if *left == Type::Symbol || *right == Type::Symbol => "read a digit with `int(...)`",
        _ => "this operator works on numbers",
    }
}
