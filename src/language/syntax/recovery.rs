//! Steps over what the grammar refused, so that one mistake gives one error.
//!
//! A grammar cannot tell where a broken item or an unclosed block was meant to end. The layout
//! can: these are guesses from indentation, and from whether the file's braces balance.

use super::ast::{Broken, DeclKeyword, Word};
use super::grammar::Rule;
use super::limits::MAX_ITEM_BYTES;
use super::lines::{indent_at, line_at, starts_line};
use super::list::List;
use super::loose;
use super::mistake::describe;
use super::reader::{Reader, composed};
use super::vocabulary::{DECLARATIONS, declaration_keyword, words};
use super::window::{Cause, Failure};
use crate::base::diagnostic::text::line_end;
use crate::base::diagnostic::{Code, Diagnostic, closest};

/// Tokens after which a line goes on.
const GOES_ON: [&str; 17] = [
    ",", "=", "+", "-", "*", "/", "%", "==", "!=", "<", ">", "and", "or", "&&", "||", "then",
    "else",
];

impl Reader<'_> {
    /// Reports the failure, moves past its item, and returns what can be told about that item.
    pub fn recover(&mut self, failure: &Failure) -> Broken {
        let Failure { item, start, .. } = *failure;
        let Some((end, opens_block)) = self.item_end(item, start) else {
            let too_long = Failure { item, start, cause: Cause::TooLong };
            self.diagnostics
                .push(describe(self.text, self.file, &too_long, start));
            self.give_up();
            return Broken { kind: None, words: Vec::new() };
        };
        self.diagnostics.push(describe(self.text, self.file, failure, end));
        self.at = end;
        let first = loose::at(self.text, start).text;
        let kind = intended_declaration(first).filter(|_| item == Rule::declaration);
        if opens_block {
            self.check_block(kind, item);
        }
        let read = &self.text[..self.at.min(self.text.len())];
        let words = (loose::scan(read, start).filter(|token| token.is_word()))
            .map(|word| Word { text: composed(word.text), span: self.span(word.start..word.end()) })
            .collect();
        let is_aside = ["#", "/*", "--", "%", "}"].contains(&first);
        let kind = if is_aside { Some(DeclKeyword::Maze) } else { kind };
        Broken { kind, words }
    }

    /// Looks for more mistakes in the block of an item whose head is broken.
    fn check_block(&mut self, kind: Option<DeclKeyword>, item: Rule) {
        match kind {
            Some(DeclKeyword::Level) => {
                self.rest_of_block(List::unmatched(Rule::declarations), Self::declaration_in_level);
            }
            Some(DeclKeyword::Look) => {
                self.rest_of_block(List::unmatched(Rule::looks), Self::look_property);
            }
            Some(DeclKeyword::Tile | DeclKeyword::At | DeclKeyword::Link) => {
                self.rest_of_block(List::unmatched(Rule::properties), Self::property);
            }
            _ => drop(self.rest_of_block(List::unmatched(Rule::statements), Self::statement)),
        }
        if item != Rule::declaration
            && !self.has_given_up()
            && let Some(start) = loose::else_ahead(self.text, self.at)
            && let Some((end, opens_block)) = self.item_end(item, start)
        {
            self.at = end;
            self.depth += 1;
            if opens_block {
                self.check_block(kind, item);
            }
            self.depth -= 1;
        }
    }

    /// Where the item most likely ends, and whether a block of items starts there.
    /// `None` if it is longer than any item may be.
    fn item_end(&mut self, item: Rule, start: usize) -> Option<(usize, bool)> {
        let text = self.text;
        let first = loose::at(text, start).text;
        match first {
            "#" | "--" | "%" => return Some((line_end(text, start), false)),
            "/*" => {
                let end = text[start..].find("*/").map(|at| start + at + 2);
                return Some((end.unwrap_or_else(|| line_end(text, start)), false));
            }
            "}" if item == Rule::declaration => return Some((start + 1, false)),
            _ => {}
        }
        let mut may_have_block = match item {
            Rule::declaration => intended_declaration(first).is_some_and(has_block),
            rule => !matches!(rule, Rule::property | Rule::look_property),
        };
        let indent = indent_at(text, start);
        let mut braces = 0;
        let mut previous = "";
        let mut end = start;
        let mut allowed = start + MAX_ITEM_BYTES;
        let mut tokens = loose::scan(text, start).peekable();
        while let Some(token) = tokens.next() {
            match token.text {
                "=" if first == "def" && braces == 0 => may_have_block = false,
                "\n" if previous == "{" && braces == 1 && may_have_block => {
                    return Some((end, true));
                }
                "\n" => {
                    while tokens.next_if(|token| token.rule == Rule::line_end).is_some() {}
                    let Some(&next) = tokens.peek() else { break };
                    let next_indent = indent_at(text, next.start);
                    let belongs = match next.text {
                        "}" => {
                            braces > 0 && next_indent >= indent
                                || self.is_spare_brace(next_indent, indent)
                        }
                        "{" | ")" | "]" | "then" | "else" | "and" | "or" => true,
                        _ if next.rule == Rule::loose_grid || next_indent > indent => true,
                        word => GOES_ON.contains(&previous) && declaration_keyword(word).is_none(),
                    };
                    if !belongs {
                        break;
                    }
                    braces += usize::from(next.text == "}" && braces == 0);
                    continue;
                }
                ";" | "}" if braces == 0 && token.start > start => break,
                "}" => braces = braces.saturating_sub(1),
                "{" => braces += 1,
                _ if token.rule == Rule::loose_grid => allowed += token.text.len(),
                _ => {}
            }
            previous = token.text;
            end = token.end();
            if end > allowed {
                return None;
            }
        }
        if braces > 0 {
            *self.surplus_braces() -= braces as isize;
        }
        Some((end, false))
    }

    /// Whether a `}` closes a block whose `{` was left out.
    fn is_spare_brace(&mut self, brace_indent: usize, item_indent: usize) -> bool {
        let spare = brace_indent == item_indent && *self.surplus_braces() < 0;
        *self.surplus_braces() += isize::from(spare);
        spare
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
        let outside = if rest.starts_with('}') {
            indent < head_indent
        } else {
            indent <= head_indent
                && (rest.starts_with("level") || !in_level())
                && declaration_keyword(loose::at(text, self.at).text).is_some()
        };
        outside && *self.surplus_braces() > 0
    }

    pub fn unclosed_block(&mut self, open: usize) {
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

fn intended_declaration(word: &str) -> Option<DeclKeyword> {
    declaration_keyword(word).or_else(|| declaration_keyword(closest(word, words(DECLARATIONS))?))
}

fn has_block(kind: DeclKeyword) -> bool {
    use DeclKeyword::*;
    matches!(kind, Level | Tile | At | Link | Look | Move | Action | After | Def)
}
