//! Where bars, stacks and named values stand, in rows under the board. Each keeps its place
//! whatever its value.

use super::canvas::text_width;
use super::geometry::CELL;
use super::point::{Point, Rectangle, Size};
use crate::present::scene::{Gauge, GaugeForm, Stage};

pub const BAR_HEIGHT: i64 = 4 * CELL;
/// From the middle of one bar to that of the next.
pub const BAR_PITCH: i64 = 90;
pub const STACK_WIDTH: i64 = 3 * CELL;
const STACK_PITCH: i64 = STACK_WIDTH + 16;
/// The room over the bars, for the sizes of their vessels.
pub const ABOVE_BARS: i64 = 10;
/// The room under the bars, for their numbers and their name.
const BELOW_BARS: i64 = 64;
const GAP: i64 = 14;
/// A row of gauges may be as wide as the board, or as this if the board is narrower.
const ROW_WIDTH: i64 = 6 * CELL;
const ROW_WIDTH_WITH_BARS: i64 = 24 * CELL;
/// A wide board is shown the smaller, so the font of plates grows to a fixed share of its width.
const BOARD_WIDTH_IN_FONTS: i64 = 26;
const SMALLEST_FONT: i64 = 18;

/// Where each gauge of a level stands.
pub struct GaugeLayout {
    /// For each gauge, the middle of its plate, or the foot of its first bar or stack.
    places: Vec<Point>,
    /// For each gauge, the distance from one bar or stack to the next.
    pitches: Vec<i64>,
    /// The size of a plate's text.
    pub font: i64,
    /// The room that the board and the gauges take together.
    pub bounds: Rectangle,
}

/// Gauges of one height that stand side by side.
struct GaugeRow {
    size: Size,
    /// The width of each, in the order of the stage's gauges.
    widths: Vec<i64>,
}

impl GaugeLayout {
    pub fn new(stage: &Stage, board: Size) -> Self {
        let font = (board.width / BOARD_WIDTH_IN_FONTS).max(SMALLEST_FONT);
        let mut places = Vec::new();
        let pitches: Vec<i64> = stage.gauges.iter().map(pitch).collect();
        let mut whole = board;
        for row in rows(stage, board.width, font) {
            // Each row is centred under the board.
            let mut left = (board.width - row.size.width) / 2;
            let top = whole.height + GAP;
            for width in row.widths {
                let place = match pitches[places.len()] {
                    0 => Point::new(left + width / 2, top + row.size.height / 2),
                    pitch => Point::new(left + pitch / 2, top + ABOVE_BARS + BAR_HEIGHT),
                };
                places.push(place);
                left += width + GAP;
            }
            whole.width = whole.width.max(row.size.width);
            whole.height = top + row.size.height;
        }
        let top_left = Point::new((board.width - whole.width) / 2, 0);
        Self { places, pitches, font, bounds: Rectangle { top_left, size: whole } }
    }

    /// The middle of the lower edge of a bar or a stack.
    pub fn foot(&self, gauge: usize, place: usize) -> Point {
        self.places[gauge] + Point::new(place as i64 * self.pitches[gauge], 0)
    }

    /// Where a gauge's plate stands. It may stand in for bars or stacks, and then lies amid them.
    pub fn middle(&self, stage: &Stage, gauge: usize) -> Point {
        let Some(last) = stage.gauges[gauge].places().checked_sub(1) else {
            return self.places[gauge];
        };
        self.places[gauge] + Point::new(last as i64 * self.pitches[gauge] / 2, -BAR_HEIGHT / 2)
    }

    /// The middles of the squares of one cell's size that a full bar or stack takes up. The first is
    /// right over its foot.
    pub fn bar_points(&self, gauge: usize, place: usize) -> Vec<Point> {
        let foot = self.foot(gauge, place);
        let columns: &[i64] =
            if self.pitches[gauge] == STACK_PITCH { &[0, -CELL, CELL] } else { &[0] };
        let column =
            |x| (0..BAR_HEIGHT / CELL).map(move |row| foot - Point::new(x, CELL / 2 + row * CELL));
        columns.iter().copied().flat_map(column).collect()
    }
}

/// It is 0 for a plate.
fn pitch(gauge: &Gauge) -> i64 {
    match gauge.form {
        GaugeForm::Words => 0,
        GaugeForm::Bars(_) => BAR_PITCH,
        GaugeForm::Stacks(_) => STACK_PITCH,
    }
}

/// Fills rows with the gauges, in their order.
fn rows(stage: &Stage, board_width: i64, font: i64) -> Vec<GaugeRow> {
    let has_bars = stage.gauges.iter().any(|gauge| gauge.places() > 0);
    let room = board_width.max(if has_bars { ROW_WIDTH_WITH_BARS } else { ROW_WIDTH });
    let mut rows: Vec<GaugeRow> = Vec::new();
    for gauge in &stage.gauges {
        let size = match gauge.form {
            GaugeForm::Words => plate_size(gauge, font),
            GaugeForm::Bars(_) | GaugeForm::Stacks(_) => Size {
                width: gauge.places() as i64 * pitch(gauge),
                height: ABOVE_BARS + BAR_HEIGHT + BELOW_BARS,
            },
        };
        if let Some(row) = rows.last_mut()
            && row.size.height == size.height
            && row.size.width + GAP + size.width <= room
        {
            row.size.width += GAP + size.width;
            row.widths.push(size.width);
        } else {
            rows.push(GaugeRow { size, widths: vec![size.width] });
        }
    }
    rows
}

/// Beside the name and the value, there are four characters for the colon and the round ends. They
/// are reckoned a little wider than most, since values are often digits.
pub fn plate_size(gauge: &Gauge, font: i64) -> Size {
    let rest = (gauge.width as i64 + 4) * font * 62 / 100;
    let name = text_width(&gauge.name, font);
    if gauge.height == 1 {
        return Size { width: name + rest, height: 2 * font };
    }
    // Several lines have the name over them.
    Size {
        width: rest.max(name + 2 * font),
        height: 2 * font + gauge.height as i64 * line_height(font),
    }
}

pub fn line_height(font: i64) -> i64 {
    font * 4 / 3
}
