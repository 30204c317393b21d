//! Gathers small edits of one level, and joins them into one.

use std::collections::BTreeMap;

use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::ide::edit::Edit;
use crate::language::check::{CheckedLevel, Draft, GridText, Program};
use crate::language::model::Drawing;
use crate::language::syntax::INDENT;
use crate::language::syntax::ast::{Decl, DeclKind, Picture};
use crate::language::syntax::token::TokenKind;

/// Where in a level a new line belongs.
#[derive(Clone, Copy)]
pub enum Section {
    Grid,
    /// Lines such as `start`, `goal` and `at`.
    Setup,
    Expectations,
}

/// A picture as its author wrote it, and what was read from it.
#[derive(Clone, Copy)]
pub struct OldPicture<'d> {
    pub picture: Picture,
    pub text: &'d GridText,
    pub drawing: &'d Drawing,
}

/// A level of a document, and the edits that are to be made to it. No two of them may overlap.
#[derive(Clone)]
pub struct Revision<'d> {
    pub document: &'d Document,
    pub program: &'d Program,
    pub draft: &'d Draft,
    /// The level's place among the document's levels.
    pub index: usize,
    level: &'d CheckedLevel,
    edits: Vec<Edit>,
    /// New lines, by the offset of the end of what they follow.
    additions: BTreeMap<usize, Vec<String>>,
}

impl<'d> Revision<'d> {
    /// A revision with no edits yet. It gives `None` if the level's grid cannot be read.
    pub fn new(document: &'d Document, index: usize) -> Option<Self> {
        let level = document.levels().get(index)?;
        Some(Self {
            document,
            program: document.program.as_ref()?,
            draft: level.draft.as_deref()?,
            index,
            level,
            edits: Vec::new(),
            additions: BTreeMap::new(),
        })
    }

