//! A page of a puzzle book: the rules, the puzzle, and beside it the answer.

use super::atlas::Atlas;
use super::canvas::{GREY, INK, centred};
use super::panel::{Heading, Panel, scaled};
use super::plan::CELL;
use super::route::Trace;
use super::sprites::Painter;
use crate::base::diagnostic::counted;
use crate::language::model::Route;
use crate::present::scene::{Scene, Stage};

/// A wider board has its answer under it; and one wider still shows only the answer.
const MOST_WIDTH_BESIDE: i64 = 14 * CELL;
const MOST_WIDTH_IN_A_PAIR: i64 = 32 * CELL;
const MOST_CAPTION_RUNS: usize = 120;

pub fn sheet(stage: &Stage, route: Option<&Route>, heading: Heading) -> Panel {
    let painter = &Painter::new(stage);
    let route = route.filter(|route| !route.steps.is_empty());
    let mut atlas = Atlas::new(painter, format!("b{}-", heading.number));
    let [(left, _), size] = painter.bounds();
    let trace = route.map(|route| Trace::new(stage, route));
    let mut boards = Vec::new();
    if route.is_none() || size.0 <= MOST_WIDTH_IN_A_PAIR {
        boards.push(atlas.scene(&Scene::start(stage)));
    }
    if let Some((route, trace)) = route.zip(trace.as_ref()) {
        let end = atlas.scene(&Scene::new(stage, &stage.end_of(route)));
        let lines = trace.draw();
        let opacity = if trace.is_dense() { ".5" } else { "1" };
        boards.push(format!("<g opacity=\"{opacity}\">\n{end}</g>\n{lines}"));
    }
    // Signs have fine detail.
    let scale = if stage.level.board.has_turn_lists() { 1.4 } else { 1.0 };
    let [left, width, height] = [left, size.0, size.1].map(|length| (length as f64 * scale) as i64);
    let across = if width <= MOST_WIDTH_BESIDE { boards.len() } else { 1 };
    let mut panel = Panel::new(heading, across as i64 * (width + CELL) - CELL);
    for row in boards.chunks(across) {
        let placed = row
            .iter()
            .zip(0..)
            .map(|(board, place)| scaled(board, (place * (width + CELL) - left, 0), scale));
        let arrow = (row.len() > 1).then(|| centred("⇒", (width + CELL / 2, height / 2), 28, INK));
        panel.draw(&placed.chain(arrow).collect::<String>(), height);
    }
    panel.explain(&mut atlas);
    if let Some((route, trace)) = route.zip(trace) {
        for note in trace.notes().iter() {
            panel.write(note.split(' '), GREY);
        }
        panel.write(move_list(route).iter().map(String::as_str), GREY);
    }
    panel.finish(&atlas)
}

fn move_list(route: &Route) -> Vec<String> {
    let runs = route.runs().take(MOST_CAPTION_RUNS + 1);
    let mut runs: Vec<String> = runs.map(|(taken, count)| taken.repeated(count)).collect();
    if let Some(last) = runs.get_mut(MOST_CAPTION_RUNS) {
        *last = format!("... {} in all", counted(route.steps.len(), "move"));
    }
    runs
}
