//! Symbolic `reach`: a flood over the listed places of a piece's class.

use std::rc::Rc;

use super::interval;
use super::state::place_term;
use super::translator::{Reachable, Translator};
use super::value::{Mover, Point, SetVal, lanes_of};
use crate::model::{BodyId, Cell, Dir};
use crate::task::{Arith, FLOOD_WORDS, Flood, Op, Places, Term};

/// The steps between a class's places, as a `Flood` has them.
struct Steps {
    always: Vec<Places>,
    gated: Vec<(u8, u8)>,
    gates: Vec<Term>,
}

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
        let (level, places) = (self.level, self.place_cells(mover.body));
        if places.is_empty() || places.len() > 64 * FLOOD_WORDS {
            return self.give_up();
        }
        self.note_sides(mover.body, self.lattice().directions());
        let as_bits = |cells: &mut dyn Iterator<Item = Cell>| {
            let mut bits = Places::default();
            cells
                .filter_map(|cell| places.binary_search(&cell).ok())
                .for_each(|rank| bits[rank / 64] |= 1 << (rank % 64));
            bits
        };
        let Steps { always, gated, gates } = self.steps(mover, &places);

        let (words, mut blocked) = (places.len().div_ceil(64), [Term::ZERO; FLOOD_WORDS]);
        for &other in &self.world.solids {
            let in_the_way = |&there: &Cell| {
                let (shape, topology) = (&level.bodies[mover.body].shape, level.board.topology);
                let firsts = |cell| {
                    shape
                        .iter()
                        .map(move |&offset| topology.shifted(cell, Cell::default() - offset))
                };
                as_bits(&mut level.cells_of(other, there).flat_map(firsts))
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
        let flood = Flood {
            from: mover.place,
            blocked,
            neighbours: always.into(),
            gated: gated.into(),
            gates,
        };
        let flood = self.circuit.add(Op::Flood(Box::new(flood)), interval::ANY);
        let words = (0..words)
            .map(|word| self.circuit.add(Op::FloodWord(flood, word), interval::ANY))
            .collect();
        Ok(Rc::new(SetVal::Reached(mover.body, words)))
    }

    fn steps(&mut self, mover: &Mover, places: &[Cell]) -> Steps {
        let mut steps = Steps {
            always: vec![Places::default(); places.len()],
            gated: Vec::new(),
            gates: Vec::new(),
        };
        for (from, &cell) in places.iter().enumerate() {
            for (dir, next) in self.level.board.topology.neighbours(cell) {
                let Ok(to) = places.binary_search(&next) else { continue };
                match self.has_way(mover, from, dir) {
                    Term::FALSE => {}
                    Term::TRUE => steps.always[from][to / 64] |= 1 << (to % 64),
                    is_open => {
                        let (word, bit) = (steps.gated.len() / 64, 1 << (steps.gated.len() % 64));
                        let bit = self.circuit.select(is_open, Term::Const(bit), Term::ZERO);
                        steps.gates.resize(word + 1, Term::ZERO);
                        steps.gates[word] = self.circuit.arith(Arith::Or, steps.gates[word], bit);
                        steps.gated.push((from as u8, to as u8));
                    }
                }
            }
        }
        steps
    }

    /// Whether the board lets a piece step from one of its places to another.
    fn has_way(&mut self, mover: &Mover, rank: usize, dir: Dir) -> Term {
        if !self.motion.has_doors {
            return Term::TRUE;
        }
        let mover = Mover { place: Term::Const(rank as i64), ..self.mover(mover.body) };

        self.work_out_step(&mover, None, Term::Const(dir as i64)).has_way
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
