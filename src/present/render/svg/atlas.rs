//! Each different drawing of a level, once.

use foldhash::HashMap;

use super::art::{Art, Sprite};
use super::sprites::Painter;
use super::{bodies, gauges, lines, marks, tiles};
use crate::language::model::{Numbering, Shape, Sides};
use crate::present::scene::{Overlay, Scene};

pub struct Atlas<'s> {
    pub painter: &'s Painter<'s>,
    /// Begins every id, and must be unique in the file.
    prefix: String,
    /// Each with its depth: the deeper is drawn over the shallower.
    pub drawings: Numbering<(u8, String)>,
    numbers: HashMap<Art, Option<usize>>,
}

impl<'s> Atlas<'s> {
    pub fn new(painter: &'s Painter<'s>, prefix: String) -> Self {
        Self { painter, prefix, drawings: Numbering::default(), numbers: HashMap::default() }
    }

    /// `None` if there is nothing to draw.
    pub fn number(&mut self, art: &Art) -> Option<usize> {
        if let Some(&known) = self.numbers.get(art) {
            return known;
        }
        let markup = Some(draw(self.painter, art)).filter(|markup| !markup.is_empty());
        let number = markup.map(|markup| self.drawings.number((depth(self.painter, art), markup)));
        self.numbers.insert(art.clone(), number);
        number
    }

    /// SVG 1.1, which Inkscape 1.2 reads, has no plain `href`. Browsers take either.
    pub fn link(&self, number: usize) -> String {
        format!("xlink:href=\"#{}{number}\"", self.prefix)
    }

    pub fn depth(&self, number: usize) -> u8 {
        self.drawings.items[number].0
    }

    /// Of two at one depth, the earlier lies on top.
    pub fn place<'a>(&mut self, sprites: impl IntoIterator<Item = &'a Sprite>) -> String {
        let numbered = |sprite: &'a Sprite| Some((self.number(&sprite.art)?, sprite));
        let mut drawn: Vec<(usize, &Sprite)> = sprites.into_iter().filter_map(numbered).collect();
        drawn.reverse();
        drawn.sort_by_key(|&(number, _)| self.depth(number));
        let element = |(number, sprite): (usize, &Sprite)| match (sprite.at, sprite.angle) {
            ((x, y), 0) => format!("<use {} x=\"{x}\" y=\"{y}\"/>\n", self.link(number)),
            ((x, y), angle) => format!(
                "<use {} transform=\"translate({x} {y}) rotate({angle})\"/>\n",
                self.link(number)
            ),
        };
        drawn.into_iter().map(element).collect()
    }

    pub fn scene(&mut self, scene: &Scene) -> String {
        let fixed = self.painter.fixed(scene);
        let tracks = self.painter.tracks(scene);
        self.place(tracks.iter().flatten().chain(&fixed))
    }

    /// Of all that has been placed.
    pub fn definitions(&self) -> String {
        let define = |(number, (_, markup)): (usize, &(u8, String))| {
            format!("<g id=\"{}{number}\">{markup}</g>\n", self.prefix)
        };
        format!(
            "<defs>\n{}</defs>\n",
            self.drawings.items.iter().enumerate().map(define).collect::<String>()
        )
    }
}

pub fn draw(painter: &Painter, art: &Art) -> String {
    let stage = painter.stage;
    let plan = painter.plan;
    match art {
        Art::Ground(face, ways) => tiles::ground(stage, *face, *ways),
        Art::Emblem(face, ways, floors) => tiles::emblem(stage, *face, *ways, *floors),
        Art::Badge(face) => tiles::badge(stage, *face),
        Art::Unknown => tiles::unknown(plan),
        Art::Piece(body, shape, part) => bodies::piece(plan, &stage.pieces[*body], shape, *part),
        Art::Nose(body) => bodies::nose(&stage.pieces[*body]),
        Art::Covered(body) => bodies::covered(plan, &stage.pieces[*body]),
        Art::Landmark(wanted, joins) => bodies::landmark(stage, *wanted, *joins),
        Art::Mark(layer, joins) => marks::mark(plan, &stage.overlays[*layer], *joins),
        Art::Stroke(layer, to) => {
            marks::stroke(&stage.overlays[*layer], *to)
                + &marks::mark(plan, &stage.overlays[*layer], Sides::NONE)
        }
        Art::Plate(gauge, value) => gauges::plate(stage, &painter.shelf, *gauge, value),
        Art::Bar(gauge, _, height) => gauges::bar(&stage.gauges[*gauge], *height),
        Art::Links => stage.arrows.iter().map(|arrow| lines::link(plan, arrow)).collect(),
        Art::Lines => {
            lines::frames(stage)
                + &lines::thin_walls(plan, |cell| stage.level.board.tile_at(cell).thin_walls)
        }
        Art::BarFrames => gauges::frames(stage, &painter.shelf),
    }
}

fn depth(painter: &Painter, art: &Art) -> u8 {
    match art {
        Art::Ground(..) | Art::Unknown => 0,
        Art::Links | Art::Bar(..) => 2,
        Art::Emblem(..) => 3,
        Art::Lines | Art::BarFrames | Art::Plate(..) => 4,
        Art::Stroke(..) => 5,
        Art::Mark(layer, _) => match &painter.stage.overlays[*layer] {
            Overlay { shape: Some(Shape::Fill), .. } => 1,
            Overlay { shape: Some(Shape::Line), .. } => 5,
            // The marks that we choose are made to be seen beside a piece.
            layer if !layer.is_styled() => 8,
            layer => 5 + u8::from(!layer.label.is_empty()),
        },
        Art::Piece(..) => 7,
        Art::Nose(_) | Art::Landmark(..) => 8,
        Art::Badge(_) | Art::Covered(_) => 9,
    }
}
