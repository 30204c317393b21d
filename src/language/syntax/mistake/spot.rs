//! The place where the grammar stopped, as the tokens around it.

use crate::base::diagnostic::{Code, Diagnostic, FileId, Span, closest};
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::loose::LooseToken;
use crate::language::syntax::vocabulary::{Openers, words};

/// Where in a broken item the grammar stopped.
pub struct Spot<'a> {
    pub file: FileId,
    /// What kind of item was wanted.
    pub item: Rule,
    /// The item's tokens, without line ends and comments.
    pub tokens: &'a [LooseToken<'a>],
    /// The first token that did not fit; past the last if the item stopped short.
    pub index: usize,
    pub on_line_end: bool,
    pub expected: &'a [Rule],
}

impl Spot<'_> {
    /// The first line of a token. Empty if there is no such token.
    pub fn text(&self, index: usize) -> &str {
        self.tokens
            .get(index)
            .and_then(|token| token.text.lines().next())
            .unwrap_or_default()
    }

    pub fn found(&self) -> &str {
        self.text(self.index)
    }

    pub fn before(&self) -> &str {
        self.text(self.index.wrapping_sub(1))
    }

    pub fn span_of(&self, index: usize) -> Span {
        let start = self.tokens.get(index).map_or(0, |token| token.start);
        Span::new(self.file, start..start + self.text(index).len())
    }

    pub fn span(&self) -> Span {
        self.span_of(self.index)
    }

    pub fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    pub fn in_properties(&self) -> bool {
        self.item == Rule::property
            || self.item == Rule::declaration && matches!(self.text(0), "tile" | "at")
    }

    pub fn in_looks(&self) -> bool {
        self.item == Rule::look_property || self.item == Rule::declaration && self.text(0) == "look"
    }

    /// An error at the token that did not fit.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Syntax, self.span(), message)
    }

    /// The word before was read as a name, and most likely meant to open a statement or a property.
    pub fn unknown_opener(&self, openers: Openers, help: String) -> Diagnostic {
        let what = if self.item == Rule::statement { "statement" } else { "property" };
        let message = format!("there is no {what} called `{}`", self.before());
        let error = Diagnostic::error(Code::Syntax, self.span_of(self.index - 1), message);
        match closest(self.before(), words(openers)) {
            Some(meant) => error.did_you_mean(meant),
            None => error.help(help),
        }
    }

    /// As `error`, with what to write in its place.
    pub fn instead(&self, message: impl Into<String>, replacement: &str) -> Diagnostic {
        self.error(message)
            .help(format!("write `{replacement}`"))
            .fix(replacement)
    }
}
