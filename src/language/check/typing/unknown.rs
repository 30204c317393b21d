//! Reports a name that means nothing, with a guess at what was meant.

use super::node::poison;
use super::typer::Typer;
use crate::base::diagnostic::{Code, Diagnostic, Severity, Span, closest};
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::gather::Bearer;
use crate::language::model::{Expr, Owner};
use crate::language::syntax::spelt_out;

/// Words that people write for directions. `spelt_out` knows how the language writes each.
const WORDS_FOR_DIRECTIONS: [&str; 4] = ["north", "east", "south", "west"];

/// A shorter name is not taken for a slip of one of those. Too many words are one letter from
/// `east` or `west`, and `E` or `W` would be nothing like them.
const SHORTEST_MISSPELT_DIRECTION: usize = 5;

impl<'a> Typer<'a> {
    /// Whether a broken declaration or statement may have declared the name. If so, this fails the
    /// level, and the caller is to report nothing.
    pub fn excuse(&mut self, name: &str) -> bool {
        let is_excused = self.gathered.broken.may_declare(name)
            || self.ambiguous.contains(name)
            || self.piece_vars.unread.contains(name)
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
        if let Some(help) = self.use_of_known_word(name, roles) {
            return self.fail(error.help(help));
        }
        let error = match self.guess_name(name, roles) {
            Some(meant) => error.did_you_mean(meant),
            // With no grid, all that a level can bring to its rules is declarations.
            None if self.gathered.are_rules_only && self.rules.is_boardless => {
                let help =
                    format!("each file that uses these rules must declare it: `def {name} = ...`");
                Diagnostic { severity: Severity::Warning, ..error.help(help) }
            }
            None => error.help(advice_for_word(name, roles).unwrap_or(help)),
        };
        self.fail(error)
    }

    /// How to use a name that the program declares, but not as something that can stand here.
    fn use_of_known_word(&self, name: &str, roles: &[Role]) -> Option<String> {
        if self.action_numbers.contains_key(name) {
            return Some(format!("`{name}` is an action; run it as a statement, `{name}()`"));
        }
        let piece_var = self.piece_vars.number(name).filter(|_| !roles.is_empty())?;
        let owner = self.piece_vars.first(piece_var).owner;
        let owner_name = &self.owner_name(owner).text;
        Some(match owner {
            Owner::Single(_) => {
                format!("`{name}` is a variable of `{owner_name}`; write `{owner_name}.{name}`")
            }
            Owner::Group(_) => format!(
                "each of `{owner_name}` has its own `{name}`; \
                 say whose, as in `for m in {owner_name} {{ m.{name} ... }}`"
            ),
        })
    }

    fn guess_name(&mut self, name: &str, roles: &[Role]) -> Option<&'a str> {
        let in_sight = self.names_in_sight(roles);
        self.usual_word_for(name)
            .or_else(|| closest(name, in_sight))
            .or_else(|| closest(name, ["true", "false"]))
            .or_else(|| misspelt_direction(name))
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

fn misspelt_direction(name: &str) -> Option<&'static str> {
    if name.len() < SHORTEST_MISSPELT_DIRECTION {
        return None;
    }
    spelt_out(closest(name, WORDS_FOR_DIRECTIONS)?)
}

/// What to write for a word that means something elsewhere, or in other languages.
fn advice_for_word(name: &str, roles: &[Role]) -> Option<String> {
    let advice = if roles == Role::CALLED {
        advice_for_function(name)?
    } else if roles != Role::BARE {
        return None;
    } else if name == "symbol" {
        "here it needs a cell, as in `hero.symbol`; \
         it stands alone in an attribute, a `wall if` and the `with` of `holds`"
    } else if name == "it" {
        "only a look of pieces or cells has an `it`; elsewhere, name the piece or the cell"
    } else {
        let function = BuiltIn::find(&[Role::Function], name)?.name;
        return Some(format!("call the function, `{function}(...)`, or declare the name"));
    };
    Some(advice.into())
}

/// What to write for a function that other languages have.
pub fn advice_for_function(name: &str) -> Option<&'static str> {
    Some(match name {
        "neighbours" | "neighbors" | "adjacent" => "the cells next to one are `around(c)`",
        "flood" | "flood_fill" | "fill" | "connected" | "component" => {
            "the cells that are joined to one are `region(c, a -> b: a.symbol == b.symbol)`"
        }
        "line" | "beam" | "sight" => "the cells in a straight line are `ray(c, d)`",
        "top" | "peek" => "the last value of a list is `last(xs)`",
        "pop" => "read `last(xs)`, and drop it with `xs = xs[1..count(xs) - 1]`",
        "push" | "append" | "insert" => "add a value to a list or a set with `xs += v`",
        "keys" | "values" => "go through the domain of a map's keys: `[m[k] for k in 1..3]`",
        "join" | "merge" => {
            "pieces keep their shapes; keep a bond in a piece's variable, \
             and move all that is bound in one `together { ... }`"
        }
        _ => return None,
    })
}
