//! Fits a value to the type that is wanted, or says why it does not fit.

use super::node::placed;
use super::typer::Typer;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::model::{Expr, ExprKind, Scalar, Turn, Type, Value};
use crate::language::syntax::ast;

impl<'a> Typer<'a> {
    /// Types an expression, and fits it to what is wanted.
    pub fn typed(&mut self, expr: &'a ast::Expr, wanted: &Type) -> Expr {
        let expr = self.expr(expr);
        self.fit(expr, wanted)
    }

    pub fn fit(&mut self, expr: Expr, wanted: &Type) -> Expr {
        let found = expr.ty.clone();
        let expr = if *wanted.member() == Type::Cell { placed(expr) } else { expr };
        if expr.ty.join(wanted).is_some() {
            return expr;
        }
        let wanted_words = self.describe(wanted);
        let found_words = self.describe(&found);
        let help = match (wanted, &found) {
            (Type::Bool, Type::Int) => "compare it with something, as in `... > 0`".into(),
            (Type::Bool, Type::Set(_) | Type::List(_)) => {
                "ask whether something is in it, as in `hero in ...`".into()
            }
            (Type::Bool, _) => "compare it with something, as in `... == ...`".into(),
            (Type::Int, Type::Bool) => "write `if ... then 1 else 0`".into(),
            (Type::Int, Type::Symbol) => "read a digit with `int(...)`".into(),
            (Type::Int, Type::Cell | Type::Piece) => "take its `.row` or its `.col`".into(),
            (Type::Int, Type::Set(_) | Type::List(_)) => "take its size with `count(...)`".into(),
            (Type::Dir, Type::Turn) => match expr.kind {
                ExprKind::Constant(Value::Scalar(Scalar::Turn(Turn::L | Turn::R))) => {
                    "left and right on the board are `W` and `E`; to turn, write `hero.heading + L`"
                        .into()
                }
                _ => "add the turn to a direction, as in `hero.heading + t`".into(),
            },
            (Type::Dir, _) if self.rules.lattice.is_hex() => {
                "the directions are `NE`, `E`, `SE`, `SW`, `W` and `NW`".into()
            }
            (Type::Dir, _) => "the directions are `N`, `E`, `S` and `W`".into(),
            (Type::Cell, Type::Link) => "take its `.from` or its `.to`".into(),
            (Type::Symbol, Type::Int) => "spell a number with `symbol(...)`".into(),
            (Type::List(_), Type::Set(_)) => {
                "a list is written `[1, 2]`, or `[x for x in ...]`".into()
            }
            (Type::Set(_), Type::List(_)) => {
                "a set is written `{1, 2}`, or `{x for x in ...}`".into()
            }
            (Type::List(member), found) if !found.is_list() && **member != Type::Never => {
                "put it in square brackets: `[...]`".into()
            }
            (wanted, Type::List(member)) if **member == *wanted => {
                "pick one by its place: `xs[1]`".into()
            }
            (Type::Cell, Type::Dir) => "add the direction to a cell, as in `hero + N`".into(),
            (Type::Cell, Type::Symbol) => {
                "tag that tile, as in `tile 'X' is exit`; or read a cell's `.symbol`".into()
            }
            (Type::Cell | Type::Piece, Type::Set(_)) => {
                "pick one with `first(x in ...: ...)`, or go through them with `for`".into()
            }
            (Type::Cell, _) => "a cell is written `(row, column)`".into(),
            (Type::Piece, _) => {
                "name something declared with `piece`, or a member of a group".into()
            }
            (Type::Set(_), found) if !found.is_set() => "put it in braces: `{...}`".into(),
            _ => format!("write {wanted_words} here"),
        };
        let message = format!("expected {wanted_words}, found {found_words}");
        self.fail(
            Diagnostic::error(Code::WrongType, expr.span, message)
                .label(format!("this is {found_words}"))
                .help(help),
        )
    }

    /// Brings values that stand side by side to one type: pieces become cells beside cells.
    pub fn unify(&mut self, exprs: Vec<Expr>) -> (Vec<Expr>, Type) {
        let has_cells = exprs.iter().any(|expr| *expr.ty.member() == Type::Cell);
        let mut common = Type::Never;
        let mut fitted = Vec::with_capacity(exprs.len());
        for expr in exprs {
            let expr = self.fit(if has_cells { placed(expr) } else { expr }, &common);
            common = common.join(&expr.ty).unwrap_or(common);
            fitted.push(expr);
        }
        (fitted, common)
    }
}
