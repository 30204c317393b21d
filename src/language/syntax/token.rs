//! A file as a flat list of classified words and marks, for the formatter and for editors.

use pest::iterators::Pair;

use super::grammar::Rule;
use super::loose::{self, LooseToken};
use super::vocabulary::{is_keyword, is_reserved};
use crate::base::diagnostic::{FileId, Span};

/// A word, a mark, a comment, a grid or a run of blanks. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// Whether a declaration, statement or property starts here.
    pub starts_item: bool,
}

/// In text that the grammar refused, a token's kind goes by its spelling alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Blanks, tabs and line ends.
    Blank,
    Comment,
    Keyword,
    Name,
    Number,
    /// A direction, a turn, `true` or `false`.
    Constant,
    /// A title or a path.
    String,
    Symbol,
    /// From one fence to the other.
    Grid,
    /// Written between blanks.
    Operator,
    Negate,
    Dot,
    Range,
    /// `,` and `:`.
    Separator,
    Semicolon,
    /// `(`, or the `{` of a set, or the `[` of a list.
    Open,
    /// The `(` or `[` that touches what it follows.
    OpenArguments,
    Close,
    /// The `{` of a block or an enum.
    OpenBlock,
    CloseBlock,
    /// No token of the language, such as `&&` or a lone quote.
    Stray,
}

/// The kind of a part of a good item. `None` if it has parts, or no text of its own.
pub(super) fn kind_of(pair: &Pair<Rule>) -> Option<TokenKind> {
    let is_leaf = || !pair.as_str().is_empty() && pair.clone().into_inner().next().is_none();
    kind_of_rule(pair.as_rule()).or_else(|| is_leaf().then_some(TokenKind::Keyword))
}

fn kind_of_rule(rule: Rule) -> Option<TokenKind> {
    use Rule::*;
    Some(match rule {
        name | callee | quantifier | loose_word => TokenKind::Name,
        int | number => TokenKind::Number,
        symbol | loose_symbol => TokenKind::Symbol,
        string => TokenKind::String,
        loose_grid => TokenKind::Grid,
        dir | vertical | turn | sharp_turn | truth | constant => TokenKind::Constant,
        comment => TokenKind::Comment,
        assign | add_assign | subtract_assign | plus | product | comparison | arrow => {
            TokenKind::Operator
        }
        dot => TokenKind::Dot,
        range => TokenKind::Range,
        negate => TokenKind::Negate,
        comma | colon => TokenKind::Separator,
        semicolon => TokenKind::Semicolon,
        open | open_set | open_list => TokenKind::Open,
        open_args | open_index => TokenKind::OpenArguments,
        close | close_set | close_list => TokenKind::Close,
        open_block | open_enum => TokenKind::OpenBlock,
        close_block | close_enum => TokenKind::CloseBlock,
        _ => return None,
    })
}

/// Adds the tokens from the last one to the end of `text`. This finds all that lies between the
/// heads of good items: gaps, braces, grids and broken text.
pub(super) fn fill_in(text: &str, file: FileId, tokens: &mut Vec<Token>) {
    let mut start = tokens.last().map_or(0, |last| last.span.end as usize);
    while start < text.len() {
        let next = text.len() - text[start..].trim_start_matches([' ', '\t', '\n']).len();
        let (kind, end) = if next > start {
            (TokenKind::Blank, next)
        } else {
            let token = loose::at(text, start);
            (loose_kind(text, token, tokens.last()), token.end())
        };
        tokens.push(Token { kind, span: Span::new(file, start..end), starts_item: false });
        start = end;
    }
}

/// A word that may be either is taken for a keyword, unless it is written as only names are.
fn loose_kind(text: &str, token: LooseToken, previous: Option<&Token>) -> TokenKind {
    let is_field = previous.is_some_and(|previous| previous.kind == TokenKind::Dot);
    let looks_like_name = is_field || token.text == "x" || text[token.end()..].starts_with('(');
    match kind_of_rule(token.rule) {
        Some(TokenKind::Name) if looks_like_name && !is_reserved(token.text) => TokenKind::Name,
        Some(TokenKind::Name) if is_keyword(token.text) => TokenKind::Keyword,
        kind => kind.unwrap_or(TokenKind::Stray),
    }
}
