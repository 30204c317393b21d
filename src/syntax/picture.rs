//! Finds the rows between the fences of a grid. What they mean depends on the tiles.

use pest::iterators::Pair;

use super::ast::{Picture, PictureForm};
use super::grammar::{Rule, first_part};
use super::lexeme::{self, FENCE, RowsEnd};
use super::reader::Reader;
use super::token::TokenKind;
use crate::diagnostic::{Code, Diagnostic};

impl Reader<'_> {
    /// Reads on from the opening fence. `None` if an error was reported.
    pub fn picture(&mut self, pair: Pair<Rule>) -> Option<Picture> {
        let form = match first_part(pair).as_rule() {
            Rule::k_words => PictureForm::Words,
            Rule::k_walls => PictureForm::Walls,
            _ => PictureForm::Characters,
        };
        let (text, open) = (self.text, self.at - FENCE.len());
        let after_fence = lexeme::skip_blanks(text, self.at);
        let first_line_end = lexeme::line_end(text, open);
        let end = lexeme::rows_end(text, self.at);
        self.at = end.resume_at();

        let stray = &text[after_fence..first_line_end];
        let error = match end {
            _ if !stray.is_empty() && !stray.starts_with("//") => {
                let span = self.span(after_fence..first_line_end);
                Diagnostic::error(Code::Syntax, span, "a grid's rows start on the next line")
                    .help("put each row on a line of its own, and each `\"\"\"` too")
            }
            RowsEnd::FenceAfterRow(close) => {
                let span = self.span(close..self.at);
                Diagnostic::error(Code::Syntax, span, "the closing `\"\"\"` shares a row's line")
                    .help("move it to a line of its own, indented like the rows")
            }
            RowsEnd::Missing(_) => {
                let span = self.span(open..open + FENCE.len());
                Diagnostic::error(Code::Unclosed, span, "this grid is never closed")
                    .label("the grid starts here")
                    .help("add a line with `\"\"\"` after the last row")
            }
            RowsEnd::Fence(close) => {
                let last_line = lexeme::line_start(text, close);
                let body = self.span(first_line_end + 1..last_line);
                let picture = Picture { form, body, indent: self.span(last_line..close) };
                self.record(TokenKind::Grid, open..self.at);
                self.finish_item();
                return Some(picture);
            }
        };
        self.diagnostics.push(error);
        None
    }
}
