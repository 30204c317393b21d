//! A level's state graph, in the form that `graph.js` reads.
//!
//! Each different value of a track, each different move and each different list of moves is written
//! once. The rest is columns of small numbers. States are sorted by their pictures, which makes
//! those columns regular, so that they compress well.

use foldhash::HashMap;
use serde::Serialize;

use super::offer::Offer;
use super::tracks::{Sprite, track};
use crate::base::limits::{Limit, Limits};
use crate::language::model::{BodyId, Numbering};
use crate::present::play::{self, Controller};
use crate::present::render::svg::{self, Atlas, Painter};
use crate::present::scene::Scene;
use crate::tools::game::{Game, GameState};

/// `graph.js` says what each field means.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Graph {
    start: usize,
    order: Vec<BodyId>,
    values: Vec<Vec<Vec<Sprite>>>,
    frames: Vec<Vec<u32>>,
    offers: Vec<Offer>,
    menus: Vec<Vec<usize>>,
    menu: Vec<usize>,
    goals: Vec<usize>,
    to_go: Vec<Option<u64>>,
    hint: Vec<usize>,
    leaps: Vec<isize>,
    orders: Vec<Vec<BodyId>>,
    reorder: Vec<usize>,
}

impl Graph {
    pub fn new(
        atlas: &mut Atlas,
        controller: &Controller,
        game: &Game,
        limits: &Limits,
    ) -> Result<Self, Limit> {
        let painter = atlas.painter;
        let mut film = Film::default();
        let frame = |position: &GameState| {
            limits
                .look()
                .map(|()| film.frame(painter, &Scene::new(painter.stage, &position.state)))
        };
        let frames: Vec<Vec<u32>> = game.positions.iter().map(frame).collect::<Result<_, _>>()?;
        let mut sorted: Vec<usize> = (0..frames.len()).collect();
        sorted.sort_by(|&a, &b| frames[a].iter().rev().cmp(frames[b].iter().rev()));
        let mut rank = vec![0; sorted.len()];
        for (place, &position) in sorted.iter().enumerate() {
            rank[position] = place;
        }

        let mut graph = Graph { start: rank[0], order: game.originals.clone(), ..Graph::default() };
        let mut offers = Numbering::default();
        let mut menus = Numbering::default();
        let mut orders = Numbering::default();
        for (place, position) in sorted.iter().map(|&old| &game.positions[old]).enumerate() {
            limits.look()?;
            let (legal, refused) = offers_of(controller, position);
            for exit in legal.iter().map(|&(exit, _)| &position.exits[exit]) {
                graph.leaps.push(rank[exit.to] as isize - place as isize);
                graph.reorder.push(orders.number(exit.originals.clone()));
            }
            let all = legal.iter().map(|(_, offer)| offer).chain(&refused);
            let menu: Vec<usize> =
                all.map(|offer| offers.number(Offer::new(painter, offer))).collect();
            let best = game.hint(position);
            graph.menu.push(menus.number(menu));
            graph.goals.extend(position.is_goal.then_some(place));
            graph.to_go.push(position.to_go.map(|(cost, _)| cost));
            graph
                .hint
                .push(legal.iter().position(|&(exit, _)| Some(exit) == best).unwrap_or(0));
        }
        let column =
            |track: usize| sorted.iter().map(|&position| frames[position][track]).collect();
        graph.frames = (0..film.tracks.len()).map(column).collect();
        graph.values = film
            .tracks
            .iter()
            .map(|values| values.items.iter().map(|sprites| track(atlas, sprites)).collect())
            .collect();
        Ok(Graph { offers: offers.items, menus: menus.items, orders: orders.items, ..graph })
    }
}

/// The legal ones, each after the number of its exit; and the refused ones.
fn offers_of(
    controller: &Controller,
    position: &GameState,
) -> (Vec<(usize, play::Offer)>, Vec<play::Offer>) {
    let all = if position.is_goal { Vec::new() } else { controller.offers(&position.state).0 };
    let (legal, refused): (Vec<_>, _) = all.into_iter().partition(|offer| offer.outcome.is_ok());
    let exits: HashMap<_, _> = position
        .exits
        .iter()
        .map(|exit| &exit.control.choice)
        .zip(0..)
        .collect();
    let numbered = legal
        .into_iter()
        .filter_map(|offer| Some((*exits.get(&offer.choice)?, offer)));
    (numbered.collect(), refused)
}

/// The different values that each track has had.
#[derive(Default)]
struct Film {
    tracks: Vec<Numbering<Vec<svg::Sprite>>>,
    /// By a slot of tiles and its value, which may turn a whole board.
    slots: HashMap<(usize, u16), u32>,
}

impl Film {
    /// The number of each track's value.
    fn frame(&mut self, painter: &Painter, scene: &Scene) -> Vec<u32> {
        let pieces = painter.pieces(scene);
        let slots = scene.state.tile_slots();
        let others = painter.others(scene);
        self.tracks
            .resize_with(pieces.len() + slots.len() + others.len(), Numbering::default);
        let mut tracks = self.tracks.iter_mut();
        let mut frame = Vec::new();
        frame.extend(
            pieces
                .into_iter()
                .zip(&mut tracks)
                .map(|(sprites, track)| track.number(sprites) as u32),
        );
        for ((slot, &value), track) in slots.iter().enumerate().zip(&mut tracks) {
            frame.push(
                *self
                    .slots
                    .entry((slot, value))
                    .or_insert_with(|| track.number(painter.slot(scene, slot)) as u32),
            );
        }
        frame.extend(
            others
                .into_iter()
                .zip(tracks)
                .map(|(sprites, track)| track.number(sprites) as u32),
        );
        frame
    }
}
