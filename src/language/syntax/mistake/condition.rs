//! Conditions of walls and looks that have the wrong word, or stand in the wrong place.

use super::site::FailureSite;
use crate::base::diagnostic::Diagnostic;
use crate::language::syntax::grammar::Rule;

/// Recognises an `if`, a `when` or the like where it does not belong.
pub fn misplaced(site: &FailureSite) -> Option<Diagnostic> {
    let found = site.found();
    let opens_condition = matches!(found, "if" | "when" | "while" | "where" | "unless" | "until");
    if !opens_condition || site.on_line_end {
        return None;
    }
    let is_negated = matches!(found, "unless" | "until");
    let with_word = |word: &str, message: &str| {
        if is_negated {
            site.error(message).help(format!("write `{word} not (...)`"))
        } else {
            site.instead(message, word)
        }
    };
    if site.in_looks() {
        let follows_targets = site.expects(Rule::look_property) && site.expects(Rule::comma);
        if follows_targets && !site.expects(Rule::plus) {
            return Some(with_word("when", "a look's condition follows `when`"));
        }
        let error = site.error("a look has one condition, just after its targets");
        return Some(error.help("write it like `look foes when it.hp == 1 color \"orange\"`"));
    }
    if site.index == 0 || !site.in_properties() && !site.declares("edge") {
        return None;
    }
    if site.before() == "wall" {
        return Some(with_word("if", "a wall's condition follows `if`"));
    }
    (!site.declares("edge")).then(|| {
        site.error("no property but `wall` can depend on the state").help(
            "write `wall if COND`; or declare a tile for each case, and switch with `c.symbol = 'a'`",
        )
    })
}
