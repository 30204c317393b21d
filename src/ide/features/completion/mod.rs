//! The words that may be written at the cursor. The editor narrows them to what has been typed.

mod names;
mod offer;
mod sought;
#[cfg(test)]
mod tests;

use foldhash::HashSet;
pub use offer::{Completion, CompletionKind, Completions};
use sought::Fit;

use super::context::CursorContext;
use super::glossary::explain_keyword;
use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::language::syntax::token::{Token, TokenKind};
use crate::tools::import::EXAMPLES;

/// The words for a cursor. One with several meanings is offered once, in the likeliest. `files` are
/// the names that `use` would find, besides the examples.
pub fn completions(document: &Document, offset: usize, files: &[&str]) -> Completions {
    use TokenKind::{Constant, Keyword, Name, Number};
    let start = match document.tokens_before(offset).last() {
        Some(Token { kind: Name | Keyword | Constant | Number, span, .. }) => span.start as usize,
        _ => offset,
    };
    let context = CursorContext::at(document, start);
    let mut found = Completions { typed: Span::new(document.root, start..offset), words: vec![] };
    if !is_prose(document, offset) {
        found.words = words(document, &context, start);
    }
    if context.inner.opener() == "use" {
        offer_paths(&mut found, &context, files);
    }
    let mut seen = HashSet::default();
    found.words.retain(|completion| seen.insert(completion.word.clone()));
    found
}

/// Whether the cursor is in a comment, a picture or quotes, closed or not, or after the `..` of a
/// range. Editors ask at every `.`.
fn is_prose(document: &Document, offset: usize) -> bool {
    use TokenKind::*;
    let before = document.tokens_before(offset);
    if let Some(Token { kind: Comment | String | Symbol | Grid | Range, .. }) = before.last() {
        return true;
    }
    let line_start = document.text()[..offset].rfind('\n').unwrap_or(0);
    let mut line = before
        .iter()
        .rev()
        .take_while(|token| token.span.start as usize >= line_start);
    line.any(|token| matches!(document.sources.text(token.span), "'" | "\""))
}

fn words(document: &Document, context: &CursorContext, start: usize) -> Vec<Completion> {
    let first = context.inner.item.first();
    let item_start = first.map_or(start, |first| first.span.start as usize);
    let fit = Fit::at(context, &document.text()[item_start..start]);
    let keyword = |word: &&str| {
        let is_constant = word.starts_with(|first: char| first.is_ascii_uppercase());
        let kind = if is_constant { CompletionKind::Constant } else { CompletionKind::Keyword };
        Completion::new(word, kind, explain_keyword(word, context))
    };
    let mut words: Vec<_> = fit.keywords.iter().map(keyword).collect();
    words.extend(names::names(document, context, fit.names));
    words.extend(fit.value_words.iter().map(keyword));
    words
}

/// Offers the paths of a `use`, which replace all from its opening quote on.
fn offer_paths(found: &mut Completions, context: &CursorContext, files: &[&str]) {
    let mut closing = "\"";
    if let Some(quote) = context.inner.item.get(1) {
        let is_closed = quote.kind == TokenKind::String;
        let is_inside =
            if is_closed { found.typed.end < quote.span.end } else { quote.text == "\"" };
        if !is_inside {
            return;
        }
        found.typed.start = quote.span.start;
        if is_closed {
            closing = "";
        }
    }
    let mut offer = |name: &str, description| {
        let path = format!("\"{name}{closing}");
        found
            .words
            .push(Completion::new(&path, CompletionKind::File, description));
    };
    for name in files {
        offer(name, None);
    }
    for example in EXAMPLES {
        let description = format!("The rules of an example, which shows {}.", example.shows);
        offer(&format!("{}.maze", example.name), Some(description));
    }
}
