//! Bars and named values, on a shelf under the board. Each keeps its place whatever its value.

use super::art::{Art, Sprite};
use super::canvas::{GREY, INK, INKED, PLATE, centred, ink_on, text_width};
use super::plan::{CELL, Point};
use crate::language::model::{Scalar, Value};
use crate::present::scene::{Bars, Gauge, Stage, value_in_words};

const BAR_HEIGHT: i64 = 4 * CELL;
const BAR_WIDTH: i64 = CELL;
const BAR_PITCH: i64 = 90;
/// Over the bars, for their sizes.
const HEAD: i64 = 10;
/// Under the bars, for their numbers and their name.
const FOOT: i64 = 64;
const GAP: i64 = 14;
/// The least width in which gauges stand side by side.
const ROW: i64 = 6 * CELL;

pub struct Shelf {
    /// By gauge: the middle of its plate, or the foot of its first bar.
    places: Vec<Point>,
    /// Of a plate's text. It grows with the board, which is shown the smaller for it.
    font: i64,
    /// The top left corner and the size of the board and the shelf together.
    pub bounds: [Point; 2],
}

impl Shelf {
    pub fn new(stage: &Stage, board: Point) -> Self {
        let font = (board.0 / 26).max(18);
        let size = |gauge: &Gauge| match &gauge.bars {
            Some(bars) => (bars.count as i64 * BAR_PITCH, HEAD + BAR_HEIGHT + FOOT),
            None => (plate_width(gauge, font), 2 * font),
        };
        let has_bars = stage.gauges.iter().any(|gauge| gauge.bars.is_some());
        let mut rows = Vec::<Vec<(usize, Point)>>::new();
        let room = board.0.max(if has_bars { 4 * ROW } else { ROW });
        let width =
            |row: &[(usize, Point)]| row.iter().map(|(_, size)| size.0 + GAP).sum::<i64>() - GAP;
        for (number, size) in stage.gauges.iter().map(size).enumerate() {
            match rows
                .last_mut()
                .filter(|row| row[0].1.1 == size.1 && width(row) + GAP + size.0 <= room)
            {
                Some(row) => row.push((number, size)),
                None => rows.push(vec![(number, size)]),
            }
        }
        let mut places = vec![(0, 0); stage.gauges.len()];
        let mut bottom = board.1;
        for row in &rows {
            let mut left = (board.0 - width(row)) / 2;
            let top = bottom + GAP;
            for &(number, (across, down)) in row {
                places[number] = match stage.gauges[number].bars {
                    Some(_) => (left + BAR_PITCH / 2, top + HEAD + BAR_HEIGHT),
                    None => (left + across / 2, top + down / 2),
                };
                left = left + across + GAP;
                bottom = top + down;
            }
        }
        let widest = rows.iter().map(|row| width(row)).fold(board.0, i64::max);
        Self { places, font, bounds: [((board.0 - widest) / 2, 0), (widest, bottom)] }
    }

    fn foot(&self, gauge: usize, place: usize) -> Point {
        (self.places[gauge].0 + place as i64 * BAR_PITCH, self.places[gauge].1)
    }

    pub fn bar_points(&self, gauge: usize, place: usize) -> Vec<Point> {
        let (x, y) = self.foot(gauge, place);
        (0..BAR_HEIGHT / CELL)
            .map(|up| (x, y - CELL / 2 - up * CELL))
            .collect()
    }

    pub fn sprites(&self, stage: &Stage, gauge: usize, value: &Value) -> Vec<Sprite> {
        let Some(bars) = &stage.gauges[gauge].bars else {
            return vec![Sprite::new(0, Art::Plate(gauge, value.clone()), self.places[gauge])];
        };
        let bar = |(place, height): (usize, Scalar)| {
            Sprite::new(place, Art::Bar(gauge, place, height.int()), self.foot(gauge, place))
        };
        value.members().take(bars.count).enumerate().map(bar).collect()
    }
}

fn plate_width(gauge: &Gauge, font: i64) -> i64 {
    text_width(&gauge.name, font) + (gauge.width as i64 + 4) * font * 62 / 100
}

pub fn plate(stage: &Stage, shelf: &Shelf, gauge: usize, value: &Value) -> String {
    let gauge = &stage.gauges[gauge];
    let font = shelf.font;
    let width = plate_width(gauge, font);
    let height = 2 * font;
    let colour = stage.colour_of(value).or(gauge.observable.look.colour);
    let (paint, ink) =
        colour.map_or((PLATE.into(), INK), |colour| (format!("fill=\"{colour}\""), ink_on(colour)));
    let left = -width / 2;
    let words = format!("{}: {}", gauge.name, value_in_words(stage.level, value));
    format!(
        "<rect x=\"{left}\" y=\"-{font}\" width=\"{width}\" height=\"{height}\" rx=\"{font}\" {paint}/>"
    ) + &centred(&words, (0, 0), font, ink)
}

fn pixels(bars: &Bars, value: i64) -> i64 {
    bars.length(value, BAR_HEIGHT)
}

pub fn bar(gauge: &Gauge, value: i64) -> String {
    let Some(bars) = &gauge.bars else { return String::new() };
    let height = pixels(bars, value);
    let half = BAR_WIDTH / 2;
    format!("<path d=\"M-{half} 0v-{height}h{BAR_WIDTH}V0z\" fill=\"{}\"/>", bars.colour)
        + &centred(&value.to_string(), (0, 20), 22, INK)
}

/// The first list that never changes is drawn as vessels, and any other as lines across them.
pub fn frames(stage: &Stage, shelf: &Shelf) -> String {
    let mut markup = String::new();
    let half = BAR_WIDTH / 2;
    for (number, gauge) in stage.gauges.iter().enumerate() {
        let Some(bars) = &gauge.bars else { continue };
        for place in 0..bars.count {
            let (x, y) = shelf.foot(number, place);
            let height = bars.vessels().map_or(0, |vessel| pixels(bars, vessel.heights[place]));
            markup += &format!(
                "<path d=\"M{} {}v{height}h{BAR_WIDTH}v-{height}\" fill=\"none\" {INKED} stroke-width=\"3\" stroke-linejoin=\"round\"/>",
                x - half,
                y - height
            );
            markup.extend(bars.vessels().map(|vessel| {
                centred(&vessel.heights[place].to_string(), (x, y - height - 10), 14, GREY)
            }));
            for frame in bars.aims().iter().filter(|frame| frame.heights[place] > 0) {
                let level = y - pixels(bars, frame.heights[place]);
                let colour = frame.colour.unwrap_or(crate::present::scene::GOAL);
                markup += &format!(
                    "<path d=\"M{} {level}h{}\" stroke=\"{colour}\" stroke-width=\"4\" stroke-dasharray=\"8 5\"/>",
                    x - half - 8,
                    BAR_WIDTH + 16
                );
            }
        }
        let aims = bars.aims().iter().map(|frame| format!("; dashed: {}", frame.name));
        let (x, y) = shelf.foot(number, 0);
        markup += &centred(
            &(gauge.name.clone() + &aims.collect::<String>()),
            (x + (bars.count as i64 - 1) * BAR_PITCH / 2, y + 50),
            22,
            GREY,
        );
    }
    markup
}
