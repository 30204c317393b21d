//! Steps over what the grammar refused, so that one mistake gives one error.
//!
//! A grammar cannot tell where a broken item or an unclosed block was meant to end. The layout
//! can: these are guesses from indentation, and from whether the file's braces balance.

use super::list::ItemList;
use super::reader::Reader;
use crate::base::diagnostic::text::line_end;
use crate::base::diagnostic::{Code, Diagnostic, closest};
use crate::base::unicode::composed;
use crate::language::syntax::ast::{Broken, DeclKeyword, Word};
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::limits::MAX_ITEM_BYTES;
use crate::language::syntax::lines::{indent_at, line_at, starts_line};
use crate::language::syntax::loose::{self, LooseToken};
use crate::language::syntax::mistake::describe;
use crate::language::syntax::vocabulary::{DECLARATIONS, declaration_keyword, words};
use crate::language::syntax::window::{Cause, Failure};

/// Tokens after which a line goes on.
const GOES_ON: [&str; 17] = [
    ",", "=", "+", "-", "*", "/", "%", "==", "!=", "<", ">", "and", "or", "&&", "||", "then",
    "else",
];

/// What starts a comment in other languages.
const FOREIGN_COMMENTS: [&str; 4] = ["#", "/*", "--", "%"];

/// Where a broken item most likely ends.
struct ItemEnd {
    at: usize,
    /// Whether only its head ends there, just after the `{` of a block of items.
    opens_block: bool,
}

impl ItemEnd {
    fn without_block(at: usize) -> Self {
        Self { at, opens_block: false }
    }
}

