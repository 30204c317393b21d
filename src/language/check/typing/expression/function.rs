//! Types calls of the built-in functions.

use super::region::misshapen_region;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::builtin::{BuiltIn, Meaning, Role};
use crate::language::check::typing::map_misuse::WholeUse;
use crate::language::check::typing::node::{
    applied, binary, pieces_to_cells, poison, unary, unreduced, value_of,
};
use crate::language::check::typing::typer::Typer;
use crate::language::model::{
    Binary, Cell, Domain, Expr, ExprKind, Quantifier, Reduction, Scalar, Set, Type, Unary,
};
use crate::language::syntax::ast;

impl<'a> Typer<'a> {
    pub(super) fn call_built_in(
        &mut self,
        built_in: &BuiltIn,
        args: &'a [ast::Expr],
        span: Span,
    ) -> Expr {
        if let [only] = args
            && let Some(map) = self.map_named(only)
            && BuiltIn::find(&[Role::Quantifier], built_in.name).is_some()
        {
            let used_as = match built_in.name {
                "count" => WholeUse::Counted,
                "sum" | "min" | "max" => WholeUse::Summed,
                _ => WholeUse::Other,
            };
            return self.map_without_key(map, used_as, only.span);
        }
        if built_in.role == Role::Quantifier {
            return self.fail(misshapen_quantifier(built_in.name, span));
        }
        if matches!(built_in.meaning, Meaning::Region) {
            return self.fail(misshapen_region(span));
        }
        if built_in.params == [Type::set_of(Type::Never)] {
            return self.call_on_members(built_in, args, span);
        }
        if let [list] = args
            && built_in.params == [Type::list_of(Type::Never)]
        {
            return self.call_on_list(built_in, list, span);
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
        if let Some(domain) = self.members_on_cell(members) {
            return quantified_over(domain, built_in.name, span);
        }
        let mut members = self.expr(members);
        if members.ty == Type::Bool {
            return self.fail(misshapen_quantifier(built_in.name, span));
        }
        if !members.ty.is_list() {
            members = self.fit(members, &built_in.params[0]);
        }
        self.apply(built_in, vec![members], span)
    }

    /// Types `last(xs)` or `reverse(xs)`, which need the order of a list.
    fn call_on_list(&mut self, built_in: &BuiltIn, written: &'a ast::Expr, span: Span) -> Expr {
        let list = self.expr(written);
        if list.ty.is_set() {
            let name = built_in.name;
            let message = format!("`{name}` takes a list, and this is {}", self.describe(&list.ty));
            let help = format!("put its members in a list: `{name}([x for x in ...])`");
            return self.fail(Diagnostic::error(Code::WrongType, list.span, message).help(help));
        }
        let list = self.fit(list, &built_in.params[0]);
        self.apply(built_in, vec![list], span)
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
        match &call.kind {
            ExprKind::CanStep { dir, .. } => self.lint_can_step(dir, span),
            ExprKind::Ray { dir, .. } => self.check_ray(dir),
            _ => {}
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
                let help = if value.ty == Type::Symbol {
                    "the letter after `x` is `first(s in 'A'..'Z': s > x)`; \
                     for values that go round, declare an `enum`"
                } else {
                    "for a number that goes round, write `(n + 1) % 4`"
                };
                return self.fail(error.help(help));
            }
        };
        let ty = value.ty.clone();
        unary(self.rules.lattice, op, value, ty, span)
    }

    /// Reports a `ray` whose direction is a constant that the board lacks.
    fn check_ray(&mut self, dir: &Expr) {
        if let Some(way) = self.foreign_direction(dir) {
            let ways = self.rules.lattice.directions_in_words();
            let message = format!("a ray goes {ways}, and this one goes {way}");
            let help = format!(
                "declare `board diagonal`, or list the cells: `[c + {way} * n for n in 1..rows]`"
            );
            self.report(Diagnostic::error(Code::DiagonalStep, dir.span, message).help(help));
        }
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

/// `count(GROUP(c))` is `count(m in GROUP(c): true)`, and likewise for `first`.
fn quantified_over(members: Domain, name: &str, span: Span) -> Expr {
    let (quantifier, ty) = match name {
        "count" => (Quantifier::Count, Type::Int),
        _ => (Quantifier::First, Type::Piece),
    };
    let body = Box::new(Expr::constant(Scalar::Bool(true), Type::Bool, span));
    Expr { kind: ExprKind::Quantify { quantifier, domains: vec![members], body }, ty, span }
}

/// The error for a quantifier that is called like a function.
fn misshapen_quantifier(name: &str, span: Span) -> Diagnostic {
    if name == "sum" {
        let message = "`sum` takes a name, a domain and a number";
        return Diagnostic::error(Code::WrongArguments, span, message)
            .help("write it like `sum(x in xs: x)`");
    }
    let message = format!("`{name}` takes a name, a domain and a condition");
    Diagnostic::error(Code::WrongArguments, span, message)
        .help(format!("write it like `{name}(b in boxes: b in target)`"))
}
