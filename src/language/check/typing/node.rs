//! Makes typed expressions, and folds those that are constant.

use crate::base::diagnostic::Span;
use crate::language::check::builtin::{BuiltIn, Meaning};
use crate::language::eval;
use crate::language::model::{
    Binary, Expr, ExprKind, Field, Lattice, ListOp, Name, Reduction, Scalar, Type, Unary, Value,
};
use crate::language::syntax::ast::{Collection, Word};

/// Stands for what failed to check, and fits anywhere.
pub fn poison(span: Span) -> Expr {
    Expr::constant(Scalar::Bool(false), Type::Never, span)
}

pub fn name_of(word: &Word) -> Name {
    Name { text: word.text.clone(), span: word.span }
}

/// The value of a constant scalar. Poison has none.
pub fn value_of(expr: &Expr) -> Option<Scalar> {
    match expr.kind {
        ExprKind::Constant(Value::Scalar(value)) if expr.ty != Type::Never => Some(value),
        _ => None,
    }
}

/// Applies an operator, at once if the operand is constant. If that is an error it is left to the
/// evaluator, since the expression may never be reached.
pub fn unary(lattice: Lattice, op: Unary, operand: Expr, ty: Type, span: Span) -> Expr {
    if let Some(operand) = value_of(&operand)
        && let Ok(value) = eval::unary(lattice, op, operand)
    {
        return Expr::constant(value, ty, span);
    }
    Expr { kind: ExprKind::Unary(op, Box::new(operand)), ty, span }
}

/// Does the same as `unary`, for two operands.
pub fn binary(lattice: Lattice, op: Binary, left: Expr, right: Expr, ty: Type, span: Span) -> Expr {
    if let Some(left) = value_of(&left)
        && let Some(right) = value_of(&right)
        && let Ok(value) = eval::binary(lattice, op, left, right)
    {
        return Expr::constant(value, ty, span);
    }
    Expr { kind: ExprKind::Binary(op, Box::new(left), Box::new(right)), ty, span }
}

pub fn list_op(op: ListOp, operands: Vec<Expr>, ty: Type, span: Span) -> Expr {
    Expr { kind: ExprKind::List(op, operands), ty, span }
}

/// The type of a set or a list of `member`, or else `member` itself.
pub fn collection_type(collection: Option<Collection>, member: Type) -> Type {
    match collection {
        Some(Collection::Set) => Type::set_of(member),
        Some(Collection::List) => Type::list_of(member),
        None => member,
    }
}

/// Converts a piece to the cell where it stands, and a set of pieces to those cells. Anything else
/// stays as it is.
pub fn pieces_to_cells(expr: Expr) -> Expr {
    let span = expr.span;
    match (&expr.ty, expr.ty.member()) {
        (Type::Piece, _) => {
            Expr { kind: ExprKind::Field(Field::Cell, Box::new(expr)), ty: Type::Cell, span }
        }
        (_, Type::Piece) => {
            Expr { kind: ExprKind::PlacesOf(Box::new(expr)), ty: Type::set_of(Type::Cell), span }
        }
        _ => expr,
    }
}

/// A cell as it was worked out, before joined edges brought it onto the board.
pub fn unreduced(cell: Expr) -> Expr {
    match cell.kind {
        ExprKind::Reduce(Reduction::OntoBoard, inner) => *inner,
        _ => cell,
    }
}

/// Applies a built-in to arguments that already fit its parameters.
pub fn applied(
    lattice: Lattice,
    built_in: &BuiltIn,
    args: impl IntoIterator<Item = Expr>,
    span: Span,
) -> Expr {
    let mut args = args.into_iter().peekable();
    let ty = match (built_in.result.member(), args.peek()) {
        (Type::Never, Some(first)) => built_in.result.with_member(first.ty.member().clone()),
        _ => built_in.result.clone(),
    };
    let mut next = || args.next().expect("the arguments were counted");
    let kind = match built_in.meaning {
        Meaning::Unary(op) => return unary(lattice, op, next(), ty, span),
        Meaning::Binary(op) => return binary(lattice, op, next(), next(), ty, span),
        Meaning::Leaf(node) => node(lattice),
        Meaning::OfOne(node) => node(next().into()),
        Meaning::OfTwo(node) => node(next().into(), next().into()),
        Meaning::Quantifier(_) | Meaning::Next | Meaning::Region | Meaning::Type => {
            unreachable!("these are typed apart")
        }
    };
    Expr { kind, ty, span }
}
