//! `reach`: the cells that a piece can walk to. It becomes one op, a flood fill over the places of
//! the piece's class.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::steps::StepGeometry;
use crate::compile::task::{Flood, Op, Term, Ways, interval};
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::encoding::{EncodingLayer, Mover, PieceEncoding};
use crate::compile::translate::path::SymbolicState;
use crate::compile::translate::value::{Geometry, GuardedBody, SymbolicSet, TileChunks, lanes_of};
use crate::language::eval::World;
use crate::language::model::{BodyId, Numbering};

/// In `Flood::blocked`, a number that is no place.
const NOTHING_BLOCKED: Term = Term::Const(-1);

/// Translates `reach`.
pub struct Reachability<'c> {
    circuit: &'c Circuit,
    world: &'c World<'c>,
    geometry: Geometry<'c>,
    pieces: PieceEncoding<'c>,
    steps: &'c StepGeometry<'c>,
    /// What `step_graph` has answered. Each answer takes a pass over the whole board.
    graphs: RefCell<HashMap<ClassOnTiles, StepGraph>>,
}

#[derive(PartialEq, Eq, Hash)]
struct ClassOnTiles {
    class: usize,
    tiles: TileChunks,
}

/// The steps between the places of a class, as a `Flood` has them.
#[derive(Clone)]
struct StepGraph {
    ways: Ways,
    gates: Vec<Term>,
}

impl<'c> Reachability<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>, steps: &'c StepGeometry<'c>) -> Self {
        Self {
            circuit: encoding.values.circuit,
            world: encoding.world,
            geometry: encoding.values.geometry,
            pieces: encoding.pieces,
            steps,
            graphs: RefCell::default(),
        }
    }

    pub fn reach(&self, state: &SymbolicState, piece: &[GuardedBody]) -> Reachable<SymbolicSet> {
        let mut reached = SymbolicSet::Listed(Vec::new());
        for mover in self.pieces.movers(state, piece) {
            let own = SymbolicSet::Reached { body: mover.body, flood: self.flood(state, &mover)? };
            reached = if mover.lanes == Term::TRUE {
                own
            } else {
                let otherwise = Rc::new(reached);
                SymbolicSet::Either { flag: mover.lanes, then: Rc::new(own), otherwise }
            };
        }
        Ok(reached)
    }

    fn flood(&self, state: &SymbolicState, mover: &Mover) -> Reachable<Term> {
        self.steps
            .note_sides(mover.body, self.geometry.lattice().directions());
        let StepGraph { ways, gates } = self.step_graph(state, mover.body)?;
        let blocked = self.blocked_places(state, mover)?;
        let flood = Flood { from: mover.place, blocked, ways, gates };
        Ok(self.circuit.add(Op::Flood(Box::new(flood)), interval::ANY))
    }

    /// The places at which a mover would share a cell with another solid piece.
    fn blocked_places(&self, state: &SymbolicState, mover: &Mover) -> Reachable<Vec<Term>> {
        let Self { circuit, pieces, .. } = self;
        let mut blocked = Vec::new();
        for &other in &self.world.solids {
            let other_at = pieces.first_number(state, other);
            let is_placed = pieces.is_placed(state, other);
            let blocks = circuit.and_not(is_placed, lanes_of(&mover.bodies, other));
            if blocks == Term::FALSE {
                continue;
            }
            for &theirs in pieces.shape(other) {
                for &own in pieces.shape(mover.body) {
                    circuit.budget.count_round()?;
                    let colliding = self.geometry.shifted_by(other_at, theirs - own);
                    let place = pieces.place_of(mover.body, colliding);
                    blocked.push(circuit.select(blocks, place, NOTHING_BLOCKED));
                }
            }
        }
        Ok(blocked)
    }

    fn step_graph(&self, state: &SymbolicState, body: BodyId) -> Reachable<StepGraph> {
        let class = self.pieces.class_number(body);
        let key = ClassOnTiles { class, tiles: state.tile_chunks().into() };
        if let Some(graph) = self.graphs.borrow().get(&key) {
            return Ok(graph.clone());
        }
        let topology = self.world.level.board.topology;
        let listed = self.pieces.class_of(body).places.as_ref();
        self.circuit
            .budget
            .count_rounds(listed.map_or(topology.area(), Vec::len))?;
        let places = self.pieces.place_cells(body);
        let mut gates = Numbering::default();
        let mut ways = vec![SmallVec::new(); places.last().map_or(0, |last| last.place + 1)];
        for from in &places {
            let mover = Mover::always(body, Term::Const(from.place as i64));
            for (dir, next) in topology.neighbours(from.cell) {
                let Ok(to) = places.binary_search_by_key(&next, |to| to.cell) else { continue };
                let has_way = if self.steps.has_doors {
                    self.steps
                        .work_out_target(state, &mover, None, Term::Const(dir as i64))
                        .has_way
                } else {
                    Term::TRUE
                };
                if has_way != Term::FALSE {
                    ways[from.place].push((places[to].place as u32, gates.number(has_way) as u32));
                }
            }
        }
        let graph = StepGraph { ways: ways.into(), gates: gates.items };
        self.graphs.borrow_mut().insert(key, graph.clone());
        Ok(graph)
    }
}
