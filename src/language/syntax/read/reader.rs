//! The state of a walk over what the grammar matched.
//!
//! A match reaches to the first mistake, or to the end of its window. Past that, or after recovery
//! has stepped over something, the reader asks the grammar again from where it stands. The files
//! beside this one add the methods that build each part of the tree.

use std::ops::Range;

use pest::iterators::Pair;

use crate::base::diagnostic::text::bytes_in;
use crate::base::diagnostic::{Code, Diagnostic, FileId, Sources, Span};
use crate::base::unicode::composed;
use crate::language::syntax::ast::Word;
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::limits::MAX_DEPTH;
use crate::language::syntax::lines::skip_blanks;
use crate::language::syntax::loose;
use crate::language::syntax::token::{self, Token};
use crate::language::syntax::window::{self, Failure};

/// What an earlier match holds for the reader's place, if it got that far. It saves matching the
/// same text again, and is checked before it is trusted.
pub type Lookahead<'t> = Option<Pair<'t, Rule>>;

/// Turns the text of one file into a tree, from left to right, and collects its errors.
pub struct Reader<'t> {
    pub text: &'t str,
    pub file: FileId,
    /// How far the text has been read, in bytes. It is `usize::MAX` once the reader has given up.
    pub at: usize,
    /// Where the item that was last taken starts.
    pub item_start: usize,
    /// How many blocks and brackets enclose what is being read.
    pub depth: usize,
    /// How many operators work on the result of what is being read.
    pub chain: usize,
    pub diagnostics: Vec<Diagnostic>,
    /// The tokens so far, if they are wanted.
    pub tokens: Option<Vec<Token>>,
    /// How much of a list is matched at once. It changes no result, which the tests check by
    /// varying it.
    pub list_bytes: usize,
    /// Opening braces less closing ones in the whole file, less those already blamed. They are
    /// counted only when recovery first asks.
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
    pub fn take(&mut self, rule: Rule, ahead: Lookahead<'t>) -> Result<Pair<'t, Rule>, Failure> {
        self.at = skip_blanks(self.text, self.at);
        let pair = match ahead {
            Some(pair) if self.is_next(rule, &pair) => pair,
            _ => window::item(rule, self.text, self.at)?,
        };
        self.item_start = self.at;
        self.at = self.bytes_of(&pair).end;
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

    /// Records the tokens of an item up to its block or its grid, and any that were skipped before
    /// it.
    fn record_head(&mut self, item: &Pair<Rule>) {
        let parts = item.clone().into_inner().flatten();
        for part in parts.take_while(|part| !window::ends_head(part)) {
            let Some(kind) = token::kind_of(&part) else { continue };
            let span = self.span_of(&part);
            let start = span.start as usize;
            // The match of an `else` starts with the line ends and comments before the word.
            let is_else = item.as_rule() == Rule::otherwise && part.as_rule() == Rule::k_else;
            let is_first = start == self.item_start && item.as_rule() != Rule::block_reason;
            let starts_item = is_first || is_else;
            if let Some(tokens) = &mut self.tokens {
                token::fill_in(&self.text[..start], self.file, tokens);
                tokens.push(Token { kind, span, starts_item });
            }
        }
    }

    /// How many more `{` than `}` are still unexplained. Recovery adjusts it as it blames each one.
    pub fn surplus_braces(&mut self) -> &mut isize {
        self.surplus_braces
            .get_or_insert_with(|| loose::surplus_braces(self.text))
    }

    pub fn report_too_deep(&mut self, span: Span) {
        self.report_excess(span, format!("this is nested more than {MAX_DEPTH} deep"));
    }

    /// Reports that the current item is past one of the `limits`, unless that has just been said.
    pub fn report_excess(&mut self, span: Span, message: String) {
        let is_about_item = |reported: &Diagnostic| {
            reported.code == Code::TooDeep && reported.label.span.start as usize >= self.item_start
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

    /// Where a match lies in the file. A pair's own offsets count from the start of its window.
    pub fn bytes_of(&self, pair: &Pair<Rule>) -> Range<usize> {
        bytes_in(self.text, pair.as_str())
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        Span::new(self.file, bytes)
    }

    /// The span from `start` to what has been read, less trailing blanks.
    pub fn span_from(&self, start: usize) -> Span {
        let length = self.text_from(start).trim_end().len();
        self.span(start..start + length)
    }

    /// The text from `start` to what has been read, or to the end if the reader has given up.
    pub fn text_from(&self, start: usize) -> &'t str {
        &self.text[start..self.at.min(self.text.len())]
    }

    /// The span of a match, less the blanks that it took while it looked for an optional part.
    pub fn span_of(&self, pair: &Pair<Rule>) -> Span {
        let trimmed = pair.as_str().trim_end_matches([' ', '\t', '\n']);
        self.span(bytes_in(self.text, trimmed))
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

/// Drops each backslash, and keeps the character after it as it is.
fn unescaped(text: &str) -> String {
    let mut plain = String::new();
    let mut chars = text.chars();
    while let Some(char) = chars.next() {
        if char == '\\' {
            plain.extend(chars.next());
        } else {
            plain.push(char);
        }
    }
    plain
}
