//! Each different drawing of a level, once. A picture defines them, and then only refers to them.

use foldhash::HashMap;
use serde::{Serialize, Serializer};

use super::canvas::daylit;
use super::painter::Painter;
use super::stamp::{Art, Stamp};
use super::{gauges, lines, overlays, pieces, signs, stacks, tiles, tubes};
use crate::language::model::{Numbering, Shape, Sides};
use crate::present::scene::{MarkFigure, Scene};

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
        let entry = AtlasEntry { depth: depth(art), markup: draw(self.painter, art) };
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
        let mut stamps = self.painter.tracks(scene).concat();
        stamps.extend(self.painter.fixed(scene));
        self.arranged(&stamps)
    }

    /// The markup of some stamps, which refers to the atlas.
    pub fn arranged(&mut self, stamps: &[Stamp]) -> String {
        self.elements(stamps).into_iter().map(|(_, markup)| markup).collect()
    }

    /// The element of each stamp that shows anything, in the order of drawing.
    pub(super) fn elements(&mut self, stamps: &[Stamp]) -> Vec<(Depth, String)> {
        let mut drawn = Vec::new();
        for stamp in stamps {
            if let Some(number) = self.number(&stamp.art) {
                drawn.push((number, stamp));
            }
        }
        // Of two at one depth, the earlier must lie on top, and so be written later.
        drawn.reverse();
        drawn.sort_by_key(|&(number, _)| self.entries()[number].depth);
        drawn
            .into_iter()
            .map(|(number, stamp)| (self.entries()[number].depth, self.element(number, stamp)))
            .collect()
    }

    /// Makes an entry of some elements that are in their places, and gives the one that refers to it.
    pub(super) fn group(&mut self, markup: String) -> String {
        let number = self.entries.number(AtlasEntry { depth: Depth::Ground, markup });
        format!("<use {}/>\n", self.link(number))
    }

    fn element(&self, number: usize, stamp: &Stamp) -> String {
        let link = self.link(number);
        let Stamp { at, angle, .. } = *stamp;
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
    let markup = markup_of(painter, art);
    let is_on_board = !matches!(
        art,
        Art::Plate { .. } | Art::Bar { .. } | Art::Peg { .. } | Art::BarFrames | Art::FloorFrames
    );
    if is_on_board && painter.stage.scenery.is_painted { daylit(markup) } else { markup }
}

fn markup_of(painter: &Painter, art: &Art) -> String {
    let stage = painter.stage;
    let geometry = painter.geometry;
    match *art {
        Art::Ground { ref tile, ways } => tiles::ground(stage, tile, ways),
        Art::Upright { ref tile, ways, floors } => tiles::upright(stage, tile, ways, floors),
        Art::Badge(ref tile) => tiles::badge(tile.figure(stage)),
        Art::Unknown => tiles::unknown(geometry),
        Art::Piece { ref figure, ref shape, part, .. } => {
            pieces::piece(geometry, figure, shape, part)
        }
        Art::Nose(ref figure) => pieces::nose(stage, figure),
        Art::Exits(exits) => signs::exit_arrows(geometry.lattice(), exits),
        Art::Covered(ref figure) => pieces::covered(geometry, figure),
        Art::Landmark { wanted, joins, .. } => pieces::landmark(stage, wanted, joins),
        Art::Mark { overlay, ref figure, joins } => {
            overlays::mark(geometry, &stage.overlays[overlay], figure, joins)
        }
        Art::Stroke { overlay, ref figure, to } => {
            let overlay = &stage.overlays[overlay];
            overlays::stroke(overlay, figure, to)
                + &overlays::mark(geometry, overlay, figure, Sides::NONE)
        }
        Art::Joint { side, colour, is_over_piece, .. } => {
            lines::half_joint(geometry.to_side(side), colour, is_over_piece)
        }
        Art::Edge { side, figure } => lines::gate(geometry.to_side(side), figure),
        Art::Plate { gauge, ref lines, colour } => {
            gauges::plate(&stage.gauges[gauge], painter.gauges.font, lines, colour)
        }
        Art::Bar { gauge, height, colour, .. } => gauges::bar(&stage.gauges[gauge], height, colour),
        Art::Peg { gauge, place, .. } => stacks::peg(&stage.gauges[gauge], place),
        Art::Disc { number, size, colour } => stacks::disc(number, size, colour),
        Art::Link(ref arrow) => lines::link(geometry, arrow),
        Art::Links => stage
            .arrows
            .iter()
            .map(|arrow| lines::link(geometry, arrow))
            .collect(),
        Art::FloorFrames => lines::floor_frames(geometry),
        Art::ThinWalls if stage.scenery.has_tubes => tubes::all(geometry),
        Art::ThinWalls => {
            lines::thin_walls(geometry, |index| stage.level.board.tile_at(index).thin_walls)
        }
        Art::BarFrames => gauges::frames(stage, &painter.gauges),
    }
}

fn depth(art: &Art) -> Depth {
    match *art {
        Art::Ground { .. } | Art::Unknown => Depth::Ground,
        Art::Links | Art::Link(_) | Art::Bar { .. } | Art::Peg { .. } => Depth::LinksAndBars,
        Art::Upright { .. } => Depth::OnTiles,
        Art::FloorFrames | Art::ThinWalls | Art::Edge { .. } => Depth::Lines,
        Art::BarFrames | Art::Plate { .. } => Depth::Lines,
        Art::Landmark { is_behind: true, .. } => Depth::LinksAndBars,
        Art::Stroke { .. } | Art::Joint { is_over_piece: false, .. } => Depth::Marks,
        Art::Mark { ref figure, .. } => depth_of_mark(figure),
        Art::Piece { is_in_a_pile: true, .. } => Depth::LabelledMarks,
        Art::Piece { .. } | Art::Disc { .. } => Depth::Pieces,
        Art::Nose(_) | Art::Landmark { .. } | Art::Joint { .. } => Depth::BesidePieces,
        Art::Badge(_) | Art::Covered(_) | Art::Exits(_) => Depth::Badges,
    }
}

fn depth_of_mark(figure: &MarkFigure) -> Depth {
    match figure.shape {
        Some(Shape::Fill) => Depth::Fills,
        Some(Shape::Line) => Depth::Marks,
        // The marks that the author did not choose are made to be seen beside a piece.
        _ if !figure.is_styled() => Depth::BesidePieces,
        _ if figure.label().is_empty() => Depth::Marks,
        _ => Depth::LabelledMarks,
    }
}
