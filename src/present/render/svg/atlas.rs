//! Each different drawing of a level, once. A picture defines them, and then only refers to them.

use foldhash::HashMap;
use serde::{Serialize, Serializer};

use super::painter::Painter;
use super::sprite::{Art, Sprite};
use super::{gauges, lines, overlays, pieces, tiles};
use crate::language::model::{Numbering, Shape, Sides};
use crate::present::scene::{Overlay, Scene, Stage};

/// The drawings that have been needed so far.
pub struct Atlas<'s> {
    pub painter: &'s Painter<'s>,
    /// This begins every id, and must be unique in the file.
    prefix: String,
    /// Different `Art`s that come out the same share an entry.
    entries: Numbering<AtlasEntry>,
    numbers: HashMap<Art, Option<usize>>,
}

/// One drawing. In JSON it is a list of the depth's number and the markup.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AtlasEntry {
    pub depth: Depth,
    markup: String,
}

impl Serialize for AtlasEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.depth as u8, &self.markup).serialize(serializer)
    }
}

/// The order of drawing: each of these is drawn over the ones before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Depth {
    Ground,
    Fills,
    LinksAndBars,
    OnTiles,
    Lines,
    Marks,
    LabelledMarks,
    Pieces,
    BesidePieces,
    Badges,
}

impl<'s> Atlas<'s> {
    pub fn new(painter: &'s Painter<'s>, prefix: String) -> Self {
        Self { painter, prefix, entries: Numbering::default(), numbers: HashMap::default() }
    }

    pub fn entries(&self) -> &[AtlasEntry] {
        &self.entries.items
    }

    /// The number of a drawing's entry, which is made if need be. It is `None` if there is nothing
    /// to draw.
    pub fn number(&mut self, art: &Art) -> Option<usize> {
        if let Some(&known) = self.numbers.get(art) {
            return known;
        }
        let entry =
            AtlasEntry { depth: depth(self.painter.stage, art), markup: draw(self.painter, art) };
        let number = if entry.markup.is_empty() { None } else { Some(self.entries.number(entry)) };
        self.numbers.insert(art.clone(), number);
        number
    }

    /// The attribute by which a `use` element refers to an entry. SVG 1.1, which Inkscape 1.2
    /// reads, has no plain `href`. Browsers take either.
    pub fn link(&self, number: usize) -> String {
        format!("xlink:href=\"#{}{number}\"", self.prefix)
    }

    /// The markup of a whole scene, which refers to the atlas.
    pub fn scene(&mut self, scene: &Scene) -> String {
        let fixed = self.painter.fixed(scene);
        let tracks = self.painter.tracks(scene);
        let mut drawn = Vec::new();
        for sprite in tracks.iter().flatten().chain(&fixed) {
            if let Some(number) = self.number(&sprite.art) {
                drawn.push((number, sprite));
            }
        }
        // Of two at one depth, the earlier must lie on top, and so be written later.
        drawn.reverse();
        drawn.sort_by_key(|&(number, _)| self.entries()[number].depth);
        drawn
            .into_iter()
            .map(|(number, sprite)| self.element(number, sprite))
            .collect()
    }

    fn element(&self, number: usize, sprite: &Sprite) -> String {
        let link = self.link(number);
        let Sprite { at, angle, .. } = *sprite;
        if angle == 0 {
            format!("<use {link} x=\"{}\" y=\"{}\"/>\n", at.x, at.y)
        } else {
            format!("<use {link} transform=\"translate({at}) rotate({angle})\"/>\n")
        }
    }

    /// The `defs` element with every entry so far.
    pub fn definitions(&self) -> String {
        let mut markup = String::from("<defs>\n");
        for (number, entry) in self.entries().iter().enumerate() {
            markup += &format!("<g id=\"{}{number}\">{}</g>\n", self.prefix, entry.markup);
        }
        markup + "</defs>\n"
    }
}

/// The markup of one drawing.
pub fn draw(painter: &Painter, art: &Art) -> String {
    let stage = painter.stage;
    let geometry = painter.geometry;
    match *art {
        Art::Ground { face, ways } => tiles::ground(stage, face, ways),
        Art::Upright { face, ways, floors } => tiles::upright(stage, face, ways, floors),
        Art::Badge(face) => tiles::badge(stage, face),
        Art::Unknown => tiles::unknown(geometry),
        Art::Piece { body, ref shape, part } => {
            pieces::piece(geometry, &stage.pieces[body], shape, part)
        }
        Art::Nose(body) => pieces::nose(&stage.pieces[body]),
        Art::Covered(body) => pieces::covered(geometry, &stage.pieces[body]),
        Art::Landmark { wanted, joins } => pieces::landmark(stage, wanted, joins),
        Art::Mark { overlay, joins } => overlays::mark(geometry, &stage.overlays[overlay], joins),
        Art::Stroke { overlay, to } => {
            let overlay = &stage.overlays[overlay];
            overlays::stroke(overlay, to) + &overlays::mark(geometry, overlay, Sides::NONE)
        }
        Art::Plate { gauge, ref value } => gauges::plate(stage, &painter.gauges, gauge, value),
        Art::Bar { gauge, height, .. } => gauges::bar(&stage.gauges[gauge], height),
        Art::Links => stage
            .arrows
            .iter()
            .map(|arrow| lines::link(geometry, arrow))
            .collect(),
        Art::Lines => {
            let walls_of = |index| stage.level.board.tile_at(index).thin_walls;
            lines::floor_frames(geometry) + &lines::thin_walls(geometry, walls_of)
        }
        Art::BarFrames => gauges::frames(stage, &painter.gauges),
    }
}

fn depth(stage: &Stage, art: &Art) -> Depth {
    match *art {
        Art::Ground { .. } | Art::Unknown => Depth::Ground,
        Art::Links | Art::Bar { .. } => Depth::LinksAndBars,
        Art::Upright { .. } => Depth::OnTiles,
        Art::Lines | Art::BarFrames | Art::Plate { .. } => Depth::Lines,
        Art::Stroke { .. } => Depth::Marks,
        Art::Mark { overlay, .. } => depth_of_mark(&stage.overlays[overlay]),
        Art::Piece { .. } => Depth::Pieces,
        Art::Nose(_) | Art::Landmark { .. } => Depth::BesidePieces,
        Art::Badge(_) | Art::Covered(_) => Depth::Badges,
    }
}

fn depth_of_mark(overlay: &Overlay) -> Depth {
    match overlay.shape {
        Some(Shape::Fill) => Depth::Fills,
        Some(Shape::Line) => Depth::Marks,
        // The marks that the author did not choose are made to be seen beside a piece.
        _ if !overlay.is_styled() => Depth::BesidePieces,
        _ if overlay.label.is_empty() => Depth::Marks,
        _ => Depth::LabelledMarks,
    }
}
