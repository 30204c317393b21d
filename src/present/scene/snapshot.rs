//! One state on a stage; or the picture of a `goal grid`.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::stage::Stage;
use crate::language::eval::Face;
use crate::language::model::{BodyId, Cell, Dir, Goal, State, Symbol, Value};

pub struct Scene<'s> {
    pub stage: &'s Stage<'s>,
    pub state: State,
    /// The topmost first.
    pub pieces: Vec<Placed>,
    /// The cells of each of the stage's layers.
    pub marks: Vec<Vec<Cell>>,
    /// The value of each of the stage's gauges.
    pub values: Vec<Value>,
    /// In a goal's picture, the symbols that it demands of cells.
    demands: Option<HashMap<Cell, Symbol>>,
}

/// A piece on the board.
pub struct Placed {
    pub body: BodyId,
    pub at: Cell,
    /// Offsets from there.
    pub shape: SmallVec<[Cell; 1]>,
    pub heading: Option<Dir>,
}

impl<'s> Scene<'s> {
    pub fn new(stage: &'s Stage<'s>, state: &State) -> Self {
        let world = stage.world;
        let bodies = &stage.level.bodies;
        let pieces = state.pieces().map(|(body, place)| Placed {
            body,
            at: place.cell,
            shape: bodies[body].shape.clone(),
            heading: place.heading.filter(|_| stage.pieces[body].has_nose),
        });
        Self {
            stage,
            state: state.clone(),
            pieces: pieces.collect(),
            marks: stage.layers.iter().map(|layer| layer.cells(world, state)).collect(),
            values: stage
                .gauges
                .iter()
                .map(|gauge| gauge.reading.value(world, state))
                .collect(),
            demands: None,
        }
    }

    pub fn start(stage: &'s Stage<'s>) -> Self {
        Self::new(stage, &stage.world.start())
    }

    /// The board as a `goal grid` wants it.
    pub fn goal(stage: &'s Stage<'s>) -> Option<Self> {
        let (Goal::Picture(wanted), bodies) = (&stage.level.goal, &stage.level.bodies) else {
            return None;
        };
        let named: HashMap<Symbol, BodyId> = bodies
            .iter()
            .enumerate()
            .rev()
            .map(|(id, body)| (body.name, id))
            .collect();
        let (mut pieces, mut joined) = (Vec::<Placed>::new(), HashMap::<BodyId, usize>::default());
        for (cell, &body) in wanted
            .pieces
            .iter()
            .filter_map(|(cell, name)| Some((*cell, named.get(name)?)))
        {
            let number = match bodies[body].shape.len() {
                1 => pieces.len(),
                _ => *joined.entry(body).or_insert(pieces.len()),
            };
            match pieces.get_mut(number) {
                Some(piece) => piece.shape.push(cell - piece.at),
                None => pieces.push(Placed {
                    body,
                    at: cell,
                    shape: [Cell::default()].into(),
                    heading: None,
                }),
            }
        }
        let state = stage.world.start();
        let demands = Some(wanted.tiles.iter().copied().collect());
        Some(Self { stage, state, pieces, marks: Vec::new(), values: Vec::new(), demands })
    }

    /// A cell's tile. `None` off the board, and where a goal's picture allows any.
    pub fn face(&self, cell: Cell) -> Option<Face> {
        let board = &self.stage.level.board;
        let tiling = &self.stage.world.tiling;
        let index = board.index(cell)?;
        let face = tiling.face_at(board, &self.state, index);
        let Some(demands) = self
            .demands
            .as_ref()
            .filter(|_| self.stage.level.rules.assigns_symbols)
        else {
            return Some(face);
        };
        let tile = board.with_letter(face.tile as usize, board.letter(*demands.get(&cell)?)?);
        Some(Face { tile: tile as u32, angle: 0, period: 1 })
    }

    pub fn cells_of(&self, piece: &Placed) -> impl Iterator<Item = Cell> {
        let topology = self.stage.level.board.topology;
        piece
            .shape
            .iter()
            .map(move |&offset| topology.shifted(piece.at, offset))
    }

    /// The cells that look different in another state of the level.
    pub fn changes(&self, other: &Scene) -> HashSet<Cell> {
        let level = self.stage.level;
        let mut cells = HashSet::default();
        let slots = self
            .state
            .tile_slots()
            .iter()
            .zip(other.state.tile_slots())
            .enumerate();
        for (slot, _) in slots.filter(|(_, (own, others))| own != others) {
            cells.extend(&self.stage.cells_by_slot()[slot]);
        }
        for body in 0..level.bodies.len() {
            let places = [&self.state, &other.state].map(|state| state.find(body));
            let moved = places.into_iter().flatten().filter(|_| places[0] != places[1]);
            cells.extend(moved.flat_map(|place| level.cells_of(body, place.cell)));
        }
        for marks in self.marks.iter().zip(&other.marks) {
            let [own, others] =
                [marks.0, marks.1].map(|cells| cells.iter().collect::<HashSet<_>>());
            cells.extend(own.symmetric_difference(&others).copied());
        }
        cells
    }
}
