//! Files of boards as others publish them, to levels for a program's rules.
//!
//! Each folder here but `common` is the reader of a format. It writes its boards into one
//! `Transcript` as a `grid` would draw them. The checker reads that, and what it finds is led back
//! to the published text.
//!
//! Every line and field of a file is used, or is a name or a note by the rules of its format, or
//! gets a diagnostic.

mod arrays;
mod common;
mod foreign;
mod image;
mod one_line;
mod plain;
mod sokoban;
mod table;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;

use crate::base::diagnostic::{Diagnostic, Sources, Span};
use crate::language::check::{OtherLevels, Program};
use crate::language::syntax::decode_leniently;
use common::{Alphabet, Transcript};
use sokoban::{slc, sok};

/// A file of boards, as it was saved.
pub struct CollectionFile {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The width of the boards, if each is written on one line.
    pub width: Option<NonZeroUsize>,
}

/// The formats that a file's ending can name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NamedFormat {
    Sok,
    Slc,
    Arrays,
    Table,
    Image,
}

impl NamedFormat {
    fn of(ending: &str) -> Option<Self> {
        match ending {
            "sok" | "xsb" => Some(Self::Sok),
            "slc" => Some(Self::Slc),
            "json" | "jsonl" => Some(Self::Arrays),
            "csv" | "tsv" | "tab" => Some(Self::Table),
            "png" => Some(Self::Image),
            _ => None,
        }
    }
}

/// A file's ending, in lower case.
fn ending_of(name: &str) -> String {
    name.rsplit_once('.')
        .map_or(String::new(), |(_, ending)| ending.to_lowercase())
}

/// Whether a file's name says that it holds boards.
pub fn has_boards_ending(name: &str) -> bool {
    NamedFormat::of(&ending_of(name)).is_some()
}

/// Whether a file's name says that it holds boards of Sokoban.
pub fn has_sokoban_ending(name: &str) -> bool {
    matches!(NamedFormat::of(&ending_of(name)), Some(NamedFormat::Sok | NamedFormat::Slc))
}

/// Makes a level of each board in a file. The error says why the file cannot be read at all.
pub fn read_collection(
    sources: &mut Sources,
    collection: CollectionFile,
    program: &Program,
) -> Result<OtherLevels, Box<Diagnostic>> {
    let CollectionFile { name, bytes, width } = collection;
    let ending = ending_of(&name);
    let mut alphabet = Alphabet::new(sources, program);

    // What has no text to point into is blamed at the start of an empty one.
    let whole_file = Span::new(sources.add(name.clone(), String::new()), 0..0);
    if let Some(error) = foreign::refusal(&ending, &bytes, whole_file) {
        return Err(Box::new(error));
    }
    if image::opens(&bytes) {
        let board = image::read(&bytes, program, &alphabet, whole_file)?;
        let file = sources.add(name.clone(), board.text());
        let text = &sources.get(file).text;
        let mut transcript = Transcript::new(file, text, None);
        board.write(text, width, &mut transcript);
        return Ok(transcript.finish().into_levels(name, sources));
    }

    let declared = slc::declared_encoding(&bytes, whole_file)?;
    let (file, damage) = decode_leniently(sources, name.clone(), bytes, declared)?;
    let text = &sources.get(file).text;
    alphabet.suit(text);
    let mut transcript = Transcript::new(file, text, damage);
    match width {
        Some(width) => one_line::read(text, width.get(), &alphabet, &mut transcript),
        None => {
            read_text(text, &ending, &alphabet, &mut transcript);
            one_line::suggest_width(&alphabet, &mut transcript);
        }
    }
    Ok(transcript.finish().into_levels(name, sources))
}

/// The ending of the file's name chooses the reader, or else its text does.
fn read_text<'t>(text: &'t str, ending: &str, alphabet: &Alphabet, out: &mut Transcript<'t>) {
    let named = NamedFormat::of(ending);
    let is_named_table = named == Some(NamedFormat::Table);
    match named {
        Some(NamedFormat::Sok) if alphabet.is_flat() => sok::read(text, alphabet, out),
        Some(NamedFormat::Slc) => slc::read(text, alphabet, out),
        Some(NamedFormat::Arrays) => arrays::read(text, alphabet, out),
        _ if slc::opens(text) => slc::read(text, alphabet, out),
        _ if arrays::opens(text, alphabet) => arrays::read(text, alphabet, out),
        _ => match table::delimiter(text, is_named_table, alphabet) {
            Some(delimiter) => table::read(text, delimiter, alphabet, out),
            None if sok::opens(text, alphabet) => sok::read(text, alphabet, out),
            None => plain::read(text, alphabet, out),
        },
    }
}
