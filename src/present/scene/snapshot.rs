//! One state on a stage; or the picture of a `goal grid` or a `goal pattern`.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::edges::{PlacedEdge, edges};
use super::gauges::Readout;
use super::joints::{Joint, joints};
use super::overlays::PlacedMark;
use super::pattern::LaidPattern;
use super::pieces::PieceFigure;
use super::stage::Stage;
use super::tile_figure::TileFigure;
use crate::language::eval::Face;
use crate::language::model::{BodyId, Cell, Dir, Goal, Scalar, State, Symbol, Topology};

/// All that there is to see at one moment.
pub struct Scene<'s> {
    pub stage: &'s Stage<'s>,
    pub state: State,
    /// The pieces on the board, the topmost first.
    pub pieces: Vec<PlacedPiece>,
    /// The marks of each of the stage's overlays.
    pub marks: Vec<Vec<PlacedMark>>,
    /// What each of the stage's gauges shows.
    pub readouts: Vec<Readout>,
    /// The joints of each of the stage's `jointings`.
    pub joints: Vec<Vec<Joint>>,
    pub edges: Vec<PlacedEdge>,
    motif: Motif,
}

/// What a scene is a picture of.
enum Motif {
    State,
    /// A `goal grid`, with the symbols that it demands of cells.
    Goal(HashMap<Cell, Symbol>),
    Pattern(LaidPattern),
}

/// A tile as one cell shows it in one state.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ShownTile {
    pub face: Face,
    /// This is `None` if the tile looks the same everywhere and always.
    pub live: Option<Arc<TileFigure>>,
}

impl ShownTile {
    pub fn plain(face: Face) -> Self {
        Self { face, live: None }
    }

    pub fn figure<'a>(&'a self, stage: &'a Stage) -> &'a TileFigure {
        self.live.as_deref().unwrap_or_else(|| stage.tile(self.face))
    }

    /// The same tile before it has turned.
    pub fn unturned(self) -> Self {
        Self { face: Face { angle: 0, ..self.face }, ..self }
    }
}

/// A piece on the board.
pub struct PlacedPiece {
    pub body: BodyId,
    pub figure: Arc<PieceFigure>,
    pub at: Cell,
    /// Its cells, as offsets from `at`.
    pub shape: SmallVec<[Cell; 1]>,
    /// This is `None` if its heading is not shown.
    pub heading: Option<Dir>,
    /// Whether it has variables, and another member that has some lies on top of it.
    pub is_in_a_pile: bool,
}

impl<'s> Scene<'s> {
    pub fn new(stage: &'s Stage<'s>, state: &State) -> Self {
        let reader = &stage.reader;
        let pieces = state.pieces().map(|(body, place)| PlacedPiece {
            body,
            figure: stage.pieces[body].figure_in(reader, state, body),
            at: place.cell,
            shape: stage.level.bodies[body].shape.clone(),
            heading: if stage.piece(body).has_nose { place.heading } else { None },
            is_in_a_pile: false,
        });
        Self {
            stage,
            state: state.clone(),
            pieces: piled(stage, state, pieces.collect()),
            marks: stage
                .overlays
                .iter()
                .map(|overlay| overlay.marks(reader, state))
                .collect(),
            readouts: stage.gauges.iter().map(|gauge| gauge.read(reader, state)).collect(),
            joints: stage.jointings.iter().map(|def| joints(reader, def, state)).collect(),
            edges: edges(reader, state),
            motif: Motif::State,
        }
    }

    pub fn start(stage: &'s Stage<'s>) -> Self {
        Self::new(stage, &stage.world.start())
    }

    /// What a `goal grid` or a `goal pattern` wants, if the level has one.
    pub fn goal(stage: &'s Stage<'s>) -> Option<Self> {
        let (pieces, motif) = match &stage.level.goal {
            Goal::Picture(wanted) => {
                let demands = wanted.tiles.iter().copied().collect();
                (pictured_pieces(stage, &wanted.pieces), Motif::Goal(demands))
            }
            Goal::Pattern(wanted) => {
                let pattern = LaidPattern::new(stage.level, &wanted.picture);
                (pictured_pieces(stage, &pattern.pieces), Motif::Pattern(pattern))
            }
            Goal::Condition(_) | Goal::Arrive(_) => return None,
        };
        Some(Self {
            stage,
            state: stage.world.start(),
            pieces,
            marks: Vec::new(),
            readouts: Vec::new(),
            joints: Vec::new(),
            edges: Vec::new(),
            motif,
        })
    }

