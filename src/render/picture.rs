//! The pictures of an answer in text, and their legends.

use super::board::{Scene, Trail, WIDTH, indented};
use super::looks::{end_of, is_walk, telling_end};
use super::style::{Ink, Style, clean};
use super::variables;
use crate::eval::World;
use crate::model::{Route, Wrap};

/// The start with the route on it; and the end too, if more than the player has changed.
pub fn picture(world: &World, route: Option<&Route>, style: Style) -> String {
    let (level, start) = (world.level, world.start());
    if level.rules.is_boardless {
        return indented(&Scene::new(world, &start).draw(style).0);
    }
    let walk = route.filter(|_| is_walk(level));
    let goals = walk
        .and_then(|route| route.cells().last())
        .map_or_else(|| world.goal_cells(), |end| vec![end]);
    let trail = walk.map(|route| Trail::new(world, route));
    // Where there is no player, the cells in its variables are what moves.
    let marked: Vec<usize> =
        variables::cell_sets(level).filter(|_| level.player().is_none()).collect();
    let marks = |state| (!marked.is_empty()).then(|| variables::marked_indexes(world, state));
    let start_marks = marks(&start);
    let scene = Scene {
        goals: &goals,
        trail: trail.as_ref(),
        reached: start_marks.as_ref(),
        ..Scene::new(world, &start)
    };
    let (mut lines, width) = scene.draw(style);
    let names: Vec<&str> = marked.iter().map(|&var| level.rules.vars[var].text.as_str()).collect();
    let round_brackets = match &trail {
        Some(trail) => (!scene.is_sketch() && trail.has_stops()).then(|| "a stop".into()),
        None => (!names.is_empty()).then(|| names.join(", ")),
    };
    let mut legend = legend(&scene, round_brackets.as_deref());
    let end = route.filter(|_| !scene.is_sketch()).and_then(|route| telling_end(world, route));
    if let Some(end) = &end {
        let end_marks = marks(end);
        let (end, end_width) = Scene {
            state: end,
            reached: end_marks.as_ref(),
            goals: &[],
            brackets_player: false,
            hides_trail: true,
            ..scene
        }
        .draw(style);
        if width + end_width + 8 > WIDTH || end.len() != lines.len() {
            lines.push(String::new());
            lines.extend(end);
            legend += "   below it: the end";
        } else {
            lines.iter_mut().zip(end).for_each(|(line, end)| *line += &format!("      {end}"));
            legend += "   on the right: the end";
        }
    }
    let legend = if legend.is_empty() {
        legend
    } else {
        format!("\n  {}\n", style.paint(Ink::Faint, legend.trim()))
    };
    let lists = unpictured(world, route);
    indented(&lines) + &legend + if lists.is_empty() { "" } else { "\n" } + &indented(&lists)
}

/// Lines for what no picture shows: the order of a list, and without a board every variable.
pub fn unpictured(world: &World, route: Option<&Route>) -> Vec<String> {
    let vars: Vec<usize> = match world.level.rules.is_boardless {
        true => variables::shown(world.level).collect(),
        false => variables::lists(world.level).collect(),
    };
    if vars.is_empty() {
        return Vec::new();
    }
    let line = |when: &str, state| {
        format!(
            "{when:13} {}",
            clean(&variables::some_written(world, &state, vars.iter().copied()))
        )
    };
    let end = route.map(|route| line("at the end:", end_of(world, route)));
    [line("at the start:", world.start())].into_iter().chain(end).collect()
}

/// `round_brackets` is what they mean, if the scene has any.
pub fn legend(scene: &Scene, round_brackets: Option<&str>) -> String {
    let (level, topology) = (scene.world.level, scene.world.level.board.topology);
    let mut parts: Vec<String> = Vec::new();
    if scene.is_sketch() {
        let view = if topology.lattice.has_floors { ", from above" } else { "" };
        parts.push(format!("a sketch of {} cells{view}", topology.size_in_words()));
        parts.push("S start   G goal".into());
        let blocks = scene.trail.map(|_| "the route").or(round_brackets);
        parts.extend(blocks.map(|meaning| format!("█ {meaning}")));
    } else {
        parts.extend(level.player().map(|_| "[ ] start".into()));
        let goal = if scene.trail.is_some() { "{ } end" } else { "{ } goal" };
        parts.extend((!scene.goals.is_empty()).then(|| goal.into()));
        parts.extend(round_brackets.map(|meaning| format!("( ) {meaning}")));
        parts.extend(scene.trail.is_some_and(Trail::has_stairs).then(|| "▲ ▼ up, down".into()));
    }
    parts.extend(match topology.wrap {
        Wrap { across: true, down: true } => Some("all edges wrap".into()),
        Wrap { across: true, .. } => Some("left and right wrap".into()),
        Wrap { down: true, .. } => Some("top and bottom wrap".into()),
        Wrap { .. } => None,
    });
    parts.join("   ")
}
