//! Reports a name that means nothing, with a guess at what was meant.

use super::node::poison;
use super::typer::Typer;
use crate::base::diagnostic::{Code, Diagnostic, Severity, Span, closest};
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::gather::Bearer;
use crate::language::model::Expr;
use crate::language::syntax::spelt_out;

/// Words that people write for constants. `spelt_out` knows how the language writes each.
const WORDS_FOR_CONSTANTS: [&str; 6] = ["north", "east", "south", "west", "true", "false"];

impl<'a> Typer<'a> {
    /// Whether a broken declaration or statement may have declared the name. If so, this fails the
    /// level, and the caller is to report nothing.
    pub fn excuse(&mut self, name: &str) -> bool {
        let is_excused = self.gathered.broken.may_declare(name)
            || self.ambiguous.contains(name)
            || self.frame.unread.contains(name);
        self.findings.failed |= is_excused;
        is_excused
    }

    /// Reports a name that means nothing, and gives poison for it. "Did you mean" also offers
    /// built-ins of these roles. `help` is for when there is no better advice.
    pub fn unknown(&mut self, name: &str, span: Span, roles: &[Role], help: String) -> Expr {
        if self.excuse(name) {
            return poison(span);
        }
        let message = format!("nothing is called `{name}`");
        let error = Diagnostic::error(Code::UnknownName, span, message).label("not declared");
        let error = match self.guess_name(name, roles) {
            _ if self.action_numbers.contains_key(name) => {
                error.help(format!("`{name}` is an action; run it as a statement, `{name}()`"))
            }
            Some(meant) => error.did_you_mean(meant),
            // With no grid, all that a level can bring to its rules is declarations.
            None if self.gathered.are_rules_only && self.rules.is_boardless => {
                let help =
                    format!("each file that uses these rules must declare it: `def {name} = ...`");
                Diagnostic { severity: Severity::Warning, ..error.help(help) }
            }
            None => error.help(help),
        };
        self.fail(error)
    }

    fn guess_name(&mut self, name: &str, roles: &[Role]) -> Option<&'a str> {
        let in_sight = self.names_in_sight(roles);
        self.usual_word_for(name)
            .or_else(|| closest(name, in_sight))
            .or_else(|| spelt_out(closest(name, WORDS_FOR_CONSTANTS)?))
    }

    /// How the language says what people often write in another way.
    fn usual_word_for(&self, name: &str) -> Option<&'static str> {
        let has_floors = self.rules.lattice.has_floors;
        match name {
            _ if has_floors && name.eq_ignore_ascii_case("up") => Some("U"),
            _ if has_floors && name.eq_ignore_ascii_case("down") => Some("D"),
            "len" | "length" => Some("count"),
            _ => spelt_out(name),
        }
    }

    /// The locals, the globals and then the built-ins. Of two that are equally near a slip, the
    /// earlier is offered.
    fn names_in_sight(&mut self, roles: &[Role]) -> Vec<&'a str> {
        let mut globals: Vec<&str> =
            self.findings.candidates(self.globals.keys()).copied().collect();
        let tags = self
            .findings
            .candidates(self.tags.numbers(Bearer::Cell).keys())
            .copied();
        globals.extend(tags.filter(|tag| self.declared(tag).is_some()));
        // The order of a hash table must not decide a guess.
        globals.sort_unstable();

        let mut names: Vec<&str> = self.findings.candidates(self.frame.locals.names()).collect();
        names.extend(globals);
        for built_in in BuiltIn::all() {
            if roles.contains(&built_in.role) && built_in.exists_on(self.rules.lattice) {
                names.push(built_in.name);
            }
        }
        names
    }
}
