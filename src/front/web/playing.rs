//! One level, open for play. A position is named by its `play::path`.

use std::cell::RefCell;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::host::{Reply, reply};
use super::project::{Checked, Project};
use crate::base::diagnostic::grouped;
use crate::language::eval::World;
use crate::language::model::State;
use crate::present::play::path;
use crate::present::render::html::{Live, PagePosition, PageStage};
use crate::present::render::svg::Painter;
use crate::present::scene;

/// Cells and pieces together. Each is an element of the page, and more would make it hang.
const MOST_THINGS: usize = 1 << 15;

#[wasm_bindgen(typescript_custom_section)]
const PLAYER_TYPES: &str =
    r#"import type { Position, Stage } from "../../src/present/render/html/player/types.js";"#;

#[derive(Serialize, Tsify)]
#[tsify(type = "Stage")]
pub struct LiveStage(PageStage);

#[derive(Serialize, Tsify)]
#[tsify(
    type = "Position & { numbers: number[], drawings: Stage['drawings'], fault: string | null }"
)]
pub struct LivePosition(PagePosition);

struct Game {
    world: &'static World<'static>,
    live: Live<'static>,
    /// The next path that is asked for is likely to go on from this one.
    latest: (Vec<u32>, State),
}

thread_local! {
    static GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
}

/// A worker opens one level in its life, so the parts, which borrow from each other, are never freed.
#[wasm_bindgen]
pub fn open(project: &Ts<Project>, level: usize) -> Reply<LiveStage> {
    fn kept<T>(part: T) -> &'static T {
        Box::leak(Box::new(part))
    }
    let level = kept(Checked::of(project)?).level(level)?;
    if level.board.topology.area() + level.bodies.len() > MOST_THINGS {
        return Err(format!(
            "A board that is shown here may have {} cells and pieces.",
            grouped(MOST_THINGS)
        ));
    }
    let world = kept(World::new(level));
    let (live, stage) = Live::new(kept(Painter::new(kept(scene::Stage::new(world)))));
    GAME.set(Some(Game { world, live, latest: (Vec::new(), world.start()) }));
    reply(LiveStage(stage))
}

#[wasm_bindgen]
pub fn position(path: Vec<u32>) -> Reply<LivePosition> {
    GAME.with_borrow_mut(|game| {
        let Game { world, live, latest } = game.as_mut().ok_or("No level is open.")?;
        let state = match path.strip_prefix(&latest.0[..]) {
            Some(rest) => path::follow(world, latest.1.clone(), rest),
            None => path::follow(world, world.start(), &path),
        };
        *latest = (path, state.ok_or("That move cannot be made.")?);
        reply(LivePosition(live.position(&latest.1)))
    })
}
