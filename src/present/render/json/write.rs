//! Values as JSON that is safe to show on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use serde_json::value::RawValue;

use crate::present::render::style::defused;

/// A record and its line end.
pub fn line(record: &impl Serialize) -> Vec<u8> {
    let mut line = written(record);
    line.push(b'\n');
    line
}

/// A text that is escaped now, to be written many times later.
pub fn escaped_once(text: &str) -> Box<RawValue> {
    serde_json::from_slice(&written(&text)).expect("what was written as JSON reads as JSON")
}

fn written(value: &impl Serialize) -> Vec<u8> {
    let mut serializer = Serializer::with_formatter(Vec::new(), Escaping);
    value
        .serialize(&mut serializer)
        .expect("these values are plain, and memory takes any write");
    serializer.into_inner()
}

/// Escapes the control characters that JSON leaves as they are, since a terminal may obey those.
struct Escaping;

impl Formatter for Escaping {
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
