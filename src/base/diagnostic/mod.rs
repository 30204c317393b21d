//! What is wrong, and where. Stages return diagnostics as data; one place renders them.

mod code;
mod origins;
mod source;
pub mod text;
mod wording;

pub use code::Code;
pub use origins::Origins;
pub use source::{FileId, Sources, Span};
pub use wording::{closest, counted, either, grouped};

/// A stage stops once it has found more errors than this.
pub const MAX_ERRORS: usize = 100;

/// Whether a diagnostic stops a level from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
}

/// One finding. The message states a fact; the help says what to write.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub label: Label,
    /// Other places that take part, such as the first half of a clash.
    pub related: Vec<Label>,
    /// How a search came upon it.
    pub note: Option<String>,
    pub help: Option<String>,
    /// An edit that an editor may offer.
    pub fix: Option<Fix>,
}

/// A place, and what is written under it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// An edit that would mend what was found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
    /// Whether the text is taken for a slip of the replacement, which only resembles it.
    pub is_guess: bool,
}

impl Diagnostic {
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            label: Label { span, text: String::new() },
            related: Vec::new(),
            note: None,
            help: None,
            fix: None,
        }
    }

    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    /// Two things of which there may be only one.
    pub fn clash(message: String, first: Span, second: Span) -> Self {
        let (first, second) = if first.file == second.file {
            (first.min(second), first.max(second))
        } else {
            (first, second)
        };
        Self::error(Code::Duplicate, second, message)
            .label("again here")
            .related(first, "first here")
    }

    pub fn label(mut self, text: impl Into<String>) -> Self {
        self.label.text = text.into();
        self
    }

    pub fn related(mut self, span: Span, text: impl Into<String>) -> Self {
        self.related.push(Label { span, text: text.into() });
        self
    }

    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.note = Some(text.into());
        self
    }

    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    /// Offers `replacement` in place of the labelled text.
    pub fn fix(mut self, replacement: impl Into<String>) -> Self {
        let replacement = replacement.into();
        self.fix = Some(Fix { span: self.label.span, replacement, is_guess: false });
        self
    }

    /// Guesses that the labelled text is a slip for `word`, and offers that in its place.
    pub fn did_you_mean(mut self, word: &str) -> Self {
        self.fix = Some(Fix { span: self.label.span, replacement: word.into(), is_guess: true });
        self.help(format!("did you mean `{word}`?"))
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
