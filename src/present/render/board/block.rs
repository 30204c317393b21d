//! Rectangles of text, and how they are put together.

use unicode_width::UnicodeWidthStr;

use crate::present::render::style::{Ink, Style};

/// Pictures stand side by side for as long as they fit in so many characters.
pub const WIDTH: usize = 100;

/// Lines that are all of one width. They may hold colour codes, and so cannot simply be measured.
#[derive(Default)]
pub struct TextBlock {
    pub lines: Vec<String>,
    pub width: usize,
}

impl TextBlock {
    /// Adds a line that takes `width` columns.
    pub(super) fn push(&mut self, line: String, width: usize) {
        self.append(Self { lines: vec![line], width });
    }

    /// Adds the lines of another block, and pads whichever is the narrower.
    pub(super) fn append(&mut self, mut below: Self) {
        self.widen(below.width);
        below.widen(self.width);
        self.lines.extend(below.lines);
    }

    fn widen(&mut self, width: usize) {
        if width > self.width {
            let padding = " ".repeat(width - self.width);
            for line in &mut self.lines {
                line.push_str(&padding);
            }
            self.width = width;
        }
    }

    /// The block under a line of faint text.
    pub fn captioned(self, caption: &str, style: Style) -> Self {
        let mut block = Self::default();
        block.push(style.paint(Ink::Faint, caption), caption.width());
        block.append(self);
        block
    }

    /// The text to print: indented, and with no trailing blanks.
    pub fn indented(&self) -> String {
        let mut text = String::new();
        for line in &self.lines {
            text += format!("  {line}").trim_end();
            text.push('\n');
        }
        text
    }

    /// One line, padded to a width. Below the block's end it is blank.
    fn padded_line(&self, row: usize, width: usize) -> String {
        match self.lines.get(row) {
            Some(line) => line.clone() + &" ".repeat(width - self.width),
            None => " ".repeat(width),
        }
    }
}

/// Sets blocks in columns of one width that are `gap` apart, and in as many bands as they need.
pub fn side_by_side(blocks: &[TextBlock], gap: usize) -> TextBlock {
    let column_width = blocks.iter().map(|block| block.width).max().unwrap_or(0);
    let pitch = column_width + gap;
    let across = ((WIDTH + gap) / pitch).clamp(1, blocks.len().max(1));
    let mut whole = TextBlock { lines: Vec::new(), width: across * pitch - gap };
    for band in blocks.chunks(across) {
        if !whole.lines.is_empty() {
            whole.push(String::new(), 0);
        }
        let height = band.iter().map(|block| block.lines.len()).max().unwrap_or(0);
        for row in 0..height {
            let parts: Vec<String> = band
                .iter()
                .map(|block| block.padded_line(row, column_width))
                .collect();
            whole.push(parts.join(&" ".repeat(gap)), band.len() * pitch - gap);
        }
    }
    whole
}
