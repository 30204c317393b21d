//! The open files, which stand in for what is on disk.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use lsp_types::TextDocumentContentChangeEvent;
use serde::Deserialize;

use super::positions::{ColumnUnit, LineMap};
use super::uri::Uri;
use crate::front::disk::{Disk, real_path};
use crate::language::check::{Files, Opened};

/// The text of an open file, as the editor has it.
#[derive(Deserialize)]
pub struct Buffer {
    pub uri: Uri,
    /// Only a message that opens the file has it.
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub version: i32,
}

impl Buffer {
    pub fn edit(&mut self, changes: Vec<TextDocumentContentChangeEvent>, unit: ColumnUnit) {
        for change in changes {
            let Some(range) = change.range else {
                self.text = change.text;
                continue;
            };
            let lines = LineMap::new(&self.text, unit);
            let start = lines.offset(range.start);
            let end = lines.offset(range.end).max(start);
            self.text.replace_range(start..end, &change.text);
        }
    }
}

/// What shows that a file on disk has changed, without reading it.
#[derive(PartialEq, Eq)]
struct FileStamp {
    modified: SystemTime,
    size: u64,
}

impl FileStamp {
    /// `None` if there is no such file.
    fn of(path: &Path) -> Option<Self> {
        let found = std::fs::metadata(path).ok()?;
        Some(Self { modified: found.modified().ok()?, size: found.len() })
    }
}

/// A file that was wanted from disk, as it was then.
pub struct WatchedFile {
    pub path: PathBuf,
    stamp: Option<FileStamp>,
}

impl WatchedFile {
    pub fn has_changed(&self) -> bool {
        FileStamp::of(&self.path) != self.stamp
    }
}

/// The files that a `use` can find. One that is open is read from its buffer, saved or not.
pub struct BufferedFiles<'b> {
    open: &'b [Buffer],
    pub disk: Disk,
    /// Each file that was looked for on disk, whether or not it was there.
    pub watched: Vec<WatchedFile>,
}

impl<'b> BufferedFiles<'b> {
    pub fn new(root: &Path, open: &'b [Buffer]) -> Self {
        Self { open, disk: Disk::new(root), watched: Vec::new() }
    }

    /// The buffer of the file at a path, if it is open under any name.
    pub fn find(&self, path: &Path) -> Option<&'b Buffer> {
        let real = real_path(path);
        self.open
            .iter()
            .find(|buffer| buffer.uri.is_file() && real_path(&buffer.uri.path()) == real)
    }
}

impl Files for BufferedFiles<'_> {
    fn open(&mut self, from: &str, path: &str) -> Result<Opened, String> {
        let located = self.disk.locate(from, path);
        if let Some(buffer) = self.find(&located)
            && !self.disk.is_namesake(from, path)
        {
            return Ok(self.disk.opened(located, buffer.text.clone().into_bytes()));
        }
        // The stamp is taken first, so that a change during the reading is noticed later.
        let stamp = FileStamp::of(&located);
        self.watched.push(WatchedFile { path: located, stamp });
        self.disk.open(from, path)
    }

    fn identity(&self, name: &str) -> String {
        self.disk.identity(name)
    }
}
