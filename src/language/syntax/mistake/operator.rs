//! Operators and marks from other languages.

use super::spot::Spot;
use crate::base::diagnostic::Diagnostic;
use crate::language::syntax::grammar::Rule;

pub fn foreign(spot: &Spot) -> Option<Diagnostic> {
    let found = spot.found();
    let after_value = spot.expects(Rule::plus);
    let replacement = match found {
        "&&" | "&" | "AND" => "and",
        "||" | "|" | "OR" if after_value => "or",
        "!" => "not",
        "<>" => "!=",
        "=<" => "<=",
        "=>" if after_value => ">=",
        ":=" => "=",
        "mod" if after_value => "%",
        "to" if after_value => "..",
        "=" if spot.before() == "==" => {
            return Some(spot.error("there is no `===`").help("write `==`").fix(""));
        }
        "=" if spot.before() == ".." => {
            return Some(
                spot.error("a range includes both ends already")
                    .help("write `1..6`")
                    .fix(""),
            );
        }
        "=" if after_value && !spot.expects(Rule::assign) => {
            return Some(
                spot.error("`=` assigns, and does not compare")
                    .help("write `==` to compare")
                    .fix("=="),
            );
        }
        "==" if spot.expects(Rule::assign) => {
            let help = "write `=` to assign, or `require` before a condition";
            return Some(spot.error("`==` compares, and does not assign").help(help).fix("="));
        }
        "++" | "--" if spot.expects(Rule::assign) => &format!("{}= 1", &found[..1]),
        "*=" | "/=" => {
            return Some(
                spot.error(format!("there is no `{found}`"))
                    .help(format!("write `n = n {} ...`", &found[..1])),
            );
        }
        "?" if after_value => {
            return Some(
                spot.error("there is no `?` operator")
                    .help("write `if COND then A else B`"),
            );
        }

        "#" if !spot.on_line_end && spot.expects(Rule::end) => {
            return Some(
                spot.error("`#` does not start a comment")
                    .help("comments start with `//`")
                    .fix("//"),
            );
        }
        _ if spot.before() == "." && found.starts_with(|c: char| c.is_ascii_digit()) => {
            return Some(
                spot.error("numbers are whole")
                    .help("scale them all up: 15 for 1.5, and 10 for 1"),
            );
        }
        _ => return None,
    };
    Some(spot.instead(format!("`{found}` is not an operator here"), replacement))
}
