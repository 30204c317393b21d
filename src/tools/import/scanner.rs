//! Reads a judge's input word by word.

use crate::base::diagnostic::{Code, Diagnostic, FileId, Span, grouped};

/// Reading stops at the first error, since what follows it has no sure meaning.
pub type Read<T> = Result<T, Box<Diagnostic>>;

/// A word or a line of the input, and its place.
#[derive(Clone, Copy)]
pub struct Word<'t> {
    /// Empty at the end of the input.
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

pub fn bad(span: Span, message: impl Into<String>, help: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(Code::BadJudgeInput, span, message).help(help))
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str, file: FileId) -> Self {
        Self { text: text.trim_end(), file, at: 0 }
    }

    #[inline]
    fn take(&mut self, length: impl Fn(&[u8]) -> Option<usize>) -> Word<'t> {
        let rest = self.text.as_bytes()[self.at..].trim_ascii_start();
        let start = self.text.len() - rest.len();
        self.at = start + length(rest).unwrap_or(rest.len());
        Word { text: &self.text[start..self.at], span: Span::new(self.file, start..self.at) }
    }

    #[inline]
    pub fn word(&mut self) -> Word<'t> {
        self.take(|rest| rest.iter().position(u8::is_ascii_whitespace))
    }

    /// The rest of this line, or the next line that is not blank.
    pub fn line(&mut self) -> Word<'t> {
        let Word { text, span } = self.take(|rest| memchr::memchr(b'\n', rest));
        let text = text.trim_ascii_end();
        Word { text, span: Span { end: span.start + text.len() as u32, ..span } }
    }

    /// A number from 1 to `most`.
    #[inline]
    pub fn number(&mut self, what: &str, most: usize) -> Read<usize> {
        self.word().number(what, most)
    }
}

impl Word<'_> {
    #[inline]
    pub fn number(self, what: &str, most: usize) -> Read<usize> {
        match self.text.parse() {
            Ok(number) if (1..=most).contains(&number) => Ok(number),
            _ => Err(self.unexpected(what, format!("write a number from 1 to {}", grouped(most)))),
        }
    }

    #[cold]
    pub fn unexpected(self, what: &str, help: impl Into<String>) -> Box<Diagnostic> {
        match self
            .text
            .chars()
            .find(|char| char.is_whitespace() && !char.is_ascii())
        {
            _ if self.text.is_empty() => {
                bad(self.span, format!("the input ends before {what}"), help)
            }
            Some(blank) => {
                let message =
                    format!("there is an unusual space (U+{:04X}) in {what}", blank as u32);
                bad(self.span, message, "type an ordinary blank in its place")
            }
            None => bad(self.span, format!("`{}` cannot be {what}", self.text), help),
        }
    }
}
