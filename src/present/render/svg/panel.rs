//! One level's part of a picture, set from the top down; and the file that holds the panels.

use super::atlas::Atlas;
use super::canvas::{FONT, GREY, INK, escaped, text, text_width};
use super::legend::legend;
use super::plan::Point;
use crate::present::render::style::wrap;
use crate::present::scene::Scene;

const MARGIN: i64 = 24;
const LEAST_WIDTH: i64 = 440;
/// Longer lines are hard to read.
const MOST_TEXT_WIDTH: i64 = 760;
const TEXT: i64 = 15;
const GOAL_SCALE: f64 = 0.5;

pub struct Panel {
    markup: String,
    pub(super) width: i64,
    height: i64,
}

/// What stands over a level's picture.
#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub title: &'a str,
    /// The paragraphs that explain it.
    pub briefing: &'a [String],
    /// Different for each panel of a file.
    pub number: usize,
}

impl Panel {
    /// `width` is that of its widest drawing.
    pub(super) fn new(heading: Heading, width: i64) -> Self {
        let width = width
            .max(LEAST_WIDTH)
            .max((text_width(heading.title, 22)).min(2 * MOST_TEXT_WIDTH));
        let title = text(heading.title, (0, 16), 19, &format!("font-weight=\"bold\" {INK}"));
        let mut panel = Self { markup: title, width, height: 24 };
        for paragraph in heading.briefing.iter() {
            panel.write(paragraph.split(' '), INK);
        }
        panel
    }

    pub(super) fn write<'w>(&mut self, words: impl IntoIterator<Item = &'w str>, fill: &str) {
        let room = self.width.min(MOST_TEXT_WIDTH) * 100 / (TEXT * 55);
        for line in wrap(words, "", room as usize).lines().filter(|line| !line.is_empty()) {
            self.height += TEXT + 6;
            self.markup += &text(line, (0, self.height - 5), TEXT, fill);
        }
        self.height += 4;
    }

    /// A drawing that starts at the origin.
    pub(super) fn draw(&mut self, markup: &str, height: i64) {
        self.markup +=
            &format!("<g transform=\"translate(0 {})\">\n{markup}</g>\n", self.height + 10);
        self.height += height + 20;
    }

    /// The picture of a `goal grid`, and the legend.
    pub(super) fn explain(&mut self, atlas: &mut Atlas) {
        let painter = atlas.painter;
        if let Some(goal) = Scene::goal(painter.stage) {
            self.write(["The goal:"], GREY);
            self.height -= 10;
            let height = (painter.plan.size().1 as f64 * GOAL_SCALE) as i64;
            self.draw(&scaled(&atlas.scene(&goal), (0, 0), GOAL_SCALE), height);
        }
        let (markup, height) = legend(painter, self.width);
        if height > 0 {
            self.height -= 10;
            self.draw(&markup, height - 6);
        }
    }

    pub(super) fn finish(mut self, atlas: &Atlas) -> Self {
        self.markup.insert_str(0, &atlas.definitions());
        self
    }
}

pub(super) fn scaled(markup: &str, (x, y): Point, scale: f64) -> String {
    format!("<g transform=\"translate({x} {y}) scale({scale:.3})\">\n{markup}</g>\n")
}

/// The panels, one below another.
pub fn picture(title: &str, panels: &[Panel]) -> String {
    let width = panels.iter().map(|panel| panel.width).max().unwrap_or(0) + 2 * MARGIN;
    let mut body = String::new();
    let mut height = MARGIN;
    for panel in panels {
        body += &format!("<g transform=\"translate({MARGIN} {height})\">\n{}</g>\n", panel.markup);
        height += panel.height + MARGIN;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" {FONT}>\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
        escaped(title)
    )
}
