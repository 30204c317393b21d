//! The text and the colour of each thing in a scene. Where a look gives only a shape or a colour, and
//! there is no colour to show it in, the author's symbol stays.

use super::mark::Mark;
use crate::language::eval::Face;
use crate::language::model::{BodyId, Cell, Colour, Shape, Sides};
use crate::present::render::style::{Ink, clean};
use crate::present::scene::{Emblem, Ground, Specimen, Stage};

/// By `Dir`. They must not be taken for the arrows of a route.
const POINTERS: [&str; 10] = ["⇧", "⬀", "⇨", "⬂", "⇩", "⬃", "⇦", "⬁", "△", "▽"];
/// For each layer in turn.
const BRACKETS: [[&str; 2]; 6] =
    [["<", ">"], ["|", "|"], [":", ":"], ["~", "~"], ["*", "*"], ["=", "="]];

pub struct Glyphs<'s> {
    pub stage: &'s Stage<'s>,
    pub has_colour: bool,
    pub shows_doors: bool,
}

fn written(text: &str, ink: Ink) -> Mark {
    Mark { text: clean(text).into_owned(), ink, ..Mark::default() }
}

fn shaped(shape: Shape, colour: Colour) -> Mark {
    match shape {
        Shape::Fill => Mark { is_wide: true, ..written(" ", Ink::On(colour)) },
        Shape::Square | Shape::Bars => written("■", Ink::In(colour)),
        Shape::Disc => written("●", Ink::In(colour)),
        Shape::Ring => written("○", Ink::In(colour)),
        Shape::Diamond => written("◆", Ink::In(colour)),
        Shape::Line => written("•", Ink::In(colour)),
    }
}

impl Glyphs<'_> {
    /// `None` is a cell of which a goal demands nothing.
    pub fn tile(&self, face: Option<Face>) -> Mark {
        let Some(face) = face else { return written("?", Ink::Faint) };
        let stage = self.stage;
        let board = &self.stage.level.board;
        let twin = (face.angle != 0)
            .then(|| stage.symbols.twin(face.tile as usize, face.angle))
            .flatten();
        let face = twin.map_or(face, |twin| Face { tile: twin as u32, angle: 0, ..face });
        let figure = stage.tile(face);
        let colour = figure.paint.or(figure.emblem.map(|emblem| emblem.colour));
        let ink = colour
            .map_or(if figure.ground == Ground::Wall { Ink::Faint } else { Ink::Plain }, Ink::On);
        let symbol = || {
            stage
                .symbols
                .doors(face)
                .filter(|_| self.shows_doors)
                .map_or_else(|| stage.symbols.floor(face), String::from)
        };
        let pointers = figure
            .pointers
            .iter()
            .map(|dir| POINTERS[board.lattice().rotated(dir, face.angle) as usize]);
        let text = match (figure.is_labelled, figure.label.as_str(), figure.emblem) {
            _ if figure.ground == Ground::Void => " ".into(),
            (true, "", Some(Emblem { shape, colour })) if self.has_colour => {
                return shaped(shape, colour);
            }
            (true, "", None) if self.has_colour && colour.is_some() => " ".into(),
            (true, "", _) if colour.is_none() && figure.ground == Ground::Floor => "·".into(),
            (false, label, _) if pointers.clone().next().is_some() => {
                label.to_owned() + &pointers.collect::<String>()
            }
            (true, "", _) if face.angle == 0 => stage.symbols.floor(stage.commonest_alike(face)),
            (true, "", _) | (false, ..) => symbol(),
            (true, label, _) => label.into(),
        };
        Mark {
            is_wide: figure.paint.is_some(),
            is_bare: figure.label.is_empty(),
            is_telling: !figure.is_labelled
                && (stage.has_passages
                    || figure.pointers != Sides::NONE
                    || figure.label.len() == 1),
            ..written(&text, ink)
        }
    }

    /// A label replaces the cell's text, and a shape does where that says nothing. Else it is bracketed.
    pub fn overlay(&self, number: usize, mark: &mut Mark) {
        let layer = &self.stage.overlays[number];
        let shape = layer
            .shape
            .filter(|_| layer.is_styled() && self.has_colour && mark.is_bare);
        match shape {
            _ if !layer.label.is_empty() => {
                mark.put(written(
                    &layer.label,
                    layer.observable.look.colour.map_or(mark.ink, Ink::On),
                ));
            }
            Some(Shape::Fill) if mark.ink == Ink::Plain => {
                mark.put(Mark { text: mark.text.clone(), ..shaped(Shape::Fill, layer.colour) });
            }
            Some(Shape::Line) if layer.is_variable() => mark.put(shaped(Shape::Fill, layer.colour)),
            Some(shape) if shape != Shape::Fill && shape != Shape::Ring => {
                mark.put(shaped(shape, layer.colour));
            }
            _ => mark.brackets = Some((BRACKETS[number % BRACKETS.len()], Ink::In(layer.colour))),
        }
    }

    /// A player in brackets leaves its cell's text to be seen, unless it has a text of its own.
    pub fn cover(&self, body: BodyId, at: Cell, is_bracketed: bool, mark: &mut Mark) {
        let stage = self.stage;
        let figure = &self.stage.pieces[body];
        let has_text =
            stage.symbols.is_holder(stage.level.bodies[body].name) || figure.look.label.is_some();
        let is_wide = stage.level.bodies[body].shape.len() > 1;
        let ink = if figure.shape.is_some() { Ink::On(figure.colour) } else { Ink::Plain };
        let own = match (figure.look.label.as_deref(), figure.shape) {
            _ if figure.look.is_hidden => return,
            _ if is_bracketed && !has_text => written(&mark.text, ink),
            (Some(""), Some(shape)) if self.has_colour => {
                shaped(if is_wide { Shape::Fill } else { shape }, figure.colour)
            }
            (Some("") | None, _) => written(&stage.symbols.piece(body, at).to_string(), ink),
            (Some(label), _) if is_bracketed && mark.is_telling => {
                written(&format!("{label}{}", mark.text), ink)
            }
            (Some(label), _) => written(label, ink),
        };
        mark.put(Mark { is_wide: is_wide || own.is_wide, ..own });
    }

    /// `None` for what text shows in another way.
    pub fn sample(&self, sample: Specimen) -> Option<Mark> {
        let mut mark = Mark { is_bare: true, ..written(" ", Ink::Plain) };
        match sample {
            Specimen::Tile(face) => mark = self.tile(Some(face)),
            Specimen::Overlay(layer) => self.overlay(layer, &mut mark),
            Specimen::Piece(body) => {
                let at = self.stage.level.bodies[body]
                    .start
                    .map_or(Cell::default(), |start| start.cell);
                let is_bracketed = self.stage.level.avatar() == Some(body);
                self.cover(body, at, is_bracketed, &mut mark);
                mark.brackets = is_bracketed.then_some((["[", "]"], Ink::Notice));
            }
            Specimen::Landmark(_) | Specimen::Arrow(_) | Specimen::JoinedEdge => return None,
        }
        Some(mark)
    }
}
