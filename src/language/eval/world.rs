//! A level, with what each slot of its states means.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::fault::Fault;
use super::stop::Why;
use super::tiling::{CellCounts, Face, Periods, Tiling};
use crate::base::diagnostic::Span;
use crate::language::model::{
    BodyId, Cell, Level, Observed, Oriented, Set, State, TileMask, VarKind, VarSlot,
};

/// What a state has room for. With less room states are smaller, and so cheaper to copy and pack.
pub struct StateFormat {
    pub tiling: Tiling,
    /// For each variable, the values that its ranks stand for. That is its declared domain, but a
    /// set may leave out members that it is not expected to gain.
    pub domains: Vec<Set>,
}

/// A level and the format of its states. Threads can share it.
pub struct World<'l> {
    pub level: &'l Level,
    pub tiling: Tiling,
    /// As in `StateFormat`.
    pub domains: Vec<Set>,
    /// The pieces that keep others off their cells.
    pub solids: Vec<BodyId>,
    vars: Vec<VarSlot>,
    /// Whether two members of a group may stand on one cell.
    pub may_stack: bool,
    /// Whether the board has a `wall if` that can shut. None does in the world as it is drawn.
    pub has_gates: bool,
    pub(super) cache: WorldCache,
}

/// What only some levels need, and so is worked out when it is first asked for.
#[derive(Default)]
pub(super) struct WorldCache {
    observed: OnceLock<Vec<Observed>>,
    periods: OnceLock<Periods>,
    cell_counts: OnceLock<CellCounts>,
    /// The cells that have a gate in some state, in reading order.
    pub gate_cells: OnceLock<Vec<Cell>>,
    /// For each plain variable whose domain has many cells, the rank of each cell of the board.
    pub cell_ranks: Vec<OnceLock<Vec<Option<u32>>>>,
    /// The slots of each `rotate` that always names the same cells, by its place in the source.
    pub fixed_rotations: OnceLock<HashMap<Span, Vec<usize>>>,
    /// Whether the format has room to turn every tile of the board.
    pub can_turn_all: OnceLock<bool>,
}

impl<'l> World<'l> {
    /// A world in which to evaluate constants, even while the level is still being built.
    /// No move may be made in it.
    pub fn as_drawn(level: &'l Level) -> Self {
        let domains = level.vars.iter().map(|var| var.domain.clone()).collect();
        Self::unchecked(level, StateFormat { tiling: Tiling::default(), domains })
    }

    /// A world whose states have this format, which must have room for the start.
    pub fn with_format(level: &'l Level, format: StateFormat) -> Self {
        assert!(format.tiling.fits(&level.board), "the tiling must be one of this board");
        for (var, domain) in level.vars.iter().zip(&format.domains) {
            assert!(domain.is_within(&var.domain), "a format must not widen a domain");
        }
        Self { has_gates: level.has_gates(), ..Self::unchecked(level, format) }
    }

    fn unchecked(level: &'l Level, format: StateFormat) -> Self {
        let StateFormat { tiling, domains } = format;
        let mut vars = Vec::with_capacity(domains.len());
        let mut slot = VarSlot::default();
        for (var, domain) in level.vars.iter().zip(&domains) {
            let words = match var.kind {
                VarKind::Scalar => 1,
                VarKind::Set => domain.len().div_ceil(64) as usize,
                VarKind::List { longest, .. } => 1 + longest,
            };
            slot = slot.followed_by(words);
            vars.push(slot);
        }
        let bodies = &level.bodies;
        let solids = (0..bodies.len()).filter(|&body| bodies[body].solid).collect();
        let mut members = (0..bodies.len()).filter(|&body| bodies[body].group.is_some());
        let may_stack = members.any(|body| level.may_stack(body));
        let cell_ranks = vec![OnceLock::new(); domains.len().min(level.rules.vars.len())];
        let cache = WorldCache { cell_ranks, ..WorldCache::default() };
        Self { level, tiling, domains, solids, vars, may_stack, has_gates: false, cache }
    }

