//! The values that have no place on the board: each is written beside its name, or stands as bars.

use foldhash::HashMap;
use unicode_width::UnicodeWidthStr;

use super::names::{MOST_MEMBERS, spaced, value_in_words};
use super::palette;
use super::reading::Reading;
use crate::language::eval::World;
use crate::language::model::{Colour, Level, Scalar, Shape, Subject, Value, VarKind};

/// More numbers than this are written out.
const MOST_BARS: usize = 64;
const BAR: Colour = Colour::hex(0x56b4e9);

pub struct Gauge<'l> {
    pub reading: Reading<'l>,
    pub name: String,
    /// The most characters that its value is likely to need.
    pub width: usize,
    pub bars: Option<Bars>,
}

pub struct Bars {
    pub colour: Colour,
    /// The most that there can be.
    pub count: usize,
    /// The value of a bar of full height.
    pub most: i64,
    /// Lists as long that never change, and are drawn round these bars: sizes, or aims.
    pub frames: Vec<Frame>,
}

pub struct Frame {
    pub name: String,
    pub heights: Vec<i64>,
    pub colour: Option<Colour>,
}

pub fn gauges<'l>(world: &World, readings: Vec<Reading<'l>>) -> Vec<Gauge<'l>> {
    let level = world.level;
    let start = world.start();
    let mut gauges = Vec::<Gauge>::new();
    // For each number of bars, the latest gauge that has so many.
    let mut latest: HashMap<usize, usize> = HashMap::default();
    for reading in readings {
        let name = spaced(reading.name);
        let value = reading.value(world, &start);
        let look = &reading.look;
        let (count, top, width) = extent(level, &reading.subject, &value);
        let has_bars = look.shape == Some(Shape::Bars) && count <= MOST_BARS;
        match latest.get(&count).and_then(|&framed| gauges[framed].bars.as_mut()) {
            Some(bars) if has_bars && reading.is_fixed(level) => {
                let heights: Vec<i64> = value.members().map(Scalar::int).collect();
                bars.most = heights.iter().fold(bars.most, |most, &height| most.max(height));
                bars.frames.push(Frame { name, heights, colour: look.colour });
            }
            _ => {
                let colour = look.colour.unwrap_or(BAR);
                let most = top.max(1);
                let bars = has_bars.then_some(Bars { colour, count, most, frames: Vec::new() });
                if has_bars {
                    latest.insert(count, gauges.len());
                }
                gauges.push(Gauge { reading, name, width, bars });
            }
        }
    }
    gauges
}

/// The most members, the greatest number and the most characters. A `def` has no domain, so it is
/// judged by its value at the start.
fn extent(level: &Level, subject: &Subject, start: &Value) -> (usize, i64, usize) {
    let Subject::Var(var) = *subject else {
        let sum = start
            .members()
            .fold(0i64, |sum, member| sum.saturating_add(member.int()));
        return (start.members().count(), sum, value_in_words(level, start).width() + 2);
    };
    let domain = &level.vars[var].domain;
    let length = level.vars[var].domain.len();
    let count = match level.vars[var].kind {
        VarKind::Scalar => 1,
        VarKind::Set => length.min(usize::MAX as u64) as usize,
        VarKind::List { longest, .. } => longest,
    };
    let mut samples = (0..length.min(64))
        .chain(length.checked_sub(1))
        .map(|rank| domain.nth(rank));
    let widest = samples
        .clone()
        .map(|one| value_in_words(level, &Value::Scalar(one)).width())
        .max();
    let top = if let Some(Scalar::Int(top)) = samples.next_back() { top } else { 0 };
    let width = count.min(MOST_MEMBERS + 1) * (widest.unwrap_or(0) + 1);
    (count, top, if count == 1 { width - 1 } else { width.max("none".len()) })
}

/// That of an enum's value, if the author gave it one or links show it.
pub fn colour_of(level: &Level, value: &Value) -> Option<Colour> {
    let Value::Scalar(member @ Scalar::Enum(kind, number)) = *value else { return None };
    let attributes = || level.links.all.iter().flat_map(|link| &link.attributes);
    (level.rules.looks.of(Subject::EnumValue(member)).colour).or_else(|| {
        attributes()
            .any(|(_, own)| own == value)
            .then(|| palette::of_value(level, kind, number))
    })
}
