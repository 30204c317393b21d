//! The everyday name of a colour.

use csscolorparser::Color;

use crate::language::model::Colour;

/// A colour whose red, green and blue lie closer together is a grey.
const LEAST_CHROMA: u8 = 40;
/// Each name, and the hue in degrees up to which it goes.
const NAMES: [(&str, f32); 7] = [
    ("red", 15.0),
    ("orange", 45.0),
    ("yellow", 70.0),
    ("green", 170.0),
    ("blue", 255.0),
    ("purple", 305.0),
    ("magenta", 340.0),
];

/// A grey has none.
pub fn hue_name(Colour([red, green, blue]): Colour) -> Option<&'static str> {
    if red.max(green).max(blue) - red.min(green).min(blue) < LEAST_CHROMA {
        return None;
    }
    let [hue, ..] = Color::from_rgba8(red, green, blue, u8::MAX).to_hsla();
    // Past the last hue, the circle comes round to the first.
    let (name, _) = NAMES.into_iter().find(|&(_, end)| hue < end).unwrap_or(NAMES[0]);
    Some(name)
}
