//! Hands each message to the code that deals with it, and sends what comes of that.

use std::io;

use lsp_server::{ErrorCode, Notification, Request, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self as ask, Request as _};
use lsp_types::{CodeActionKind, Position, Range, TextDocumentContentChangeEvent};
use serde::Deserialize;
use serde_json::{Value, json};

use super::buffers::Buffer;
use super::client::{APPLY_EDIT, Client};
use super::costs::Form;
use super::transport::send;
use super::uri::Uri;
use super::workspace::Workspace;
use super::{requests, tokens};

pub struct Server {
    client: Client,
    workspace: Workspace,
    /// How many requests it has made itself. It needs none of the answers.
    asked: i32,
}

/// All that any message about a document needs.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Params {
    text_document: Buffer,
    #[serde(default)]
    content_changes: Vec<TextDocumentContentChangeEvent>,
    #[serde(default)]
    position: Position,
    range: Option<Range>,
    context: Option<Context>,
}

#[derive(Deserialize)]
struct Context {
    only: Option<Vec<CodeActionKind>>,
}

impl Server {
    pub fn new(client: Client) -> Self {
        Self { workspace: Workspace::new(client.encoding), client, asked: 0 }
    }

    fn ask(&mut self, method: &str, params: Value) -> io::Result<()> {
        self.asked += 1;
        send(Request::new(format!("maze-{}", self.asked).into(), method.into(), params))
    }

    /// A notification that cannot be read has nobody to tell, and is passed over.
    pub fn take(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        match (method.as_str(), Params::deserialize(&params)) {
            (notice::Initialized::METHOD, _) if self.client.can_watch_files => {
                let registration = json!({
                    "id": "used files",
                    "method": notice::DidChangeWatchedFiles::METHOD,
                    "registerOptions": { "watchers": [{ "globPattern": "**/*.maze" }] },
                });
                self.ask(
                    ask::RegisterCapability::METHOD,
                    json!({ "registrations": [registration] }),
                )?;
            }
            (notice::DidChangeWatchedFiles::METHOD, _) => {
                let changes = params["changes"].as_array().into_iter().flatten();
                let uris = changes.filter_map(|change| Uri::deserialize(&change["uri"]).ok());
                for uri in uris {
                    self.workspace.forget_users_of(&uri);
                }
            }
            (notice::DidOpenTextDocument::METHOD, Ok(params)) => {
                self.workspace.open(params.text_document);
            }
            (
                notice::DidChangeTextDocument::METHOD,
                Ok(Params { text_document, content_changes, .. }),
            ) => self
                .workspace
                .edit(&text_document.uri, text_document.version, content_changes),
            (notice::DidCloseTextDocument::METHOD, Ok(params)) => {
                self.workspace.close(&params.text_document.uri);
            }
            _ => {}
        }
        Ok(())
    }

    /// Checks what has changed, and tells the client.
    pub fn refresh(&mut self) -> io::Result<()> {
        for params in self.workspace.refresh() {
            send(Notification::new(notice::PublishDiagnostics::METHOD.into(), params))?;
        }
        let is_due = std::mem::take(&mut self.workspace.has_stale_costs);
        self.client
            .refresh_costs
            .filter(|_| is_due)
            .map_or(Ok(()), |method| self.ask(method, Value::Null))
    }

    pub fn answer(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        self.refresh()?;
        let reply = |result: Value| send(Response::new_ok(id.clone(), result));
        let refuse =
            |code: ErrorCode, message| send(Response::new_err(id.clone(), code as i32, message));
        let unknown =
            || refuse(ErrorCode::MethodNotFound, format!("there is no method `{method}`"));
        let Params { text_document, position, range, context, .. } =
            match Params::deserialize(&params) {
                Ok(params) => params,
                Err(_)
                    if method == ask::ExecuteCommand::METHOD && params["command"] == APPLY_EDIT =>
                {
                    self.ask(
                        ask::ApplyWorkspaceEdit::METHOD,
                        json!({ "edit": params["arguments"][0] }),
                    )?;
                    return reply(Value::Null);
                }
                Err(error) if method.starts_with("textDocument/") => {
                    return refuse(ErrorCode::InvalidParams, error.to_string());
                }
                Err(_) => return unknown(),
            };
        let Some((buffer, analysis)) = self.workspace.get(&text_document.uri) else {
            return reply(Value::Null);
        };
        let costs = |form| {
            // The client may have gone by the time that the searches end.
            analysis
                .costs
                .answer_later(id.clone(), form, range, |response| _ = send(response));
            Ok(())
        };
        reply(match method.as_str() {
            ask::HoverRequest::METHOD => json!(requests::hover(analysis, position)),
            ask::GotoDefinition::METHOD => json!(requests::definition(analysis, position)),
            ask::Completion::METHOD => json!(requests::completions(analysis, position)),
            ask::SemanticTokensFullRequest::METHOD => json!(tokens::semantic_tokens(analysis)),
            ask::CodeActionRequest::METHOD => {
                let only = context.and_then(|context| context.only).unwrap_or_default();
                json!(requests::quick_fixes(
                    analysis,
                    range.unwrap_or_default(),
                    &only,
                    self.client.fixes
                ))
            }
            ask::Formatting::METHOD => {
                json!(requests::formatting(analysis, buffer, self.client.encoding))
            }
            ask::InlayHintRequest::METHOD => return costs(Form::InlayHints),
            ask::CodeLensRequest::METHOD => return costs(Form::CodeLenses),
            _ => return unknown(),
        })
    }
}
