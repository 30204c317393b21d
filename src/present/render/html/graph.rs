//! A level's state graph, in the form that `graph.js` reads.
//!
//! Each different value of a track, each different move and each different list of moves is written
//! once. The rest is columns of small numbers. States are sorted by their pictures, which makes
//! those columns regular, so that they compress well.

use foldhash::HashMap;
use serde::Serialize;

use super::offer::PageOffer;
use super::tracks::{PageStamp, track};
use crate::base::limits::{Limit, Limits};
use crate::language::model::{BodyId, Numbering};
use crate::present::play::{Controller, Offer};
use crate::present::render::svg::{Atlas, Painter, Stamp};
use crate::present::scene::Scene;
use crate::tools::game::{Game, GameState};

/// The columns and their tables. `graph.js` says what each field means.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageGraph {
    start: usize,
    order: Vec<BodyId>,
    values: Vec<Vec<Vec<PageStamp>>>,
    frames: Vec<Vec<u32>>,
    offers: Vec<PageOffer>,
    menus: Vec<Vec<usize>>,
    menu: Vec<usize>,
    goals: Vec<usize>,
    to_go: Vec<Option<u64>>,
    hint: Vec<usize>,
    leaps: Vec<isize>,
    orders: Vec<Vec<BodyId>>,
    reorder: Vec<usize>,
}

impl PageGraph {
    pub fn new(
        atlas: &mut Atlas,
        controller: &Controller,
        game: &Game,
        limits: &Limits,
    ) -> Result<Self, Limit> {
        let painter = atlas.painter;
        let mut track_values = TrackValues::default();
        let mut frames = Vec::new();
        for position in &game.positions {
            limits.look()?;
            frames.push(track_values.frame(painter, &Scene::new(painter.stage, &position.state)));
        }

        // `sorted` has the game's index of each state of the page, and `rank` is its inverse.
        let mut sorted: Vec<usize> = (0..frames.len()).collect();
        sorted.sort_by(|&a, &b| frames[a].iter().rev().cmp(frames[b].iter().rev()));
        let mut rank = vec![0; sorted.len()];
        for (place, &index) in sorted.iter().enumerate() {
            rank[index] = place;
        }

        let mut graph = Self { start: rank[0], order: game.originals.clone(), ..Self::default() };
        let mut offers = Numbering::default();
        let mut menus = Numbering::default();
        let mut orders = Numbering::default();
        for (place, &index) in sorted.iter().enumerate() {
            limits.look()?;
            let position = &game.positions[index];
            let menu = StateMenu::new(controller, position);
            for &exit in &menu.exits {
                let exit = &position.exits[exit];
                graph.leaps.push(rank[exit.to] as isize - place as isize);
                graph.reorder.push(orders.number(exit.originals.clone()));
            }
            let number = |offer| offers.number(PageOffer::new(painter, offer));
            graph
                .menu
                .push(menus.number(menu.offers.iter().map(number).collect()));
            if position.is_goal {
                graph.goals.push(place);
            }
            graph.to_go.push(position.to_go.map(|to_go| to_go.cost));
            let best = game.hint(position);
            graph
                .hint
                .push(menu.exits.iter().position(|&exit| Some(exit) == best).unwrap_or(0));
        }
        graph.offers = offers.items;
        graph.menus = menus.items;
        graph.orders = orders.items;

        for (number, values) in track_values.tracks.iter().enumerate() {
            graph
                .frames
                .push(sorted.iter().map(|&index| frames[index][number]).collect());
            graph
                .values
                .push(values.items.iter().map(|stamps| track(atlas, stamps)).collect());
        }
        Ok(graph)
    }
}

/// The moves that a page offers in one state.
#[derive(Default)]
struct StateMenu {
    /// The legal ones come first.
    offers: Vec<Offer>,
    /// For each legal one, its index among the state's exits.
    exits: Vec<usize>,
}

impl StateMenu {
    fn new(controller: &Controller, position: &GameState) -> Self {
        let mut menu = Self::default();
        if position.is_goal {
            return menu;
        }
        let choices = position.exits.iter().map(|exit| &exit.control.choice);
        let exit_of: HashMap<_, usize> = choices.zip(0..).collect();
        for offer in controller.offers(&position.state).all {
            if offer.outcome.is_ok() {
                let Some(&exit) = exit_of.get(&offer.choice) else { continue };
                menu.exits.push(exit);
            }
            menu.offers.push(offer);
        }
        menu
    }
}

/// Numbers the different values that each track has had.
#[derive(Default)]
struct TrackValues {
    tracks: Vec<Numbering<Vec<Stamp>>>,
    /// The numbers for each slot of tiles and its value. One slot may turn a whole board, so its
    /// stamps are made only once for each value.
    of_slots: HashMap<(usize, u16), u32>,
}

impl TrackValues {
    /// A *frame* is the number of each track's value in one scene.
    fn frame(&mut self, painter: &Painter, scene: &Scene) -> Vec<u32> {
        let pieces = painter.piece_tracks(scene);
        let slots = scene.state.tile_slots();
        let later = painter.later_tracks(scene);
        let count = pieces.len() + slots.len() + later.len();
        self.tracks.resize_with(count, Numbering::default);

        // The frame's length so far is always the index of the next track.
        let mut frame = Vec::with_capacity(count);
        for stamps in pieces {
            frame.push(self.tracks[frame.len()].number(stamps) as u32);
        }
        for (slot, &value) in slots.iter().enumerate() {
            let track = &mut self.tracks[frame.len()];
            let number_anew = || track.number(painter.slot_track(scene, slot)) as u32;
            frame.push(*self.of_slots.entry((slot, value)).or_insert_with(number_anew));
        }
        for stamps in later {
            frame.push(self.tracks[frame.len()].number(stamps) as u32);
        }
        frame
    }
}
