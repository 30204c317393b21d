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

/// What a token is, as far as its colour and the blanks around it go. In text that the grammar
/// refused, a token's kind goes by its spelling alone.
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
    /// All from one `"""` fence to the other.
    Grid,
    /// An operator that is written between blanks, such as `+` or `=`.
    Operator,
    /// The `-` before a single operand.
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
    /// What closes an `Open` or an `OpenArguments`.
    Close,
    /// The `{` of a block or an enum.
    OpenBlock,
    CloseBlock,
    /// No token of the language, such as `&&` or a lone quote.
    Stray,
}

/// The kind of one part of an item that the grammar accepted. It is `None` for a part that has
/// parts, or no text of its own.
pub(super) fn kind_of(pair: &Pair<Rule>) -> Option<TokenKind> {
    if let Some(kind) = kind_of_rule(pair.as_rule()) {
        return Some(kind);
    }
    // Each keyword has a rule of its own, and they are the only leaves that the table leaves out.
    let is_leaf = !pair.as_str().is_empty() && pair.clone().into_inner().next().is_none();
    is_leaf.then_some(TokenKind::Keyword)
}

/// The kind of all that a rule matches, if it is a token and not a keyword.
fn kind_of_rule(rule: Rule) -> Option<TokenKind> {
    use Rule::*;
    Some(match rule {
        name | callee | quantifier | region_name | loose_word => TokenKind::Name,
        int | number => TokenKind::Number,
        symbol | loose_symbol => TokenKind::Symbol,
        string => TokenKind::String,
        loose_grid => TokenKind::Grid,
        dir | vertical | turn | sharp_turn | truth | constant => TokenKind::Constant,
        comment => TokenKind::Comment,
        assign | add_assign | subtract_assign | plus | product | comparison | arrow | way_arrow => {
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
        let after_blanks = text[start..].trim_start_matches([' ', '\t', '\n']);
        let blanks_end = text.len() - after_blanks.len();
        let (kind, end) = if blanks_end > start {
            (TokenKind::Blank, blanks_end)
        } else {
            let token = loose::at(text, start);
            (loose_kind(text, token, tokens.last()), token.end())
        };
        tokens.push(Token { kind, span: Span::new(file, start..end), starts_item: false });
        start = end;
    }
}

/// Guesses the kind of a token outside any accepted item. A word that may be a keyword or a name is
/// taken for a keyword, unless it is written as only names are.
fn loose_kind(text: &str, token: LooseToken, previous: Option<&Token>) -> TokenKind {
    let is_field = previous.is_some_and(|previous| previous.kind == TokenKind::Dot);
    // `x` is a keyword in `grid 3 x 4`, but is far more often a name.
    let looks_like_name = is_field || token.text == "x" || text[token.end()..].starts_with('(');
    match kind_of_rule(token.rule) {
        Some(TokenKind::Name) if looks_like_name && !is_reserved(token.text) => TokenKind::Name,
        Some(TokenKind::Name) if is_keyword(token.text) => TokenKind::Keyword,
        kind => kind.unwrap_or(TokenKind::Stray),
    }
}
