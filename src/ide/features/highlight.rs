//! How to colour a file: the syntax's tokens, with each name sorted by what it stands for.

use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::language::check::{BuiltIn, NameKind, Referent, Role};
use crate::language::syntax::token::TokenKind;

/// A stretch of the root file. That of a grid has several lines.
pub struct Highlight {
    pub span: Span,
    pub kind: HighlightKind,
}

/// The classes of text that get colours of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HighlightKind {
    Keyword,
    /// Any name that is not a function or a type.
    Variable,
    Function,
    Type,
    Number,
    /// A title, a path, a symbol or a grid.
    Quoted,
    /// A direction, a turn, `true` or `false`.
    Constant,
    Comment,
    Operator,
}

/// The coloured stretches, in order and without overlaps. Blanks and punctuation get none.
pub fn highlights(document: &Document) -> impl Iterator<Item = Highlight> {
    use TokenKind::*;
    document.tokens().iter().filter_map(|token| {
        let kind = match token.kind {
            Keyword => HighlightKind::Keyword,
            Name => kind_of_name(document, token.span),
            Number => HighlightKind::Number,
            String | Symbol | Grid => HighlightKind::Quoted,
            Constant => HighlightKind::Constant,
            Comment => HighlightKind::Comment,
            Operator => HighlightKind::Operator,
            Blank | Stray | Negate | Dot | Range | Separator | Semicolon => return None,
            Open | OpenArguments | Close | OpenBlock | CloseBlock => return None,
        };
        Some(Highlight { span: token.span, kind })
    })
}

fn kind_of_name(document: &Document, name: Span) -> HighlightKind {
    use NameKind::*;
    if document.is_called(name) {
        return HighlightKind::Function;
    }
    let text = document.sources.text(name);
    match document.referent(name) {
        Some(Referent::Declared { kind, .. }) => match kind {
            Def | Action | Move => HighlightKind::Function,
            Enum | EnumValue => HighlightKind::Type,
            Piece | Group | Variable | Map | PieceVariable | Tag | Attribute | Local => {
                HighlightKind::Variable
            }
        },
        Some(Referent::BuiltIn(built_in)) => match built_in.role {
            Role::Function | Role::Quantifier => HighlightKind::Function,
            Role::Domain | Role::Type => HighlightKind::Type,
            Role::Field | Role::Value => HighlightKind::Variable,
        },
        // The checker has not looked at a broken statement, so the spelling must decide.
        None if BuiltIn::find(&[Role::Domain, Role::Type], text).is_some() => HighlightKind::Type,
        None => HighlightKind::Variable,
    }
}

#[cfg(test)]
mod tests {
    use super::HighlightKind::*;
    use super::*;

    /// The kind of what follows the cursor.
    fn kind(marked: &str) -> Option<HighlightKind> {
        let (document, offset) = Document::with_cursor(marked);
        let found = highlights(&document).find(|found| found.span.start as usize == offset);
        found.map(|found| found.kind)
    }

    #[test]
    fn a_name_is_coloured_by_what_it_stands_for() {
        for (marked, expected) in [
            ("def a = 1\ndef b = $a", Function),
            ("def a = 1\ndef b(a: int) = $a", Variable),
            ("enum Key { red }\nvar k: $Key = red", Type),
            ("def f(n: $int) = 1", Type),
            ("def n = $int('1')", Function),
            ("move go(c: $cell) {}", Type),
            ("piece p\ndef c = p.$cell", Variable),
            ("var $cost: 0..1 = 0", Variable),
            ("move go $cost 2 {}", Keyword),
            ("var m: $map of dir to bool = false", Keyword),
            ("pieces $map", Variable),
            ("def r = $region((1, 1), a -> b: true)", Function),
            ("def r = region((1, 1), a $-> b: true)", Operator),
            ("after { together { } $because \"x\" }", Keyword),
        ] {
            assert_eq!(kind(marked), Some(expected), "{marked}");
        }
    }

    #[test]
    fn a_broken_statement_keeps_its_colours() {
        let document = Document::of("move go {\n require abs(n) > 3 && '#' in dir N // why\n}");
        let kinds: Vec<_> = highlights(&document).skip(2).map(|found| found.kind).collect();
        let condition = [Keyword, Function, Variable, Operator, Number];
        assert_eq!(kinds[..5], condition);
        assert_eq!(kinds[5..], [Quoted, Keyword, Type, Constant, Comment]);
    }
}
