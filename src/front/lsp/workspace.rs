//! The open files, what checking has found in them, and the diagnostics that the editor is showing.

use lsp_types::TextDocumentContentChangeEvent;
use serde_json::{Value, json};

use super::buffers::Buffer;
use super::checked_buffer::CheckedBuffer;
use super::positions::ColumnUnit;
use super::requests;
use super::uri::Uri;
use crate::front::disk::real_path;

/// All the files that the editor has open. Edits only mark what is stale, and `refresh` checks it.
pub struct Workspace {
    unit: ColumnUnit,
    buffers: Vec<Buffer>,
    /// Indexed like `buffers`. An entry is `None` until its buffer has been checked again.
    checked: Vec<Option<CheckedBuffer>>,
    /// What the editor is showing, for each file that has any diagnostics.
    published: Vec<FileDiagnostics>,
    /// The open files whose diagnostics must be sent, even if they are the same.
    changed: Vec<Uri>,
    /// Whether a file's costs may have changed through another, which its editor cannot know.
    pub has_stale_costs: bool,
}

/// The diagnostics of one file, as the protocol has them.
#[derive(PartialEq)]
struct FileDiagnostics {
    uri: Uri,
    list: Vec<Value>,
}

impl Workspace {
    pub fn new(unit: ColumnUnit) -> Self {
        Self {
            unit,
            buffers: Vec::new(),
            checked: Vec::new(),
            published: Vec::new(),
            changed: Vec::new(),
            has_stale_costs: false,
        }
    }

    fn index_of(&self, uri: &Uri) -> Option<usize> {
        self.buffers.iter().position(|buffer| buffer.uri == *uri)
    }

    /// `None` unless it is open and has been checked.
    pub fn get(&self, uri: &Uri) -> Option<(&Buffer, &CheckedBuffer)> {
        let index = self.index_of(uri)?;
        Some((&self.buffers[index], self.checked[index].as_ref()?))
    }

    pub fn open(&mut self, buffer: Buffer) {
        // An editor may open a file twice. Closing also notes the change.
        self.close(&buffer.uri);
        self.buffers.push(buffer);
        self.checked.push(None);
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(index) = self.index_of(uri) {
            self.buffers.remove(index);
            self.checked.remove(index);
        }
        self.note_change(uri);
    }

    pub fn edit(&mut self, uri: &Uri, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        let Some(index) = self.index_of(uri) else { return };
        self.buffers[index].edit(changes, self.unit);
        self.buffers[index].version = version;
        self.checked[index] = None;
        self.note_change(uri);
    }

    fn note_change(&mut self, uri: &Uri) {
        self.invalidate_users_of(uri);
        self.changed.push(uri.clone());
    }

    /// Has each buffer that uses a file checked again.
    pub fn invalidate_users_of(&mut self, uri: &Uri) {
        if uri.is_file() {
            let path = real_path(&uri.path());
            self.invalidate(|checked| checked.uses(&path));
        }
    }

    fn invalidate(&mut self, is_stale: impl Fn(&CheckedBuffer) -> bool) {
        for (buffer, checked) in self.buffers.iter().zip(&mut self.checked) {
            if checked.as_ref().is_some_and(&is_stale) {
                *checked = None;
                self.has_stale_costs = true;
                self.changed.push(buffer.uri.clone());
            }
        }
    }

    /// Checks what has changed. Returns the parameters of each `publishDiagnostics` that is due.
    pub fn refresh(&mut self) -> Vec<Value> {
        self.invalidate(CheckedBuffer::has_changed_on_disk);
        if self.changed.is_empty() {
            return Vec::new();
        }
        let mut files = self.check();
        let mut due = Vec::new();
        for file in &files {
            if self.changed.contains(&file.uri) || !self.published.contains(file) {
                let mut params = json!({ "uri": file.uri, "diagnostics": file.list });
                if let Some(index) = self.index_of(&file.uri) {
                    params["version"] = self.buffers[index].version.into();
                }
                due.push(params);
            }
        }
        files.retain(|file| !file.list.is_empty());
        self.published = files;
        self.changed.clear();
        due
    }

    /// The diagnostics of each file that has any, had any, or has changed.
    fn check(&mut self) -> Vec<FileDiagnostics> {
        let mut files = Vec::new();
        // These need a list even if it stays empty, which clears what the editor is showing.
        for uri in self.changed.iter().chain(self.published.iter().map(|file| &file.uri)) {
            list_for(&mut files, uri);
        }
        for (buffer, checked) in self.buffers.iter().zip(&mut self.checked) {
            let checked =
                checked.get_or_insert_with(|| CheckedBuffer::new(buffer, &self.buffers, self.unit));
            for found in requests::diagnostics(checked, buffer) {
                // Two open files may use the same third.
                let list = list_for(&mut files, &found.uri);
                if !list.contains(&found.json) {
                    list.push(found.json);
                }
            }
        }
        files
    }
}

/// A file's list, which is begun if it has none.
fn list_for<'f>(files: &'f mut Vec<FileDiagnostics>, uri: &Uri) -> &'f mut Vec<Value> {
    let index = files.iter().position(|file| file.uri == *uri).unwrap_or(files.len());
    if index == files.len() {
        files.push(FileDiagnostics { uri: uri.clone(), list: Vec::new() });
    }
    &mut files[index].list
}
