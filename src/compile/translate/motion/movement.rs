//! The statements that move one piece: `step`, a jump, `add` and `remove`.

use std::cell::RefCell;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::steps::{StepGeometry, StepTarget};
use crate::compile::normal::Solids;
use crate::compile::task::{Arith, Term};
use crate::compile::translate::circuit::{Circuit, Reachable, new_cache};
use crate::compile::translate::encoding::{
    EncodingLayer, Mover, NO_HEADING, Occupancy, PieceEncoding, TileEncoding,
};
use crate::compile::translate::path::{MotionStamp, Paths, SymbolicState};
use crate::compile::translate::value::{Geometry, GuardedBodies, GuardedBody, SymbolicCell};
use crate::language::model::{BodyId, Level, Reduction};

/// Moves a piece on the current path, and refuses the move where the piece cannot go.
pub struct Movement<'c> {
    circuit: &'c Circuit,
    level: &'c Level,
    geometry: Geometry<'c>,
    tiles: &'c TileEncoding<'c>,
    pieces: PieceEncoding<'c>,
    occupancy: &'c Occupancy<'c>,
    steps: &'c StepGeometry<'c>,
    /// The steps that have been translated. The choices of a move often begin with the same ones.
    taken: RefCell<HashMap<StampedStep, StepOutcome>>,
}

/// A step of one body, from a state that has a stamp.
#[derive(PartialEq, Eq, Hash)]
struct StampedStep {
    from: MotionStamp,
    body: BodyId,
    dir: Term,
    solids: Solids,
}

/// What a step requires, and all the terms that it may change.
#[derive(Clone, Copy)]
struct StepOutcome {
    is_legal: Term,
    place: Term,
    heading: Term,
    occupied: Term,
    stamp: MotionStamp,
}

/// Where a mover would go, and whether both the board and the other pieces let it.
struct Relocation {
    place: Term,
    is_legal: Term,
}

