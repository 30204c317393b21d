//! The pictures that looks give with `sprite`. A file defines each once, and then only refers to it.

use std::collections::BTreeMap;

use super::canvas::{SOMBRE, tag, text_width};
use super::geometry::{BoardGeometry, CELL};
use super::point::Point;
use crate::language::model::{Level, Sprite};

/// The side of a sprite that stands on a cell, and leaves a little of the cell to be seen.
const LOOSE_SIDE: i64 = 52;
/// The side of the largest square that keeps within a hexagon.
const SIDE_IN_HEXAGON: i64 = 44;
const LABEL_SIZE: i64 = 16;
/// A label that is narrower than this, about two characters, fits in a corner.
const CORNER_LABEL_WIDTH: i64 = 24;

/// The definitions of some sprites, by their ids.
#[derive(Default)]
pub struct SpriteDefinitions(BTreeMap<String, String>);

impl SpriteDefinitions {
    pub fn of(level: &Level) -> Self {
        let mut definitions = Self::default();
        for sprite in level
            .rules
            .looks
            .lines()
            .iter()
            .filter_map(|line| line.look.sprite.as_ref())
        {
            definitions
                .0
                .entry(id(sprite))
                .or_insert_with_key(|id| definition(id, sprite));
        }
        definitions
    }

    pub fn add(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    /// Only those to which some markup refers.
    pub fn used_in(mut self, markup: &str) -> Self {
        self.0.retain(|id, _| markup.contains(id));
        self
    }

    /// A `defs` element, unless there is nothing to define.
    pub fn markup(&self) -> String {
        if self.0.is_empty() {
            return String::new();
        }
        format!("<defs>\n{}</defs>\n", self.0.values().map(String::as_str).collect::<String>())
    }
}

/// An id that follows from the picture alone, by the FNV-1a hash. So the levels of a file share a
/// definition, and two pictures on one page cannot disagree on what an id means.
fn id(sprite: &Sprite) -> String {
    let colour_of = |pixel: &Option<u8>| match *pixel {
        Some(number) => {
            let [red, green, blue] = sprite.colours[usize::from(number)].0;
            [1, red, green, blue]
        }
        None => [0; 4],
    };
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in sprite.pixels.iter().flat_map(colour_of) {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("sprite-{hash:016x}")
}

/// A square of side 1 round the origin.
///
/// Where two smoothed shapes only touch, the ground shines through as a hairline. So each colour is
/// one path, which also lies under all later colours. That serves print, where a viewer may smooth
/// edges even though it is asked not to.
fn definition(id: &str, sprite: &Sprite) -> String {
    let mut paths = String::new();
    // The first path lies under the whole figure, so a dark page can give that a light edge.
    let mut class = if needs_halo(sprite) { " class=\"halo\"" } else { "" };
    for (colour, number) in sprite.colours.iter().zip(0..) {
        if sprite.pixels.contains(&Some(number)) {
            paths += &format!("<path d=\"{}\" fill=\"{colour}\"{class}/>", layer(sprite, number));
            class = "";
        }
    }
    let scale = 1.0 / sprite.size as f64;
    format!(
        "<g id=\"{id}\" transform=\"translate(-.5 -.5) scale({scale:.7})\" \
         shape-rendering=\"crispEdges\">{paths}</g>\n"
    )
}

/// Whether a sprite has a very dark pixel beside a clear one, where it would merge with a dark floor.
fn needs_halo(sprite: &Sprite) -> bool {
    let is_sombre = |number: u8| sprite.colours[usize::from(number)].brightness() < SOMBRE;
    let mut pairs = sprite.pixels.chunks(sprite.size).flat_map(|row| row.windows(2));
    pairs.any(
        |pair| matches!(*pair, [Some(number), None] | [None, Some(number)] if is_sombre(number)),
    )
}

/// The path of the pixels that have this colour or a later one, as a rectangle for each run.
fn layer(sprite: &Sprite, colour: u8) -> String {
    let is_in_layer = |pixel: &Option<u8>| *pixel >= Some(colour);
    let mut path = String::new();
    for (y, row) in sprite.pixels.chunks(sprite.size).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| is_in_layer(a) == is_in_layer(b)) {
            if is_in_layer(&run[0]) {
                path += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    path
}

/// A sprite that is centred on the origin.
pub fn sized(sprite: &Sprite, side: i64) -> String {
    format!("<use xlink:href=\"#{}\" transform=\"scale({side})\"/>", id(sprite))
}

/// A sprite that fills its cell, and so meets those of its neighbours.
pub fn filling(geometry: BoardGeometry, sprite: &Sprite) -> String {
    sized(sprite, if geometry.lattice().is_hex() { SIDE_IN_HEXAGON } else { CELL })
}

/// The sprite of something that stands on a cell.
pub fn standing(geometry: BoardGeometry, sprite: &Sprite) -> String {
    sized(sprite, if geometry.lattice().is_hex() { SIDE_IN_HEXAGON } else { LOOSE_SIDE })
}

/// The label over a sprite that is centred on a point. It can be read on any colours, and keeps to
/// the rim so as not to hide the picture.
pub fn label(text: &str, centre: Point) -> String {
    if text.is_empty() {
        String::new()
    } else if text_width(text, LABEL_SIZE) < CORNER_LABEL_WIDTH {
        tag(text, centre + Point::new(18, -17), LABEL_SIZE)
    } else {
        tag(text, centre + Point::new(0, 20), 11)
    }
}
