//! The kinds of tokens. The fuzz test checks that they cover every byte.

use super::source;
use crate::language::syntax::parse_lossless;
use crate::language::syntax::token::TokenKind::{self, *};

fn kinds(text: &str) -> Vec<TokenKind> {
    let (sources, file) = source(text);
    let tokens = parse_lossless(&sources, file).tokens;
    tokens
        .iter()
        .map(|token| token.kind)
        .filter(|kind| *kind != Blank)
        .collect()
}

#[test]
fn a_word_is_a_keyword_only_where_the_grammar_expects_it() {
    assert_eq!(kinds("def cost = goal"), [Keyword, Name, Operator, Name]);
    assert_eq!(kinds("expect cost 1"), [Keyword, Keyword, Number]);
    assert_eq!(kinds("expect needs after"), [Keyword, Keyword, Name]);
    assert_eq!(kinds("expect needs after \"\""), [Keyword, Name, Keyword, String]);
    assert_eq!(kinds("goal pattern"), [Keyword, Name]);
    assert_eq!(kinds("look when when when label when")[1..], [Name, Keyword, Name, Keyword, Name]);
    assert_eq!(kinds("after { cycle [a] }")[2..4], [Keyword, Open]);
    assert_eq!(kinds("after { cycle[a] = 1 }")[2..4], [Name, OpenArguments]);
    assert_eq!(kinds("var m = {other: 1}")[4], Keyword);
    assert_eq!(kinds("var m = {(other): 1}")[5], Name);
}

#[test]
fn a_broken_statement_keeps_its_kinds() {
    let good = kinds("after { require x.cost + 1 == 'a' or N // note\n}");
    let mut broken = kinds("after { require x.cost + 1 == 'a' or N && // note\n}");
    assert_eq!(broken.remove(broken.len() - 3), Stray);
    assert_eq!(broken, good);
}

#[test]
fn a_fence_opens_a_grid_only_in_code() {
    assert_eq!(kinds("// \"\"\"\nmaze \"a\""), [Comment, Keyword, String]);
    assert_eq!(kinds("grid \"\"\"\n// {\n\"\"\""), [Keyword, Grid]);
}

#[test]
fn an_unclosed_grid_ends_at_the_next_declaration() {
    assert_eq!(kinds("grid \"\"\"\n#.#\ngoal true"), [Keyword, Grid, Keyword, Constant]);
}
