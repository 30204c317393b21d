//! The line over a puzzle or an answer.

use super::paper::{line_count, text_length};
use crate::present::render::svg::escaped;

// These lengths are those of the style sheet, in millimetres.
const LINE: f64 = 6.0;
const GAP_BELOW: f64 = 3.5;
const NUMBER_WIDTH: f64 = 14.0;
/// A name is bold, and a little larger than other text.
const NAME_SCALE: f64 = 1.25;

pub struct PuzzleHeading {
    pub number: usize,
    pub name: String,
    pub cost: String,
}

impl PuzzleHeading {
    /// About how wide it is on one line.
    pub fn length(&self) -> f64 {
        NUMBER_WIDTH + text_length(&self.name) * NAME_SCALE + text_length(&self.cost)
    }

    /// About how tall it is in a column of this width.
    pub fn height(&self, width: f64) -> f64 {
        let name_room = (width - NUMBER_WIDTH - text_length(&self.cost)).max(width / 4.0);
        line_count(&self.name, name_room / NAME_SCALE).max(1.0) * LINE + GAP_BELOW
    }

    pub fn markup(&self) -> String {
        format!(
            "<h3><span class=\"number\">{}</span> <span class=\"name\">{}</span> \
             <span class=\"cost\">{}</span></h3>\n",
            self.number,
            escaped(&self.name),
            self.cost
        )
    }
}