    /// The level's own declarations. A file that is one level owns all of its lines.
    pub fn own_decls(&self) -> &'d [Decl] {
        self.program
            .own_decls(self.level.span)
            .unwrap_or(self.program.decls())
    }

    /// The declarations outside the level that apply to it, in this file and in those that it uses.
    pub fn shared_decls(&self) -> impl Iterator<Item = &'d Decl> + use<'d> {
        let level = self.level.span;
        let used = self.program.used_decls().map(|used| used.decl);
        let all = self.program.decls().iter().chain(used);
        all.filter(move |decl| {
            !level.contains(decl.span) && !matches!(decl.kind, DeclKind::Level { .. })
        })
    }

    /// Whether a span lies within the level.
    pub fn owns(&self, span: Span) -> bool {
        self.level.span.contains(span)
    }

    pub fn text(&self, span: Span) -> &'d str {
        self.document.sources.text(span)
    }

    /// The whole line that holds an offset of the document, without its line end.
    pub fn line_around(&self, offset: usize) -> Span {
        let root = self.document.root;
        Span::new(root, self.document.sources.get(root).line_around(offset))
    }

    /// The blanks that open the line on which a span starts.
    pub fn indent_at(&self, span: Span) -> &'d str {
        let line = self.text(self.line_around(span.start as usize));
        &line[..line.len() - line.trim_start().len()]
    }

    /// The blanks that open a line of the level.
    pub fn indent(&self) -> &'d str {
        let starts_line = |decl: &&Decl| {
            let line = self.line_around(decl.span.start as usize);
            self.text(Span { end: decl.span.start, ..line }).trim().is_empty()
        };
        match self.own_decls().iter().find(starts_line) {
            Some(decl) => self.indent_at(decl.span),
            None => INDENT,
        }
    }

    pub fn replace(&mut self, span: Span, text: String) {
        self.edits.push(Edit { span, text });
    }

    /// Removes a declaration, with its whole line if no other code is on that.
    pub fn remove(&mut self, decl: Span) {
        self.replace(self.extent_of(decl), String::new());
    }

    /// Removes a declaration, and leaves the comments in it and beside it where it stood.
    pub fn remove_code(&mut self, decl: Span) {
        let span = self.extent_of(decl);
        let next_line = format!("\n{}", self.indent_at(decl));
        let mut text = String::new();
        for comment in self.comments_in(span) {
            text += &next_line;
            text += comment;
        }
        // Code may follow, which a comment must not swallow.
        if span.start == decl.start && !text.is_empty() {
            text += &next_line;
        }
        self.replace(span, text);
    }

    /// A declaration with its lines and the line end before them, unless it shares one with other code.
    fn extent_of(&self, decl: Span) -> Span {
        let first_line = self.line_around(decl.start as usize);
        let last_line = self.line_around(decl.end as usize);
        let before = self.text(Span { end: decl.start, ..first_line });
        let after = self.text(Span { start: decl.end, ..last_line }).trim();
        let is_alone = before.trim().is_empty() && (after.is_empty() || after.starts_with("//"));
        match (first_line.start as usize).checked_sub(1) {
            Some(offset) if is_alone => Span { start: self.line_around(offset).end, ..last_line },
            _ => self.with_its_semicolon(decl),
        }
    }

    /// Takes in the `;` before the next declaration. One before an `expect` is left, since new lines
    /// may be put in its place.
    fn with_its_semicolon(&self, decl: Span) -> Span {
        let mut decls = self.own_decls().iter().skip_while(|own| own.span != decl);
        let Some(next) = decls.nth(1) else { return decl };
        let gap = Span { start: decl.end, end: next.span.start, ..decl };
        let is_taken =
            self.text(gap).trim_matches(' ') == ";" && !matches!(next.kind, DeclKind::Expect(_));
        if is_taken { decl.to(gap) } else { decl }
    }

    /// Puts other code in place of some. Any comments in that get lines of their own.
    pub fn replace_code(&mut self, span: Span, code: String) {
        self.replace(span, code);
        for comment in self.comments_in(span) {
            self.add_line(Section::Setup, comment.into());
        }
    }

    /// Does the same for a list with commas.
    pub fn replace_list(&mut self, list: Span, items: &[&str]) {
        self.replace_code(list, items.join(", "));
    }

    fn comments_in(&self, span: Span) -> Vec<&'d str> {
        let skipped = self.document.tokens_before(span.start as usize).len();
        let mut comments = Vec::new();
        for token in &self.document.tokens_before(span.end as usize)[skipped..] {
            if token.kind == TokenKind::Comment {
                comments.push(self.text(token.span));
            }
        }
        comments
    }

    /// Adds a line after the others of its section.
    pub fn add_line(&mut self, section: Section, line: String) {
        let mut decls = self.own_decls().iter();
        let before = match section {
            Section::Grid => None,
            Section::Setup => decls.rfind(|decl| !matches!(decl.kind, DeclKind::Expect(_))),
            Section::Expectations => decls.next_back(),
        };
        let offset = before.map_or_else(|| self.opening(), |decl| decl.span.end as usize);
        self.additions.entry(offset).or_default().push(line);
    }

    /// Gives the level a copy of a shared declaration, with some edits made in it.
    pub fn add_override(&mut self, decl: &Decl, edits: Vec<Edit>) {
        let line = self.spliced(decl.span, edits);
        self.add_line(Section::Setup, line);
    }

    /// The end of the level's opening brace. A file that is one level has none, and takes new
    /// lines after its last declaration.
    fn opening(&self) -> usize {
        if self.program.own_decls(self.level.span).is_none() {
            return self.own_decls().last().map_or(0, |decl| decl.span.end as usize);
        }
        let mut tokens = self.document.tokens().iter();
        let brace =
            tokens.find(|token| token.kind == TokenKind::OpenBlock && self.owns(token.span));
        brace.map_or(self.level.span.end, |brace| brace.span.end) as usize
    }

    /// One edit that makes them all. It covers the whole level, and any edit outside it.
    pub fn edit(&self) -> Edit {
        let mut edits = self.edits.clone();
        for (&offset, lines) in &self.additions {
            edits.push(self.insertion(offset, lines));
        }
        let mut span = self.level.span;
        for edit in &edits {
            span.start = span.start.min(edit.span.start);
            span.end = span.end.max(edit.span.end);
        }
        Edit { span, text: self.spliced(span, edits) }
    }

    /// The edit that puts new lines after a declaration or a brace, which ends at `offset`.
    fn insertion(&self, offset: usize, lines: &[String]) -> Edit {
        let indent = self.indent();
        let mut text: String = lines.iter().map(|line| format!("\n{indent}{line}")).collect();
        let line_end = self.line_around(offset).end as usize;
        let rest = &self.document.text()[offset..line_end];
        let next = rest.trim_start_matches([' ', '\t', ';']);

        // A comment stays on the line that it is about.
        if next.is_empty() || next.starts_with("//") {
            return Edit { span: self.document.place(line_end), text };
        }
        // Whatever else follows on the line moves to one of its own.
        text.push('\n');
        text += if next.starts_with('}') { self.indent_at(self.level.span) } else { indent };
        Edit { span: Span::new(self.document.root, offset..line_end - next.len()), text }
    }

    /// The text of a span, with some edits made inside it.
    fn spliced(&self, span: Span, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        let mut text = String::new();
        let mut rest = span;
        for edit in edits {
            text += self.text(Span { end: edit.span.start, ..rest });
            text += &edit.text;
            rest.start = edit.span.end;
        }
        text + self.text(rest)
    }
}
