//! The open files, their analyses, and the diagnostics that the editor is showing.

use lsp_types::TextDocumentContentChangeEvent;
use serde_json::{Value, json};

use super::analysis::Analysis;
use super::buffers::Buffer;
use super::positions::Encoding;
use super::requests;
use super::uri::Uri;
use crate::front::disk::real_path;

pub struct Workspace {
    encoding: Encoding,
    buffers: Vec<Buffer>,
    /// Indexed like `buffers`. `None` until it has been checked again.
    analyses: Vec<Option<Analysis>>,
    /// For each file that has any.
    published: Vec<(Uri, Vec<Value>)>,
    /// The open files whose diagnostics must be sent, even if they are the same.
    changed: Vec<Uri>,
    /// Whether a file's costs may have changed through another, which its editor cannot know.
    pub has_stale_costs: bool,
}

impl Workspace {
    pub fn new(encoding: Encoding) -> Self {
        let (buffers, analyses, published, changed) = Default::default();
        Self { encoding, buffers, analyses, published, changed, has_stale_costs: false }
    }

    fn find(&self, uri: &Uri) -> Option<usize> {
        self.buffers.iter().position(|buffer| buffer.uri == *uri)
    }

    /// `None` unless it is open and has been checked.
    pub fn get(&self, uri: &Uri) -> Option<(&Buffer, &Analysis)> {
        let index = self.find(uri)?;
        Some((&self.buffers[index], self.analyses[index].as_ref()?))
    }

    pub fn open(&mut self, buffer: Buffer) {
        self.close(&buffer.uri);
        self.buffers.push(buffer);
        self.analyses.push(None);
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(index) = self.find(uri) {
            self.buffers.remove(index);
            self.analyses.remove(index);
        }
        self.note_change(uri);
    }

    pub fn edit(&mut self, uri: &Uri, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        let Some(index) = self.find(uri) else { return };
        self.buffers[index].edit(changes, self.encoding);
        (self.buffers[index].version, self.analyses[index]) = (version, None);
        self.note_change(uri);
    }

    fn note_change(&mut self, uri: &Uri) {
        self.forget_users_of(uri);
        self.changed.push(uri.clone());
    }

    pub fn forget_users_of(&mut self, uri: &Uri) {
        let path = real_path(&uri.path());
        self.forget(|analysis| uri.is_file() && analysis.uses(&path));
    }

    fn forget(&mut self, is_stale: impl Fn(&Analysis) -> bool) {
        for (buffer, analysis) in self.buffers.iter().zip(&mut self.analyses) {
            if analysis.take_if(|analysis| is_stale(analysis)).is_some() {
                self.has_stale_costs = true;
                self.changed.push(buffer.uri.clone());
            }
        }
    }

    /// Checks what has changed. Returns the parameters of each `publishDiagnostics` that is due.
    pub fn refresh(&mut self) -> Vec<Value> {
        self.forget(Analysis::has_changed_on_disk);
        if self.changed.is_empty() {
            return Vec::new();
        }
        let now = self.check();
        let is_news = |entry: &&(Uri, Vec<Value>)| {
            self.changed.contains(&entry.0) || !self.published.contains(entry)
        };
        let news = now.iter().filter(is_news).map(|(uri, list)| match self.find(uri) {
            Some(open) => {
                json!({ "uri": uri, "diagnostics": list, "version": self.buffers[open].version })
            }
            None => json!({ "uri": uri, "diagnostics": list }),
        });
        let news = news.collect();
        self.published = now.into_iter().filter(|(_, list)| !list.is_empty()).collect();
        self.changed.clear();
        news
    }

    /// The diagnostics of each file that has any, had any, or has changed.
    fn check(&mut self) -> Vec<(Uri, Vec<Value>)> {
        let mut by_file = Vec::new();
        for uri in self.changed.iter().chain(self.published.iter().map(|(uri, _)| uri)) {
            list_for(&mut by_file, uri);
        }
        for (buffer, analysis) in self.buffers.iter().zip(&mut self.analyses) {
            let analysis =
                analysis.get_or_insert_with(|| Analysis::new(buffer, &self.buffers, self.encoding));
            for (uri, found) in requests::diagnostics(analysis, buffer) {
                // Two open files may use the same third.
                let list = list_for(&mut by_file, &uri);
                if !list.contains(&found) {
                    list.push(found);
                }
            }
        }
        by_file
    }
}

/// A file's list, begun if it has none.
fn list_for<'l, T>(by_file: &'l mut Vec<(Uri, Vec<T>)>, uri: &Uri) -> &'l mut Vec<T> {
    let index = by_file.iter().position(|(known, _)| known == uri).unwrap_or_else(|| {
        by_file.push((uri.clone(), Vec::new()));
        by_file.len() - 1
    });
    &mut by_file[index].1
}
