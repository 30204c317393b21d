//! What every layer of a picture shares: the scale, the colours and text.
//!
//! The colours are Okabe and Ito's, which colour-blind readers can tell apart, and none carries a
//! meaning that a shape or a label does not.

use unicode_width::UnicodeWidthStr;

use crate::model::{Cell, Level};
use crate::render::style::clean;

/// The side of a cell.
pub const CELL: i64 = 60;

pub const INK: &str = "#24292f";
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

pub fn centre(_level: &Level, cell: Cell) -> (i64, i64) {
    (cell.col * CELL - CELL / 2, cell.row * CELL - CELL / 2)
}

/// Text centred on a point, shrunk to fit a cell.
pub fn label(text: &str, (x, y): (i64, i64), size: i64, colour: &str) -> String {
    let size = size.min(80 / text.width().max(1) as i64).max(4);
    let y = y + size * 36 / 100;
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\" text-anchor=\"middle\">{}</text>",
        escaped(text)
    )
}
