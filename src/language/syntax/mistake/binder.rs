//! Loops, quantifiers and regions whose names are written in another way.

use super::site::FailureSite;
use crate::base::diagnostic::Diagnostic;
use crate::language::syntax::grammar::{Rule, matched};

/// Recognises several names that lack their own `in`, or have too many words between them.
pub fn several_names(site: &FailureSite) -> Option<Diagnostic> {
    let callee = site.callee();
    if matched(Rule::quantifier, &format!("{callee}(")).is_some() && site.passed("in").is_some() {
        return in_quantifier(site, callee);
    }
    let start = site.passed("for")?;
    let help = "write it like `for a in dir, b in dir where a != b`";
    Some(match site.found() {
        "," if site.expects(Rule::k_in) && site.index == start + 2 => {
            site.error("each name has a domain of its own").help(help)
        }
        "for" if site.expects(Rule::comma) && !site.on_line_end => {
            site.error("a `,` stands between the names of one `for`").help(help)
        }
        "," if site.passed("where") > Some(start) && site.text(site.index + 2) == "in" => {
            site.error("one `where` follows all the names").help(help)
        }
        _ => return None,
    })
}

fn in_quantifier(site: &FailureSite, word: &str) -> Option<Diagnostic> {
    let open = site.enclosing_bracket()?;
    Some(match site.found() {
        "where" | "if" if site.expects(Rule::colon) => {
            let help = match word {
                "sum" | "min" | "max" => "pick first, as in `x in [y for y in ... where COND]: x`",
                _ => "put the condition after the `:`, and join two with `and`",
            };
            site.error(format!("`{word}` has no `{}`", site.found())).help(help)
        }
        "toward" => site
            .error(format!("`{word}` has no `toward`"))
            .help("order a list, as in `c in [x for x in ... toward N]: ...`"),
        ":" if site.text(open + 2) == "," => site
            .error_at(open + 1, "each name has a domain of its own")
            .help(format!("write it like `{word}(a in dir, b in dir: ...)`")),
        _ => return None,
    })
}

/// Recognises a region without its seed, its two names or the arrow between them.
pub fn region(site: &FailureSite) -> Option<Diagnostic> {
    let is_about_form = matches!(site.found(), ":" | "->" | "=>" | "to" | "where" | "if")
        || site.found() == ")" && site.expects(Rule::colon);
    (site.callee() == "region" && is_about_form).then(|| {
        site.error("a region is written `region(SEED, a -> b: COND)`").help(
            "`a` is a cell that is in it, and `b` a neighbour that may join, \
             as in `region((1, 1), a -> b: b.symbol == a.symbol)`",
        )
    })
}
