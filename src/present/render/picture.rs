//! The pictures of a level and its answer in text.

use super::board::{Block, Trail, View, WIDTH, Whose, captioned, indented, side_by_side};
use super::style::{Style, clean, wrap};
use super::value;
use crate::language::model::{Cell, Route, Value};
use crate::present::scene::{Scene, Stage};

const GAP: usize = 6;

/// The paragraphs that tell the rules, each followed by a blank line.
pub fn briefing(paragraphs: &[String], width: usize) -> String {
    paragraphs
        .iter()
        .map(|text| wrap(clean(text).split(' '), "  ", width) + "\n")
        .collect()
}

/// The start with the player's route on it; and if more has changed, the end with the other routes.
pub fn picture(stage: &Stage, route: Option<&Route>, style: Style) -> String {
    let level = stage.level;
    let start = Scene::start(stage);
    let trail = route
        .filter(|_| !level.rules.is_boardless)
        .map(|route| Trail::new(stage, route));
    let arrival = route
        .filter(|_| Trail::follows_player(stage))
        .and_then(|route| route.cells().last());
    let goals = arrival.map_or_else(|| landmarks(stage), |end| vec![end]);
    let view = View {
        goals: &goals,
        trail: trail.as_ref().map(|trail| (trail, Whose::Player)),
        ..View::new(&start)
    };
    let mut notes = notes(&view, None);
    let mut pictures = vec![view.draw(style)];
    let changes_more = level.bodies.len() != 1
        || arrival.is_none()
        || level.rules.assigns_symbols
        || !stage.overlays.is_empty();
    let end = route
        .filter(|_| changes_more && !view.is_sketch())
        .map(|route| Scene::new(stage, &stage.end_of(route)));
    if let Some(end) = &end {
        let trail = trail.as_ref().map(|trail| (trail, Whose::Others));
        pictures.push(
            View { scene: end, goals: &[], brackets_player: false, trail, ..view }.draw(style),
        );
        let place =
            if pictures[0].1 + pictures[1].1 + GAP > WIDTH { "below it" } else { "on the right" };
        let others = trail
            .filter(|(trail, _)| trail.has_others())
            .map_or("", |_| ", with the ways of pieces");
        notes.push(format!("{place}: the end{others}"));
    }
    let lists = orders(&start, "at the start:")
        + &end.map_or(String::new(), |end| orders(&end, "at the end:"));
    let parts = [
        indented(&side_by_side(&pictures, GAP).0),
        goal(stage, style),
        view.legend(&notes, WIDTH, style),
        lists,
    ];
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

/// A board after each move.
pub fn steps(stage: &Stage, route: &Route, style: Style) -> String {
    let start = Scene::start(stage);
    let goals = landmarks(stage);
    let frame = |caption: &str, scene: &Scene| {
        let view = View { goals: &goals, shows_doors: true, ..View::new(scene) };
        captioned(&clean(caption), view.draw(style), style)
    };
    let mut frames = vec![frame("start", &start)];
    for ((motion, taken), number) in stage.play(route).zip(route.moves()).zip(1..) {
        frames.push(frame(&format!("{number}. {}", taken.text), &Scene::new(stage, &motion.after)));
    }
    let view = View { goals: &goals, shows_doors: true, ..View::new(&start) };
    let parts = [
        indented(&side_by_side(&frames, GAP - 2).0),
        goal(stage, style),
        view.legend(&notes(&view, None), WIDTH, style),
    ];
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn landmarks(stage: &Stage) -> Vec<Cell> {
    stage.goal_marks().into_iter().map(|mark| mark.cell).collect()
}

/// The picture of a `goal grid` under its caption, and its width.
pub fn goal_picture(stage: &Stage, style: Style) -> Option<Block> {
    let scene = Scene::goal(stage)?;
    let view = Some(View { brackets_player: false, ..View::new(&scene) })
        .filter(|view| !view.is_sketch())?;
    Some(captioned("the goal:", view.draw(style), style))
}

fn goal(stage: &Stage, style: Style) -> String {
    goal_picture(stage, style).map_or(String::new(), |(lines, _)| indented(&lines))
}

/// The lists of cells that variables hold, whose order brackets cannot show.
fn orders(scene: &Scene, when: &str) -> String {
    let stage = scene.stage;
    let layers = stage.overlays.iter().filter(|layer| layer.is_variable());
    let values = layers
        .map(|layer| (layer.observable.name, layer.observable.value(stage.world, &scene.state)));
    let lists = values.filter(|(_, value)| matches!(value, Value::List(_)));
    lists
        .map(|(name, list)| {
            format!("  {when:13} {}\n", clean(&value::named(stage.level, name, &list)))
        })
        .collect()
}

/// What is drawn over a scene. `reached` is what round brackets mean, if there is no route.
pub fn notes(view: &View, reached: Option<&str>) -> Vec<String> {
    let stage = view.scene.stage;
    let trail = view.trail.map(|(trail, _)| trail);
    let topology = stage.level.board.topology;
    let mut notes = Vec::<String>::new();
    let trail = trail.filter(|_| Trail::follows_player(stage));
    if view.is_sketch() {
        let side = if topology.lattice.has_floors { ", from above" } else { "" };
        notes.push(format!("a sketch of {} cells{side}", topology.size_in_words()));
        notes.push("S start   G goal".into());
        notes.extend(
            trail
                .map(|_| "the route")
                .or(reached)
                .map(|meaning| format!("█ {meaning}")),
        );
        return notes;
    }
    let goal =
        if trail.is_some() && stage.level.player().is_some() { "{ } end" } else { "{ } goal" };
    notes.extend((!view.goals.is_empty()).then(|| goal.into()));
    notes.extend(
        trail
            .filter(|trail| trail.has_stops())
            .map(|_| "a stop")
            .or(reached)
            .map(|meaning| format!("( ) {meaning}")),
    );
    notes.extend(trail.is_some_and(Trail::has_stairs).then(|| "▲ ▼ up, down".into()));
    notes
}
