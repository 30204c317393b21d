//! The legend of a picture in text.

use textwrap::core::Word;
use unicode_width::UnicodeWidthStr;

use super::glyph::Glyph;
use super::view::BoardView;
use crate::present::render::style::{Ink, Style, clean};
use crate::present::render::wrap::fill;
use crate::present::scene::{LegendLine, Specimen};

/// One item of the legend, which is never split between lines.
struct LegendItem {
    /// This may hold colour codes.
    text: String,
    width: usize,
}

impl LegendItem {
    fn new(glyphs: &[Glyph], name: &str, style: Style) -> Self {
        let mut text = String::new();
        let mut width = name.width();
        for glyph in glyphs {
            text += &glyph.paint(glyph.width(), true, style);
            text.push(' ');
            width += glyph.width() + 1;
        }
        text += &style.paint(Ink::Faint, clean(name));
        Self { text, width }
    }

    fn as_word(&self) -> Word<'_> {
        Word { word: &self.text, width: self.width, whitespace: "   ", penalty: "" }
    }
}

impl BoardView<'_> {
    /// The legend in indented lines of at most `width` columns. `notes` explain what is drawn over
    /// the scene.
    pub fn legend(&self, notes: &[String], width: usize, style: Style) -> String {
        let mut items = Vec::new();
        if !self.is_sketch() {
            for entry in self.scene.stage.legend() {
                items.extend(self.legend_item(&entry, style));
            }
        }
        items.extend(notes.iter().map(|note| LegendItem::new(&[], note, style)));
        let words: Vec<Word> = items.iter().map(LegendItem::as_word).collect();
        fill(&words, "  ", width)
    }

    /// An entry with nothing to show is left out; but joined edges are told in words alone.
    fn legend_item(&self, entry: &LegendLine, style: Style) -> Option<LegendItem> {
        let chooser = self.chooser(style);
        let mut glyphs: Vec<Glyph> = entry
            .specimens
            .iter()
            .filter_map(|specimen| chooser.specimen(specimen))
            .collect();
        glyphs.dedup_by(|a, b| a.text == b.text && (a.ink == b.ink || !style.has_colour));
        if glyphs.is_empty() && entry.specimens != [Specimen::JoinedEdge] {
            return None;
        }
        Some(LegendItem::new(&glyphs, &entry.name, style))
    }
}
