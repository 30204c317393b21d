//! The state graph, for Graphviz.

use super::style::clean;
use super::variables;
use crate::language::eval::World;
use crate::language::model::{Place, State};
use crate::present::scene::{Stage, piece_label};
use crate::tools::game::Game;

/// Graphviz refuses much longer strings.
const LONGEST_LINE: usize = 200;
const MOST_LINES: usize = 16;

/// Graphviz reads entities and backslashes even between quotes.
fn quoted(lines: &[String]) -> String {
    let escaped = |line: &String| {
        let line: String = clean(line).chars().take(LONGEST_LINE).collect();
        line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!(
        "\"{}\"",
        lines
            .iter()
            .take(MOST_LINES)
            .map(escaped)
            .collect::<Vec<_>>()
            .join("\\n")
    )
}

/// One level's states and moves.
pub struct Panel {
    name: String,
    body: String,
}

/// One graph, since Graphviz would write a file for each, one after the other.
pub fn graph(title: &str, panels: &[Panel]) -> String {
    let cluster = |(number, Panel { name, body }): (usize, &Panel)| {
        format!("subgraph cluster_{number} {{\n  label={name};\n{body}}}\n")
    };
    let (name, body) = match panels {
        [only] => (only.name.clone(), only.body.clone()),
        _ => (quoted(&[title.into()]), panels.iter().enumerate().map(cluster).collect()),
    };
    format!(
        "digraph {name} {{\n  label={name};\n  labelloc=t;\n  node [shape=box, style=rounded];\n{body}}}\n"
    )
}

/// With `marks_solution`, the first best route is bold. `number` keeps levels' states apart.
pub fn panel(world: &World, game: &Game, marks_solution: bool, number: usize) -> Panel {
    let node = if number == 0 { "s".into() } else { format!("level{}_s", number + 1) };
    let mut text = String::new();
    let mut best = vec![None; game.positions.len()];
    let mut at = 0;
    let stage = Stage::new(world);
    while let Some(exit) = game.hint(&game.positions[at]).filter(|_| marks_solution) {
        best[at] = Some(exit);
        at = game.positions[at].exits[exit].to;
    }
    for (index, position) in game.positions.iter().enumerate() {
        let look = match position {
            _ if position.is_goal => ", peripheries=2, color=\"#009e73\"",
            _ if index == 0 => ", penwidth=3, color=\"#0072b2\"",
            _ if position.to_go.is_none() => ", style=\"rounded,dashed\"",
            _ => "",
        };
        text += &format!(
            "  {node}{index} [label={}{look}];\n",
            quoted(&describe(&stage, &position.state))
        );
        for (number, exit) in position.exits.iter().enumerate() {
            let mut label = vec![exit.control.text.clone()];
            label.extend((exit.control.cost != 1).then(|| format!("cost {}", exit.control.cost)));
            let look =
                if best[index] == Some(number) { ", penwidth=3, color=\"#d55e00\"" } else { "" };
            text += &format!(
                "  {node}{index} -> {node}{} [label={}{look}];\n",
                exit.to,
                quoted(&label)
            );
        }
    }
    Panel { name: quoted(std::slice::from_ref(&world.level.name)), body: text }
}

fn describe(stage: &Stage, state: &State) -> Vec<String> {
    let world = stage.world;
    let level = stage.level;
    let place = |body: usize| {
        let Place { cell, heading } = state.find(body)?;
        Some(format!("{cell}{}", heading.map_or(String::new(), |dir| format!(" {dir}"))))
    };
    let singles = level.rules.pieces.len();
    let single = |body| Some(format!("{} {}", piece_label(level, body), place(body)?));
    let mut lines: Vec<String> = (0..singles).filter_map(single).collect();
    for (group, name) in level.rules.groups.iter().enumerate() {
        let places: Vec<String> = level
            .members(group)
            .filter(|&body| body >= singles)
            .filter_map(place)
            .collect();
        lines.push(format!("{} {}", name.text, places.join(" ")));
    }
    lines.push(variables::written(world, state));
    lines.extend(tiles(stage, state));
    lines.retain(|line| !line.is_empty());
    lines
}

/// Those that can change, in reading order.
fn tiles(stage: &Stage, state: &State) -> Option<String> {
    let world = stage.world;
    let board = &stage.level.board;
    if world.level.rules.assigns_symbols {
        let indexes = board.cells().map(|(index, _)| index);
        let changing = indexes.filter(|&index| world.tiling.kind_at(board, index).slot.is_some());
        let faces = changing.map(|index| world.tiling.face_at(board, state, index));
        let symbols: Vec<String> = faces.map(|face| stage.symbols.floor(face)).collect();
        return (!symbols.is_empty()).then(|| format!("tiles {}", symbols.join(" ")));
    }
    let angles: Vec<String> = state.tile_slots().iter().map(u16::to_string).collect();
    (!angles.is_empty()).then(|| format!("turned {}", angles.join("")))
}
