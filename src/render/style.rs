//! Colour, and text that is safe to show.

use std::borrow::Cow;

/// Whether to use colour.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub has_colour: bool,
}

/// Colour only ever repeats what the text says.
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
}

impl Style {
    pub fn paint(self, ink: Ink, text: impl std::fmt::Display) -> String {
        let code = match ink {
            _ if !self.has_colour => return text.to_string(),
            Ink::Plain => return text.to_string(),
            Ink::Faint => "2",
            Ink::Strong => "1",
            Ink::Good => "1;32",
            Ink::Bad => "1;31",
            Ink::Notice => "1;33",
            Ink::Route => "1;36",
            Ink::Chosen => "1;7",
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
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
    match text.chars().all(|char| defused(char) == char) {
        true => text.into(),
        false => text.chars().map(defused).collect(),
    }
}

/// Fills lines up to `width` columns, each after `indent`.
pub fn wrap<'w>(words: impl IntoIterator<Item = &'w str>, indent: &str, width: usize) -> String {
    use unicode_width::UnicodeWidthStr;
    let (mut text, mut used) = (String::new(), 0);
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
