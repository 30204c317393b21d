//! The variables and `def`s that give cells, each of which marks them in its own way.

use std::sync::Arc;

use super::looks::{LookReader, are_live};
use super::observable::Observable;
use super::palette::ColourPicker;
use crate::language::eval::World;
use crate::language::model::{Cell, Colour, Look, Scalar, Shape, State, Subject, Value};

/// The overlays that have no look take these in turn.
const SHAPES: [Shape; 4] = [Shape::Fill, Shape::Diamond, Shape::Ring, Shape::Disc];

/// How the cells of one variable or `def` are marked on the board.
pub struct Overlay<'l> {
    pub observable: Observable<'l>,
    /// Its mark where no look that reads the state has a say.
    pub figure: Arc<MarkFigure>,
    /// Whether it is one cell or a list, so that a cell keeps its place in it from move to move.
    pub is_ordered: bool,
    pub is_one_cell: bool,
}

/// The appearance of one cell's mark.
#[derive(PartialEq, Eq, Hash)]
pub struct MarkFigure {
    /// This is `None` if the mark is only a label or a sprite.
    pub shape: Option<Shape>,
    pub colour: Colour,
    /// What the author did choose.
    pub look: Look,
}

/// A cell of an overlay, as it looks in one state.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PlacedMark {
    pub cell: Cell,
    /// Its place among the overlay's cells, of which some may be hidden.
    pub place: usize,
    pub figure: Arc<MarkFigure>,
}

impl MarkFigure {
    /// The two functions choose what the look leaves open.
    fn new(
        look: Look,
        spare_shape: impl FnOnce() -> Option<Shape>,
        spare_colour: impl FnOnce() -> Colour,
    ) -> Self {
        let has_label = look.label.as_ref().is_some_and(|label| !label.is_empty());
        let shape = if look.sprite.is_some() {
            None
        } else if look.shape.is_some() || has_label {
            look.shape
        } else if look.colour.is_some() {
            Some(Shape::Fill)
        } else {
            spare_shape()
        };
        Self { shape, colour: look.main_colour().unwrap_or_else(spare_colour), look }
    }

    pub fn label(&self) -> &str {
        self.look.label.as_deref().unwrap_or_default()
    }

    /// Whether the author chose how it looks.
    pub fn is_styled(&self) -> bool {
        self.look.is_given()
    }
}

pub fn overlays<'l>(
    reader: &LookReader,
    observables: Vec<Observable<'l>>,
    picker: &mut ColourPicker,
) -> Vec<Overlay<'l>> {
    let start = reader.world.start();
    let mut spare_shapes = SHAPES.into_iter().cycle();
    let mut overlays = Vec::new();
    for observable in observables {
        let value = observable.value(reader, &start);
        let spare_shape = || match value {
            Value::List(_) => Some(Shape::Line),
            _ => spare_shapes.next(),
        };
        let figure = MarkFigure::new(observable.look.clone(), spare_shape, || picker.fresh());
        let is_ordered = !matches!(value, Value::Set(_));
        let is_one_cell = matches!(value, Value::Scalar(_));
        overlays.push(Overlay { observable, figure: figure.into(), is_ordered, is_one_cell });
    }
    overlays
}

impl Overlay<'_> {
    /// Its cells that are on the board. A piece gives all the cells that it covers.
    pub fn cells(&self, reader: &LookReader, state: &State) -> Vec<Cell> {
        let level = reader.world.level;
        let mut cells = Vec::new();
        for member in self.observable.value(reader, state).members() {
            match member {
                Scalar::Piece(body, _) => cells.extend(level.cells_of(body, state.cell(body))),
                cell => cells.push(cell.cell()),
            }
        }
        cells.retain(|&cell| level.board.contains(cell));
        cells
    }

    /// The marks on those of its cells that are drawn.
    pub fn marks(&self, reader: &LookReader, state: &State) -> Vec<PlacedMark> {
        let lines = &self.observable.lines;
        let mut marks = Vec::new();
        for (place, cell) in self.cells(reader, state).into_iter().enumerate() {
            let figure = if are_live(lines) {
                self.restyled(reader.look(lines, state, Some(Scalar::Cell(cell))))
            } else {
                self.figure.clone()
            };
            if self.observable.is_shown_by(&figure.look) {
                marks.push(PlacedMark { cell, place, figure });
            }
        }
        marks
    }

    /// The mark for the legend, which is one that the overlay can have.
    pub fn specimen(&self) -> Arc<MarkFigure> {
        let mut look = self.observable.look.clone();
        for line in &self.observable.lines {
            if look.is_given() || line.look.is_hidden {
                continue;
            }
            look = line.look.clone();
            if line.label.is_some() {
                look.label = Some("…".into());
            }
        }
        self.restyled(look)
    }

    fn restyled(&self, look: Look) -> Arc<MarkFigure> {
        // An expression that gives an empty label must not call up a shape.
        let has_live_label = self.observable.lines.iter().any(|line| line.label.is_some());
        let shape = self.figure.shape.filter(|_| !has_live_label || look.label.is_none());
        MarkFigure::new(look, || shape, || self.figure.colour).into()
    }

    /// This is false of a set that can never have a member.
    pub fn can_show(&self, world: &World) -> bool {
        !matches!(self.observable.subject, Subject::Var(var) if world.domains[var].is_empty())
    }

    pub fn is_variable(&self) -> bool {
        matches!(self.observable.subject, Subject::Var(_))
    }
}
