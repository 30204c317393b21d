//! Types calls of built-in functions, and the arguments of any call.

use super::board::unreduced;
use super::node::{applied, binary, placed, poison, unary, value_of};
use super::typer::{Global, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span, counted};
use crate::language::check::builtin::{BuiltIn, Meaning, Role};
use crate::language::check::mention::NameKind;
use crate::language::model::{Binary, Cell, Expr, ExprKind, Reduction, Scalar, Set, Type, Unary};
use crate::language::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    pub fn call(&mut self, callee: &Word, args: &'a [ast::Expr], span: Span) -> Expr {
        let name = callee.text.as_str();
        let global = self.declared(name);
        if let Some((Global::Def(def), declared)) = global {
            let call = self.call_def(def, args, span);
            self.refer(callee.span, NameKind::Def, declared, Some(&call.ty));
            return call;
        }
        // In an attribute's value, `symbol` hides nothing.
        let local = self
            .local(name)
            .filter(|&index| index > 0 || !self.frame.is_attribute);
        let declared = (local.map(|index| (NameKind::Local, self.frame.locals[index].span)))
            .or(global.map(|(global, at)| (global.kind(), at)));
        let is_hidden = |built_in: &BuiltIn| built_in.yields && declared.is_some();
        if !BuiltIn::find(Role::CALLED, name).is_some_and(is_hidden)
            && let Some(built_in) = self.built_in(Role::CALLED, name, callee.span)
        {
            return self.call_built_in(built_in, args, span);
        }
        match declared {
            Some((kind, declared)) => {
                let message = format!("`{name}` is {}, and cannot be called", kind.with_article());
                let error = Diagnostic::error(Code::WrongArguments, callee.span, message)
                    .related(declared, "declared here");
                self.fail(error.help(match kind {
                    _ if BuiltIn::find(Role::CALLED, name).is_some() => {
                        format!("it hides the built-in `{name}`; give it another name")
                    }
                    NameKind::Tag => format!("write `... in {name}` to test a cell"),
                    _ => "leave out the brackets, or put a blank before them".into(),
                }))
            }
            None => {
                for arg in args.iter() {
                    drop(self.expr(arg));
                }
                self.unknown(
                    name,
                    callee.span,
                    Role::CALLED,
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
        for arg in args.iter() {
            drop(self.expr(arg));
        }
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

    fn call_built_in(&mut self, built_in: &BuiltIn, args: &'a [ast::Expr], span: Span) -> Expr {
        let BuiltIn { name, params, .. } = built_in;
        // `count` and `first` are functions too, of a set or a list.
        let takes_members = matches!(&params[..], [only] if *only == Type::set_of(Type::Never));
        if built_in.role == Role::Function && !takes_members {
            let args = self.arguments(name, args, params, span, None);
            return args.map_or(poison(span), |args| self.apply(built_in, args, span));
        }
        // Any other call of those was most likely meant as the quantifier.
        if let ([members], true) = (args, takes_members) {
            let members = self.expr(members);
            if members.ty != Type::Bool {
                let members =
                    if members.ty.is_list() { members } else { self.fit(members, &params[0]) };
                return self.apply(built_in, vec![members], span);
            }
        }
        let message = format!("`{name}` takes a name, a domain and a condition");
        self.fail(
            Diagnostic::error(Code::WrongArguments, span, message)
                .help(format!("write it like `{name}(b in boxes: b in target)`")),
        )
    }

    /// With arguments that fit its parameters.
    fn apply(&mut self, built_in: &BuiltIn, mut args: Vec<Expr>, span: Span) -> Expr {
        let lattice = self.rules.lattice;
        match built_in.meaning {
            Meaning::Next => return self.next(args.remove(0), span),
            Meaning::Binary(Binary::Distance) if self.rules.wrap.joins_edges() => {
                let to = unreduced(placed(args.remove(1)));
                let from = unreduced(placed(args.remove(0)));
                let way = binary(lattice, Binary::Subtract, to, from, Type::Cell, span);
                let origin = Expr::constant(Scalar::Cell(Cell::default()), Type::Cell, span);
                args = vec![origin, self.reduced(way, Reduction::Shortest)];
            }
            _ => {}
        }
        let call = applied(lattice, built_in, args, span);
        if let ExprKind::CanStep { dir, .. } = &call.kind {
            self.lint_can_step(dir, span);
        }
        call
    }

    fn next(&mut self, value: Expr, span: Span) -> Expr {
        let op = match value.ty {
            Type::Never => return value,
            Type::Dir => Unary::NextDir,
            Type::Enum(number) => Unary::NextValue(self.rules.enums[number].values.len() as u32),
            _ => {
                let found = self.describe(&value.ty);
                let message =
                    format!("`next` takes a direction or an enum's value, and this is {found}");
                let error = Diagnostic::error(Code::WrongType, value.span, message);
                return self.fail(error.help("for a number that goes round, write `(n + 1) % 4`"));
            }
        };
        let ty = value.ty.clone();
        unary(self.rules.lattice, op, value, ty, span)
    }

    fn lint_can_step(&mut self, dir: &Expr, span: Span) {
        let lattice = self.rules.lattice;
        let ways: Vec<Scalar> = match dir.kind {
            ExprKind::Local(local) => {
                self.frame.locals[local].values.iter().flat_map(Set::iter).collect()
            }
            _ => value_of(dir).into_iter().collect(),
        };
        let is_foreign =
            |way: &Scalar| matches!(*way, Scalar::Dir(way) if !lattice.directions().has(way));
        let Some(&Scalar::Dir(way)) = ways.first().filter(|_| ways.iter().all(is_foreign)) else {
            return self.findings.clear(span);
        };
        self.findings.suspect(span, || {
            let ways = lattice.directions_in_words();
            let help = format!("for diagonal steps, declare `board diagonal`; for a jump, test `hero + {way} not in wall`");
            let message = format!("a step goes {ways}, so this is always false");
            Diagnostic::warning(Code::AlwaysFalse, span, message).help(help)
        });
    }
}
