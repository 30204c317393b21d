//! Types what stands after a `:` or an `in`: a domain, which lists its values, or a type.

use super::map_misuse::WholeUse;
use super::node::{applied, collection_type, poison};
use super::typer::{Global, GlobalDecl, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span, closest};
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::mention::NameKind;
use crate::language::model::{Domain, Expr, Type};
use crate::language::syntax::ast::{self, Collection};

impl<'a> Typer<'a> {
    /// Types a domain, and gives the type of its members too.
    pub fn domain(&mut self, written: &'a ast::Expr) -> (Domain, Type) {
        let span = written.span;
        if let Some(members) = self.members_on_cell(written) {
            return (members, Type::Piece);
        }
        let values = match &written.kind {
            ast::ExprKind::Name(name) => {
                if let Some(built_in) = self.built_in(&[Role::Domain], name, span) {
                    applied(self.rules.lattice, built_in, [], span)
                } else if let Some(group) = self.group(name) {
                    self.refer(span, NameKind::Group, self.rules.groups[group].span, None);
                    return (Domain::Members(group), Type::Piece);
                } else if self.local(name).is_none()
                    && self.declared(name).is_none()
                    && let Some(ty) = BuiltIn::find(&[Role::Type], name)
                {
                    self.fail(type_as_domain(ty, span))
                } else {
                    self.set_or_list(written)
                }
            }
            ast::ExprKind::Members(Collection::Set, members) if members.is_empty() => {
                let error =
                    Diagnostic::error(Code::WrongType, span, "a bare `{}` cannot be a domain");
                self.fail(error.help("list at least one value"))
            }
            _ => self.set_or_list(written),
        };
        let member = values.ty.member().clone();
        (Domain::Values(values), member)
    }

    /// Types `GROUP(c)`, if that is what is written.
    pub fn members_on_cell(&mut self, written: &'a ast::Expr) -> Option<Domain> {
        let ast::ExprKind::Call { name, args } = &written.kind else { return None };
        let group = self.group(&name.text)?;

        // Only a def hides such a function, so a group may have its name.
        let function = BuiltIn::find(&[Role::Function], &name.text);
        if function.is_some_and(|function| !function.can_be_hidden) {
            return None;
        }
        self.refer(name.span, NameKind::Group, self.rules.groups[group].span, None);
        let args = self.arguments(&name.text, args, &[Type::Cell], written.span, None);
        let cell = args
            .and_then(|mut args| args.pop())
            .unwrap_or_else(|| poison(written.span));
        Some(Domain::On { group, cell: Box::new(cell) })
    }

    fn set_or_list(&mut self, written: &'a ast::Expr) -> Expr {
        let values = self.expr_used_as(written, WholeUse::Domain);
        if matches!(values.ty, Type::Set(_) | Type::List(_) | Type::Never) {
            return values;
        }
        let message = format!("expected a domain, found {}", self.describe(&values.ty));
        let help = "write a range such as `1..6`, a set such as `{N, S}`, or `dir`";
        self.fail(Diagnostic::error(Code::WrongType, written.span, message).help(help))
    }

    /// The type of a parameter of a def or action, of a local or of an attribute.
    pub fn ty(&mut self, written: &ast::Type) -> Type {
        let Some(base) = self.base_type(&written.base) else { return Type::Never };
        if written.of == Some(Collection::List) && base == Type::Piece {
            let error =
                Diagnostic::error(Code::WrongType, written.span, "a list cannot hold a piece");
            self.report(error.help("write `list of cell`"));
            return Type::Never;
        }
        collection_type(written.of, base)
    }

    /// The type that stands alone, or after `set of` or `list of`. Gives `None` after an error.
    fn base_type(&mut self, written: &ast::Expr) -> Option<Type> {
        // What is no name is treated as a name that nothing has.
        let name = match &written.kind {
            ast::ExprKind::Name(name) => name.as_str(),
            _ => "",
        };
        let declared = self.global(name);
        if let Some(built_in) = BuiltIn::find(&[Role::Type], name)
            && !(built_in.can_be_hidden && declared.is_some())
        {
            self.refer_to_built_in(written.span, built_in);
            return Some(built_in.result.clone());
        }
        if let Some(GlobalDecl { global: Global::Enum(number), at }) = declared {
            self.refer(written.span, NameKind::Enum, at, None);
            return Some(Type::Enum(number));
        }
        if !self.excuse(name) {
            self.report_unknown_type(name, written);
        }
        None
    }

    fn report_unknown_type(&mut self, name: &str, written: &ast::Expr) {
        let types = BuiltIn::names(&[Role::Type]);
        let enums = self
            .findings
            .candidates(self.rules.enums.iter())
            .map(|declared| declared.name.text.as_str());
        let global = self.global(name).map(|declared| declared.global);
        let meant = match (name, global) {
            ("compass" | "direction", _) => Some("dir"),
            ("number" | "integer", _) => Some("int"),
            ("links", None) => Some("link"),
            (_, Some(Global::Group(_) | Global::Piece(_))) => Some("piece"),
            (_, Some(Global::Tag(_))) => Some("cell"),
            _ => closest(name, types.iter().copied().chain(enums)),
        };
        let error = Diagnostic::error(Code::WrongType, written.span, "expected a type");
        let error = match meant {
            Some(meant) => error.did_you_mean(meant),
            // It is most likely a range.
            None if matches!(written.kind, ast::ExprKind::Binary(..)) => {
                error.help("this has a type and no domain: write `int` or `symbol`")
            }
            None => error.help(format!(
                "write `{}`, an enum's name, or `set of` or `list of` one of them",
                types.join("`, `")
            )),
        };
        self.report(error);
    }
}

/// The error for the name of a type where a domain is wanted.
fn type_as_domain(ty: &BuiltIn, span: Span) -> Diagnostic {
    let message = format!("`{}` is a type, and here its values must be listed", ty.name);
    let help = match ty.result {
        Type::Int => "give a range, such as `0..9`",
        Type::Symbol => "give a range, such as `'a'..'z'`",
        Type::Link => "write `links`, or `links(c)` for those that leave a cell",
        _ => "name a group, or list pieces in braces: `{red, blue}`",
    };
    Diagnostic::error(Code::WrongType, span, message).help(help)
}
