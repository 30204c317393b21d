//! Types calls of built-in functions, and the arguments of any call.

use super::operator::{binary, unary};
use super::scope::{Global, Typer, article, poison};
use crate::diagnostic::{Code, Diagnostic, Span, counted};
use crate::model::{Binary, Expr, ExprKind, Type, Unary};
use crate::syntax::ast::{self, Word};

pub const FUNCTIONS: [&str; 14] = [
    "abs", "sign", "min", "max", "distance", "int", "lower", "upper", "can_step", "reach", "count",
    "any", "all", "first",
];

impl<'a> Typer<'a> {
    pub fn call(&mut self, callee: &Word, args: &'a [ast::Expr], span: Span) -> Expr {
        let name = callee.text.as_str();
        match self.globals.get(name).copied() {
            Some((Global::Def(def), declared)) => {
                let call = self.call_def(def, args, span);
                self.refer(callee.span, declared, "def", name, Some(&call.ty));
                call
            }
            _ if FUNCTIONS.contains(&name) => self.built_in(callee, args, span),
            Some((global, declared)) => {
                let message =
                    format!("`{name}` is {}, and cannot be called", article(global.kind()));
                let error = Diagnostic::error(Code::WrongArguments, callee.span, message)
                    .related(declared, "declared here");
                self.fail(error.help(match global {
                    Global::Tag(_) => format!("write `... in {name}` to test a cell"),
                    _ => "leave out the brackets, or put a blank before them".into(),
                }))
            }
            None => {
                args.iter().for_each(|arg| drop(self.expr(arg)));
                self.unknown(
                    name,
                    callee.span,
                    &FUNCTIONS,
                    format!("declare it, as in `def {name}(n: int) = ...`"),
                )
            }
        }
    }

    /// `None` if their number is wrong. `declared` is where the parameters are.
    pub fn arguments(
        &mut self,
        name: &str,
        args: &'a [ast::Expr],
        params: &[Type],
        span: Span,
        declared: Option<Span>,
    ) -> Option<Vec<Expr>> {
        if args.len() == params.len() {
            return Some(args.iter().zip(params).map(|(arg, ty)| self.typed(arg, ty)).collect());
        }
        args.iter().for_each(|arg| drop(self.expr(arg)));
        let message = format!(
            "`{name}` takes {}, but is given {}",
            counted(params.len(), "argument"),
            args.len()
        );
        let wanted: Vec<String> = params.iter().map(|ty| self.describe(ty)).collect();
        let mut error = Diagnostic::error(Code::WrongArguments, span, message)
            .help(format!("write `{name}({})`", wanted.join(", ")));
        if let Some(declared) = declared {
            error = error.related(declared, "declared here");
        }
        self.report(error);
        None
    }

    fn built_in(&mut self, callee: &Word, args: &'a [ast::Expr], span: Span) -> Expr {
        use Type::{Bool, Cell, Dir, Int, Piece, Symbol};
        let name = callee.text.as_str();
        if let ("count", [set]) = (name, args) {
            let set = self.expr(set);
            if set.ty != Bool {
                let set = self.fit(set, &Type::set_of(Type::Never));
                return Expr { kind: ExprKind::Size(Box::new(set)), ty: Int, span };
            }
        }
        let params: &[Type] = match name {
            "abs" | "sign" => &[Int],
            "min" | "max" => &[Int, Int],
            "distance" => &[Cell, Cell],
            "int" | "lower" | "upper" => &[Symbol],
            "can_step" => &[Piece, Dir],
            "reach" => &[Piece],
            _ => {
                let error = Diagnostic::error(
                    Code::WrongArguments,
                    span,
                    format!("`{name}` takes a name, a domain and a condition"),
                );
                return self
                    .fail(error.help(format!("write it like `{name}(b in boxes: b in target)`")));
            }
        };
        let Some(args) = self.arguments(name, args, params, span, None) else {
            return poison(span);
        };
        let mut args = args.into_iter();
        let mut next = || args.next().expect("the arguments were counted");
        match name {
            "abs" => unary(Unary::Abs, next(), Int, span),
            "sign" => unary(Unary::Sign, next(), Int, span),
            "int" => unary(Unary::Number, next(), Int, span),
            "lower" => unary(Unary::Lower, next(), Symbol, span),
            "upper" => unary(Unary::Upper, next(), Symbol, span),
            "min" => binary(Binary::Min, next(), next(), Int, span),
            "max" => binary(Binary::Max, next(), next(), Int, span),
            "distance" => binary(Binary::Distance, next(), next(), Int, span),
            "can_step" => Expr {
                kind: ExprKind::CanStep { piece: Box::new(next()), dir: Box::new(next()) },
                ty: Bool,
                span,
            },
            _ => Expr { kind: ExprKind::Reach(Box::new(next())), ty: Type::set_of(Cell), span },
        }
    }
}