impl Reader<'_> {
    /// Reports the failure, moves past its item, and returns what can be told about that item.
    pub fn recover(&mut self, failure: &Failure) -> Broken {
        let Failure { item, start, .. } = *failure;
        let Some(end) = self.item_end(item, start) else {
            let too_long = Failure { item, start, cause: Cause::TooLong };
            let error = describe(self.text, self.file, &too_long, start);
            self.diagnostics.push(error);
            self.give_up();
            return Broken { kind: None, words: Vec::new() };
        };
        let error = describe(self.text, self.file, failure, end.at);
        self.diagnostics.push(error);
        self.at = end.at;

        let first = loose::at(self.text, start).text;
        let mut kind = if item == Rule::declaration { intended_declaration(first) } else { None };
        if end.opens_block {
            self.check_block(kind, item);
        }
        // A foreign comment or a stray brace declares nothing. Neither does a title, so to call
        // it one hides no later error.
        if FOREIGN_COMMENTS.contains(&first) || first == "}" {
            kind = Some(DeclKeyword::Maze);
        }
        Broken { kind, words: self.words_from(start) }
    }

    /// Every word from `start` to what has been read.
    fn words_from(&self, start: usize) -> Vec<Word> {
        let read = self.text_from(0);
        loose::scan(read, start)
            .filter(LooseToken::is_word)
            .map(|word| Word { text: composed(word.text), span: self.span(word.start..word.end()) })
            .collect()
    }

    /// Looks for more mistakes in the block of an item whose head is broken.
    fn check_block(&mut self, kind: Option<DeclKeyword>, item: Rule) {
        match kind {
            Some(DeclKeyword::Level) => {
                self.rest_of_block(
                    ItemList::unmatched(Rule::declarations),
                    Self::declaration_in_level,
                );
            }
            Some(DeclKeyword::Look) => {
                self.rest_of_block(ItemList::unmatched(Rule::looks), Self::look_property);
            }
            Some(DeclKeyword::Piece | DeclKeyword::Pieces) => {
                self.rest_of_block(ItemList::unmatched(Rule::piece_vars), Self::piece_var);
            }
            Some(DeclKeyword::Tile | DeclKeyword::At | DeclKeyword::Link) => {
                self.rest_of_block(ItemList::unmatched(Rule::properties), Self::property);
            }
            _ => {
                self.rest_of_block(ItemList::unmatched(Rule::statements), Self::statement);
            }
        }
        // The `else` of a broken `if` goes with it, or it would be reported as following no `if`.
        if item != Rule::declaration
            && !self.has_given_up()
            && let Some(start) = loose::else_ahead(self.text, self.at)
            && let Some(end) = self.item_end(item, start)
        {
            self.at = end.at;
            self.depth += 1;
            if end.opens_block {
                self.check_block(kind, item);
            }
            self.depth -= 1;
        }
    }

    /// Guesses where the item that starts at `start` ends. Returns `None` if it is longer than any
    /// item may be.
    fn item_end(&mut self, item: Rule, start: usize) -> Option<ItemEnd> {
        let text = self.text;
        let first = loose::at(text, start).text;
        if FOREIGN_COMMENTS.contains(&first) {
            return Some(ItemEnd::without_block(foreign_comment_end(text, start)));
        }
        if first == "}" && item == Rule::declaration {
            return Some(ItemEnd::without_block(start + 1));
        }

        let mut may_have_block = match item {
            Rule::declaration => intended_declaration(first).is_some_and(has_block),
            rule => !matches!(rule, Rule::property | Rule::look_property | Rule::piece_var),
        };
        let indent = indent_at(text, start);
        let mut open_braces: usize = 0;
        let mut previous = "";
        let mut end = start;
        let mut furthest_end = start + MAX_ITEM_BYTES;
        let mut tokens = loose::scan(text, start).peekable();
        while let Some(token) = tokens.next() {
            match token.text {
                // After `def NAME =`, a `{` opens a set.
                "=" if first == "def" && open_braces == 0 => may_have_block = false,
                "\n" if previous == "{" && open_braces == 1 && may_have_block => {
                    return Some(ItemEnd { at: end, opens_block: true });
                }
                "\n" => {
                    // The first token of the next line with code tells whether the item goes on.
                    while tokens.next_if(|token| token.rule == Rule::line_end).is_some() {}
                    let Some(&next) = tokens.peek() else { break };
                    let next_indent = indent_at(text, next.start);
                    let belongs = if next.text == "}" {
                        let closes_own_brace = open_braces > 0 && next_indent >= indent;
                        closes_own_brace || self.claim_spare_brace(next_indent, indent)
                    } else {
                        next_indent > indent || continues_line(previous, next)
                    };
                    if !belongs {
                        break;
                    }
                    // Count the `{` that was left out, so that its `}` is taken into the item.
                    if next.text == "}" && open_braces == 0 {
                        open_braces = 1;
                    }
                    continue;
                }
                ";" | "}" if open_braces == 0 && token.start > start => break,
                "}" => open_braces = open_braces.saturating_sub(1),
                "{" => open_braces += 1,
                // The rows of a grid do not count toward the length of an item.
                _ if token.rule == Rule::loose_grid => furthest_end += token.text.len(),
                _ => {}
            }
            previous = token.text;
            end = token.end();
            if end > furthest_end {
                return None;
            }
        }
        // The braces that this item leaves open must not be blamed on a block as well.
        if open_braces > 0 {
            *self.surplus_braces() -= open_braces as isize;
        }
        Some(ItemEnd::without_block(end))
    }

    /// Whether a `}` closes a block whose `{` was left out. If so, it counts as explained from here
    /// on.
    fn claim_spare_brace(&mut self, brace_indent: usize, item_indent: usize) -> bool {
        let is_spare = brace_indent == item_indent && *self.surplus_braces() < 0;
        if is_spare {
            *self.surplus_braces() += 1;
        }
        is_spare
    }

    /// Whether the layout shows that the block opened at `open` should have ended by now.
    pub fn has_left_block(&mut self, open: usize) -> bool {
        let text = self.text;
        let rest = &self.text[self.at..];
        if !starts_line(text, self.at) {
            return false;
        }
        let indent = indent_at(text, self.at);
        let head_indent = indent_at(text, open);
        let in_level = || line_at(text, open).trim_start().starts_with("level");
        // A `}` that is further left closes an outer block. A declaration that is no further right
        // than the head follows the block, though a level's own need not be indented.
        let outside = if rest.starts_with('}') {
            indent < head_indent
        } else {
            indent <= head_indent
                && (rest.starts_with("level") || !in_level())
                && declaration_keyword(loose::at(text, self.at).text).is_some()
        };
        // Odd indentation alone is no mistake: the file must also lack a `}`.
        outside && *self.surplus_braces() > 0
    }

    /// Reports the `{` at `open`, which then counts as explained.
    pub fn report_unclosed_block(&mut self, open: usize) {
        if self.has_given_up() {
            return;
        }
        *self.surplus_braces() -= 1;
        let span = self.span(open..open + 1);
        self.diagnostics.push(
            Diagnostic::error(Code::Unclosed, span, "this `{` is never closed")
                .label("the block starts here")
                .help("add a `}` after the block's last line"),
        );
    }
}

/// The end of the foreign comment at `start`: its `*/` if it has one, or else the end of its line.
fn foreign_comment_end(text: &str, start: usize) -> usize {
    let rest = &text[start..];
    if rest.starts_with("/*")
        && let Some(close) = rest.find("*/")
    {
        return start + close + "*/".len();
    }
    line_end(text, start)
}

/// Whether a line that starts with `next` goes on from one that ends with `previous`, however it is
/// indented.
fn continues_line(previous: &str, next: LooseToken) -> bool {
    let starts_no_item = matches!(next.text, "{" | ")" | "]" | "then" | "else" | "and" | "or")
        || next.rule == Rule::loose_grid;
    starts_no_item || GOES_ON.contains(&previous) && declaration_keyword(next.text).is_none()
}

/// The declaration that a word opens, or would open if it were spelt right.
fn intended_declaration(word: &str) -> Option<DeclKeyword> {
    if let Some(keyword) = declaration_keyword(word) {
        return Some(keyword);
    }
    let meant = closest(word, words(DECLARATIONS))?;
    declaration_keyword(meant)
}

/// Whether such a declaration may end in a block of items.
fn has_block(kind: DeclKeyword) -> bool {
    use DeclKeyword::*;
    matches!(kind, Level | Tile | At | Link | Look | Piece | Pieces | Move | Action | After | Def)
}
