//! Types operators, making each conversion explicit.

use super::board::unreduced;
use super::collection::list_op;
use super::node::{binary, placed, unary, value_of};
use super::typer::Typer;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::eval;
use crate::language::model::{
    Binary, Expr, ExprKind, Lattice, ListOp, Reduction, Scalar, Set, Type, Unary, Value,
};
use crate::language::syntax::ast::{self, BinaryOp, Spanned, UnaryOp};

/// Longer ranges of symbols are listed only if a move needs them.
const MAX_FOLDED_SYMBOLS: u32 = 4096;

/// A piece or a direction, as a cell to reckon with.
fn as_offset(lattice: Lattice, expr: Expr) -> Expr {
    let span = expr.span;
    if expr.ty == Type::Dir {
        unary(lattice, Unary::Offset, expr, Type::Cell, span)
    } else {
        placed(expr)
    }
}

impl<'a> Typer<'a> {
    pub fn unary(&mut self, op: UnaryOp, operand: &'a ast::Expr, span: Span) -> Expr {
        let lattice = self.rules.lattice;
        let operand = self.expr(operand);
        match (op, &operand.ty) {
            (UnaryOp::Not, _) => {
                unary(lattice, Unary::Not, self.fit(operand, &Type::Bool), Type::Bool, span)
            }
            (UnaryOp::Negate, Type::Never) => operand,
            (UnaryOp::Negate, Type::Cell) => self.reduced(
                unary(lattice, Unary::Negate, operand, Type::Cell, span),
                Reduction::OntoBoard,
            ),
            (UnaryOp::Negate, Type::Dir) => {
                let error =
                    Diagnostic::error(Code::WrongType, span, "a direction cannot be negated");
                self.fail(error.help("the opposite of `d` is `d + B`"))
            }
            (UnaryOp::Negate, _) => {
                unary(lattice, Unary::Negate, self.fit(operand, &Type::Int), Type::Int, span)
            }
        }
    }

    pub fn binary(&mut self, op: Spanned<BinaryOp>, left: Expr, right: Expr, span: Span) -> Expr {
        use BinaryOp::*;
        let lattice = self.rules.lattice;
        let condition = |kind| Expr { kind, ty: Type::Bool, span };
        if matches!(op.value, And | Or) {
            let left = Box::new(self.fit(left, &Type::Bool));
            let right = Box::new(self.fit(right, &Type::Bool));
            return condition(if op.value == And {
                ExprKind::And(left, right)
            } else {
                ExprKind::Or(left, right)
            });
        }
        // Such an operand has no value, so working it out is all that this can ever do.
        if left.ty == Type::Never || right.ty == Type::Never {
            return if left.ty == Type::Never { left } else { right };
        }
        let types = (left.ty.clone(), right.ty.clone());
        let spans = (left.span, right.span);
        let typed = match op.value {
            Equal | NotEqual => equal(lattice, placed(left), placed(right), span),
            Less | GreaterOrEqual => ordered(lattice, Binary::Less, left, right, span),
            Greater | LessOrEqual => ordered(lattice, Binary::Greater, left, right, span),
            In | NotIn => membership(placed(left), placed(right), span),
            Is => (types == (Type::Piece, Type::Piece))
                .then(|| binary(lattice, Binary::Equal, left, right, Type::Bool, span)),
            Range => range(left, right, span),
            Add | Subtract if left.ty.is_set() => combined(op.value, left, right, span),
            Add if left.ty.is_list() => (left.ty.join(&right.ty))
                .map(|ty| list_op(ListOp::Join, vec![left, right], ty, span)),
            Add => arithmetic(lattice, Binary::Add, left, right, span),
            Subtract => arithmetic(lattice, Binary::Subtract, left, right, span),
            Multiply => arithmetic(lattice, Binary::Multiply, left, right, span),
            Divide => arithmetic(lattice, Binary::Divide, left, right, span),
            Remainder => arithmetic(lattice, Binary::Remainder, left, right, span),
            And | Or => unreachable!("these were typed above"),
        };
        match typed {
            Some(typed) if matches!(op.value, NotEqual | GreaterOrEqual | LessOrEqual | NotIn) => {
                unary(lattice, Unary::Not, typed, Type::Bool, span)
            }
            Some(typed) => self.reduced(typed, Reduction::OntoBoard),
            None => self.misapplied(op, types, spans),
        }
    }

