//! Types what stands after a `:` or an `in`: domains, types and variables.

use super::collection::collection_type;
use super::node::{applied, poison};
use super::typer::{Global, Stage, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span, closest};
use crate::language::check::blueprint::VarLine;
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::mention::NameKind;
use crate::language::model::{Domain, Expr, ExprKind, Type};
use crate::language::syntax::ast::{self, Collection, DeclKind};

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
                            Type::Link => {
                                "write `links`, or `links(c)` for those that leave a cell"
                            }
                            _ => "name a group, or list pieces in braces: `{red, blue}`",
                        },
                    )),
                    _ => self.expr(written),
                }
            }
            ast::ExprKind::Members(Collection::Set, members) if members.is_empty() => {
                self.fail(not_a_domain("a bare `{}` cannot be a domain", "list at least one value"))
            }
            _ => self.expr(written),
        };
        let set = match set.ty {
            Type::Set(_) | Type::List(_) | Type::Never => set,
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

    /// The type of a parameter of a def or action, of a local or of an attribute.
    pub fn ty(&mut self, written: &ast::Type) -> Type {
        let (name, span) = match &written.base.kind {
            ast::ExprKind::Name(name) => (name.as_str(), written.base.span),
            _ => ("", written.base.span),
        };
        let global = self.global(name);
        let is_hidden =
            global.is_some() && BuiltIn::find(&[Role::Type], name).is_some_and(|ty| ty.yields);
        let built_in = if is_hidden { None } else { self.built_in(&[Role::Type], name, span) };
        let base = match (built_in, global) {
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
                    ("links", None) => Some("link"),
                    (_, Some((Global::Group(_) | Global::Piece(_), _))) => Some("piece"),
                    (_, Some((Global::Tag(_), _))) => Some("cell"),
                    _ => closest(name, types.iter().copied().chain(enums)),
                };
                let error = Diagnostic::error(Code::WrongType, span, "expected a type");
                let error = match meant {
                    Some(meant) => error.did_you_mean(meant),
                    None if name.is_empty()
                        && matches!(written.base.kind, ast::ExprKind::Binary(..)) =>
                    {
                        error.help("this has a type and no domain: write `int` or `symbol`")
                    }
                    None => error.help(format!(
                        "write `{}`, an enum's name, or `set of` or `list of` one of them",
                        types.join("`, `")
                    )),
                };
                self.report(error);
                return Type::Never;
            }
        };
        if written.of == Some(Collection::List) && base == Type::Piece {
            let error =
                Diagnostic::error(Code::WrongType, written.span, "a list cannot hold a piece");
            return self.fail(error.help("write `list of cell`")).ty;
        }
        collection_type(written.of, base)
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
                self.fail(error.help("name the value with `def`, and use that in both places"))
                    .ty
            }
        }
    }

    fn var_line(&mut self, var: usize) -> VarLine {
        let DeclKind::Var { name, domain: Some(written), limit, value } =
            &self.vars[var].written.kind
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
        let ty = collection_type(written.of, member);
        let limit = limit.as_ref().map(|limit| self.typed(limit, &Type::Int));
        if let Some(limit) = limit.as_ref().filter(|_| !ty.is_list()) {
            let error = Diagnostic::error(Code::WrongType, limit.span, "only a list has a limit");
            self.report(
                error.help("write `list of ...`; or bound a set with `require count(...) <= ...`"),
            );
        }
        let start =
            self.typed(self.gathered.values.get(name.text.as_str()).copied().unwrap_or(value), &ty);
        // The start value carries the variable's type, also when it is `{}` or has an error.
        let start = match start.ty {
            Type::Never => {
                Expr { kind: ExprKind::SetOf(vec![poison(start.span)]), ty, span: start.span }
            }
            _ => Expr { ty, ..start },
        };
        VarLine { domain, limit, start }
    }
}
