//! Colours for what the author gave none. The first are Okabe and Ito's, which colour-blind readers
//! can tell apart.

use csscolorparser::{Color, NAMED_COLORS};

use crate::language::model::{Colour, Level};

pub const PLAYER: Colour = Colour::hex(0x0072b2);
pub const GOAL: Colour = Colour::hex(0x009e73);

const FIRST: [u32; 11] = [
    0xe69f00, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x7b5cc4, 0x8aa832, 0xa6761d, 0x17a5a5, 0xe8d53a,
    0x7a869a, 0x9c3d6e,
];
/// The golden angle keeps any run of hues well apart.
const HUE_STEP: f32 = 137.508;
/// Two colours whose parts differ by less than this in all are easily confused.
const TOO_NEAR: u32 = 150;

/// Hands out a different colour each time.
pub struct Palette {
    given: usize,
    /// Those that the author uses nearby.
    taken: Vec<Colour>,
}

impl Palette {
    pub fn avoiding(taken: impl Iterator<Item = Colour>) -> Self {
        Self { given: 0, taken: taken.take(FIRST.len()).collect() }
    }

    pub fn fresh(&mut self) -> Colour {
        loop {
            let colour = nth(self.given);
            let is_of_the_first = self.given < FIRST.len();
            self.given += 1;
            if !(is_of_the_first && self.taken.iter().any(|&other| is_near(colour, other))) {
                return colour;
            }
        }
    }
}

pub fn nth(number: usize) -> Colour {
    FIRST.get(number).map(|&code| Colour::hex(code)).unwrap_or_else(|| {
        let hue = number as f32 * HUE_STEP % 360.0;
        let lightness = [0.45, 0.62, 0.74][number % 3];
        let [red, green, blue, _] = Color::from_hsla(hue, 0.6, lightness, 1.0).to_rgba8();
        Colour([red, green, blue])
    })
}

/// Whatever is called `red` should be.
pub fn named(name: &str) -> Option<Colour> {
    NAMED_COLORS.get(name.into()).map(|&parts| Colour(parts))
}

/// For an enum's value.
pub fn of_value(level: &Level, kind: u32, number: u32) -> Colour {
    named(&level.rules.enums[kind as usize].values[number as usize])
        .unwrap_or_else(|| nth(number as usize))
}

fn is_near(a: Colour, b: Colour) -> bool {
    a.0.iter()
        .zip(b.0)
        .map(|(a, b)| u32::from(a.abs_diff(b)))
        .sum::<u32>()
        < TOO_NEAR
}
