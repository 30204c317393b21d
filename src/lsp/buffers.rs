//! The open files, which stand in for what is on disk.

use lsp_types::{TextDocumentContentChangeEvent, Uri};

use super::positions::{Encoding, Lines};
use super::uri::name_of;
use crate::check::{Files, Opened};
use crate::disk::{self, Disk};

/// The text of an open file, as the editor has it.
pub struct Buffer {
    pub uri: Uri,
    pub text: String,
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

/// An open file is read from its buffer, saved or not.
pub struct Buffers<'b>(pub &'b [Buffer]);

impl<'b> Buffers<'b> {
    pub fn find(&self, name: &str) -> Option<&'b Buffer> {
        let identity = Disk::identity_of(name);
        self.0.iter().find(|buffer| Disk::identity_of(&name_of(&buffer.uri)) == identity)
    }
}

impl Files for Buffers<'_> {
    fn open(&mut self, from: &str, path: &str) -> Result<Opened, String> {
        let name = disk::beside(from, path).to_string_lossy().into_owned();
        match self.find(&name) {
            Some(buffer) => Ok(Opened {
                identity: self.identity(&name),
                name,
                bytes: buffer.text.clone().into_bytes(),
            }),
            None => Disk.open(from, path),
        }
    }

    fn identity(&self, name: &str) -> String {
        Disk::identity_of(name)
    }
}
