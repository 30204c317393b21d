//! Keeps the open files, and hands each request to the code that answers it.

use std::error::Error;

use lsp_server::{Connection, ErrorCode, Notification, Request, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self as ask, Request as _};
use lsp_types::{
    Diagnostic, DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    Position, PublishDiagnosticsParams, Range, TextDocumentIdentifier, Uri,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::analysis::Analysis;
use super::buffers::Buffer;
use super::costs::Form;
use super::positions::Encoding;
use super::{requests, tokens};

/// The connection has broken.
pub type Failure = Box<dyn Error + Send + Sync>;

pub struct Server<'c> {
    connection: &'c Connection,
    encoding: Encoding,
    buffers: Vec<Buffer>,
    /// Indexed like `buffers`. `None` until it has been checked again.
    analyses: Vec<Option<Analysis>>,
    /// The diagnostics that the client is showing, for each file that has any.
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
            analyses: Vec::new(),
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
        for analysis in &mut self.analyses {
            analysis.take_if(|analysis| analysis.depends_on(&uri));
        }
        self.changed.push(uri);
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) -> Uri {
        let (uri, text, version) = (
            self.close(params.text_document.uri),
            params.text_document.text,
            params.text_document.version,
        );
        self.buffers.push(Buffer { uri: uri.clone(), text, version });
        self.analyses.push(None);
        uri
    }

    fn close(&mut self, uri: Uri) -> Uri {
        if let Some(index) = self.find(&uri) {
            self.buffers.remove(index);
            self.analyses.remove(index);
        }
        uri
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) -> Option<Uri> {
        let index = self.find(&params.text_document.uri)?;
        self.buffers[index].edit(params.content_changes, self.encoding);
        self.buffers[index].version = params.text_document.version;
        Some(params.text_document.uri)
    }

    /// Checks what has changed, and sends the diagnostics that have.
    pub fn refresh(&mut self) -> Result<(), Failure> {
        if self.changed.is_empty() {
            return Ok(());
        }
        let now = self.check();
        let is_news = |entry: &&(Uri, Vec<Diagnostic>)| {
            self.changed.contains(&entry.0) || !self.published.contains(entry)
        };
        for (uri, list) in now.iter().filter(is_news) {
            let params = PublishDiagnosticsParams::new(
                uri.clone(),
                list.clone(),
                self.find(uri).map(|index| self.buffers[index].version),
            );
            self.connection.sender.send(
                Notification::new(notice::PublishDiagnostics::METHOD.into(), params).into(),
            )?;
        }
        self.published = now.into_iter().filter(|(_, list)| !list.is_empty()).collect();
        self.changed.clear();
        Ok(())
    }

    /// The diagnostics of each file that has any, had any, or has changed.
    fn check(&mut self) -> Vec<(Uri, Vec<Diagnostic>)> {
        let mut by_file = Vec::new();
        for uri in self.changed.iter().chain(self.published.iter().map(|(uri, _)| uri)) {
            list_for(&mut by_file, uri);
        }
        for (buffer, analysis) in self.buffers.iter().zip(&mut self.analyses) {
            let analysis =
                analysis.get_or_insert_with(|| Analysis::new(buffer, &self.buffers, self.encoding));
            for (uri, found) in requests::diagnostics(analysis) {
                // Two open files may use the same third.
                let list = list_for(&mut by_file, &uri);
                if !list.contains(&found) {
                    list.push(found);
                }
            }
        }
        by_file
    }

    pub fn answer(&mut self, Request { id, method, params }: Request) -> Result<(), Failure> {
        self.refresh()?;
        let send = |response: Response| Ok(self.connection.sender.send(response.into())?);
        let reply = |result: Value| send(Response::new_ok(id.clone(), result));
        let refuse =
            |code: ErrorCode, message| send(Response::new_err(id.clone(), code as i32, message));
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
            .and_then(|index| Some((&self.buffers[index], self.analyses[index].as_ref()?)));
        let Some((buffer, analysis)) = open else { return reply(Value::Null) };
        let costs = |form| {
            let sender = self.connection.sender.clone();
            // The client may have gone by the time that the searches end.
            let send = move |response: Response| _ = sender.send(response.into());
            analysis.costs.answer_later(id.clone(), form, range, send);
            Ok(())
        };
        reply(match method.as_str() {
            ask::HoverRequest::METHOD => json!(requests::hover(analysis, position)),
            ask::GotoDefinition::METHOD => json!(requests::definition(analysis, position)),
            ask::Completion::METHOD => json!(requests::completions(analysis, position)),
            ask::SemanticTokensFullRequest::METHOD => json!(tokens::semantic_tokens(analysis)),
            ask::CodeActionRequest::METHOD => {
                json!(requests::quick_fixes(analysis, range.unwrap_or_default()))
            }
            ask::Formatting::METHOD => json!(requests::formatting(analysis, buffer, self.encoding)),
            ask::InlayHintRequest::METHOD => return costs(Form::InlayHints),
            ask::CodeLensRequest::METHOD => return costs(Form::CodeLenses),
            _ => return unknown(),
        })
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
