//! The state graph, for Graphviz.

use super::style::clean;
use super::variables;
use crate::language::eval::World;
use crate::language::model::{BodyId, Place, State};
use crate::present::scene::{Stage, piece_label};
use crate::tools::game::Game;

// A label is cut down to this size, because Graphviz refuses much longer strings.
const LONGEST_LINE: usize = 200;
const MOST_LINES: usize = 16;

// Each of these follows the label in a list of attributes.
const GOAL: &str = ", peripheries=2, color=\"#009e73\"";
const START: &str = ", penwidth=3, color=\"#0072b2\"";
const TRAP: &str = ", style=\"rounded,dashed\"";
const BEST_MOVE: &str = ", penwidth=3, color=\"#d55e00\"";

/// One level's states and moves.
pub struct DotPanel {
    /// The level's name, in quotes.
    name: String,
    statements: String,
}

/// All levels as one graph, since Graphviz would write a picture of each, one after the other.
pub fn graph(title: &str, panels: &[DotPanel]) -> String {
    if let [only] = panels {
        return digraph(&only.name, &only.statements);
    }
    let mut clusters = String::new();
    for (number, DotPanel { name, statements }) in panels.iter().enumerate() {
        clusters += &format!("subgraph cluster_{number} {{\n  label={name};\n{statements}}}\n");
    }
    digraph(&quoted(&[title.into()]), &clusters)
}

fn digraph(name: &str, statements: &str) -> String {
    format!(
        "digraph {name} {{\n  label={name};\n  labelloc=t;\n  node [shape=box, style=rounded];\n{statements}}}\n"
    )
}

/// With `marks_solution`, the first best route is bold. `number` keeps levels' states apart.
pub fn panel(world: &World, game: &Game, marks_solution: bool, number: usize) -> DotPanel {
    let stage = Stage::new(world);
    let prefix = if number == 0 { "s".into() } else { format!("level{}_s", number + 1) };
    let bold = if marks_solution { best_exits(game) } else { vec![None; game.positions.len()] };
    let mut statements = String::new();
    for (index, position) in game.positions.iter().enumerate() {
        let look = if position.is_goal {
            GOAL
        } else if index == 0 {
            START
        } else if position.to_go.is_none() {
            TRAP
        } else {
            ""
        };
        let label = quoted(&describe(&stage, &position.state));
        statements += &format!("  {prefix}{index} [label={label}{look}];\n");

        for (number, exit) in position.exits.iter().enumerate() {
            let mut lines = vec![exit.control.text.clone()];
            if exit.control.cost != 1 {
                lines.push(format!("cost {}", exit.control.cost));
            }
            let label = quoted(&lines);
            let look = if bold[index] == Some(number) { BEST_MOVE } else { "" };
            let to = exit.to;
            statements += &format!("  {prefix}{index} -> {prefix}{to} [label={label}{look}];\n");
        }
    }
    DotPanel { name: quoted(std::slice::from_ref(&world.level.name)), statements }
}

/// For each state on the first best route, the exit by which that route leaves it.
fn best_exits(game: &Game) -> Vec<Option<usize>> {
    let mut exits = vec![None; game.positions.len()];
    let mut at = 0;
    while let Some(exit) = game.hint(&game.positions[at]) {
        exits[at] = Some(exit);
        at = game.positions[at].exits[exit].to;
    }
    exits
}

/// Lines as one string. Graphviz reads entities and backslashes even between quotes.
fn quoted(lines: &[String]) -> String {
    let mut escaped = Vec::new();
    for line in lines.iter().take(MOST_LINES) {
        let line: String = clean(line).chars().take(LONGEST_LINE).collect();
        escaped.push(line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"));
    }
    format!("\"{}\"", escaped.join("\\n"))
}

/// The lines of a state's label: its single pieces, its groups, its variables and its tiles.
fn describe(stage: &Stage, state: &State) -> Vec<String> {
    let level = stage.level;
    let singles = level.rules.pieces.len();
    let mut lines = Vec::new();
    for body in 0..singles {
        if let Some(place) = place(stage.world, state, body) {
            lines.push(format!("{} {place}", piece_label(level, body)));
        }
    }
    for (group, name) in level.rules.groups.iter().enumerate() {
        let members = level.members(group).filter(|&body| body >= singles);
        let places: Vec<String> =
            members.filter_map(|body| place(stage.world, state, body)).collect();
        lines.push(format!("{} {}", name.text, places.join(" ")));
    }
    lines.push(variables::written(stage.world, state));
    lines.extend(changing_tiles(stage, state));
    lines.retain(|line| !line.is_empty());
    lines
}

/// A piece's cell, heading and variables, if it is on the board.
fn place(world: &World, state: &State, body: BodyId) -> Option<String> {
    let Place { cell, heading } = state.find(body)?;
    let mut text = cell.to_string();
    if let Some(heading) = heading {
        text += &format!(" {heading}");
    }
    if !world.level.bodies[body].vars.is_empty() {
        text += &format!(" {{{}}}", variables::of_piece(world, state, body));
    }
    Some(text)
}

/// The tiles that can change, in reading order: their symbols, or their angles if they only turn.
fn changing_tiles(stage: &Stage, state: &State) -> Option<String> {
    if !stage.level.rules.assigns_symbols {
        let angles: String = state.tile_slots().iter().map(u16::to_string).collect();
        return (!angles.is_empty()).then(|| format!("turned {angles}"));
    }
    let board = &stage.level.board;
    let tiling = &stage.world.tiling;
    let mut symbols = Vec::new();
    for (index, _) in board.cells() {
        if tiling.kind_at(board, index).slot.is_some() {
            symbols.push(stage.symbols.floor(tiling.face_at(board, state, index)));
        }
    }
    (!symbols.is_empty()).then(|| format!("tiles {}", symbols.join(" ")))
}
