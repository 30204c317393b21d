//! What every layer of a picture shares: the colours and text.
//!
//! The colours are Okabe and Ito's, which colour-blind readers can tell apart, and none carries a
//! meaning that a shape or a label does not.

use unicode_width::UnicodeWidthStr;

use super::plan::Point;
use crate::render::style::clean;

pub const INK: &str = "#24292f";
pub const GREY: &str = "#57606a";
pub const BLUE: &str = "#0072b2";
pub const ORANGE: &str = "#e69f00";
pub const GREEN: &str = "#009e73";
pub const VERMILION: &str = "#d55e00";
pub const PURPLE: &str = "#cc79a7";

/// A user's text as the content of an element or of a quoted attribute.
pub fn escaped(text: &str) -> String {
    clean(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// A line with an arrowhead half way, which bows to its left by a share of its length.
pub fn arrow((x0, y0): (f64, f64), (x1, y1): (f64, f64), bow: f64) -> [String; 2] {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let length = dx.hypot(dy);
    let (ux, uy) = (dx / length, dy / length);
    let (bend_x, bend_y) = (x0 + dx / 2.0 + dy * bow, y0 + dy / 2.0 - dx * bow);
    let (x, y) = (x0 + dx / 2.0 + dy * bow / 2.0, y0 + dy / 2.0 - dx * bow / 2.0);
    let corner = |along: f64, across: f64| {
        format!("{:.1} {:.1}", x + ux * along - uy * across, y + uy * along + ux * across)
    };
    [
        format!("M{x0:.1} {y0:.1}Q{bend_x:.1} {bend_y:.1} {x1:.1} {y1:.1}"),
        format!("M{}L{}L{}z", corner(6.0, 0.0), corner(-5.0, 5.0), corner(-5.0, -5.0)),
    ]
}

/// Text centred on a point, shrunk to fit a cell.
pub fn label(text: &str, (x, y): Point, size: i64, colour: &str) -> String {
    let size = size.min(80 / text.width().max(1) as i64).max(4);
    let y = y + size * 36 / 100;
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\" text-anchor=\"middle\">{}</text>",
        escaped(text)
    )
}