    /// The state before any move.
    pub fn start(&self) -> State {
        let places = self.level.bodies.iter().map(|body| body.start).collect();
        let leaving = self.level.leaving.is_some();
        let tiles = self.tiling.slots.iter().map(|slot| slot.start).collect();
        let mut state = State::new(places, &self.vars, tiles, leaving);
        for (index, var) in self.level.vars.iter().enumerate() {
            let stored = self.store(&mut state, index, &var.start);
            assert_ne!(stored, Err(Why::Fault(Fault::NoRoom)), "a format has room for the start");
            debug_assert!(stored.is_ok(), "the checker keeps start values inside their domains");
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
        let index = self.level.board.index(cell)?;
        Some(self.tile_at(state, index))
    }

    /// As `tile`, by the cell's index on the board.
    #[inline(always)]
    pub fn tile_at(&self, state: &State, index: usize) -> Oriented<'l> {
        let board = &self.level.board;
        if self.tiling.slots.is_empty() {
            board.oriented(board.tile_at(index), 0)
        } else {
            self.oriented(self.tiling.face_at(board, state, index))
        }
    }

    #[inline(always)]
    fn oriented(&self, face: Face) -> Oriented<'l> {
        let board = &self.level.board;
        board.oriented(&board.tiles[face.tile as usize], face.angle)
    }

    /// The tiles that pass a test as they stand in a state. The tiling must follow tiles, so that
    /// there is one kind of cell for each.
    #[inline(always)]
    pub(super) fn tiles_that(
        &self,
        state: &State,
        test: impl Fn(Oriented<'l>) -> bool,
    ) -> TileMask {
        let board = &self.level.board;
        if self.tiling.slots.is_empty() {
            TileMask::of(&board.tiles, |tile| test(board.oriented(tile, 0)))
        } else {
            TileMask::of(&self.tiling.kinds, |kind| {
                test(self.oriented(self.tiling.face_of(state, kind)))
            })
        }
    }

    /// Whether a cell is on the board, and the format has room for it to be no wall.
    pub fn may_be_open(&self, cell: Cell) -> bool {
        let board = &self.level.board;
        let Some(index) = board.index(cell) else { return false };
        let faces = self.tiling.run(&self.tiling.kind_at(board, index).faces);
        faces.iter().any(|face| !self.is_wall(face))
    }

    /// Whether the format has room for some cell to be a wall in one state, and open in another.
    pub fn has_changing_walls(&self) -> bool {
        self.tiling.slots.iter().any(|slot| {
            let faces = self.tiling.run(&slot.faces);
            faces.iter().any(|face| self.is_wall(face) != self.is_wall(&faces[0]))
        })
    }

    fn is_wall(&self, face: &Face) -> bool {
        self.level.board.tiles[face.tile as usize].wall
    }

    /// Whether a piece is on the board, and some part of it is on a cell.
    #[inline]
    pub fn covers(&self, state: &State, body: BodyId, cell: Cell) -> bool {
        state
            .find(body)
            .is_some_and(|place| self.level.covers(body, place.cell, cell))
    }

    /// Whether any piece is on a cell.
    pub fn is_covered(&self, state: &State, cell: Cell) -> bool {
        state
            .pieces()
            .any(|(body, place)| self.level.covers(body, place.cell, cell))
    }

    /// What the rules can observe of each piece.
    pub fn observed(&self) -> &[Observed] {
        self.cache.observed.get_or_init(|| Observed::all(self.level))
    }

    pub(super) fn periods(&self) -> &Periods {
        self.cache.periods.get_or_init(|| Periods::of(&self.level.board))
    }

    pub(super) fn cell_counts(&self) -> &CellCounts {
        let count = || CellCounts::of(&self.tiling, &self.level.board);
        self.cache.cell_counts.get_or_init(count)
    }
}
