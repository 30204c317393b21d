//! The text and the colour of each thing in a scene. Where a look gives only a shape or a colour, and
//! there is no colour to show it in, the author's symbol stays.

use super::glyph::{Brackets, Glyph};
use crate::language::eval::Face;
use crate::language::model::{BodyId, Cell, Colour, Dir, Shape, Sides};
use crate::present::render::style::Ink;
use crate::present::scene::{
    EdgeFigure, Ground, MarkFigure, PieceFigure, ShownTile, Specimen, Stage,
};

/// A tile's arrows, indexed by `Dir`. They are hollow so as not to be taken for those of a route.
const POINTERS: [&str; 10] = ["⇧", "⬀", "⇨", "⬂", "⇩", "⬃", "⇦", "⬁", "△", "▽"];
/// The overlays take these brackets in turn.
const OVERLAY_BRACKETS: [[char; 2]; 6] =
    [['<', '>'], ['|', '|'], [':', ':'], ['~', '~'], ['*', '*'], ['=', '=']];

/// Chooses the glyphs of one picture.
pub struct GlyphChooser<'s> {
    pub stage: &'s Stage<'s>,
    pub has_colour: bool,
    /// Whether tiles are drawn as their doors, and not as their symbols.
    pub shows_doors: bool,
}

fn shaped(shape: Shape, colour: Colour) -> Glyph {
    let text = match shape {
        Shape::Fill => return Glyph { is_wide: true, ..Glyph::new(" ", Ink::On(colour)) },
        Shape::Square | Shape::Bars | Shape::Stacks | Shape::Joints => "■",
        Shape::Disc => "●",
        Shape::Ring => "○",
        Shape::Diamond => "◆",
        Shape::Line => "•",
    };
    Glyph::new(text, Ink::In(colour))
}

/// The half of a joint that leaves a cell by this side. It is double, so as not to be taken for a wall.
pub fn joint(side: Dir, colour: Colour) -> Glyph {
    let text = match side {
        Dir::N | Dir::S => "║",
        Dir::NW | Dir::SE => "╲",
        Dir::NE | Dir::SW => "╱",
        _ => "═",
    };
    Glyph::new(text, Ink::In(colour))
}

/// A thin wall that opens, on this side of a cell.
pub fn edge(side: Dir, figure: EdgeFigure) -> Glyph {
    let [flat, upright] = if figure.is_shut { ["━", "┃"] } else { ["┈", "┊"] };
    let text = if matches!(side, Dir::N | Dir::S) { flat } else { upright };
    Glyph { is_repeated: true, ..Glyph::new(text, figure.colour.map_or(Ink::Plain, Ink::In)) }
}

