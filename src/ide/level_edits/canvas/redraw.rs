//! Writes a change of a level's drawing into the text, and keeps the level's lines true.

use super::change::DrawingChange;
use super::edges::with_rim;
use super::goal::GoalDrawing;
use super::lines::{LostCells, drop_unowed, evacuate, pay_owed, renumber};
use super::redrawing::Redrawing;
use super::sheet::{EditObstacle, LevelSheet};
use crate::ide::level_edits::rewrite::{GridLayers, with_drawings};
use crate::language::check::{Draft, Files};
use crate::language::model::{Drawing, Pattern, Symbol};
use crate::tools::redrawing::Grounds;

/// Makes a change to the level whose draft this is. The error is a sentence for the user.
pub fn redraw(
    redrawing: &mut Redrawing,
    draft: &Draft,
    change: &DrawingChange,
) -> Result<(), String> {
    if draft.drawing.area() == 0 {
        return Err("This level has no board to draw on.".into());
    }
    let ground = change.made_to(draft, &Grounds::new(draft))?.ground;
    let lost = LostCells::new(draft, change.resizing(draft), &ground);
    redrawing.take(&|sheet, _| evacuate(sheet, &lost))?;
    if !matches!(change, DrawingChange::Resize(_)) {
        redrawing.take(&|sheet, _| drop_unowed(sheet, &ground))?;
    }
    redrawing.take(&|sheet, files| write_pictures(sheet, change, files))?;
    if ground
        .symbols
        .iter()
        .any(|&symbol| !draft.blueprint.owed_by(symbol).is_empty())
    {
        redrawing.take(&|sheet, _| {
            pay_owed(sheet);
            Ok(())
        })?;
    }
    Ok(())
}

fn write_pictures(
    sheet: &mut LevelSheet,
    change: &DrawingChange,
    files: &mut dyn Files,
) -> Result<(), EditObstacle> {
    let draft = sheet.draft();
    let attempts = attempts(draft, change)?;
    let mut written = attempts
        .iter()
        .filter_map(|layers| Some((layers, with_drawings(&sheet.revision, layers, files)?)));
    let (layers, revision) = written.next().ok_or(why_unwritable(&attempts[0].ground))?;
    sheet.revision = revision;
    if let Some(goal) = GoalDrawing::following(sheet, change, &layers.ground) {
        goal.write(sheet, files)?;
    }
    renumber(sheet, change.renumbering(draft, &layers.ground))
}

/// The pictures that a change may be written as, the best first. Blanks are the plainest ground of
/// many puzzles, but a grid of characters cannot have them everywhere.
fn attempts(draft: &Draft, change: &DrawingChange) -> Result<Vec<GridLayers>, String> {
    let blueprint = &draft.blueprint;
    let grounds = Grounds::new(draft);
    let plain = grounds.plain;
    let meant = change.made_to(draft, &grounds)?;
    let mut attempts = vec![meant.clone()];

    // Between posts, any cell may be blank.
    if blueprint.lattice().pattern == Pattern::Square
        && meant.ground.symbols.contains(&Symbol::BLANK)
    {
        let ground = with_rim(draft.topology(), meant.ground);
        let start = meant.start.map(|start| with_rim(draft.topology(), start));
        attempts.push(GridLayers { ground, start });
    }
    // Another symbol for the same ground keeps the author's style. A wall is the last resort.
    let visible = grounds.without_blanks();
    let place = if blueprint.have_one_ground(visible.plain, plain) { 1 } else { attempts.len() };
    attempts.insert(place, change.made_to(draft, &visible)?);
    Ok(attempts)
}

/// The likeliest reason why no grid reads back as this drawing.
fn why_unwritable(drawing: &Drawing) -> &'static str {
    let has_blank = (0..drawing.area()).any(|cell| drawing.symbol_at(cell) == Symbol::BLANK);
    if !drawing.thin_walls.is_empty() {
        "A grid with thin walls has room for only one character in a cell."
    } else if has_blank {
        "A grid cannot be written with those blanks: it has none among words, and no whole line of them at its edge or between hexagons."
    } else {
        "A grid cannot be written with that symbol there."
    }
}
