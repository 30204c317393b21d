//! Operators and marks from other languages.

use super::site::FailureSite;
use crate::base::diagnostic::Diagnostic;
use crate::language::syntax::grammar::Rule;

/// Recognises an operator that this language spells in another way.
pub fn foreign(site: &FailureSite) -> Option<Diagnostic> {
    let found = site.found();
    let replacement = match found {
        "&&" | "&" | "AND" => "and",
        "||" | "|" | "OR" if follows_value(site) => "or",
        "!" => "not",
        "<>" => "!=",
        "=<" => "<=",
        "=>" if follows_value(site) => ">=",
        ":=" => "=",
        "mod" if follows_value(site) => "%",
        "to" if follows_value(site) => "..",
        "++" if site.expects(Rule::assign) => "+= 1",
        "--" if site.expects(Rule::assign) => "-= 1",
        _ => return None,
    };
    Some(site.instead(format!("`{found}` is not an operator here"), replacement))
}

/// Recognises a mark that means something else here, or that has no counterpart.
pub fn misused(site: &FailureSite) -> Option<Diagnostic> {
    let found = site.found();
    Some(match found {
        "=" if site.before() == "==" => site.error("there is no `===`").help("write `==`").fix(""),
        "=" if site.before() == ".." => site
            .error("a range includes both ends already")
            .help("write `1..6`")
            .fix(""),
        "=" if follows_value(site) && !site.expects(Rule::assign) => site
            .error("`=` assigns, and does not compare")
            .help("write `==` to compare")
            .fix("=="),
        "==" if site.expects(Rule::assign) => site
            .error("`==` compares, and does not assign")
            .help("write `=` to assign, or `require` before a condition")
            .fix("="),
        "*=" | "/=" => site
            .error(format!("there is no `{found}`"))
            .help(format!("write `n = n {} ...`", &found[..1])),
        "?" if follows_value(site) => site
            .error("there is no `?` operator")
            .help("write `if COND then A else B`"),
        "#" if !site.on_line_end && site.expects(Rule::end) => site
            .error("`#` does not start a comment")
            .help("comments start with `//`")
            .fix("//"),
        _ if site.before() == "." && found.starts_with(|char: char| char.is_ascii_digit()) => site
            .error("numbers are whole")
            .help("scale them all up: 15 for 1.5, and 10 for 1"),
        _ => return None,
    })
}

/// Whether the grammar stopped just after a value, which is exactly where a `+` would fit.
fn follows_value(site: &FailureSite) -> bool {
    site.expects(Rule::plus)
}
