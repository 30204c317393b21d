//! The ways in: a file to its tree, with or without its tokens, a setting and a condition.

use super::ast::{Expr, File, Setting};
use super::grammar::{Parts, Rule};
use super::mistake::describe;
use super::read::Reader;
use super::token::{self, Token};
use crate::base::diagnostic::{Diagnostic, FileId, Sources};

/// A parsed file with nothing left out, whatever mistakes it has.
pub struct Parsed {
    pub ast: File,
    pub diagnostics: Vec<Diagnostic>,
    /// The tokens in order. Every byte of the file is in exactly one.
    pub tokens: Vec<Token>,
}

/// Reads a file. There is always a tree, however many errors come with it.
pub fn parse(sources: &Sources, file: FileId) -> (File, Vec<Diagnostic>) {
    let mut reader = Reader::new(sources, file);
    let tree = reader.file();
    (tree, reader.diagnostics)
}

/// Reads a file as `parse` does, and keeps the tokens too.
pub fn parse_lossless(sources: &Sources, file: FileId) -> Parsed {
    Reader::new(sources, file).lossless()
}

/// Reads a source whose whole text is `NAME=EXPR`.
pub fn parse_setting(sources: &Sources, file: FileId) -> Result<Setting, Vec<Diagnostic>> {
    let mut reader = Reader::new(sources, file);
    let mut parts = reader.whole_text(Rule::setting)?;
    let name = reader.word(parts.one(Rule::name));
    let value = reader.start_value(parts);
    if reader.diagnostics.is_empty() {
        Ok(Setting { name, value })
    } else {
        Err(reader.diagnostics)
    }
}

/// Reads a source whose whole text is an expression.
pub fn parse_condition(sources: &Sources, file: FileId) -> Result<Expr, Vec<Diagnostic>> {
    let mut reader = Reader::new(sources, file);
    let mut parts = reader.whole_text(Rule::lone_condition)?;
    let condition = reader.expr(parts.one(Rule::expr));
    if reader.diagnostics.is_empty() { Ok(condition) } else { Err(reader.diagnostics) }
}

impl<'t> Reader<'t> {
    /// The parts of a rule that must match all of the text.
    fn whole_text(&mut self, rule: Rule) -> Result<Parts<'t>, Vec<Diagnostic>> {
        match self.take(rule, None) {
            Ok(pair) => Ok(Parts::of(pair)),
            Err(failure) => Err(vec![describe(self.text, self.file, &failure, self.text.len())]),
        }
    }

    /// Reads the whole file, and records its tokens on the way.
    pub fn lossless(mut self) -> Parsed {
        self.tokens = Some(Vec::new());
        let ast = self.file();
        let mut tokens = self.tokens.unwrap_or_default();
        // The reader records nothing past the head of the last item.
        token::fill_in(self.text, self.file, &mut tokens);
        Parsed { ast, diagnostics: self.diagnostics, tokens }
    }
}
