//! A drawing that knows its size, for whatever lays it out.

use super::canvas::{FONT, translated};
use super::painter::Painter;
use super::point::{Point, Rectangle, Size};

/// The room round a board, for thick walls and for marks on its edge.
pub const FIGURE_MARGIN: i64 = 14;
/// A line goes so far beyond a joined edge, and the margin of such a board is so much wider.
pub const OVERSHOOT: f64 = 12.0;

/// Some markup whose top left is on the origin. It may refer to definitions that stand elsewhere.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SvgFigure {
    pub markup: String,
    pub size: Size,
}

impl SvgFigure {
    /// A drawing that takes up a rectangle, with a margin round it.
    pub(super) fn new(markup: &str, bounds: Rectangle, margin: i64) -> Self {
        let Size { width, height } = bounds.size;
        Self {
            markup: translated(markup, Point::new(margin, margin) - bounds.top_left),
            size: Size { width: width + 2 * margin, height: height + 2 * margin },
        }
    }

    /// A drawing of the board and its gauges.
    pub(super) fn of_board(painter: &Painter, markup: &str) -> Self {
        let overshoot = if painter.geometry.topology.wrap.joins_edges() { OVERSHOOT } else { 0.0 };
        Self::new(markup, painter.bounds(), FIGURE_MARGIN + overshoot as i64)
    }

    /// An `svg` element for an HTML document, whose style gives it a size.
    pub fn element(&self) -> String {
        let Size { width, height } = self.size;
        format!("<svg viewBox=\"0 0 {width} {height}\" {FONT}>{}</svg>", self.markup)
    }
}
