//! The place where the grammar stopped, as the tokens around it.

use crate::base::diagnostic::{Code, Diagnostic, FileId, Span, closest};
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::loose::LooseToken;
use crate::language::syntax::vocabulary::{Openers, words};

/// Where in a broken item the grammar stopped.
pub struct FailureSite<'a> {
    pub file: FileId,
    /// What kind of item was wanted.
    pub item: Rule,
    /// The item's tokens, without line ends and comments.
    pub tokens: &'a [LooseToken<'a>],
    /// The index of the first token that did not fit. It is past the last if the item stopped
    /// short.
    pub index: usize,
    /// Whether the grammar stopped at the end of a line. The token at `index` is then on a later
    /// one.
    pub on_line_end: bool,
    /// The rules that would have fitted.
    pub expected: &'a [Rule],
}

impl FailureSite<'_> {
    /// The first line of a token. Empty if there is no such token.
    pub fn text(&self, index: usize) -> &str {
        let Some(token) = self.tokens.get(index) else { return "" };
        token.text.lines().next().unwrap_or_default()
    }

    /// The token that did not fit.
    pub fn found(&self) -> &str {
        self.text(self.index)
    }

    /// The last token that fitted. It is empty if none did.
    pub fn before(&self) -> &str {
        self.text(self.index.wrapping_sub(1))
    }

    pub fn span_of(&self, index: usize) -> Span {
        let start = self.tokens.get(index).map_or(0, |token| token.start);
        Span::new(self.file, start..start + self.text(index).len())
    }

    /// The span of the token that did not fit.
    pub fn span(&self) -> Span {
        self.span_of(self.index)
    }

    pub fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    /// Whether the item has such a token anywhere.
    pub fn has(&self, text: &str) -> bool {
        self.tokens.iter().any(|token| token.text == text)
    }

    /// The index of the last such token that fitted.
    pub fn passed(&self, text: &str) -> Option<usize> {
        self.tokens[..self.index].iter().rposition(|token| token.text == text)
    }

    /// The index of the innermost bracket that is open at the mistake.
    pub fn enclosing_bracket(&self) -> Option<usize> {
        let mut closed = 0;
        for index in (0..self.index).rev() {
            match self.text(index) {
                "(" | "{" | "[" if closed == 0 => return Some(index),
                "(" | "{" | "[" => closed -= 1,
                ")" | "}" | "]" => closed += 1,
                _ => {}
            }
        }
        None
    }

    /// The word before the `(` that the mistake is directly inside. It is empty if there is none.
    pub fn callee(&self) -> &str {
        match self.enclosing_bracket() {
            Some(open) if self.text(open) == "(" => self.text(open.wrapping_sub(1)),
            _ => "",
        }
    }

    /// Whether the item is a declaration that opens with this word.
    pub fn declares(&self, word: &str) -> bool {
        self.item == Rule::declaration && self.text(0) == word
    }

    /// Whether the item is a property, or a `tile` or an `at`, which may end in one.
    pub fn in_properties(&self) -> bool {
        self.item == Rule::property
            || self.item == Rule::declaration && matches!(self.text(0), "tile" | "at")
    }

    /// Whether the item is a `look`, or one of its properties.
    pub fn in_looks(&self) -> bool {
        self.item == Rule::look_property || self.declares("look")
    }

    /// An error at the token that did not fit.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.error_at(self.index, message)
    }

    /// An error at the token of this index.
    pub fn error_at(&self, index: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Syntax, self.span_of(index), message)
    }

    /// An error at the word before, which was read as a name but was most likely meant to open a
    /// statement or a property. `help` is given if none of the `openers` is near to it.
    pub fn unknown_opener(&self, openers: Openers, help: String) -> Diagnostic {
        let what = if self.item == Rule::statement { "statement" } else { "property" };
        let message = format!("there is no {what} called `{}`", self.before());
        let error = self.error_at(self.index - 1, message);
        match closest(self.before(), words(openers)) {
            Some(meant) => error.did_you_mean(meant),
            None => error.help(help),
        }
    }

    /// An error at the token that did not fit, with what to write in its place.
    pub fn instead(&self, message: impl Into<String>, replacement: &str) -> Diagnostic {
        self.error(message)
            .help(format!("write `{replacement}`"))
            .fix(replacement)
    }
}
