//! Types operators, making each conversion explicit.
//!
//! The typed tree has fewer operators than the language: `!=`, `<=`, `>=` and `not in` are the
//! negations of others.

use super::operator_error::OperandType;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::typing::node::{
    binary, list_op, pieces_to_cells, unary, unreduced, value_of,
};
use crate::language::check::typing::typer::Typer;
use crate::language::eval;
use crate::language::model::{
    Binary, Expr, ExprKind, Lattice, ListOp, Reduction, Scalar, Set, Type, Unary, Value,
};
use crate::language::syntax::ast::{self, BinaryOp, Spanned, UnaryOp};

/// A range of symbols is listed at once only if it is shorter than this. A longer one takes time
/// and room, so it is left until a move needs it.
const MAX_FOLDED_SYMBOLS: u32 = 4096;

impl<'a> Typer<'a> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: &'a ast::Expr, span: Span) -> Expr {
        let lattice = self.rules.lattice;
        let operand = self.expr(operand);
        match (op, &operand.ty) {
            (UnaryOp::Not, _) => {
                let operand = self.fit(operand, &Type::Bool);
                unary(lattice, Unary::Not, operand, Type::Bool, span)
            }
            (UnaryOp::Negate, Type::Never) => operand,
            (UnaryOp::Negate, Type::Cell) => {
                let negated = unary(lattice, Unary::Negate, operand, Type::Cell, span);
                self.reduced(negated, Reduction::OntoBoard)
            }
            (UnaryOp::Negate, Type::Dir) => {
                let error =
                    Diagnostic::error(Code::WrongType, span, "a direction cannot be negated");
                self.fail(error.help("the opposite of `d` is `d + B`"))
            }
            (UnaryOp::Negate, _) => {
                let operand = self.fit(operand, &Type::Int);
                unary(lattice, Unary::Negate, operand, Type::Int, span)
            }
        }
    }

    pub fn binary(&mut self, op: Spanned<BinaryOp>, left: Expr, right: Expr, span: Span) -> Expr {
        if matches!(op.value, BinaryOp::And | BinaryOp::Or) {
            let left = Box::new(self.fit(left, &Type::Bool));
            let right = Box::new(self.fit(right, &Type::Bool));
            let connect = if op.value == BinaryOp::And { ExprKind::And } else { ExprKind::Or };
            return Expr { kind: connect(left, right), ty: Type::Bool, span };
        }
        // Such an operand has no value, so working it out is all that this can ever do.
        if left.ty == Type::Never {
            return left;
        }
        if right.ty == Type::Never {
            return right;
        }
        let left_type = OperandType::of(&left);
        let right_type = OperandType::of(&right);
        match operation(self.rules.lattice, op.value, left, right, span) {
            Some(typed) => self.reduced(typed, Reduction::OntoBoard),
            None => self.fail(self.misapplied(op, &left_type, &right_type)),
        }
    }
}

