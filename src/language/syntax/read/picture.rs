//! Reads what stands between two fences. What a grid's rows mean depends on the tiles.

use pest::iterators::Pair;

use super::reader::Reader;
use crate::base::diagnostic::text::{line_end, line_start};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::ast::{Picture, PictureForm};
use crate::language::syntax::grammar::{FENCE, Parts, Rule, first_part, matched};
use crate::language::syntax::lines::{skip_blanks, starts_line};

/// What stands between two fences.
pub struct Fenced {
    /// The whole lines between them.
    pub body: Span,
    /// The blanks before the closing fence.
    pub indent: Span,
}

impl<'t> Reader<'t> {
    /// Reads a drawn grid. Returns `None` if an error was reported.
    pub fn picture(&mut self, pair: Pair<'t, Rule>) -> Option<Picture> {
        let form = match first_part(pair.clone()).as_rule() {
            Rule::k_words => PictureForm::Words,
            Rule::k_walls => PictureForm::Walls,
            _ => PictureForm::Characters,
        };
        let Fenced { body, indent } = self.fenced(Parts::of(pair), "grid")?;
        Some(Picture { form, body, indent })
    }

    /// Reads a text in quotes or between fences, and gives the span of what they hold.
    pub fn quoted_or_fenced(&mut self, mut parts: Parts<'t>) -> Option<Span> {
        let Some(string) = parts.maybe(Rule::string) else {
            return Some(self.fenced(parts, "text")?.body);
        };
        let quoted = self.bytes_of(&string);
        Some(self.span(quoted.start + 1..quoted.end - 1))
    }

    /// Reads from one fence to the other. Errors call what is read by `noun`, such as "grid".
    pub fn fenced(&mut self, mut parts: Parts<'t>, noun: &str) -> Option<Fenced> {
        let open = self.span_of(&parts.one(Rule::fence));
        self.at = open.end as usize;
        let ahead = parts.following();
        let is_matched = ahead.as_ref().is_some_and(|rows| rows.as_rule() == Rule::rows);
        if !is_matched && let Some(fenced) = self.plainly_fenced() {
            self.finish_item(None);
            return Some(fenced);
        }
        let Ok(rows) = self.take(Rule::rows, ahead) else {
            let error = self.pass_broken_rows(open, noun);
            self.diagnostics.push(error);
            return None;
        };
        let mut rows = Parts::of(rows);
        let body = self.span(self.bytes_of(&rows.one(Rule::body)));
        let indent = self.span(self.bytes_of(&rows.one(Rule::indent)));
        self.finish_item(parts.following());
        Some(Fenced { body, indent })
    }

    /// Takes the rows as the grammar would, if a line end follows the opening fence and the very next
    /// fence starts its line. Rows that no window has held are many, and pest would index every
    /// character of them.
    fn plainly_fenced(&mut self) -> Option<Fenced> {
        let rest = self.text[self.at..].strip_prefix('\n')?;
        let start = self.at + 1;
        let close = start + memchr::memmem::find(rest.as_bytes(), FENCE.as_bytes())?;
        if !starts_line(self.text, close) {
            return None;
        }
        let last_line = line_start(self.text, close);
        self.item_start = self.at;
        self.at = close + FENCE.len();
        Some(Fenced { body: self.span(start..last_line), indent: self.span(last_line..close) })
    }

    /// Steps over a grid whose fences are wrong, and says how.
    fn pass_broken_rows(&mut self, open: Span, noun: &str) -> Diagnostic {
        let rows = matched(Rule::broken_rows, &self.text[self.at..]);
        self.at += rows.as_ref().map_or(0, |rows| rows.as_str().len());
        // Only a comment may share the line of the opening fence.
        let after_fence = skip_blanks(self.text, open.end as usize);
        let beside = after_fence..line_end(self.text, after_fence);
        if !beside.is_empty() && !self.text[beside.clone()].starts_with("//") {
            let message = format!("a {noun}'s rows start on the next line");
            return Diagnostic::error(Code::Syntax, self.span(beside), message)
                .help("put each row on a line of its own, and each `\"\"\"` too");
        }
        match rows.and_then(|rows| Parts::of(rows).maybe(Rule::fence)) {
            Some(close) => {
                let message = "the closing `\"\"\"` shares a row's line";
                Diagnostic::error(Code::Syntax, self.span_of(&close), message)
                    .help("move it to a line of its own, indented like the rows")
            }
            None => Diagnostic::error(Code::Unclosed, open, format!("this {noun} is never closed"))
                .label(format!("the {noun} starts here"))
                .help("add a line with `\"\"\"` after the last row"),
        }
    }
}
