//! The room on a page, and pictures and texts as they are set on it. All lengths are in millimetres.

use unicode_width::UnicodeWidthStr;

use crate::present::render::svg::{CELL, SvgFigure, escaped};

/// What is left within the margins of A4, which is narrower than Letter.
pub const PAGE_WIDTH: f64 = 180.0;
/// What is left within the margins of Letter, which is shorter than A4, less a little for safety.
pub const PAGE_HEIGHT: f64 = 245.0;

/// The reader's system chooses the font, so text cannot be measured. This suits a wide one.
const CHARACTER_WIDTH: f64 = 2.0;
pub const LINE_HEIGHT: f64 = 4.8;

/// A size on paper.
#[derive(Clone, Copy)]
pub struct PaperSize {
    pub width: f64,
    pub height: f64,
}

impl PaperSize {
    /// A figure's size where a cell is so wide.
    pub fn of(figure: &SvgFigure, cell: f64) -> Self {
        let in_units = Self { width: figure.size.width as f64, height: figure.size.height as f64 };
        in_units.scaled(cell / CELL as f64)
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { width: self.width * factor, height: self.height * factor }
    }

    /// The greatest factor by which it can be scaled, and still fit in some room.
    pub fn factor_to_fill(self, room: PaperSize) -> f64 {
        (room.width / self.width).min(room.height / self.height)
    }
}

/// A figure as an element whose cells are so wide.
pub fn sized(figure: &SvgFigure, cell: f64) -> String {
    let PaperSize { width, height } = PaperSize::of(figure, cell);
    let size = format!("<svg style=\"width:{width:.1}mm;height:{height:.1}mm\"");
    figure.element().replacen("<svg", &size, 1)
}

/// Plain texts, each in an element with this tag.
pub fn elements(tag: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let element = |text: &str| format!("<{tag}>{}</{tag}>\n", escaped(text));
    texts.into_iter().map(|text| element(text.as_ref())).collect()
}

/// About how wide a text of the usual size is, on one line.
pub fn text_length(text: &str) -> f64 {
    text.width() as f64 * CHARACTER_WIDTH
}

/// About how many lines a text of the usual size takes, in a column of this width.
pub fn line_count(text: &str, width: f64) -> f64 {
    (text_length(text) / width).ceil()
}