/// Applies any operator but `and` and `or`. Here and below, `None` says that it does not take
/// operands of these types.
fn operation(lattice: Lattice, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Option<Expr> {
    use BinaryOp::*;
    let not = |condition| unary(lattice, Unary::Not, condition, Type::Bool, span);
    match op {
        Equal => equal(lattice, left, right, span),
        NotEqual => equal(lattice, left, right, span).map(not),
        Less => ordered(lattice, Binary::Less, left, right, span),
        GreaterOrEqual => ordered(lattice, Binary::Less, left, right, span).map(not),
        Greater => ordered(lattice, Binary::Greater, left, right, span),
        LessOrEqual => ordered(lattice, Binary::Greater, left, right, span).map(not),
        In => membership(left, right, span),
        NotIn => membership(left, right, span).map(not),
        Is if left.ty == Type::Piece && right.ty == Type::Piece => {
            Some(binary(lattice, Binary::Equal, left, right, Type::Bool, span))
        }
        Is => None,
        Range => range(left, right, span),
        Add | Subtract if left.ty.is_set() => union_or_difference(op, left, right, span),
        Add if left.ty.is_list() => {
            let ty = left.ty.join(&right.ty)?;
            Some(list_op(ListOp::Join, vec![left, right], ty, span))
        }
        Add => arithmetic(lattice, Binary::Add, left, right, span),
        Subtract => arithmetic(lattice, Binary::Subtract, left, right, span),
        Multiply => arithmetic(lattice, Binary::Multiply, left, right, span),
        Divide => arithmetic(lattice, Binary::Divide, left, right, span),
        Remainder => arithmetic(lattice, Binary::Remainder, left, right, span),
        And | Or => unreachable!("these are typed apart"),
    }
}

/// Pieces are equal if they stand on one cell.
fn equal(lattice: Lattice, left: Expr, right: Expr, span: Span) -> Option<Expr> {
    let left = pieces_to_cells(left);
    let right = pieces_to_cells(right);
    Some(match left.ty.join(&right.ty)? {
        Type::List(_) => list_op(ListOp::Same, vec![left, right], Type::Bool, span),
        Type::Set(_) => {
            Expr { kind: ExprKind::SameSet(Box::new(left), Box::new(right)), ty: Type::Bool, span }
        }
        _ => binary(lattice, Binary::Equal, left, right, Type::Bool, span),
    })
}

fn ordered(lattice: Lattice, op: Binary, left: Expr, right: Expr, span: Span) -> Option<Expr> {
    match left.ty.join(&right.ty)? {
        Type::Int | Type::Symbol | Type::Enum(_) => {
            Some(binary(lattice, op, left, right, Type::Bool, span))
        }
        _ => None,
    }
}

fn membership(member: Expr, set: Expr, span: Span) -> Option<Expr> {
    let member = Box::new(pieces_to_cells(member));
    let set = Box::new(pieces_to_cells(set));
    if member.ty.is_collection()
        || !set.ty.is_collection()
        || set.ty.member().join(&member.ty).is_none()
    {
        return None;
    }
    Some(Expr { kind: ExprKind::In { member, set }, ty: Type::Bool, span })
}

fn range(first: Expr, last: Expr, span: Span) -> Option<Expr> {
    let member = first.ty.join(&last.ty)?;
    if !matches!(member, Type::Int | Type::Symbol) {
        return None;
    }
    let kind = match constant_range(&first, &last) {
        Some(set) => ExprKind::Constant(Value::Set(set)),
        None => ExprKind::Range(Box::new(first), Box::new(last)),
    };
    Some(Expr { kind, ty: Type::set_of(member), span })
}

/// The members of a range, if they can be had at once.
fn constant_range(first: &Expr, last: &Expr) -> Option<Set> {
    match (value_of(first)?, value_of(last)?) {
        (Scalar::Int(first), Scalar::Int(last)) => Some(Set::ints(first, last)),
        (Scalar::Symbol(first), Scalar::Symbol(last))
            if first.number().abs_diff(last.number()) < MAX_FOLDED_SYMBOLS =>
        {
            eval::symbol_range(first, last).ok()
        }
        _ => None,
    }
}

fn union_or_difference(op: BinaryOp, mut left: Expr, mut right: Expr, span: Span) -> Option<Expr> {
    // Two sets of pieces stay so, but beside cells they become cells.
    if left.ty.join(&right.ty).is_none() {
        left = pieces_to_cells(left);
        right = pieces_to_cells(right);
    }
    let ty = left.ty.join(&right.ty)?;
    let combine = if op == BinaryOp::Add { ExprKind::Union } else { ExprKind::Difference };
    Some(Expr { kind: combine(Box::new(left), Box::new(right)), ty, span })
}

fn arithmetic(lattice: Lattice, op: Binary, left: Expr, right: Expr, span: Span) -> Option<Expr> {
    use Type::{Cell, Dir, Int, Piece, Turn};
    Some(match (op, &left.ty, &right.ty) {
        (_, Int, Int) => binary(lattice, op, left, right, Int, span),
        (Binary::Add, Dir, Turn) => binary(lattice, Binary::Turned, left, right, Dir, span),
        // The sum is brought onto the board as a whole, so its parts need not be.
        (Binary::Add | Binary::Subtract, Cell | Piece, Cell | Piece | Dir) => {
            let left = unreduced(as_offset(lattice, left));
            let right = unreduced(as_offset(lattice, right));
            binary(lattice, op, left, right, Cell, span)
        }
        (Binary::Multiply, Cell | Piece | Dir, Int)
        | (Binary::Multiply, Int, Cell | Piece | Dir) => {
            binary(lattice, op, as_offset(lattice, left), as_offset(lattice, right), Cell, span)
        }
        _ => return None,
    })
}

/// Converts a piece or a direction to a cell to reckon with.
fn as_offset(lattice: Lattice, expr: Expr) -> Expr {
    let span = expr.span;
    if expr.ty == Type::Dir {
        unary(lattice, Unary::Offset, expr, Type::Cell, span)
    } else {
        pieces_to_cells(expr)
    }
}
