//! A lexer for text that is no part of an accepted item. It cuts the text into tokens with no
//! structure, by the grammar's `loose_token`.

use super::grammar::{Rule, matched};
use super::lines::skip_blanks;

/// A word, a mark, a line end, a comment, a quotation or a whole grid.
#[derive(Clone, Copy)]
pub struct LooseToken<'t> {
    pub rule: Rule,
    /// Its offset in the file.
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
    let mut end = start;
    let tokens = std::iter::from_fn(move || {
        let token = at(text, skip_blanks(text, end));
        if token.text.is_empty() {
            return None;
        }
        end = token.end();
        Some(token)
    });
    tokens.filter(|token| token.rule != Rule::comment)
}

/// The tokens that bear on what some declarations do. Left out are comments, the layout, and the
/// reasons that are given to a player.
pub fn effective_tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    for token in scan(text, 0) {
        let is_reason = token.rule == Rule::string && tokens.last() == Some(&"because");
        if is_reason {
            tokens.pop();
        } else if !matches!(token.rule, Rule::line_end | Rule::semicolon) {
            tokens.push(token.text);
        }
    }
    tokens
}

/// Where the `else` starts, if that is the next word.
pub fn else_ahead(text: &str, start: usize) -> Option<usize> {
    let gap = matched(Rule::to_code, &text[start..])?;
    let next = start + gap.as_str().len();
    // The first test spares the lexer. The second rules out a longer word, such as `elsewhere`.
    let is_else = text[next..].starts_with("else") && at(text, next).text == "else";
    is_else.then_some(next)
}

/// Counts opening braces less closing ones, but for those in quotes, comments and grids.
pub fn surplus_braces(mut text: &str) -> isize {
    let mut surplus = 0;
    while let Some(pair) = matched(Rule::through_brace, text) {
        let through_brace = pair.as_str();
        surplus += if through_brace.ends_with('{') { 1 } else { -1 };
        text = &text[through_brace.len()..];
    }
    surplus
}
