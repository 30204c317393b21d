//! What the evaluator works out once for a level: what each slot of a `State` means.

use std::cmp::Ordering;

use super::rotors::Rotors;
use crate::model::{
    BodyId, Cell, Domain, Level, Move, Oriented, Scalar, State, VarKind, VarSlot, Variable,
};

pub struct World<'l> {
    pub level: &'l Level,
    pub rotors: Rotors,
    /// The pieces that keep others off their cells.
    pub solids: Vec<BodyId>,
    vars: Vec<VarSlot>,
}

impl<'l> World<'l> {
    /// Enough to evaluate constants, also while the level is still being built.
    pub fn without_rotation(level: &'l Level) -> Self {
        let mut slot = VarSlot::default();
        let next_slot = |var: &Variable| {
            slot = slot.followed_by(match var.kind {
                VarKind::Scalar => 1,
                VarKind::Set => var.domain.len().div_ceil(64) as usize,
            });
            slot
        };
        let vars = level.vars.iter().map(next_slot).collect();
        let solids = (0..level.bodies.len()).filter(|&body| level.bodies[body].solid).collect();
        Self { level, rotors: Rotors::default(), solids, vars }
    }

    pub fn start(&self) -> State {
        let places = self.level.bodies.iter().map(|body| body.start).collect();
        let leaving = self.level.leaving.is_some();
        let mut state = State::new(places, &self.vars, self.rotors.periods.len(), leaving);
        for (index, var) in self.level.vars.iter().enumerate() {
            let fits = self.store(&mut state, index, &var.start);
            debug_assert!(fits, "the checker keeps start values inside their domains");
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
        self.level.board.topology.index(cell).map(|index| self.tile_at(state, index))
    }

    #[inline(always)]
    pub fn tile_at(&self, state: &State, index: usize) -> Oriented<'l> {
        let board = &self.level.board;
        self.oriented(state, board.map.get(index), self.rotors.of_cell(board, index))
    }

    /// What a tile of the board has become, by the value of its cell's slot, if that has one.
    #[inline]
    pub(super) fn oriented(&self, state: &State, tile: usize, slot: Option<usize>) -> Oriented<'l> {
        let board = &self.level.board;
        board.oriented(&board.tiles[tile], slot.map_or(0, |slot| state.tile_slots()[slot]))
    }

    pub fn covers(&self, state: &State, body: BodyId, cell: Cell) -> bool {
        self.level.bodies[body].cells(state.cell(body)).any(|covered| covered == cell)
    }

    /// Puts pieces in the order of a domain: by where they stand, and on one cell by what they are.
    pub fn sort_members(&self, state: &State, members: &mut [BodyId]) {
        members.sort_by_key(|&id| self.member_key(state, id));
    }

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

    /// The order in which `Machine::choices` would list two moves.
    pub fn order_of_moves(&self, state: &State, a: &Move, b: &Move) -> Ordering {
        let (Move::Rule(rule, first), Move::Rule(other, second)) = (a, b) else { return a.cmp(b) };
        let singles = self.level.rules.pieces.len();
        let pairs = first.iter().zip(second).zip(&self.level.rules.moves[*rule].params);
        let mut orders = pairs.map(|((a, b), domain)| match (*a, *b) {
            (Scalar::Piece(a), Scalar::Piece(b))
                if a.min(b) >= singles || matches!(domain, Domain::Members(_)) =>
            {
                self.member_key(state, a).cmp(&self.member_key(state, b))
            }
            _ => a.cmp(b),
        });
        rule.cmp(other).then_with(|| orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal))
    }
}
