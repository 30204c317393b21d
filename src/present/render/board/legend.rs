//! The legend of a picture in text.

use unicode_width::UnicodeWidthStr;

use super::view::View;
use crate::present::render::style::{Ink, Style, clean};
use crate::present::scene::Specimen;

impl View<'_> {
    /// In indented lines of at most `width` characters. `notes` explain what is drawn over the scene.
    pub fn legend(&self, notes: &[String], width: usize, style: Style) -> String {
        let glyphs = self.glyphs(style);
        let faint = |text: &str| (style.paint(Ink::Faint, clean(text)), text.width());
        let mut parts: Vec<(String, usize)> = Vec::new();
        for entry in if self.is_sketch() { Vec::new() } else { self.scene.stage.legend() } {
            let mut marks: Vec<_> = entry
                .specimens
                .iter()
                .filter_map(|&sample| glyphs.sample(sample))
                .collect();
            marks.dedup_by(|a, b| a.text == b.text && (a.ink == b.ink || !style.has_colour));
            if !marks.is_empty() || entry.specimens == [Specimen::JoinedEdge] {
                let samples: String = marks
                    .iter()
                    .map(|mark| mark.paint(mark.width(), true, style) + " ")
                    .collect();
                let (name, room) = faint(&entry.name);
                parts.push((
                    samples + &name,
                    room + marks.iter().map(|mark| mark.width() + 1).sum::<usize>(),
                ));
            }
        }
        parts.extend(notes.iter().map(|note| faint(note)));
        let mut text = String::new();
        let mut used = 0;
        for (part, room) in parts {
            let starts_line = used == 0 || used + 3 + room > width;
            text += if used == 0 {
                "  "
            } else if starts_line {
                "\n  "
            } else {
                "   "
            };
            text += &part;
            used = if starts_line { 2 + room } else { used + 3 + room };
        }
        text + if used > 0 { "\n" } else { "" }
    }
}
