//! Types what stands after a `:` or an `in`: domains, types and variables.

use super::node::{applied, poison};
use super::typer::{Global, Stage, Typer};
use crate::check::blueprint::VarLine;
use crate::check::builtin::{BuiltIn, Role};
use crate::check::mention::NameKind;
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::model::{Domain, Expr, ExprKind, Type, VarKind};
use crate::syntax::ast::{self, DeclKind};

impl<'a> Typer<'a> {
    /// A domain, and the type of its members.
    pub fn domain(&mut self, written: &'a ast::Expr) -> (Domain, Type) {
        let span = written.span;
        let not_a_domain = |message: &str, help: &str| {
            Diagnostic::error(Code::WrongType, span, message).help(help)
        };
        let set = match &written.kind {
            ast::ExprKind::Name(name) => {
                let ty = BuiltIn::find(&[Role::Type], name).filter(|_| self.local(name).is_none());
                match (self.built_in(&[Role::Domain], name, span), self.global(name), ty) {
                    (Some(built_in), ..) => applied(self.rules.lattice, built_in, [], span),
                    (_, Some((Global::Group(group), declared)), _) => {
                        self.refer(span, NameKind::Group, declared, None);
                        return (Domain::Members(group), Type::Piece);
                    }
                    (_, None, Some(ty)) => self.fail(not_a_domain(
                        &format!("`{name}` is a type, and here its values must be listed"),
                        match ty.result {
                            Type::Int => "give a range, such as `0..9`",
                            Type::Symbol => "give a range, such as `'a'..'z'`",
                            _ => "name a group, or list pieces in braces: `{red, blue}`",
                        },
                    )),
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
        let base = match (self.built_in(&[Role::Type], name, span), self.global(name)) {
            (Some(built_in), _) => built_in.result.clone(),
            (_, Some((Global::Enum(number), declared))) => {
                self.refer(span, NameKind::Enum, declared, None);
                Type::Enum(number)
            }
            _ if self.is_excused(name) => return Type::Never,
            (_, global) => {
                let types = BuiltIn::names(&[Role::Type]);
                let enums = self
                    .findings
                    .candidates(self.rules.enums.iter())
                    .map(|declared| declared.name.text.as_str());
                let meant = match (name, global) {
                    ("compass" | "direction", _) => Some("dir"),
                    ("number" | "integer", _) => Some("int"),
                    (_, Some((Global::Group(_) | Global::Piece(_), _))) => Some("piece"),
                    (_, Some((Global::Tag(_), _))) => Some("cell"),
                    _ => closest(name, types.iter().copied().chain(enums)),
                };
                let error = Diagnostic::error(Code::WrongType, span, "expected a type");
                let error = match meant {
                    Some(meant) => error.did_you_mean(meant),
                    None => error.help(format!(
                        "write `{}`, an enum's name, or `set of` one of them",
                        types.join("`, `")
                    )),
                };
                self.report(error);
                return Type::Never;
            }
        };
        if written.set_of { Type::set_of(base) } else { base }
    }

    /// `used_at` is where the variable is read.
    pub fn var_type(&mut self, var: usize, used_at: Span) -> Type {
        if let Stage::Waiting = self.vars[var].stage {
            self.vars[var].stage = Stage::Running;
            self.vars[var].stage = Stage::Done(self.in_new_frame(|typer| typer.var_line(var)));
        }
        match &self.vars[var].stage {
            Stage::Done(line) => line.start.ty.clone(),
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
        let DeclKind::Var { name, domain: Some(written), value } = &self.vars[var].written.kind
        else {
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
        let kind = if written.set_of { VarKind::Set } else { VarKind::Scalar };
        VarLine { kind, domain, start }
    }
}
