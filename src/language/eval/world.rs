//! What the evaluator works out once for a level: what each slot of a `State` means.

use std::sync::OnceLock;

use super::tiling::{Face, Tiling};
use crate::language::model::{
    BodyId, Cell, Level, Observed, Oriented, Set, State, VarKind, VarSlot, Variable,
};

pub struct World<'l> {
    pub level: &'l Level,
    pub tiling: Tiling,
    /// The pieces that keep others off their cells.
    pub solids: Vec<BodyId>,
    /// For each variable, the values that its ranks stand for: its domain, less the members that a
    /// set can never gain.
    pub domains: Vec<Set>,
    /// For each of those that has many cells, once it is asked: the rank of each cell of the board.
    pub(super) cell_ranks: Vec<OnceLock<Vec<Option<u32>>>>,
    vars: Vec<VarSlot>,
    observed: OnceLock<Vec<Observed>>,
    /// Whether some member of a group is not solid, so that two may stand on one cell.
    pub(super) may_stack: bool,
}

impl<'l> World<'l> {
    /// Enough to evaluate constants, also while the level is still being built.
    pub fn as_drawn(level: &'l Level) -> Self {
        Self::with_domains(level, level.vars.iter().map(|var| var.domain.clone()).collect())
    }

    pub(super) fn with_domains(level: &'l Level, domains: Vec<Set>) -> Self {
        let mut slot = VarSlot::default();
        let next_slot = |(var, domain): (&Variable, &Set)| {
            slot = slot.followed_by(match var.kind {
                VarKind::Scalar => 1,
                VarKind::Set => domain.len().div_ceil(64) as usize,
                VarKind::List { longest, .. } => 1 + longest,
            });
            slot
        };
        let vars = level.vars.iter().zip(&domains).map(next_slot).collect();
        let solids = (0..level.bodies.len())
            .filter(|&body| level.bodies[body].solid)
            .collect();
        let cell_ranks = vec![OnceLock::new(); domains.len()];
        let may_stack = level.bodies.iter().any(|body| body.group.is_some() && !body.solid);
        let tiling = Tiling::default();
        Self {
            level,
            tiling,
            solids,
            domains,
            cell_ranks,
            vars,
            observed: OnceLock::new(),
            may_stack,
        }
    }

    pub fn start(&self) -> State {
        let places = self.level.bodies.iter().map(|body| body.start).collect();
        let leaving = self.level.leaving.is_some();
        let tiles = self.tiling.slots.iter().map(|slot| slot.start).collect();
        let mut state = State::new(places, &self.vars, tiles, leaving);
        for (index, var) in self.level.vars.iter().enumerate() {
            let fits = self.store(&mut state, index, &var.start);
            debug_assert!(fits.is_ok(), "the checker keeps start values inside their domains");
        }
        state
    }

    #[inline]
    pub fn var_slot(&self, var: usize) -> VarSlot {
        self.vars[var]
    }

    /// A cell's tile as it stands in a state. `None` off the board.
    #[inline(always)]
    pub fn tile(&self, state: &State, cell: Cell) -> Option<Oriented<'l>> {
        self.level.board.index(cell).map(|index| self.tile_at(state, index))
    }

    #[inline(always)]
    pub fn tile_at(&self, state: &State, index: usize) -> Oriented<'l> {
        let board = &self.level.board;
        if self.tiling.slots.is_empty() {
            board.oriented(board.tile_at(index), 0)
        } else {
            self.of_kind(state, self.tiling.map(board).get(index))
        }
    }

    #[inline]
    pub(super) fn of_kind(&self, state: &State, kind: usize) -> Oriented<'l> {
        let board = &self.level.board;
        let face = self.tiling.face(state, kind);
        board.oriented(&board.tiles[face.tile as usize], face.angle)
    }

    /// Whether a cell is on the board, and no wall in some state.
    pub fn may_be_open(&self, cell: Cell) -> bool {
        let board = &self.level.board;
        let faces = |index| self.tiling.run(&self.tiling.kind_at(board, index).faces);
        board.index(cell).is_some_and(|index| {
            faces(index).iter().any(|face| !board.tiles[face.tile as usize].wall)
        })
    }

    /// Whether some cell is a wall in one state, and open in another.
    pub fn has_changing_walls(&self) -> bool {
        let is_wall = |face: &Face| self.level.board.tiles[face.tile as usize].wall;
        let differ = |two: &[Face]| is_wall(&two[0]) != is_wall(&two[1]);
        self.tiling
            .slots
            .iter()
            .any(|slot| self.tiling.run(&slot.faces).windows(2).any(differ))
    }

    /// False of a piece that is not on the board.
    #[inline]
    pub fn covers(&self, state: &State, body: BodyId, cell: Cell) -> bool {
        state
            .find(body)
            .is_some_and(|place| self.level.covers(body, place.cell, cell))
    }

    /// By piece.
    pub fn observed(&self) -> &[Observed] {
        self.observed.get_or_init(|| Observed::all(self.level))
    }
}
