//! The curves along which links and routes are drawn, and the arrowheads on them.

use super::point::Vector;

/// A quadratic Bézier curve.
pub struct Curve {
    pub from: Vector,
    pub to: Vector,
    /// How far its control point lies to the left of the straight line, as a share of its length.
    pub bow: f64,
}

impl Curve {
    pub fn straight(from: Vector, to: Vector) -> Self {
        Self { from, to, bow: 0.0 }
    }

    fn control_point(&self) -> Vector {
        let chord = self.to - self.from;
        self.from + chord * 0.5 - chord.turned_right() * self.bow
    }

    pub fn path(&self) -> String {
        format!("M{}Q{} {}", self.from, self.control_point(), self.to)
    }

    /// The point at a share of the way along it, by de Casteljau's construction.
    pub fn at(&self, share: f64) -> Vector {
        let between = |start: Vector, end: Vector| start + (end - start) * share;
        let control = self.control_point();
        between(between(self.from, control), between(control, self.to))
    }

    /// The path of an arrowhead at a share of the way along it. `size` is half of its width.
    pub fn head(&self, share: f64, size: f64) -> String {
        let centre = self.at(share);
        let tangent = self.at(share + 0.01) - centre;
        let forward = tangent.divided_by(tangent.length().max(f64::EPSILON) / size);
        let sideways = forward.turned_right();
        let corner = |along: f64, across: f64| centre + forward * along + sideways * across;
        format!("M{}L{}L{}z", corner(1.2, 0.0), corner(-1.0, 1.0), corner(-1.0, -1.0))
    }
}
