//! Values as JSON that is safe to show on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::present::render::style::defused;

/// What can be written as a line of JSON. A record that holds a `Verbatim` is handed out as an
/// `impl Record`, which hides that it is `Serialize`, so that no other serializer can be given it.
pub trait Record {
    /// Writes it piece by piece, so that a long one is never held as a whole.
    fn write_to(&self, out: &mut impl Write) -> io::Result<()>;
}

impl<T: Serialize> Record for T {
    fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        Ok(self.serialize(&mut Serializer::with_formatter(out, Escaping))?)
    }
}

/// A record and its line end.
pub fn line(record: &impl Record) -> Vec<u8> {
    let mut line = written(record);
    line.push(b'\n');
    line
}

/// Writes a record and its line end.
pub fn write_line(record: &impl Record, out: &mut impl Write) -> io::Result<()> {
    record.write_to(out)?;
    out.write_all(b"\n")
}

/// One or more values that are JSON already, with commas between them. A route may have a million
/// moves, and a serializer would spend several times as long on each as writing it takes.
///
/// It travels as bytes, which `Escaping` alone writes as they are. Any other serializer would write
/// a list of numbers.
pub(super) struct Verbatim(pub Vec<u8>);

impl Serialize for Verbatim {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

pub fn written(value: &impl Record) -> Vec<u8> {
    let mut json = Vec::new();
    value
        .write_to(&mut json)
        .expect("these values are plain, and memory takes any write");
    json
}

/// Escapes the control characters that JSON leaves as they are, since a terminal may obey those.
struct Escaping;

impl Formatter for Escaping {
    /// No record has bytes of its own, so these are `Verbatim`.
    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, json: &[u8]) -> io::Result<()> {
        out.write_all(json)
    }

    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        for char in text.chars() {
            if defused(char) == char {
                out.write_all(char.encode_utf8(&mut [0; 4]).as_bytes())?;
            } else {
                write!(out, "\\u{:04x}", char as u32)?;
            }
        }
        Ok(())
    }
}
