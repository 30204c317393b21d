//! A diagnostic that no longer needs its sources.

use std::fmt;
use std::sync::Arc;

use crate::base::diagnostic::Sources;
use crate::present::render::{self, Style};

/// An error or a warning, with its place. `Display` shows it as the `maze` command does.
#[derive(Clone)]
pub struct Diagnostic {
    found: Arc<crate::base::diagnostic::Diagnostic>,
    sources: Arc<Sources>,
}

impl Diagnostic {
    pub(super) fn new(found: crate::base::diagnostic::Diagnostic, sources: &Arc<Sources>) -> Self {
        Self { found: Arc::new(found), sources: sources.clone() }
    }

    /// False for a warning.
    pub fn is_error(&self) -> bool {
        self.found.is_error()
    }

    /// A stable name, such as `unknown-name`.
    pub fn code(&self) -> &str {
        self.found.code.name()
    }

    /// What is wrong. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.found.message
    }

    /// What to write instead.
    pub fn help(&self) -> Option<&str> {
        self.found.help.as_deref()
    }

    /// The name of the file, which may be one that the puzzle uses.
    pub fn file(&self) -> &str {
        &self.sources.get(self.found.label.span.file).name
    }

    /// The line and the column, both from 1. Columns count characters.
    pub fn position(&self) -> (usize, usize) {
        let span = self.found.label.span;
        self.sources.get(span.file).line_and_column(span.start as usize)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&render::diagnostic::render(&self.found, &self.sources, Style::default()))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = self.position();
        write!(f, "{}:{line}:{column}: {}: {}", self.file(), self.code(), self.message())
    }
}

impl std::error::Error for Diagnostic {}
