//! Finds the variables of a piece that is written by its name, and types what `with` gives them.

use foldhash::HashMap;

use super::variable::as_start_value;
use crate::base::diagnostic::{Code, Diagnostic, closest};
use crate::language::check::typing::piece_vars::OwnedVar;
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Given, Owner, Type};
use crate::language::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    /// Types the values after `with`, which see the locals that are in sight.
    pub fn given_values(&mut self, owner: Owner, written: &'a [ast::Given]) -> Vec<Given> {
        let mut given = Vec::new();
        let mut first_names = HashMap::default();
        for ast::Given { name, value } in written {
            let Some(OwnedVar { piece_var, .. }) = self.variable_of(owner, name) else {
                self.typed(value, &Type::Never);
                continue;
            };
            let ty = self.piece_var_type(piece_var, name.span);
            self.mention_piece_var(name, piece_var, &ty);
            let value = self.typed(value, &ty);
            if let Some(first) = first_names.insert(piece_var, name.span) {
                let message = format!("`{}` is given twice", name.text);
                self.report(Diagnostic::clash(message, first, name.span).help("remove one"));
                continue;
            }
            given.push(Given { piece_var, value });
        }
        given
    }

    /// Does the same as `given_values`, for a `holds` or a `start`.
    pub(super) fn given_start_values(
        &mut self,
        owner: Owner,
        written: &'a [ast::Given],
    ) -> Vec<Given> {
        let mut starts = Vec::new();
        for Given { piece_var, value } in self.given_values(owner, written) {
            let ty = self.piece_var_type(piece_var, value.span);
            starts.push(Given { piece_var, value: as_start_value(value, &ty) });
        }
        starts
    }

    /// The variable that a piece, or each member of a group, has by this name. If there is none,
    /// that is reported.
    pub fn variable_of(&mut self, owner: Owner, word: &Word) -> Option<OwnedVar<'a>> {
        let piece_var = self.piece_vars.number(&word.text);
        let found = piece_var.and_then(|piece_var| self.own_variable(owner, piece_var));
        if found.is_none() && !self.excuse(&word.text) && !self.is_in_unknown_group(owner) {
            self.report_missing_variable(owner, word);
        }
        found
    }

    fn own_variable(&self, owner: Owner, piece_var: usize) -> Option<OwnedVar<'a>> {
        let of_group = || self.piece_vars.in_block(self.group_around(owner)?, piece_var);
        self.piece_vars.in_block(owner, piece_var).or_else(of_group)
    }

    /// Whether a piece's `in` names no group, which is reported where it stands.
    fn is_in_unknown_group(&self, owner: Owner) -> bool {
        let Owner::Single(piece) = owner else { return false };
        self.piece_vars.groups[piece].is_some() && self.group_around(owner).is_none()
    }

    fn report_missing_variable(&mut self, owner: Owner, word: &Word) {
        let name = word.text.as_str();
        let candidates = self.findings.candidates(0..self.rules.piece_vars.len());
        let own = candidates.filter_map(|piece_var| self.own_variable(owner, piece_var));
        let meant = closest(name, own.map(|own| own.var.name.text.as_str()));

        let owner_name = &self.owner_name(owner).text;
        let message = format!("`{owner_name}` has no variable called `{name}`");
        let mut error = Diagnostic::error(Code::UnknownField, word.span, message);
        if let Some(piece_var) = self.piece_vars.number(name) {
            let other = self.piece_vars.first(piece_var);
            let other_name = &self.owner_name(other.owner).text;
            error = error.related(other.var.name.span, format!("this one is of `{other_name}`"));
        }
        let keyword = match owner {
            Owner::Single(_) => "piece",
            Owner::Group(_) => "pieces",
        };
        self.report(match meant {
            Some(meant) => error.did_you_mean(meant),
            None if matches!(name, "heading" | "facing") => {
                error.help("a heading is given by `facing N`, which stands before `with`")
            }
            None => error.help(format!(
                "declare it, as in `{keyword} {owner_name} {{ var {name}: 0..3 = 0 }}`"
            )),
        });
    }
}
