//! Keeps the open files, and hands each request to the code that answers it.

use lsp_server::{Connection, ErrorCode, Notification, Request, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self as ask, Request as _};
use lsp_types::{
    CodeAction, CodeActionKind, Diagnostic, DidChangeTextDocumentParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, Position, PublishDiagnosticsParams,
    Range, TextDocumentIdentifier, TextEdit, Uri, WorkspaceEdit,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::document::{Buffer, Document};
use super::positions::{Encoding, Lines};
use super::{Failure, costs, hover, names, tokens};
use crate::syntax::{SavedAs, format};

pub struct Server<'c> {
    connection: &'c Connection,
    encoding: Encoding,
    buffers: Vec<Buffer>,
    /// Indexed like `buffers`. `None` until it has been checked again.
    documents: Vec<Option<Document>>,
    published: Vec<(Uri, Vec<Diagnostic>)>,
    /// The files that have changed since their diagnostics were sent.
    changed: Vec<Uri>,
}

/// All that any of the requests here needs.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Params {
    text_document: TextDocumentIdentifier,
    #[serde(default)]
    position: Position,
    range: Option<Range>,
}

impl<'c> Server<'c> {
    pub fn new(connection: &'c Connection, encoding: Encoding) -> Self {
        Self {
            connection,
            encoding,
            buffers: Vec::new(),
            documents: Vec::new(),
            published: Vec::new(),
            changed: Vec::new(),
        }
    }

    fn find(&self, uri: &Uri) -> Option<usize> {
        self.buffers.iter().position(|buffer| buffer.uri == *uri)
    }

    /// A notification that cannot be read has nobody to tell, and is passed over.
    pub fn take(&mut self, Notification { method, params }: Notification) {
        let uri = match method.as_str() {
            notice::DidOpenTextDocument::METHOD => {
                serde_json::from_value(params).ok().map(|params| self.open(params))
            }
            notice::DidChangeTextDocument::METHOD => {
                serde_json::from_value(params).ok().and_then(|params| self.change(params))
            }
            notice::DidCloseTextDocument::METHOD => serde_json::from_value(params)
                .ok()
                .map(|params: DidCloseTextDocumentParams| self.close(params.text_document.uri)),
            _ => None,
        };
        let Some(uri) = uri else { return };
        // A file that could not be read may be the one that has just appeared.
        let is_stale = |document: &mut Document| {
            document.reads(&uri)
                || document.program.as_ref().is_some_and(|program| program.is_partial)
        };
        self.documents.iter_mut().for_each(|document| drop(document.take_if(is_stale)));
        self.changed.push(uri);
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) -> Uri {
        let (uri, text, version) = (
            self.close(params.text_document.uri),
            params.text_document.text,
            params.text_document.version,
        );
        self.buffers.push(Buffer { uri: uri.clone(), text, version });
        self.documents.push(None);
        uri
    }

    fn close(&mut self, uri: Uri) -> Uri {
        if let Some(index) = self.find(&uri) {
            self.buffers.remove(index);
            self.documents.remove(index);
        }
        uri
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) -> Option<Uri> {
        let index = self.find(&params.text_document.uri)?;
        let buffer = &mut self.buffers[index];
        for change in params.content_changes {
            let lines = Lines::new(&buffer.text, self.encoding);
            let (start, end) = change.range.map_or((0, buffer.text.len()), |range| {
                (lines.offset(range.start), lines.offset(range.end))
            });
            buffer.text.replace_range(start..end.max(start), &change.text);
        }
        buffer.version = params.text_document.version;
        Some(params.text_document.uri)
    }

    /// Checks what has changed, and sends the diagnostics that have.
    pub fn refresh(&mut self) -> Result<(), Failure> {
        if self.changed.is_empty() {
            return Ok(());
        }
        let known = self.changed.iter().chain(self.published.iter().map(|(uri, _)| uri));
        let mut now: Vec<(Uri, Vec<Diagnostic>)> = Vec::new();
        let mut add = |uri: Uri, found: Option<Diagnostic>| match now
            .iter_mut()
            .find(|(known, _)| *known == uri)
        {
            Some((_, list)) => list.extend(
                found.filter(|found| !list.contains(found)).into_iter().collect::<Vec<_>>(),
            ),
            None => now.push((uri, found.into_iter().collect())),
        };
        known.for_each(|uri| add(uri.clone(), None));
        for (buffer, document) in self.buffers.iter().zip(&mut self.documents) {
            let document =
                document.get_or_insert_with(|| Document::new(buffer, &self.buffers, self.encoding));
            document.diagnostics().into_iter().for_each(|(uri, found)| add(uri, Some(found)));
        }
        for (uri, list) in now
            .iter()
            .filter(|entry| self.changed.contains(&entry.0) || !self.published.contains(entry))
        {
            let params = PublishDiagnosticsParams::new(
                uri.clone(),
                list.clone(),
                self.find(uri).map(|index| self.buffers[index].version),
            );
            self.connection.sender.send(
                Notification::new(notice::PublishDiagnostics::METHOD.into(), params).into(),
            )?;
        }
        now.retain(|(_, list)| !list.is_empty());
        (self.published, self.changed) = (now, Vec::new());
        Ok(())
    }

