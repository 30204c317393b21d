//! One line of a stage, with the signs on it. A reader follows it from its start to its tip.

use super::room::{length, trimmed};
use crate::language::model::BodyId;
use crate::present::render::svg::geometry::CELL;
use crate::present::render::svg::point::Vector;

/// A line starts this far from the middle of its first cell, and ends this far short of that of its
/// last. So the piece can be seen, and an arrow can lead to the cell from which another sets out.
const START_GAP: f64 = 22.0;
pub const TIP_GAP: f64 = 9.0;
pub const NUMBER_RADIUS: f64 = 13.0;

/// The marks of some moves that follow on from each other.
#[derive(Default)]
pub struct StageLine {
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

impl StageLine {
    /// Takes it on through some points, of which the first is its last so far. It gives the part of
    /// them that is drawn.
    pub fn lengthen(&mut self, points: &[Vector]) -> Vec<Vector> {
        let added = length(points);
        let mut gap = 0.0;
        if self.points.len() > 1 {
            self.stops.push(points[0]);
        } else if self.signposts.is_empty() {
            // A shorter line, as from a joined edge, still needs room for its head.
            gap = (START_GAP - (CELL as f64 - added).max(0.0)).max(0.0);
            self.start_gap = gap;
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
        self.has_strides |= added > 1.45 * CELL as f64;
        trimmed(points, gap, TIP_GAP)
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

fn is_straight(first: Vector, second: Vector, third: Vector) -> bool {
    length(&[first, second, third]) - length(&[first, third]) < 1e-6
}
