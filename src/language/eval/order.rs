//! The order of a group's members, and so of the moves that choose one.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::world::World;
use crate::language::model::{BodyId, Domain, Move, Place, Scalar, State};

/// What a state says of one piece.
pub struct Situation {
    /// `None` if it is off the board.
    place: Option<Place>,
    /// For each of `Level::group_vars`, its value, or the members of that.
    values: Vec<Vec<Scalar>>,
}

impl<'l> World<'l> {
    /// `var_words` are as `State::var_words` gives them.
    pub fn situation(&self, body: BodyId, place: Option<Place>, var_words: &[u64]) -> Situation {
        let mut values = Vec::new();
        for own in self.level.group_vars(body) {
            let words = &var_words[self.var_slot(own.var).range()];
            values.push(self.value_in(words, own.var).members().collect());
        }
        Situation { place, values }
    }

    fn situation_in(&self, state: &State, body: BodyId) -> Situation {
        self.situation(body, state.find(body), state.var_words())
    }

    /// All that the rules can observe of a piece, in the order in which it counts.
    fn standing(&self, id: BodyId, situation: Situation) -> Option<impl Ord + use<'l>> {
        let place = situation.place?;
        let body = &self.level.bodies[id];
        let observed = self.observed()[id];
        // Named pieces come first, in their own order. All other members rank alike here.
        let named_first = id.min(self.level.rules.pieces.len());
        let heading = if observed.has_heading { place.heading } else { None };
        let values = situation.values;
        // Only the variables of one group can be compared.
        let owner = body.group.filter(|_| !values.is_empty());
        Some((
            place.cell,
            named_first,
            owner,
            values,
            &body.shape,
            observed.name,
            body.group,
            heading,
        ))
    }

    /// Orders all pieces between moves, with those that are off the board last. No rule can tell
    /// apart two of one standing, so the rest of the key only decides which of them is seen to move.
    pub fn seniority(&self, id: BodyId, situation: Situation) -> impl Ord + use<'l> {
        let place = situation.place;
        let heading = place.and_then(|place| place.heading);
        (place.is_none(), self.standing(id, situation), self.level.bodies[id].name, heading, id)
    }

    /// As `seniority`, of a piece as it is in a state.
    pub fn seniority_in(&self, state: &State, id: BodyId) -> impl Ord + use<'l> {
        self.seniority(id, self.situation_in(state, id))
    }

    /// Orders the pieces that stand on one cell during a move. `earlier` is from when that began.
    pub fn turn_on_a_cell(
        &self,
        id: BodyId,
        now: Situation,
        earlier: Situation,
    ) -> impl Ord + use<'l> {
        (self.standing(id, now), self.seniority(id, earlier))
    }

    /// Puts pieces in domain order. During a move, a local can tell apart two members of one
    /// standing, so those keep their order in `began`: the state at the move's start, if there is one.
    pub(super) fn sort_members(&self, state: &State, began: Option<&State>, bodies: &mut [BodyId]) {
        let topology = &self.level.board.topology;
        let placed = |&body: &BodyId| Placed { index: topology.index(state.cell(body)), body };
        let mut order: SmallVec<[Placed; 16]> = bodies.iter().map(placed).collect();
        // The cell alone is far cheaper to compare, and usually decides.
        order.sort_unstable_by_key(|piece| piece.index.unwrap_or(0));
        for on_one_cell in order.chunk_by_mut(|a, b| a.index == b.index) {
            if on_one_cell.len() > 1 {
                on_one_cell.sort_by_key(|&Placed { body, .. }| {
                    let earlier = self.situation_in(began.unwrap_or(state), body);
                    self.turn_on_a_cell(body, self.situation_in(state, body), earlier)
                });
            }
        }
        for (body, piece) in bodies.iter_mut().zip(order) {
            *body = piece.body;
        }
    }

    /// The order in which `Machine::choices` would list two moves.
    pub fn order_of_moves(&self, state: &State, a: &Move, b: &Move) -> Ordering {
        let Move::Rule(rule, first) = a else { return a.cmp(b) };
        let Move::Rule(other, second) = b else { return a.cmp(b) };
        if rule != other {
            return rule.cmp(other);
        }
        let domains = &self.level.rules.moves[*rule].params;
        for ((&a, &b), domain) in first.iter().zip(second).zip(domains) {
            let order = self.order_of_arguments(state, a, b, domain);
            if order.is_ne() {
                return order;
            }
        }
        Ordering::Equal
    }

    fn order_of_arguments(&self, state: &State, a: Scalar, b: Scalar, domain: &Domain) -> Ordering {
        // In a set of pieces the named ones come first, but in a group they count as members.
        if let Scalar::Piece(a, _) = a
            && let Scalar::Piece(b, _) = b
            && (a.min(b) >= self.level.rules.pieces.len() || !matches!(domain, Domain::Values(_)))
        {
            return self.seniority_in(state, a).cmp(&self.seniority_in(state, b));
        }
        a.cmp(&b)
    }
}

/// A piece, and the index of the cell where it stands.
#[derive(Clone, Copy)]
struct Placed {
    index: Option<usize>,
    body: BodyId,
}
