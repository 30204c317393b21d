//! The texts that diagnostics point into.

use std::ops::Range;

use super::text::{line_end, line_start};

/// Names one of the `Sources`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId {
    index: u32,
}

/// A range of bytes in one source's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One file, or other text, that has been read.
#[derive(Clone, Debug)]
pub struct Source {
    /// The path as the user would write it.
    pub name: String,
    /// Decoded text: no byte order mark, and every line end is `\n`.
    pub text: String,
}

impl Source {
    /// The bytes of the line that holds an offset, without its line end.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        line_start(&self.text, offset)..line_end(&self.text, offset)
    }

    /// The line and the column of an offset. Both count from 1, and the column counts characters.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let start = self.line_around(offset).start;
        let lines = memchr::memchr_iter(b'\n', &self.text.as_bytes()[..start]).count();
        (lines + 1, self.text[start..offset].chars().count() + 1)
    }
}

/// Every text that a `Span` may point into.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<Source>,
}

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: String) -> FileId {
        self.files.push(Source { name: name.into(), text });
        FileId { index: self.files.len() as u32 - 1 }
    }

    pub fn get(&self, file: FileId) -> &Source {
        &self.files[file.index as usize]
    }

    pub fn names(&self) -> impl Iterator<Item = (FileId, &str)> {
        self.files
            .iter()
            .zip(0..)
            .map(|(source, index)| (FileId { index }, source.name.as_str()))
    }

    pub fn text(&self, span: Span) -> &str {
        &self.get(span.file).text[span.bytes()]
    }
}
