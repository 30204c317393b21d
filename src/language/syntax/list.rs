//! Builds the lists of items that a file and its blocks hold.

use pest::iterators::{Pair, Pairs};

use super::ast::File;
use super::grammar::Rule;
use super::limits::MAX_DEPTH;
use super::lines::{skip_blanks, starts_line};
use super::reader::{Ahead, Reader};
use super::window;
use crate::base::diagnostic::MAX_ERRORS;

/// A list that is being read.
pub struct List<'t> {
    /// `declarations`, `statements`, `properties` or `looks`.
    rule: Rule,
    /// Its gaps and items, as far as they have been matched.
    matched: Option<Pairs<'t, Rule>>,
}

impl<'t> List<'t> {
    pub fn unmatched(rule: Rule) -> Self {
        Self { rule, matched: None }
    }

    fn ahead(&mut self) -> Ahead<'t> {
        self.matched.as_mut()?.next()
    }
}

impl<'t> Reader<'t> {
    pub fn file(&mut self) -> File {
        let file = window::list(Rule::file, self.text, 0, self.list_bytes);
        let matched = file.and_then(|mut pairs| pairs.next()).map(Pair::into_inner);
        let mut list = List { rule: Rule::declarations, matched };
        let mut decls = Vec::new();
        while self.pass_gap(&mut list) {
            decls.push(self.declaration(list.ahead()));
        }
        File { decls }
    }

    /// The items of a block that holds a list of `rule`.
    pub fn block<T>(
        &mut self,
        block: Pair<'t, Rule>,
        rule: Rule,
        item: fn(&mut Self, Ahead<'t>) -> T,
    ) -> Vec<T> {
        self.at = self.bytes_of(&block).start + 1;
        let mut parts = block.into_inner();
        let _open = parts.next();
        self.rest_of_block(List { rule, matched: Some(parts) }, item)
    }

    /// The items of the block whose `{` was just passed. Passes its `}`.
    pub fn rest_of_block<T>(
        &mut self,
        mut list: List<'t>,
        item: fn(&mut Self, Ahead<'t>) -> T,
    ) -> Vec<T> {
        let open = self.at - 1;
        let mut items = Vec::new();
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            self.too_deep(self.span(open..self.at));
            self.give_up();
        }
        loop {
            if !self.pass_gap(&mut list) || self.has_left_block(open) {
                self.unclosed_block(open);
                break;
            }
            if self.text[self.at..].starts_with('}') {
                self.at += 1;
                break;
            }
            items.push(item(self, list.ahead()));
        }
        self.depth -= 1;
        items
    }

    /// After a block or a grid, only the end of the item may follow.
    pub fn finish_item(&mut self, ahead: Ahead<'t>) {
        if self.has_given_up() || starts_line(self.text, self.at) {
            return;
        }
        if let Err(failure) = self.take(Rule::end, ahead) {
            self.recover(&failure);
        }
    }

    /// Passes what stands before the next item, and matches more of the list if need be.
    /// False if there is nothing more to read.
    fn pass_gap(&mut self, list: &mut List<'t>) -> bool {
        if self.has_given_up() || self.diagnostics.len() > MAX_ERRORS {
            self.give_up();
            return false;
        }
        self.at = skip_blanks(self.text, self.at);
        let gap = list.ahead().filter(|gap| self.is_next(Rule::gap, gap)).or_else(|| {
            list.matched = window::list(list.rule, self.text, self.at, self.list_bytes);
            list.ahead()
        });
        if let Err(failure) = self.take(Rule::gap, gap) {
            self.recover(&failure);
            self.give_up();
        }
        self.at < self.text.len()
    }
}