    pub fn answer(&mut self, Request { id, method, params }: Request) -> Result<(), Failure> {
        self.refresh()?;
        let refuse = |code: ErrorCode, message: String| {
            Ok(self
                .connection
                .sender
                .send(Response::new_err(id.clone(), code as i32, message).into())?)
        };
        let unknown =
            || refuse(ErrorCode::MethodNotFound, format!("there is no method `{method}`"));
        let Params { text_document, position, range } = match serde_json::from_value(params) {
            Ok(params) => params,
            Err(error) if method.starts_with("textDocument/") => {
                return refuse(ErrorCode::InvalidParams, error.to_string());
            }
            Err(_) => return unknown(),
        };
        let open = self
            .find(&text_document.uri)
            .and_then(|index| Some((&self.buffers[index], self.documents[index].as_ref()?)));
        let result = match (method.as_str(), open) {
            (_, None) => Value::Null,
            (ask::HoverRequest::METHOD, Some((_, document))) => {
                json!(hover::hover(document, document.place(position)))
            }
            (ask::GotoDefinition::METHOD, Some((_, document))) => {
                json!(names::definition(document, document.place(position)))
            }
            (ask::Completion::METHOD, Some((_, document))) => {
                json!(names::completions(document, document.place(position)))
            }
            (ask::SemanticTokensFullRequest::METHOD, Some((_, document))) => {
                json!(tokens::semantic_tokens(document))
            }
            (ask::CodeActionRequest::METHOD, Some((_, document))) => {
                json!(quick_fixes(document, range.unwrap_or_default()))
            }
            (ask::Formatting::METHOD, Some((buffer, document))) => {
                json!(self.formatting(buffer, document))
            }
            (ask::InlayHintRequest::METHOD | ask::CodeLensRequest::METHOD, Some((_, document))) => {
                let sender = self.connection.sender.clone();
                // The client may have gone by the time that the searches end.
                costs::answer_later(
                    document,
                    id,
                    method == ask::CodeLensRequest::METHOD,
                    range,
                    move |response| _ = sender.send(response.into()),
                );
                return Ok(());
            }
            _ => return unknown(),
        };
        Ok(self.connection.sender.send(Response::new_ok(id, result).into())?)
    }

    /// `None` for a file with syntax errors.
    fn formatting(&self, buffer: &Buffer, document: &Document) -> Option<Vec<TextEdit>> {
        document.program.as_ref()?;
        let text = format(&document.sources, document.root).ok()?;
        let text = String::from_utf8(SavedAs::detect(buffer.text.as_bytes()).encode(&text)).ok()?;
        let whole = Range::new(
            Position::default(),
            Lines::new(&buffer.text, self.encoding).position(buffer.text.len()),
        );
        Some((text != buffer.text).then(|| TextEdit::new(whole, text)).into_iter().collect())
    }
}

fn quick_fixes(document: &Document, range: Range) -> Vec<CodeAction> {
    let fix = |found: &crate::diagnostic::Diagnostic| {
        let (fix, (uri, diagnostic)) = found
            .fix
            .as_ref()
            .filter(|fix| fix.span.file == document.root)
            .zip(document.convert(found))?;
        let edit = TextEdit::new(document.location(fix.span)?.range, fix.replacement.clone());
        (diagnostic.range.start.line <= range.end.line
            && range.start.line <= diagnostic.range.end.line)
            .then(|| CodeAction {
                title: if fix.replacement.is_empty() {
                    "Remove this".into()
                } else {
                    format!("Write `{}`", fix.replacement)
                },
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostic]),
                edit: Some(WorkspaceEdit::new([(uri, vec![edit])].into())),
                is_preferred: Some(true),
                ..CodeAction::default()
            })
    };
    document.checked.diagnostics.iter().filter_map(fix).collect()
}
