//! The generated parser, and the means to read what it matched.

use std::sync::LazyLock;

use pest::iterators::{Pair, Pairs};

use super::ast::DeclKeyword;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/maze.pest"]
pub struct Grammar;

pub const DECLARATION_WORDS: [(&str, DeclKeyword); 18] = [
    ("maze", DeclKeyword::Maze),
    ("use", DeclKeyword::Use),
    ("tile", DeclKeyword::Tile),
    ("piece", DeclKeyword::Piece),
    ("pieces", DeclKeyword::Pieces),
    ("var", DeclKeyword::Var),
    ("enum", DeclKeyword::Enum),
    ("def", DeclKeyword::Def),
    ("action", DeclKeyword::Action),
    ("move", DeclKeyword::Move),
    ("after", DeclKeyword::After),
    ("goal", DeclKeyword::Goal),
    ("lose", DeclKeyword::Lose),
    ("start", DeclKeyword::Start),
    ("grid", DeclKeyword::Grid),
    ("at", DeclKeyword::At),
    ("expect", DeclKeyword::Expect),
    ("level", DeclKeyword::Level),
];
pub const PROPERTY_WORDS: [&str; 5] = ["wall", "doors", "turns", "is", "holds"];
pub const STATEMENT_WORDS: [&str; 9] =
    ["step", "rotate", "require", "let", "if", "for", "repeat", "while", "break"];
/// Reserved words that start no statement.
pub const OTHER_WORDS: [&str; 9] =
    ["true", "false", "then", "else", "and", "or", "not", "in", "where"];

/// Every keyword of the grammar, reserved or not, sorted.
pub fn keywords() -> &'static [String] {
    static KEYWORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let spelling = |rule: &Rule| format!("{rule:?}").strip_prefix("k_").map(str::to_owned);
        let mut words: Vec<String> = Rule::all_rules().iter().filter_map(spelling).collect();
        words.sort();
        words
    });
    &KEYWORDS
}

pub fn declaration_keyword(word: &str) -> Option<DeclKeyword> {
    DECLARATION_WORDS.iter().find(|(text, _)| *text == word).map(|(_, keyword)| *keyword)
}

/// The parts of one match, for taking them out by rule, from left to right.
pub struct Parts<'t>(Pairs<'t, Rule>);

impl<'t> Parts<'t> {
    pub fn of(pair: Pair<'t, Rule>) -> Self {
        Self(pair.into_inner())
    }

    /// The next part of this rule, if there is one. Those before it are passed over.
    pub fn maybe(&mut self, rule: Rule) -> Option<Pair<'t, Rule>> {
        let mut rest = self.0.clone();
        let found = rest.find(|part| part.as_rule() == rule)?;
        self.0 = rest;
        Some(found)
    }

    pub fn one(&mut self, rule: Rule) -> Pair<'t, Rule> {
        self.0.find(|part| part.as_rule() == rule).expect("the grammar requires this part")
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.0.clone().any(|part| part.as_rule() == rule)
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Pair<'t, Rule>> + use<'t> {
        self.0.clone().filter(move |part| part.as_rule() == rule)
    }
}

/// The alternative that a rule of alternatives matched, or a rule's first part.
pub fn first_part(pair: Pair<'_, Rule>) -> Pair<'_, Rule> {
    pair.into_inner().next().expect("the grammar requires a part")
}
