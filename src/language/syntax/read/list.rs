//! Builds the lists of items that a file and its blocks hold.

use pest::iterators::{Pair, Pairs};

use super::reader::{Lookahead, Reader};
use crate::base::diagnostic::MAX_ERRORS;
use crate::language::syntax::ast::File;
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::limits::MAX_DEPTH;
use crate::language::syntax::lines::{skip_blanks, starts_line};
use crate::language::syntax::window;

/// A list of items that is being read.
pub struct ItemList<'t> {
    /// `declarations`, `statements`, `properties`, `looks` or `piece_vars`.
    rule: Rule,
    /// Its gaps and items, as far as they have been matched.
    matched: Option<Pairs<'t, Rule>>,
}

impl<'t> ItemList<'t> {
    /// A list that the grammar has yet to be asked for.
    pub fn unmatched(rule: Rule) -> Self {
        Self { rule, matched: None }
    }

    /// Takes the next gap or item that has been matched already.
    fn ahead(&mut self) -> Lookahead<'t> {
        self.matched.as_mut()?.next()
    }
}

impl<'t> Reader<'t> {
    /// Reads the whole file.
    pub fn file(&mut self) -> File {
        let file = window::list(Rule::file, self.text, 0, self.list_bytes);
        let matched = file.and_then(|mut pairs| pairs.next()).map(Pair::into_inner);
        let mut list = ItemList { rule: Rule::declarations, matched };
        let mut decls = Vec::new();
        while self.pass_gap(&mut list) {
            decls.push(self.declaration(list.ahead()));
        }
        File { decls }
    }

    /// Reads a block that holds a list of `rule`, with `read_item` for each of its items.
    pub fn block<T>(
        &mut self,
        block: Pair<'t, Rule>,
        rule: Rule,
        read_item: fn(&mut Self, Lookahead<'t>) -> T,
    ) -> Vec<T> {
        // The reader goes back to just after the `{`, as any item within may need recovery.
        self.at = self.bytes_of(&block).start + 1;
        let mut parts = block.into_inner();
        let _open = parts.next();
        self.rest_of_block(ItemList { rule, matched: Some(parts) }, read_item)
    }

    /// Reads the items of the block whose `{` was just passed, and passes its `}`.
    pub fn rest_of_block<T>(
        &mut self,
        mut list: ItemList<'t>,
        read_item: fn(&mut Self, Lookahead<'t>) -> T,
    ) -> Vec<T> {
        let open = self.at - 1;
        let mut items = Vec::new();
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            self.report_too_deep(self.span(open..self.at));
            self.give_up();
        }
        loop {
            if !self.pass_gap(&mut list) || self.has_left_block(open) {
                self.report_unclosed_block(open);
                break;
            }
            if self.text[self.at..].starts_with('}') {
                self.at += 1;
                break;
            }
            items.push(read_item(self, list.ahead()));
        }
        self.depth -= 1;
        items
    }

    /// Passes the end of an item after its block or its grid, and reports anything else that
    /// follows.
    pub fn finish_item(&mut self, ahead: Lookahead<'t>) {
        if self.has_given_up() || starts_line(self.text, self.at) {
            return;
        }
        if let Err(failure) = self.take(Rule::end, ahead) {
            self.recover(&failure);
        }
    }

    /// Passes what stands before the next item, and matches more of the list if need be. Returns
    /// whether there is more to read.
    fn pass_gap(&mut self, list: &mut ItemList<'t>) -> bool {
        if self.has_given_up() || self.diagnostics.len() > MAX_ERRORS {
            self.give_up();
            return false;
        }
        self.at = skip_blanks(self.text, self.at);
        let gap = match list.ahead() {
            Some(gap) if self.is_next(Rule::gap, &gap) => Some(gap),
            // The earlier match has run out, or recovery has moved the reader away from it.
            _ => {
                list.matched = window::list(list.rule, self.text, self.at, self.list_bytes);
                list.ahead()
            }
        };
        if let Err(failure) = self.take(Rule::gap, gap) {
            self.recover(&failure);
            self.give_up();
        }
        self.at < self.text.len()
    }
}
