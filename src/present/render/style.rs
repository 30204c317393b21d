//! Colour, and text that is safe to show.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use anstyle::{Ansi256Color, AnsiColor};

use crate::language::model::Colour;

/// A terminal's own ground may be black or white. Text of this brightness can be read on both.
const READABLE_BRIGHTNESS: Range<u32> = 45..225;

/// How text for a terminal is written: with colour codes, or without.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub has_colour: bool,
}

/// What a piece of text is, which decides its colour. Without colour, the text says it all.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Ink {
    #[default]
    Plain,
    Faint,
    Strong,
    Good,
    Bad,
    Notice,
    /// The way that a piece takes.
    Route,
    /// What a player has picked out.
    Chosen,
    /// Text in a colour of a scene.
    In(Colour),
    /// Text on a ground of such a colour.
    On(Colour),
}

impl Style {
    /// Gives the text between the codes for its ink, if colour is used.
    pub fn paint(self, ink: Ink, text: impl Display) -> String {
        let look = if self.has_colour { ink.look() } else { anstyle::Style::new() };
        format!("{look}{text}{look:#}")
    }
}

impl Ink {
    fn look(self) -> anstyle::Style {
        let plain = anstyle::Style::new();
        match self {
            Ink::Plain => plain,
            Ink::Faint => plain.dimmed(),
            Ink::Strong => plain.bold(),
            Ink::Good => AnsiColor::Green.on_default().bold(),
            Ink::Bad => AnsiColor::Red.on_default().bold(),
            Ink::Notice => AnsiColor::Yellow.on_default().bold(),
            Ink::Route => AnsiColor::Cyan.on_default().bold(),
            Ink::Chosen => plain.bold().invert(),
            Ink::In(colour) if READABLE_BRIGHTNESS.contains(&colour.brightness()) => {
                nearest(colour).on_default()
            }
            Ink::In(colour) | Ink::On(colour) => {
                let text = Colour::hex(if colour.is_light() { 0x000000 } else { 0xffffff });
                nearest(text).on(nearest(colour))
            }
        }
    }
}

/// The nearest colour in the cube of 216, which more terminals have than have true colour.
fn nearest(Colour(parts): Colour) -> Ansi256Color {
    // The cube's six levels are 0, 95, 135, 175, 215 and 255, and its first colour has number 16.
    let level = |part: u8| match part {
        0..=47 => 0,
        48..=114 => 1,
        _ => (part - 35) / 40,
    };
    let [red, green, blue] = parts.map(level);
    Ansi256Color(16 + 36 * red + 6 * green + blue)
}

/// A visible stand-in for a character that would command a terminal or reorder its text.
pub fn defused(char: char) -> char {
    match char {
        // Unicode has a picture of each of these, from U+2400 on.
        '\0'..='\x1f' => {
            char::from_u32(0x2400 + char as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        // These are further controls, line separators, marks of direction, and two that XML forbids.
        '\x7f'..='\u{9f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fffe}'
        | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => char,
    }
}

/// A user's text, with no character that is a command.
pub fn clean(text: &str) -> Cow<'_, str> {
    if text.chars().all(|char| defused(char) == char) {
        text.into()
    } else {
        text.chars().map(defused).collect()
    }
}
