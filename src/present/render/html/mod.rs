//! One self-contained page on which levels can be played.
//!
//! The player in `player/` knows no rule: it shows what a *source* gives it. Here the source is a
//! level's whole state graph, which `graph.js` walks. The playground's source asks `live`.

mod beats;
mod frames;
mod graph;
mod live;
mod offer;
mod scripts;
mod stage;
mod tracks;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::Serialize;

pub use live::{Live, PageBeats, PagePosition};
pub use stage::PageStage;

use super::style::clean;
use super::svg::{self, Atlas, Painter};
use crate::base::limits::{Limit, Limits};
use crate::present::play::Controller;
use crate::present::scene::Stage;
use crate::tools::game::Game;
use graph::PageGraph;

const IS_PLAIN: &str = "numbers, texts and lists can all be written as JSON";
/// This is on `miniz_oxide`'s scale from 0 to 10, where a higher level is slower and packs tighter.
const COMPRESSION_LEVEL: u8 = 7;

/// The scripts of the page. Each comes after those that it imports.
const MODULES: &[&str] = &[
    include_str!("player/geometry.js"),
    include_str!("player/glide.js"),
    include_str!("player/beats.js"),
    include_str!("player/cast.js"),
    include_str!("player/playback.js"),
    include_str!("player/marks.js"),
    include_str!("player/board.js"),
    include_str!("player/describe.js"),
    include_str!("player/series.js"),
    include_str!("player/gestures.js"),
    include_str!("player/arrow.js"),
    include_str!("player/cursor.js"),
    include_str!("player/pointer.js"),
    include_str!("player/keys.js"),
    include_str!("player/lessons.js"),
    include_str!("player/saves.js"),
    include_str!("player/game.js"),
    include_str!("player/carry.js"),
    include_str!("player/hand.js"),
    include_str!("player/prompts.js"),
    include_str!("player/score.js"),
    include_str!("player/elements.js"),
    include_str!("player/markup.js"),
    include_str!("player/cross.js"),
    include_str!("player/shortcuts.js"),
    include_str!("player/folds.js"),
    include_str!("player/attended.js"),
    include_str!("player/floors.js"),
    include_str!("player/focus.js"),
    include_str!("player/course.js"),
    include_str!("player/ending.js"),
    include_str!("player/confetti.js"),
    include_str!("player/curtain.js"),
    include_str!("player/panel.js"),
    include_str!("player/display.js"),
    include_str!("player/dragging.js"),
    include_str!("player/turns.js"),
    include_str!("player/hints.js"),
    include_str!("player/table.js"),
    include_str!("player/player.js"),
    include_str!("graph.js"),
    include_str!("page.js"),
];

const STYLE_SHEETS: &[&str] = &[
    include_str!("player/player.css"),
    include_str!("player/drawing.css"),
    include_str!("player/screen.css"),
    include_str!("player/curtain.css"),
];

/// One level's part of a page.
#[derive(Serialize)]
pub struct HtmlPanel {
    name: String,
    /// What its games are saved under.
    meaning: String,
    /// Its stage and its graph: JSON, compressed, in base 64.
    packed: String,
}

/// It fails if a limit is reached while the states are being written.
pub fn panel(
    stage: &Stage,
    meaning: String,
    game: &Game,
    limits: &Limits,
) -> Result<HtmlPanel, Limit> {
    let painter = &Painter::new(stage);
    let controller = &Controller::new(stage);
    let mut atlas = Atlas::new(painter, String::new());
    let graph = PageGraph::new(&mut atlas, controller, game, limits)?;
    // The stage has all the drawings, so it is made after the graph has added its own.
    let page_stage = PageStage::new(&mut atlas, controller);
    let json = serde_json::to_vec(&(page_stage, graph)).expect(IS_PLAIN);
    let packed = STANDARD.encode(compress_to_vec_zlib(&json, COMPRESSION_LEVEL));
    Ok(HtmlPanel { name: clean(&stage.level.name).into(), meaning, packed })
}

/// Fills in the template, in which each part stands as its name between `%%` and `%%`.
pub fn page(title: &str, panels: &[HtmlPanel]) -> String {
    // Inside a script element, only `<` could end the data early.
    let data = serde_json::to_string(panels).expect(IS_PLAIN).replace('<', "\\u003c");
    let script = joined_modules();
    let part = |name| match name {
        "title" => svg::escaped(title),
        "style" => STYLE_SHEETS.concat(),
        "script" => script.clone(),
        "levels" => data.clone(),
        markup => markup.into(),
    };
    include_str!("page.html").split("%%").map(part).collect()
}

/// The modules as one script. They share its scope, so their imports are left out, and no two of
/// them may declare the same name.
fn joined_modules() -> String {
    let mut script = String::new();
    let mut is_in_import = false;
    for line in MODULES.iter().flat_map(|module| module.split_inclusive('\n')) {
        if is_in_import || line.starts_with("import ") {
            // A long import goes on over several lines, up to its semicolon.
            is_in_import = !line.contains(';');
        } else {
            script.push_str(line);
        }
    }
    script
}
