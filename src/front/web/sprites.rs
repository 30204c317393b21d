//! What the page needs for drawing sprites, and the edits that come of it.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::host::{Reply, replies, reply};
use super::project::{CheckedProject, Edit, Project};
use crate::ide::{self, WrittenSprite};

/// Something that a sprite can be drawn for, with the sprite that it has.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Portrait {
    /// What `resprite` knows it by.
    target: String,
    words: String,
    /// The symbols that draw it.
    brushes: Vec<String>,
    /// CSS colours.
    colours: Vec<String>,
    /// Each character is the digit of a colour, or a dot. There are none if it has no sprite.
    rows: Vec<String>,
    /// What the `look` that has the sprite is for.
    look: String,
    /// Whether that `look` is in a used file.
    is_used: bool,
}

#[wasm_bindgen]
pub fn portraits(project: &Ts<Project>, level: usize) -> Result<Vec<Ts<Portrait>>, String> {
    let checked = CheckedProject::of(project)?;
    let sitters = ide::sitters(&checked, level)?;
    replies(sitters.into_iter().map(|sitter| {
        let sprite = sitter.sprite.and_then(|part| part.as_sprite()).unwrap_or_default();
        Portrait {
            target: sitter.target,
            words: sitter.words,
            brushes: sitter.brushes,
            colours: sprite.colours.split_whitespace().map(String::from).collect(),
            rows: sprite.rows.into_iter().map(String::from).collect(),
            look: sitter.sprite.map_or("", |part| part.head(&checked)).into(),
            is_used: sitter.sprite.is_some_and(|part| part.span.file != checked.root),
        }
    }))
}

/// The edit that gives something a sprite or, with no rows, takes its sprite away. Both the colours
/// and the rows have blanks between them.
#[wasm_bindgen]
pub fn resprite(
    project: &Ts<Project>,
    level: usize,
    target: &str,
    colours: &str,
    rows: &str,
) -> Reply<Edit> {
    let checked = CheckedProject::of(project)?;
    let sprite = WrittenSprite { colours, rows: rows.split_whitespace().collect() };
    let edit = ide::resprite(&checked, level, target, &sprite, &mut &checked.project)?;
    reply(checked.edit(edit))
}
