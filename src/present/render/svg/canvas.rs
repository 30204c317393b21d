//! What every part of a picture shares: its neutral colours, text, and the plain shapes.
//!
//! A neutral colour comes with a class, by which a page changes it in the dark.

use unicode_width::UnicodeWidthStr;

use super::point::Point;
use crate::language::model::{Colour, Shape};
use crate::present::render::style::clean;

// Each of these is a list of attributes.
pub const INK: &str = r##"fill="#24292f" class="ink""##;
pub const INKED: &str = r##"stroke="#24292f" class="inked""##;
pub const GREY: &str = r##"fill="#57606a" class="grey""##;
pub const PLATE: &str = r##"fill="#fff" stroke="#c9c4b8" class="plate""##;
pub const WHITE: &str = r##"fill="#fff""##;
pub const BLACK: &str = r##"fill="#1b1f24""##;
pub const FONT: &str = r#"font-family="'DejaVu Sans', Verdana, sans-serif""#;

/// The viewer chooses the font, so text cannot be measured. These estimate the width of a character
/// and the drop from its middle to its base line, in hundredths of the font's size.
const CHARACTER_WIDTH: i64 = 58;
const BASE_LINE_DROP: i64 = 36;
/// A label fits a cell if its characters times its font's size come to no more than this.
const LABEL_ROOM: i64 = 84;
pub const SMALLEST_FONT: i64 = 4;
/// A colour of less brightness is lost on a dark page's floor, unless it gets a light edge there.
pub const SOMBRE: u32 = 60;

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
    text.width() as i64 * size * CHARACTER_WIDTH / 100
}

/// Text that starts at a point on its base line.
pub fn text(text: &str, start: Point, size: i64, fill: &str) -> String {
    let Point { x, y } = start;
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {fill}>{}</text>\n", escaped(text))
}

/// Text that is centred on a point.
pub fn centred(text: &str, centre: Point, size: i64, fill: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let x = centre.x;
    let y = centre.y + size * BASE_LINE_DROP / 100;
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {fill} text-anchor=\"middle\">{}</text>",
        escaped(text)
    )
}

/// Centred text that is shrunk to fit a cell.
pub fn label(text: &str, centre: Point, size: i64, fill: &str) -> String {
    let fitting = LABEL_ROOM / text.width().max(1) as i64;
    centred(text, centre, size.min(fitting).max(SMALLEST_FONT), fill)
}

/// Centred text on a plate that keeps it apart from whatever is behind.
pub fn tag(text: &str, centre: Point, size: i64) -> String {
    let width = text_width(text, size) + size * 3 / 4;
    let height = size * 3 / 2;
    let left = centre.x - width / 2;
    let top = centre.y - height / 2;
    let radius = height / 2;
    let plate = format!(
        "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" {PLATE}/>"
    );
    plate + &centred(text, centre, size, INK)
}

/// The attributes of a shape of one colour, which has a darker edge.
pub fn solid_paint(colour: Colour) -> String {
    let class = if colour.brightness() < SOMBRE { " class=\"sombre\"" } else { "" };
    format!("fill=\"{colour}\" stroke=\"{}\" stroke-width=\"2\"{class}", colour.darker())
}

/// Markup whose neutral colours are to stay as they are on a dark page.
pub fn daylit(markup: String) -> String {
    if markup.contains("class=") { format!("<g class=\"daylit\">{markup}</g>") } else { markup }
}

/// A shape that is centred on the origin, and `reach` from there to a side.
pub fn shape(shape: Shape, colour: Colour, reach: i64) -> String {
    let paint = solid_paint(colour);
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
        Shape::Square | Shape::Fill | Shape::Line | Shape::Bars | Shape::Stacks | Shape::Joints => {
            format!(
                "<rect x=\"-{reach}\" y=\"-{reach}\" width=\"{side}\" height=\"{side}\" rx=\"7\" {paint}/>"
            )
        }
    }
}

/// A small drawing, moved by an offset.
pub fn translated(markup: &str, offset: Point) -> String {
    format!("<g transform=\"translate({offset})\">{markup}</g>")
}

/// A whole board, scaled about the origin and then moved by an offset.
pub fn scaled(markup: &str, offset: Point, scale: f64) -> String {
    format!("<g transform=\"translate({offset}) scale({scale:.3})\">\n{markup}</g>\n")
}
