//! Types calls in expressions, and the arguments of any call.

use crate::base::diagnostic::{Code, Diagnostic, Span, counted};
use crate::language::check::builtin::{BuiltIn, Meaning, Role};
use crate::language::check::mention::NameKind;
use crate::language::check::typing::node::{
    applied, binary, pieces_to_cells, poison, unary, unreduced, value_of,
};
use crate::language::check::typing::typer::{Global, GlobalDecl, Typer};
use crate::language::model::{Binary, Cell, Expr, ExprKind, Reduction, Scalar, Set, Type, Unary};
use crate::language::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    /// Types a call of a def, or else of a built-in function.
    pub(super) fn call(&mut self, callee: &Word, args: &'a [ast::Expr], span: Span) -> Expr {
        let name = callee.text.as_str();
        if let Some(GlobalDecl { global: Global::Def(def), at }) = self.declared(name) {
            let call = self.call_def(def, args, span);
            self.refer(callee.span, NameKind::Def, at, Some(&call.ty));
            return call;
        }
        let declared = self.declared_as_callee(name);
        if let Some(built_in) = BuiltIn::find(Role::CALLED, name)
            && !(built_in.can_be_hidden && declared.is_some())
        {
            self.refer_to_built_in(callee.span, built_in);
            return self.call_built_in(built_in, args, span);
        }
        if let Some((kind, at)) = declared {
            return self.fail(not_callable(callee, kind, at));
        }
        self.check_unused_arguments(args);
        let help = format!("declare it, as in `def {name}(n: int) = ...`");
        self.unknown(name, callee.span, Role::CALLED, help)
    }

    /// What the program itself declares under a name that is called, and where.
    fn declared_as_callee(&self, name: &str) -> Option<(NameKind, Span)> {
        match self.local(name) {
            // In an attribute's value, the local `symbol` does not hide the function.
            Some(0) if self.frame.is_attribute => {}
            Some(index) => return Some((NameKind::Local, self.frame.locals[index].span)),
            None => {}
        }
        let GlobalDecl { global, at } = self.declared(name)?;
        Some((global.kind(), at))
    }

    /// Types the arguments of a call that has an error, for the errors and the names that they
    /// have.
    pub fn check_unused_arguments(&mut self, args: &'a [ast::Expr]) {
        for arg in args {
            self.expr(arg);
        }
    }

    /// Fits the arguments of the call at `span` to the parameters. Gives `None` if their number is
    /// wrong. `declared` is where the callee is declared, unless it is built in.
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
        self.check_unused_arguments(args);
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
        if built_in.role == Role::Quantifier {
            return self.fail(misshapen_quantifier(built_in.name, span));
        }
        if built_in.params == [Type::set_of(Type::Never)] {
            return self.call_on_members(built_in, args, span);
        }
        match self.arguments(built_in.name, args, &built_in.params, span, None) {
            Some(args) => self.apply(built_in, args, span),
            None => poison(span),
        }
    }

    /// Types `count(xs)` or `first(xs)`, which take a set or a list. Any other call of those was
    /// most likely meant as the quantifier of the same name.
    fn call_on_members(&mut self, built_in: &BuiltIn, args: &'a [ast::Expr], span: Span) -> Expr {
        let [members] = args else { return self.fail(misshapen_quantifier(built_in.name, span)) };
        let mut members = self.expr(members);
        if members.ty == Type::Bool {
            return self.fail(misshapen_quantifier(built_in.name, span));
        }
        if !members.ty.is_list() {
            members = self.fit(members, &built_in.params[0]);
        }
        self.apply(built_in, vec![members], span)
    }

    /// Applies a built-in to arguments that fit its parameters.
    fn apply(&mut self, built_in: &BuiltIn, mut args: Vec<Expr>, span: Span) -> Expr {
        let lattice = self.rules.lattice;
        match built_in.meaning {
            Meaning::Next => return self.next(args.remove(0), span),
            // Across joined edges, the distance is the length of the shortest offset between the
            // two.
            Meaning::Binary(Binary::Distance) if self.rules.wrap.joins_edges() => {
                let to = unreduced(pieces_to_cells(args.remove(1)));
                let from = unreduced(pieces_to_cells(args.remove(0)));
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

    /// Types `next(value)`.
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

    /// Warns of a `can_step` whose direction is never one that a step may take.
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
        if !ways.iter().all(is_foreign) {
            self.findings.clear(span);
            return;
        }
        // Nothing is known of a direction that is not written out.
        let Some(&Scalar::Dir(way)) = ways.first() else {
            self.findings.clear(span);
            return;
        };
        self.findings.suspect(span, || {
            let message =
                format!("a step goes {}, so this is always false", lattice.directions_in_words());
            let help = format!(
                "for diagonal steps, declare `board diagonal`; \
                 for a jump, test `hero + {way} not in wall`"
            );
            Diagnostic::warning(Code::AlwaysFalse, span, message).help(help)
        });
    }
}

fn not_callable(callee: &Word, kind: NameKind, declared: Span) -> Diagnostic {
    let name = &callee.text;
    let message = format!("`{name}` is {}, and cannot be called", kind.with_article());
    let help = if BuiltIn::find(Role::CALLED, name).is_some() {
        format!("it hides the built-in `{name}`; give it another name")
    } else if kind == NameKind::Tag {
        format!("write `... in {name}` to test a cell")
    } else {
        "leave out the brackets, or put a blank before them".into()
    };
    Diagnostic::error(Code::WrongArguments, callee.span, message)
        .related(declared, "declared here")
        .help(help)
}

/// The error for a quantifier that is called like a function.
fn misshapen_quantifier(name: &str, span: Span) -> Diagnostic {
    let message = format!("`{name}` takes a name, a domain and a condition");
    Diagnostic::error(Code::WrongArguments, span, message)
        .help(format!("write it like `{name}(b in boxes: b in target)`"))
}
