//! Messages on standard input and output, as `lsp_server` frames them.
//!
//! This does not use `lsp_server::Connection`, which ends at the first message that it cannot
//! parse. Editors do send such messages: a text may hold half of a surrogate pair while an emoji is
//! being deleted, and to lose that edit would leave the server with another text than the editor's.

use std::io::{self, BufReader, Read};
use std::sync::mpsc::{self, Receiver};

use lsp_server::Message;

/// The length of an escape that JSON has for one unit of UTF-16.
const ESCAPE_BYTES: usize = r"\uD800".len();

/// The messages that have arrived, which a thread of their own reads ahead. An error is the last.
pub fn inbox() -> io::Result<Receiver<io::Result<Message>>> {
    let (sender, inbox) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(message) = receive(&mut input).transpose() {
            let is_broken = message.is_err();
            if sender.send(message).is_err() || is_broken {
                break;
            }
        }
    })?;
    Ok(inbox)
}

pub fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// The next message, or `None` at the end of the input.
fn receive(input: &mut impl Read) -> io::Result<Option<Message>> {
    loop {
        let mut recorder = Recorder { input: &mut *input, bytes: Vec::new() };
        // A larger buffer would take the start of the next message with it.
        let error = match Message::read(&mut BufReader::with_capacity(1, &mut recorder)) {
            Err(error) if error.kind() == io::ErrorKind::InvalidData => error,
            read => return read,
        };
        let frame = String::from_utf8_lossy(&recorder.bytes);
        let body = frame.split_once("\r\n\r\n").map_or("", |(_headers, body)| body);
        if body.is_empty() {
            // The headers are at fault, so there is no telling where the next message begins.
            return Err(error);
        }
        // What is still not a message has no id that an answer could carry, and is passed over.
        if let Ok(message) = serde_json::from_str(&replace_lone_surrogates(body)) {
            return Ok(Some(message));
        }
    }
}

/// A reader that keeps a copy of what passes through it.
struct Recorder<R> {
    input: R,
    bytes: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.bytes.extend_from_slice(&buffer[..length]);
        Ok(length)
    }
}

/// Puts U+FFFD for each lone surrogate. That is as wide in UTF-16, so positions still hold.
fn replace_lone_surrogates(json: &str) -> String {
    let mut mended = String::new();
    let mut rest = json;
    while let Some(at) = rest.find('\\') {
        let (before, escape) = rest.split_at(at);
        mended.push_str(before);
        let units = (0..2).map_while(|nth| escaped_unit(escape.get(nth * ESCAPE_BYTES..)?));
        let length = match char::decode_utf16(units).next() {
            Some(Ok(char)) => char.len_utf16() * ESCAPE_BYTES,
            Some(Err(_)) => {
                mended.push(char::REPLACEMENT_CHARACTER);
                rest = &escape[ESCAPE_BYTES..];
                continue;
            }
            // The second of two backslashes begins no escape.
            None if escape.starts_with(r"\\") => 2,
            None => 1,
        };
        mended.push_str(&escape[..length]);
        rest = &escape[length..];
    }
    mended + rest
}

/// The unit of UTF-16 whose escape this text begins with.
fn escaped_unit(text: &str) -> Option<u16> {
    let digits = text.get(..ESCAPE_BYTES)?.strip_prefix(r"\u")?;
    u16::from_str_radix(digits, 16).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lone_surrogates_are_replaced() {
        let mended = replace_lone_surrogates(r#""\ud83e\uddf1 \ud83e\n \\ud83e \uddf1\u0041""#);
        let text: String = serde_json::from_str(&mended).unwrap();
        assert_eq!(text, "🧱 \u{fffd}\n \\ud83e \u{fffd}A");
    }

    #[test]
    fn a_bad_body_is_passed_over_and_bad_headers_are_an_error() {
        let frames =
            "Content-Length: 1\r\n\r\n{Content-Length: 14\r\n\r\n{\"method\":\"a\"}A: b\r\n\r\n";
        let mut input = frames.as_bytes();
        assert!(matches!(receive(&mut input), Ok(Some(Message::Notification(_)))));
        assert!(receive(&mut input).is_err());
    }
}
