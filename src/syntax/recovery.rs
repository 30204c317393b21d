//! Steps over an item that the grammar refused, so that one mistake gives one error.

use super::ast::{Broken, DeclKeyword, Word};
use super::grammar::{DECLARATION_WORDS, Rule, declaration_keyword};
use super::lexeme::{self, indent_at};
use super::mistake::Failure;
use super::reader::{MAX_ITEM_BYTES, Reader, composed};
use crate::diagnostic::closest;

/// Lexemes after which a line goes on.
const GOES_ON: [&str; 17] = [
    ",", "=", "+", "-", "*", "/", "%", "==", "!=", "<", ">", "and", "or", "&&", "||", "then",
    "else",
];

impl Reader<'_> {
    /// Reports the failure, moves past its item, and returns what can be told about that item.
    pub fn recover(&mut self, failure: &Failure) -> Broken {
        let start = failure.start;
        let Some((end, opens_block)) = self.item_end(failure) else {
            self.diagnostics.push(self.describe(&Failure::too_long(failure.item, start), start));
            self.give_up();
            return Broken { kind: None, words: Vec::new() };
        };
        self.diagnostics.push(self.describe(failure, end));
        self.at = end;
        let first = lexeme::at(self.text, start);
        let kind = intended_declaration(first).filter(|_| failure.item == Rule::declaration);
        if opens_block {
            self.check_block(kind, failure.item);
        }
        let read = &self.text[..self.at.min(self.text.len())];
        let words: Vec<Word> = lexeme::scan(read, start)
            .filter(|(_, word)| lexeme::is_name(word))
            .map(|(at, word)| Word { text: composed(word), span: self.span(at..at + word.len()) })
            .collect();
        let is_aside = ["#", "/*", "--", "%", "}"].contains(&first);
        let kind = if is_aside { Some(DeclKeyword::Maze) } else { kind };
        Broken { kind, words }
    }

    /// Looks for more mistakes in the block of an item whose head is broken.
    fn check_block(&mut self, kind: Option<DeclKeyword>, item: Rule) {
        match kind {
            Some(DeclKeyword::Level) => drop(self.block(|reader| reader.declaration(true))),
            Some(DeclKeyword::Tile | DeclKeyword::At) => drop(self.block(Self::property)),
            _ => drop(self.block(Self::statement)),
        }
        if item != Rule::declaration && !self.has_given_up() {
            let next = lexeme::scan(self.text, self.at).find(|(_, lexeme)| *lexeme != "\n");
            if let Some((start, "else")) = next {
                let failure = Failure::too_long(item, start);
                if let Some((end, opens_block)) = self.item_end(&failure) {
                    self.at = end;
                    self.depth += 1;
                    if opens_block {
                        self.check_block(kind, item);
                    }
                    self.depth -= 1;
                }
            }
        }
    }

    /// Where the item most likely ends, and whether a block of items starts there.
    /// `None` if it is longer than any item may be.
    fn item_end(&mut self, failure: &Failure) -> Option<(usize, bool)> {
        let (text, start) = (self.text, failure.start);
        let first = lexeme::at(text, start);
        match first {
            "#" | "--" | "%" => return Some((lexeme::line_end(text, start), false)),
            "/*" => {
                let end = text[start..].find("*/").map(|at| start + at + 2);
                return Some((end.unwrap_or_else(|| lexeme::line_end(text, start)), false));
            }
            "}" if failure.item == Rule::declaration => return Some((start + 1, false)),
            _ => {}
        }
        let may_have_block = match failure.item {
            Rule::declaration => intended_declaration(first).is_some_and(has_block),
            rule => rule != Rule::property,
        };
        let indent = indent_at(text, start);
        let (mut braces, mut previous, mut end) = (0, "", start);
        let mut allowed = start + MAX_ITEM_BYTES;
        let mut lexemes = lexeme::scan(text, start).peekable();
        while let Some((at, lexeme)) = lexemes.next() {
            match lexeme {
                "\n" if previous == "{" && braces == 1 && may_have_block => {
                    return Some((end, true));
                }
                "\n" => {
                    while lexemes.next_if(|(_, lexeme)| *lexeme == "\n").is_some() {}
                    let Some(&(next_at, next)) = lexemes.peek() else { break };
                    let next_indent = indent_at(text, next_at);
                    let belongs = match next {
                        "}" => {
                            braces > 0 && next_indent >= indent
                                || self.is_spare_brace(next_indent, indent)
                        }
                        "{" | ")" | "then" | "else" | "and" | "or" => true,
                        _ if next.starts_with(lexeme::FENCE) => true,
                        _ if next_indent > indent => true,
                        _ => GOES_ON.contains(&previous) && declaration_keyword(next).is_none(),
                    };
                    if !belongs {
                        break;
                    }
                    braces += usize::from(next == "}" && braces == 0);
                    continue;
                }
                ";" if braces == 0 && at > start => break,
                "}" if braces == 0 && at > start => break,
                "}" => braces = braces.saturating_sub(1),
                "{" => braces += 1,
                _ if lexeme.starts_with(lexeme::FENCE) => allowed += lexeme.len(),
                _ => {}
            }
            (previous, end) = (lexeme, at + lexeme.len());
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
}

fn intended_declaration(word: &str) -> Option<DeclKeyword> {
    let words = DECLARATION_WORDS.iter().map(|(word, _)| *word);
    declaration_keyword(word).or_else(|| declaration_keyword(closest(word, words)?))
}

fn has_block(kind: DeclKeyword) -> bool {
    use DeclKeyword::*;
    matches!(kind, Level | Tile | At | Move | Action | After)
}