    /// Reports an operator that does not take operands of these types.
    fn misapplied(
        &mut self,
        op: Spanned<BinaryOp>,
        (left, right): (Type, Type),
        spans: (Span, Span),
    ) -> Expr {
        use BinaryOp::*;
        let is_place = |ty: &Type| matches!(ty, Type::Cell | Type::Piece);
        let a = self.describe(&left);
        let b = self.describe(&right);
        let message = match op.value {
            Add => format!("cannot add {b} to {a}"),
            Subtract => format!("cannot subtract {b} from {a}"),
            Multiply => format!("cannot multiply {a} by {b}"),
            Divide | Remainder => format!("cannot divide {a} by {b}"),
            In | NotIn => format!("cannot look for {a} in {b}"),
            Range => format!("cannot make a range from {a} to {b}"),
            Is => format!("`is` compares two pieces, not {a} and {b}"),
            _ => format!("cannot compare {a} with {b}"),
        };
        let help = match op.value {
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
            Equal | NotEqual | In | NotIn if is_place(&left) && *right.member() == Type::Symbol => {
                "read the cell's `.symbol`"
            }
            Equal | NotEqual => "both sides must have the same type",
            Is => "compare other values with `==`",
            In | NotIn if !right.is_collection() => {
                "the right side must be a set; compare single values with `==`"
            }
            In | NotIn => "the set must hold values of the left side's type",
            Range => "a range is of numbers, `1..6`, or of symbols, `'a'..'z'`",
            Add | Subtract if left.is_set() && !right.is_set() => {
                "put the member in braces: `{...}`"
            }
            Add | Subtract if left.is_set() => "both sets must hold the same type",
            Add if left == Type::Turn && right == Type::Dir => "write the direction first: `d + t`",
            Add if is_place(&left) && right == Type::Turn => {
                "turn a direction first, as in `hero + (hero.heading + t)`"
            }
            Add | Subtract if is_place(&left) => {
                "move a cell by a direction or an offset: `c + E`, `c + E * 2`, `c + (1, 2)`"
            }
            Add | Subtract if left == Type::Dir => {
                "a direction takes `+` and a turn: `F`, `L`, `R` or `B`"
            }
            _ if is_place(&left) || is_place(&right) => "use the cell's `.row` or `.col`",
            _ if left == Type::Symbol || right == Type::Symbol => "read a digit with `int(...)`",
            _ => "this operator works on numbers",
        };
        self.fail(
            Diagnostic::error(Code::WrongType, op.span, message)
                .related(spans.0, a)
                .related(spans.1, b)
                .help(help),
        )
    }
}

fn equal(lattice: Lattice, left: Expr, right: Expr, span: Span) -> Option<Expr> {
    Some(match left.ty.join(&right.ty)? {
        Type::List(_) => list_op(ListOp::Same, vec![left, right], Type::Bool, span),
        Type::Set(_) => {
            Expr { kind: ExprKind::SameSet(Box::new(left), Box::new(right)), ty: Type::Bool, span }
        }
        _ => binary(lattice, Binary::Equal, left, right, Type::Bool, span),
    })
}

fn ordered(lattice: Lattice, op: Binary, left: Expr, right: Expr, span: Span) -> Option<Expr> {
    matches!(left.ty.join(&right.ty)?, Type::Int | Type::Symbol | Type::Enum(_))
        .then(|| binary(lattice, op, left, right, Type::Bool, span))
}

fn membership(member: Expr, set: Expr, span: Span) -> Option<Expr> {
    let fits = !member.ty.is_collection()
        && set.ty.is_collection()
        && set.ty.member().join(&member.ty).is_some();
    fits.then(|| Expr {
        kind: ExprKind::In { member: Box::new(member), set: Box::new(set) },
        ty: Type::Bool,
        span,
    })
}

fn range(first: Expr, last: Expr, span: Span) -> Option<Expr> {
    let member = first
        .ty
        .join(&last.ty)
        .filter(|ty| matches!(ty, Type::Int | Type::Symbol))?;
    let set = match value_of(&first).zip(value_of(&last)) {
        Some((Scalar::Int(first), Scalar::Int(last))) => Some(Set::ints(first, last)),
        Some((Scalar::Symbol(first), Scalar::Symbol(last)))
            if first.number().abs_diff(last.number()) < MAX_FOLDED_SYMBOLS =>
        {
            eval::symbol_range(first, last).ok()
        }
        _ => None,
    };
    let kind = set.map_or(ExprKind::Range(Box::new(first), Box::new(last)), |set| {
        ExprKind::Constant(Value::Set(set))
    });
    Some(Expr { kind, ty: Type::set_of(member), span })
}

/// The union or the difference of two sets.
fn combined(op: BinaryOp, left: Expr, right: Expr, span: Span) -> Option<Expr> {
    let (left, right) = if left.ty.join(&right.ty).is_some() {
        (left, right)
    } else {
        (placed(left), placed(right))
    };
    let ty = left.ty.join(&right.ty)?;
    let combine = if op == BinaryOp::Add { ExprKind::Union } else { ExprKind::Difference };
    Some(Expr { kind: combine(Box::new(left), Box::new(right)), ty, span })
}

fn arithmetic(lattice: Lattice, op: Binary, left: Expr, right: Expr, span: Span) -> Option<Expr> {
    use Type::{Cell, Dir, Int, Piece, Turn};
    Some(match (op, &left.ty, &right.ty) {
        (_, Int, Int) => binary(lattice, op, left, right, Int, span),
        (Binary::Add, Dir, Turn) => binary(lattice, Binary::Turned, left, right, Dir, span),
        // Reducing the sum reduces its parts.
        (Binary::Add | Binary::Subtract, Cell | Piece, Cell | Piece | Dir) => {
            let [left, right] = [left, right].map(|part| unreduced(as_offset(lattice, part)));
            binary(lattice, op, left, right, Cell, span)
        }
        (Binary::Multiply, Cell | Piece | Dir, Int)
        | (Binary::Multiply, Int, Cell | Piece | Dir) => {
            binary(lattice, op, as_offset(lattice, left), as_offset(lattice, right), Cell, span)
        }
        _ => return None,
    })
}
