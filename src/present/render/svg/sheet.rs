//! A page of a puzzle book: the rules, the puzzle, and the answer beside it or in stages under it.

use super::canvas::{GREY, INK, centred, scaled, text_width};
use super::figure::{FIGURE_MARGIN, SvgFigure};
use super::geometry::CELL;
use super::painter::Painter;
use super::panel::{PanelHeading, SvgPanel};
use super::point::{Point, Rectangle, Size};
use super::stages::{AnswerStage, DrawnAnswer, puzzle_and_answer};
use super::strip::{CAPTION_SIZE, CaptionedBoard, Strip, shrunk};
use crate::base::diagnostic::counted;
use crate::language::model::Route;
use crate::present::render::wrap::wrap;
use crate::present::scene::{Scene, Stage};

/// A wider board has its answer under it, since two side by side would be shown too small.
const MOST_WIDTH_BESIDE: i64 = 14 * CELL;
/// A board that is wider still is shown only with its answer.
const MOST_WIDTH_IN_A_PAIR: i64 = 32 * CELL;
/// The list of moves under a single picture is cut off after so many runs of one move.
const MOST_CAPTION_RUNS: usize = 120;
/// A board with turn lists is enlarged, because their signs have fine detail.
const SCALE_WITH_SIGNS: f64 = 1.4;
/// Even over a tiny board, a caption has lines of so many characters.
const LEAST_CAPTION_COLUMNS: i64 = 18;

pub fn sheet(stage: &Stage, route: Option<&Route>, heading: PanelHeading) -> SvgPanel {
    let painter = &Painter::new(stage);
    let mut atlas = heading.atlas(painter);
    let Some(route) = route.filter(|route| !route.steps.is_empty()) else {
        let puzzle = SvgFigure::of_board(painter, &atlas.scene(&Scene::start(stage)));
        let mut panel = with_boards(painter, heading, &[&puzzle], 0);
        panel.explain(&mut atlas);
        return panel.finish(&atlas);
    };

    let (puzzle, answer) = puzzle_and_answer(&mut atlas, route);
    let mut boards = Vec::new();
    if painter.bounds().size.width <= MOST_WIDTH_IN_A_PAIR || answer.stages[0].figure.is_none() {
        boards.push(&puzzle);
    }
    let mut small_boards = Vec::new();
    match &answer.stages[..] {
        [AnswerStage { figure: Some(only), .. }] => boards.push(only),
        stages => small_boards.extend(stages.iter().filter_map(captioned)),
    }
    let is_in_stages = !small_boards.is_empty();
    let strip = Strip::new(small_boards);

    let mut panel = with_boards(painter, heading, &boards, strip.width());
    panel.explain(&mut atlas);
    strip.add_to(&mut panel);
    if !is_in_stages {
        write_captions(&mut panel, &answer);
    }
    for paragraph in answer.omission.into_iter().chain([answer.notes.join(" ")]) {
        panel.write(paragraph.split(' '), GREY);
    }
    if answer.stages.len() == 1 {
        panel.write(move_list(route).iter().map(String::as_str), GREY);
    }
    panel.finish(&atlas)
}

/// A panel that begins with the puzzle, its answer, or both, at full size.
fn with_boards(
    painter: &Painter,
    heading: PanelHeading,
    boards: &[&SvgFigure],
    least_width: i64,
) -> SvgPanel {
    let scale = if painter.stage.level.board.has_turn_lists() { SCALE_WITH_SIGNS } else { 1.0 };
    let margin = (FIGURE_MARGIN as f64 * scale) as i64;
    let whole = boards.first().map_or(Size::default(), |board| board.size);
    let whole = Rectangle::at_origin(whole).scaled(scale).size;
    let width = whole.width - 2 * margin;
    let height = whole.height - 2 * margin;
    let across = if width <= MOST_WIDTH_BESIDE { boards.len().max(1) } else { 1 };
    let pitch = width + CELL;
    let widest = across.min(boards.len()) as i64 * pitch - CELL;
    let mut panel = SvgPanel::new(heading, widest.max(least_width));
    for row in boards.chunks(across) {
        let mut markup = String::new();
        for (board, place) in row.iter().zip(0..) {
            markup += &scaled(&board.markup, Point::new(place * pitch - margin, -margin), scale);
        }
        if row.len() > 1 {
            markup += &centred("⇒", Point::new(width + CELL / 2, height / 2), 28, INK);
        }
        panel.draw(&markup, height);
    }
    panel
}

fn captioned(stage: &AnswerStage) -> Option<CaptionedBoard<'_>> {
    let figure = stage.figure.as_ref()?;
    // The number takes the room of a few characters.
    let columns = shrunk(figure).size.width * 10 / text_width("0123456789", CAPTION_SIZE) - 4;
    let lines = wrap(stage.caption.split(' '), "", columns.max(LEAST_CAPTION_COLUMNS) as usize);
    let caption = lines.lines().map(String::from).collect();
    Some(CaptionedBoard { number: stage.number, caption, figure })
}

/// The caption of the only picture, or the steps of an answer that has none.
fn write_captions(panel: &mut SvgPanel, answer: &DrawnAnswer) {
    for AnswerStage { number, caption, .. } in &answer.stages {
        let number = number.map(|number| format!("{number}."));
        panel.write(number.as_deref().into_iter().chain(caption.split(' ')), INK);
    }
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
