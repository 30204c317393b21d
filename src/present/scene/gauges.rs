//! The values that have no place on the board: each is written beside its name, or stands as bars.

use foldhash::HashMap;
use unicode_width::UnicodeWidthStr;

use super::names::{MOST_MEMBERS, spaced, value_in_words};
use super::observable::Observable;
use super::palette;
use crate::language::eval::World;
use crate::language::model::{Colour, Level, Scalar, Shape, Subject, Value, VarKind};

/// A list that may be longer is written out, since its bars would dwarf the board.
const MOST_BARS: usize = 64;
/// A domain may be huge, so the width of its values is judged by so many, and by the last.
const VALUES_MEASURED: u64 = 64;
const BAR_COLOUR: Colour = Colour::hex(0x56b4e9);

/// The display of one variable or `def` under the board.
pub struct Gauge<'l> {
    pub observable: Observable<'l>,
    pub name: String,
    /// The most characters that its value is likely to need.
    pub width: usize,
    /// This is `None` if the value is written out.
    pub bars: Option<Bars>,
}

/// How a number, or a list of numbers, stands as bars.
pub struct Bars {
    pub colour: Colour,
    /// The most bars that there can be.
    pub count: usize,
    /// The value of a bar of full height.
    pub most: i64,
    /// Lists as long that never change, and so are drawn round these bars and not by themselves.
    frames: Vec<BarFrame>,
}

/// A fixed height for each bar of a gauge.
pub struct BarFrame {
    pub name: String,
    pub heights: Vec<i64>,
    pub colour: Option<Colour>,
}

impl Bars {
    /// The first frame gives the sizes of the vessels that the bars fill.
    pub fn vessels(&self) -> Option<&BarFrame> {
        self.frames.first()
    }

    /// Any further frame gives heights to aim at.
    pub fn aims(&self) -> &[BarFrame] {
        self.frames.get(1..).unwrap_or_default()
    }

    /// The length of the bar for a value, if a bar of full height is `full` long.
    pub fn length(&self, value: i64, full: i64) -> i64 {
        let value = i128::from(value.clamp(0, self.most));
        (value * i128::from(full) / i128::from(self.most)) as i64
    }

    fn add_frame(&mut self, frame: BarFrame) {
        self.most = frame.heights.iter().copied().fold(self.most, i64::max);
        self.frames.push(frame);
    }
}

pub fn gauges<'l>(world: &World, observables: Vec<Observable<'l>>) -> Vec<Gauge<'l>> {
    let level = world.level;
    let start = world.start();
    let mut gauges = Vec::<Gauge>::new();
    // For each number of bars, the latest gauge that has so many.
    let mut latest: HashMap<usize, usize> = HashMap::default();
    for observable in observables {
        let name = spaced(observable.name);
        let value = observable.value(world, &start);
        let colour = observable.look.colour;
        let size = match observable.subject {
            Subject::Var(var) => GaugeSize::of_variable(level, var),
            _ => GaugeSize::of_value(level, &value),
        };
        if observable.look.shape != Some(Shape::Bars) || size.members > MOST_BARS {
            gauges.push(Gauge { observable, name, width: size.width, bars: None });
            continue;
        }
        if let Some(&earlier) = latest.get(&size.members)
            && let Some(bars) = &mut gauges[earlier].bars
            && observable.is_fixed(level)
        {
            let heights = value.members().map(Scalar::int).collect();
            bars.add_frame(BarFrame { name, heights, colour });
            continue;
        }
        let bars = Bars {
            colour: colour.unwrap_or(BAR_COLOUR),
            count: size.members,
            most: size.greatest.max(1),
            frames: Vec::new(),
        };
        latest.insert(size.members, gauges.len());
        gauges.push(Gauge { observable, name, width: size.width, bars: Some(bars) });
    }
    gauges
}

/// How much a gauge must have room for, so that it keeps its place from state to state.
struct GaugeSize {
    members: usize,
    /// The greatest number among the members.
    greatest: i64,
    /// The characters of the whole value in words.
    width: usize,
}

impl GaugeSize {
    fn of_variable(level: &Level, var: usize) -> Self {
        let domain = &level.vars[var].domain;
        let members = match level.vars[var].kind {
            VarKind::Scalar => 1,
            VarKind::Set => usize::try_from(domain.len()).unwrap_or(usize::MAX),
            VarKind::List { longest, .. } => longest,
        };
        let last = domain.len().checked_sub(1).map(|rank| domain.nth(rank));
        let greatest = if let Some(Scalar::Int(number)) = last { number } else { 0 };

        let firsts = (0..domain.len().min(VALUES_MEASURED)).map(|rank| domain.nth(rank));
        let width_of = |member| value_in_words(level, &Value::Scalar(member)).width();
        let widest = firsts.chain(last).map(width_of).max().unwrap_or(0);
        let width = if members == 1 {
            widest
        } else {
            // Each member is followed by a blank, and an ellipsis may come last.
            let words = members.min(MOST_MEMBERS + 1);
            (words * (widest + 1)).max("none".len())
        };
        Self { members, greatest, width }
    }

    /// A `def` has no domain, so it is judged by its value at the start. Its members may pour into
    /// one, and its text may grow a little.
    fn of_value(level: &Level, start: &Value) -> Self {
        Self {
            members: start.members().count(),
            greatest: start.members().map(Scalar::int).fold(0, i64::saturating_add),
            width: value_in_words(level, start).width() + 2,
        }
    }
}

/// The colour of an enum's value, if the author gave it one or links show it.
pub fn colour_of(level: &Level, value: &Value) -> Option<Colour> {
    let Value::Scalar(member @ Scalar::Enum(enum_id, number)) = *value else { return None };
    if let Some(colour) = level.rules.looks.of(Subject::EnumValue(member)).colour {
        return Some(colour);
    }
    let mut attributes = level.links.all.iter().flat_map(|link| &link.attributes);
    let is_on_a_link = attributes.any(|(_, attribute)| attribute == value);
    is_on_a_link.then(|| palette::of_value(level, enum_id, number))
}
