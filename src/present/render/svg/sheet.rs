//! A page of a puzzle book: the rules, the puzzle, and beside it the answer.

use super::canvas::{GREY, INK, centred, scaled};
use super::geometry::CELL;
use super::painter::Painter;
use super::panel::{PanelHeading, SvgPanel};
use super::point::{Point, Rectangle};
use super::route::RouteDrawing;
use crate::base::diagnostic::counted;
use crate::language::model::Route;
use crate::present::scene::{Scene, Stage};

/// A wider board has its answer under it, since two side by side would be shown too small.
const MOST_WIDTH_BESIDE: i64 = 14 * CELL;
/// A board that is wider still is shown only once, with its answer.
const MOST_WIDTH_IN_A_PAIR: i64 = 32 * CELL;
/// The list of moves is cut off after so many runs of one move, so that it stays a caption.
const MOST_CAPTION_RUNS: usize = 120;
/// A board with turn lists is enlarged, because their signs have fine detail.
const SCALE_WITH_SIGNS: f64 = 1.4;

pub fn sheet(stage: &Stage, route: Option<&Route>, heading: PanelHeading) -> SvgPanel {
    let painter = &Painter::new(stage);
    let mut atlas = heading.atlas(painter);
    let route = route.filter(|route| !route.steps.is_empty());

    let mut boards = Vec::new();
    if route.is_none() || painter.bounds().size.width <= MOST_WIDTH_IN_A_PAIR {
        boards.push(atlas.scene(&Scene::start(stage)));
    }
    let mut notes = Vec::new();
    if let Some(route) = route {
        let drawing = RouteDrawing::new(stage, route);
        let end = atlas.scene(&Scene::new(stage, &stage.end_of(route)));
        // The board fades, so that lines over it can be followed.
        let opacity = if drawing.has_lines() { ".5" } else { "1" };
        boards.push(format!("<g opacity=\"{opacity}\">\n{end}</g>\n{}", drawing.draw()));
        notes = drawing.notes();
    }

    let scale = if stage.level.board.has_turn_lists() { SCALE_WITH_SIGNS } else { 1.0 };
    let Rectangle { top_left, size } = painter.bounds().scaled(scale);
    let across = if size.width <= MOST_WIDTH_BESIDE { boards.len() } else { 1 };
    let pitch = size.width + CELL;
    let mut panel = SvgPanel::new(heading, across as i64 * pitch - CELL);
    for row in boards.chunks(across) {
        let mut markup = String::new();
        for (board, place) in row.iter().zip(0..) {
            markup += &scaled(board, Point::new(place * pitch, 0) - top_left, scale);
        }
        if row.len() > 1 {
            markup += &centred("⇒", Point::new(size.width + CELL / 2, size.height / 2), 28, INK);
        }
        panel.draw(&markup, size.height);
    }

    panel.explain(&mut atlas);
    if !notes.is_empty() {
        panel.write(notes.join(" ").split(' '), GREY);
    }
    if let Some(route) = route {
        panel.write(move_list(route).iter().map(String::as_str), GREY);
    }
    panel.finish(&atlas)
}

fn move_list(route: &Route) -> Vec<String> {
    let mut runs = Vec::new();
    for (taken, count) in route.runs() {
        if runs.len() == MOST_CAPTION_RUNS {
            runs.push(format!("... {} in all", counted(route.steps.len(), "move")));
            break;
        }
        runs.push(taken.repeated(count));
    }
    runs
}
