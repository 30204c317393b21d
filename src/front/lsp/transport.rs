//! Messages on standard input and output.
//!
//! `lsp_server::Connection` ends at the first message that is not valid Unicode, and cannot tell
//! whether more are waiting.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};

use lsp_server::Message;

const ESCAPE: &str = "\\u";
const ESCAPE_BYTES: usize = "\\uD800".len();

/// All that has arrived, read ahead on a thread of its own. An error is the last.
pub fn inbox() -> io::Result<Receiver<io::Result<Message>>> {
    let (sender, inbox) = mpsc::channel();
    let read = move || {
        let mut input = io::stdin().lock();
        while let Some(body) = read_body(&mut input).transpose() {
            let is_broken = body.is_err();
            // What is not a message has no id that an answer could carry.
            let Some(message) = body.map(|body| parse(&body)).transpose() else { continue };
            if sender.send(message).is_err() || is_broken {
                break;
            }
        }
    };
    std::thread::Builder::new().spawn(read).map(|_| inbox)
}

pub fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// `None` at the end of the input.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    for line in input.lines() {
        match line?.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse().ok();
            }
            Some(_) => {}
            None => {
                let length = length.ok_or(io::Error::other("a message has no `Content-Length`"))?;
                let mut body = Vec::new();
                return input.take(length).read_to_end(&mut body).map(|_| Some(body));
            }
        }
    }
    Ok(None)
}

fn parse(body: &[u8]) -> Option<Message> {
    let json = String::from_utf8_lossy(body);
    serde_json::from_str(&json)
        .or_else(|_| serde_json::from_str(&without_halves(&json)))
        .ok()
}

/// Puts U+FFFD for each lone surrogate. That is as wide in UTF-16, so positions still hold.
fn without_halves(json: &str) -> String {
    let unit =
        |text: &str| u16::from_str_radix(text.get(..ESCAPE_BYTES)?.strip_prefix(ESCAPE)?, 16).ok();
    let mut mended = String::new();
    let mut rest = json;
    while let Some(at) = rest.find('\\') {
        let (before, escape) = rest.split_at(at);
        let units = [unit(escape), escape.get(ESCAPE_BYTES..).and_then(unit)];
        let (text, length) =
            match char::decode_utf16(units.into_iter().map_while(|unit| unit)).next() {
                Some(Ok(char)) => (None, char.len_utf16() * ESCAPE_BYTES),
                Some(Err(_)) => (Some("\u{fffd}"), ESCAPE_BYTES),
                None => (None, if escape.starts_with("\\\\") { 2 } else { 1 }),
            };
        mended.extend([before, text.unwrap_or(&escape[..length])]);
        rest = &escape[length..];
    }
    mended + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_lone_surrogates_are_replaced() {
        let mended = super::without_halves(r#""\ud83e\uddf1 \ud83e\n \\ud83e \uddf1\u0041""#);
        let text: String = serde_json::from_str(&mended).unwrap();
        assert_eq!(text, "🧱 \u{fffd}\n \\ud83e \u{fffd}A");
    }
}
