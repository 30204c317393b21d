//! Bars and named values as text.

use unicode_width::UnicodeWidthStr;

use super::block::TextBlock;
use crate::language::model::Value;
use crate::present::render::style::{Ink, Style, clean};
use crate::present::scene::{Bars, Scene, value_in_words};

/// A bar has a character for each unit up to this many, and beyond that is drawn to scale.
const MOST_BAR_WIDTH: i64 = 28;
const GAP: &str = "   ";

/// A line for each bar, and then one with all the values that are written out.
pub fn draw(scene: &Scene, style: Style) -> TextBlock {
    let stage = scene.stage;
    let mut block = TextBlock::default();
    let mut written = String::new();
    let mut written_width = 0;
    for (gauge, value) in stage.gauges.iter().zip(&scene.gauge_values) {
        if let Some(bars) = &gauge.bars
            && value.members().next().is_some()
        {
            block.append(draw_bars(&gauge.name, bars, value, style));
            continue;
        }
        if !written.is_empty() {
            written += GAP;
            written_width += GAP.len();
        }
        let words = clean(&value_in_words(stage.level, value)).into_owned();
        let ink = stage.colour_of(value).map_or(Ink::Plain, Ink::On);
        written += &format!("{}: {}", gauge.name, style.paint(ink, &words));
        written_width += gauge.name.width() + ": ".len() + words.width();
    }
    if !written.is_empty() {
        block.push(written, written_width);
    }
    block
}

/// Lines such as `jug 1 █████░░░ 5 of 8, aim 4`.
fn draw_bars(name: &str, bars: &Bars, value: &Value, style: Style) -> TextBlock {
    let full = bars.most.min(MOST_BAR_WIDTH);
    let length = |number: i64| bars.length(number, full) as usize;
    let digits = bars.count.to_string().len();
    let mut block = TextBlock::default();
    for (place, member) in value.members().take(bars.count).enumerate() {
        let size = bars.vessels().map(|vessels| vessels.heights[place]);
        let filled = length(member.int());
        let empty = size.map_or(0, length).saturating_sub(filled);

        let before = format!("{name} {:digits$} ", place + 1);
        let bar = style.paint(Ink::In(bars.colour), "█".repeat(filled));
        let mut after = "░".repeat(empty) + &" ".repeat(full as usize - filled - empty);
        after += &format!(" {}", member.int());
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
