//! Walls that are there only while a condition holds.
//!
//! An error in a condition counts only if the outcome depends on that gate. So it makes no
//! difference in which order a fast path reads the gates, or that it stops at the first that is shut.

use super::local::{LazySet, Local};
use super::machine::Machine;
use super::stop::{Stop, Why};
use super::tiling::Face;
use super::world::World;
use crate::base::diagnostic::Span;
use crate::language::model::{BodyId, Cell, Dir, Gate, Scalar, Set, State, TileSet};

/// A gate that something has to pass, and the refusal if it is shut.
struct Hurdle {
    gate: Gate,
    why: Why,
}

/// The gates that one step, jump or way has to pass.
#[derive(Default)]
pub(super) struct Hurdles(Vec<Hurdle>);

impl World<'_> {
    /// The cells that have a gate in some state.
    fn gate_cells(&self) -> &[Cell] {
        let board = &self.level.board;
        let has_gate = |face: &Face| board.gate_of(&board.tiles[face.tile as usize]).is_some();
        self.cache.gate_cells.get_or_init(|| {
            let mut cells = Vec::new();
            for (index, cell) in board.cells() {
                if self
                    .tiling
                    .run(&self.tiling.kind_at(board, index).faces)
                    .iter()
                    .any(has_gate)
                {
                    cells.push(cell);
                }
            }
            cells
        })
    }
}

impl Machine<'_, '_> {
    /// Whether a gate's condition holds, for a picture. One that has no value does not.
    pub fn is_shut(&mut self, state: &State, gate: Gate) -> bool {
        self.begin(&[]);
        self.condition_holds(gate, state).unwrap_or(false)
    }

    /// Whether a cell is a wall in a state, if only for now.
    pub fn is_wall(&mut self, state: &State, cell: Cell) -> bool {
        let is_lasting = self.world.tile(state, cell).is_none_or(|here| here.tile.wall);
        is_lasting
            || self
                .gate_at(cell, state)
                .is_some_and(|gate| self.is_shut(state, gate))
    }

    /// Each reading of a condition has rounds of its own, so that it does not matter how many there are.
    fn condition_holds(&mut self, gate: Gate, state: &State) -> Result<bool, Stop> {
        let rounds = std::mem::take(&mut self.rounds);
        let first = self.locals.len();
        let caller = std::mem::replace(&mut self.frame, first);
        self.locals.push(Local::Scalar(Scalar::Symbol(gate.symbol)));
        let holds = self.holds(&self.level.rules.gates[gate.condition], state);
        self.locals.truncate(first);
        self.frame = caller;
        self.rounds = rounds;
        holds.map_err(Stop::into_fault)
    }

    /// The gate of a cell, unless a piece holds it open.
    fn gate_at(&mut self, cell: Cell, state: &State) -> Option<Gate> {
        if !self.world.has_gates {
            return None;
        }
        let board = &self.level.board;
        let gate = self.look(cell, state, |here| board.gate_of(here.tile))??;
        (!self.world.is_covered(state, cell)).then_some(gate)
    }

    /// Whether a cell is a wall because of its `wall if`.
    pub(super) fn is_shut_cell(&mut self, cell: Cell, state: &State) -> Result<bool, Stop> {
        self.gate_at(cell, state)
            .map_or(Ok(false), |gate| self.condition_holds(gate, state))
    }

    /// A set of tiles, with the cells that are shut counted as walls.
    pub(super) fn gated_set(&mut self, set: TileSet, state: &State) -> Result<LazySet, Stop> {
        let as_open = LazySet::Tiles(set);
        let combine = match set {
            TileSet::Walls if self.world.has_gates => LazySet::union,
            TileSet::Open if self.world.has_gates => LazySet::difference,
            _ => return Ok(as_open),
        };
        // Whoever asks this set about a cell later on leaves no reading there.
        self.are_readings_unfit = true;
        self.note_whole_board();
        let cells = self.world.gate_cells();
        self.add_effort(cells.len());
        let mut shut = Vec::new();
        for &cell in cells {
            if self.is_shut_cell(cell, state)? {
                shut.push(Scalar::Cell(cell));
            }
        }
        Ok(combine(as_open, LazySet::Listed(Set::of_ascending(shut))))
    }

    /// Notes the gate of a cell that is to be entered.
    fn note_entry(&mut self, hurdles: &mut Hurdles, cell: Cell, state: &State) {
        if let Some(gate) = self.gate_at(cell, state) {
            hurdles.0.push(Hurdle { gate, why: Why::Wall(cell) });
        }
    }

    /// Notes the gates between a cell and its neighbour, and that of the neighbour.
    pub(super) fn note_crossing(
        &mut self,
        hurdles: &mut Hurdles,
        from: Cell,
        dir: Dir,
        state: &State,
    ) {
        let board = &self.level.board;
        for gate in board.gates_on(from, dir) {
            hurdles.0.push(Hurdle { gate, why: Why::ThinWall(from, dir) });
        }
        // A reading tells of a cell's tile, and two cells with one tile may differ in their edges.
        self.are_readings_unfit |= !board.gated_edges.is_empty();
        self.note_entry(hurdles, board.topology.neighbour(from, dir), state);
    }

    /// Why one of some gates may not be passed, if one is shut.
    pub(super) fn first_shut(
        &mut self,
        hurdles: Hurdles,
        state: &State,
    ) -> Result<Option<Why>, Stop> {
        let mut error = None;
        for Hurdle { gate, why } in hurdles.0 {
            match self.condition_holds(gate, state) {
                Ok(true) => return Ok(Some(why)),
                Ok(false) => {}
                Err(stop) => error = error.or(Some(stop)),
            }
        }
        error.map_or(Ok(None), Err)
    }

    /// Why a gate keeps some pieces from stepping, each from the first cell that is given for it.
    pub(super) fn gate_before_step(
        &mut self,
        starts: impl IntoIterator<Item = (BodyId, Cell)>,
        dir: Dir,
        state: &State,
    ) -> Result<Option<Why>, Stop> {
        let mut hurdles = Hurdles::default();
        for (body, first_cell) in starts {
            for cell in self.level.cells_of(body, first_cell) {
                self.note_crossing(&mut hurdles, cell, dir, state);
            }
        }
        self.first_shut(hurdles, state)
    }

    /// Checks that no gate keeps some pieces from stepping, for the statement at `span`.
    #[inline]
    pub(super) fn pass_gates(
        &mut self,
        moving: &[BodyId],
        dir: Dir,
        span: Span,
        state: &State,
    ) -> Result<(), Stop> {
        if !self.world.has_gates {
            return Ok(());
        }
        let starts = moving.iter().map(|&body| (body, state.cell(body)));
        self.gate_before_step(starts, dir, state)?
            .map_or(Ok(()), |why| Err(why.at(span)))
    }

    /// Checks that no gate is shut where a piece would be with its first cell on `to`.
    pub(super) fn enter_gates(
        &mut self,
        body: BodyId,
        to: Cell,
        span: Span,
        state: &State,
    ) -> Result<(), Stop> {
        if !self.world.has_gates {
            return Ok(());
        }
        let mut hurdles = Hurdles::default();
        for cell in self.level.cells_of(body, to) {
            self.note_entry(&mut hurdles, cell, state);
        }
        self.first_shut(hurdles, state)?
            .map_or(Ok(()), |why| Err(why.at(span)))
    }
}
