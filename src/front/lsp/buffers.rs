//! The open files, which stand in for what is on disk.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use lsp_types::TextDocumentContentChangeEvent;

use super::positions::{Encoding, Lines};
use super::uri::Uri;
use crate::front::disk::{Disk, real_path};
use crate::language::check::{Files, Opened};

/// The text of an open file, as the editor has it.
#[derive(serde::Deserialize)]
pub struct Buffer {
    pub uri: Uri,
    /// Only a message that opens the file has it.
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub version: i32,
}

impl Buffer {
    pub fn edit(&mut self, changes: Vec<TextDocumentContentChangeEvent>, encoding: Encoding) {
        for change in changes {
            let (start, end) = change.range.map_or((0, self.text.len()), |range| {
                let lines = Lines::new(&self.text, encoding);
                (lines.offset(range.start), lines.offset(range.end))
            });
            self.text.replace_range(start..end.max(start), &change.text);
        }
    }
}

/// The time and the size of a file on disk, if it is there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let found = std::fs::metadata(path).ok()?;
    Some((found.modified().ok()?, found.len()))
}

/// A file that was wanted from disk, as it was then.
pub struct Stamped(PathBuf, Stamp);

impl Stamped {
    pub fn has_changed(&self) -> bool {
        stamp(&self.0) != self.1
    }
}

/// An open file is read from its buffer, saved or not.
pub struct Buffers<'b> {
    all: &'b [Buffer],
    pub disk: Disk,
    pub stamps: Vec<Stamped>,
}

impl<'b> Buffers<'b> {
    pub fn new(root: &Path, all: &'b [Buffer]) -> Self {
        Self { all, disk: Disk::new(root), stamps: Vec::new() }
    }

    pub fn find(&self, path: &Path) -> Option<&'b Buffer> {
        let real = real_path(path);
        self.all
            .iter()
            .find(|buffer| buffer.uri.is_file() && real_path(&buffer.uri.path()) == real)
    }
}

impl Files for Buffers<'_> {
    fn open(&mut self, from: &str, path: &str) -> Result<Opened, String> {
        let located = self.disk.locate(from, path);
        if let Some(buffer) = self.find(&located) {
            return Ok(self.disk.opened(located, buffer.text.clone().into_bytes()));
        }
        let stamp = stamp(&located);
        self.stamps.push(Stamped(located, stamp));
        self.disk.open(from, path)
    }

    fn identity(&self, name: &str) -> String {
        self.disk.identity(name)
    }
}
