//! Bars and named values, in rows under the board. Each keeps its place whatever its value.

use super::canvas::{GREY, INK, INKED, PLATE, centred, ink_on, text_width};
use super::geometry::CELL;
use super::point::{Point, Rectangle, Size};
use super::sprite::{Art, Sprite};
use crate::language::model::Value;
use crate::present::scene::{Bars, GOAL, Gauge, Stage, value_in_words};

const BAR_HEIGHT: i64 = 4 * CELL;
const BAR_WIDTH: i64 = CELL;
/// From the middle of one bar to that of the next.
const BAR_PITCH: i64 = 90;
/// The room over the bars, for the sizes of their vessels.
const ABOVE_BARS: i64 = 10;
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
    /// For each gauge, the middle of its plate, or the foot of its first bar.
    places: Vec<Point>,
    /// The size of a plate's text.
    font: i64,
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
        let mut whole = board;
        for row in rows(stage, board.width, font) {
            // Each row is centred under the board.
            let mut left = (board.width - row.size.width) / 2;
            let top = whole.height + GAP;
            for width in row.widths {
                let place = match stage.gauges[places.len()].bars {
                    Some(_) => Point::new(left + BAR_PITCH / 2, top + ABOVE_BARS + BAR_HEIGHT),
                    None => Point::new(left + width / 2, top + row.size.height / 2),
                };
                places.push(place);
                left += width + GAP;
            }
            whole.width = whole.width.max(row.size.width);
            whole.height = top + row.size.height;
        }
        let top_left = Point::new((board.width - whole.width) / 2, 0);
        Self { places, font, bounds: Rectangle { top_left, size: whole } }
    }

    /// The middle of a bar's lower edge.
    fn foot(&self, gauge: usize, place: usize) -> Point {
        self.places[gauge] + Point::new(place as i64 * BAR_PITCH, 0)
    }

    /// The middles of the squares of one cell's size that a full bar takes up, from the bottom.
    pub fn bar_points(&self, gauge: usize, place: usize) -> Vec<Point> {
        let foot = self.foot(gauge, place);
        let square = |number| foot - Point::new(0, CELL / 2 + number * CELL);
        (0..BAR_HEIGHT / CELL).map(square).collect()
    }

    /// The track of a gauge that has this value.
    pub fn sprites(&self, stage: &Stage, gauge: usize, value: &Value) -> Vec<Sprite> {
        let Some(bars) = &stage.gauges[gauge].bars else {
            let plate = Art::Plate { gauge, value: value.clone() };
            return vec![Sprite::new(0, plate, self.places[gauge])];
        };
        let mut sprites = Vec::new();
        for (place, member) in value.members().take(bars.count).enumerate() {
            let bar = Art::Bar { gauge, place, height: member.int() };
            sprites.push(Sprite::new(place, bar, self.foot(gauge, place)));
        }
        sprites
    }
}

/// Fills rows with the gauges, in their order.
fn rows(stage: &Stage, board_width: i64, font: i64) -> Vec<GaugeRow> {
    let has_bars = stage.gauges.iter().any(|gauge| gauge.bars.is_some());
    let room = board_width.max(if has_bars { ROW_WIDTH_WITH_BARS } else { ROW_WIDTH });
    let mut rows: Vec<GaugeRow> = Vec::new();
    for gauge in &stage.gauges {
        let size = match &gauge.bars {
            Some(bars) => Size {
                width: bars.count as i64 * BAR_PITCH,
                height: ABOVE_BARS + BAR_HEIGHT + BELOW_BARS,
            },
            None => plate_size(gauge, font),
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
fn plate_size(gauge: &Gauge, font: i64) -> Size {
    let rest = (gauge.width as i64 + 4) * font * 62 / 100;
    Size { width: text_width(&gauge.name, font) + rest, height: 2 * font }
}

/// A gauge's name and value on a plate, centred on the origin.
pub fn plate(stage: &Stage, layout: &GaugeLayout, gauge: usize, value: &Value) -> String {
    let gauge = &stage.gauges[gauge];
    let font = layout.font;
    let Size { width, height } = plate_size(gauge, font);
    let left = -width / 2;
    let colour = stage.colour_of(value).or(gauge.observable.look.colour);
    let paint = colour.map_or(PLATE.into(), |colour| format!("fill=\"{colour}\""));
    let plate = format!(
        "<rect x=\"{left}\" y=\"-{font}\" width=\"{width}\" height=\"{height}\" rx=\"{font}\" {paint}/>"
    );
    let words = format!("{}: {}", gauge.name, value_in_words(stage.level, value));
    plate + &centred(&words, Point::ORIGIN, font, colour.map_or(INK, ink_on))
}

/// A bar with its foot on the origin, and its number under it.
pub fn bar(gauge: &Gauge, value: i64) -> String {
    let Some(bars) = &gauge.bars else { return String::new() };
    let height = bars.length(value, BAR_HEIGHT);
    let half = BAR_WIDTH / 2;
    format!("<path d=\"M-{half} 0v-{height}h{BAR_WIDTH}V0z\" fill=\"{}\"/>", bars.colour)
        + &centred(&value.to_string(), Point::new(0, 20), 22, INK)
}

/// All that stands round the bars and never changes: vessels, aims and names.
pub fn frames(stage: &Stage, layout: &GaugeLayout) -> String {
    let mut markup = String::new();
    for (number, gauge) in stage.gauges.iter().enumerate() {
        let Some(bars) = &gauge.bars else { continue };
        for place in 0..bars.count {
            markup += &frame(bars, place, layout.foot(number, place));
        }
        let mut caption = gauge.name.clone();
        for aim in bars.aims() {
            caption += &format!("; dashed: {}", aim.name);
        }
        let to_middle = (bars.count as i64 - 1) * BAR_PITCH / 2;
        markup += &centred(&caption, layout.foot(number, 0) + Point::new(to_middle, 50), 22, GREY);
    }
    markup
}

/// The vessel of one bar, or just a base line if it has none; and a dashed line for each aim.
fn frame(bars: &Bars, place: usize, foot: Point) -> String {
    let size = bars.vessels().map(|vessels| vessels.heights[place]);
    let height = size.map_or(0, |size| bars.length(size, BAR_HEIGHT));
    let rim = foot - Point::new(BAR_WIDTH / 2, height);
    let mut markup = format!(
        "<path d=\"M{rim}v{height}h{BAR_WIDTH}v-{height}\" fill=\"none\" {INKED} stroke-width=\"3\" stroke-linejoin=\"round\"/>"
    );
    if let Some(size) = size {
        markup += &centred(&size.to_string(), foot - Point::new(0, height + ABOVE_BARS), 14, GREY);
    }
    for aim in bars.aims().iter().filter(|aim| aim.heights[place] > 0) {
        // The line sticks out a little on both sides.
        let length = BAR_WIDTH + 16;
        let start = foot - Point::new(length / 2, bars.length(aim.heights[place], BAR_HEIGHT));
        let colour = aim.colour.unwrap_or(GOAL);
        markup += &format!(
            "<path d=\"M{start}h{length}\" stroke=\"{colour}\" stroke-width=\"4\" stroke-dasharray=\"8 5\"/>"
        );
    }
    markup
}
