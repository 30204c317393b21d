//! An answer that a reader can follow with a pencil: one picture if the route is plain, and
//! otherwise numbered *stages*, each a board as it stands before some moves, with those moves on it.
//!
//! `sketch` makes points of what the player does in a move. `plan` gathers them into the `line`s of
//! one stage, until `room` finds that a mark would touch another, and `cut` then begins the next.
//! So only what is drawn decides, and nothing here knows a kind of puzzle. `wakes` adds what moves
//! as a result, `marks` writes the markup, and `words` the captions.
//!
//! The type `Stage` is something else: the look of the level, from `scene`.

mod cut;
mod line;
mod marks;
mod plan;
mod room;
mod sketch;
mod wakes;
mod words;

use self::cut::{RouteCut, cut};
use self::marks::marks;
use self::sketch::MoveSketch;
use super::atlas::Atlas;
use super::figure::SvgFigure;
use super::painter::Painter;
use super::point::Size;
use super::series::drawn_together;
use crate::language::model::{Route, State};
use crate::present::play::{NarratedMove, Narrator};
use crate::present::scene::{Scene, Stage};

/// So many boards fill about four pages, and nobody follows more. The rest of a route is left out.
const MOST_STAGES: usize = 120;
/// A huge board has fewer stages, so that they have no more cells than this together.
const MOST_CELLS_IN_STAGES: usize = 1 << 22;
/// A list of steps without pictures ends after so many.
const MOST_LISTED: usize = 500;
/// On paper, a line can be followed through cells of the first size, in millimetres. Numbers and
/// letters need the second to be set in about 6 points.
const CELL_FOR_LINES: f64 = 3.5;
const CELL_FOR_TEXT: f64 = 6.0;

/// A route, drawn.
pub struct DrawnAnswer {
    pub stages: Vec<AnswerStage>,
    /// Sentences that say what its marks mean.
    pub notes: Vec<String>,
    /// A sentence that says which moves are left out, if the route is too long.
    pub omission: Option<String>,
    /// The least width at which a cell should be printed.
    pub least_cell_mm: f64,
}

/// One board of an answer, or one step of a list.
pub struct AnswerStage {
    /// The only picture of an answer has none, nor has that of the end.
    pub number: Option<usize>,
    pub caption: String,
    /// A level with nothing to draw has none. All of one answer have the same size.
    pub figure: Option<SvgFigure>,
}

/// The puzzle's own picture, and its answer. They share what they have in common, in the atlas.
pub fn puzzle_and_answer(atlas: &mut Atlas, route: &Route) -> (SvgFigure, DrawnAnswer) {
    let painter = atlas.painter;
    let stage = painter.stage;
    let narrator = Narrator::new(stage);
    if stage.level.rules.is_boardless && stage.gauges.iter().all(|gauge| gauge.places() == 0) {
        let puzzle = SvgFigure::of_board(painter, &atlas.scene(&Scene::start(stage)));
        return (puzzle, listed(stage, &narrator, route));
    }

    let most = MOST_STAGES.min(MOST_CELLS_IN_STAGES / stage.level.board.topology.area().max(1));
    let cuts: Vec<RouteCut> = cut(painter, &narrator, route).take(most).collect();
    let mut states: Vec<State> = cuts.iter().map(|cut| cut.plan.start.clone()).collect();
    let drawn = cuts.last().map_or(0, |last| last.moves.end);
    let end = stage.end_of(route);
    if cuts.is_empty()
        || drawn < route.steps.len()
        || cuts.len() > 1 && is_worth_showing(stage, &end)
    {
        states.push(end);
    }
    let boards = drawn_together(atlas, &states);

    let mut stages = Vec::new();
    for (index, board) in boards.iter().enumerate() {
        stages.push(match cuts.get(index) {
            Some(cut) => drawn_stage(painter, board, cut, (boards.len() > 1).then_some(index + 1)),
            None => AnswerStage {
                number: None,
                caption: if cuts.is_empty() { "no move is needed" } else { "the end" }.into(),
                figure: Some(SvgFigure::of_board(painter, board)),
            },
        });
    }
    let has_text = |cut: &RouteCut| cut.plan.lines.len() > 1 || !cut.plan.key.is_empty();
    let answer = DrawnAnswer {
        stages,
        notes: words::notes(&cuts),
        omission: omission(drawn, route),
        least_cell_mm: if cuts.iter().any(has_text) { CELL_FOR_TEXT } else { CELL_FOR_LINES },
    };
    (SvgFigure::of_board(painter, &boards[0]), answer)
}

/// The marks of just one move.
pub fn marks_of_move(painter: &Painter, narrated: &NarratedMove) -> String {
    let sketch = MoveSketch::new(painter, narrated);
    marks(&RouteCut::of_move(painter, narrated.before.clone(), sketch))
}

fn drawn_stage(
    painter: &Painter,
    board: &str,
    cut: &RouteCut,
    number: Option<usize>,
) -> AnswerStage {
    let mut markup = board.to_string();
    // The board fades, so that the lines stand out.
    let has_lines = cut.plan.lines.iter().any(|line| line.points.len() > 1);
    if has_lines {
        let Size { width, height } = painter.geometry.size();
        markup += &format!(
            "<path d=\"M-4-4H{}V{}H-4z\" fill=\"#fff\" opacity=\".35\"/>",
            width + 4,
            height + 4
        );
    }
    markup += &marks(cut);

    let figure = Some(SvgFigure::of_board(painter, &markup));
    AnswerStage { number, caption: words::caption(cut, number), figure }
}

/// Whether the end shows more than that the player has come to the tip of the last line.
fn is_worth_showing(stage: &Stage, end: &State) -> bool {
    let Some(avatar) = stage.level.avatar() else { return true };
    let start = stage.world.start();
    let has_moved = |body| body != avatar && start.find(body) != end.find(body);
    (0..stage.level.bodies.len()).any(has_moved) || start.tile_slots() != end.tile_slots()
}

/// The answer of a level that has only variables.
fn listed(stage: &Stage, narrator: &Narrator, route: &Route) -> DrawnAnswer {
    let mut stages = Vec::new();
    for (narrated, number) in narrator.narrate(route).zip(1..=MOST_LISTED) {
        let caption = words::with_changes(stage, &narrated);
        stages.push(AnswerStage { number: Some(number), caption, figure: None });
    }
    let omission = omission(stages.len(), route);
    DrawnAnswer { stages, notes: Vec::new(), omission, least_cell_mm: CELL_FOR_LINES }
}

fn omission(shown: usize, route: &Route) -> Option<String> {
    let rest = shown..route.steps.len();
    let sentence =
        || format!("Not shown: {}. `maze solve --json` lists every move.", words::span(&rest));
    (!rest.is_empty()).then(sentence)
}
