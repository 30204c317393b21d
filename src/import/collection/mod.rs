//! Files of boards as others publish them, to levels for a program's rules.
//!
//! Each format has a reader, which writes its boards into one `Transcript` as a `grid` would draw
//! them. The checker reads that, and what it finds is led back to the published text.

mod alphabet;
mod json;
mod lines;
mod measure;
mod names;
mod one_line;
mod plain;
mod sizes;
mod slc;
mod sok;
mod squares;
mod transcript;

use std::num::NonZeroUsize;

use crate::check::{OtherLevels, Program};
use crate::diagnostic::{Diagnostic, FileId, Sources};
use alphabet::Alphabet;
use transcript::Transcript;

/// A level for each board. `damage` is what decoding said of bytes that were not text, and `width`
/// is that of boards which are written one to a line.
pub fn read_collection(
    sources: &mut Sources,
    (file, damage): (FileId, Option<Diagnostic>),
    width: Option<NonZeroUsize>,
    program: &Program,
) -> OtherLevels {
    let (source, alphabet) = (sources.get(file), Alphabet::new(sources, program));
    let (text, mut transcript) = (&source.text[..], Transcript::new(file, &source.text, damage));
    let ending = source.name.rsplit_once('.').map_or(String::new(), |(_, end)| end.to_lowercase());
    match (width, ending.as_str()) {
        (Some(width), _) => one_line::read(text, width.get(), &alphabet, &mut transcript),
        (_, "sok" | "xsb") if alphabet.is_flat() => sok::read(text, &alphabet, &mut transcript),
        (_, "slc") => slc::read(text, &alphabet, &mut transcript),
        (_, "json" | "jsonl") => json::read(text, &alphabet, &mut transcript),
        _ if slc::opens(text) => slc::read(text, &alphabet, &mut transcript),
        _ if json::opens(text, &alphabet) => json::read(text, &alphabet, &mut transcript),
        _ if sok::opens(text, &alphabet) => sok::read(text, &alphabet, &mut transcript),
        _ => plain::read(text, &alphabet, &mut transcript),
    }
    if width.is_none() {
        one_line::suggest_width(&alphabet, &mut transcript);
    }
    let (name, transcribed) = (source.name.clone(), transcript.finish());
    transcribed.into_levels(name, sources)
}
