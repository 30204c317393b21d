//! The ways in which a gauge can show its value.

use crate::language::model::Colour;
use crate::present::scene::names::singular;

/// What a gauge has room for. In a state where its look gives another shape, it is written out.
pub enum GaugeForm {
    Words,
    Bars(Bars),
    Stacks(Stacks),
}

/// How some lists of numbers stand as piles of discs.
pub struct Stacks {
    pub colour: Colour,
    /// The key of each pile in words. That of a list by itself is empty.
    pub keys: Vec<String>,
    /// The most discs that a pile is expected to have.
    pub tallest: usize,
    /// The widest disc that is expected.
    pub widest: i64,
}

impl Stacks {
    /// What one pile of the gauge with this name is called: "peg 2".
    pub fn caption(&self, name: &str, place: usize) -> String {
        match self.keys[place].as_str() {
            "" => name.into(),
            key => format!("{} {key}", singular(name)),
        }
    }

    /// The width of a disc, from 1 to `full`. The discs of a `def` may outgrow what was expected, and
    /// so are measured against all `piles`.
    pub fn widths(&self, piles: &[Vec<i64>], full: i64) -> impl Fn(i64) -> i64 + use<> {
        let widest = piles.iter().flatten().copied().fold(self.widest, i64::max);
        move |disc| (i128::from(disc) * i128::from(full) / i128::from(widest)).max(1) as i64
    }
}

/// How a number, or a list of numbers, stands as bars.
pub struct Bars {
    pub colour: Colour,
    /// The most bars that there can be.
    pub count: usize,
    /// The value of a bar of full height.
    pub most: i64,
    /// Lists as long that never change, and so are drawn round these bars and not by themselves.
    pub(super) frames: Vec<BarFrame>,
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

    pub(super) fn add_frame(&mut self, frame: BarFrame) {
        self.most = frame.heights.iter().copied().fold(self.most, i64::max);
        self.frames.push(frame);
    }
}
