//! Colour, and text that is safe to show.

use std::borrow::Cow;

use anstyle::{Ansi256Color, AnsiColor};
use unicode_width::UnicodeWidthStr;

use crate::language::model::Colour;

/// Whether to use colour.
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
    Route,
    Chosen,
    /// Text in a colour of a scene.
    In(Colour),
    /// Text on one.
    On(Colour),
}

impl Style {
    pub fn paint(self, ink: Ink, text: impl std::fmt::Display) -> String {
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
            // The terminal's own ground may be black or white.
            Ink::In(colour) if (45..225).contains(&colour.brightness()) => {
                nearest(colour).on_default()
            }
            Ink::In(colour) | Ink::On(colour) => {
                nearest(Colour([if colour.is_light() { 0 } else { 255 }; 3])).on(nearest(colour))
            }
        }
    }
}

/// In the cube of 216 colours, which more terminals have than have true colour.
fn nearest(colour: Colour) -> Ansi256Color {
    let [red, green, blue] = colour
        .0
        .map(|part| if part < 115 { u8::from(part > 47) } else { (part - 35) / 40 });
    Ansi256Color(16 + 36 * red + 6 * green + blue)
}

/// A visible stand-in for a character that would command a terminal or reorder its text.
pub fn defused(char: char) -> char {
    match char {
        '\0'..='\x1f' => {
            char::from_u32(0x2400 + char as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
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

/// Fills lines up to `width` columns, each after `indent`.
pub fn wrap<'w>(words: impl IntoIterator<Item = &'w str>, indent: &str, width: usize) -> String {
    let mut text = String::new();
    let mut used = 0;
    for word in words {
        if used > 0 && used + 1 + word.width() > width {
            text.push('\n');
            used = 0;
        }
        let lead = if used == 0 { indent } else { " " };
        text.extend([lead, word]);
        used += lead.len() + word.width();
    }
    text + "\n"
}
