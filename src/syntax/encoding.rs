//! Bytes as people save them to the text that `Sources` holds, and back.

use std::borrow::Cow;

use memchr::{memchr, memchr2};

use crate::diagnostic::{Code, Diagnostic, FileId, Sources, Span};

/// The most that one input may hold. Readers need take only one byte more.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// How many bytes are looked at to recognise UTF-16 that has no byte order mark.
const SAMPLE_BYTES: usize = 1024;
/// How much text is kept after a bad byte, to show it in its line.
const CONTEXT_BYTES: usize = 200;
const BYTE_ORDER_MARK: char = '\u{feff}';
/// Ctrl-Z, with which some Windows tools end a file.
const END_OF_FILE: char = '\u{1a}';

/// Adds a file's text to `sources`. If it is not text, the error points into what was legible.
#[expect(clippy::result_large_err, reason = "it is returned once a file")]
pub fn decode(
    sources: &mut Sources,
    name: impl Into<String>,
    bytes: Vec<u8>,
) -> Result<FileId, Diagnostic> {
    match to_text(bytes) {
        Ok(text) => Ok(sources.add(name, tidy(text))),
        Err(Illegible { before, after, cause }) => {
            let mut text = tidy(before);
            let start = text.len();
            text.push(char::REPLACEMENT_CHARACTER);
            let bad = start..text.len();
            text.extend(after.chars().take_while(|c| !matches!(c, '\n' | '\r' | '\0')));
            Err(cause.diagnostic(Span::new(sources.add(name, text), bad)))
        }
    }
}

/// How a file was saved, so that new text can be saved in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedAs {
    encoding: Encoding,
    byte_order_mark: bool,
    line_end: &'static str,
}

impl SavedAs {
    /// A file of mixed line ends is taken to have those of its first line.
    pub fn detect(bytes: &[u8]) -> Self {
        let encoding = Encoding::detect(bytes);
        let text = encoding.decode_lossy(bytes);
        let line_end = match memchr2(b'\n', b'\r', text.as_bytes()).map(|at| &text[at..]) {
            Some(rest) if rest.starts_with('\n') => "\n",
            Some(rest) if rest.trim_start_matches('\r').starts_with('\n') => "\r\n",
            Some(_) => "\r",
            None => "\n",
        };
        Self { encoding, byte_order_mark: text.starts_with(BYTE_ORDER_MARK), line_end }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut text = text.replace('\n', self.line_end);
        if self.byte_order_mark {
            text.insert(0, BYTE_ORDER_MARK);
        }
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    fn detect(bytes: &[u8]) -> Self {
        let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
        match sample {
            [0xff, 0xfe, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] => Self::Utf16Be,
            _ if !sample.contains(&0) => Self::Utf8,
            _ => [Self::Utf16Be, Self::Utf16Le]
                .into_iter()
                .filter_map(|order| Some((order.likeness_to_text(sample)?, order)))
                .max_by_key(|(likeness, _)| *likeness)
                .map_or(Self::Utf8, |(_, order)| order),
        }
    }

    /// The line ends and ASCII characters of `sample`, or `None` if it reads as no text at all.
    fn likeness_to_text(self, sample: &[u8]) -> Option<(usize, usize)> {
        let count = |wanted: fn(&u16) -> bool| self.units(sample).filter(wanted).count();
        let controls = count(|unit| *unit < 0x20 && !matches!(unit, 0x09..=0x0d | 0x1a));
        let line_ends = count(|unit| matches!(unit, 0x0a | 0x0d));
        let ascii = count(|unit| *unit < 0x80);
        (controls == 0 && (line_ends > 1 || ascii * 4 > sample.len())).then_some((line_ends, ascii))
    }

    fn units(self, bytes: &[u8]) -> impl Iterator<Item = u16> {
        let unit = if self == Self::Utf16Be { u16::from_be_bytes } else { u16::from_le_bytes };
        bytes.as_chunks().0.iter().copied().map(unit)
    }

    fn decode_lossy(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Self::Utf8 => String::from_utf8_lossy(bytes),
            _ => String::from_utf16_lossy(&self.units(bytes).collect::<Vec<_>>()).into(),
        }
    }
}

/// The text on either side of the first thing that is not text.
struct Illegible {
    before: String,
    after: String,
    cause: Cause,
}

impl Illegible {
    fn after(before: String, cause: Cause) -> Self {
        Self { before, after: String::new(), cause }
    }
}

enum Cause {
    TooLarge,
    Binary,
    Utf32,
    BrokenUtf16,
    Legacy(u8),
}

impl Cause {
    fn diagnostic(self, span: Span) -> Diagnostic {
        let error = |message: &str| Diagnostic::error(Code::BadEncoding, span, message);
        let save_again = "save the file again with the encoding UTF-8";
        match self {
            Self::TooLarge => {
                let message = format!("this file is larger than {} MiB", MAX_FILE_BYTES >> 20);
                Diagnostic::error(Code::TooLarge, Span { end: span.start, ..span }, message)
                    .help("split it into smaller files")
            }
            Self::Binary => error("this is a binary file, not text")
                .label("this byte is not text")
                .help("check the file's name; from a word processor, save it as plain text"),
            Self::Utf32 => error("this file is saved as UTF-32, not UTF-8").help(save_again),
            Self::BrokenUtf16 => error("this UTF-16 file is damaged")
                .label("half of a character")
                .help(format!("type this character anew, and {save_again}")),
            Self::Legacy(byte) => error("this file is not saved as UTF-8")
                .label(format!("byte 0x{byte:02X}, from an older encoding such as Windows-1252"))
                .help(save_again),
        }
    }
}

