//! Turns a change of a drawing into an edit of the text.

use super::change::DrawingChange;
use super::renumber::renumber;
use crate::ide::document::Document;
use crate::ide::edit::Edit;
use crate::ide::level_edits::rewrite::{Revision, with_drawings};
use crate::language::check::Files;
use crate::language::model::{Drawing, Symbol};
use crate::tools::redrawing::Grounds;

/// The edit that makes a change to the level with this index. The error is a sentence for the user.
pub fn redraw(
    document: &Document,
    level: usize,
    change: &DrawingChange,
    files: &mut dyn Files,
) -> Result<Edit, String> {
    let original = Revision::new(document, level)
        .filter(|revision| revision.draft.drawing.area() > 0)
        .ok_or("This level has no grid that can be read.")?;
    let draft = original.draft;
    let grounds = Grounds::new(draft);
    let mut layers = change.made_to(draft, &grounds)?;
    let mut written = with_drawings(&original, &layers, files);
    if written.is_none() {
        // Blanks are the plainest ground of many puzzles, but a grid cannot have them everywhere.
        layers = change.made_to(draft, &grounds.without_blanks())?;
        written = with_drawings(&original, &layers, files);
    }
    let mut revision = written.ok_or_else(|| why_unwritable(&layers.ground))?;
    renumber(&mut revision, change.renumbering(draft, &layers.ground))?;
    Ok(revision.edit())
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
