//! Bytes as people save them to the text that `Sources` holds, and back.
//!
//! A file is UTF-8, unless a byte order mark says that it is UTF-16 or the file declares something
//! else. Nothing is guessed: what cannot be read in that way is reported at its place.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use memchr::{memchr, memchr2, memmem};

use super::decoder::{DecodedText, decoded};
use crate::base::diagnostic::{Code, Diagnostic, FileId, Severity, Sources, Span};

/// The most that one input may hold. Readers need take only one byte more.
pub const MAX_FILE_BYTES: usize = 256 << 20;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Adds a file's text to `sources`. If it is not text, the error points into what was legible.
#[expect(clippy::result_large_err, reason = "it is returned once a file")]
pub fn decode(
    sources: &mut Sources,
    name: impl Into<String>,
    bytes: Vec<u8>,
) -> Result<FileId, Diagnostic> {
    match decode_leniently(sources, name, bytes, None)? {
        (file, None) => Ok(file),
        (_, Some(damage)) => Err(Diagnostic { severity: Severity::Error, ..damage }),
    }
}

/// As `decode`, but bytes that are not UTF-8 become U+FFFD, with a warning about the first.
/// `declared` is the encoding that the file says it has; only a byte order mark overrules that.
#[expect(clippy::result_large_err, reason = "it is returned once a file")]
pub fn decode_leniently(
    sources: &mut Sources,
    name: impl Into<String>,
    bytes: Vec<u8>,
    declared: Option<&'static Encoding>,
) -> Result<(FileId, Option<Diagnostic>), Diagnostic> {
    let Illegible { before, after, cause } = match to_text(bytes, declared) {
        Ok(text) => return Ok((sources.add(name, normalized(text)), None)),
        Err(illegible) => illegible,
    };
    // The diagnostic points at a replacement character, which stands for the fault.
    let mut text = normalized(before);
    let fault = text.len()..text.len() + char::REPLACEMENT_CHARACTER.len_utf8();
    text += &normalized(format!("{}{after}", char::REPLACEMENT_CHARACTER));
    let file = sources.add(name, text);
    let found = cause.diagnostic(Span::new(file, fault));
    if matches!(cause, DecodeFault::NotUtf8(_)) {
        Ok((file, Some(Diagnostic { severity: Severity::Warning, ..found })))
    } else {
        Err(found)
    }
}

/// How a file was saved, so that new text can be saved in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedAs {
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
    line_end: &'static str,
}

impl SavedAs {
    /// A file of mixed line ends is taken to have those of its first line.
    pub fn detect(bytes: &[u8]) -> Self {
        let DecodedText { text, encoding, .. } = decoded(bytes, UTF_8);
        let line_end = match memchr2(b'\n', b'\r', text.as_bytes()).map(|at| &text[at..]) {
            Some(rest) if rest.starts_with('\n') => "\n",
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(_) => "\r",
            None => "\n",
        };
        Self { encoding, has_byte_order_mark: Encoding::for_bom(bytes).is_some(), line_end }
    }

    /// A file with more text at its end, and not a byte of it changed.
    pub fn append(bytes: &[u8], text: &str) -> Vec<u8> {
        let saved_as = Self { has_byte_order_mark: false, ..Self::detect(bytes) };
        let line_end = saved_as.encode("\n");
        let mut longer = bytes.to_vec();
        if !bytes.ends_with(&line_end) {
            longer.extend(line_end);
        }
        longer.extend(saved_as.encode(text));
        longer
    }

    /// The bytes for a text whose lines end in `\n`.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut text = text.replace('\n', self.line_end);
        if self.has_byte_order_mark {
            text.insert(0, BYTE_ORDER_MARK);
        }
        // encoding_rs reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }
}

/// The text on either side of the first thing that cannot be read.
struct Illegible {
    before: String,
    /// It is empty unless the rest of the file is still worth reading.
    after: String,
    cause: DecodeFault,
}

