//! Fits a value to the type that is wanted, or says why it does not fit.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::typing::node::pieces_to_cells;
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Expr, ExprKind, Scalar, Turn, Type, Value};
use crate::language::syntax::ast;

impl<'a> Typer<'a> {
    /// Types an expression, and fits it to what is wanted.
    pub fn typed(&mut self, expr: &'a ast::Expr, wanted: &Type) -> Expr {
        let expr = self.expr(expr);
        self.fit(expr, wanted)
    }

    /// Converts pieces to their cells where cells are wanted. Gives poison, with an error, for a
    /// value of any other type than the wanted one.
    pub fn fit(&mut self, mut expr: Expr, wanted: &Type) -> Expr {
        let found = expr.ty.clone();
        if *wanted.member() == Type::Cell {
            expr = pieces_to_cells(expr);
        }
        if expr.ty.join(wanted).is_some() {
            return expr;
        }
        let wanted_words = self.describe(wanted);
        let found_words = self.describe(&found);
        let help = match self.how_to_convert(&expr, &found, wanted) {
            Some(help) => help.to_owned(),
            None => format!("write {wanted_words} here"),
        };
        let message = format!("expected {wanted_words}, found {found_words}");
        let error = Diagnostic::error(Code::WrongType, expr.span, message);
        self.fail(error.label(format!("this is {found_words}")).help(help))
    }

    /// Brings values that stand side by side to one type, and gives that type too. Pieces become
    /// cells beside cells.
    pub fn unify(&mut self, exprs: Vec<Expr>) -> (Vec<Expr>, Type) {
        let has_cells = exprs.iter().any(|expr| *expr.ty.member() == Type::Cell);
        let mut common = Type::Never;
        let mut fitted = Vec::with_capacity(exprs.len());
        for expr in exprs {
            let expr = if has_cells { pieces_to_cells(expr) } else { expr };
            let expr = self.fit(expr, &common);
            common = common.join(&expr.ty).unwrap_or(common);
            fitted.push(expr);
        }
        (fitted, common)
    }

    /// Advice for one who wrote `expr`, of the type `found`. The first arm that applies is the
    /// best.
    fn how_to_convert(&self, expr: &Expr, found: &Type, wanted: &Type) -> Option<&'static str> {
        Some(match (wanted, found) {
            (Type::Bool, Type::Int) => "compare it with something, as in `... > 0`",
            (Type::Bool, Type::Set(_) | Type::List(_)) => {
                "ask whether something is in it, as in `hero in ...`"
            }
            (Type::Bool, _) => "compare it with something, as in `... == ...`",
            (Type::Int, Type::Bool) => "write `if ... then 1 else 0`",
            (Type::Int, Type::Symbol) => "read a digit with `int(...)`",
            (Type::Int, Type::Cell | Type::Piece) => "take its `.row` or its `.col`",
            (Type::Int, Type::Set(_) | Type::List(_)) => "take its size with `count(...)`",
            (Type::Dir, Type::Turn) => match expr.kind {
                ExprKind::Constant(Value::Scalar(Scalar::Turn(Turn::L | Turn::R))) => {
                    "left and right on the board are `W` and `E`; to turn, write `hero.heading + L`"
                }
                _ => "add the turn to a direction, as in `hero.heading + t`",
            },
            (Type::Dir, _) if self.rules.lattice.is_hex() => {
                "the directions are `NE`, `E`, `SE`, `SW`, `W` and `NW`"
            }
            (Type::Dir, _) => "the directions are `N`, `E`, `S` and `W`",
            (Type::Cell, Type::Link) => "take its `.from` or its `.to`",
            (Type::Symbol, Type::Int) => "spell a number with `symbol(...)`",
            (Type::List(_), Type::Set(_)) => "a list is written `[1, 2]`, or `[x for x in ...]`",
            (Type::Set(_), Type::List(_)) => "a set is written `{1, 2}`, or `{x for x in ...}`",
            (Type::List(member), found) if !found.is_list() && **member != Type::Never => {
                "put it in square brackets: `[...]`"
            }
            (wanted, Type::List(member)) if **member == *wanted => "pick one by its place: `xs[1]`",
            (Type::Cell, Type::Dir) => "add the direction to a cell, as in `hero + N`",
            (Type::Cell, Type::Symbol) => {
                "tag that tile, as in `tile 'X' is exit`; or read a cell's `.symbol`"
            }
            (Type::Cell | Type::Piece, Type::Set(_)) => {
                "pick one with `first(x in ...: ...)`, or go through them with `for`"
            }
            (Type::Cell, _) => "a cell is written `(row, column)`",
            (Type::Piece, _) => "name something declared with `piece`, or a member of a group",
            (Type::Set(_), found) if !found.is_set() => "put it in braces: `{...}`",
            _ => return None,
        })
    }
}
