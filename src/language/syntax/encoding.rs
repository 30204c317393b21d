//! Bytes as people save them to the text that `Sources` holds, and back.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use memchr::{memchr, memchr2};

use crate::base::diagnostic::{Code, Diagnostic, FileId, Severity, Sources, Span};

/// The most that one input may hold. Readers need take only one byte more.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// How many bytes are looked at to recognise UTF-16 that has no byte order mark.
const SAMPLE_BYTES: usize = 1024;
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
        Ok(text) => return Ok((sources.add(name, tidy(text)), None)),
        Err(illegible) => illegible,
    };
    let before = tidy(before);
    let bad = before.len()..before.len() + char::REPLACEMENT_CHARACTER.len_utf8();
    let file = sources.add(name, before + &tidy(format!("{}{after}", char::REPLACEMENT_CHARACTER)));
    let is_legible = matches!(cause, Cause::Legacy(_));
    let found = cause.diagnostic(Span::new(file, bad));
    if is_legible {
        Ok((file, Some(Diagnostic { severity: Severity::Warning, ..found })))
    } else {
        Err(found)
    }
}

/// How a file was saved, so that new text can be saved in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedAs {
    encoding: &'static Encoding,
    byte_order_mark: bool,
    line_end: &'static str,
}

impl SavedAs {
    /// A file of mixed line ends is taken to have those of its first line.
    pub fn detect(bytes: &[u8]) -> Self {
        let (text, encoding, _) = unmarked_encoding(bytes).decode(bytes);
        let line_end = match memchr2(b'\n', b'\r', text.as_bytes()).map(|at| &text[at..]) {
            Some(rest) if rest.starts_with('\n') => "\n",
            Some(rest) if rest.trim_start_matches('\r').starts_with('\n') => "\r\n",
            Some(_) => "\r",
            None => "\n",
        };
        Self { encoding, byte_order_mark: Encoding::for_bom(bytes).is_some(), line_end }
    }

    /// A file with more text at its end, and not a byte of it changed.
    pub fn append(bytes: &[u8], text: &str) -> Vec<u8> {
        let plain = Self { byte_order_mark: false, ..Self::detect(bytes) };
        let end = plain.encode(&END_OF_FILE.to_string());
        let (old, end) = bytes
            .strip_suffix(&end[..])
            .map_or((bytes, &[][..]), |old| (old, &end));
        let line_end = if old.ends_with(&plain.encode("\n")) { "" } else { "\n" };
        [old, &plain.encode(&format!("{line_end}{text}")), end].concat()
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut text = text.replace('\n', self.line_end);
        if self.byte_order_mark {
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

/// What holds unless a byte order mark says otherwise. UTF-16 shows in the zero that it puts beside
/// each ASCII character. Line ends tell the order best, as `─` has a zero on its other side.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let (units, _) = bytes[..bytes.len().min(SAMPLE_BYTES)].as_chunks::<2>();
    let evidence = |zero: usize| {
        let ascii = units
            .iter()
            .filter(|unit| unit[zero] == 0 && unit[1 - zero].is_ascii());
        (ascii.clone().filter(|unit| b"\n\r".contains(&unit[1 - zero])).count(), ascii.count())
    };
    match [(evidence(0), UTF_16BE), (evidence(1), UTF_16LE)]
        .into_iter()
        .max_by_key(|side| side.0)
    {
        _ if units.contains(&[0, 0]) => UTF_8,
        Some(((line_ends, ascii), order)) if line_ends > 1 || ascii > units.len() / 2 => order,
        _ => UTF_8,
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

/// Why a file cannot be read as text.
enum Cause {
    TooLarge,
    Binary,
    Utf32,
    BrokenUtf16,
    NotAsDeclared(&'static Encoding),
    /// With the first byte that is not UTF-8.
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
            Self::NotAsDeclared(encoding) => {
                error(&format!("this file is not saved as {}, as it declares", encoding.name()))
                    .label("this is no character of that encoding")
                    .help(format!("correct the declaration, or remove it and {save_again}"))
            }
            Self::Legacy(byte) => error("this file is not saved as UTF-8")
                .label(format!("byte 0x{byte:02X}, from an older encoding such as Windows-1252"))
                .help(save_again),
        }
    }
}

fn to_text(mut bytes: Vec<u8>, declared: Option<&'static Encoding>) -> Result<String, Illegible> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Illegible::after(String::new(), Cause::TooLarge));
    }
    if bytes.starts_with(&[0xff, 0xfe, 0, 0]) || bytes.starts_with(&[0, 0, 0xfe, 0xff]) {
        return Err(Illegible::after(String::new(), Cause::Utf32));
    }
    if bytes.len() % 2 == 1 {
        // Tools add this as a single byte even to UTF-16.
        bytes.pop_if(|last| char::from(*last) == END_OF_FILE);
    }
    let expected = declared.unwrap_or_else(|| unmarked_encoding(&bytes));
    let (text, encoding, is_damaged) = expected.decode(&bytes);
    if is_damaged || memchr(0, text.as_bytes()).is_some() {
        return Err(first_fault(&text, encoding, &bytes));
    }
    Ok(match text {
        Cow::Owned(text) => text,
        // A file may be large, so its bytes become the text without a copy.
        Cow::Borrowed(_) => String::from_utf8(bytes).expect("only valid UTF-8 is borrowed"),
    })
}

/// `text` has U+FFFD wherever `bytes` could not be decoded.
fn first_fault(text: &str, encoding: &'static Encoding, bytes: &[u8]) -> Illegible {
    let valid = Encoding::utf8_valid_up_to(bytes);
    let mark = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let damage = if encoding == UTF_8 {
        valid - mark
    } else {
        text.find(char::REPLACEMENT_CHARACTER).unwrap_or(text.len())
    };
    match text.find('\0') {
        Some(zero) => Illegible::after(text[..zero.min(damage)].into(), Cause::Binary),
        None if encoding == UTF_16LE || encoding == UTF_16BE => {
            Illegible::after(text[..damage].into(), Cause::BrokenUtf16)
        }
        None if encoding != UTF_8 => {
            Illegible::after(text[..damage].into(), Cause::NotAsDeclared(encoding))
        }
        None => {
            let after = text[damage + char::REPLACEMENT_CHARACTER.len_utf8()..].into();
            Illegible { before: text[..damage].into(), after, cause: Cause::Legacy(bytes[valid]) }
        }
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
        for encoding in [UTF_8, UTF_16LE, UTF_16BE] {
            for byte_order_mark in [false, true] {
                for line_end in ["\n", "\r\n", "\r"] {
                    let saved = SavedAs { encoding, byte_order_mark, line_end };
                    for text in [TEXT, "┌──────┐\n└──────┘\n", "é walk(E)\n", "// \u{d00}\na\n"]
                    {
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
        assert_eq!(decoded(b"\xff\xfea\0\n\0\x1a").as_deref(), Ok("a\n"));
    }

    #[test]
    fn what_is_not_text_is_named_at_its_place() {
        let cases: [(&[u8], &str, &str); 8] = [
            (
                b"\xef\xbb\xbf\xef\xbf\xbd \xe9",
                "this file is not saved as UTF-8",
                "\u{fffd} \u{fffd}",
            ),
            (b"a = 1\nb = 22\n\0", "this is a binary file, not text", "a = 1\nb = 22\n\u{fffd}"),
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
