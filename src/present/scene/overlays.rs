//! The variables and `def`s that give cells, each of which marks them in its own way.

use super::observable::Observable;
use super::palette::ColourPicker;
use crate::language::eval::World;
use crate::language::model::{Cell, Colour, Scalar, Shape, State, Subject, Value};

/// The overlays that have no look take these in turn.
const SHAPES: [Shape; 4] = [Shape::Fill, Shape::Diamond, Shape::Ring, Shape::Disc];

/// How the cells of one variable or `def` are marked on the board.
pub struct Overlay<'l> {
    pub observable: Observable<'l>,
    /// This is `None` if the mark is only a label.
    pub shape: Option<Shape>,
    pub colour: Colour,
    pub label: String,
    /// Whether it is one cell or a list, so that a cell keeps its place in it from move to move.
    pub is_ordered: bool,
}

pub fn overlays<'l>(
    world: &World,
    observables: Vec<Observable<'l>>,
    picker: &mut ColourPicker,
) -> Vec<Overlay<'l>> {
    let start = world.start();
    let mut spare_shapes = SHAPES.into_iter().cycle();
    let mut overlays = Vec::new();
    for observable in observables {
        let look = &observable.look;
        let value = observable.value(world, &start);
        let label = look.label.as_deref().unwrap_or_default().to_owned();
        let shape = if look.shape.is_some() || !label.is_empty() {
            look.shape
        } else if look.colour.is_some() {
            Some(Shape::Fill)
        } else if matches!(value, Value::List(_)) {
            Some(Shape::Line)
        } else {
            spare_shapes.next()
        };
        let colour = look.colour.unwrap_or_else(|| picker.fresh());
        let is_ordered = !matches!(value, Value::Set(_));
        overlays.push(Overlay { observable, shape, colour, label, is_ordered });
    }
    overlays
}

impl Overlay<'_> {
    /// Its cells that are on the board. A piece gives all the cells that it covers.
    pub fn cells(&self, world: &World, state: &State) -> Vec<Cell> {
        let level = world.level;
        let mut cells = Vec::new();
        for member in self.observable.value(world, state).members() {
            match member {
                Scalar::Piece(body, _) => cells.extend(level.cells_of(body, state.cell(body))),
                cell => cells.push(cell.cell()),
            }
        }
        cells.retain(|&cell| level.board.contains(cell));
        cells
    }

    /// This is false of a set that can never have a member.
    pub fn can_show(&self, world: &World) -> bool {
        !matches!(self.observable.subject, Subject::Var(var) if world.domains[var].is_empty())
    }

    pub fn is_variable(&self) -> bool {
        matches!(self.observable.subject, Subject::Var(_))
    }

    /// Whether the author chose how it looks.
    pub fn is_styled(&self) -> bool {
        self.observable.look.is_given()
    }
}
