//! `reach`: the cells that a piece can walk to. It becomes one op, a flood fill over the places of
//! the piece's class.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::gates::{BodyStep, IsShut};
use super::steps::StepGeometry;
use crate::compile::normal::Solids;
use crate::compile::task::{Flood, Op, Term, Ways, interval};
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::encoding::{EncodingLayer, Mover, PieceEncoding};
use crate::compile::translate::path::{Paths, SymbolicState};
use crate::compile::translate::value::{
    Geometry, GuardedBody, SymbolicSet, TileChunks, ValueLayer, lanes_of,
};
use crate::language::eval::World;
use crate::language::model::{BodyId, Numbering};

/// In `Flood::blocked`, a number that is no place.
const NOTHING_BLOCKED: Term = Term::Const(-1);

/// Translates `reach`.
pub struct Reachability<'c> {
    circuit: &'c Circuit,
    values: ValueLayer<'c>,
    world: &'c World<'c>,
    geometry: Geometry<'c>,
    pieces: PieceEncoding<'c>,
    steps: &'c StepGeometry<'c>,
    /// What `ungated_step_graph` has answered. Each answer takes a pass over the whole board.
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
            values: encoding.values,
            world: encoding.world,
            geometry: encoding.values.geometry,
            pieces: encoding.pieces,
            steps,
            graphs: RefCell::default(),
        }
    }

    pub fn reach(
        &self,
        paths: &mut Paths<'c>,
        piece: &[GuardedBody],
        solids: Solids,
        barrier: Option<IsShut<'_, 'c>>,
    ) -> Reachable<SymbolicSet> {
        let mut reached = SymbolicSet::Listed(Vec::new());
        for mover in self.pieces.movers(paths.state(), piece) {
            let flood = self.flood(paths, &mover, solids, barrier)?;
            let own = SymbolicSet::Reached { body: mover.body, flood };
            reached = if mover.lanes == Term::TRUE {
                own
            } else {
                let otherwise = Rc::new(reached);
                SymbolicSet::Either { flag: mover.lanes, then: Rc::new(own), otherwise }
            };
        }
        Ok(reached)
    }

    fn flood(
        &self,
        paths: &mut Paths<'c>,
        mover: &Mover,
        solids: Solids,
        barrier: Option<IsShut<'_, 'c>>,
    ) -> Reachable<Term> {
        self.steps
            .note_sides(mover.body, self.geometry.lattice().directions());
        let StepGraph { ways, gates } = match barrier {
            Some(_) => self.step_graph(paths, mover.body, barrier)?,
            None => self.ungated_step_graph(paths, mover.body)?,
        };
        let blocked = match solids {
            Solids::Block => self.blocked_places(paths.state(), mover)?,
            Solids::Yield => Vec::new(),
        };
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

    /// With no barrier, only the tiles count, so one answer serves many states.
    fn ungated_step_graph(&self, paths: &mut Paths<'c>, body: BodyId) -> Reachable<StepGraph> {
        let class = self.pieces.class_number(body);
        let key = ClassOnTiles { class, tiles: paths.state().tile_chunks().into() };
        if let Some(graph) = self.graphs.borrow().get(&key) {
            return Ok(graph.clone());
        }
        let graph = self.step_graph(paths, body, None)?;
        self.graphs.borrow_mut().insert(key, graph.clone());
        Ok(graph)
    }

    fn step_graph(
        &self,
        paths: &mut Paths<'c>,
        body: BodyId,
        barrier: Option<IsShut<'_, 'c>>,
    ) -> Reachable<StepGraph> {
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
                let dir = Term::Const(dir as i64);
                let mut has_way = if self.steps.has_doors {
                    self.steps.work_out_target(paths.state(), &mover, None, dir).has_way
                } else {
                    Term::TRUE
                };
                if let Some(is_shut) = barrier {
                    let number = Term::Const(self.geometry.padded.number(from.cell));
                    let step = BodyStep { lanes: Term::TRUE, body, from: number, dir };
                    let is_barred = step.is_barred(paths, self.values, self.pieces, is_shut)?;
                    has_way = self.circuit.and_not(has_way, is_barred);
                }
                if has_way != Term::FALSE {
                    ways[from.place].push((places[to].place as u32, gates.number(has_way) as u32));
                }
            }
        }
        Ok(StepGraph { ways: ways.into(), gates: gates.items })
    }
}
