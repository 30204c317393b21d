//! The variables and `def`s that give cells, each of which marks them in its own way.

use super::palette::Palette;
use super::reading::Reading;
use crate::language::eval::World;
use crate::language::model::{Cell, Colour, Scalar, Shape, State, Subject, Value};

/// In turn, for those that have no look.
const SHAPES: [Shape; 4] = [Shape::Fill, Shape::Diamond, Shape::Ring, Shape::Disc];

pub struct Layer<'l> {
    pub reading: Reading<'l>,
    /// `None` if it is only a label.
    pub shape: Option<Shape>,
    pub colour: Colour,
    pub label: String,
    /// Whether it is one cell or a list, so that a cell keeps its place in it from move to move.
    pub is_ordered: bool,
}

pub fn layers<'l>(
    world: &World,
    readings: Vec<Reading<'l>>,
    palette: &mut Palette,
) -> Vec<Layer<'l>> {
    let start = world.start();
    let mut plain = 0;
    let layer = |reading: Reading<'l>| {
        let look = &reading.look;
        let value = reading.value(world, &start);
        let label = look.label.as_deref().unwrap_or_default().to_owned();
        let shape = look.shape.or_else(|| match value {
            _ if !label.is_empty() => None,
            _ if look.colour.is_some() => Some(Shape::Fill),
            Value::List(_) => Some(Shape::Line),
            _ => {
                plain += 1;
                Some(SHAPES[(plain - 1) % SHAPES.len()])
            }
        });
        let colour = look.colour.unwrap_or_else(|| palette.fresh());
        let is_ordered = !matches!(value, Value::Set(_));
        Layer { reading, shape, colour, label, is_ordered }
    };
    readings.into_iter().map(layer).collect()
}

impl Layer<'_> {
    /// Those on the board. A piece gives all that it covers.
    pub fn cells(&self, world: &World, state: &State) -> Vec<Cell> {
        let level = world.level;
        let mut cells = Vec::new();
        for member in self.reading.value(world, state).members() {
            match member {
                Scalar::Piece(body, _) => cells.extend(level.cells_of(body, state.cell(body))),
                cell => cells.push(cell.cell()),
            }
        }
        cells.retain(|&cell| level.board.contains(cell));
        cells
    }

    /// False of a set that can never have a member.
    pub fn can_show(&self, world: &World) -> bool {
        !matches!(self.reading.subject, Subject::Var(var) if world.domains[var].is_empty())
    }

    pub fn is_variable(&self) -> bool {
        matches!(self.reading.subject, Subject::Var(_))
    }

    /// Whether the author chose how it looks.
    pub fn is_styled(&self) -> bool {
        self.reading.look.is_given()
    }
}
