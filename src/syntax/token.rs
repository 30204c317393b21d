//! A file as a flat list of classified words and marks, for the formatter and for editors.

use pest::iterators::Pair;

use super::grammar::Rule;
use crate::diagnostic::Span;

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
    /// `(`, or the `{` of a set.
    Open,
    /// The `(` that touches a name.
    OpenArguments,
    Close,
    /// The `{` of a block or an enum.
    OpenBlock,
    CloseBlock,
    /// No token of the language, such as `&&` or a lone quote.
    Stray,
}

/// `None` for a rule that has parts, or no text of its own.
pub fn kind_of(pair: &Pair<Rule>) -> Option<TokenKind> {
    use Rule::*;
    Some(match pair.as_rule() {
        end | EOI | fence => return None,
        name | callee | quantifier => TokenKind::Name,
        int => TokenKind::Number,
        symbol => TokenKind::Symbol,
        string => TokenKind::String,
        dir | turn | truth => TokenKind::Constant,
        comment => TokenKind::Comment,
        assign | add_assign | subtract_assign | plus | product | comparison => TokenKind::Operator,
        dot => TokenKind::Dot,
        range => TokenKind::Range,
        negate => TokenKind::Negate,
        comma | colon => TokenKind::Separator,
        open | open_set => TokenKind::Open,
        open_args => TokenKind::OpenArguments,
        close | close_set => TokenKind::Close,
        block | open_enum => TokenKind::OpenBlock,
        close_enum => TokenKind::CloseBlock,
        _ if pair.clone().into_inner().next().is_none() => TokenKind::Keyword,
        _ => return None,
    })
}
