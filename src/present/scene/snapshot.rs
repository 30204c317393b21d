//! One state on a stage; or the picture of a `goal grid`.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::stage::Stage;
use crate::language::eval::Face;
use crate::language::model::{BodyId, Cell, Dir, Goal, Level, State, Symbol, Value};

/// All that there is to see at one moment.
pub struct Scene<'s> {
    pub stage: &'s Stage<'s>,
    pub state: State,
    /// The pieces on the board, the topmost first.
    pub pieces: Vec<PlacedPiece>,
    /// The cells of each of the stage's overlays.
    pub overlay_cells: Vec<Vec<Cell>>,
    /// The value of each of the stage's gauges.
    pub gauge_values: Vec<Value>,
    /// In a goal's picture, the symbols that it demands of cells.
    demands: Option<HashMap<Cell, Symbol>>,
}

/// A piece on the board.
pub struct PlacedPiece {
    pub body: BodyId,
    pub at: Cell,
    /// Its cells, as offsets from `at`.
    pub shape: SmallVec<[Cell; 1]>,
    /// This is `None` if its heading is not shown.
    pub heading: Option<Dir>,
}

impl<'s> Scene<'s> {
    pub fn new(stage: &'s Stage<'s>, state: &State) -> Self {
        let world = stage.world;
        let pieces = state.pieces().map(|(body, place)| PlacedPiece {
            body,
            at: place.cell,
            shape: stage.level.bodies[body].shape.clone(),
            heading: if stage.pieces[body].has_nose { place.heading } else { None },
        });
        let overlay_cells = stage.overlays.iter().map(|overlay| overlay.cells(world, state));
        let gauge_values = stage.gauges.iter().map(|gauge| gauge.observable.value(world, state));
        Self {
            stage,
            state: state.clone(),
            pieces: pieces.collect(),
            overlay_cells: overlay_cells.collect(),
            gauge_values: gauge_values.collect(),
            demands: None,
        }
    }

    pub fn start(stage: &'s Stage<'s>) -> Self {
        Self::new(stage, &stage.world.start())
    }

    /// The board as a `goal grid` wants it, if the level has one.
    pub fn goal(stage: &'s Stage<'s>) -> Option<Self> {
        let Goal::Picture(wanted) = &stage.level.goal else { return None };
        Some(Self {
            stage,
            state: stage.world.start(),
            pieces: pictured_pieces(stage.level, &wanted.pieces),
            overlay_cells: Vec::new(),
            gauge_values: Vec::new(),
            demands: Some(wanted.tiles.iter().copied().collect()),
        })
    }

    /// A cell's tile. It is `None` off the board, and where a goal's picture allows any.
    pub fn face(&self, cell: Cell) -> Option<Face> {
        let level = self.stage.level;
        let board = &level.board;
        let face = self
            .stage
            .world
            .tiling
            .face_at(board, &self.state, board.index(cell)?);
        match &self.demands {
            Some(demands) if level.rules.assigns_symbols => {
                let letter = board.letter(*demands.get(&cell)?)?;
                let tile = board.with_letter(face.tile as usize, letter);
                Some(Face { tile: tile as u32, angle: 0, period: 1 })
            }
            _ => Some(face),
        }
    }

    /// The cells that a piece covers.
    pub fn cells_of(&self, piece: &PlacedPiece) -> impl Iterator<Item = Cell> {
        let topology = self.stage.level.board.topology;
        piece
            .shape
            .iter()
            .map(move |&offset| topology.shifted(piece.at, offset))
    }

    /// The cells that look different in another scene of the level.
    pub fn changes(&self, other: &Scene) -> HashSet<Cell> {
        let level = self.stage.level;
        let mut cells = HashSet::default();
        let slots = self.state.tile_slots().iter().zip(other.state.tile_slots());
        for (slot, (ours, theirs)) in slots.enumerate() {
            if ours != theirs {
                cells.extend(&self.stage.cells_by_slot()[slot]);
            }
        }
        for body in 0..level.bodies.len() {
            let ours = self.state.find(body);
            let theirs = other.state.find(body);
            if ours != theirs {
                for place in ours.into_iter().chain(theirs) {
                    cells.extend(level.cells_of(body, place.cell));
                }
            }
        }
        for (ours, theirs) in self.overlay_cells.iter().zip(&other.overlay_cells) {
            let ours: HashSet<Cell> = ours.iter().copied().collect();
            let theirs: HashSet<Cell> = theirs.iter().copied().collect();
            cells.extend(ours.symmetric_difference(&theirs));
        }
        cells
    }
}

/// The pieces that a goal's picture shows by their symbols. Each symbol is drawn as the first piece
/// that has it. If that piece has several cells, all cells with its symbol make one piece.
fn pictured_pieces(level: &Level, symbols: &[(Cell, Symbol)]) -> Vec<PlacedPiece> {
    let mut first_with: HashMap<Symbol, BodyId> = HashMap::default();
    for (id, body) in level.bodies.iter().enumerate() {
        first_with.entry(body.name).or_insert(id);
    }

    let mut pieces: Vec<PlacedPiece> = Vec::new();
    // Where in `pieces` each piece of several cells is, once its first cell has been met.
    let mut begun: HashMap<BodyId, usize> = HashMap::default();
    for &(cell, symbol) in symbols {
        let Some(&body) = first_with.get(&symbol) else { continue };
        if let Some(&index) = begun.get(&body) {
            let piece = &mut pieces[index];
            piece.shape.push(cell - piece.at);
            continue;
        }
        if level.bodies[body].shape.len() != 1 {
            begun.insert(body, pieces.len());
        }
        pieces.push(PlacedPiece { body, at: cell, shape: [Cell::default()].into(), heading: None });
    }
    pieces
}
