//! Keeps up the attributes that a tile asks of `at`, as cells are painted and added.

use super::attributes::cell_attributes;
use super::properties::{add_line, assign, is_attribute};
use crate::ide::level_edits::canvas::sheet::{EditObstacle, LevelSheet};
use crate::ide::level_edits::rewrite::CellChange;
use crate::language::model::{Drawing, number_in};

/// Gives the plainest value to each cell that lacks an attribute which its tile asks for.
pub fn pay_owed(sheet: &mut LevelSheet) {
    let blueprint = &sheet.draft().blueprint;
    for attribute in cell_attributes(sheet) {
        let name = attribute.name;
        let Some(tag) = blueprint.rules().tags.iter().position(|tag| tag.text == name) else {
            continue;
        };
        let board = &sheet.survey.board;
        let mut cells = Vec::new();
        for (index, cell) in board.cells() {
            let tile = board.tile_at(index);
            if blueprint.owed_by(tile.symbol).contains(&tag)
                && board.traits_of(tile).attribute(tag).is_none()
            {
                cells.push(cell);
            }
        }
        let value = match attribute.pointer {
            _ if cells.is_empty() => continue,
            Some(kind) if kind.is_set => "{}".into(),
            Some(kind) if kind.is_cell => {
                for cell in cells {
                    add_line(sheet, &[cell], &format!("{name} = {cell}"));
                }
                continue;
            }
            // Every board has this direction.
            Some(_) => "E".into(),
            None => attribute.values[0].clone(),
        };
        add_line(sheet, &cells, &format!("{name} = {value}"));
    }
}

/// Takes from the cells that are painted over the attributes which only their old tiles had.
/// `ground` is the drawing after the stroke.
pub fn drop_unowed(sheet: &mut LevelSheet, ground: &Drawing) -> Result<(), EditObstacle> {
    let draft = sheet.draft();
    let blueprint = &draft.blueprint;
    let mut names = Vec::new();
    let mut changes = Vec::new();
    for (index, cell) in draft.topology().cells().enumerate() {
        let old = draft.drawing.symbol_at(index);
        let new = ground.symbol_at(index);
        if old == new {
            continue;
        }
        let kept = blueprint.tags_of(new);
        for tag in blueprint.tags_of(old).into_iter().filter(|tag| !kept.contains(tag)) {
            number_in(&mut names, blueprint.rules().tags[tag].text.as_str());
            changes.push(CellChange { cell, property: None });
        }
    }
    assign(sheet, &|prop| names.iter().any(|name| is_attribute(prop, name)), changes)
}
