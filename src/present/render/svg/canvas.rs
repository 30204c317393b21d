//! What every part of a picture shares: its neutral colours, text, and the plain shapes.
//!
//! A neutral colour comes with a class, by which a page changes it in the dark.

use unicode_width::UnicodeWidthStr;

use super::plan::Point;
use crate::language::model::{Colour, Shape};
use crate::present::render::style::clean;

pub const INK: &str = r##"fill="#24292f" class="ink""##;
pub const INKED: &str = r##"stroke="#24292f" class="inked""##;
pub const GREY: &str = r##"fill="#57606a" class="grey""##;
pub const PLATE: &str = r##"fill="#fff" stroke="#c9c4b8" class="plate""##;
pub const WHITE: &str = r##"fill="#fff""##;
pub const BLACK: &str = r##"fill="#1b1f24""##;
pub const FONT: &str = r#"font-family="'DejaVu Sans', Verdana, sans-serif""#;

/// A user's text as the content of an element or of a quoted attribute.
pub fn escaped(text: &str) -> String {
    clean(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// The fill of text that stands on a colour.
pub fn ink_on(colour: Colour) -> &'static str {
    if colour.is_light() { BLACK } else { WHITE }
}

/// About how wide a text is.
pub fn text_width(text: &str, size: i64) -> i64 {
    text.width() as i64 * size * 58 / 100
}

/// Starting at a point on its base line.
pub fn text(text: &str, (x, y): Point, size: i64, fill: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {fill}>{}</text>\n", escaped(text))
}

/// Centred on a point.
pub fn centred(text: &str, (x, y): Point, size: i64, fill: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let y = y + size * 36 / 100;
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {fill} text-anchor=\"middle\">{}</text>",
        escaped(text)
    )
}

/// Centred, and shrunk to fit a cell.
pub fn label(text: &str, at: Point, size: i64, fill: &str) -> String {
    centred(text, at, size.min(84 / text.width().max(1) as i64).max(4), fill)
}

/// Centred, on a plate that keeps it apart from whatever is behind.
pub fn tag(text: &str, (x, y): Point, size: i64) -> String {
    let width = text_width(text, size) + size * 3 / 4;
    let height = size * 3 / 2;
    let left = x - width / 2;
    let top = y - height / 2;
    let radius = height / 2;
    let plate = format!(
        "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" {PLATE}/>"
    );
    plate + &centred(text, (x, y), size, INK)
}

/// Centred on the origin, and `reach` from there to a side.
pub fn shape(shape: Shape, colour: Colour, reach: i64) -> String {
    let paint = format!("fill=\"{colour}\" stroke=\"{}\" stroke-width=\"2\"", colour.darker());
    let side = 2 * reach;
    let tip = reach * 6 / 5;
    match shape {
        Shape::Disc => format!("<circle r=\"{reach}\" {paint}/>"),
        Shape::Ring => format!(
            "<circle r=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"5\"/>",
            reach - 2
        ),
        Shape::Diamond => format!(
            "<path d=\"M0-{tip}L{tip} 0 0 {tip}-{tip} 0z\" {paint} stroke-linejoin=\"round\"/>"
        ),
        Shape::Square | Shape::Fill | Shape::Line | Shape::Bars => format!(
            "<rect x=\"-{reach}\" y=\"-{reach}\" width=\"{side}\" height=\"{side}\" rx=\"7\" {paint}/>"
        ),
    }
}

/// A curve that bows to its left by a share of its length.
pub struct Bow {
    pub from: (f64, f64),
    pub to: (f64, f64),
    pub bow: f64,
}

impl Bow {
    fn bend(&self) -> (f64, f64) {
        let dx = self.to.0 - self.from.0;
        let dy = self.to.1 - self.from.1;
        (self.from.0 + dx / 2.0 + dy * self.bow, self.from.1 + dy / 2.0 - dx * self.bow)
    }

    pub fn path(&self) -> String {
        let Self { from, to, .. } = self;
        let bend = self.bend();
        format!("M{:.1} {:.1}Q{:.1} {:.1} {:.1} {:.1}", from.0, from.1, bend.0, bend.1, to.0, to.1)
    }

    /// `share` is of the way along it.
    pub fn at(&self, share: f64) -> (f64, f64) {
        let mix =
            |a: (f64, f64), b: (f64, f64)| (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share);
        mix(mix(self.from, self.bend()), mix(self.bend(), self.to))
    }

    /// The path of an arrowhead on it.
    pub fn head(&self, share: f64, size: f64) -> String {
        let (x, y) = self.at(share);
        let ahead = self.at(share + 0.01);
        let length = (ahead.0 - x).hypot(ahead.1 - y).max(f64::EPSILON) / size;
        let ux = (ahead.0 - x) / length;
        let uy = (ahead.1 - y) / length;
        let corner = |along: f64, across: f64| {
            format!("{:.1} {:.1}", x + ux * along - uy * across, y + uy * along + ux * across)
        };
        format!("M{}L{}L{}z", corner(1.2, 0.0), corner(-1.0, 1.0), corner(-1.0, -1.0))
    }
}
