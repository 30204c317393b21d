//! Walks through a file, handing one item at a time to the grammar.

use std::ops::Range;

use pest::Parser;
use pest::iterators::Pair;
use unicode_normalization::UnicodeNormalization;

use super::MAX_DEPTH;
use super::ast::{File, Setting, Word};
use super::grammar::{Grammar, Parts, Rule, declaration_keyword};
use super::lexeme::{self, indent_at, starts_line};
use super::mistake::Failure;
use super::token::{self, Token, TokenKind};
use crate::diagnostic::{Code, Diagnostic, FileId, MAX_ERRORS, Sources, Span};

/// The longest declaration or statement, not counting its block or the rows of its grid.
pub const MAX_ITEM_BYTES: usize = 512 << 10;

/// Reads a file. There is always a tree, however many errors come with it.
pub fn parse(sources: &Sources, file: FileId) -> (File, Vec<Diagnostic>) {
    let mut reader = Reader::new(sources, file);
    (reader.file(), reader.diagnostics)
}

/// A file with nothing left out, whatever mistakes it has.
pub struct Parsed {
    pub ast: File,
    pub diagnostics: Vec<Diagnostic>,
    /// In order. Every byte of the file is in exactly one.
    pub tokens: Vec<Token>,
}

/// As `parse`, and keeps the tokens too.
pub fn parse_lossless(sources: &Sources, file: FileId) -> Parsed {
    let mut reader = Reader { tokens: Some(Vec::new()), ..Reader::new(sources, file) };
    let ast = reader.file();
    let (mut tokens, mut at) = (Vec::new(), 0);
    for token in reader.tokens.take().unwrap_or_default() {
        reader.loose_tokens(at..token.span.start as usize, &mut tokens);
        at = token.span.end as usize;
        tokens.push(token);
    }
    reader.loose_tokens(at..reader.text.len(), &mut tokens);
    Parsed { ast, diagnostics: reader.diagnostics, tokens }
}

/// Reads a source whose whole text is `NAME=EXPR`.
pub fn parse_setting(sources: &Sources, file: FileId) -> Result<Setting, Vec<Diagnostic>> {
    let mut reader = Reader::new(sources, file);
    let mut parts = match reader.item(Rule::setting) {
        Ok(pair) => Parts::of(pair),
        Err(failure) => return Err(vec![reader.describe(&failure, reader.text.len())]),
    };
    let name = reader.word(parts.one(Rule::name));
    let value = reader.expr(parts.one(Rule::expr));
    if reader.diagnostics.is_empty() {
        Ok(Setting { name, value })
    } else {
        Err(reader.diagnostics)
    }
}

pub struct Reader<'t> {
    pub text: &'t str,
    pub file: FileId,
    /// How far the text has been read.
    pub at: usize,
    /// Where the item that the grammar last matched starts: its pairs count from here.
    pub item_start: usize,
    /// How many blocks and expressions enclose what is being read.
    pub depth: usize,
    pub diagnostics: Vec<Diagnostic>,
    /// Opening braces less closing ones in the whole file, less those already blamed.
    surplus_braces: Option<isize>,
    tokens: Option<Vec<Token>>,
}

impl<'t> Reader<'t> {
    fn new(sources: &'t Sources, file: FileId) -> Self {
        Self {
            text: &sources.get(file).text,
            file,
            at: 0,
            item_start: 0,
            depth: 0,
            diagnostics: Vec::new(),
            surplus_braces: None,
            tokens: None,
        }
    }

    fn file(&mut self) -> File {
        let mut decls = Vec::new();
        while self.skip_gap() {
            decls.push(self.declaration(false));
        }
        File { decls }
    }

