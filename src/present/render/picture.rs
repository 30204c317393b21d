//! The pictures of a level and its answer in text.

use super::board::{BoardView, TextBlock, Trail, WIDTH, Whose, side_by_side};
use super::style::{Style, clean};
use super::value;
use super::wrap::wrap;
use crate::language::model::{Cell, Route, Value};
use crate::present::scene::{Scene, Stage};

/// The columns between the start and the end of a route, and between two boards of a strip.
const GAP: usize = 6;
const GAP_IN_STRIP: usize = 4;

/// The paragraphs that tell the rules, each followed by a blank line.
pub fn briefing(paragraphs: &[String], width: usize) -> String {
    let mut text = String::new();
    for paragraph in paragraphs {
        text += &wrap(clean(paragraph).split(' '), "  ", width);
        text.push('\n');
    }
    text
}

/// The start with the player's route on it; and if more has changed, the end with the other routes.
pub fn picture(stage: &Stage, route: Option<&Route>, style: Style) -> String {
    let level = stage.level;
    let trail = match route {
        Some(route) if !level.rules.is_boardless => Some(Trail::new(stage, route)),
        _ => None,
    };
    // The cell where the player ends up is marked in place of all that the goal would allow.
    let arrival = match route {
        Some(route) if Trail::follows_player(stage) => route.cells().last(),
        _ => None,
    };
    let goals = arrival.map_or_else(|| landmarks(stage), |end| vec![end]);

    let start = Scene::start(stage);
    let view = BoardView { goals: &goals, trail: trail.as_ref(), ..BoardView::new(&start) };
    let mut boards = vec![view.draw(style)];
    let mut notes = notes(&view, None);
    let mut lists = cell_lists(&start, "at the start:");

    let changes_more = level.bodies.len() != 1
        || arrival.is_none()
        || level.rules.assigns_symbols
        || !stage.overlays.is_empty()
        || stage.has_live_board();
    if let Some(route) = route
        && changes_more
        && !view.is_sketch()
    {
        let end = Scene::new(stage, &stage.end_of(route));
        let end_view = BoardView {
            scene: &end,
            whose_trail: Whose::Others,
            goals: &[],
            brackets_player: false,
            ..view
        };
        boards.push(end_view.draw(style));
        let is_below = boards[0].width + GAP + boards[1].width > WIDTH;
        let place = if is_below { "below it" } else { "on the right" };
        let has_others = trail.as_ref().is_some_and(Trail::has_others);
        let others = if has_others { ", with the ways of pieces" } else { "" };
        notes.push(format!("{place}: the end{others}"));
        lists += &cell_lists(&end, "at the end:");
    }
    let boards = side_by_side(&boards, GAP).indented();
    paragraphs(vec![boards, goal(stage, style), view.legend(&notes, WIDTH, style), lists])
}

/// The start, and a board after each move.
pub fn steps(stage: &Stage, route: &Route, style: Style) -> String {
    let start = Scene::start(stage);
    let goals = landmarks(stage);
    let view = BoardView { goals: &goals, shows_doors: true, ..BoardView::new(&start) };
    let mut boards = vec![view.draw(style).captioned("start", style)];
    for (played, number) in stage.play(route).zip(1..) {
        let scene = Scene::new(stage, &played.after);
        let board = BoardView { scene: &scene, ..view }.draw(style);
        boards.push(board.captioned(&format!("{number}. {}", clean(played.text)), style));
    }
    let boards = side_by_side(&boards, GAP_IN_STRIP).indented();
    paragraphs(vec![boards, goal(stage, style), view.legend(&notes(&view, None), WIDTH, style)])
}

/// Puts a blank line between those of the parts that are not empty.
fn paragraphs(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

/// The cells that the goal wants covered.
pub fn landmarks(stage: &Stage) -> Vec<Cell> {
    stage.goal_marks().into_iter().map(|mark| mark.cell).collect()
}

/// The picture of a `goal grid` or a `goal pattern` under its caption, unless it is too large to draw.
pub fn goal_picture(stage: &Stage, style: Style) -> Option<TextBlock> {
    let scene = Scene::goal(stage)?;
    let view = BoardView { brackets_player: false, ..BoardView::new(&scene) };
    if view.is_sketch() {
        return None;
    }
    let caption = if scene.is_pattern() { "the goal, anywhere:" } else { "the goal:" };
    Some(view.draw(style).captioned(caption, style))
}

fn goal(stage: &Stage, style: Style) -> String {
    goal_picture(stage, style).map_or(String::new(), |block| block.indented())
}

/// A line for each list of cells that a variable holds, since brackets cannot show its order.
fn cell_lists(scene: &Scene, when: &str) -> String {
    let stage = scene.stage;
    let mut lines = String::new();
    for overlay in stage.overlays.iter().filter(|overlay| overlay.is_variable()) {
        let value = overlay.observable.value(&stage.reader, &scene.state);
        if matches!(value, Value::List(_)) {
            let list = value::named(stage.level, overlay.observable.name, &value);
            lines += &format!("  {when:13} {}\n", clean(&list));
        }
    }
    lines
}

/// Notes for the legend on what is drawn over a scene. `reached` is what round brackets mean, if
/// they are not the stops of a route.
pub fn notes(view: &BoardView, reached: Option<&str>) -> Vec<String> {
    let stage = view.scene.stage;
    let trail = if Trail::follows_player(stage) { view.trail } else { None };
    let mut notes = Vec::new();
    if view.is_sketch() {
        let topology = stage.level.board.topology;
        let side = if topology.lattice.has_floors { ", from above" } else { "" };
        notes.push(format!("a sketch of {} cells{side}", topology.size_in_words()));
        notes.push("S start   G goal".into());
        let meaning = if trail.is_some() { Some("the route") } else { reached };
        if let Some(meaning) = meaning {
            notes.push(format!("█ {meaning}"));
        }
        return notes;
    }
    if !view.goals.is_empty() {
        let is_arrival = trail.is_some() && stage.level.player().is_some();
        notes.push(if is_arrival { "{ } end" } else { "{ } goal" }.into());
    }
    let meaning = if trail.is_some_and(Trail::has_stops) { Some("a stop") } else { reached };
    if let Some(meaning) = meaning {
        notes.push(format!("( ) {meaning}"));
    }
    if trail.is_some_and(Trail::has_stairs) {
        notes.push("▲ ▼ up, down".into());
    }
    notes
}
