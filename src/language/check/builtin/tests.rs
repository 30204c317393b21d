//! Holds the table against the language's reference and its grammar.

use std::collections::BTreeSet;

use super::{BuiltIn, Meaning, Role};

const REFERENCE: &str = include_str!("../../../../docs/language.md");
const GRAMMAR: &str = include_str!("../../../../grammar/maze.pest");

fn names(roles: &[Role]) -> BTreeSet<&'static str> {
    BuiltIn::names(roles).into_iter().collect()
}

/// What stands between backticks in one column of the reference's table with this heading.
fn column(heading: &str, index: usize) -> impl Iterator<Item = &'static str> {
    let table = REFERENCE.lines().skip_while(move |line| !line.starts_with(heading));
    let rows = table.take_while(|line| line.starts_with('|'));
    let cells = rows.filter_map(move |row| row.split('|').nth(index + 1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2))
}

fn is_word(code: &&str) -> bool {
    code.chars().all(|char| char.is_ascii_alphabetic() || char == '_')
}

#[test]
fn the_reference_has_the_same_types_and_domains() {
    let words = |index| column("| Type |", index).filter(is_word).collect::<BTreeSet<_>>();
    assert_eq!(words(0), names(&[Role::Type]));
    assert_eq!(words(2), names(&[Role::Domain]));
}

#[test]
fn the_reference_has_the_same_fields() {
    let fields = column("| Expression |", 0).filter_map(|code| Some(code.split_once('.')?.1));
    assert_eq!(fields.filter(is_word).collect::<BTreeSet<_>>(), names(&[Role::Field]));
}

#[test]
fn the_reference_has_the_same_functions_and_values() {
    let heads = column("| Expression |", 0).filter_map(|code| code.split('(').next());
    let lists = heads.filter(|head| head.split(' ').all(|word| is_word(&word)));
    let mut words: BTreeSet<_> = lists.flat_map(str::split_whitespace).collect();
    // These belong to `a is b` and to the operators.
    words.retain(|word| !["a", "is", "b", "and", "or", "not"].contains(word));
    assert_eq!(words, names(&[Role::Function, Role::Quantifier, Role::Value]));
}

#[test]
fn the_grammar_has_the_same_quantifiers() {
    let rule = GRAMMAR.lines().find(|line| line.starts_with("quantifier ")).unwrap();
    let words = rule.split('"').skip(1).step_by(2).filter(is_word);
    assert_eq!(words.collect::<BTreeSet<_>>(), names(&[Role::Quantifier]));
}

#[test]
fn each_row_can_be_found_and_its_meaning_takes_its_parameters() {
    for row in BuiltIn::all() {
        assert!(std::ptr::eq(BuiltIn::find(&[row.role], row.name).unwrap(), row));
        let operands = match row.meaning {
            Meaning::Leaf(_) | Meaning::Quantifier(_) | Meaning::Region | Meaning::Type => 0,
            Meaning::Unary(_) | Meaning::OfOne(_) | Meaning::Next => 1,
            Meaning::Binary(_) | Meaning::OfTwo(_) => 2,
        };
        assert_eq!(operands, row.params.len(), "{}", row.name);
    }
}
