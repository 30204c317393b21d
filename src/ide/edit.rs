//! A change to the text of a document.

use crate::base::diagnostic::Span;

/// Puts `text` in place of a stretch of the root file.
#[derive(Clone, Debug)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}
