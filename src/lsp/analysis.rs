//! One checked version of an open file, with the means to turn its spans into locations.

use std::sync::Arc;

use foldhash::HashMap;
use lsp_types::{Location, Uri};

use super::buffers::{Buffer, Buffers};
use super::costs::Costs;
use super::positions::{Encoding, Lines};
use super::uri::{name_of, uri_of};
use crate::diagnostic::{FileId, Span};
use crate::disk::Disk;
use crate::ide::Document;
use crate::load::Input;

pub struct Analysis {
    pub document: Arc<Document>,
    pub costs: Costs,
    /// Each file that was read.
    files: HashMap<FileId, (Uri, Arc<Lines>)>,
}

impl Analysis {
    pub fn new(buffer: &Buffer, all: &[Buffer], encoding: Encoding) -> Self {
        let mut buffers = Buffers(all);
        let input = Input::new(name_of(&buffer.uri), buffer.text.as_str());
        let document = Arc::new(Document::new(input, &mut buffers));
        let locate = |(file, name): (FileId, &str)| {
            let open = if file == document.root { Some(buffer) } else { buffers.find(name) };
            let uri = match open {
                Some(open) => open.uri.clone(),
                None => uri_of(&Disk::identity_of(name))?,
            };
            Some((file, (uri, Arc::new(Lines::new(&document.sources.get(file).text, encoding)))))
        };
        let files: HashMap<_, _> = document.sources.names().filter_map(locate).collect();
        let costs = Costs::new(document.clone(), files[&document.root].1.clone());
        Self { document, costs, files }
    }

    /// Whether it must be made again when this file changes. A file that could not be read may be
    /// the one that has just appeared.
    pub fn depends_on(&self, uri: &Uri) -> bool {
        self.document.lacks_a_file()
            || self.files.values().any(|(read, _)| name_of(read) == name_of(uri))
    }

    /// Those of the open file itself.
    pub fn lines(&self) -> &Lines {
        &self.files[&self.document.root].1
    }

    pub fn location(&self, span: Span) -> Option<Location> {
        let (uri, lines) = self.files.get(&span.file)?;
        Some(Location::new(uri.clone(), lines.range(span)))
    }
}
