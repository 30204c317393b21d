//! One self-contained page on which levels can be played. Its script only walks the state graph.

mod data;

use serde_json::value::{RawValue, to_raw_value};

use super::svg;
use crate::analysis::Game;
use crate::eval::World;

const IS_PLAIN: &str = "numbers, texts and lists can all be written as JSON";

/// One level's part of a page. It is already JSON, which takes far less room than its game.
pub struct Panel(Box<RawValue>);

/// `number` must be different for each panel of a page.
pub fn panel(world: &World, game: &Game, number: usize) -> Panel {
    Panel(to_raw_value(&data::Level::new(world, game, &format!("b{number}"))).expect(IS_PLAIN))
}

pub fn page(title: &str, panels: &[Panel]) -> String {
    let levels: Vec<&RawValue> = panels.iter().map(|panel| &*panel.0).collect();
    // Inside a script element, only `<` could end the data early.
    let data = serde_json::to_string(&levels).expect(IS_PLAIN).replace('<', "\\u003c");
    let part = |name| match name {
        "title" => svg::escaped(title),
        "style" => include_str!("page.css").into(),
        "script" => include_str!("player.js").into(),
        "levels" => data.clone(),
        markup => markup.into(),
    };
    include_str!("page.html").split("%%").map(part).collect()
}
