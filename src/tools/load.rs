//! The one way from a file's bytes to its checked levels: decode, follow `use`, check.
//!
//! A front end brings the bytes, and a [`Files`] that opens whatever the file uses.

use std::num::NonZeroUsize;

use crate::base::diagnostic::{Diagnostic, FileId, Sources};
use crate::language::check::{Checked, Detail, Files, Program, check_with};
use crate::language::syntax::{decode, parse_setting};
use crate::tools::import::{CollectionFile, read_collection};

/// A file as it was saved, and the name that diagnostics will call it.
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// What a run puts in place of parts of the file. The default leaves it as written.
#[derive(Default)]
pub struct Overrides<'a> {
    /// New values for the file's constants, each as `NAME=EXPR`.
    pub settings: &'a [String],
    /// A collection of grids, in place of the file's own levels.
    pub grids: Option<Input>,
    /// The width of the grids, if each is written on one line.
    pub width: Option<NonZeroUsize>,
    /// This is called whenever a level has been checked.
    pub after_level: Option<&'a mut dyn FnMut()>,
}

/// A checked file. Whatever went wrong on the way is among `checked.diagnostics`.
pub struct Loaded {
    pub sources: Sources,
    /// The file that was asked for, or as much of it as was legible.
    pub root: FileId,
    /// This is `None` if an input is not text or a setting cannot be read. Then nothing was
    /// checked.
    pub program: Option<Program>,
    pub checked: Checked,
}

impl Input {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

/// Loads a file as it is written.
pub fn load(input: Input, files: &mut dyn Files, detail: Detail) -> Loaded {
    load_with(input, Overrides::default(), files, detail)
}

/// Loads a file with some of its parts replaced.
pub fn load_with(
    input: Input,
    mut overrides: Overrides,
    files: &mut dyn Files,
    detail: Detail,
) -> Loaded {
    let mut sources = Sources::default();
    let mut callback = overrides.after_level.take();
    let after_level = || {
        if let Some(callback) = &mut callback {
            callback();
        }
    };
    let (root, program) = match decode(&mut sources, input.name, input.bytes) {
        Ok(root) => (root, read_program(&mut sources, root, overrides, files, detail)),
        Err(error) => (error.label.span.file, Err(vec![error])),
    };
    let (checked, program) = match program {
        Ok(program) => (check_with(&sources, &program, after_level), Some(program)),
        Err(diagnostics) => (Checked { diagnostics, ..Checked::default() }, None),
    };
    Loaded { sources, root, program, checked }
}

/// Parses a file and those that it uses, and applies the overrides.
fn read_program(
    sources: &mut Sources,
    root: FileId,
    overrides: Overrides,
    files: &mut dyn Files,
    detail: Detail,
) -> Result<Program, Vec<Diagnostic>> {
    let mut program = Program::load(sources, root, files, detail);
    for text in overrides.settings {
        let file = sources.add("--set", text.clone());
        program.set(parse_setting(sources, file)?);
    }
    if let Some(Input { name, bytes }) = overrides.grids {
        let file = CollectionFile { name, bytes, width: overrides.width };
        let levels = read_collection(sources, file, &program).map_err(|error| vec![*error])?;
        program.replace_levels(levels);
    }
    Ok(program)
}
