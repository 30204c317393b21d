//! Colours for the things to which the author gave none.

use csscolorparser::{Color, NAMED_COLORS};

use crate::language::model::{Colour, Level};

pub const PLAYER: Colour = Colour::hex(0x0072b2);
pub const GOAL: Colour = Colour::hex(0x009e73);

/// These are given out first. The list opens with colours of Okabe and Ito's palette, which
/// colour-blind readers can tell apart.
const LISTED: [u32; 11] = [
    0xe69f00, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x7b5cc4, 0x8aa832, 0xa6761d, 0x17a5a5, 0xe8d53a,
    0x7a869a, 0x9c3d6e,
];
/// Further colours step round the hues by the golden angle, which keeps any run of them well apart.
const HUE_STEP: f32 = 137.508;
/// They also take these in turn, so that two of nearly one hue still differ.
const LIGHTNESSES: [f32; 3] = [0.45, 0.62, 0.74];
const SATURATION: f32 = 0.6;
/// Two colours whose red, green and blue differ by less than this in all are easily confused.
/// A higher value would rule out more of the listed colours.
const TOO_NEAR: u32 = 150;

/// Hands out a different colour each time.
pub struct ColourPicker {
    /// The number of the next colour to try.
    next: usize,
    /// Colours that the author uses. A listed colour that is near one of them is passed over.
    taken: Vec<Colour>,
}

impl ColourPicker {
    pub fn avoiding(taken: impl Iterator<Item = Colour>) -> Self {
        Self { next: 0, taken: taken.take(LISTED.len()).collect() }
    }

    pub fn fresh(&mut self) -> Colour {
        loop {
            let colour = nth(self.next);
            let is_listed = self.next < LISTED.len();
            self.next += 1;
            let clashes = is_listed && self.taken.iter().any(|&other| is_near(colour, other));
            if !clashes {
                return colour;
            }
        }
    }
}

/// A colour of the endless sequence that opens with the listed ones.
pub fn nth(number: usize) -> Colour {
    if let Some(&code) = LISTED.get(number) {
        return Colour::hex(code);
    }
    let hue = number as f32 * HUE_STEP % 360.0;
    let lightness = LIGHTNESSES[number % LIGHTNESSES.len()];
    let [red, green, blue, _] = Color::from_hsla(hue, SATURATION, lightness, 1.0).to_rgba8();
    Colour([red, green, blue])
}

/// The CSS colour of this name, so that whatever is called `red` is red.
pub fn named(name: &str) -> Option<Colour> {
    NAMED_COLORS.get(name.into()).map(|&parts| Colour(parts))
}

/// The colour of one value of an enum.
pub fn of_value(level: &Level, enum_id: u32, value: u32) -> Colour {
    let name = &level.rules.enums[enum_id as usize].values[value as usize];
    named(name).unwrap_or_else(|| nth(value as usize))
}

fn is_near(Colour(first): Colour, Colour(second): Colour) -> bool {
    let differences = first.into_iter().zip(second).map(|(a, b)| u32::from(a.abs_diff(b)));
    differences.sum::<u32>() < TOO_NEAR
}
