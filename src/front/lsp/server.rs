//! Hands each message to the code that deals with it, and sends what comes of that.

use std::io;

use lsp_server::{ErrorCode, Notification, Request, RequestId, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self as ask, Request as _};
use lsp_types::{CodeActionKind, Position, Range, TextDocumentContentChangeEvent};
use serde::Deserialize;
use serde_json::{Value, json};

use super::buffers::Buffer;
use super::client::{APPLY_EDIT, Client};
use super::costs::CostDisplay;
use super::transport::send;
use super::uri::Uri;
use super::workspace::Workspace;
use super::{requests, tokens};

/// The server between `initialize` and `shutdown`.
pub struct Server {
    client: Client,
    workspace: Workspace,
    /// How many requests it has made itself. It needs none of the answers.
    asked: i32,
}

/// All that any message about a document needs.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DocumentParams {
    text_document: Buffer,
    #[serde(default)]
    content_changes: Vec<TextDocumentContentChangeEvent>,
    #[serde(default)]
    position: Position,
    range: Option<Range>,
    context: Option<CodeActionContext>,
}

#[derive(Deserialize)]
struct CodeActionContext {
    /// The kinds of action that the client wants.
    only: Option<Vec<CodeActionKind>>,
}

impl Server {
    pub fn new(client: Client) -> Self {
        Self { workspace: Workspace::new(client.unit), client, asked: 0 }
    }

    /// Sends the client a request.
    fn ask(&mut self, method: &str, params: Value) -> io::Result<()> {
        self.asked += 1;
        send(Request::new(format!("maze-{}", self.asked).into(), method.into(), params))
    }

    /// A notification that cannot be read has nobody to tell, and is passed over.
    pub fn handle(&mut self, notification: Notification) -> io::Result<()> {
        let Notification { method, params } = notification;
        match (method.as_str(), DocumentParams::deserialize(&params)) {
            (notice::Initialized::METHOD, _) if self.client.can_watch_files => {
                self.watch_files()?;
            }
            (notice::DidChangeWatchedFiles::METHOD, _) => {
                for change in params["changes"].as_array().into_iter().flatten() {
                    if let Ok(uri) = Uri::deserialize(&change["uri"]) {
                        self.workspace.invalidate_users_of(&uri);
                    }
                }
            }
            (notice::DidOpenTextDocument::METHOD, Ok(params)) => {
                self.workspace.open(params.text_document);
            }
            (notice::DidChangeTextDocument::METHOD, Ok(params)) => {
                let Buffer { uri, version, .. } = params.text_document;
                self.workspace.edit(&uri, version, params.content_changes);
            }
            (notice::DidCloseTextDocument::METHOD, Ok(params)) => {
                self.workspace.close(&params.text_document.uri);
            }
            _ => {}
        }
        Ok(())
    }

    /// Asks the client to say when a `.maze` file changes on disk.
    fn watch_files(&mut self) -> io::Result<()> {
        let registration = json!({
            "id": "used files",
            "method": notice::DidChangeWatchedFiles::METHOD,
            "registerOptions": { "watchers": [{ "globPattern": "**/*.maze" }] },
        });
        self.ask(ask::RegisterCapability::METHOD, json!({ "registrations": [registration] }))
    }

    /// Checks what has changed, and tells the client.
    pub fn refresh(&mut self) -> io::Result<()> {
        for params in self.workspace.refresh() {
            send(Notification::new(notice::PublishDiagnostics::METHOD.into(), params))?;
        }
        let has_stale_costs = std::mem::take(&mut self.workspace.has_stale_costs);
        if has_stale_costs && let Some(method) = self.client.refresh_costs {
            self.ask(method, Value::Null)?;
        }
        Ok(())
    }

    pub fn answer(&mut self, request: Request) -> io::Result<()> {
        let Request { id, method, params } = request;
        // The answer must be about the latest text.
        self.refresh()?;
        if method == ask::ExecuteCommand::METHOD && params["command"] == APPLY_EDIT {
            self.ask(ask::ApplyWorkspaceEdit::METHOD, json!({ "edit": params["arguments"][0] }))?;
            return send(Response::new_ok(id, Value::Null));
        }
        match DocumentParams::deserialize(&params) {
            Ok(params) => self.answer_about_document(id, &method, params),
            Err(error) if method.starts_with("textDocument/") => {
                send(Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()))
            }
            Err(_) => refuse_unknown_method(id, &method),
        }
    }

    fn answer_about_document(
        &self,
        id: RequestId,
        method: &str,
        params: DocumentParams,
    ) -> io::Result<()> {
        let DocumentParams { text_document, position, range, context, .. } = params;
        let Some((buffer, checked)) = self.workspace.get(&text_document.uri) else {
            return send(Response::new_ok(id, Value::Null));
        };
        let answer_with_costs = |id, display| {
            // The client may have gone by the time that the searches end.
            checked
                .costs
                .answer_later(id, display, range, |response| _ = send(response));
            Ok(())
        };
        let result = match method {
            ask::HoverRequest::METHOD => json!(requests::hover(checked, position)),
            ask::GotoDefinition::METHOD => json!(requests::definition(checked, position)),
            ask::Completion::METHOD => json!(requests::completions(checked, position)),
            ask::SemanticTokensFullRequest::METHOD => json!(tokens::semantic_tokens(checked)),
            ask::CodeActionRequest::METHOD => {
                let only = context.and_then(|context| context.only).unwrap_or_default();
                let asked = range.unwrap_or_default();
                json!(requests::quick_fixes(checked, asked, &only, self.client.fixes))
            }
            ask::Formatting::METHOD => {
                json!(requests::formatting(checked, buffer, self.client.unit))
            }
            ask::InlayHintRequest::METHOD => return answer_with_costs(id, CostDisplay::InlayHints),
            ask::CodeLensRequest::METHOD => return answer_with_costs(id, CostDisplay::CodeLenses),
            _ => return refuse_unknown_method(id, method),
        };
        send(Response::new_ok(id, result))
    }
}

fn refuse_unknown_method(id: RequestId, method: &str) -> io::Result<()> {
    let message = format!("there is no method `{method}`");
    send(Response::new_err(id, ErrorCode::MethodNotFound as i32, message))
}
