//! Symbolic `reach`: a flood over the listed places of a piece's class.

use std::rc::Rc;

use super::interval;
use super::state::place_term;
use super::translator::{Reachable, Translator};
use super::value::{Mover, Point, SetVal, lanes_of};
use crate::model::{BodyId, Cell};
use crate::task::{Arith, FLOOD_WORDS, Flood, Op, Term};

impl Translator<'_> {
    pub fn reach(&mut self, piece: &[(Term, BodyId)]) -> Reachable<Rc<SetVal>> {
        let mut reached = Rc::new(SetVal::Few(Vec::new()));
        for mover in self.movers(piece) {
            reached = Rc::new(SetVal::Either(mover.lanes, self.flood(&mover)?, reached));
        }
        Ok(reached)
    }

    /// The cells of a class's places, if they are listed.
    pub fn place_cells(&self, body: BodyId) -> Vec<Cell> {
        let places = self.class_of(body).places.iter().flatten();
        places.map(|&number| self.layout.padded.cell(number.into())).collect()
    }

    fn flood(&mut self, mover: &Mover) -> Reachable<Rc<SetVal>> {
        let (board, body, places) =
            (&self.level.board, &self.level.bodies[mover.body], self.place_cells(mover.body));
        if places.is_empty() || places.len() > 64 * FLOOD_WORDS || !self.layout.rotors.is_empty() {
            return self.give_up();
        }
        self.note_sides(mover.body, board.lattice().directions());
        let as_bits = |cells: &mut dyn Iterator<Item = Cell>| {
            let mut bits = [0u64; FLOOD_WORDS];
            cells
                .filter_map(|cell| places.binary_search(&cell).ok())
                .for_each(|rank| bits[rank / 64] |= 1 << (rank % 64));
            bits
        };
        let drawn = |cell| board.tile(cell).map(|tile| board.oriented(tile, 0));
        let may_step = |cell, dir| {
            drawn(cell).is_some_and(|here| here.lets_leave(None, dir))
                && drawn(board.topology.neighbour(cell, dir))
                    .is_some_and(|there| there.lets_enter(dir))
        };
        let around = |&from: &Cell| {
            let has_way = |&(dir, _): &_| body.cells(from).all(|cell| may_step(cell, dir));
            as_bits(&mut board.topology.neighbours(from).filter(has_way).map(|(_, to)| to))
        };
        let neighbours = places.iter().map(around).collect();

        let (words, mut blocked) = (places.len().div_ceil(64), [Term::ZERO; FLOOD_WORDS]);
        for &other in &self.world.solids {
            let in_the_way = |&there: &Cell| {
                let covered = self.level.bodies[other].cells(there);
                as_bits(
                    &mut covered
                        .flat_map(|cell| body.shape.iter().map(move |&offset| cell - offset)),
                )
            };
            let by_place: Vec<_> = self.place_cells(other).iter().map(in_the_way).collect();
            for (word, blocked) in blocked.iter_mut().enumerate().take(words) {
                let place = self.path.state[place_term(other)];
                let bits = self.circuit.map(place, |place| {
                    by_place.get(place as usize).map_or(0, |bits| bits[word] as i64)
                });
                let bits =
                    self.circuit.select(lanes_of(&mover.candidates, other), Term::ZERO, bits);
                *blocked = self.circuit.arith(Arith::Or, *blocked, bits);
            }
        }
        let flood = Flood { from: mover.place, blocked, neighbours };
        let flood = self.circuit.add(Op::Flood(Box::new(flood)), interval::ANY);
        let words = (0..words)
            .map(|word| self.circuit.add(Op::FloodWord(flood, word), interval::ANY))
            .collect();
        Ok(Rc::new(SetVal::Reached(mover.body, words)))
    }

    pub fn has_reached(&mut self, body: BodyId, words: &[Term], cell: Point) -> Term {
        let places = self.class_of(body).places.as_deref().unwrap_or_default();
        let at = self.padded_number(cell);
        let rank = self
            .circuit
            .map(at, |at| places.binary_search(&(at as u32)).map_or(-1, |rank| rank as i64));
        self.has_rank(words, 64, rank)
    }
}
