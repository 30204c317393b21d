//! Reads a judge's input word by word.

use crate::base::diagnostic::{Code, Diagnostic, FileId, Span, grouped};

/// Reading stops at the first error, since what follows it has no sure meaning.
pub type ScanResult<T> = Result<T, Box<Diagnostic>>;

/// A word or a line of the input, and its place.
#[derive(Clone, Copy)]
pub struct InputWord<'t> {
    /// It is empty at the end of the input.
    pub text: &'t str,
    pub span: Span,
}

/// An input, and how far it has been read.
#[derive(Clone)]
pub struct Scanner<'t> {
    text: &'t str,
    file: FileId,
    at: usize,
}

/// An error in a judge's input.
pub fn bad_input(
    span: Span,
    message: impl Into<String>,
    help: impl Into<String>,
) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(Code::BadJudgeInput, span, message).help(help))
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str, file: FileId) -> Self {
        Self { text: text.trim_end(), file, at: 0 }
    }

    /// Passes over blanks, and takes as many bytes as `length` finds, or else all the rest.
    #[inline]
    fn take(&mut self, length: impl Fn(&[u8]) -> Option<usize>) -> InputWord<'t> {
        let rest = self.text.as_bytes()[self.at..].trim_ascii_start();
        let start = self.text.len() - rest.len();
        self.at = start + length(rest).unwrap_or(rest.len());
        InputWord { text: &self.text[start..self.at], span: Span::new(self.file, start..self.at) }
    }

    #[inline]
    pub fn word(&mut self) -> InputWord<'t> {
        self.take(|rest| rest.iter().position(u8::is_ascii_whitespace))
    }

    /// The rest of this line, or the next line that is not blank.
    pub fn line(&mut self) -> InputWord<'t> {
        let InputWord { text, span } = self.take(|rest| memchr::memchr(b'\n', rest));
        let text = text.trim_ascii_end();
        InputWord { text, span: Span { end: span.start + text.len() as u32, ..span } }
    }

    /// Has `read` try the text up to the next `end`, which must close a word. Passes over both if it
    /// succeeds.
    #[inline]
    pub fn read_through<T>(&mut self, end: u8, read: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        let rest = &self.text.as_bytes()[self.at..];
        let length = memchr::memchr(end, rest)?;
        if !rest.get(length + 1).is_none_or(u8::is_ascii_whitespace) {
            return None;
        }
        let value = read(&rest[..length])?;
        self.at += length + 1;
        Some(value)
    }

    /// Reads a number from 1 to `most`. `what` names it in an error.
    #[inline]
    pub fn number(&mut self, what: &str, most: usize) -> ScanResult<usize> {
        self.word().number(what, most)
    }
}

impl InputWord<'_> {
    #[inline]
    pub fn number(self, what: &str, most: usize) -> ScanResult<usize> {
        match self.text.parse() {
            Ok(number) if (1..=most).contains(&number) => Ok(number),
            _ => Err(self.not_a_number(what, most)),
        }
    }

    #[cold]
    fn not_a_number(self, what: &str, most: usize) -> Box<Diagnostic> {
        self.unexpected(what, format!("write a number from 1 to {}", grouped(most)))
    }

    /// The error for a word that stands where `what` should.
    #[cold]
    pub fn unexpected(self, what: &str, help: impl Into<String>) -> Box<Diagnostic> {
        if self.text.is_empty() {
            return bad_input(self.span, format!("the input ends before {what}"), help);
        }
        // Input that is copied from a web page can have spaces that look ordinary but part no
        // words.
        let is_unusual_space = |char: &char| char.is_whitespace() && !char.is_ascii();
        if let Some(space) = self.text.chars().find(is_unusual_space) {
            let message = format!("there is an unusual space (U+{:04X}) in {what}", space as u32);
            return bad_input(self.span, message, "type an ordinary blank in its place");
        }
        bad_input(self.span, format!("`{}` cannot be {what}", self.text), help)
    }

    /// The span of a character that starts at a byte of the word.
    pub fn span_of(self, at: usize, char: char) -> Span {
        let start = self.span.start as usize + at;
        Span::new(self.span.file, start..start + char.len_utf8())
    }
}
