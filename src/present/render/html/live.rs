//! Gives the player each position when it is asked for, so a level may have any number of them.

use serde::Serialize;

use super::offer::Offer;
pub use super::stage::Stage;
use super::tracks::{Sprite, track};
use crate::language::eval::Machine;
use crate::language::model::State;
use crate::present::play::{Controller, path};
use crate::present::render::svg::{Atlas, Painter};
use crate::present::scene::Scene;

pub struct Live<'s> {
    atlas: Atlas<'s>,
    controller: Controller<'s>,
    /// How many of the atlas's drawings the player has.
    sent: usize,
}

/// `player/types.d.ts` says what the first three fields mean.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    tracks: Vec<Vec<Sprite>>,
    offers: Vec<Offer>,
    is_goal: bool,
    /// For each offer, its number in a path.
    numbers: Vec<u32>,
    /// To be added to the stage's.
    drawings: Vec<(u8, String)>,
    /// An error in the rules, for which some move is left out or the goal is not known.
    fault: Option<String>,
}

impl<'s> Live<'s> {
    pub fn new(painter: &'s Painter<'s>) -> (Self, Stage) {
        let mut atlas = Atlas::new(painter, String::new());
        let controller = Controller::new(painter.stage);
        let stage = Stage::new(&mut atlas, &controller);
        (Self { sent: atlas.drawings.items.len(), atlas, controller }, stage)
    }

    pub fn position(&mut self, state: &State) -> Position {
        let painter = self.atlas.painter;
        let stage = self.controller.stage;
        let goal = Machine::new(stage.world).is_goal(state);
        let is_goal = goal == Ok(true);
        let (offers, fault) =
            if is_goal { Default::default() } else { self.controller.offers(state) };
        let tracks = painter.tracks(&Scene::new(stage, state));
        let tracks = tracks.iter().map(|sprites| track(&mut self.atlas, sprites)).collect();
        let drawings = self.atlas.drawings.items[self.sent..].to_vec();
        self.sent += drawings.len();
        Position {
            tracks,
            offers: offers.iter().map(|offer| Offer::new(painter, offer)).collect(),
            is_goal,
            numbers: path::numbers(stage.world, state, offers.iter().map(|offer| &offer.choice)),
            drawings,
            fault: goal.err().or(fault).map(|stop| stop.diagnostic(stage.level).message),
        }
    }
}
