//! Types the `var` line of a map: its keys, its values and its start.

use super::variable::{AllowedValues, as_start_value, include_walls, read_in_own_line};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::{KeyStart, MapLine};
use crate::language::check::typing::on_demand::OnDemand;
use crate::language::check::typing::typer::{MapType, TypedMap, Typer};
use crate::language::model::{Expr, Type};
use crate::language::syntax::ast::{self, Decl, DeclKind, MapEntry};

impl<'a> Typer<'a> {
    /// Types a map's line, unless that has been begun.
    pub(super) fn type_map(&mut self, map: usize) {
        if self.maps[map].begin() {
            let decl = self.maps[map].written;
            let typed = self.in_new_frame(|typer| typer.map_line(decl));
            self.maps[map].finish(typed);
        }
    }

    /// The types of a map that is read at `used_at`.
    pub fn map_type(&mut self, map: usize, used_at: Span) -> MapType {
        self.type_map(map);
        if let Some(typed) = self.maps[map].done() {
            return typed.ty.clone();
        }
        self.report(read_in_own_line(used_at));
        MapType { key: Type::Never, value: Type::Never }
    }

    fn map_line(&mut self, decl: &'a Decl) -> TypedMap {
        let DeclKind::Var { name, keys: Some(keys), domain: Some(domain), limit, value } =
            &decl.kind
        else {
            unreachable!("only variables with keys and a domain are numbered as maps")
        };
        let keys = self.map_keys(keys);
        let AllowedValues { domain, limit, ty } = self.allowed_values(domain, limit.as_deref());
        let ty = MapType { key: keys.ty.member().clone(), value: ty };

        let start = self.gathered.value_of(name, value);
        let start_span = start.span;
        let mut line = MapLine { keys, domain, limit, listed: Vec::new(), other: None, start_span };
        match &start.kind {
            ast::ExprKind::MapStart(entries) => self.add_key_starts(entries, &ty, &mut line),
            _ => line.other = Some(self.start_of_every_key(start, &ty.value)),
        }
        TypedMap { ty, line }
    }

    fn map_keys(&mut self, written: &'a ast::Type) -> Expr {
        let error = |message| Diagnostic::error(Code::WrongType, written.span, message);
        if written.of.is_some() {
            let help = "a key is one value, such as a number, a cell or an enum's value";
            return self.fail(error("a map's key cannot be a set or a list").help(help));
        }
        let Some(mut keys) = self.domain_of_values(&written.base) else {
            let help = "give each piece a variable of its own, \
                        as in `pieces foes { var hp: 0..3 = 3 }`, and read it as `foe.hp`";
            return self.fail(error("a map's key cannot be a piece").help(help));
        };
        include_walls(&mut keys);
        keys
    }

    /// Types `{KEY: EXPR, other: EXPR}`. Which keys those are shows only on a board.
    fn add_key_starts(&mut self, entries: &'a [MapEntry], ty: &MapType, line: &mut MapLine) {
        let mut first_other = None;
        for entry in entries {
            let key = entry.key.value.as_ref().map(|key| self.typed(key, &ty.key));
            let value = as_start_value(self.typed(&entry.value, &ty.value), &ty.value);
            if let Some(key) = key {
                line.listed.push(KeyStart { key, value });
            } else if let Some(first) = first_other {
                let error =
                    Diagnostic::clash("`other` is given twice".into(), first, entry.key.span);
                self.report(error.help("remove one"));
            } else {
                first_other = Some(entry.key.span);
                line.other = Some(value);
            }
        }
    }

    /// Types a start that is one value for all keys.
    fn start_of_every_key(&mut self, written: &'a ast::Expr, ty: &Type) -> Expr {
        let value = self.expr(written);

        // In other languages, `{}` is a map with no keys yet, and a list has a value for each.
        let value = if value.ty.is_collection() && !ty.is_collection() && *ty != Type::Never {
            let wanted = self.describe(ty);
            let found = self.describe(&value.ty);
            let message = format!("each key of this map starts with {wanted}, and this is {found}");
            let help = "every key always has a value; write one for them all, \
                        or list them: `{KEY: VALUE, other: VALUE}`";
            self.fail(Diagnostic::error(Code::WrongType, value.span, message).help(help))
        } else {
            self.fit(value, ty)
        };
        as_start_value(value, ty)
    }

    pub(super) fn take_map_lines(&mut self) -> Vec<MapLine> {
        let maps = std::mem::take(&mut self.maps);
        let mut lines = Vec::new();
        for TypedMap { ty, mut line } in maps.into_iter().filter_map(OnDemand::into_done) {
            self.settle_domain(&mut line.domain, &ty.value);
            lines.push(line);
        }
        lines
    }
}
