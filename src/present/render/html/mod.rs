//! One self-contained page on which levels can be played.
//!
//! The player in `player/` knows no rule: it shows what a *source* gives it. Here the source is a
//! level's whole state graph, which `graph.js` walks. The playground's source asks `live`.

mod graph;
pub mod live;
mod offer;
mod stage;
mod tracks;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::Serialize;

use super::svg::{self, Atlas, Painter};
use crate::base::limits::{Limit, Limits};
use crate::present::play::Controller;
use crate::present::scene::Stage;
use crate::tools::game::Game;

const IS_PLAIN: &str = "numbers, texts and lists can all be written as JSON";
const COMPRESSION_LEVEL: u8 = 7;

/// Each after those that it imports.
const MODULES: [&str; 12] = [
    include_str!("player/geometry.js"),
    include_str!("player/board.js"),
    include_str!("player/describe.js"),
    include_str!("player/gestures.js"),
    include_str!("player/pointer.js"),
    include_str!("player/saves.js"),
    include_str!("player/game.js"),
    include_str!("player/panel.js"),
    include_str!("player/table.js"),
    include_str!("player/player.js"),
    include_str!("graph.js"),
    include_str!("page.js"),
];

/// One level's part of a page.
#[derive(Serialize)]
pub struct Panel {
    name: String,
    /// Its stage and its graph: JSON, compressed, in base 64.
    packed: String,
}

pub fn panel(stage: &Stage, game: &Game, limits: &Limits) -> Result<Panel, Limit> {
    let painter = &Painter::new(stage);
    let controller = &Controller::new(stage);
    let mut atlas = Atlas::new(painter, String::new());
    let graph = graph::Graph::new(&mut atlas, controller, game, limits)?;
    let json =
        serde_json::to_vec(&(stage::Stage::new(&mut atlas, controller), graph)).expect(IS_PLAIN);
    let packed = STANDARD.encode(compress_to_vec_zlib(&json, COMPRESSION_LEVEL));
    Ok(Panel { name: super::clean(&stage.level.name).into(), packed })
}

pub fn page(title: &str, panels: &[Panel]) -> String {
    // Inside a script element, only `<` could end the data early.
    let data = serde_json::to_string(panels).expect(IS_PLAIN).replace('<', "\\u003c");
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    let part = |name| match name {
        "title" => svg::escaped(title),
        "style" => include_str!("player/player.css").into(),
        "script" => script.clone(),
        "levels" => data.clone(),
        markup => markup.into(),
    };
    include_str!("page.html").split("%%").map(part).collect()
}
