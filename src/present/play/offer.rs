//! A move of a state as a player meets it: its words, its gesture and what comes of it.

use super::gesture::Gesture;
use super::roles::TapSpot;
use super::wording::Phrase;
use crate::language::eval::Stop;
use crate::language::model::{BodyId, Cell, Dir, Move, State};
use crate::present::scene::{Stage, Travel};

/// All that a player can ask for in one state.
#[derive(Default)]
pub struct Offers {
    /// The legal moves come first, in the order of the rules.
    pub all: Vec<Offer>,
    /// The first error in the rules that was met.
    pub fault: Option<Stop>,
}

/// A move that a player can ask for. A refused move is offered too, so that asking for it can be
/// answered with the reason.
pub struct Offer {
    pub choice: Move,
    /// The move as `solve` writes it, and a number in a comment if an earlier offer is written alike.
    pub text: String,
    pub phrase: Phrase,
    /// The piece that it names or steers.
    pub piece: Option<BodyId>,
    pub gesture: Gesture,
    /// Its direction, if a key or a swipe that way means this move and no other.
    pub key: Option<Dir>,
    pub outcome: Result<Made, Refused>,
}

/// What a legal move does.
pub struct Made {
    pub cost: u64,
    pub next: State,
    pub travels: Vec<Travel>,
}

/// Why a move cannot be made.
pub struct Refused {
    /// A whole sentence for the player.
    pub reason: String,
    /// The cell to blame, if there is one.
    pub culprit: Option<Cell>,
}

impl Offer {
    /// Whether only a button of its own can ask for it.
    pub fn needs_button(&self) -> bool {
        !self.gesture.is_pointed && self.key.is_none()
    }

    /// Whether it can be made with nothing taken hold of first.
    pub fn is_direct(&self) -> bool {
        self.gesture
            .grip
            .as_ref()
            .is_none_or(|grip| self.is_tapped_at(grip.spots[0]))
    }

    /// The move in a player's words.
    pub fn words(&self, stage: &Stage) -> String {
        let piece_name = self.piece.map(|piece| stage.piece(piece).name.as_str());
        self.phrase.with_piece(piece_name)
    }

    pub fn is_tapped_at(&self, spot: TapSpot) -> bool {
        self.gesture.taps.contains(&spot)
    }
}
