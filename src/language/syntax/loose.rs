//! Text that is no part of a good item, cut up by the grammar's `loose_token`.

use super::grammar::{Rule, matched};
use super::lines::skip_blanks;

/// A word, a mark, a line end, a comment, a quotation or a whole grid.
#[derive(Clone, Copy)]
pub struct LooseToken<'t> {
    pub rule: Rule,
    pub start: usize,
    pub text: &'t str,
}

impl LooseToken<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it is spelt like a name, as keywords and constants are too.
    pub fn is_word(&self) -> bool {
        matches!(self.rule, Rule::loose_word | Rule::constant)
    }
}

/// The token that starts at `start`. At the end of the text it is empty.
pub fn at(text: &str, start: usize) -> LooseToken<'_> {
    let rest = &text[start..];
    match matched(Rule::loose_token, rest) {
        Some(pair) => LooseToken { rule: pair.as_rule(), start, text: pair.as_str() },
        None => LooseToken { rule: Rule::stray, start, text: rest },
    }
}

pub fn starts_with_word(text: &str) -> bool {
    at(text, 0).is_word()
}

/// Every token from `start` on, but for comments.
pub fn scan(text: &str, start: usize) -> impl Iterator<Item = LooseToken<'_>> {
    let after = move |end| Some(at(text, skip_blanks(text, end))).filter(|t| !t.text.is_empty());
    let mut end = start;
    std::iter::from_fn(move || after(end).inspect(|token| end = token.end()))
        .filter(|token| token.rule != Rule::comment)
}

/// Where the `else` starts, if that is the next word.
pub fn else_ahead(text: &str, start: usize) -> Option<usize> {
    let next = start + matched(Rule::to_code, &text[start..])?.as_str().len();
    (text[next..].starts_with("else") && at(text, next).text == "else").then_some(next)
}

/// Opening braces less closing ones.
pub fn surplus_braces(mut text: &str) -> isize {
    let mut surplus = 0;
    while let Some(through) = matched(Rule::through_brace, text).map(|pair| pair.as_str()) {
        surplus += if through.ends_with('{') { 1 } else { -1 };
        text = &text[through.len()..];
    }
    surplus
}
