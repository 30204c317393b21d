//! What the evaluator works out once for a level: what each slot of a `State` means.

use std::cmp::Ordering;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::tiling::{Face, Tiling};
use crate::model::{
    BodyId, Cell, Domain, Level, Move, Oriented, Scalar, Set, State, VarKind, VarSlot, Variable,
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
        let solids = (0..level.bodies.len()).filter(|&body| level.bodies[body].solid).collect();
        let cell_ranks = vec![OnceLock::new(); domains.len()];
        Self { level, tiling: Tiling::default(), solids, domains, cell_ranks, vars }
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
        match self.tiling.slots.is_empty() {
            true => board.oriented(board.tile_at(index), 0),
            false => self.of_kind(state, self.tiling.map(board).get(index)),
        }
    }

    #[inline]
    pub(super) fn of_kind(&self, state: &State, kind: usize) -> Oriented<'l> {
        let (board, face) = (&self.level.board, self.tiling.face(state, kind));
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
        self.tiling.slots.iter().any(|slot| self.tiling.run(&slot.faces).windows(2).any(differ))
    }

    /// False of a piece that is not on the board.
    #[inline]
    pub fn covers(&self, state: &State, body: BodyId, cell: Cell) -> bool {
        state.find(body).is_some_and(|place| self.level.covers(body, place.cell, cell))
    }

    /// Gives pieces the order of a domain: by where they stand, and on one cell by what they are.
    fn member_key(&self, state: &State, id: BodyId) -> impl Ord + use<'l> {
        let (body, place) = (&self.level.bodies[id], state.place(id));
        (
            place.cell,
            id.min(self.level.rules.pieces.len()),
            &body.shape,
            body.name,
            place.heading,
            id,
        )
    }

    /// By `member_key`, which is needed whole only for pieces on one cell.
    pub(super) fn sort_members(&self, state: &State, bodies: &mut [BodyId]) {
        let placed = |&body: &BodyId| (self.level.board.topology.index(state.cell(body)), body);
        let mut order: SmallVec<[_; 16]> = bodies.iter().map(placed).collect();
        order.sort_unstable_by_key(|&(index, _)| index.unwrap_or(0));
        for together in order.chunk_by_mut(|a, b| a.0 == b.0).filter(|pieces| pieces.len() > 1) {
            together.sort_by_key(|&(_, body)| self.member_key(state, body));
        }
        bodies.iter_mut().zip(order).for_each(|(body, (_, next))| *body = next);
    }

    /// The order in which `Machine::choices` would list two moves.
    pub fn order_of_moves(&self, state: &State, a: &Move, b: &Move) -> Ordering {
        let (Move::Rule(rule, first), Move::Rule(other, second)) = (a, b) else { return a.cmp(b) };
        let singles = self.level.rules.pieces.len();
        let pairs = first.iter().zip(second).zip(&self.level.rules.moves[*rule].params);
        let mut orders = pairs.map(|((a, b), domain)| match (*a, *b) {
            (Scalar::Piece(a, _), Scalar::Piece(b, _))
                if a.min(b) >= singles || matches!(domain, Domain::Members(_)) =>
            {
                self.member_key(state, a).cmp(&self.member_key(state, b))
            }
            _ => a.cmp(b),
        });
        rule.cmp(other).then_with(|| orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal))
    }
}
