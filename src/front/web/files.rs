//! Files that come in and go out: examples, puzzles, collections and pictures.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::host::{Reply, argument, replies, reply, reported};
use super::project::{Checked, Edit, MOST_BYTES, Project, file_name};
use super::solving::progress;
use crate::base::diagnostic::{Diagnostic, Sources};
use crate::ide;
use crate::language::eval::World;
use crate::language::syntax;
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::present::render::diagnostic::shortened;
use crate::present::render::svg::{self, Manner};
use crate::present::render::{Style, answer, clean};
use crate::present::scene::Stage;
use crate::solve::{Request, solve};
use crate::tools::import::EXAMPLES;
use crate::tools::load::Input;

#[derive(Serialize, Tsify)]
pub struct Example {
    name: &'static str,
    family: &'static str,
    shows: &'static str,
    text: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct Import {
    edit: Edit,
    count: usize,
    /// Errors and warnings, each with its place.
    problems: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    Puzzle,
    Solution,
    Animation,
}

#[wasm_bindgen]
pub fn examples() -> Result<Vec<Ts<Example>>, String> {
    replies(EXAMPLES.iter().map(|one| Example {
        name: one.name,
        family: one.family,
        shows: one.shows,
        text: one.text,
    }))
}

/// The most bytes of a file that is opened.
#[wasm_bindgen(js_name = mostBytes)]
pub fn most_bytes() -> usize {
    MOST_BYTES
}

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
        DeclKind::Use(path) => Some(file_name(&path.text).to_owned()),
        _ => None,
    };
    tree.decls.into_iter().filter_map(name).collect()
}

/// `width` is 0 unless each board is written on one line.
#[wasm_bindgen]
pub fn collect(project: &Ts<Project>, name: &str, bytes: Vec<u8>, width: usize) -> Reply<Import> {
    let checked = Checked::of(project)?;
    let found = ide::import_levels(
        &checked,
        Input::new(name, bytes),
        NonZeroUsize::new(width),
        &mut &checked.project,
    );
    if checked.text().len() + found.edit.text.len() > MOST_BYTES {
        return Err(format!("With these levels the puzzle would pass {} MiB.", MOST_BYTES >> 20));
    }
    let problems = found
        .loaded
        .checked
        .diagnostics
        .iter()
        .map(|problem| in_a_line(problem, &found.loaded.sources));
    reply(Import {
        problems: problems.collect(),
        count: found.count,
        edit: checked.edit(found.edit),
    })
}

/// One level, as `maze draw` makes it.
#[wasm_bindgen]
pub fn picture(
    project: &Ts<Project>,
    level: usize,
    subject: &Ts<Subject>,
    mebibytes: u32,
) -> Result<String, String> {
    let checked = Checked::of(project)?;
    let subject = argument(subject)?;
    let world = World::new(checked.level(level)?);
    if let Some(error) = svg::too_large(world.level) {
        return Err(error.message);
    }
    let limits = reported(mebibytes, |watch| progress(watch, None));
    let outcome =
        (subject != Subject::Puzzle).then(|| solve(&world, Request::ROUTE, &limits).outcome);
    let remark = outcome
        .as_ref()
        .map_or(String::new(), |outcome| answer::summary(Some(outcome), Style::default()));
    let (route, manner) = match (outcome.as_ref().map(|outcome| outcome.route()), subject) {
        (Some(None), _) => return Err(format!("There is no solution to draw: {remark}.")),
        (Some(Some(route)), Subject::Animation) if svg::is_too_long(world.level, route) => {
            return Err("The solution is too long to draw move by move.".into());
        }
        (route, Subject::Animation) => (route.flatten(), Manner::Animation),
        (route, _) => (route.flatten(), Manner::Route),
    };
    let panel = svg::level(&Stage::new(&world), route, manner, 0, &remark);
    Ok(svg::picture(checked.title().unwrap_or("Maze"), &[panel]))
}

fn in_a_line(found: &Diagnostic, sources: &Sources) -> String {
    let source = sources.get(found.label.span.file);
    let line = source.line_and_column(found.label.span.start as usize).0;
    let help = found.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
    clean(&format!("{}, line {line}: {}{help}", source.name, shortened(&found.message))).into()
}
