//! Small boards in rows, each under its caption.

use super::canvas::{GREY, INK, scaled, text, text_width};
use super::figure::{FIGURE_MARGIN, SvgFigure};
use super::panel::SvgPanel;
use super::point::{Point, Rectangle};

/// A board is shrunk to about this width, so that five fit in a row.
const BOARD_WIDTH: f64 = 180.0;
/// But a large board's cells stay legible, and a tiny board is not blown up.
const LEAST_SCALE: f64 = 0.45;
const MOST_SCALE: f64 = 0.6;
const ROW_WIDTH: i64 = 980;
const GAP: i64 = 12;
pub const CAPTION_SIZE: i64 = 12;
const LINE_HEIGHT: i64 = CAPTION_SIZE + 3;

pub struct CaptionedBoard<'f> {
    /// It stands in bold before the caption.
    pub number: Option<usize>,
    pub caption: Vec<String>,
    pub figure: &'f SvgFigure,
}

/// Boards of one size, and how they are set.
pub struct Strip<'f> {
    boards: Vec<CaptionedBoard<'f>>,
    pitch: i64,
    across: usize,
}

impl<'f> Strip<'f> {
    pub fn new(boards: Vec<CaptionedBoard<'f>>) -> Self {
        let mut width = 0;
        for board in &boards {
            width = width.max(shrunk(board.figure).size.width);
            for line in &board.caption {
                width = width.max(board.indent() + text_width(line, CAPTION_SIZE));
            }
        }
        let pitch = width + GAP;
        let across = (((ROW_WIDTH + GAP) / pitch) as usize).min(boards.len()).max(1);
        Self { boards, pitch, across }
    }

    pub fn width(&self) -> i64 {
        self.across as i64 * self.pitch - GAP
    }

    pub fn add_to(&self, panel: &mut SvgPanel) {
        for row in self.boards.chunks(self.across) {
            let lines = row.iter().map(|board| board.caption.len()).fold(1, usize::max);
            let top = lines as i64 * LINE_HEIGHT;
            let mut markup = String::new();
            for (board, place) in row.iter().zip(0..) {
                let left = place * self.pitch;
                markup += &board.heading(left);
                let scale = scale(board.figure);
                let margin = (FIGURE_MARGIN as f64 * scale) as i64;
                markup += &scaled(&board.figure.markup, Point::new(left - margin, top), scale);
            }
            panel.draw(&markup, top + shrunk(row[0].figure).size.height - GAP / 2);
        }
    }
}

impl CaptionedBoard<'_> {
    /// The room for the number.
    fn indent(&self) -> i64 {
        self.number
            .map_or(0, |number| text_width(&number.to_string(), CAPTION_SIZE + 5) + 6)
    }

    fn heading(&self, left: i64) -> String {
        let mut markup = String::new();
        if let Some(number) = self.number {
            let bold = format!("font-weight=\"bold\" {INK}");
            markup +=
                &text(&number.to_string(), Point::new(left, CAPTION_SIZE), CAPTION_SIZE + 2, &bold);
        }
        for (line, row) in self.caption.iter().zip(0..) {
            let start = Point::new(left + self.indent(), CAPTION_SIZE + row * LINE_HEIGHT);
            markup += &text(line, start, CAPTION_SIZE, GREY);
        }
        markup
    }
}

/// The room that a figure takes in a strip.
pub fn shrunk(figure: &SvgFigure) -> Rectangle {
    Rectangle::at_origin(figure.size).scaled(scale(figure))
}

fn scale(figure: &SvgFigure) -> f64 {
    (BOARD_WIDTH / figure.size.width as f64).clamp(LEAST_SCALE, MOST_SCALE)
}
