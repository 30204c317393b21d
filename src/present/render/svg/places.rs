//! The named places of a graph of links. Each is a plate that is as wide as its name needs.

use unicode_width::UnicodeWidthChar;

use super::canvas::{BLACK, INK, PLATE, SMALLEST_FONT, centred, ink_on, solid_paint};
use super::point::Point;
use crate::language::model::Shape;
use crate::present::scene::{Stage, TileFigure};

const FONT_SIZE: i64 = 15;
/// Two lines of this size fit on a plate.
const FONT_SIZE_OF_TWO_LINES: i64 = 13;
/// The widest plate leaves most of the next cell to a link. The narrower one keeps to its own cell.
const MOST_WIDTH: i64 = 76;
const MOST_WIDTH_IN_A_CROWD: i64 = 58;
const HEIGHT: i64 = 40;
/// The room on each side of a name.
const PADDING: i64 = 6;

/// The plate of a tile with its name on it, unless the tile is no named place.
pub fn place(stage: &Stage, figure: &TileFigure) -> Option<String> {
    let name = figure.label.as_str();
    let is_named =
        !stage.arrows.is_empty() && name.chars().filter(|c| c.is_alphanumeric()).count() > 2;
    if !is_named || figure.sprite.is_some() || figure.is_barred {
        return None;
    }
    let most_width = if stage.scenery.is_crowded { MOST_WIDTH_IN_A_CROWD } else { MOST_WIDTH };
    let room = most_width - 2 * PADDING;
    let lines = lines_of(name, room);
    let extent = lines.iter().map(|line| extent(line)).max()?;
    let largest = if lines.len() > 1 { FONT_SIZE_OF_TWO_LINES } else { FONT_SIZE };
    let size = (100 * room / extent).clamp(SMALLEST_FONT, largest);
    let width = (extent * size / 100 + 2 * PADDING).max(HEIGHT);

    let shape = figure.emblem.map(|emblem| emblem.shape);
    let radius = if shape == Some(Shape::Square) { 7 } else { HEIGHT / 2 - 4 };
    let paint = match figure.emblem {
        None => PLATE.into(),
        Some(ring) if ring.shape == Shape::Ring => {
            format!("fill=\"#fff\" stroke=\"{}\" stroke-width=\"4\"", ring.colour)
        }
        Some(emblem) => solid_paint(emblem.colour),
    };
    let ink = match figure.emblem {
        None => INK,
        Some(ring) if ring.shape == Shape::Ring => BLACK,
        Some(emblem) => ink_on(emblem.colour),
    };
    let mut markup = format!(
        "<rect x=\"-{}\" y=\"-{}\" width=\"{width}\" height=\"{HEIGHT}\" rx=\"{radius}\" {paint}/>",
        width / 2,
        HEIGHT / 2
    );
    let top = -(lines.len() as i64 - 1) * size / 2;
    for (line, row) in lines.iter().zip(0..) {
        markup += &centred(line, Point::new(0, top + row * size), size, ink);
    }
    Some(markup)
}

/// A name that is too long for one line is broken between the two words that are nearest its middle.
fn lines_of(name: &str, room: i64) -> Vec<&str> {
    let is_too_long = extent(name) * FONT_SIZE_OF_TWO_LINES > 100 * room;
    let breaks = name.match_indices([' ', '_', '-']).map(|(index, _)| index + 1);
    match breaks.min_by_key(|index| index.abs_diff(name.len() / 2)) {
        Some(index) if is_too_long => vec![name[..index].trim_end(), &name[index..]],
        _ => vec![name],
    }
}

/// The width of a text, in hundredths of the font's size. It is reckoned for DejaVu Sans and Verdana,
/// which are as wide as common fonts get.
fn extent(text: &str) -> i64 {
    let of_char = |char: char| match char {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | '\'' => 34,
        'f' | 'r' | 't' | '-' => 43,
        'm' | 'w' | 'M' | 'W' => 98,
        'a'..='z' | '0'..='9' => 63,
        _ => 76 * char.width().unwrap_or(0) as i64,
    };
    text.chars().map(of_char).sum::<i64>().max(1)
}
