//! A level's state graph, in the form that `graph.js` reads.
//!
//! Each different value of a track, each different move and each different list of moves is written
//! once. The rest is columns of small numbers. States are sorted by their pictures, which makes
//! those columns regular, so that they compress well.

use foldhash::HashMap;
use serde::Serialize;

use super::frames::TrackValues;
use super::offer::PageOffer;
use super::scripts::{Script, ScriptWriter};
use super::tracks::{PageStamp, track};
use crate::base::limits::{Limit, Limits};
use crate::language::model::{BodyId, Numbering};
use crate::present::play::{Controller, Offer};
use crate::present::render::svg::Atlas;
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
    scripts: Vec<Script>,
    playbills: Vec<Vec<usize>>,
    playbill: Vec<usize>,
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
        let mut writer = ScriptWriter::new(painter, &mut track_values, game);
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
            graph
                .playbill
                .push(writer.playbill(&position.state, &frames[index], &menu.offers));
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
        graph.scripts = writer.scripts.items;
        graph.playbills = writer.playbills.items;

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
