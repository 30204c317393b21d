//! The room that the marks of one picture take, so that no mark comes to lie on another.
//!
//! Every mark is reckoned as a row of small discs. That serves lines at any angle on any board, and
//! takes time in proportion to their length.

use foldhash::HashMap;

use crate::present::render::svg::geometry::CELL;
use crate::present::render::svg::point::{Point, Vector};

/// Half of the width that a line needs to be seen apart from another.
const LINE_RADIUS: f64 = 5.0;
/// The discs of a line are so close that no other line can slip between two of them.
const PITCH: f64 = 10.0;
/// Two discs of one line may touch if the way between them is no more than so many times their
/// distance. That lets a line turn by 135 degrees, but not back on itself.
const MOST_DETOUR: f64 = 3.0;

/// One disc of a mark. It is less than a cell wide.
#[derive(Clone, Copy)]
pub struct Blot {
    pub centre: Vector,
    pub radius: f64,
    /// The number of the line that it belongs to.
    pub line: usize,
    /// How far along that line it lies.
    pub along: f64,
}

impl Blot {
    fn clashes_with(&self, other: &Blot) -> bool {
        let distance = (self.centre - other.centre).length();
        let way_between = (self.along - other.along).abs();
        let follows_on = self.line == other.line && way_between <= MOST_DETOUR * distance + PITCH;
        distance < self.radius + other.radius && !follows_on
    }

    fn square(&self) -> Point {
        let index = |length: f64| (length / CELL as f64).floor() as i64;
        Point::new(index(self.centre.x), index(self.centre.y))
    }
}

/// The discs that have been placed, by the square of a cell's size in which each has its centre.
#[derive(Default)]
pub struct TakenRoom(HashMap<Point, Vec<Blot>>);

impl TakenRoom {
    pub fn is_free(&self, blot: &Blot) -> bool {
        let around = (0..9).map(|index| blot.square() + Point::new(index % 3 - 1, index / 3 - 1));
        let mut near = around.filter_map(|square| self.0.get(&square)).flatten();
        !near.any(|other| blot.clashes_with(other))
    }

    /// Takes the room of some discs. If one is not free, it takes none, and gives false.
    pub fn take(&mut self, blots: &[Blot]) -> bool {
        for (index, blot) in blots.iter().enumerate() {
            if !self.is_free(blot) {
                for taken in &blots[..index] {
                    self.0.entry(taken.square()).or_default().pop();
                }
                return false;
            }
            self.0.entry(blot.square()).or_default().push(*blot);
        }
        true
    }
}

/// The discs of a line through some points, of which the first lies `along` the line.
pub fn blots(points: &[Vector], line: usize, mut along: f64) -> Vec<Blot> {
    let mut blots = Vec::new();
    for ends in points.windows(2) {
        let span = ends[1] - ends[0];
        let gaps = (span.length() / PITCH).ceil().max(1.0);
        for index in 0..=gaps as usize {
            let share = index as f64 / gaps;
            let centre = ends[0] + span * share;
            let along = along + span.length() * share;
            blots.push(Blot { centre, radius: LINE_RADIUS, line, along });
        }
        along += span.length();
    }
    blots
}

pub fn length(points: &[Vector]) -> f64 {
    points.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum()
}

/// What is left of a line without so much at its start and at its end. It may be nothing.
pub fn trimmed(points: &[Vector], at_start: f64, at_end: f64) -> Vec<Vector> {
    let until = length(points) - at_end;
    let mut kept = Vec::new();
    let mut along = 0.0;
    for ends in points.windows(2) {
        let span = ends[1] - ends[0];
        let from = (at_start - along).max(0.0);
        let to = (until - along).min(span.length());
        if from < to {
            let at = |distance: f64| ends[0] + span * (distance / span.length());
            if kept.is_empty() {
                kept.push(at(from));
            }
            kept.push(at(to));
        }
        along += span.length();
    }
    kept
}
