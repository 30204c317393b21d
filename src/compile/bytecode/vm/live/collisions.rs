//! The test that ends a `together`. It reads the log, so it looks only at the pieces that moved.

use super::pieces::{PiecePart, Stance};
use super::state::{LiveState, LoggedChange};
use crate::language::model::BodyId;

impl LiveState<'_> {
    /// Whether a block is refused that began after so many changes.
    pub fn has_collision(&mut self, mark: usize) -> bool {
        let changes = &self.log[mark..];
        // A piece's first change has how it stood at the beginning.
        for (body, old) in changed_pieces(changes).rev() {
            self.before_block[body] = Some(old);
        }
        let has_collision = changed_pieces(changes).any(|(body, _)| self.collides(body));
        for (body, _) in changed_pieces(changes) {
            self.before_block[body] = None;
        }
        has_collision
    }

    fn collides(&self, body: BodyId) -> bool {
        let now = self.pieces.stances[body];
        let earlier = self.stance_before_block(body);
        if !now.is_on_board() || earlier.is_some_and(|earlier| earlier.cell == now.cell) {
            return false;
        }
        self.pieces.parts_of(body).iter().any(|part| {
            let mut others = self.pieces.on(part.cell);
            others.any(|other| other.is_solid && other.body != part.body)
                || self.has_changed_places(part)
        })
    }

    /// Whether a part and one of another piece are each where the other was, and one is solid.
    fn has_changed_places(&self, part: &PiecePart) -> bool {
        let cell_before = |part: &PiecePart| {
            let earlier = self.stance_before_block(part.body as BodyId)?;
            Some(self.pieces.shifted(earlier.cell, part.shift))
        };
        let Some(left) = cell_before(part) else { return false };
        self.pieces.on(left).any(|other| {
            other.body != part.body
                && (part.is_solid || other.is_solid)
                && cell_before(other) == Some(part.cell)
        })
    }

    /// `None` for a piece that is new. One that is added in a used body has another generation.
    fn stance_before_block(&self, body: BodyId) -> Option<Stance> {
        let now = self.pieces.stances[body];
        let earlier = self.before_block[body].unwrap_or(now);
        (earlier.generation == now.generation).then_some(earlier)
    }
}

/// For each change of a piece, its body and the stance that it had.
fn changed_pieces(changes: &[LoggedChange]) -> impl DoubleEndedIterator<Item = (BodyId, Stance)> {
    changes.iter().filter_map(|&change| match change {
        LoggedChange::Piece { body, old } => Some((body as BodyId, old)),
        LoggedChange::Tile { .. } | LoggedChange::Variable { .. } => None,
    })
}
