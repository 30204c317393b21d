//! The words that may be written at the cursor. The editor narrows them to what has been typed.

use super::description::describe;
use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::language::check::{BuiltIn, Mention, NameKind, Referent, Role};
use crate::language::model::{Dir, Turn};
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::language::syntax::keywords;
use crate::language::syntax::token::{Token, TokenKind};

/// A word that is offered.
pub struct Completion {
    pub word: String,
    pub kind: CompletionKind,
    /// What hover would say of it.
    pub description: Option<String>,
}

/// What a word is, by which an editor chooses its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Declared(NameKind),
    BuiltIn(Role),
    Keyword,
    /// A direction or a turn.
    Constant,
}

/// What kind of word belongs at the cursor.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WordClass {
    /// After a dot: a field, an attribute or a piece's variable.
    Field,
    /// Where `with` wants a name.
    PieceVariable,
    AnyWord,
}

/// The words for a cursor, in alphabetical order. A word with several meanings is offered once, in
/// a declared one if it has any.
pub fn completions(document: &Document, offset: usize) -> Vec<Completion> {
    let Some(wanted) = wanted_at(document, offset) else { return Vec::new() };
    let mut all: Vec<_> = declared(document, offset)
        .chain(subject_of_look(document, offset))
        .chain(built_in())
        .chain(grammar_words())
        .collect();
    all.retain(|completion| match completion.kind {
        CompletionKind::Declared(NameKind::Attribute) => wanted != WordClass::PieceVariable,
        CompletionKind::Declared(NameKind::PieceVariable) => wanted != WordClass::AnyWord,
        CompletionKind::BuiltIn(Role::Field) => wanted == WordClass::Field,
        _ => wanted == WordClass::AnyWord,
    });
    all.sort_by(|a, b| a.word.cmp(&b.word));
    all.dedup_by(|later, first| later.word == first.word);
    all
}

/// Gives `None` where no word belongs, as in a comment or a grid.
fn wanted_at(document: &Document, offset: usize) -> Option<WordClass> {
    use TokenKind::*;
    let before_word = match document.tokens_before(offset) {
        [before @ .., Token { kind: Name | Keyword | Constant | Number, .. }] => before,
        [.., Token { kind: Comment | String | Symbol | Grid, .. }] => return None,
        before => before,
    };
    // Editors ask at every `.`, also at those of `1..6` and of a `'.'` that is not yet closed.
    match before_word {
        [.., Token { kind: Range, .. }] => None,
        [.., quote, Token { kind: Dot, .. }] if document.sources.text(quote.span) == "'" => None,
        [.., Token { kind: Dot, .. }] => Some(WordClass::Field),
        _ if opens_given_value(document, before_word) => Some(WordClass::PieceVariable),
        _ => Some(WordClass::AnyWord),
    }
}

/// Whether the tokens end in the `with` that places a piece, or in a comma among its values.
fn opens_given_value(document: &Document, tokens: &[Token]) -> bool {
    let text = |token: &Token| document.sources.text(token.span);
    let mut code = tokens
        .iter()
        .rev()
        .skip_while(|token| token.kind == TokenKind::Blank)
        .peekable();
    if code.next_if(|token| text(token) == ",").is_some() {
        // The search for the `with` stays on this line, and outside any bracket.
        let mut closed = 0;
        while let Some(token) = code.next_if(|token| text(token) != "with") {
            match text(token) {
                ")" | "]" | "}" => closed += 1,
                "(" | "[" | "{" if closed > 0 => closed -= 1,
                "(" | "[" | "{" | ";" => return false,
                blanks if blanks.contains('\n') => return false,
                _ => {}
            }
        }
    }
    let is_with = code
        .next()
        .is_some_and(|token| token.kind == TokenKind::Keyword && text(token) == "with");
    let mut line = code.map(text).take_while(|text| !text.contains('\n'));
    is_with && line.any(|word| matches!(word, "holds" | "start" | "add"))
}

/// `it`, which a `look` has without declaring it.
fn subject_of_look(document: &Document, offset: usize) -> Option<Completion> {
    let mut decl = decl_around(document.program.as_ref()?.decls(), offset)?;
    if let DeclKind::Level { decls, .. } = &decl.kind {
        decl = decl_around(decls, offset)?;
    }
    (document.sources.text(decl.keyword) == "look").then(|| Completion {
        word: "it".into(),
        kind: CompletionKind::Declared(NameKind::Local),
        description: Some("`it`: the piece or the cell that is drawn".into()),
    })
}

/// The last declaration that starts before the cursor. What is being typed may not be part of it yet.
fn decl_around(decls: &[Decl], offset: usize) -> Option<&Decl> {
    decls.iter().rfind(|decl| decl.span.start as usize <= offset)
}

/// The names that the program declares, and that are in sight of the cursor.
fn declared(document: &Document, offset: usize) -> impl Iterator<Item = Completion> {
    let mentions = document.checked.mentions.iter();
    mentions.filter_map(move |Mention { span, referent }| {
        let Referent::Declared { kind, at, .. } = *referent else { return None };
        let is_declaration = *span == at;
        if !is_declaration || kind == NameKind::Local && !is_local_in_sight(document, at, offset) {
            return None;
        }
        let word = document.sources.text(at);
        Some(Completion {
            word: word.into(),
            kind: CompletionKind::Declared(kind),
            description: Some(describe(word, referent)),
        })
    })
}

