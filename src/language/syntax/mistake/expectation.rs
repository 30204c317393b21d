//! `expect` lines that the grammar took for a condition, since it knows no such claim.

use super::site::FailureSite;
use crate::base::diagnostic::{Diagnostic, closest};
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::loose::starts_with_word;
use crate::language::syntax::vocabulary::{CLAIMS, DECLARATIONS, example, words};

/// The claim that another word for it stands for.
fn claim_called(word: &str) -> Option<&'static str> {
    match word {
        "solved" | "winnable" | "possible" => Some("solvable"),
        "impossible" | "unwinnable" => Some("unsolvable"),
        "moves" | "steps" | "length" => Some("cost"),
        "fails" | "illegal" | "loses" | "rejected" => Some("refused"),
        "requires" | "uses" => Some("needs"),
        _ => None,
    }
}

/// Recognises a claim that is misspelt or lacks its value, and a condition without its moves.
pub fn claim(site: &FailureSite) -> Option<Diagnostic> {
    if !site.declares("expect") || site.tokens.len() < 2 {
        return None;
    }
    let word = site.text(1);
    let last = site.tokens.len() - 1;
    if site.before() == "after" && site.expects(Rule::string) {
        let error = site.error_at(site.index.min(last), "the moves after `after` stand in quotes");
        return Some(
            error.help("write them like `after \"walk(E) x2\"`, or `after \"\"` for the start"),
        );
    }
    if site.has("after") {
        return None;
    }
    if let Some(form) = example(CLAIMS, word) {
        let message = match word {
            "cost" => "`expect cost` takes a number, or a range of two",
            "solutions" => "`expect solutions` takes a number",
            "wins" | "refused" => "the moves of an `expect` stand in one pair of double quotes",
            "needs" => "`expect needs` takes one name",
            _ => return None,
        };
        // A text that is never closed has a message of its own.
        let is_quoting = site.found() == "\"";
        let index = if site.index > last { last.min(2) } else { site.index };
        return (!is_quoting)
            .then(|| site.error_at(index, message).help(format!("write it like {form}")));
    }
    if site.index == 2 && starts_with_word(word) && site.found() != "=" {
        let error = site.error_at(1, format!("there is no `expect {word}`"));
        if let Some(meant) = closest(word, words(CLAIMS)) {
            return Some(error.did_you_mean(meant));
        }
        if let Some(meant) = claim_called(word) {
            return Some(
                error
                    .help(format!("write it like {}", example(CLAIMS, meant)?))
                    .fix(meant),
            );
        }
        if last > 1 {
            return Some(error.help(format!("write it like {}", example(DECLARATIONS, "expect")?)));
        }
    }
    (site.index > last && site.expects(Rule::k_after)).then(|| {
        site.error_at(last, "this condition lacks the moves after which it holds")
            .help("end the line with `after \"walk(E) x2\"`, or with `after \"\"` for the start")
    })
}
