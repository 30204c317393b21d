//! Bars and named values.

use super::canvas::{GREY, INK, INKED, PLATE, centred, ink_on};
use super::gauge_layout::{
    ABOVE_BARS, BAR_HEIGHT, BAR_PITCH, GaugeLayout, line_height, plate_size,
};
use super::geometry::CELL;
use super::point::{Point, Size};
use super::stacks;
use super::stamp::{Art, Stamp};
use crate::language::model::Colour;
use crate::present::scene::{Bars, GOAL, Gauge, GaugeForm, Readout, Stage};

const BAR_WIDTH: i64 = CELL;

/// The track of a gauge that shows this.
pub fn stamps(stage: &Stage, layout: &GaugeLayout, gauge: usize, readout: &Readout) -> Vec<Stamp> {
    match (readout, &stage.gauges[gauge].form) {
        (Readout::Hidden, _) => Vec::new(),
        (Readout::Words { lines, colour }, _) => {
            let plate = Art::Plate { gauge, lines: lines.clone(), colour: *colour };
            vec![Stamp::new(0, plate, layout.middle(stage, gauge))]
        }
        (Readout::Piles { piles, colour }, GaugeForm::Stacks(form)) => {
            stacks::stamps(layout, gauge, form, piles, *colour)
        }
        (Readout::Piles { piles, colour }, _) => {
            let mut stamps = Vec::new();
            for (place, &height) in piles.iter().flatten().enumerate() {
                let bar = Art::Bar { gauge, place, height, colour: *colour };
                stamps.push(Stamp::new(place, bar, layout.foot(gauge, place)));
            }
            stamps
        }
    }
}

/// A gauge's name and value on a plate, centred on the origin.
pub fn plate(gauge: &Gauge, font: i64, lines: &[String], colour: Option<Colour>) -> String {
    let Size { width, height } = plate_size(gauge, font);
    let left = -width / 2;
    let top = -height / 2;
    let paint = colour.map_or(PLATE.into(), |colour| format!("fill=\"{colour}\""));
    let mut markup = format!(
        "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"{font}\" {paint}/>"
    );
    let ink = colour.map_or(INK, ink_on);
    if gauge.height == 1 {
        return markup
            + &centred(&format!("{}: {}", gauge.name, lines[0]), Point::ORIGIN, font, ink);
    }
    let heading = format!("{}:", gauge.name);
    for (line, row) in [&heading].into_iter().chain(lines).zip(0..) {
        markup += &centred(line, Point::new(0, top + font + row * line_height(font)), font, ink);
    }
    markup
}

/// A bar with its foot on the origin, and its number under it.
pub fn bar(gauge: &Gauge, value: i64, colour: Colour) -> String {
    let GaugeForm::Bars(bars) = &gauge.form else { return String::new() };
    let height = bars.length(value, BAR_HEIGHT);
    let half = BAR_WIDTH / 2;
    format!("<path d=\"M-{half} 0v-{height}h{BAR_WIDTH}V0z\" fill=\"{colour}\"/>")
        + &centred(&value.to_string(), Point::new(0, 20), 22, INK)
}

/// All that stands round the bars and never changes: vessels, aims and names.
pub fn frames(stage: &Stage, layout: &GaugeLayout) -> String {
    let mut markup = String::new();
    for (number, gauge) in stage.gauges.iter().enumerate() {
        let GaugeForm::Bars(bars) = &gauge.form else { continue };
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
