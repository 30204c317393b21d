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
        let named_first = id.min(self.level.rules.pieces.len());
        let heading = place.heading.filter(|_| observed.has_heading);
        (place.cell, named_first, &body.shape, observed.name, body.group, heading)
    }

    /// Orders all pieces between moves, with those that are off the board last. No rule can tell
    /// apart two of one standing, so the rest of the key only decides which of them is seen to move.
    pub fn seniority(&self, id: BodyId, place: Option<Place>) -> impl Ord + use<'l> {
        let standing = place.map(|place| self.standing(id, place));
        let heading = place.and_then(|place| place.heading);
        (place.is_none(), standing, self.level.bodies[id].name, heading, id)
    }

    /// Puts pieces in domain order. During a move, a local can tell apart two members of one
    /// standing, so those keep the order of `began`: the places at the move's start, if there is one.
    pub(super) fn sort_members(
        &self,
        state: &State,
        began: &[Option<Place>],
        bodies: &mut [BodyId],
    ) {
        let placed = |&body: &BodyId| (self.level.board.topology.index(state.cell(body)), body);
        let mut order: SmallVec<[_; 16]> = bodies.iter().map(placed).collect();
        order.sort_unstable_by_key(|&(index, _)| index.unwrap_or(0));
        for together in order
            .chunk_by_mut(|a, b| a.0 == b.0)
            .filter(|pieces| pieces.len() > 1)
        {
            together.sort_by_key(|&(_, body)| {
                let earlier = began.get(body).copied().unwrap_or(state.find(body));
                (self.standing(body, state.place(body)), self.seniority(body, earlier))
            });
        }
        for (body, (_, next)) in bodies.iter_mut().zip(order) {
            *body = next;
        }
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
                self.seniority(a, state.find(a))
                    .cmp(&self.seniority(b, state.find(b)))
            }
            _ => a.cmp(b),
        });
        rule.cmp(other)
            .then_with(|| orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal))
    }
}
