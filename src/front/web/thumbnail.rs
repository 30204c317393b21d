//! The small picture by which a level is known in a list.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::drawing::Picture;
use super::host::{Reply, reply};
use super::project::{CheckedProject, Project};
use crate::present::render::svg::draft;

/// On a larger board a cell would be about a pixel wide, and a list of them would slow the page.
const MOST_CELLS: usize = 64 * 64;

/// The start of a level. Each id begins with `prefix`, so that a page can hold many pictures.
#[wasm_bindgen]
pub fn thumbnail(project: &Ts<Project>, level: usize, prefix: &str) -> Reply<Picture> {
    let checked = CheckedProject::of(project)?;
    let level = checked.level(level)?;
    if level.board.topology.area() > MOST_CELLS {
        return Err("This board is too large for a small picture.".into());
    }
    let (markup, bounds) = draft::start(level, prefix);
    reply(Picture { markup, bounds })
}
