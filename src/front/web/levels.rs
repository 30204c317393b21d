//! What the page asks for its list of levels: changes to the list, and `expect` lines that are stale.

use std::time::Duration;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::host::{Reply, limits, reply};
use super::offsets::Offsets;
use super::project::{CheckedProject, Project, Stretch};
use crate::ide::{self, ListChange};

/// A puzzle after a change to its list, and the level that is then in hand.
#[derive(Serialize, Tsify)]
pub struct Arrangement {
    text: String,
    index: usize,
    /// Where that level starts in the new text.
    cursor: u32,
}

/// A level's `expect` lines that do not hold, and its whole text once they do.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Correction {
    lines: Vec<CorrectedLine>,
    text: String,
    /// Whether a test outside the level fails in it. That is left to the author.
    fails_shared_test: bool,
}

#[derive(Serialize, Tsify)]
pub struct CorrectedLine {
    #[serde(flatten)]
    stretch: Stretch,
    /// What it becomes. With none, it becomes a comment.
    truth: Option<String>,
}

fn arranged(project: &Ts<Project>, level: usize, change: ListChange) -> Reply<Arrangement> {
    let checked = CheckedProject::of(project)?;
    let new = ide::arrange(&checked, level, change, &mut &checked.project)?;
    let cursor = Offsets::new(&new.text, &new.text).in_units(new.offset as u32);
    reply(Arrangement { text: new.text, index: new.index, cursor })
}

/// Adds a level at the end. It is modelled on the given one.
#[wasm_bindgen(js_name = addLevel)]
pub fn add_level(project: &Ts<Project>, level: usize) -> Reply<Arrangement> {
    arranged(project, level, ListChange::Add)
}

#[wasm_bindgen(js_name = duplicateLevel)]
pub fn duplicate_level(project: &Ts<Project>, level: usize) -> Reply<Arrangement> {
    arranged(project, level, ListChange::Duplicate)
}

#[wasm_bindgen(js_name = renameLevel)]
pub fn rename_level(project: &Ts<Project>, level: usize, name: &str) -> Reply<Arrangement> {
    arranged(project, level, ListChange::Rename(name))
}

#[wasm_bindgen(js_name = moveLevel)]
pub fn move_level(project: &Ts<Project>, level: usize, place: usize) -> Reply<Arrangement> {
    arranged(project, level, ListChange::MoveTo(place))
}

#[wasm_bindgen(js_name = deleteLevel)]
pub fn delete_level(project: &Ts<Project>, level: usize) -> Reply<Arrangement> {
    arranged(project, level, ListChange::Delete)
}

/// Holds a level against its `expect` lines. It gives nothing unless it can prove which of them hold.
#[wasm_bindgen]
pub fn correction(
    project: &Ts<Project>,
    level: usize,
    mebibytes: u32,
    seconds: u32,
) -> Result<Option<Ts<Correction>>, String> {
    let checked = CheckedProject::of(project)?;
    let limits = limits(mebibytes, Some(Duration::from_secs(seconds.into())));
    let Some(found) = ide::restate(&checked, level, &limits) else { return Ok(None) };
    let mut lines = Vec::new();
    for line in found.stale {
        lines.push(CorrectedLine { stretch: checked.stretch(line.span), truth: line.truth });
    }
    reply(Correction { lines, text: found.text, fails_shared_test: found.fails_shared_test })
        .map(Some)
}
