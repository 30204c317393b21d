//! Types the statement that runs an action.

use crate::base::diagnostic::{Code, Diagnostic, Span, closest};
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::gather::declared_name;
use crate::language::check::mention::NameKind;
use crate::language::check::typing::typer::Typer;
use crate::language::check::typing::unknown::advice_for_function;
use crate::language::model::StmtKind;
use crate::language::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    pub(super) fn invocation(
        &mut self,
        callee: &Word,
        args: &'a [ast::Expr],
        span: Span,
    ) -> Option<StmtKind> {
        let name = callee.text.as_str();
        if let Some(&action) = self.action_numbers.get(name) {
            self.refer(callee.span, NameKind::Action, self.rules.actions[action].name.span, None);
            return self.call_action(action, args, span);
        }
        self.check_unused_arguments(args);
        if !self.excuse(name) {
            self.report_unknown_action(callee);
        }
        None
    }

    fn report_unknown_action(&mut self, callee: &Word) {
        let name = callee.text.as_str();
        let mut moves = self.findings.candidates(self.gathered.moves.iter());
        let is_move =
            moves.any(|decl| declared_name(decl).is_some_and(|(_, word)| word.text == name));
        let is_value = self.declared(name).is_some() || BuiltIn::find(Role::CALLED, name).is_some();
        let actions = self.findings.candidates(self.rules.actions.iter());

        let message = format!("no action is called `{name}`");
        let error = Diagnostic::error(Code::UnknownName, callee.span, message);
        let error = if is_move {
            error.help("a move cannot run another; put what they share in an `action`")
        } else if matches!(name, "swap" | "remove") {
            error.help(format!("`{name}` is a statement; write it without the brackets"))
        } else if name == "cycle" {
            error.help("`cycle` is a statement, with a blank after it: `cycle [a, b, c]`")
        } else if name == "together" {
            error.help("`together` takes a block: `together { step a E; step b E }`")
        } else if is_value {
            error.help(
                "this is a value, not a statement; \
                 to insist on a condition, write `require` before it",
            )
        } else if let Some(meant) = closest(name, actions.map(|action| action.name.text.as_str())) {
            error.did_you_mean(meant)
        } else if let Some(advice) = advice_for_function(name) {
            error.help(advice)
        } else {
            error.help(format!("declare it: `action {name} {{ ... }}`"))
        };
        self.report(error);
    }
}
