//! Keeps the lines that name cells pointing at the same cells, when a change gives those cells
//! other coordinates. A hex board counts from its first cells, and a wall round a board moves as it
//! grows.

use crate::ide::edit::Edit;
use crate::ide::level_edits::canvas::coordinates::{Coordinate, Coordinates};
use crate::ide::level_edits::canvas::sheet::{EditObstacle, LevelSheet};
use crate::ide::level_edits::rewrite::Revision;
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::tools::redrawing::{CellRenumbering, LineShift};

/// Adds edits for all the coordinates that the level's lines name.
pub fn renumber(sheet: &mut LevelSheet, renumbering: CellRenumbering) -> Result<(), EditObstacle> {
    if renumbering.rows == LineShift::None && renumbering.cols == LineShift::None {
        return Ok(());
    }
    for decl in sheet.decls.clone() {
        let mut edits = Vec::new();
        for coordinates in sheet.places.coordinates_in(decl) {
            match edits_of(&sheet.revision, &coordinates, renumbering) {
                Some(moved) => edits.extend(moved),
                // A test that goes wrong says so itself, and changes no puzzle.
                None if matches!(decl.kind, DeclKind::Expect(_)) => {}
                None => return Err(refusal(&sheet.revision, decl).into()),
            }
        }
        sheet.amend(decl, edits)?;
    }
    Ok(())
}

/// The edits that keep some coordinates true. It gives `None` if they may have to change, and it
/// cannot be told whether or how.
fn edits_of(
    revision: &Revision,
    coordinates: &Coordinates,
    renumbering: CellRenumbering,
) -> Option<Vec<Edit>> {
    let drawing = &revision.draft.drawing;
    let axes = [
        (coordinates.row, drawing.rows as i64, renumbering.rows),
        (coordinates.col, drawing.cols as i64, renumbering.cols),
    ];
    let is_whole_cell = !matches!(coordinates.row, Coordinate::Absent)
        && !matches!(coordinates.col, Coordinate::Absent);
    let mut edits = Vec::new();
    let mut is_unknown = false;
    for (coordinate, count, shift) in axes {
        match (coordinate, shift) {
            // What is off the board is no place on it.
            (Coordinate::Number { value, .. }, _)
                if is_whole_cell && !(1..=count).contains(&value) =>
            {
                return Some(Vec::new());
            }
            (Coordinate::Number { value, span }, LineShift::All(by)) => {
                edits.push(Edit { span, text: value.saturating_add(by).to_string() });
            }
            (Coordinate::Number { value, span }, LineShift::Last(by))
                if is_whole_cell && value == count =>
            {
                edits.push(Edit { span, text: (value + by).to_string() });
            }
            (Coordinate::Computed, LineShift::All(_)) => {
                is_unknown |= coordinates.is_surely_a_place;
            }
            _ => {}
        }
    }
    let is_certain = !is_unknown && (edits.is_empty() || coordinates.is_surely_a_place);
    is_certain.then_some(edits)
}

fn refusal(revision: &Revision, decl: &Decl) -> String {
    let source = revision.document.sources.get(decl.span.file);
    let (line, _) = source.line_and_column(decl.span.start as usize);
    format!(
        "That would give some cells other coordinates, and line {line} of {} may name one of them. Make this change in the text.",
        source.name
    )
}
