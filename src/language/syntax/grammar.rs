//! The generated parser, and the means to read what it matched.

use pest::Parser;
use pest::iterators::{Pair, Pairs};

/// The parser that pest generates, along with `Rule`, which has a variant for each rule.
#[derive(pest_derive::Parser)]
#[grammar = "grammar/maze.pest"]
pub struct Grammar;

/// What opens and closes a grid: the grammar's `fence`.
pub const FENCE: &str = "\"\"\"";

/// What `rule` matches at the start of `text`.
pub fn matched(rule: Rule, text: &str) -> Option<Pair<'_, Rule>> {
    Grammar::parse(rule, text).ok()?.next()
}

/// The parts of one match, for taking them out by rule, from left to right.
pub struct Parts<'t>(Pairs<'t, Rule>);

impl<'t> Parts<'t> {
    pub fn of(pair: Pair<'t, Rule>) -> Self {
        Self(pair.into_inner())
    }

    /// The next part, of whatever rule.
    pub fn following(&mut self) -> Option<Pair<'t, Rule>> {
        self.0.next()
    }

    /// The next part of this rule, if there is one. Those before it are passed over.
    pub fn maybe(&mut self, rule: Rule) -> Option<Pair<'t, Rule>> {
        let mut rest = self.0.clone();
        let found = rest.find(|part| part.as_rule() == rule)?;
        self.0 = rest;
        Some(found)
    }

    /// The next part of this rule, which the grammar must require. Those before it are passed over.
    pub fn one(&mut self, rule: Rule) -> Pair<'t, Rule> {
        self.0
            .find(|part| part.as_rule() == rule)
            .expect("the grammar requires this part")
    }

    /// Whether a part of this rule is still to come. Passes over nothing.
    pub fn has(&self, rule: Rule) -> bool {
        self.0.clone().any(|part| part.as_rule() == rule)
    }

    /// Every part of this rule that is still to come. Passes over nothing.
    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Pair<'t, Rule>> + use<'t> {
        self.0.clone().filter(move |part| part.as_rule() == rule)
    }
}

/// The alternative that a rule of alternatives matched, or a rule's first part.
pub fn first_part(pair: Pair<'_, Rule>) -> Pair<'_, Rule> {
    pair.into_inner().next().expect("the grammar requires a part")
}
