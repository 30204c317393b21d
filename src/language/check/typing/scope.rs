//! What each name means, in one level and inside one block.

use super::locals::DeclaredLocal;
use super::typer::{Global, GlobalDecl, Typer};
use crate::base::diagnostic::Span;
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::mention::{NameKind, Referent, type_in_words};
use crate::language::model::{Domain, Expr, ExprKind, Type, Value};
use crate::language::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    /// Runs `inside` with no locals in sight.
    pub fn in_new_frame<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.frame);
        let result = inside(self);
        self.frame = outer;
        result
    }

    /// Does the same as `in_new_frame`, but if there is a type, the first local is one that no text
    /// binds, such as the `it` of a look. `at` stands for its declaration.
    pub fn with_implicit_local<T>(
        &mut self,
        name: &'static str,
        ty: Option<Type>,
        at: Span,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.in_new_frame(|typer| {
            if let Some(ty) = ty {
                typer.frame.locals.push(DeclaredLocal::new(name, at, ty));
            }
            inside(typer)
        })
    }

    /// Runs `inside` with one local in sight, which is a cell's `symbol`.
    pub fn with_symbol<T>(&mut self, at: Span, inside: impl FnOnce(&mut Self) -> T) -> T {
        self.with_implicit_local("symbol", Some(Type::Symbol), at, |typer| {
            typer.frame.has_symbol = true;
            inside(typer)
        })
    }

    /// Brings a local into sight.
    pub fn bind(&mut self, word: &'a Word, ty: Type) -> &mut DeclaredLocal<'a> {
        self.mention(word.span, NameKind::Local, word.span, Some(&ty));
        self.frame.locals.push(DeclaredLocal::new(&word.text, word.span, ty));
        self.frame.locals.last_mut().expect("one was just pushed")
    }

    /// Brings a local into sight that goes through the members of a domain.
    pub fn bind_member(&mut self, word: &'a Word, ty: Type, domain: &Domain) {
        let local = self.bind(word, ty);
        if let Domain::Values(Expr { kind: ExprKind::Constant(Value::Set(set)), .. }) = domain {
            local.values = Some(set.clone());
        }
    }

    /// The number of the local that a name stands for.
    pub fn local(&self, name: &str) -> Option<usize> {
        self.frame.locals.find(name)
    }

    /// What a name stands for outside any block, whether or not a local hides that.
    pub fn declared(&self, name: &str) -> Option<GlobalDecl> {
        if let Some(declared) = self.globals.get(name) {
            return Some(*declared);
        }
        if self.ambiguous.contains(name) {
            return None;
        }
        let tag = self.tags.find(name)?;
        Some(GlobalDecl { global: Global::Tag(tag), at: self.tags.declared_at(tag) })
    }

    /// The global of this name, unless a local hides it.
    pub fn global(&self, name: &str) -> Option<GlobalDecl> {
        if self.local(name).is_some() { None } else { self.declared(name) }
    }

    /// The number of the group that a name stands for.
    pub fn group(&self, name: &str) -> Option<usize> {
        match self.global(name)?.global {
            Global::Group(group) => Some(group),
            _ => None,
        }
    }

    /// The number of the map that an expression is the bare name of.
    pub fn map_named(&self, written: &ast::Expr) -> Option<usize> {
        let ast::ExprKind::Name(name) = &written.kind else { return None };
        match self.global(name)?.global {
            Global::Map(map) => Some(map),
            _ => None,
        }
    }

    /// Notes for editors that the name at `span` stands for what is declared at `at`.
    pub fn mention(&mut self, span: Span, kind: NameKind, at: Span, ty: Option<&Type>) {
        let words = |ty| type_in_words(ty, &self.rules.enums);
        self.findings
            .mention(span, || Referent::Declared { kind, at, ty: ty.map(words) });
    }

    /// Does the same as `mention`, and counts it as a use of what is declared.
    pub fn refer(&mut self, span: Span, kind: NameKind, at: Span, ty: Option<&Type>) {
        self.findings.clear(at);
        self.mention(span, kind, at, ty);
    }

    /// Notes that the name at `span` stands for a built-in, and reports it if the board lacks that.
    pub fn refer_to_built_in(&mut self, span: Span, built_in: &'static BuiltIn) {
        self.findings.mention(span, || Referent::BuiltIn(built_in));
        if let Some(need) = built_in.needs {
            self.require(need, &format!("`{}`", built_in.name), span);
        }
    }

    /// Finds the built-in of a name that has one of these roles, and refers to it from `span`.
    pub fn built_in(&mut self, roles: &[Role], name: &str, span: Span) -> Option<&'static BuiltIn> {
        let built_in = BuiltIn::find(roles, name)?;
        self.refer_to_built_in(span, built_in);
        Some(built_in)
    }
}
