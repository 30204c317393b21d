//! Bars and named values as text.

use unicode_width::UnicodeWidthStr;

use super::block::{TextBlock, WIDTH};
use super::stacks;
use crate::language::model::Colour;
use crate::present::render::style::{Ink, Style, clean};
use crate::present::scene::{Bars, GaugeForm, Readout, Scene};

/// A bar has a character for each unit up to this many, and beyond that is drawn to scale.
const MOST_BAR_WIDTH: i64 = 28;
const GAP: &str = "   ";

/// A line for each bar, the stacks, and then all the values that are written out.
pub fn draw(scene: &Scene, style: Style) -> TextBlock {
    let mut block = TextBlock::default();
    let mut written = Vec::new();
    for (gauge, readout) in scene.stage.gauges.iter().zip(&scene.readouts) {
        match (readout, &gauge.form) {
            (Readout::Hidden, _) => {}
            (Readout::Words { lines, colour }, _) => {
                written.push(draw_words(&gauge.name, lines, *colour, style));
            }
            (Readout::Piles { piles, colour }, GaugeForm::Stacks(form)) => {
                block.append(stacks::draw(&gauge.name, form, piles, Ink::In(*colour), style));
            }
            (Readout::Piles { piles, colour }, GaugeForm::Bars(bars)) if !piles.is_empty() => {
                block.append(draw_bars(&gauge.name, bars, &piles.concat(), *colour, style));
            }
            (Readout::Piles { .. }, _) => {
                written.push(draw_words(&gauge.name, &["none".into()], None, style));
            }
        }
    }
    for line in side_by_side(written) {
        block.append(line);
    }
    block
}

/// Joins neighbours that have one line each, as far as they fit in a picture's width.
fn side_by_side(values: Vec<TextBlock>) -> Vec<TextBlock> {
    let mut joined: Vec<TextBlock> = Vec::new();
    for value in values {
        if let Some(last) = joined.last_mut()
            && let [line] = &mut last.lines[..]
            && let [more] = &value.lines[..]
            && last.width + GAP.len() + value.width <= WIDTH
        {
            *line += GAP;
            *line += more;
            last.width += GAP.len() + value.width;
        } else {
            joined.push(value);
        }
    }
    joined
}

/// `fuel: 3`. Any further lines stand under the first.
fn draw_words(name: &str, lines: &[String], colour: Option<Colour>, style: Style) -> TextBlock {
    let mut block = TextBlock::default();
    let mut lead = format!("{name}: ");
    for line in lines {
        let words = clean(line);
        let painted = style.paint(colour.map_or(Ink::Plain, Ink::On), &words);
        block.push(format!("{lead}{painted}"), lead.width() + words.width());
        lead = " ".repeat(lead.width());
    }
    block
}

/// Lines such as `jug 1 █████░░░ 5 of 8, aim 4`.
fn draw_bars(name: &str, bars: &Bars, heights: &[i64], colour: Colour, style: Style) -> TextBlock {
    let full = bars.most.min(MOST_BAR_WIDTH);
    let length = |number: i64| bars.length(number, full) as usize;
    let digits = bars.count.to_string().len();
    let mut block = TextBlock::default();
    for (place, &height) in heights.iter().enumerate() {
        let size = bars.vessels().map(|vessels| vessels.heights[place]);
        let filled = length(height);
        let empty = size.map_or(0, length).saturating_sub(filled);

        let before = format!("{name} {:digits$} ", place + 1);
        let bar = style.paint(Ink::In(colour), "█".repeat(filled));
        let mut after = "░".repeat(empty) + &" ".repeat(full as usize - filled - empty);
        after += &format!(" {height}");
        if let Some(size) = size {
            after += &format!(" of {size}");
        }
        for aim in bars.aims() {
            after += &format!(", {} {}", aim.name, aim.heights[place]);
        }
        block.push(format!("{before}{bar}{after}"), before.width() + filled + after.width());
    }
    block
}
