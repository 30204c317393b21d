//! Letters on things that differ only in colour, so that a puzzle can be solved from a grey print.

use super::canvas::tag;
use super::geometry::BoardGeometry;
use super::lines::link_curve;
use super::point::Point;
use crate::language::model::{Colour, Shape, Sides, number_in};
use crate::present::scene::{
    Arrow, Ground, PieceFigure, Scene, Specimen, Stage, TileFigure, hue_name,
};

/// On a larger board the letters would be too small to read.
const MOST_CELLS: usize = 2_500;
/// Greys are told apart if they differ by this much in brightness, of 255.
const CLEAR_CONTRAST: u32 = 80;

const TAG_SIZE: i64 = 17;
/// A piece and the tile under it have their tags in opposite corners.
const ON_PIECE: Point = Point { x: -18, y: -18 };
const ON_TILE: Point = Point { x: 18, y: 18 };

/// All of a thing's appearance but its colour. A sprite counts without its palette.
#[derive(PartialEq)]
enum Silhouette {
    Piece {
        shape: Option<Shape>,
        pixels: Vec<Option<u8>>,
        label: String,
    },
    Tile {
        ground: Ground,
        shape: Option<Shape>,
        pixels: Vec<Option<u8>>,
        label: String,
        pointers: Sides,
    },
    Link {
        label: String,
    },
}

/// A thing that has a colour.
#[derive(PartialEq)]
struct Tinted {
    silhouette: Silhouette,
    colour: Colour,
    /// Whether it is a tile that a look or the palette has coloured, and not just its sprite.
    is_painted_tile: bool,
}

impl Tinted {
    fn piece(figure: &PieceFigure) -> Option<Self> {
        let pixels = figure
            .look
            .sprite
            .as_ref()
            .map_or(Vec::new(), |sprite| sprite.pixels.clone());
        let silhouette =
            Silhouette::Piece { shape: figure.shape, pixels, label: figure.label.clone() };
        (!figure.look.is_hidden).then_some(Self {
            silhouette,
            colour: figure.colour,
            is_painted_tile: false,
        })
    }

    fn tile(figure: &TileFigure) -> Option<Self> {
        let sprite = figure.sprite.as_ref();
        let colour = figure
            .emblem
            .map(|emblem| emblem.colour)
            .or(figure.paint)
            .or(figure.tint);
        let silhouette = Silhouette::Tile {
            ground: figure.ground,
            shape: figure.emblem.map(|emblem| emblem.shape),
            pixels: sprite.map_or(Vec::new(), |sprite| sprite.pixels.clone()),
            label: figure.label.clone(),
            pointers: figure.pointers,
        };
        let is_painted_tile = colour.is_some();
        let colour = colour.or(sprite.map(|sprite| sprite.colours[0]))?;
        Some(Self { silhouette, colour, is_painted_tile })
    }

    fn link(arrow: &Arrow) -> Option<Self> {
        let silhouette = Silhouette::Link { label: arrow.label.clone() };
        arrow.sprite.is_none().then_some(Self {
            silhouette,
            colour: arrow.colour,
            is_painted_tile: false,
        })
    }

    fn is_confused_with(&self, other: &Self) -> bool {
        self.colour != other.colour
            && self.colour.brightness().abs_diff(other.colour.brightness()) < CLEAR_CONTRAST
            && self.silhouette == other.silhouette
    }
}

/// The things of one level that need a letter, and the letter of each of their colours.
#[derive(Default)]
pub struct ColourTags {
    confused: Vec<Tinted>,
    letters: Vec<(Colour, String)>,
}

impl ColourTags {
    pub fn new(start: &Scene) -> Self {
        let mut tags = Self::default();
        if start.topology().area() > MOST_CELLS {
            return tags;
        }
        let mut things = Vec::new();
        for (thing, _) in placed_things(start) {
            number_in(&mut things, thing);
        }
        let is_confused = |thing: &Tinted| things.iter().any(|other| thing.is_confused_with(other));
        let verdicts: Vec<bool> = things.iter().map(is_confused).collect();
        for (thing, is_confused) in things.into_iter().zip(verdicts) {
            if is_confused {
                tags.add_letter(thing.colour);
                tags.confused.push(thing);
            }
        }
        tags
    }

    /// Colours with one initial are numbered from the second on.
    fn add_letter(&mut self, colour: Colour) {
        let known = || self.letters.iter().map(|&(known, _)| known);
        if known().any(|known| known == colour) {
            return;
        }
        let letter = match known().filter(|&known| initial(known) == initial(colour)).count() {
            0 => initial(colour),
            earlier => format!("{}{}", initial(colour), earlier + 1),
        };
        self.letters.push((colour, letter));
    }

    pub fn is_empty(&self) -> bool {
        self.letters.is_empty()
    }

    /// The markup that goes over a scene.
    pub fn on_scene(&self, scene: &Scene) -> String {
        if self.is_empty() {
            return String::new();
        }
        placed_things(scene)
            .iter()
            .map(|(thing, place)| self.on(thing, *place))
            .collect()
    }

    /// The markup that goes over an icon of the legend.
    pub fn on_icon(&self, stage: &Stage, specimen: &Specimen) -> String {
        let (thing, place) = match specimen {
            Specimen::Piece(body) => (Tinted::piece(&stage.piece_at_start(*body)), ON_PIECE),
            Specimen::Tile(tile) => (Tinted::tile(tile.figure(stage)), ON_TILE),
            Specimen::Arrow(arrow) => (Tinted::link(&stage.arrows[*arrow]), ON_TILE),
            _ => return String::new(),
        };
        thing.map_or(String::new(), |thing| self.on(&thing, place))
    }

    fn on(&self, thing: &Tinted, place: Point) -> String {
        // The only lock must still be matched with one of several keys, so paint counts by itself.
        let needs_letter = thing.is_painted_tile || self.confused.contains(thing);
        match self.letters.iter().find(|(colour, _)| *colour == thing.colour) {
            Some((_, letter)) if needs_letter && !letter.is_empty() => tag(letter, place, TAG_SIZE),
            _ => String::new(),
        }
    }
}

/// Each coloured thing of a scene, with the place for its tag.
fn placed_things(scene: &Scene) -> Vec<(Tinted, Point)> {
    let geometry = BoardGeometry::new(scene.topology());
    let mut things = Vec::new();
    for cell in scene.topology().cells().filter(|&cell| scene.contains(cell)) {
        let tile = scene
            .tile(cell)
            .and_then(|tile| Tinted::tile(tile.figure(scene.stage)));
        things.extend(tile.map(|tile| (tile, geometry.centre(cell) + ON_TILE)));
    }
    for piece in scene.pieces.iter().rev() {
        let place = geometry.centre(piece.at) + ON_PIECE;
        things.extend(Tinted::piece(&piece.figure).map(|piece| (piece, place)));
    }
    if !scene.is_pattern() {
        for arrow in scene.stage.arrows_in(&scene.state) {
            // The tag keeps clear of the arrow's heads and its label.
            let share = if arrow.goes_back && arrow.label.is_empty() { 0.5 } else { 0.22 };
            let place = link_curve(geometry, &arrow).at(share).rounded();
            things.extend(Tinted::link(&arrow).map(|link| (link, place)));
        }
    }
    things
}

/// A grey needs no letter.
fn initial(colour: Colour) -> String {
    hue_name(colour).map_or(String::new(), |name| name[..1].to_ascii_uppercase())
}
