//! The members of a domain, in its order.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::machine::Machine;
use super::stop::Stop;
use crate::language::model::{BodyId, Cell, Domain, Expr, List, Scalar, Set, State, Type};

/// The members of a domain, in its order.
pub(super) enum Enumeration {
    Set(Set),
    List(List),
    Pieces(SmallVec<[SmallPiece; 8]>),
}

/// A `Scalar::Piece` in less room, so that a small group needs no allocation.
#[derive(Clone, Copy)]
pub(super) struct SmallPiece {
    body: u32,
    generation: u32,
}

impl Enumeration {
    pub fn len(&self) -> u64 {
        match self {
            Enumeration::Set(set) => set.len(),
            Enumeration::List(list) => list.len() as u64,
            Enumeration::Pieces(pieces) => pieces.len() as u64,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Scalar> + '_ {
        (0..self.len()).map(|rank| match self {
            Enumeration::Set(set) => set.nth(rank),
            Enumeration::List(list) => list[rank as usize],
            Enumeration::Pieces(pieces) => {
                let SmallPiece { body, generation } = pieces[rank as usize];
                Scalar::Piece(body as usize, generation)
            }
        })
    }
}

impl Machine<'_, '_> {
    pub(super) fn domain(&mut self, domain: &Domain, state: &State) -> Result<Enumeration, Stop> {
        let mut bodies: SmallVec<[BodyId; 8]>;
        // How many of them keep their order at the front.
        let mut singles = 0;
        match domain {
            Domain::Toward { domain, dir } => return self.toward(domain, dir, state),
            Domain::Values(list) if list.ty.is_list() => {
                return self.list(list, state).map(Enumeration::List);
            }
            Domain::Values(set) if *set.ty.member() != Type::Piece => {
                return self.listed(set, state).map(Enumeration::Set);
            }
            Domain::Values(set) => {
                bodies = self.listed(set, state)?.iter().map(Scalar::piece).collect();
                singles = bodies.partition_point(|&body| body < self.level.rules.pieces.len());
            }
            Domain::On { group, cell } => {
                let cell = self.scalar(cell, state)?.cell();
                bodies = self.members_on(*group, cell, state);
            }
            Domain::Members(group) => {
                let members = self.level.members(*group);
                bodies = members.filter(|&body| state.find(body).is_some()).collect();
            }
        }
        self.world.sort_members(state, self.began(), &mut bodies[singles..]);
        let piece = |body| SmallPiece { body: body as u32, generation: self.generation(body) };
        Ok(Enumeration::Pieces(bodies.into_iter().map(piece).collect()))
    }

    /// A domain of cells or pieces, with the furthest in a direction first.
    fn toward(&mut self, domain: &Domain, dir: &Expr, state: &State) -> Result<Enumeration, Stop> {
        let mut members: Vec<Scalar> = self.domain(domain, state)?.iter().collect();
        let dir = self.scalar(dir, state)?.dir();
        let offset = self.level.board.lattice().offset(dir);
        members.sort_by_key(|&member| match member {
            Scalar::Piece(body, _) => Reverse(state.cell(body).dot(offset)),
            cell => Reverse(cell.cell().dot(offset)),
        });
        Ok(Enumeration::List(members.into()))
    }

    /// The members of a group that cover a cell, in no order.
    fn members_on(&self, group: usize, cell: Cell, state: &State) -> SmallVec<[BodyId; 8]> {
        let members = self.level.members(group);
        members.filter(|&body| self.world.covers(state, body, cell)).collect()
    }
}
