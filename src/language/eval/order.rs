//! The order of a group's members, and so of the moves that choose one.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::world::World;
use crate::language::model::{BodyId, Domain, Move, Place, Scalar, State};

impl<'l> World<'l> {
    /// All that the rules can observe of a piece at a place, in the order in which it counts.
    fn standing(&self, id: BodyId, place: Place) -> impl Ord + use<'l> {
        let body = &self.level.bodies[id];
        let observed = self.observed()[id];
        // Named pieces come first, in their own order. All other members rank alike here.
        let named_first = id.min(self.level.rules.pieces.len());
        let heading = if observed.has_heading { place.heading } else { None };
        (place.cell, named_first, &body.shape, observed.name, body.group, heading)
    }

    /// Orders all pieces between moves, with those that are off the board last. No rule can tell
    /// apart two of one standing, so the rest of the key only decides which of them is seen to move.
    pub fn seniority(&self, id: BodyId, place: Option<Place>) -> impl Ord + use<'l> {
        let standing = place.map(|place| self.standing(id, place));
        let heading = place.and_then(|place| place.heading);
        (place.is_none(), standing, self.level.bodies[id].name, heading, id)
    }

    /// Orders the pieces that stand on one cell during a move. `earlier` is where one stood when
    /// that began.
    pub fn turn_on_a_cell(
        &self,
        id: BodyId,
        place: Place,
        earlier: Option<Place>,
    ) -> impl Ord + use<'l> {
        (self.standing(id, place), self.seniority(id, earlier))
    }

    /// Puts pieces in domain order. During a move, a local can tell apart two members of one
    /// standing, so those keep the order of `began`: the places at the move's start, if there is one.
    pub(super) fn sort_members(
        &self,
        state: &State,
        began: &[Option<Place>],
        bodies: &mut [BodyId],
    ) {
        let topology = &self.level.board.topology;
        let placed = |&body: &BodyId| Placed { index: topology.index(state.cell(body)), body };
        let mut order: SmallVec<[Placed; 16]> = bodies.iter().map(placed).collect();
        // The cell alone is far cheaper to compare, and usually decides.
        order.sort_unstable_by_key(|piece| piece.index.unwrap_or(0));
        for together in order.chunk_by_mut(|a, b| a.index == b.index) {
            if together.len() > 1 {
                together.sort_by_key(|&Placed { body, .. }| {
                    let earlier = began.get(body).copied().unwrap_or(state.find(body));
                    self.turn_on_a_cell(body, state.place(body), earlier)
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
            && (a.min(b) >= self.level.rules.pieces.len() || matches!(domain, Domain::Members(_)))
        {
            let seniority = |body| self.seniority(body, state.find(body));
            return seniority(a).cmp(&seniority(b));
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