impl Illegible {
    /// For a fault at which the reading ends.
    fn at_end_of(before: &str, cause: DecodeFault) -> Self {
        Self { before: before.into(), after: String::new(), cause }
    }
}

/// Why a file cannot be read as text.
#[derive(Clone, Copy)]
enum DecodeFault {
    TooLarge,
    /// No text has one. It is valid UTF-8, though, and so is ASCII in UTF-16 that has no mark.
    ZeroByte,
    /// CR CR LF. To read it as two line ends would put a blank line under each row of a board.
    DoubledLineEnd,
    BrokenUtf16,
    NotAsDeclared(&'static Encoding),
    /// With the first byte that is not UTF-8.
    NotUtf8(u8),
}

impl DecodeFault {
    fn diagnostic(self, span: Span) -> Diagnostic {
        let error = |message: &str| Diagnostic::error(Code::BadEncoding, span, message);
        let save_again = "save the file again with the encoding UTF-8";
        match self {
            Self::TooLarge => {
                let message = format!("this file is larger than {} MiB", MAX_FILE_BYTES >> 20);
                Diagnostic::error(Code::TooLarge, Span { end: span.start, ..span }, message)
                    .help("split it into smaller files")
            }
            Self::ZeroByte => {
                error("this file is binary, UTF-32, or UTF-16 with no byte order mark")
                    .label("this byte is not text")
                    .help("check the file's name; or save it as plain text with the encoding UTF-8")
            }
            Self::DoubledLineEnd => error("this line ends in CR CR LF")
                .label("a line end that was converted twice")
                .help("remove the extra CR from each line, and save the file with LF or CRLF"),
            Self::BrokenUtf16 => error("this UTF-16 file is damaged")
                .label("half of a character")
                .help(format!("type this character anew, and {save_again}")),
            Self::NotAsDeclared(encoding) => {
                error(&format!("this file is not saved as {}, as it declares", encoding.name()))
                    .label("this is no character of that encoding")
                    .help(format!("correct the declaration, or remove it and {save_again}"))
            }
            Self::NotUtf8(byte) => error("this file is not saved as UTF-8")
                .label(format!("byte 0x{byte:02X}, from an older encoding such as Windows-1252"))
                .help(save_again),
        }
    }
}

fn to_text(bytes: Vec<u8>, declared: Option<&'static Encoding>) -> Result<String, Illegible> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Illegible::at_end_of("", DecodeFault::TooLarge));
    }
    let DecodedText { text, encoding, is_damaged } = decoded(&bytes, declared.unwrap_or(UTF_8));
    let damage = is_damaged.then(|| first_damage(&text, encoding, &bytes));
    if let Some(zero) = memchr(0, text.as_bytes()) {
        let first = damage.map_or(zero, |damage| damage.min(zero));
        return Err(Illegible::at_end_of(&text[..first], DecodeFault::ZeroByte));
    }
    if let Some(at) = memmem::find(text.as_bytes(), b"\r\r\n") {
        return Err(Illegible::at_end_of(&text[..at], DecodeFault::DoubledLineEnd));
    }
    if let Some(at) = damage {
        let before = &text[..at];
        return Err(if encoding == UTF_8 {
            let after = &text[at + char::REPLACEMENT_CHARACTER.len_utf8()..];
            let cause = DecodeFault::NotUtf8(bytes[Encoding::utf8_valid_up_to(&bytes)]);
            Illegible { before: before.into(), after: after.into(), cause }
        } else if encoding == UTF_16LE || encoding == UTF_16BE {
            Illegible::at_end_of(before, DecodeFault::BrokenUtf16)
        } else {
            Illegible::at_end_of(before, DecodeFault::NotAsDeclared(encoding))
        });
    }
    Ok(match text {
        Cow::Owned(text) => text,
        // A file may be large, so its bytes become the text without a copy.
        Cow::Borrowed(_) => String::from_utf8(bytes).expect("only valid UTF-8 is borrowed"),
    })
}

