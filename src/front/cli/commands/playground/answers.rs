//! What the playground's server answers.
//!
//! A request's path is only ever compared with a list of names, and never reaches a file system.

use std::borrow::Cow;
use std::io::Cursor;

use tiny_http::{Header, Method, Request, Response};

use crate::front::cli::site::BuiltSite;

/// The address of the puzzle that the command has named.
const PUZZLE: &str = "puzzle.json";
const INDEX: &str = "index.html";

/// Every answer has these. With no header that allows it, no other origin may read one.
const HEADERS: [(&str, &str); 5] = [
    ("Allow", "GET, HEAD"),
    // The next server on this port may have another puzzle, or be another release.
    ("Cache-Control", "no-store"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
];

/// What a request asks for.
pub enum Wanted {
    /// The puzzle, which the caller must read.
    Puzzle,
    Known(HttpAnswer),
}

/// A response, apart from the headers that all have.
pub struct HttpAnswer {
    status: u16,
    media_type: &'static str,
    body: Cow<'static, [u8]>,
}

/// All that one server has.
pub struct Router {
    pub site: &'static BuiltSite,
    pub port: u16,
    pub has_puzzle: bool,
}

impl Router {
    pub fn find(&self, request: &Request) -> Wanted {
        let refuse = |status, why| Wanted::Known(HttpAnswer::refusal(status, why));
        if !self.is_addressed_by(request) {
            return refuse(403, "This server answers only as 127.0.0.1 or localhost.");
        }
        if !matches!(request.method(), Method::Get | Method::Head) {
            return refuse(405, "Nothing here can be changed.");
        }
        let url = request.url();
        let path = url.split_once('?').map_or(url, |(path, _)| path);
        let index = if path.ends_with('/') { INDEX } else { "" };
        let path = format!("{path}{index}");
        let name = path.strip_prefix('/').unwrap_or_default();
        if self.has_puzzle && name == PUZZLE {
            return Wanted::Puzzle;
        }
        let Some(&(_, bytes)) = self.site.files.iter().find(|(own, _)| *own == name) else {
            return refuse(404, "There is no such file.");
        };
        let body = if self.has_puzzle && name == INDEX { with_puzzle(bytes) } else { bytes.into() };
        Wanted::Known(HttpAnswer { status: 200, media_type: media_type(name), body })
    }

    /// Any site can point its own name at the loopback address, and would then count as the origin
    /// of all that is here. Its requests still have that name for their host.
    fn is_addressed_by(&self, request: &Request) -> bool {
        let mut hosts = request.headers().iter().filter(|header| header.field.equiv("Host"));
        let (Some(host), None) = (hosts.next(), hosts.next()) else { return false };
        let host = host.value.as_str().to_ascii_lowercase();
        // A browser leaves out HTTP's usual port.
        let (name, port) = host.split_once(':').unwrap_or((&host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port)
    }
}

impl HttpAnswer {
    pub fn puzzle(json: Vec<u8>) -> Self {
        Self { status: 200, media_type: media_type(PUZZLE), body: json.into() }
    }

    pub fn refusal(status: u16, why: &'static str) -> Self {
        Self { status, media_type: "text/plain; charset=utf-8", body: why.as_bytes().into() }
    }

    pub fn into_response(self) -> Response<Cursor<Cow<'static, [u8]>>> {
        let headers = HEADERS
            .into_iter()
            .chain([("Content-Type", self.media_type)])
            .map(|(name, value)| Header::from_bytes(name, value).expect("the headers are ASCII"))
            .collect();
        let length = self.body.len();
        Response::new(self.status.into(), headers, Cursor::new(self.body), Some(length), None)
    }
}

/// The first page, marked so that `web/src/keep/served.ts` asks for the puzzle.
fn with_puzzle(index: &[u8]) -> Cow<'static, [u8]> {
    let marked = format!("<body data-served=\"{PUZZLE}\">");
    String::from_utf8_lossy(index)
        .replacen("<body>", &marked, 1)
        .into_bytes()
        .into()
}

/// The site has only these endings, and `.bin`. One of its tests holds it to that.
fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        _ => "application/octet-stream",
    }
}