fn to_text(bytes: Vec<u8>) -> Result<String, Illegible> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Illegible::after(String::new(), Cause::TooLarge));
    }
    if bytes.starts_with(&[0xff, 0xfe, 0, 0]) || bytes.starts_with(&[0, 0, 0xfe, 0xff]) {
        return Err(Illegible::after(String::new(), Cause::Utf32));
    }
    let mut text = match Encoding::detect(&bytes) {
        Encoding::Utf8 => String::from_utf8(bytes).map_err(|error| not_utf8(&error))?,
        order => from_utf16(&bytes, order)?,
    };
    match memchr(0, text.as_bytes()) {
        None => Ok(text),
        Some(at) => {
            text.truncate(at);
            Err(Illegible::after(text, Cause::Binary))
        }
    }
}

fn not_utf8(error: &std::string::FromUtf8Error) -> Illegible {
    let (bytes, valid) = (error.as_bytes(), error.utf8_error().valid_up_to());
    let lossy = |bytes| String::from_utf8_lossy(bytes).into_owned();
    if let Some(zero) = memchr(0, bytes) {
        return Illegible::after(lossy(&bytes[..valid.min(zero)]), Cause::Binary);
    }
    Illegible {
        before: lossy(&bytes[..valid]),
        after: lossy(&bytes[valid + 1..bytes.len().min(valid + CONTEXT_BYTES)]),
        cause: Cause::Legacy(bytes[valid]),
    }
}

fn from_utf16(bytes: &[u8], order: Encoding) -> Result<String, Illegible> {
    let mut text = String::with_capacity(bytes.len() / 2);
    for character in char::decode_utf16(order.units(bytes)) {
        match character {
            Ok(character) => text.push(character),
            Err(_) => return Err(Illegible::after(text, Cause::BrokenUtf16)),
        }
    }
    match bytes.as_chunks::<2>().1 {
        [] | [0x1a] => Ok(text),
        _ => Err(Illegible::after(text, Cause::BrokenUtf16)),
    }
}

/// Drops the marks at both ends, and makes every line end `\n`. Clean text is not copied.
fn tidy(mut text: String) -> String {
    text.truncate(text.trim_end_matches(END_OF_FILE).len());
    text.drain(..text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len());
    if memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    let mut tidied = String::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some(at) = memchr(b'\r', rest.as_bytes()) {
        tidied.push_str(&rest[..at]);
        let after = rest[at..].trim_start_matches('\r');
        // CR CR LF is one line end that was converted twice.
        if !after.starts_with('\n') {
            tidied.extend(std::iter::repeat_n('\n', rest.len() - at - after.len()));
        }
        rest = after;
    }
    tidied + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "tile '─' wall\n\n// é 🙂\n";

    fn decoded(bytes: &[u8]) -> Result<String, (String, String)> {
        let mut sources = Sources::default();
        match decode(&mut sources, "a.maze", bytes.to_vec()) {
            Ok(file) => Ok(sources.get(file).text.clone()),
            Err(error) => {
                let before = Span { start: 0, ..error.label.span };
                Err((error.message, sources.text(before).to_owned()))
            }
        }
    }

    #[test]
    fn every_way_of_saving_reads_alike_and_is_recognised() {
        for encoding in [Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be] {
            for byte_order_mark in [false, true] {
                for line_end in ["\n", "\r\n", "\r"] {
                    let saved = SavedAs { encoding, byte_order_mark, line_end };
                    for text in [TEXT, "┌──────┐\n└──────┘\n"] {
                        let bytes = saved.encode(text);
                        assert_eq!(decoded(&bytes).as_deref(), Ok(text), "{saved:?}");
                        assert_eq!(SavedAs::detect(&bytes), saved);
                    }
                }
            }
        }
    }

    #[test]
    fn leftovers_of_old_tools_are_dropped() {
        assert_eq!(decoded(b"a\r\r\nb\r\n\x1a").as_deref(), Ok("a\nb\n"));
    }

    #[test]
    fn what_is_not_text_is_named_at_its_place() {
        let cases: [(&[u8], &str, &str); 6] = [
            (b"a\r\ncaf\xe9 noir\n", "this file is not saved as UTF-8", "a\ncaf\u{fffd}"),
            (b"\x7fELF\x02\0\0\0\0", "this is a binary file, not text", "\x7fELF\x02\u{fffd}"),
            (b"\x89PNG\r\n\0\0\0\0", "this is a binary file, not text", "\u{fffd}"),
            (b"\xff\xfea\0\x00\xd8b\0", "this UTF-16 file is damaged", "a\u{fffd}"),
            (b"\xff\xfea\0b", "this UTF-16 file is damaged", "a\u{fffd}"),
            (b"\xff\xfe\0\0a\0\0\0", "this file is saved as UTF-32, not UTF-8", "\u{fffd}"),
        ];
        for (bytes, message, through_label) in cases {
            assert_eq!(decoded(bytes), Err((message.to_owned(), through_label.to_owned())));
        }
    }

    #[test]
    fn a_huge_file_is_refused() {
        let error = decode(&mut Sources::default(), "a", vec![0; MAX_FILE_BYTES + 1]).unwrap_err();
        assert_eq!(error.code, Code::TooLarge);
    }
}
