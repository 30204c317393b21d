//! Points and sizes in a picture. In JSON, each is a list of its two parts.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Serialize, Serializer};

/// A place in a picture, or an offset. `x` grows to the right, and `y` downwards.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub fn distance(self, other: Self) -> f64 {
        Vector::from(other - self).length()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// It is written as SVG's paths and transforms take it.
impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.x, self.y)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: i64,
    pub height: i64,
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.width, self.height].serialize(serializer)
    }
}

/// The part of the plane that a drawing takes up.
#[derive(Clone, Copy)]
pub struct Rectangle {
    pub top_left: Point,
    pub size: Size,
}

impl Rectangle {
    pub fn at_origin(size: Size) -> Self {
        Self { top_left: Point::ORIGIN, size }
    }

    pub fn scaled(self, scale: f64) -> Self {
        let scaled = |length: i64| (length as f64 * scale) as i64;
        Self {
            top_left: Point::new(scaled(self.top_left.x), scaled(self.top_left.y)),
            size: Size { width: scaled(self.size.width), height: scaled(self.size.height) },
        }
    }
}

impl Serialize for Rectangle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.top_left, self.size).serialize(serializer)
    }
}

/// A point or an offset that need not be whole, as on a curve.
#[derive(Clone, Copy, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// The same offset after a quarter turn clockwise.
    pub fn turned_right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn rounded(self) -> Point {
        Point::new(self.x.round() as i64, self.y.round() as i64)
    }

    pub fn divided_by(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        Self::new(point.x as f64, point.y as f64)
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// It is written as SVG's paths take it. A tenth of a unit is finer than the eye can see.
impl fmt::Display for Vector {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.1} {:.1}", self.x, self.y)
    }
}
