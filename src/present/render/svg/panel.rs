//! One level's part of a picture, set from the top down; and the file that holds the panels.

use super::atlas::Atlas;
use super::canvas::{FONT, GREY, INK, escaped, scaled, text, text_width};
use super::legend::legend;
use super::painter::Painter;
use super::point::Point;
use super::sprites::SpriteDefinitions;
use crate::present::render::wrap::wrap;
use crate::present::scene::Scene;

const MARGIN: i64 = 24;
/// Even over a tiny board, text gets this much room.
const LEAST_WIDTH: i64 = 440;
/// Longer lines are hard to read.
const MOST_TEXT_WIDTH: i64 = 760;
const TEXT_SIZE: i64 = 15;
const LINE_HEIGHT: i64 = TEXT_SIZE + 6;
/// About how wide a character of running text is, in hundredths of the font's size.
const CHARACTER_WIDTH: i64 = 55;
/// The room above and below a drawing.
const PADDING: i64 = 10;
const GOAL_SCALE: f64 = 0.5;

/// One level's part of an SVG file. It grows downwards as text and drawings are added.
pub struct SvgPanel {
    markup: String,
    width: i64,
    height: i64,
    /// The sprites that it refers to, which the file defines once for all panels.
    sprites: SpriteDefinitions,
}

/// What stands over a level's picture.
#[derive(Clone, Copy)]
pub struct PanelHeading<'a> {
    pub title: &'a str,
    /// The paragraphs that tell the rules.
    pub briefing: &'a [String],
    /// This is different for each panel of a file.
    pub number: usize,
}

impl PanelHeading<'_> {
    /// An empty atlas whose ids clash with no other panel's.
    pub fn atlas<'s>(&self, painter: &'s Painter<'s>) -> Atlas<'s> {
        Atlas::new(painter, format!("b{}-", self.number))
    }
}

impl SvgPanel {
    /// `width` is that of its widest drawing.
    pub(super) fn new(heading: PanelHeading, width: i64) -> Self {
        // The title is bold, so it is measured as if it were larger.
        let title_width = text_width(heading.title, 22).min(2 * MOST_TEXT_WIDTH);
        let width = width.max(LEAST_WIDTH).max(title_width);
        let bold = format!("font-weight=\"bold\" {INK}");
        let markup = text(heading.title, Point::new(0, 16), 19, &bold);
        let mut panel = Self { markup, width, height: 24, sprites: SpriteDefinitions::default() };
        for paragraph in heading.briefing {
            panel.write(paragraph.split(' '), INK);
        }
        panel
    }

    /// Adds a paragraph.
    pub(super) fn write<'w>(&mut self, words: impl IntoIterator<Item = &'w str>, fill: &str) {
        let columns = self.width.min(MOST_TEXT_WIDTH) * 100 / (TEXT_SIZE * CHARACTER_WIDTH);
        let wrapped = wrap(words, "", columns as usize);
        let lines = wrapped.lines().map(|line| line.trim_start_matches(' '));
        for line in lines.filter(|line| !line.is_empty()) {
            self.height += LINE_HEIGHT;
            self.markup += &text(line, Point::new(0, self.height - 5), TEXT_SIZE, fill);
        }
        self.height += 4;
    }

    /// Adds a drawing that starts at the origin.
    pub(super) fn draw(&mut self, markup: &str, height: i64) {
        self.height += PADDING;
        self.draw_close(markup, height);
    }

    /// Adds a drawing right under what it belongs to.
    fn draw_close(&mut self, markup: &str, height: i64) {
        self.markup += &format!("<g transform=\"translate(0 {})\">\n{markup}</g>\n", self.height);
        self.height += height + PADDING;
    }

    /// Adds the picture of a `goal grid` or a `goal pattern`, and the legend.
    pub(super) fn explain(&mut self, atlas: &mut Atlas) {
        let painter = atlas.painter;
        if let Some(goal) = Scene::goal(painter.stage) {
            self.write([if goal.is_pattern() { "The goal, anywhere:" } else { "The goal:" }], GREY);
            let (stamps, size) = painter.goal(&goal);
            let height = (size.height as f64 * GOAL_SCALE) as i64;
            self.draw_close(&scaled(&atlas.arranged(&stamps), Point::ORIGIN, GOAL_SCALE), height);
        }
        if let Some(legend) = legend(painter, self.width) {
            // Its last row has some padding of its own.
            self.draw_close(&legend.markup, legend.height - 6);
        }
    }

    /// Adds the definitions of all the drawings that it refers to.
    pub(super) fn finish(mut self, atlas: &Atlas) -> Self {
        self.markup.insert_str(0, &atlas.definitions());
        self.sprites = SpriteDefinitions::of(atlas.painter.stage.level).used_in(&self.markup);
        self
    }
}

/// A whole SVG file, with the panels one below another.
pub fn picture(title: &str, panels: &[SvgPanel]) -> String {
    let width = panels.iter().map(|panel| panel.width).max().unwrap_or(0) + 2 * MARGIN;
    let mut body = String::new();
    let mut height = MARGIN;
    let mut sprites = SpriteDefinitions::default();
    for panel in panels {
        sprites.add(&panel.sprites);
        body += &format!("<g transform=\"translate({MARGIN} {height})\">\n{}</g>\n", panel.markup);
        height += panel.height + MARGIN;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" {FONT}>\n\
         <title>{}</title>\n{}<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
        escaped(title),
        sprites.markup()
    )
}
