//! The language server, on standard input and output.
//!
//! `ide` has the answers. This folder speaks the protocol, and brings the files, threads and clock.

mod analysis;
mod buffers;
mod costs;
mod positions;
mod requests;
mod server;
mod tokens;
mod uri;

use lsp_server::{Connection, Message};
use lsp_types::{InitializeParams, OneOf, ServerCapabilities, TextDocumentSyncKind};
use serde_json::json;

use positions::Encoding;
use server::{Failure, Server};

/// Returns once the client has gone: `true` if it asked for a shutdown first.
pub fn serve() -> Result<bool, Failure> {
    let (connection, threads) = Connection::stdio();
    let (id, params) = connection.initialize_start()?;
    let client =
        serde_json::from_value::<InitializeParams>(params).unwrap_or_default().capabilities;
    let encoding = Encoding::preferred(
        client.general.and_then(|general| general.position_encodings).unwrap_or_default(),
    );
    let has_inlay_hints = client.text_document.is_some_and(|text| text.inlay_hint.is_some());
    let capabilities = ServerCapabilities {
        position_encoding: Some(encoding.kind()),
        text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        completion_provider: Some(requests::completion_options()),
        code_action_provider: Some(true.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens::options().into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        // The best cost is shown one way or the other, and not twice.
        code_lens_provider: (!has_inlay_hints)
            .then_some(lsp_types::CodeLensOptions { resolve_provider: None }),
        ..ServerCapabilities::default()
    };
    let about = json!({ "name": "maze", "version": env!("CARGO_PKG_VERSION") });
    connection
        .initialize_finish(id, json!({ "capabilities": capabilities, "serverInfo": about }))?;

    let (mut server, mut was_shut_down) = (Server::new(&connection, encoding), false);
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => {
                was_shut_down = true;
                break;
            }
            Message::Request(request) => server.answer(request)?,
            Message::Notification(notification) => server.take(notification),
            Message::Response(_) => {}
        }
        // While keystrokes are still queued, checking would only delay them.
        if connection.receiver.is_empty() {
            server.refresh()?;
        }
    }
    drop(server);
    drop(connection);
    threads.join()?;
    Ok(was_shut_down)
}
