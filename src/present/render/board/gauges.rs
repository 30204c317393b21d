//! Bars and named values as text.

use unicode_width::UnicodeWidthStr;

use crate::language::model::{Scalar, Value};
use crate::present::render::style::{Ink, Style, clean};
use crate::present::scene::{Bars, Gauge, Scene, value_in_words};

const MOST_BAR_WIDTH: i64 = 28;

/// Each line, and its width.
pub fn lines(scene: &Scene, style: Style) -> Vec<(String, usize)> {
    let stage = scene.stage;
    let mut lines = Vec::new();
    let mut plates = Vec::new();
    for (gauge, value) in stage.gauges.iter().zip(&scene.gauge_values) {
        match &gauge.bars {
            Some(bars) if value.members().next().is_some() => {
                lines.extend(self::bars(gauge, bars, value, style));
            }
            _ => {
                let words = clean(&value_in_words(stage.level, value)).into_owned();
                let ink = stage.colour_of(value).map_or(Ink::Plain, Ink::On);
                plates.push((
                    format!("{}: {}", gauge.name, style.paint(ink, &words)),
                    gauge.name.width() + 2 + words.width(),
                ));
            }
        }
    }
    lines.extend(
        plates
            .into_iter()
            .reduce(|(a, left), (b, right)| (format!("{a}   {b}"), left + 3 + right)),
    );
    lines
}

fn bars(gauge: &Gauge, bars: &Bars, value: &Value, style: Style) -> Vec<(String, usize)> {
    let full = bars.most.min(MOST_BAR_WIDTH);
    let length = |number: i64| {
        (i128::from(number.clamp(0, bars.most)) * i128::from(full) / i128::from(bars.most)) as usize
    };
    let digits = bars.count.to_string().len();
    let line = |(place, number): (usize, Scalar)| {
        let filled = length(number.int());
        let size = bars.vessels().map(|vessel| vessel.heights[place]);
        let empty = size.map_or(0, length).saturating_sub(filled);
        let aims = bars
            .aims()
            .iter()
            .map(|frame| format!(", {} {}", frame.name, frame.heights[place]));
        let name = format!("{} {:digits$} ", gauge.name, place + 1);
        let rest = format!(
            "{}{} {}{}{}",
            "░".repeat(empty),
            " ".repeat(full as usize - filled - empty),
            number.int(),
            size.map_or(String::new(), |size| format!(" of {size}")),
            aims.collect::<String>()
        );
        let bar = style.paint(Ink::In(bars.colour), "█".repeat(filled));
        (format!("{name}{bar}{rest}"), name.width() + filled + rest.width())
    };
    value.members().take(bars.count).enumerate().map(line).collect()
}
