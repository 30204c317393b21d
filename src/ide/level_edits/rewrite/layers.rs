//! A level's two pictures, of which the `start grid` lies over the `grid`.

use crate::language::check::Draft;
use crate::language::model::Drawing;

/// What a level's pictures show, or are to show. Both have one size.
#[derive(Clone)]
pub struct GridLayers {
    pub ground: Drawing,
    /// It is `None` if the level has no `start grid`, or one that is to be left as it is.
    pub start: Option<Drawing>,
}

impl GridLayers {
    /// The pictures as they are written. A `start grid` of the wrong size is left out, since nobody
    /// can tell which cells it means.
    pub fn of(draft: &Draft) -> Self {
        let ground = draft.drawing.clone();
        let size = |drawing: &Drawing| [drawing.floors, drawing.rows, drawing.cols];
        let start = draft.start_grid.as_ref().map(|grid| &grid.drawing);
        let start = start.filter(|start| size(start) == size(&ground)).cloned();
        Self { ground, start }
    }
}