impl GlyphChooser<'_> {
    /// `None` is a cell of which a goal demands nothing.
    pub fn tile(&self, shown: Option<ShownTile>) -> Glyph {
        let Some(ShownTile { mut face, live }) = shown else { return Glyph::new("?", Ink::Faint) };
        // Text cannot turn, so a turned tile is drawn as an unturned one that behaves the same.
        if face.angle != 0
            && let Some(twin) = self.stage.symbols.twin(face.tile as usize, face.angle)
        {
            face = Face { tile: twin as u32, angle: 0, ..face };
        }
        let figure = live.as_deref().unwrap_or_else(|| self.stage.tile(face));
        let is_shut = figure.ground == Ground::Wall && self.stage.is_gate(face);
        let has_empty_label = figure.is_labelled && figure.label.is_empty() && !is_shut;
        if let Some(emblem) = figure.emblem
            && has_empty_label
            && self.has_colour
        {
            return shaped(emblem.shape, emblem.colour);
        }

        let of_sprite = figure.sprite.as_ref().map(|sprite| sprite.colours[0]);
        let colour = figure
            .paint
            .or(figure.emblem.map(|emblem| emblem.colour))
            .or(of_sprite);
        let ink = match colour {
            Some(colour) => Ink::On(colour),
            None if figure.ground == Ground::Wall => Ink::Faint,
            None => Ink::Plain,
        };
        // A label that a gate has only while it is shut says so by itself.
        let has_own_label = figure.is_labelled
            && !figure.label.is_empty()
            && figure.label != self.stage.tile(face).label;
        let text = if figure.ground == Ground::Void {
            " ".into()
        } else if is_shut && !has_own_label {
            self.stage.symbols.wall().to_string()
        } else if has_empty_label && of_sprite.is_none() {
            self.text_for_empty_label(face, colour.is_some())
        } else if figure.is_labelled && !has_empty_label {
            figure.label.clone()
        } else if figure.pointers != Sides::NONE {
            let lattice = self.stage.level.board.lattice();
            let arrow = |dir| POINTERS[lattice.rotated(dir, face.angle) as usize];
            figure.label.clone() + &figure.pointers.iter().map(arrow).collect::<String>()
        } else {
            self.symbol(face)
        };
        let guides_pieces =
            self.stage.has_passages || figure.pointers != Sides::NONE || figure.label.len() == 1;
        Glyph {
            is_wide: figure.paint.is_some(),
            is_bare: figure.label.is_empty() && figure.sprite.is_none() && !is_shut,
            is_telling: guides_pieces && !figure.is_labelled,
            ..Glyph::new(&text, ink)
        }
    }

    /// The author asked for no text on this tile. It gets some if it could not be seen without;
    /// and then the same as the tiles that the author made look like it.
    fn text_for_empty_label(&self, face: Face, is_coloured: bool) -> String {
        if is_coloured && self.has_colour {
            " ".into()
        } else if !is_coloured && self.stage.tile(face).ground == Ground::Floor {
            "·".into()
        } else if face.angle == 0 {
            self.stage.symbols.floor(self.stage.commonest_alike(face))
        } else {
            self.symbol(face)
        }
    }

    fn symbol(&self, face: Face) -> String {
        match self.stage.symbols.doors(face) {
            Some(doors) if self.shows_doors => doors.into(),
            _ => self.stage.symbols.floor(face),
        }
    }

    /// An overlay's label replaces the cell's text, and its shape does where that says nothing.
    /// Otherwise the cell is bracketed.
    pub fn lay_overlay(&self, number: usize, figure: &MarkFigure, glyph: &mut Glyph) {
        let overlay = &self.stage.overlays[number];
        if !figure.label().is_empty() {
            let ink = figure.look.main_colour().map_or(glyph.ink, Ink::On);
            glyph.put(Glyph::new(figure.label(), ink));
            return;
        }
        let can_show_shape = figure.is_styled() && self.has_colour && glyph.is_bare;
        let shape = if can_show_shape { figure.shape } else { None };
        let filled = shaped(Shape::Fill, figure.colour);
        match shape {
            Some(Shape::Fill) if glyph.ink == Ink::Plain => {
                glyph.put(Glyph { text: glyph.text.clone(), ..filled });
            }
            Some(Shape::Line) if overlay.is_variable() => glyph.put(filled),
            None | Some(Shape::Fill | Shape::Ring) => {
                let [open, close] = OVERLAY_BRACKETS[number % OVERLAY_BRACKETS.len()];
                glyph.brackets = Some(Brackets { open, close, ink: Ink::In(figure.colour) });
            }
            Some(shape) => glyph.put(shaped(shape, figure.colour)),
        }
    }

    /// Covers a cell with a piece. A player in brackets leaves its cell's text to be seen, unless it
    /// has a text of its own.
    pub fn lay_piece(
        &self,
        id: BodyId,
        figure: &PieceFigure,
        at: Cell,
        is_bracketed: bool,
        glyph: &mut Glyph,
    ) {
        let symbols = &self.stage.symbols;
        if figure.look.is_hidden {
            return;
        }
        let body = &self.stage.level.bodies[id];
        let is_large = body.shape.len() > 1;
        let has_body = figure.shape.is_some() || figure.look.sprite.is_some();
        let ink = if has_body { Ink::On(figure.colour) } else { Ink::Plain };
        let mut piece = match (figure.look.label.as_deref(), figure.shape) {
            (None, _) if is_bracketed && !symbols.is_holder(body.name) => {
                Glyph::new(&glyph.text, ink)
            }
            (Some(""), Some(shape)) if self.has_colour => {
                shaped(if is_large { Shape::Fill } else { shape }, figure.colour)
            }
            (Some("") | None, _) => Glyph::new(&symbols.piece(id, at).to_string(), ink),
            (Some(label), _) if is_bracketed && glyph.is_telling => {
                Glyph::new(&format!("{label}{}", glyph.text), ink)
            }
            (Some(label), _) => Glyph::new(label, ink),
        };
        piece.is_wide |= is_large;
        glyph.put(piece);
    }

    /// The glyph for the legend. It is `None` for what text shows in another way.
    pub fn specimen(&self, specimen: &Specimen) -> Option<Glyph> {
        let level = self.stage.level;
        let mut glyph = Glyph { is_bare: true, ..Glyph::new(" ", Ink::Plain) };
        match *specimen {
            Specimen::Tile(ref tile) => glyph = self.tile(Some(tile.clone())),
            Specimen::Overlay(overlay) => {
                self.lay_overlay(overlay, &self.stage.overlays[overlay].specimen(), &mut glyph);
            }
            Specimen::Joint(colour) => glyph = joint(Dir::E, colour),
            Specimen::Edge(figure) => glyph = edge(Dir::E, figure),
            Specimen::Piece(body) => {
                let at = level.bodies[body].start.map_or(Cell::default(), |start| start.cell);
                let is_bracketed = level.avatar() == Some(body);
                self.lay_piece(
                    body,
                    &self.stage.piece_at_start(body),
                    at,
                    is_bracketed,
                    &mut glyph,
                );
                glyph.brackets = is_bracketed.then_some(Brackets::PLAYER);
            }
            Specimen::Landmark(_) | Specimen::Arrow(_) | Specimen::JoinedEdge => return None,
        }
        Some(glyph)
    }
}
