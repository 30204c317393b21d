//! The language server, on standard input and output.
//!
//! `ide` has the answers. This folder speaks the protocol, and brings the files, threads and clock.

mod buffers;
mod checked_buffer;
mod client;
mod costs;
mod positions;
mod requests;
mod server;
mod tokens;
mod transport;
mod uri;
mod workspace;

use std::io;
use std::sync::mpsc::{RecvTimeoutError, TryRecvError};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Request, Response};
use lsp_types::notification::{Exit, Notification as _};
use lsp_types::request::{Initialize, Request as _, Shutdown};
use serde_json::json;

use client::Client;
use server::Server;
use transport::send;

/// How often used files are looked at while no message comes, since not every editor says when they
/// change. Each look costs a system call for each file.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

/// Where the server is in its life.
enum Lifecycle {
    /// The client has not sent `initialize` yet.
    New,
    Serving(Server),
    /// The client has sent `shutdown`, and may only send `exit`.
    ShutDown,
}

/// Returns once the client has gone: `true` if it asked for a shutdown first.
pub fn serve() -> io::Result<bool> {
    let inbox = transport::inbox()?;
    let mut lifecycle = Lifecycle::New;
    loop {
        // While keystrokes are still queued, checking would only delay them.
        let message = match (inbox.try_recv(), &mut lifecycle) {
            (Ok(message), _) => Ok(message),
            (Err(TryRecvError::Empty), Lifecycle::Serving(server)) => {
                server.refresh()?;
                inbox.recv_timeout(WATCH_INTERVAL)
            }
            _ => inbox.recv().map_err(RecvTimeoutError::from),
        };
        let message = match message {
            Ok(message) => message?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        match (message, &mut lifecycle) {
            (Message::Notification(notice), _) if notice.method == Exit::METHOD => break,
            (Message::Notification(notice), Lifecycle::Serving(server)) => server.handle(notice)?,
            (Message::Request(request), _) => lifecycle.answer(request)?,
            _ => {}
        }
    }
    Ok(matches!(lifecycle, Lifecycle::ShutDown))
}

impl Lifecycle {
    /// Deals with the requests that begin and end the session, and passes the others to the server.
    fn answer(&mut self, request: Request) -> io::Result<()> {
        let id = request.id.clone();
        let refuse = |code: ErrorCode, message: &str| {
            send(Response::new_err(id.clone(), code as i32, message.into()))
        };
        match (&mut *self, request.method.as_str()) {
            (Lifecycle::New, Initialize::METHOD) => {
                let client = Client::new(&request.params["capabilities"]);
                let about = json!({ "name": "maze", "version": env!("CARGO_PKG_VERSION") });
                let result = json!({ "capabilities": client.offer(), "serverInfo": about });
                *self = Lifecycle::Serving(Server::new(client));
                send(Response::new_ok(id, result))
            }
            (Lifecycle::New, _) => {
                refuse(ErrorCode::ServerNotInitialized, "send `initialize` first")
            }
            (Lifecycle::ShutDown, _) => {
                refuse(ErrorCode::InvalidRequest, "the server has shut down")
            }
            (_, Initialize::METHOD) => refuse(ErrorCode::InvalidRequest, "the server has begun"),
            (_, Shutdown::METHOD) => {
                *self = Lifecycle::ShutDown;
                send(Response::new_ok(id, ()))
            }
            (Lifecycle::Serving(server), _) => server.answer(request),
        }
    }
}
