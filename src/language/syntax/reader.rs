//! The state of a walk over what the grammar matched.
//!
//! A match reaches to the first mistake, or to the end of its window. Past that, or after recovery
//! has stepped over something, the reader asks the grammar again from where it stands. The files
//! beside this one add the methods that build each part of the tree.

use std::ops::Range;

use pest::iterators::Pair;
use unicode_normalization::UnicodeNormalization;

use super::ast::Word;
use super::grammar::Rule;
use super::limits::MAX_DEPTH;
use super::lines::skip_blanks;
use super::loose;
use super::token::{self, Token};
use super::window::{self, Failure};
use crate::base::diagnostic::text::bytes_in;
use crate::base::diagnostic::{Code, Diagnostic, FileId, Sources, Span};

/// What an earlier match holds for the reader's place, if it got that far.
pub type Ahead<'t> = Option<Pair<'t, Rule>>;

pub struct Reader<'t> {
    pub text: &'t str,
    pub file: FileId,
    /// How far the text has been read.
    pub at: usize,
    /// Where the item that was last taken starts.
    pub item_start: usize,
    /// How many blocks and brackets enclose what is being read, and how many operators work on it.
    pub depth: usize,
    pub chain: usize,
    pub diagnostics: Vec<Diagnostic>,
    /// The tokens so far, if they are wanted.
    pub tokens: Option<Vec<Token>>,
    /// How much of a list is matched at once. It changes no result.
    pub list_bytes: usize,
    /// Opening braces less closing ones in the whole file, less those already blamed.
    surplus_braces: Option<isize>,
}

impl<'t> Reader<'t> {
    pub fn new(sources: &'t Sources, file: FileId) -> Self {
        Self {
            text: &sources.get(file).text,
            file,
            at: 0,
            item_start: 0,
            depth: 0,
            chain: 0,
            diagnostics: Vec::new(),
            tokens: None,
            list_bytes: window::LIST_BYTES,
            surplus_braces: None,
        }
    }

    /// Steps over the match of `rule` that comes next: `ahead` if that is it, or else a new one.
    pub fn take(&mut self, rule: Rule, ahead: Ahead<'t>) -> Result<Pair<'t, Rule>, Failure> {
        self.at = skip_blanks(self.text, self.at);
        let pair = match ahead.filter(|pair| self.is_next(rule, pair)) {
            Some(pair) => pair,
            None => window::item(rule, self.text, self.at)?,
        };
        (self.item_start, self.at) = (self.at, self.bytes_of(&pair).end);
        // The rows of a grid are one token with their fences.
        if self.tokens.is_some() && rule != Rule::rows {
            self.record_head(&pair);
        }
        Ok(pair)
    }

    /// Whether `pair` is a match of `rule` at the reader's place, which no cut has spoilt.
    pub fn is_next(&self, rule: Rule, pair: &Pair<Rule>) -> bool {
        pair.as_rule() == rule
            && self.bytes_of(pair).start == self.at
            && window::is_settled(self.text, pair)
    }

    fn record_head(&mut self, item: &Pair<Rule>) {
        let parts = item.clone().into_inner().flatten();
        for part in parts.take_while(|part| !window::ends_head(part)) {
            let span = self.span_of(&part);
            if let (Some(kind), Some(tokens)) = (token::kind_of(&part), &mut self.tokens) {
                let starts_item = span.start as usize == self.item_start
                    || (item.as_rule() == Rule::otherwise && part.as_rule() == Rule::k_else);
                token::fill_in(&self.text[..span.start as usize], self.file, tokens);
                tokens.push(Token { kind, span, starts_item });
            }
        }
    }

    pub fn surplus_braces(&mut self) -> &mut isize {
        self.surplus_braces
            .get_or_insert_with(|| loose::surplus_braces(self.text))
    }

    pub fn too_deep(&mut self, span: Span) {
        self.too_much(span, format!("this is nested more than {MAX_DEPTH} deep"));
    }

    /// Says so once for an item.
    pub fn too_much(&mut self, span: Span, message: String) {
        let is_about_item = |said: &Diagnostic| {
            said.code == Code::TooDeep && said.label.span.start as usize >= self.item_start
        };
        if self.diagnostics.last().is_some_and(is_about_item) {
            return;
        }
        let help = "name a part of it with `def` or `action`";
        self.diagnostics
            .push(Diagnostic::error(Code::TooDeep, span, message).help(help));
    }

    /// Stops reading. What is left unread is reported by nobody.
    pub fn give_up(&mut self) {
        self.at = usize::MAX;
    }

    pub fn has_given_up(&self) -> bool {
        self.at == usize::MAX
    }

    /// A pair's own offsets count from where its match began, and these from the file's start.
    pub fn bytes_of(&self, pair: &Pair<Rule>) -> Range<usize> {
        bytes_in(self.text, pair.as_str())
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        Span::new(self.file, bytes)
    }

    /// From `start` to what has been read, less trailing blanks.
    pub fn span_from(&self, start: usize) -> Span {
        let read = &self.text[start..self.at.min(self.text.len())];
        self.span(start..start + read.trim_end().len())
    }

    pub fn span_of(&self, pair: &Pair<Rule>) -> Span {
        self.span(bytes_in(self.text, pair.as_str().trim_end_matches([' ', '\t', '\n'])))
    }

    /// A name, or the text between the quotes of a title or symbol.
    pub fn word(&self, pair: Pair<Rule>) -> Word {
        let written = pair.as_str();
        let text = match pair.as_rule() {
            Rule::string => composed(&written[1..written.len() - 1]),
            Rule::symbol => composed(&unescaped(&written[1..written.len() - 1])),
            _ => composed(written),
        };
        Word { text, span: self.span_of(&pair) }
    }
}

/// The text in Unicode's form NFC, in which names and symbols are compared.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

fn unescaped(text: &str) -> String {
    let mut chars = text.chars();
    std::iter::from_fn(|| {
        chars
            .next()
            .and_then(|c| if c == '\\' { chars.next() } else { Some(c) })
    })
    .collect()
}
