//! Turns a change of a drawing into an edit of the text.

use super::change::Change;
use super::grounds::Grounds;
use super::renumber::renumber;
use crate::ide::document::Document;
use crate::ide::edit::Edit;
use crate::ide::rewrite::{Revision, with_drawing};
use crate::language::check::Files;
use crate::language::model::{Drawing, Symbol};

/// The error is a sentence for the user.
pub fn redraw(
    document: &Document,
    level: usize,
    change: &Change,
    files: &mut dyn Files,
) -> Result<Edit, String> {
    let original =
        Revision::new(document, level).ok_or("This level has no grid that can be read.")?;
    let draft = original.draft;
    let mut obstacle = "";

    // Blanks are the plainest ground of many puzzles, but a grid cannot have them everywhere.
    for grounds in [Grounds::new(draft), Grounds::new(draft).without_blanks()] {
        let drawing = change.made_to(draft, &grounds)?;
        if let Some(mut revision) = with_drawing(&original, &drawing, files) {
            renumber(&mut revision, change.renumbering(draft, &drawing))?;
            return Ok(revision.edit());
        }
        obstacle = why_unwritable(&drawing);
    }
    Err(obstacle.into())
}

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