/// Where `text` has the U+FFFD for the first of the `bytes` that could not be decoded.
fn first_damage(text: &str, encoding: &'static Encoding, bytes: &[u8]) -> usize {
    if encoding == UTF_8 {
        // The file may have a U+FFFD of its own before that one.
        let mark_length = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        Encoding::utf8_valid_up_to(bytes) - mark_length
    } else {
        text.find(char::REPLACEMENT_CHARACTER).unwrap_or(text.len())
    }
}

/// Drops the byte order mark, and makes every line end `\n`. A text that needs neither is not copied.
fn normalized(mut text: String) -> String {
    let mark_length = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
    text.drain(..mark_length);
    if memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    let mut normal = String::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some((line, after)) = rest.split_once('\r') {
        normal.push_str(line);
        normal.push('\n');
        rest = after.strip_prefix('\n').unwrap_or(after);
    }
    normal + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOT_TEXT: &str = "this file is binary, UTF-32, or UTF-16 with no byte order mark";
    const NOT_UTF_8: &str = "this file is not saved as UTF-8";
    const DAMAGED: &str = "this UTF-16 file is damaged";

    /// The text; or the error's message, and the text up to the end of its label.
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

    fn every_way_of_saving() -> Vec<SavedAs> {
        let encodings = [(UTF_8, false), (UTF_8, true), (UTF_16LE, true), (UTF_16BE, true)];
        let mut ways = Vec::new();
        for (encoding, has_byte_order_mark) in encodings {
            for line_end in ["\n", "\r\n", "\r"] {
                ways.push(SavedAs { encoding, has_byte_order_mark, line_end });
            }
        }
        ways
    }

    #[test]
    fn every_way_of_saving_reads_alike_and_is_recognised() {
        for saved in every_way_of_saving() {
            for text in ["tile '─' wall\n\n// é 🙂\n", "┌──┐\n└──┘\n", "// \u{d00}\na\n"]
            {
                let bytes = saved.encode(text);
                assert_eq!(decoded(&bytes).as_deref(), Ok(text), "{saved:?}");
                assert_eq!(SavedAs::detect(&bytes), saved);
            }
        }
    }

    #[test]
    fn appending_starts_a_new_line_and_keeps_the_way_of_saving() {
        for saved in every_way_of_saving() {
            for old in ["a\né\n", "a\né"] {
                assert_eq!(SavedAs::append(&saved.encode(old), "b\n"), saved.encode("a\né\nb\n"));
            }
        }
    }

    #[test]
    fn what_is_not_text_is_named_at_its_place() {
        let cases: [(&[u8], &str, &str); 12] = [
            (b"\xef\xbb\xbf\xef\xbf\xbd \xe9", NOT_UTF_8, "\u{fffd} \u{fffd}"),
            (b"a\r\ncaf\xe9 noir\n", NOT_UTF_8, "a\ncaf\u{fffd}"),
            (b"a = 1\nb = 22\n\0", NOT_TEXT, "a = 1\nb = 22\n\u{fffd}"),
            (b"\x7fELF\x02\0\0\0\0", NOT_TEXT, "\x7fELF\x02\u{fffd}"),
            (b"\x89PNG\r\n\0\0\0\0", NOT_TEXT, "\u{fffd}"),
            (b"a\0\n\0", NOT_TEXT, "a\u{fffd}"),
            (b"\0a\0\n", NOT_TEXT, "\u{fffd}"),
            (b"\xff\xfe\0\0a\0\0\0", NOT_TEXT, "\u{fffd}"),
            (b"\0\0\xfe\xff\0\0\0a", NOT_TEXT, "\u{fffd}"),
            (b"\xff\xfea\0\x00\xd8b\0", DAMAGED, "a\u{fffd}"),
            (b"\xff\xfea\0b", DAMAGED, "a\u{fffd}"),
            (b"a\r\nb\r\r\n", "this line ends in CR CR LF", "a\nb\u{fffd}"),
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
