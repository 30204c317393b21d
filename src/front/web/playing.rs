//! One level, open for play. A position is named by its `play::path`.

use std::cell::RefCell;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::host::{Reply, reply};
use super::project::{CheckedProject, Project};
use crate::compile::compact_world;
use crate::front::project::why_unplayable;
use crate::language::eval::World;
use crate::language::model::State;
use crate::present::play::path;
use crate::present::render::html::{Live, PageBeats, PagePosition, PageStage};
use crate::present::render::svg::Painter;
use crate::present::scene;

#[wasm_bindgen(typescript_custom_section)]
const PLAYER_TYPES: &str = r#"import type { BeatChanges, Position, Stage } from "../../src/present/render/html/player/types.js";"#;

/// What stays the same throughout a game, under the player's TypeScript type.
#[derive(Serialize, Tsify)]
#[tsify(type = "Stage")]
pub struct LiveStage(PageStage);

#[derive(Serialize, Tsify)]
#[tsify(
    type = "Position & { numbers: number[], drawings: Stage['drawings'], fault: string | null }"
)]
/// One state of a game, under the player's TypeScript type.
pub struct LivePosition(PagePosition);

/// The beats of one move, under the player's TypeScript type.
#[derive(Serialize, Tsify)]
#[tsify(type = "{ beats: BeatChanges[], drawings: Stage['drawings'] }")]
pub struct LiveBeats(PageBeats);

/// The level that this worker plays.
struct OpenLevel {
    world: &'static World<'static>,
    live: Live<'static>,
    /// The next path that is asked for is likely to go on from this one.
    latest_path: Vec<u32>,
    latest_state: State,
}

impl OpenLevel {
    /// Makes the state that a path leads to the latest.
    fn go_to(&mut self, path: Vec<u32>) -> Result<(), &'static str> {
        let state = match path.strip_prefix(self.latest_path.as_slice()) {
            Some(rest) => path::follow(self.world, self.latest_state.clone(), rest),
            None => path::follow(self.world, self.world.start(), &path),
        };
        self.latest_state = state.ok_or(NO_SUCH_MOVE)?;
        self.latest_path = path;
        Ok(())
    }
}

const NO_LEVEL: &str = "No level is open.";
const NO_SUCH_MOVE: &str = "That move cannot be made.";

thread_local! {
    static OPEN_LEVEL: RefCell<Option<OpenLevel>> = const { RefCell::new(None) };
}

/// A worker opens one level in its life, so the parts, which borrow from each other, are never freed.
#[wasm_bindgen]
pub fn open(project: &Ts<Project>, level: usize) -> Reply<LiveStage> {
    fn kept<T>(part: T) -> &'static T {
        Box::leak(Box::new(part))
    }
    let level = kept(CheckedProject::of(project)?).level(level)?;
    if let Some(cause) = why_unplayable(level) {
        return Err(format!("This level cannot be shown here: {cause}."));
    }
    let world = kept(compact_world(level));
    let painter = kept(Painter::new(kept(scene::Stage::new(world))));
    let (live, stage) = Live::new(painter);
    OPEN_LEVEL.set(Some(OpenLevel {
        world,
        live,
        latest_path: Vec::new(),
        latest_state: world.start(),
    }));
    reply(LiveStage(stage))
}

/// The position that a path leads to from the start.
#[wasm_bindgen]
pub fn position(path: Vec<u32>) -> Reply<LivePosition> {
    OPEN_LEVEL.with_borrow_mut(|open| {
        let open = open.as_mut().ok_or(NO_LEVEL)?;
        open.go_to(path)?;
        reply(LivePosition(open.live.position(&open.latest_state)))
    })
}

/// The beats of a move, which may be refused, in the position that a path leads to.
#[wasm_bindgen]
pub fn beats(path: Vec<u32>, number: u32) -> Reply<LiveBeats> {
    OPEN_LEVEL.with_borrow_mut(|open| {
        let open = open.as_mut().ok_or(NO_LEVEL)?;
        open.go_to(path)?;
        let choice = path::choice(open.world, &open.latest_state, number).ok_or(NO_SUCH_MOVE)?;
        reply(LiveBeats(open.live.beats(&open.latest_state, &choice)))
    })
}
