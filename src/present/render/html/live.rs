//! Gives the player each position when it is asked for, so a level may have any number of them.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use serde::Serialize;

use super::beats::{PageBeat, page_beats};
use super::offer::PageOffer;
use super::stage::PageStage;
use super::tracks::{PageStamp, track};
use crate::language::eval::Machine;
use crate::language::model::{Move, State};
use crate::present::play::{Controller, Offers, path};
use crate::present::render::svg::{Atlas, AtlasEntry, Painter, Stamp};
use crate::present::scene::{MOST_BEATS, Scene};

/// The source of positions for one level that is being played.
pub struct Live<'s> {
    atlas: Atlas<'s>,
    controller: Controller<'s>,
    /// How many of the atlas's drawings the player has.
    sent: usize,
}

/// One state as the player reads it. `player/types.d.ts` says what the first four fields mean.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PagePosition {
    state: u32,
    tracks: Vec<Vec<PageStamp>>,
    offers: Vec<PageOffer>,
    is_goal: bool,
    /// For each offer, its number in a path.
    numbers: Vec<u32>,
    /// The drawings that are new, and are to be added to the stage's.
    drawings: Vec<AtlasEntry>,
    /// An error in the rules, for which some move is left out or the goal is not known.
    fault: Option<String>,
}

/// The beats of one move.
#[derive(Serialize)]
pub struct PageBeats {
    beats: Vec<PageBeat<Vec<PageStamp>>>,
    /// As in `PagePosition`.
    drawings: Vec<AtlasEntry>,
}

impl<'s> Live<'s> {
    /// Also gives the stage, which the player must have before any position.
    pub fn new(painter: &'s Painter<'s>) -> (Self, PageStage) {
        let mut atlas = Atlas::new(painter, String::new());
        let controller = Controller::new(painter.stage);
        let stage = PageStage::new(&mut atlas, &controller);
        (Self { sent: atlas.entries().len(), atlas, controller }, stage)
    }

    pub fn position(&mut self, state: &State) -> PagePosition {
        let painter = self.atlas.painter;
        let stage = painter.stage;
        let goal_test = Machine::new(stage.world).is_goal(state);
        let is_goal = goal_test == Ok(true);
        let offers = if is_goal { Offers::default() } else { self.controller.offers(state) };
        let fault = goal_test.err().or(offers.fault);

        let tracks = painter.tracks(&Scene::new(stage, state));
        let tracks = tracks.iter().map(|stamps| track(&mut self.atlas, stamps)).collect();
        let drawings = self.new_drawings();

        let choices = offers.all.iter().map(|offer| &offer.choice);
        PagePosition {
            state: FixedState::default().hash_one(state) as u32,
            tracks,
            offers: offers
                .all
                .iter()
                .map(|offer| PageOffer::new(painter, offer))
                .collect(),
            is_goal,
            numbers: path::numbers(stage.world, state, choices),
            drawings,
            fault: fault.map(|stop| stop.diagnostic(stage.level).message),
        }
    }

    pub fn beats(&mut self, state: &State, choice: &Move) -> PageBeats {
        let painter = self.atlas.painter;
        let beats = painter.stage.beats(state, choice, MOST_BEATS);
        let mut pictures = vec![painter.tracks(&Scene::new(painter.stage, state))];
        for beat in &beats {
            pictures.push(painter.tracks(&Scene::new(painter.stage, &beat.state)));
        }
        let write = |_, stamps: &Vec<Stamp>| track(&mut self.atlas, stamps);
        let beats = page_beats(painter, &beats, &pictures, write);
        PageBeats { beats, drawings: self.new_drawings() }
    }

    /// The drawings that the player does not have yet.
    fn new_drawings(&mut self) -> Vec<AtlasEntry> {
        let drawings = self.atlas.entries()[self.sent..].to_vec();
        self.sent += drawings.len();
        drawings
    }
}
