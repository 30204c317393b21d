//! What completion gives an editor.

use crate::base::diagnostic::Span;
use crate::language::check::{NameKind, Role};

/// The words for one cursor.
pub struct Completions {
    /// What has been typed of the word, which the chosen one replaces.
    pub typed: Span,
    /// The likeliest come first.
    pub words: Vec<Completion>,
}

/// A word that is offered.
pub struct Completion {
    pub word: String,
    pub kind: CompletionKind,
    /// What hover would say of it.
    pub description: Option<String>,
}

/// What a word is, by which an editor chooses its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Declared(NameKind),
    BuiltIn(Role),
    Keyword,
    /// A direction, a turn or a shape.
    Constant,
    /// The path of a `use`, with its quotes.
    File,
}

impl Completion {
    pub(super) fn new(word: &str, kind: CompletionKind, description: Option<String>) -> Self {
        Self { word: word.into(), kind, description }
    }
}
