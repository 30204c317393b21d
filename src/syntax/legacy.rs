//! The tokens and words as the language server still takes them.

use super::{parse_lossless, token};
use crate::diagnostic::{Diagnostic, FileId, Sources, Span};

pub const DECLARATION_WORDS: [(&str, &str); 18] =
    *super::vocabulary::DECLARATIONS.first_chunk().unwrap();
pub const PROPERTY_WORDS: [&str; 5] = ["wall", "doors", "turns", "is", "holds"];
pub const STATEMENT_WORDS: [&str; 9] =
    ["step", "rotate", "require", "let", "if", "for", "repeat", "while", "break"];
pub const OTHER_WORDS: [&str; 9] =
    ["true", "false", "then", "else", "and", "or", "not", "in", "where"];

pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

pub enum TokenKind {
    Keyword,
    Name,
    Number,
    Quoted,
    Constant,
    Comment,
    Operator,
    Picture(()),
    Other,
}

pub fn tokens(sources: &Sources, file: FileId) -> (Vec<Token>, Vec<Diagnostic>) {
    let parsed = parse_lossless(sources, file);
    let kind = |kind| match kind {
        token::TokenKind::Keyword => TokenKind::Keyword,
        token::TokenKind::Name => TokenKind::Name,
        token::TokenKind::Number => TokenKind::Number,
        token::TokenKind::String | token::TokenKind::Symbol => TokenKind::Quoted,
        token::TokenKind::Constant => TokenKind::Constant,
        token::TokenKind::Comment => TokenKind::Comment,
        token::TokenKind::Operator => TokenKind::Operator,
        token::TokenKind::Grid => TokenKind::Picture(()),
        _ => TokenKind::Other,
    };
    let tokens = parsed.tokens.iter().map(|old| Token { kind: kind(old.kind), span: old.span });
    (tokens.collect(), parsed.diagnostics)
}
