//! One line of a stage, with the signs on it. A reader follows it from its start to its tip.

use super::room::{Blot, blots, length, trimmed};
use crate::language::model::BodyId;
use crate::present::render::svg::geometry::CELL;
use crate::present::render::svg::point::Vector;

/// A line starts this far from the middle of its first cell, and ends this far short of that of its
/// last. So the piece can be seen, and an arrow can lead to the cell from which another sets out.
const START_GAP: f64 = 19.0;
pub const TIP_GAP: f64 = 11.0;
pub const NUMBER_RADIUS: f64 = 13.0;
/// From the middle of a signpost to that of the number of a line that starts there.
pub const BESIDE_SIGN: Vector = Vector::new(-17.0, -21.0);
/// A move that is longer than this goes further than to a next cell, even on a diagonal.
const LONGEST_STEP: f64 = 1.45 * CELL as f64;

/// The marks of some moves that follow on from each other.
#[derive(Default)]
pub struct MarkedLine {
    /// The piece that it leads or points at, unless that is the player's own.
    pub held: Option<BodyId>,
    /// Whether it is the way of something, so that a next move can take it further.
    pub is_a_way: bool,
    /// A spot has one point, and a move that only the caption tells has none.
    pub points: Vec<Vector>,
    pub length: f64,
    /// How far along it the drawing starts.
    pub start_gap: f64,
    /// Where one move ends and the next begins.
    pub stops: Vec<Vector>,
    /// Whether some move goes further than to a next cell, so that the stops must be shown.
    pub has_strides: bool,
    pub signposts: Vec<Signpost>,
    /// How many more times a spot is pointed at, straight after the first.
    pub repeats: usize,
    pub remark: Option<String>,
}

/// What is done on one spot of a line.
pub struct Signpost {
    /// How far along the line it stands.
    pub along: f64,
    pub at: Vector,
    /// A letter for each move in turn, and how often that is made.
    pub letters: Vec<(char, usize)>,
}

impl MarkedLine {
    /// Takes it on through some points, of which the first is its last so far. It gives the room
    /// that the new part needs, as that of the line with this index.
    pub fn lengthen(&mut self, points: &[Vector], index: usize) -> Vec<Blot> {
        let added = length(points);
        let is_new = self.points.len() == 1 && self.signposts.is_empty();
        if self.points.len() > 1 {
            self.stops.push(points[0]);
        }
        let gap = if is_new { self.start_gap } else { 0.0 };
        // A tip that pointed at an earlier part of its own line would seem to run into it.
        let tip_gap = if self.stops.is_empty() { TIP_GAP } else { 0.0 };
        let mut blots = blots(&trimmed(points, gap, tip_gap), index, self.length + gap);
        if is_new && let Some(first) = blots.first_mut() {
            first.radius = NUMBER_RADIUS;
        }
        for &point in &points[1..] {
            if let [.., before, last] = self.points[..]
                && is_straight(before, last, point)
            {
                self.points.pop();
            }
            self.points.push(point);
        }
        self.length += added;
        self.has_strides |= added > LONGEST_STEP;
        blots
    }

    /// Takes back its first move, so that it can set out from another point.
    pub fn restart_at(&mut self, point: Vector) {
        self.points = vec![point];
        self.length = 0.0;
        self.start_gap = 0.0;
    }

    /// Adds a letter at its end, and gives the signpost there.
    pub fn sign(&mut self, at: Vector, letter: char) -> &Signpost {
        if !self.ends_on_a_sign() {
            self.signposts
                .push(Signpost { along: self.length, at, letters: Vec::new() });
        }
        let last = self.signposts.len() - 1;
        let post = &mut self.signposts[last];
        match post.letters.last_mut() {
            Some((last, count)) if *last == letter => *count += 1,
            _ => post.letters.push((letter, 1)),
        }
        post
    }

    pub fn starts_on_a_sign(&self) -> bool {
        self.signposts.first().is_some_and(|post| post.along == 0.0)
    }

    pub fn ends_on_a_sign(&self) -> bool {
        self.signposts.last().is_some_and(|post| post.along == self.length)
    }

    /// The points of what is drawn. There are none for a spot.
    pub fn shaft(&self) -> Vec<Vector> {
        trimmed(&self.points, self.start_gap, TIP_GAP)
    }
}

impl Signpost {
    /// "P", "P×2" or "L F".
    pub fn text(&self) -> String {
        let mut words = Vec::new();
        for &(letter, count) in &self.letters {
            words.push(if count == 1 { letter.into() } else { format!("{letter}×{count}") });
        }
        words.join(" ")
    }
}

/// The gap at the start of a line whose first move has these points. A line that is shorter than a
/// step, as from a joined edge, has less, since it still needs room for its head.
pub fn start_gap(points: &[Vector]) -> f64 {
    let lack = (CELL as f64 - length(points)).max(0.0);
    (START_GAP - lack).max(0.0)
}

fn is_straight(first: Vector, second: Vector, third: Vector) -> bool {
    length(&[first, second, third]) - length(&[first, third]) < 1e-6
}
