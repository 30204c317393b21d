//! One checked version of an open file, with the means to turn its spans into locations.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use lsp_types::Range;
use serde::Serialize;

use super::buffers::{Buffer, Buffers, Stamped};
use super::costs::Costs;
use super::positions::{Encoding, Lines};
use super::uri::Uri;
use crate::base::diagnostic::{FileId, Span};
use crate::front::disk::real_path;
use crate::ide::Document;
use crate::tools::load::Input;

pub struct Analysis {
    pub document: Arc<Document>,
    pub costs: Costs,
    /// Each file that was read.
    files: HashMap<FileId, (Uri, Arc<Lines>)>,
    /// The real paths of those that it uses.
    used: Vec<PathBuf>,
    stamps: Vec<Stamped>,
}

#[derive(Serialize)]
pub struct Location {
    pub uri: Uri,
    pub range: Range,
}

impl Analysis {
    pub fn new(buffer: &Buffer, all: &[Buffer], encoding: Encoding) -> Self {
        let path = buffer.uri.path();
        let mut buffers = Buffers::new(&path, all);
        let input = Input::new(path.to_string_lossy(), buffer.text.as_str());
        let document = Arc::new(Document::new(input, &mut buffers));
        let locate = |(file, name): (FileId, &str)| {
            let path = buffers.disk.path_of(name);
            let open = if file == document.root { Some(buffer) } else { buffers.find(path) };
            let uri =
                open.map_or_else(|| Uri::from_path(&real_path(path)), |open| open.uri.clone());
            let text = &document.sources.get(file).text;
            let shown = open.map_or("", |open| &open.text);
            (file, (uri, Arc::new(Lines::of_decoded(text, shown, encoding))))
        };
        let files: HashMap<_, _> = document.sources.names().map(locate).collect();
        let costs = Costs::new(document.clone(), files[&document.root].1.clone());
        let used = buffers.disk.paths[1..].iter().map(|path| real_path(path)).collect();
        Self { document, costs, files, used, stamps: buffers.stamps }
    }

    /// Whether it must be made again when another file changes, whose real path this is. A file
    /// that could not be read may be the one that has just appeared.
    pub fn uses(&self, path: &Path) -> bool {
        self.document.lacks_a_file() || self.used.iter().any(|used| used == path)
    }

    pub fn has_changed_on_disk(&self) -> bool {
        self.stamps.iter().any(Stamped::has_changed)
    }

    /// Those of the open file itself.
    pub fn lines(&self) -> &Lines {
        &self.files[&self.document.root].1
    }

    pub fn location(&self, span: Span) -> Option<Location> {
        let (uri, lines) = self.files.get(&span.file)?;
        Some(Location { uri: uri.clone(), range: lines.range(span) })
    }
}
