//! Guesses at how to move several pieces or tiles at once.

use super::site::FailureSite;
use crate::base::diagnostic::Diagnostic;
use crate::language::syntax::grammar::Rule;

/// Recognises what is to be pushed, written as a value.
pub fn pushed(site: &FailureSite) -> Option<Diagnostic> {
    let keyword = site.passed("pushing").filter(|_| site.text(0) == "step")?;
    let name = site.before();
    let follows_name = site.index == keyword + 2;
    Some(match site.found() {
        "{" | "[" | "(" if site.index == keyword + 1 => {
            site.error("the names after `pushing` have no brackets").help(
                "write `pushing a, b`; to push only some of a group, \
                 `pushing x in boxes where COND`",
            )
        }
        "and" | "or" | "+" if follows_name => site
            .error("a `,` stands between the names after `pushing`")
            .help(format!("write `pushing {name}, {}`", site.text(site.index + 1))),
        "where" | "if" if follows_name => site
            .error("to push only some pieces, give them a name")
            .help(format!("write `pushing x in {name} where COND`")),
        "(" if follows_name => site
            .error("to push only some pieces, give them a name")
            .help(format!("write `pushing x in {name}(...)`")),
        _ => return None,
    })
}

/// Recognises `cycle` and `together` in other forms, and statements that tie pieces together.
pub fn statement(site: &FailureSite) -> Option<Diagnostic> {
    // A word that stands where a declaration should is refused at once.
    let is_stray = site.item == Rule::declaration && site.index == 0 && site.text(1) != "=";
    if site.item != Rule::statement && !is_stray {
        return None;
    }
    let first = site.text(0);
    let found = site.found();
    // The grammar took the first word for a name, and found nothing that assigns or calls it.
    let is_unknown = is_stray || site.index == 1 && !found.contains('=');
    let touches = site
        .tokens
        .get(1)
        .is_some_and(|next| next.start == site.tokens[0].end());
    Some(match first {
        "cycle" if !is_stray && touches && matches!(site.text(1), "(" | "[") && !site.has("=") => {
            site.error_at(1, "a blank stands between `cycle` and its list")
                .help("write it like `cycle [(1, 1), (1, 2), (2, 2)] by 2`")
        }
        "cycle" if found == "," && site.expects(Rule::end) => site
            .error("`cycle` takes one list of cells")
            .help("put them in square brackets: `cycle [(1, 1), (1, 2), (2, 2)]`"),
        "simultaneously" | "parallel" | "atomic" | "atomically" if is_unknown && found == "{" => {
            site.error_at(0, format!("there is no statement called `{first}`"))
                .help("to move pieces at the same moment, write `together { ... }`")
                .fix("together")
        }
        "join" | "merge" | "attach" | "glue" | "stick"
            if is_unknown && !matches!(found, "" | "}") =>
        {
            site.error_at(0, format!("there is no statement called `{first}`"))
                .help(
                    "keep what belongs together in a variable of the pieces, and move it as one: \
                 `together { for x in blocks where x.lump == p.lump { step x d } }`; \
                 pieces that are one from the start are declared `joined`",
                )
        }
        _ => return None,
    })
}
