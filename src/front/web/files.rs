//! Files that come in: examples, puzzles and collections.

use std::num::NonZeroUsize;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::host::{Reply, replies, reply};
use super::project::{CheckedProject, Edit, Project};
use crate::base::diagnostic::{Diagnostic, Sources};
use crate::front::project::{MOST_BYTES, file_name};
use crate::ide;
use crate::language::syntax;
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::present::render::clean;
use crate::present::render::diagnostic::shortened;
use crate::tools::import::EXAMPLES;
use crate::tools::load::Input;

/// A bundled example.
#[derive(Serialize, Tsify)]
pub struct Example {
    name: &'static str,
    family: &'static str,
    title: &'static str,
    blurb: &'static str,
    /// How many levels it has.
    levels: usize,
    text: &'static str,
}

/// The edit that adds a collection to a puzzle, and how many levels that is.
#[derive(Serialize, Tsify)]
pub struct Import {
    edit: Edit,
    count: usize,
    /// How many boards are left out, since the puzzle has them already.
    known: usize,
    /// Errors and warnings, each with its place.
    problems: Vec<String>,
}

#[wasm_bindgen]
pub fn examples() -> Result<Vec<Ts<Example>>, String> {
    replies(EXAMPLES.iter().map(|example| Example {
        name: example.name,
        family: example.family,
        title: example.title(),
        blurb: example.blurb,
        levels: example.count_levels(),
        text: example.text,
    }))
}

/// The most bytes of a file that is opened.
#[wasm_bindgen(js_name = mostBytes)]
pub fn most_bytes() -> usize {
    MOST_BYTES
}

/// The text of a file that the user has opened.
#[wasm_bindgen]
pub fn decode(name: &str, bytes: Vec<u8>) -> Result<String, String> {
    let mut sources = Sources::default();
    match syntax::decode(&mut sources, name, bytes) {
        Ok(file) => Ok(sources.get(file).text.clone()),
        Err(error) => Err(in_a_line(&error, &sources)),
    }
}

/// The names of the files that a text's own `use` lines ask for.
#[wasm_bindgen]
pub fn uses(text: String) -> Vec<String> {
    let mut sources = Sources::default();
    let file = sources.add("", text);
    let (tree, _) = syntax::parse(&sources, file);
    let name = |decl: Decl| match decl.kind {
        DeclKind::Use(path) => Some(file_name(&path.text).into_owned()),
        _ => None,
    };
    tree.decls.into_iter().filter_map(name).collect()
}

/// Reads a collection of boards as levels of the puzzle. `width` is 0 unless each board is written
/// on one line.
#[wasm_bindgen]
pub fn collect(project: &Ts<Project>, name: &str, bytes: Vec<u8>, width: usize) -> Reply<Import> {
    let checked = CheckedProject::of(project)?;
    let input = Input::new(name, bytes);
    let found =
        ide::import_levels(&checked, input, NonZeroUsize::new(width), &mut &checked.project);
    if checked.text().len() + found.edit.text.len() > MOST_BYTES {
        return Err(format!("With these levels the puzzle would pass {} MiB.", MOST_BYTES >> 20));
    }
    let loaded = &found.loaded;
    let diagnostics = loaded.checked.diagnostics.iter();
    let problems = diagnostics.map(|problem| in_a_line(problem, &loaded.sources));
    reply(Import {
        problems: problems.collect(),
        count: found.count,
        known: found.known,
        edit: checked.edit(found.edit),
    })
}

/// A diagnostic with its place and its help, for where there is no editor to show it in.
fn in_a_line(found: &Diagnostic, sources: &Sources) -> String {
    let source = sources.get(found.label.span.file);
    let (line, _) = source.line_and_column(found.label.span.start as usize);
    let help = found.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
    clean(&format!("{}, line {line}: {}{help}", source.name, shortened(&found.message))).into()
}
