//! The back of a booklet: each answer as a run of small boards, which flow from page to page.

use super::heading::PuzzleHeading;
use super::paper::{PAGE_WIDTH, PaperSize, elements, sized, text_length};
use super::puzzle::BookletPuzzle;
use crate::language::model::number_in;
use crate::present::render::svg::{AnswerStage, DrawnAnswer, escaped};

/// The style sheet leaves this much to the right of each board, and of each answer.
const GAP: f64 = 4.0;
/// Short answers share a line. Each takes a whole number of these columns, so that they align.
const COLUMN_PITCH: f64 = (PAGE_WIDTH + GAP) / 6.0;
const LEAST_COLUMNS: f64 = 2.0;
const MOST_COLUMNS: f64 = 4.0;

/// The room for one board, which leaves enough of a page for the headings and a caption.
const MOST_BOARD: PaperSize = PaperSize { width: PAGE_WIDTH, height: 190.0 };
/// A board of few cells is enlarged towards this size, up to the greatest size of a cell.
const SMALL_BOARD: PaperSize = PaperSize { width: 33.0, height: 33.0 };
const MOST_CELL: f64 = 8.0;
/// Any other may grow to so many times its least size.
const GROWTH: f64 = 1.25;
/// A stage is made wide enough for its caption to take about so many lines.
const CAPTION_LINES: f64 = 3.0;
const LEAST_STAGE_WIDTH: f64 = 22.0;
/// An answer no taller than this is not parted by a page break. To keep a taller one whole would
/// leave too much of a page blank.
const MOST_UNBROKEN_HEIGHT: f64 = 85.0;
/// A browser rounds lengths, and that must not push the last board of a line onto the next.
const SLACK: f64 = 0.2;

pub fn answers(puzzles: &[BookletPuzzle]) -> String {
    let mut notes = Vec::new();
    let mut flow = String::new();
    for (puzzle, number) in puzzles.iter().zip(1..) {
        for note in &puzzle.answer.notes {
            number_in(&mut notes, note.as_str());
        }
        flow += &answer(&puzzle.answer, &puzzle.answer_heading(number));
    }
    format!(
        "<section class=\"answers\">\n<h2>Answers</h2>\n<p class=\"key\">{}</p>\n\
         <div class=\"flow\">{flow}</div>\n</section>\n",
        escaped(&notes.join(" "))
    )
}

/// No blank stands between the elements that share a line, since it would take room.
fn answer(answer: &DrawnAnswer, heading: &PuzzleHeading) -> String {
    let mut attributes = String::from("class=\"answer\"");
    let mut body = heading.markup();
    if let Some(layout) = AnswerLayout::of(answer) {
        attributes = layout.attributes(answer.stages.len(), heading);
        let stages: String = answer.stages.iter().map(|stage| layout.markup(stage)).collect();
        body += &format!("<div class=\"stages\">{stages}</div>\n");
    } else {
        let steps = elements("li", answer.stages.iter().map(|stage| &stage.caption));
        body += &format!("<ol>\n{steps}</ol>\n");
    }
    body += &elements("p", &answer.omission);
    format!("<article {attributes}>\n{body}</article>")
}

/// How the boards of one answer are set.
struct AnswerLayout {
    cell: f64,
    /// The room for a board and its caption.
    size: PaperSize,
    /// How many stand in a line.
    across: usize,
}

impl AnswerLayout {
    /// It is `None` for an answer that has only words.
    fn of(answer: &DrawnAnswer) -> Option<Self> {
        let unit = PaperSize::of(answer.stages.first()?.figure.as_ref()?, 1.0);
        let most_cell = unit.factor_to_fill(MOST_BOARD);
        let least_cell = answer.least_cell_mm.min(most_cell);
        let captions = answer.stages.iter().map(|stage| text_length(&stage.caption));
        let for_captions = captions.fold(0.0, f64::max) / CAPTION_LINES;
        let least_width = for_captions.clamp(LEAST_STAGE_WIDTH, PAGE_WIDTH);

        // The boards take the fewest lines, and then grow into the room that those leave.
        let count = answer.stages.len();
        let pitch = (unit.width * least_cell).max(least_width) + GAP;
        let most_across = (((PAGE_WIDTH + GAP) / pitch) as usize).max(1);
        let lines = count.div_ceil(most_across);
        let across = count.div_ceil(lines);
        let room = (PAGE_WIDTH + GAP) / across as f64 - GAP - SLACK;
        let ample_cell = unit
            .factor_to_fill(SMALL_BOARD)
            .min(MOST_CELL)
            .max(least_cell * GROWTH);
        let cell = (room / unit.width).min(ample_cell).min(most_cell);
        let width = if lines > 1 { room } else { (unit.width * cell).max(least_width).min(room) };
        Some(Self { cell, size: PaperSize { width, height: unit.height * cell }, across })
    }

    /// The class and the style of the element that holds so many stages.
    fn attributes(&self, stages: usize, heading: &PuzzleHeading) -> String {
        let needed = stages as f64 * (self.size.width + GAP + SLACK);
        let columns = (needed.max(heading.length() + GAP) / COLUMN_PITCH)
            .ceil()
            .max(LEAST_COLUMNS);
        if stages == self.across && columns <= MOST_COLUMNS {
            let width = columns * COLUMN_PITCH - GAP - SLACK / 2.0;
            return format!("class=\"answer narrow\" style=\"width:{width:.1}mm\"");
        }
        let height = stages.div_ceil(self.across) as f64 * self.size.height;
        let class = if height <= MOST_UNBROKEN_HEIGHT { "answer short" } else { "answer" };
        format!("class=\"{class}\"")
    }

    fn markup(&self, stage: &AnswerStage) -> String {
        let board = stage
            .figure
            .as_ref()
            .map_or(String::new(), |figure| sized(figure, self.cell));
        let number = stage
            .number
            .map_or(String::new(), |number| format!("<b>{number}.</b> "));
        format!(
            "<figure style=\"width:{:.1}mm\">{board}<figcaption>{number}{}</figcaption></figure>",
            self.size.width,
            escaped(&stage.caption)
        )
    }
}