impl<'c> Movement<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>, steps: &'c StepGeometry<'c>) -> Self {
        Self {
            circuit: encoding.values.circuit,
            level: encoding.world.level,
            geometry: encoding.values.geometry,
            tiles: &encoding.tiles,
            pieces: encoding.pieces,
            occupancy: &encoding.occupancy,
            steps,
            taken: new_cache(),
        }
    }

    pub fn can_step(
        &self,
        state: &SymbolicState,
        piece: &[GuardedBody],
        dir: Term,
        solids: Solids,
    ) -> Term {
        let mut can_step = Term::FALSE;
        for mover in self.pieces.movers(state, piece) {
            let target = self.steps.target(state, &mover, dir);
            let step = self.relocation(state, &mover, target, solids);
            can_step = self.circuit.select_flag(mover.lanes, step.is_legal, can_step);
        }
        self.circuit.and(can_step, self.steps.is_direction(dir))
    }

    pub fn step(
        &self,
        paths: &mut Paths,
        piece: &[GuardedBody],
        dir: Term,
        solids: Solids,
    ) -> Reachable<()> {
        let (Some(from), &[GuardedBody { lanes: Term::TRUE, body }]) = (paths.state().stamp, piece)
        else {
            self.translate_step(paths, piece, dir, solids)?;
            return Ok(());
        };
        let step = StampedStep { from, body, dir, solids };
        if let Some(outcome) = self.taken.borrow().get(&step) {
            paths.require(outcome.is_legal)?;
            let state = paths.state_mut();
            state.set_place(body, outcome.place);
            state.set_heading(body, outcome.heading);
            state.set_occupied(outcome.occupied);
            state.stamp = Some(outcome.stamp);
            return Ok(());
        }

        let is_legal = self.translate_step(paths, piece, dir, solids)?;
        let mut taken = self.taken.borrow_mut();
        let state = paths.state_mut();
        // Only steps give out stamps after the initial one, so this one is new.
        let stamp = MotionStamp(taken.len() + 1);
        state.stamp = Some(stamp);
        let outcome = StepOutcome {
            is_legal,
            place: state.place(body),
            heading: state.heading(body),
            occupied: state.occupied(),
            stamp,
        };
        taken.insert(step, outcome);
        Ok(())
    }

    /// `step`, with no cache. Returns the flag that it requires.
    fn translate_step(
        &self,
        paths: &mut Paths,
        piece: &[GuardedBody],
        dir: Term,
        solids: Solids,
    ) -> Reachable<Term> {
        let is_legal = self
            .relocate(paths, piece, solids, |state, mover| self.steps.target(state, mover, dir))?;
        self.pieces.face_along_step(paths.state_mut(), piece, dir);
        Ok(is_legal)
    }

    pub fn jump(
        &self,
        paths: &mut Paths,
        piece: &[GuardedBody],
        to: SymbolicCell,
        solids: Solids,
    ) -> Reachable<()> {
        self.relocate(paths, piece, solids, |state, mover| self.jump_target(state, mover, to))?;
        Ok(())
    }

    fn jump_target(&self, state: &SymbolicState, mover: &Mover, to: SymbolicCell) -> StepTarget {
        let Self { geometry, pieces, .. } = self;
        self.steps.note_jump(mover.body);
        let mut has_way = Term::TRUE;
        // No listed place is a wall, unless walls come and go.
        if pieces.class_of(mover.body).places.is_none() || self.steps.has_changing_walls {
            for &part in pieces.shape(mover.body) {
                let mut cell = geometry.arith(Arith::Add, to, SymbolicCell::fixed(part));
                if self.level.rules.wrap.joins_edges() {
                    cell = geometry.reduced(cell, Reduction::OntoBoard);
                }
                let is_open = self.tiles.is_open(state, geometry.padded_number(cell));
                has_way = self.circuit.and(has_way, is_open);
            }
        }
        StepTarget { place: pieces.place_of(mover.body, geometry.padded_number(to)), has_way }
    }

    fn relocation(
        &self,
        state: &SymbolicState,
        mover: &Mover,
        target: StepTarget,
        solids: Solids,
    ) -> Relocation {
        let has_room = self.occupancy.has_room(state, mover, target.place, solids);
        Relocation { place: target.place, is_legal: self.circuit.and(target.has_way, has_room) }
    }

    /// Moves a piece to the target that it has in its class. Returns the flag that this requires.
    fn relocate(
        &self,
        paths: &mut Paths,
        piece: &[GuardedBody],
        solids: Solids,
        target: impl Fn(&SymbolicState, &Mover) -> StepTarget,
    ) -> Reachable<Term> {
        let state = paths.state();
        let movers = self.pieces.movers(state, piece);
        let relocations: SmallVec<[Relocation; 1]> = movers
            .iter()
            .map(|mover| self.relocation(state, mover, target(state, mover), solids))
            .collect();
        let mut is_legal = Term::FALSE;
        for (mover, relocation) in movers.iter().zip(&relocations) {
            is_legal = self.circuit.select_flag(mover.lanes, relocation.is_legal, is_legal);
        }
        paths.require(is_legal)?;
        for (mover, relocation) in movers.iter().zip(&relocations) {
            self.occupancy.put(paths.state_mut(), mover, relocation.place);
        }
        Ok(is_legal)
    }

    pub fn remove(&self, paths: &mut Paths, piece: &[GuardedBody]) -> Reachable<()> {
        let pieces = self.pieces;
        let absent_place = |body| pieces.class_of(body).absent;
        let can_leave = |body| Term::Const(absent_place(body).is_some().into());
        paths.error_unless(pieces.flag_by_body(piece, can_leave))?;
        let state = paths.state_mut();
        for mover in pieces.movers(state, piece) {
            if let Some(absent) = absent_place(mover.body) {
                self.occupancy.put(state, &mover, Term::Const(absent as i64));
            }
        }
        pieces.face(state, piece, Term::Const(NO_HEADING));
        Ok(())
    }

    /// Adds a member to a group, and returns it. It takes over the first of the group's bodies that is free.
    pub fn add(
        &self,
        paths: &mut Paths,
        group: usize,
        cell: SymbolicCell,
        heading: Option<Term>,
        solids: Solids,
    ) -> Reachable<GuardedBodies> {
        let Self { circuit, level, pieces, .. } = self;
        let placed: Vec<GuardedBody> = level
            .members(group)
            .map(|body| GuardedBody { lanes: pieces.is_placed(paths.state(), body), body })
            .collect();

        let mut new_piece = GuardedBodies::new();
        let mut has_free_body = Term::FALSE;
        for member in placed.iter().filter(|member| level.bodies[member.body].is_addable) {
            let is_free = circuit.not(member.lanes);
            let is_first_free = circuit.and_not(is_free, has_free_body);
            if is_first_free != Term::FALSE {
                new_piece.push(GuardedBody { lanes: is_first_free, body: member.body });
            }
            has_free_body = circuit.or(has_free_body, is_free);
        }
        paths.require(has_free_body)?;
        if let Some(limit) = level.limits[group]
            && limit < placed.len()
        {
            let count = circuit.count(placed.iter().map(|member| member.lanes));
            paths.require(circuit.less(count, Term::Const(limit as i64)))?;
        }

        self.jump(paths, &new_piece, cell, solids)?;
        let state = paths.state_mut();
        pieces.face(state, &new_piece, heading.unwrap_or(Term::Const(NO_HEADING)));
        for &GuardedBody { lanes, body } in &new_piece {
            let generation =
                circuit.arith(Arith::Add, state.generation(body), circuit.one_if(lanes));
            state.set_generation(body, generation);
        }
        Ok(new_piece)
    }
}
