//! The test at the end of a `together`: pieces that have moved at one moment must not have met.

use super::machine::Machine;
use super::stop::Why;
use crate::language::model::{BodyId, Cell, Scalar, State};

/// A piece that was on the board when a `together` began.
pub(super) struct StartingPoint {
    /// As a value, by which a member that has been removed differs from one added in its body.
    piece: Scalar,
    from: Cell,
}

/// A piece that stands elsewhere than when a `together` began.
#[derive(Clone, Copy)]
struct Displacement {
    body: BodyId,
    from: Cell,
    to: Cell,
}

impl Machine<'_, '_> {
    pub(super) fn departures(&self, state: &State) -> Vec<StartingPoint> {
        let mut departures = Vec::new();
        for (body, place) in state.pieces() {
            let piece = Scalar::Piece(body, self.generation(body));
            departures.push(StartingPoint { piece, from: place.cell });
        }
        departures
    }

    /// Checks that no piece has run into another, or through one.
    pub(super) fn try_arrivals(
        &self,
        departures: &[StartingPoint],
        state: &State,
    ) -> Result<(), Why> {
        let mut has_stayed = vec![false; self.level.bodies.len()];
        let mut journeys = Vec::new();
        for &StartingPoint { piece, from } in departures {
            if !self.is_present(piece, state) {
                continue;
            }
            let body = piece.piece();
            match state.cell(body) {
                to if to == from => has_stayed[body] = true,
                to => journeys.push(Displacement { body, from, to }),
            }
        }

        for (body, place) in state.pieces().filter(|&(body, _)| !has_stayed[body]) {
            for cell in self.level.cells_of(body, place.cell) {
                self.try_sharing(&[body], cell, state)?;
            }
        }

        let is_solid = |journey: Displacement| self.level.bodies[journey.body].solid;
        for (index, &one) in journeys.iter().enumerate() {
            for &other in &journeys[index + 1..] {
                if (is_solid(one) || is_solid(other))
                    && let Some(why) = self.exchange(one, other)
                {
                    return Err(why);
                }
            }
        }
        Ok(())
    }

    /// The refusal, if a cell of each of two pieces is now where that of the other was.
    fn exchange(&self, one: Displacement, other: Displacement) -> Option<Why> {
        let level = self.level;
        let tracks = |journey: Displacement| {
            level
                .cells_of(journey.body, journey.from)
                .zip(level.cells_of(journey.body, journey.to))
        };
        let mut exchanged =
            tracks(one).filter(|&(from, to)| tracks(other).any(|back| back == (to, from)));
        exchanged.next().map(|(from, to)| Why::Exchanged(from, to))
    }
}