    /// Matches the next item and steps over it.
    pub fn item(&mut self, rule: Rule) -> Result<Pair<'t, Rule>, Failure> {
        let start = self.at;
        let limit = (start + MAX_ITEM_BYTES..self.text.len())
            .find(|&at| self.text.is_char_boundary(at))
            .unwrap_or(self.text.len());
        let pair = Grammar::parse(rule, &self.text[start..limit])
            .map_err(|error| Failure::new(rule, start, &error))?
            .next()
            .expect("a match has a pair");
        let end = start + pair.as_span().end();
        if end == limit && limit < self.text.len() {
            return Err(Failure::too_long(rule, start));
        }
        (self.item_start, self.at) = (start, end);
        if self.tokens.is_some() {
            self.record_item(&pair);
        }
        Ok(pair)
    }

    /// Reads the items of the block whose `{` was just passed, and its `}`.
    pub fn block<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let open = self.at - 1;
        let mut items = Vec::new();
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            self.too_deep(self.span(open..self.at));
            self.give_up();
        }
        loop {
            if !self.skip_gap() || self.has_left_block(open) {
                self.unclosed(open);
                break;
            }
            if self.text[self.at..].starts_with('}') {
                self.pass(TokenKind::CloseBlock, 1);
                break;
            }
            items.push(item(self));
        }
        self.depth -= 1;
        items
    }

    /// Whether the layout shows that the block opened at `open` should have ended by now.
    fn has_left_block(&mut self, open: usize) -> bool {
        if !starts_line(self.text, self.at) {
            return false;
        }
        let (indent, head_indent) = (indent_at(self.text, self.at), indent_at(self.text, open));
        let outside = match lexeme::at(self.text, self.at) {
            "}" => indent < head_indent,
            word if declaration_keyword(word).is_some() && indent <= head_indent => {
                let head = lexeme::line_at(self.text, open).trim_start();
                word == "level" || !head.starts_with("level")
            }
            _ => false,
        };
        outside && *self.surplus_braces() > 0
    }

    pub fn surplus_braces(&mut self) -> &mut isize {
        self.surplus_braces.get_or_insert_with(|| lexeme::surplus_braces(self.text))
    }

    fn unclosed(&mut self, open: usize) {
        if self.has_given_up() {
            return;
        }
        *self.surplus_braces() -= 1;
        let span = self.span(open..open + 1);
        self.diagnostics.push(
            Diagnostic::error(Code::Unclosed, span, "this `{` is never closed")
                .label("the block starts here")
                .help("add a `}` after the block's last line"),
        );
    }

    pub fn too_deep(&mut self, span: Span) {
        let message = format!("this is nested more than {MAX_DEPTH} deep");
        let help = "name a part of it with `def` or `action`";
        self.diagnostics.push(Diagnostic::error(Code::TooDeep, span, message).help(help));
    }

    /// Stops reading. What is left unread is reported by nobody.
    pub fn give_up(&mut self) {
        self.at = usize::MAX;
    }

    pub fn has_given_up(&self) -> bool {
        self.at == usize::MAX
    }

    /// Passes blanks, comments and separators. False at the end of the text.
    pub fn skip_gap(&mut self) -> bool {
        if self.diagnostics.len() > MAX_ERRORS {
            self.give_up();
        }
        loop {
            match self.text.as_bytes().get(self.at..).unwrap_or_default() {
                [] => return false,
                [b' ' | b'\t' | b'\n', ..] => self.at += 1,
                [b';', ..] => self.pass(TokenKind::Semicolon, 1),
                [b'/', b'/', ..] => {
                    self.pass(TokenKind::Comment, lexeme::at(self.text, self.at).len())
                }
                _ => return true,
            }
        }
    }

    /// After a block or a grid, only the end of the item may follow.
    pub fn finish_item(&mut self) {
        if self.has_given_up() || starts_line(self.text, self.at) {
            return;
        }
        self.at = lexeme::skip_blanks(self.text, self.at);
        if let Err(failure) = self.item(Rule::end) {
            self.recover(&failure);
        }
    }

    pub fn pass(&mut self, kind: TokenKind, bytes: usize) {
        self.record(kind, self.at..self.at + bytes);
        self.at += bytes;
    }

    pub fn record(&mut self, kind: TokenKind, bytes: Range<usize>) {
        let span = self.span(bytes);
        if let Some(tokens) = &mut self.tokens {
            tokens.push(Token { kind, span, starts_item: false });
        }
    }

    /// The tokens of blanks, and of text that the grammar refused.
    fn loose_tokens(&self, bytes: Range<usize>, tokens: &mut Vec<Token>) {
        let (text, mut at) = (&self.text[..bytes.end], bytes.start);
        while at < text.len() {
            let written = lexeme::at(text, at);
            let mut end = at + written.len();
            let kind = match written {
                " " | "\t" | "\n" => {
                    end = text.len() - text[at..].trim_start_matches([' ', '\t', '\n']).len();
                    TokenKind::Blank
                }
                lexeme::FENCE => {
                    end = lexeme::rows_end(text, end).resume_at();
                    TokenKind::Grid
                }
                _ => spelt_kind(written),
            };
            tokens.push(Token { kind, span: self.span(at..end), starts_item: false });
            at = end;
        }
    }

    fn record_item(&mut self, item: &Pair<Rule>) {
        for pair in item.clone().into_inner().flatten() {
            let span = self.span_of(&pair);
            if let (Some(kind), Some(tokens)) = (token::kind_of(&pair), &mut self.tokens) {
                let starts_item = span.start as usize == self.item_start
                    || (item.as_rule() == Rule::otherwise && pair.as_rule() == Rule::k_else);
                tokens.push(Token { kind, span, starts_item });
            }
        }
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
        let start = self.item_start + pair.as_span().start();
        self.span(start..start + pair.as_str().trim_end_matches([' ', '\t', '\n']).len())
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

pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

fn unescaped(text: &str) -> String {
    let mut chars = text.chars();
    std::iter::from_fn(|| chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) }))
        .collect()
}

fn spelt_kind(written: &str) -> TokenKind {
    use Rule::*;
    let rules = [
        comment,
        dir,
        turn,
        truth,
        int,
        symbol,
        string,
        assign,
        add_assign,
        subtract_assign,
        plus,
        product,
        comparison,
        dot,
        range,
        comma,
        colon,
        open,
        close,
        block,
        close_enum,
        name,
    ];
    let mut matches =
        rules.into_iter().filter_map(|rule| Grammar::parse(rule, written).ok()?.next());
    match matches.find(|pair| pair.as_str() == written).and_then(|pair| token::kind_of(&pair)) {
        None | Some(TokenKind::Name) if super::keywords().iter().any(|word| word == written) => {
            TokenKind::Keyword
        }
        kind => kind.unwrap_or(TokenKind::Stray),
    }
}
