//! Every list of words, here or elsewhere in the repository, agrees with the grammar.

use std::collections::BTreeSet;

use crate::language::model::{Dir, Turn};
use crate::language::syntax::grammar::{Rule, matched};
use crate::language::syntax::vocabulary::*;
use crate::language::syntax::window::{self, Cause, Failure};

fn keywords_that(test: impl Fn(&str) -> bool) -> BTreeSet<&'static str> {
    keywords()
        .iter()
        .map(String::as_str)
        .filter(|word| test(word))
        .collect()
}

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Whether the grammar gets past `word` at the start of an item, and not as it does past a name.
fn opens_in_grammar(item: Rule, word: &str) -> bool {
    let wanted_next = |word| match window::item(item, word, 0) {
        Err(Failure { cause: Cause::Mismatch { at, expected }, .. }) => {
            (at > 0).then_some(expected)
        }
        _ => Some(Vec::new()),
    };
    wanted_next(word).is_some() && wanted_next(word) != wanted_next("some_name")
}

#[test]
fn each_keyword_rule_matches_the_word_that_it_is_named_after() {
    for &rule in Rule::all_rules() {
        let Some(word) = spelling(rule) else { continue };
        assert_eq!(matched(rule, &word).map(|pair| pair.as_str()), Some(word.as_str()));
        assert!(matched(rule, &format!("{word}s")).is_none(), "{word}");
    }
}

#[test]
fn the_tables_hold_every_word_that_opens_an_item() {
    let tables = [
        (Rule::declaration, DECLARATIONS),
        (Rule::statement, STATEMENTS),
        (Rule::property, PROPERTIES),
    ];
    for (item, table) in tables {
        assert_eq!(keywords_that(|word| opens_in_grammar(item, word)), words(table).collect());
    }
    let declarations: BTreeSet<_> = words(DECLARATIONS).collect();
    assert_eq!(keywords_that(|word| declaration_keyword(word).is_some()), declarations);
    assert_eq!(keywords_that(|word| matched(Rule::declaration_word, word).is_some()), declarations);
}

#[test]
fn the_reference_lists_the_reserved_words() {
    let page = read("docs/language.md");
    let (_, list) = page.split_once("These are reserved: `").unwrap();
    let listed: BTreeSet<_> = list.split('`').next().unwrap().split_whitespace().collect();
    let mut reserved = keywords_that(is_reserved);
    let constants = Dir::ALL.map(Dir::name).into_iter().chain(Turn::ALL.map(Turn::name));
    reserved.extend(constants.filter(|word| matched(Rule::name, word).is_none()));
    assert_eq!(listed, reserved);
}

#[test]
fn vs_code_colours_the_keywords_and_no_other_words() {
    let grammar = read("editors/vscode/syntaxes/maze.tmLanguage.json");
    let grammar: serde_json::Value = serde_json::from_str(&grammar).unwrap();
    let patterns = grammar["patterns"].as_array().unwrap();
    let coloured: BTreeSet<&str> = patterns
        .iter()
        .flat_map(|pattern| {
            [&pattern["match"], &pattern["begin"], &pattern["patterns"][0]["match"]]
        })
        .filter_map(|regex| regex.as_str())
        .flat_map(|regex| regex.split(['(', '|', ')']))
        .filter(|choice| !choice.is_empty() && choice.bytes().all(|byte| byte.is_ascii_lowercase()))
        .collect();
    assert_eq!(coloured, keywords_that(|_| true));
}
