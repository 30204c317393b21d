//! Types what stands after a `:` or an `in`: domains, types and variables.

use super::scope::{Global, Progress, Typer, poison};
use crate::check::blueprint::VarLine;
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::model::{Dir, Domain, Expr, ExprKind, Scalar, Set, Turn, Type, Value};
use crate::syntax::ast::{self, DeclKind};

const TYPES: [(&str, Type); 7] = [
    ("int", Type::Int),
    ("bool", Type::Bool),
    ("dir", Type::Dir),
    ("turn", Type::Turn),
    ("cell", Type::Cell),
    ("symbol", Type::Symbol),
    ("piece", Type::Piece),
];

impl<'a> Typer<'a> {
    pub fn built_in_domain(&self, name: &str, span: Span) -> Option<Expr> {
        let set = |members: Set, ty| (ExprKind::Constant(Value::Set(members)), ty);
        let (kind, member) = match name {
            "dir" => set(Dir::SIDES.into_iter().map(Scalar::Dir).collect(), Type::Dir),
            "compass" => set(Dir::COMPASS.into_iter().map(Scalar::Dir).collect(), Type::Dir),
            "turn" => set(Turn::ALL.into_iter().map(Scalar::Turn).collect(), Type::Turn),
            "bool" => set([false, true].into_iter().map(Scalar::Bool).collect(), Type::Bool),
            "cell" => (ExprKind::OpenCells, Type::Cell),
            _ => return None,
        };
        Some(Expr { kind, ty: Type::set_of(member), span })
    }

    /// A domain, and the type of its members.
    pub fn domain(&mut self, written: &'a ast::Expr) -> (Domain, Type) {
        let span = written.span;
        let not_a_domain = |message: &str, help: &str| {
            Diagnostic::error(Code::WrongType, span, message).help(help)
        };
        let set = match &written.kind {
            ast::ExprKind::Name(name) => {
                match (self.built_in_domain(name, span), self.global(name)) {
                    (Some(built_in), _) => built_in,
                    (_, Some((Global::Group(group), declared))) => {
                        self.refer(span, declared, "group", name, None);
                        return (Domain::Members(group), Type::Piece);
                    }
                    (_, None)
                        if self.local(name).is_none()
                            && matches!(name.as_str(), "int" | "symbol" | "piece") =>
                    {
                        let model = match name.as_str() {
                            "int" => "give a range, such as `0..9`",
                            "symbol" => "give a range, such as `'a'..'z'`",
                            _ => "name a group, or list pieces in braces: `{red, blue}`",
                        };
                        self.fail(not_a_domain(
                            &format!("`{name}` is a type, and here its values must be listed"),
                            model,
                        ))
                    }
                    _ => self.expr(written),
                }
            }
            ast::ExprKind::Set(members) if members.is_empty() => {
                self.fail(not_a_domain("a bare `{}` cannot be a domain", "list at least one value"))
            }
            _ => self.expr(written),
        };
        let set = match set.ty {
            Type::Set(_) | Type::Never => set,
            _ => {
                let message = format!("expected a domain, found {}", self.describe(&set.ty));
                self.fail(not_a_domain(
                    &message,
                    "write a range such as `1..6`, a set such as `{N, S}`, or `dir`",
                ))
            }
        };
        let member = set.ty.member().clone();
        (Domain::Values(set), member)
    }

    /// The type of a parameter of a def or action, or of an attribute.
    pub fn ty(&mut self, written: &ast::Type) -> Type {
        let (name, span) = match &written.base.kind {
            ast::ExprKind::Name(name) => (name.as_str(), written.base.span),
            _ => ("", written.base.span),
        };
        let base = match (TYPES.iter().find(|(text, _)| *text == name), self.global(name)) {
            (Some((_, ty)), _) => ty.clone(),
            (_, Some((Global::Enum(number), declared))) => {
                self.refer(span, declared, "enum", name, None);
                Type::Enum(number)
            }
            _ if self.is_excused(name) => return Type::Never,
            (_, global) => {
                let enums = self
                    .findings
                    .candidates(self.rules.enums.iter())
                    .map(|declared| declared.name.text.as_str());
                let meant = match (name, global) {
                    ("compass" | "direction", _) => Some("dir"),
                    ("number" | "integer", _) => Some("int"),
                    (_, Some((Global::Group(_) | Global::Piece(_), _))) => Some("piece"),
                    (_, Some((Global::Tag(_), _))) => Some("cell"),
                    _ => closest(name, TYPES.iter().map(|(text, _)| *text).chain(enums)),
                };
                let error = Diagnostic::error(Code::WrongType, span, "expected a type");
                let error = match meant {
                    Some(meant) => error.did_you_mean(meant),
                    None => error.help("write `int`, `bool`, `dir`, `turn`, `cell`, `symbol`, `piece`, an enum's name, or `set of` one of them"),
                };
                self.report(error);
                return Type::Never;
            }
        };
        if written.set_of { Type::set_of(base) } else { base }
    }

    /// `used_at` is where the variable is read.
    pub fn var_type(&mut self, var: usize, used_at: Span) -> Type {
        if let Progress::Waiting = self.vars[var].1 {
            self.vars[var].1 = Progress::Running;
            self.vars[var].1 = Progress::Done(self.in_new_frame(|typer| typer.var_line(var)));
        }
        match &self.vars[var].1 {
            Progress::Done(line) => line.start.ty.clone(),
            _ => {
                let error = Diagnostic::error(
                    Code::NotConstant,
                    used_at,
                    "a variable's domain and start value cannot read a variable",
                );
                self.fail(error.help("name the value with `def`, and use that in both places")).ty
            }
        }
    }

    fn var_line(&mut self, var: usize) -> VarLine {
        let DeclKind::Var { name, domain: Some(written), value } = &self.vars[var].0.kind else {
            unreachable!("only variables with a domain are numbered")
        };
        let (domain, member) = match self.domain(&written.base) {
            (Domain::Values(set), member) if member != Type::Piece => (set, member),
            _ => {
                let error = Diagnostic::error(
                    Code::WrongType,
                    written.span,
                    "a variable cannot hold a piece",
                );
                self.report(error.help("hold its `cell`, or an enum value that stands for it"));
                (poison(written.span), Type::Never)
            }
        };
        let ty = if written.set_of { Type::set_of(member) } else { member };
        let start =
            self.typed(self.gathered.values.get(name.text.as_str()).copied().unwrap_or(value), &ty);
        // The start value carries the variable's type, also when it is `{}` or has an error.
        let start = match start.ty {
            Type::Never => {
                Expr { kind: ExprKind::SetOf(vec![poison(start.span)]), ty, span: start.span }
            }
            _ => Expr { ty, ..start },
        };
        VarLine { domain, start }
    }
}
