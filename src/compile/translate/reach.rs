//! Symbolic `reach`: a flood over the places of a piece's class.

use std::rc::Rc;

use smallvec::SmallVec;

use super::translator::{Reachable, Translator, Walkways};
use super::value::{Mover, Point, SetVal, lanes_of};
use crate::compile::task::{Flood, Op, Term, interval};
use crate::language::model::{BodyId, Cell, Numbering};

impl Translator<'_> {
    pub fn reach(&mut self, piece: &[(Term, BodyId)]) -> Reachable<Rc<SetVal>> {
        let mut reached = Rc::new(SetVal::Few(Vec::new()));
        for mover in self.movers(piece) {
            let own = Rc::new(SetVal::Reached(mover.body, self.flood(&mover)?));
            reached = if mover.lanes == Term::TRUE {
                own
            } else {
                Rc::new(SetVal::Either(mover.lanes, own, reached))
            };
        }
        Ok(reached)
    }

    /// The cells where the pieces of a class may be, each after its place.
    pub fn place_cells(&self, body: BodyId) -> Vec<(usize, Cell)> {
        let padded = &self.layout.padded;
        let Some(places) = &self.class_of(body).places else {
            let fits = |at: &Cell| {
                self.level
                    .cells_of(body, *at)
                    .all(|cell| self.world.may_be_open(cell))
            };
            let cells = self.level.board.topology.cells().filter(fits);
            return cells.map(|cell| (padded.number(cell) as usize, cell)).collect();
        };
        places
            .iter()
            .map(|&number| padded.cell(number.into()))
            .enumerate()
            .collect()
    }

    fn flood(&mut self, mover: &Mover) -> Reachable<Term> {
        self.note_sides(mover.body, self.lattice().directions());
        let key = (self.layout.class_numbers[mover.body], self.chunks());
        let Walkways { ways, gates } = match self.motion.walkways.get(&key) {
            Some(known) => known.clone(),
            None => self
                .walkways(mover.body)
                .map(|new| self.motion.walkways.entry(key).or_insert(new).clone())?,
        };
        let bodies = &self.level.bodies;
        let mut blocked = Vec::new();
        for &other in &self.world.solids {
            let there = self.first_number(other);
            let is_placed = self.is_placed(other);
            let blocks = self.circuit.and_not(is_placed, lanes_of(&mover.candidates, other));
            for &theirs in bodies[other].shape.iter().filter(|_| blocks != Term::FALSE) {
                for &own in &bodies[mover.body].shape {
                    self.count_round()?;
                    let touching = self.shifted(there, Point::fixed(theirs - own));
                    let place = self.place_of(mover.body, touching);
                    blocked.push(self.circuit.select(blocks, place, Term::Const(-1)));
                }
            }
        }
        let flood = Flood { from: mover.place, blocked, ways, gates };
        Ok(self.circuit.add(Op::Flood(Box::new(flood)), interval::ANY))
    }

    fn walkways(&mut self, body: BodyId) -> Reachable<Walkways> {
        self.count_rounds(self.level.board.topology.area())?;
        let cells = self.place_cells(body);
        let mut gates = Numbering::default();
        let mut ways = vec![SmallVec::new(); cells.last().map_or(0, |&(place, _)| place + 1)];
        for &(from, cell) in &cells {
            for (dir, next) in self.level.board.topology.neighbours(cell) {
                let Ok(to) = cells.binary_search_by_key(&next, |&(_, cell)| cell) else { continue };
                let mover = Mover { place: Term::Const(from as i64), ..self.mover(body) };
                let has_way = if self.motion.has_doors {
                    self.work_out_step(&mover, None, Term::Const(dir as i64)).has_way
                } else {
                    Term::TRUE
                };
                if has_way != Term::FALSE {
                    ways[from].push((cells[to].0 as u32, gates.number(has_way) as u32));
                }
            }
        }
        Ok(Walkways { ways: ways.into(), gates: gates.items })
    }

    pub fn has_reached(&mut self, body: BodyId, flood: Term, cell: Point) -> Term {
        let at = self.padded_number(cell);
        let place = self.place_of(body, at);
        self.circuit.add(Op::Reaches(flood, place), (0, 1))
    }
}