/// A local is offered only after it, within its own declaration.
fn is_local_in_sight(document: &Document, local: Span, offset: usize) -> bool {
    let around = document
        .program
        .as_ref()
        .and_then(|program| decl_around(program.decls(), offset));
    (local.end as usize) < offset && around.is_some_and(|decl| decl.span.contains(local))
}

fn built_in() -> impl Iterator<Item = Completion> {
    BuiltIn::all().map(|built_in| Completion {
        word: built_in.name.into(),
        kind: CompletionKind::BuiltIn(built_in.role),
        description: Some(describe(built_in.name, &Referent::BuiltIn(built_in))),
    })
}

/// The keywords, the directions and the turns.
fn grammar_words() -> impl Iterator<Item = Completion> {
    let offer = |word: &str, kind| Completion { word: word.into(), kind, description: None };
    let constants = Dir::ALL.map(Dir::name).into_iter().chain(Turn::ALL.map(Turn::name));
    let keywords = keywords()
        .iter()
        .map(move |word| offer(word, CompletionKind::Keyword));
    keywords.chain(constants.map(move |word| offer(word, CompletionKind::Constant)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(marked: &str) -> Vec<String> {
        let (document, offset) = Document::with_cursor(marked);
        completions(&document, offset)
            .into_iter()
            .map(|completion| completion.word)
            .collect()
    }

    fn offers(marked: &str, word: &str) -> bool {
        offered(marked).iter().any(|offered| offered == word)
    }

    #[test]
    fn every_keyword_of_the_grammar_and_every_built_in_is_offered() {
        let grammar = include_str!("../../../grammar/maze.pest").lines();
        let rules = grammar.filter(|line| line.starts_with("k_"));
        let keywords: Vec<_> = rules.filter_map(|rule| rule.split('"').nth(1)).collect();
        assert!(keywords.contains(&"walls"));
        let built_ins = BuiltIn::names(&[Role::Function, Role::Value, Role::Domain, Role::Type]);
        let offered = offered("$");
        for word in [keywords, built_ins, vec!["half", "true", "first", "NE", "L"]].concat() {
            assert!(offered.contains(&word.into()), "{word}");
        }
    }

    #[test]
    fn a_dot_is_followed_by_a_field_or_an_attribute() {
        let mut expected = [BuiltIn::names(&[Role::Field]), vec!["weight"]].concat();
        expected.sort_unstable();
        for end in ["p.$", "p.we$", "p.c$ol > 1"] {
            let marked = format!("tile 'x' {{ weight = 1; is ice }}\npiece p\ngoal {end}");
            assert_eq!(offered(&marked), expected, "{end}");
        }
        assert!(!offers("goal $", "heading"));
    }

    #[test]
    fn the_variables_of_pieces_are_offered_after_a_dot_and_after_with() {
        let pieces = "pieces foes limit 2 { var hp: 0..3 = 1; var mood: bool = true }\n";
        for line in
            ["goal first(foes).$", "after { for f in foes { f.h$ } }", "look foes label it.$"]
        {
            assert!(offers(&format!("{pieces}{line}"), "hp"), "{line}");
        }
        for line in [
            "tile 'x' holds foes with $",
            "start foes at (1, 1) with hp = min(1, 2), m$",
            "after { add foes at (1, 1) with h$p = 1 }",
        ] {
            assert_eq!(offered(&format!("{pieces}{line}")), ["hp", "mood"], "{line}");
        }
        for line in ["goal $", "start foes at (1, 1) with hp = min(1, $", "goal with $"] {
            let marked = format!("{pieces}{line}");
            assert!(!offers(&marked, "hp") && offers(&marked, "foes"), "{line}");
        }
    }

    #[test]
    fn it_is_offered_only_in_a_look() {
        assert!(offers("piece p\nlevel \"a\" { look p when $ }", "it"));
        assert!(!offers("piece p\nlook p hidden\ngoal $", "it"));
    }

    #[test]
    fn a_local_is_offered_after_it_in_its_own_declaration() {
        assert!(offers("move go(far: 1..2) { require $far > 1 }", "far"));
        assert!(!offers("move go(far: 1..2) {}\ngoal $", "far"));
        assert!(!offers("move go { require $true; let late = 1 }", "late"));
    }

    #[test]
    fn nothing_is_offered_in_comments_quotes_and_grids_or_after_other_dots() {
        for marked in [
            "// a $",
            "maze \"a $b\"",
            "tile '.$'",
            "tile '.$",
            "var n: 1..$",
            "grid \"\"\"\n  ..$\n  \"\"\"",
            "grid \"\"\"\n  ..$",
        ] {
            assert!(offered(marked).is_empty(), "{marked}");
        }
    }

    #[test]
    fn a_fence_in_a_comment_or_slashes_in_quotes_hide_nothing() {
        assert!(offers("// grids start with \"\"\"\npiece hero\ngoal he$", "hero"));
        assert!(offers("piece hero\nlevel \"a // b\" { goal he$ }", "hero"));
        assert!(offers("piece hero\ngoal hero.symbol == '//' and he$", "hero"));
    }
}
