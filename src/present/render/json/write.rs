//! Values as JSON that is safe to show on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::present::render::style::defused;

/// A record and its line end.
pub fn line(record: &impl Serialize) -> Vec<u8> {
    let mut line = written(record);
    line.push(b'\n');
    line
}

/// Writes a record and its line end piece by piece, so that a long one is never held as a whole.
pub fn write_line(record: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    record.serialize(&mut Serializer::with_formatter(&mut *out, Escaping))?;
    out.write_all(b"\n")
}

/// One or more values that are JSON already, with commas between them. A route may have a million
/// moves, and a serializer would spend several times as long on each as writing it takes.
pub struct Verbatim(pub Vec<u8>);

impl Serialize for Verbatim {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

pub fn written(value: &impl Serialize) -> Vec<u8> {
    let mut serializer = Serializer::with_formatter(Vec::new(), Escaping);
    value
        .serialize(&mut serializer)
        .expect("these values are plain, and memory takes any write");
    serializer.into_inner()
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