    /// Whether it is a `goal pattern`, which has cells of its own, and none of the board's lines.
    pub fn is_pattern(&self) -> bool {
        matches!(self.motif, Motif::Pattern(_))
    }

    /// The box of its cells.
    pub fn topology(&self) -> Topology {
        match &self.motif {
            Motif::Pattern(pattern) => pattern.topology,
            _ => self.stage.level.board.topology,
        }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        match &self.motif {
            Motif::Pattern(pattern) => pattern.contains(cell),
            _ => self.stage.level.board.contains(cell),
        }
    }

    /// A cell's tile. It is `None` off the board, and where a goal's picture allows any.
    pub fn face(&self, cell: Cell) -> Option<Face> {
        let level = self.stage.level;
        let board = &level.board;
        let still = |tile: usize| Face { tile: tile as u32, angle: 0, period: 1 };
        let tiling = &self.stage.world.tiling;
        let of_board = || Some(tiling.face_at(board, &self.state, board.index(cell)?));
        match &self.motif {
            Motif::Pattern(pattern) => pattern.tile(cell).map(still),
            Motif::Goal(demands) if level.rules.assigns_symbols => {
                let letter = board.letter(*demands.get(&cell)?)?;
                Some(still(board.with_letter(of_board()?.tile as usize, letter)))
            }
            _ => of_board(),
        }
    }

    /// As `face`, with its look. A goal's picture is of no one state, so there no look reads one.
    pub fn tile(&self, cell: Cell) -> Option<ShownTile> {
        let face = self.face(cell)?;
        let live = match self.motif {
            Motif::State => self.stage.live_tile(&self.state, cell, face),
            _ => None,
        };
        Some(ShownTile { face, live: live.map(Arc::new) })
    }

    /// The cells that a piece covers.
    pub fn cells_of(&self, piece: &PlacedPiece) -> impl Iterator<Item = Cell> {
        let topology = self.topology();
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
        let has_changed = |var| {
            let slot = self.stage.world.var_slot(var);
            self.state.var(slot) != other.state.var(slot)
        };
        for map in level.maps.iter().filter(|map| map.vars.clone().any(has_changed)) {
            for (key, var) in map.keys.iter().zip(map.vars.clone()) {
                if let Scalar::Cell(cell) = key
                    && has_changed(var)
                {
                    cells.insert(cell);
                }
            }
        }
        for body in 0..level.bodies.len() {
            let own_vars = &level.bodies[body].vars;
            let ours = self.state.find(body);
            let theirs = other.state.find(body);
            if ours != theirs || own_vars.iter().any(|own| has_changed(own.var)) {
                for place in ours.into_iter().chain(theirs) {
                    cells.extend(level.cells_of(body, place.cell));
                }
            }
        }
        for (ours, theirs) in self.marks.iter().zip(&other.marks) {
            let ours: HashSet<Cell> = ours.iter().map(|mark| mark.cell).collect();
            let theirs: HashSet<Cell> = theirs.iter().map(|mark| mark.cell).collect();
            cells.extend(ours.symmetric_difference(&theirs));
        }
        cells
    }
}

/// Members with variables lie on a cell in their group's order, so the first for the rules is on top.
fn piled(stage: &Stage, state: &State, mut pieces: Vec<PlacedPiece>) -> Vec<PlacedPiece> {
    let level = stage.level;
    if !stage.world.may_stack || level.rules.piece_vars.is_empty() {
        return pieces;
    }
    let group_of = |piece: &PlacedPiece| {
        let body = &level.bodies[piece.body];
        body.group
            .filter(|_| level.piece_name(piece.body).is_none() && !body.vars.is_empty())
    };
    for members in pieces.chunk_by_mut(|a, b| group_of(a).is_some() && group_of(a) == group_of(b)) {
        members.sort_by_cached_key(|piece| stage.world.seniority_in(state, piece.body));
        for index in 1..members.len() {
            members[index].is_in_a_pile = members[index].at == members[index - 1].at;
        }
    }
    pieces
}

/// The pieces that a goal's picture shows by their symbols. Each symbol is drawn as the first piece
/// that has it. If that piece has several cells, all cells with its symbol make one piece.
fn pictured_pieces(stage: &Stage, symbols: &[(Cell, Symbol)]) -> Vec<PlacedPiece> {
    let level = stage.level;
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
        let figure = stage.pieces[body].figure.clone();
        pieces.push(PlacedPiece {
            body,
            figure,
            at: cell,
            shape: [Cell::default()].into(),
            heading: None,
            is_in_a_pile: false,
        });
    }
    pieces
}
