//! Replaces stretches of a program's files, and leaves the rest as the author wrote it.

use std::collections::BTreeMap;

use crate::base::diagnostic::{FileId, Sources, Span};

/// Texts, with replacements that do not overlap.
pub struct SourceRewriter<'a> {
    sources: &'a Sources,
    replacements: BTreeMap<Span, String>,
}

impl<'a> SourceRewriter<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, replacements: BTreeMap::new() }
    }

    pub fn replace(&mut self, span: Span, text: String) {
        self.replacements.insert(span, text);
    }

    /// A stretch, with the replacements that lie within it.
    pub fn stretch(&self, span: Span) -> String {
        let mut text = String::new();
        let mut rest = span;
        let from_its_start = self.replacements.range(Span { end: span.start, ..span }..);
        for (replaced, new) in from_its_start.take_while(|(replaced, _)| span.contains(**replaced))
        {
            text += self.sources.text(Span { end: replaced.start, ..rest });
            text += new;
            rest.start = replaced.end;
        }
        text + self.sources.text(rest)
    }

    pub fn whole(&self, file: FileId) -> Span {
        Span::new(file, 0..self.sources.get(file).text.len())
    }

    /// Widens a declaration's span to the comments above and after it, and to the line end and
    /// the blank lines before those. One that shares its first line is left as it is.
    pub fn with_comments(&self, decl: Span) -> Span {
        let source = self.sources.get(decl.file);
        let text = &source.text;
        let is_comment = |bytes| str::trim_start(&text[bytes]).starts_with("//");
        let mut start = source.line_around(decl.start as usize).start;
        if !text[start..decl.start as usize].trim().is_empty() {
            return decl;
        }
        while start > 0 && is_comment(source.line_around(start - 1)) {
            start = source.line_around(start - 1).start;
        }
        let line_end = source.line_around(decl.end as usize).end;
        let rest = decl.end as usize..line_end;
        let ends_line = text[rest.clone()].trim().is_empty() || is_comment(rest);
        if !ends_line {
            return decl;
        }
        Span::new(decl.file, text[..start].trim_end().len()..text[..line_end].trim_end().len())
    }
}
