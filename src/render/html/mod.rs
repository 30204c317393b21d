//! One self-contained page on which levels can be played. Its script only walks the state graph.

use foldhash::HashMap;
use serde_json::{Value, json};

use super::looks::piece_label;
use super::{svg, variables};
use crate::analysis::{Exit, Game, Position};
use crate::eval::World;

/// One level, in the form that `player.js` describes. `number` must be different for each.
pub fn level(world: &World, game: &Game, number: usize) -> String {
    let (mut texts, mut numbers) = (Vec::new(), HashMap::default());
    let mut text = |text: String| {
        *numbers.entry(text).or_insert_with_key(|text| {
            texts.push(super::clean(text).into_owned());
            texts.len() - 1
        })
    };
    let mut states = Vec::new();
    for position @ Position { state, is_goal, exits, to_go } in &game.positions {
        let exit = |Exit { control, to, originals }: &Exit| {
            let is_reordered = originals.iter().enumerate().any(|(now, &was)| now != was);
            let landing = control.landing.map(|cell| [cell.row, cell.col]);
            let dir = control.dir.map(|dir| dir as u8);
            json!([
                text(control.text.clone()),
                to,
                control.cost,
                control.piece,
                dir,
                control.length,
                landing,
                is_reordered.then_some(originals)
            ])
        };
        let exits: Vec<Value> = exits.iter().map(exit).collect();
        let places = state.places.iter().map(|place| {
            json!([place.cell.row, place.cell.col, place.heading.map(|dir| dir as u8)])
        });
        let marks =
            variables::marked_cells(world, state).into_iter().map(|cell| [cell.row, cell.col]);
        let (places, marks): (Vec<_>, Vec<_>) = (places.collect(), marks.collect());
        let variables = text(variables::written(world, state));
        states.push(
            json!([
                places,
                state.rotors,
                marks,
                variables,
                is_goal,
                to_go.map(|(cost, _)| cost),
                game.hint(position),
                exits
            ])
            .to_string(),
        );
    }
    let pieces: Vec<String> =
        (0..game.originals.len()).map(|body| piece_label(world.level, body)).collect();
    let picture = svg::playable(world, &format!("b{number}"));
    let head = json!({
        "name": world.level.name,
        "picture": picture,
        "pieces": pieces,
        "order": game.originals,
        "texts": texts,
    })
    .to_string();
    format!("{},\"states\":[{}]}}", &head[..head.len() - 1], states.join(","))
}

pub fn page(title: &str, levels: &[String]) -> String {
    // Inside a script element, only `<` could end the data early.
    let data = format!("[{}]", levels.join(",")).replace('<', "\\u003c");
    let part = |name| match name {
        "title" => svg::escaped(title),
        "style" => include_str!("page.css").into(),
        "script" => include_str!("player.js").into(),
        "levels" => data.clone(),
        markup => markup.into(),
    };
    include_str!("page.html").split("%%").map(part).collect()
}
