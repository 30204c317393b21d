//! One checked version of an open file, with the means to turn its spans into locations.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use lsp_types::Range;
use serde::Serialize;

use super::buffers::{Buffer, BufferedFiles, WatchedFile};
use super::costs::CostSearch;
use super::positions::{ColumnUnit, LineMap};
use super::uri::Uri;
use crate::base::diagnostic::{FileId, Span};
use crate::front::disk::real_path;
use crate::ide::Document;
use crate::tools::load::Input;

/// All that is known of a buffer until it, or a file that it uses, changes.
pub struct CheckedBuffer {
    pub document: Arc<Document>,
    pub costs: CostSearch,
    /// Each file that was read, its own included.
    files: HashMap<FileId, MappedFile>,
    /// The real paths of the files that it uses.
    used: Vec<PathBuf>,
    watched: Vec<WatchedFile>,
}

/// What turns a span of one file into a location.
struct MappedFile {
    uri: Uri,
    lines: Arc<LineMap>,
}

/// The protocol's location, with our own type of URI.
#[derive(Serialize)]
pub struct Location {
    pub uri: Uri,
    pub range: Range,
}

impl CheckedBuffer {
    /// Checks one buffer, which may use any of the others.
    pub fn new(buffer: &Buffer, all: &[Buffer], unit: ColumnUnit) -> Self {
        let path = buffer.uri.path();
        let mut buffers = BufferedFiles::new(&path, all);
        let input = Input::new(path.to_string_lossy(), buffer.text.as_str());
        let document = Arc::new(Document::new(input, &mut buffers));

        let mut files = HashMap::default();
        for (file, name) in document.sources.names() {
            let path = buffers.disk.path_of(name);
            // A bundled example is in no file that an editor could open.
            if !buffers.disk.paths.iter().any(|opened| opened == path) {
                continue;
            }
            let open = if file == document.root { Some(buffer) } else { buffers.find(path) };
            let uri = match open {
                Some(open) => open.uri.clone(),
                None => Uri::from_path(&real_path(path)),
            };
            let shown = open.map_or("", |open| &open.text);
            let lines = LineMap::of_decoded(&document.sources.get(file).text, shown, unit);
            files.insert(file, MappedFile { uri, lines: Arc::new(lines) });
        }
        let costs = CostSearch::new(document.clone(), files[&document.root].lines.clone());
        // The first path is the buffer's own. A file that was not found may yet replace an example.
        let sought = buffers.watched.iter().map(|watched| &watched.path);
        let used = buffers.disk.paths[1..].iter().chain(sought);
        let used = used.map(|path| real_path(path)).collect();
        Self { document, costs, files, used, watched: buffers.watched }
    }

    /// Whether it must be made again when another file changes, whose real path this is. A file
    /// that could not be read may be the one that has just appeared.
    pub fn uses(&self, path: &Path) -> bool {
        self.document.lacks_a_file() || self.used.iter().any(|used| used == path)
    }

    pub fn has_changed_on_disk(&self) -> bool {
        self.watched.iter().any(WatchedFile::has_changed)
    }

    /// The lines of the buffer itself.
    pub fn lines(&self) -> &LineMap {
        &self.files[&self.document.root].lines
    }

    pub fn location(&self, span: Span) -> Option<Location> {
        let MappedFile { uri, lines } = self.files.get(&span.file)?;
        Some(Location { uri: uri.clone(), range: lines.range(span) })
    }
}
