//! Whether a state looks as a `goal grid` or a `goal pattern` demands.

use super::world::World;
use crate::language::model::{Cell, GoalPattern, GoalPicture, Scalar, State};

impl World<'_> {
    /// Whether a state shows a picture that is shifted by an offset.
    pub fn shows(&self, state: &State, wanted: &GoalPicture, offset: Cell) -> bool {
        let shifted = |cell| self.level.board.topology.shifted(cell, offset);
        let is_covered = |&(cell, name)| {
            let cell = shifted(cell);
            let mut bodies = self.level.bodies.iter().enumerate();
            bodies.any(|(id, body)| body.name == name && self.covers(state, id, cell))
        };
        let has_symbol = |&(cell, symbol)| {
            self.tile(state, shifted(cell))
                .is_some_and(|here| here.tile.symbol == symbol || here.tile.holds)
        };
        wanted.pieces.iter().all(is_covered) && wanted.tiles.iter().all(has_symbol)
    }

    /// A cell on which a pattern's anchor lies, if the state shows the pattern anywhere.
    pub fn find_pattern(&self, state: &State, pattern: &GoalPattern) -> Option<Cell> {
        let GoalPattern { picture, anchors } = pattern;
        let fits = |&anchor: &Cell| self.shows(state, picture, anchor);
        let Some(&(_, name)) = picture.pieces.first() else {
            return anchors.iter().map(Scalar::cell).find(fits);
        };
        // The anchor lies under a piece, and there are far fewer of those than cells.
        let level = self.level;
        let pieces = state.pieces().filter(|&(body, _)| level.bodies[body].name == name);
        let cells = pieces.flat_map(|(body, place)| level.cells_of(body, place.cell));
        cells.filter(|&cell| anchors.contains(Scalar::Cell(cell))).find(fits)
    }
}
