//! An open file, checked together with what it uses.

use std::sync::Arc;

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString, Uri};

use super::costs::Costs;
use super::positions::{Encoding, Lines};
use super::uri::{name_of, uri_of};
use crate::check::{Checked, Detail, Files, Mention, Opened, Program, check};
use crate::diagnostic::{Diagnostic, FileId, Sources, Span};
use crate::disk::{self, Disk};
use crate::render::diagnostic::shortened;
use crate::syntax::decode;

/// The text of an open file, as the editor has it.
pub struct Buffer {
    pub uri: Uri,
    pub text: String,
    pub version: i32,
}

pub struct Document {
    pub sources: Sources,
    pub root: FileId,
    /// `None` if the buffer is not text.
    pub program: Option<Program>,
    pub checked: Arc<Checked>,
    pub costs: Costs,
    /// Each file that was read.
    uris: Vec<(FileId, Uri)>,
    encoding: Encoding,
}

/// An open file is read from its buffer, saved or not.
struct Buffers<'b>(&'b [Buffer]);

impl<'b> Buffers<'b> {
    fn find(&self, name: &str) -> Option<&'b Buffer> {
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

impl Document {
    pub fn new(buffer: &Buffer, all: &[Buffer], encoding: Encoding) -> Self {
        let (mut sources, mut files) = (Sources::default(), Buffers(all));
        let (root, program, checked) =
            match decode(&mut sources, name_of(&buffer.uri), buffer.text.clone().into_bytes()) {
                Ok(root) => {
                    let program = Program::load(&mut sources, root, &mut files);
                    let checked = check(&sources, &program, Detail::Editing);
                    (root, Some(program), checked)
                }
                Err(error) => (
                    error.label.span.file,
                    None,
                    Checked { diagnostics: vec![error], ..Checked::default() },
                ),
            };
        let uri = |(file, name): (FileId, &str)| match files.find(name) {
            _ if file == root => Some((file, buffer.uri.clone())),
            Some(open) => Some((file, open.uri.clone())),
            None => Some((file, uri_of(&Disk::identity_of(name))?)),
        };
        let uris = sources.names().filter_map(uri).collect();
        Self {
            sources,
            root,
            program,
            checked: Arc::new(checked),
            costs: Costs::default(),
            uris,
            encoding,
        }
    }

    pub fn reads(&self, uri: &Uri) -> bool {
        self.uris.iter().any(|(_, read)| name_of(read) == name_of(uri))
    }

    pub fn lines(&self, file: FileId) -> Lines<'_> {
        Lines::new(&self.sources.get(file).text, self.encoding)
    }

    pub fn location(&self, span: Span) -> Option<Location> {
        let (_, uri) = self.uris.iter().find(|(file, _)| *file == span.file)?;
        Some(Location::new(uri.clone(), self.lines(span.file).range(span)))
    }

    pub fn place(&self, position: lsp_types::Position) -> Span {
        let offset = self.lines(self.root).offset(position);
        Span::new(self.root, offset..offset)
    }

    pub fn mention(&self, place: Span) -> Option<&Mention> {
        let mentions = self.checked.mentions.iter().filter(|mention| mention.span.contains(place));
        mentions.min_by_key(|mention| (mention.span.end == place.end, mention.span.bytes().len()))
    }

    /// Each diagnostic, with its file. An error in a used file is also marked at this file's `use`.
    pub fn diagnostics(&self) -> Vec<(Uri, lsp_types::Diagnostic)> {
        let all = &self.checked.diagnostics;
        let elsewhere =
            all.iter().find(|found| found.is_error() && found.label.span.file != self.root);
        let echo = elsewhere
            .zip(self.program.as_ref().and_then(|program| program.uses().next()))
            .map(|(found, path)| {
                Diagnostic::error(
                    found.code,
                    path.span,
                    format!("a used file has an error: {}", found.message),
                )
                .related(found.label.span, "here")
            });
        all.iter().chain(&echo).filter_map(|found| self.convert(found)).collect()
    }

    pub fn convert(&self, found: &Diagnostic) -> Option<(Uri, lsp_types::Diagnostic)> {
        let Location { uri, range } = self.location(found.label.span)?;
        let related = found.related.iter().filter_map(|label| {
            Some(DiagnosticRelatedInformation {
                location: self.location(label.span)?,
                message: label.text.clone(),
            })
        });
        let help = found
            .help
            .as_ref()
            .map_or(String::new(), |help| format!("\nhelp: {}", shortened(help)));
        let converted = lsp_types::Diagnostic {
            range,
            severity: Some(if found.is_error() {
                DiagnosticSeverity::ERROR
            } else {
                DiagnosticSeverity::WARNING
            }),
            code: Some(NumberOrString::String(found.code.name().into())),
            source: Some("maze".into()),
            message: shortened(&found.message) + &help,
            related_information: Some(related.collect()),
            ..Default::default()
        };
        Some((uri, converted))
    }
}
