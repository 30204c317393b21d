//! Types the `var` lines in the blocks of pieces and groups, and checks their names.

use super::variable::read_in_own_line;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::{Blueprint, PieceVarLine};
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::gather::Bearer;
use crate::language::check::mention::NameKind;
use crate::language::check::typing::piece_vars::OwnedVar;
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Owner, Type};
use crate::language::syntax::ast::Word;

impl Typer<'_> {
    /// Types and checks every line of every block.
    pub(super) fn type_piece_vars(&mut self) {
        for line in 0..self.piece_vars.lines.len() {
            let owned = self.piece_vars.lines[line].written;
            let name = &owned.var.name;
            let own_type = self.type_of_line(line, name.span);
            self.mention_piece_var(name, owned.piece_var, &own_type);
            self.check_name_is_free(owned);
            self.check_name_is_not_the_groups(owned);
            self.check_one_type(owned, &own_type);
        }
    }

    /// The type that a variable has in all pieces. It is needed at `used_at`.
    pub fn piece_var_type(&mut self, piece_var: usize, used_at: Span) -> Type {
        self.type_of_line(self.piece_vars.names[piece_var].lines[0], used_at)
    }

    /// Notes a name for editors. As with an attribute, its first line counts as its declaration.
    pub fn mention_piece_var(&mut self, word: &Word, piece_var: usize, ty: &Type) {
        let at = self.rules.piece_vars[piece_var].span;
        self.mention(word.span, NameKind::PieceVariable, at, Some(ty));
    }

    fn type_of_line(&mut self, line: usize, used_at: Span) -> Type {
        if self.piece_vars.lines[line].begin() {
            let var = self.piece_vars.lines[line].written.var;
            let typed = self.var_line(&var.domain, var.limit.as_ref(), &var.value);
            self.piece_vars.lines[line].finish(typed);
        }
        if let Some(typed) = self.piece_vars.lines[line].done() {
            return typed.start.ty.clone();
        }
        self.report(read_in_own_line(used_at));
        Type::Never
    }

    /// Reports a name that already means something after a piece and a dot.
    fn check_name_is_free(&mut self, owned: OwnedVar) {
        let word = &owned.var.name;
        let name = word.text.as_str();
        let field = BuiltIn::find(&[Role::Field], name);
        if field.is_some_and(|field| field.params[0] != Type::Link) {
            let message =
                format!("`{name}` is a built-in field, so it cannot name a piece's variable");
            let error = Diagnostic::error(Code::ReservedName, word.span, message);
            self.report(error.help(format!("choose another name, such as `my_{name}`")));
        } else if let Some(&tag) = self.tags.numbers(Bearer::Cell).get(name)
            && self.tags.tags[tag].is_attribute
        {
            let owner = &self.owner_name(owned.owner).text;
            let message = format!("`{name}` names both an attribute and a piece's variable");
            let help = format!(
                "rename one of them; for a tile to give the variable a start value, \
                 write `holds {owner} with {name} = ...`"
            );
            let error = Diagnostic::clash(message, self.tags.declared_at(tag), word.span);
            self.report(error.help(help));
        }
    }

    fn check_name_is_not_the_groups(&mut self, owned: OwnedVar) {
        let Some(group) = self.group_around(owned.owner) else { return };
        let Some(of_group) = self.piece_vars.in_block(group, owned.piece_var) else { return };
        let word = &owned.var.name;
        let name = &word.text;
        let piece = &self.owner_name(owned.owner).text;
        let message = format!("`{piece}` has `{name}` already, from its group");
        let help = format!(
            "remove this line; for another start value, \
             end its `holds` or `start` with `with {name} = ...`"
        );
        let error = Diagnostic::error(Code::Duplicate, word.span, message)
            .related(of_group.var.name.span, "the group's")
            .help(help);
        self.report(error);
    }

    fn check_one_type(&mut self, owned: OwnedVar, own_type: &Type) {
        let first = self.piece_vars.first(owned.piece_var).var;
        let first_type = self.piece_var_type(owned.piece_var, first.name.span);
        if first_type.join(own_type).is_some() {
            return;
        }
        let message = format!("the variable `{}` has two types", first.name.text);
        let error = Diagnostic::error(Code::WrongType, owned.var.domain.span, message)
            .label(self.describe(own_type))
            .related(first.domain.span, self.describe(&first_type))
            .help("a name has one type in all pieces, so rename one of them");
        self.report(error);
    }

    /// Hands each line to its piece or group. Every rule must have been typed.
    pub(super) fn take_piece_var_lines(&mut self, blueprint: &mut Blueprint) {
        for entry in std::mem::take(&mut self.piece_vars.lines) {
            let OwnedVar { owner, piece_var, .. } = entry.written;
            let Some(mut line) = entry.into_done() else { continue };
            self.settle_domain(&mut line.domain, &line.start.ty);
            let owner_line = match owner {
                Owner::Single(piece) => &mut blueprint.pieces[piece],
                Owner::Group(group) => &mut blueprint.groups[group],
            };
            owner_line.vars.push(PieceVarLine { piece_var, line });
        }
    }
}
