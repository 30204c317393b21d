//! `step ... pushing`, in which a piece moves all that it runs into, and all that those run into.

use smallvec::smallvec;

use super::gates::{BodyStep, IsShut};
use super::steps::StepGeometry;
use crate::compile::normal::Solids;
use crate::compile::task::Term;
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::encoding::{EncodingLayer, Mover, Occupancy, PieceEncoding};
use crate::compile::translate::path::{Paths, SymbolicState};
use crate::compile::translate::value::{GuardedBody, ValueLayer, lanes_of};
use crate::language::eval::World;
use crate::language::model::BodyId;

/// How many sweeps over the bodies may pass a push on. Members are kept in reading order, so one
/// sweep each way passes a push down any straight row. The rare states that need more fall back.
const MOST_SWEEPS: usize = 3;

/// Translates pushes.
pub struct Pushes<'c> {
    circuit: &'c Circuit,
    values: ValueLayer<'c>,
    world: &'c World<'c>,
    pieces: PieceEncoding<'c>,
    occupancy: &'c Occupancy<'c>,
    steps: &'c StepGeometry<'c>,
}

/// One `step ... pushing`, with its operands worked out.
pub struct Push<'p, 'c> {
    pub piece: &'p [GuardedBody],
    pub dir: Term,
    /// The bodies that may be pushed, each once, with the lanes in which it may.
    pub yielding: &'p [GuardedBody],
    pub solids: Solids,
    pub barrier: Option<IsShut<'p, 'c>>,
}

/// A body that may have to move in a push.
struct Pushable {
    body: BodyId,
    /// Its place after the step.
    to: Term,
    /// Whether the board lets it go there.
    has_way: Term,
    /// For each body of the push, the lanes where this one would run into it and push it.
    pushes: Vec<Term>,
    /// The lanes where it is known to move.
    moves: Term,
}

impl<'c> Pushes<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>, steps: &'c StepGeometry<'c>) -> Self {
        Self {
            circuit: encoding.values.circuit,
            values: encoding.values,
            world: encoding.world,
            pieces: encoding.pieces,
            occupancy: &encoding.occupancy,
            steps,
        }
    }

    /// Steps a piece, and pushes the pieces in its way that yield.
    pub fn push(&self, paths: &mut Paths<'c>, push: &Push<'_, 'c>) -> Reachable<()> {
        let Push { piece, dir, yielding, solids, barrier } = *push;
        let mut pushables = self.pushables(paths.state(), piece, dir, yielding)?;
        self.propagate(paths, &mut pushables)?;
        for pushable in &pushables {
            let may_go = match solids {
                Solids::Block => self.may_go(paths.state(), pushable, &pushables, yielding),
                Solids::Yield => pushable.has_way,
            };
            let is_stuck = self.circuit.and_not(pushable.moves, may_go);
            paths.require(self.circuit.not(is_stuck))?;
        }
        if let Some(is_shut) = barrier {
            for &Pushable { body, moves, .. } in &pushables {
                let from = self.pieces.first_number(paths.state(), body);
                let step = BodyStep { lanes: moves, body, from, dir };
                let is_barred = step.is_barred(paths, self.values, self.pieces, is_shut)?;
                paths.require(self.circuit.not(is_barred))?;
            }
        }

        let state = paths.state_mut();
        for Pushable { body, to, moves, .. } in pushables {
            let bodies = smallvec![GuardedBody { lanes: moves, body }];
            let mover = Mover { bodies, lanes: moves, body, place: state.place(body) };
            self.occupancy.put(state, &mover, to);
            self.pieces.face_along_step(state, &mover.bodies, dir);
        }
        Ok(())
    }

    /// The bodies of the piece and those that yield to it, in order. So far only the piece moves.
    fn pushables(
        &self,
        state: &SymbolicState,
        piece: &[GuardedBody],
        dir: Term,
        yielding: &[GuardedBody],
    ) -> Reachable<Vec<Pushable>> {
        let mut bodies: Vec<BodyId> = piece.iter().chain(yielding).map(|own| own.body).collect();
        bodies.sort_unstable();
        bodies.dedup();

        let mut pushables = Vec::new();
        for &body in &bodies {
            let target = self.steps.target(state, &Mover::always(body, state.place(body)), dir);
            let at = self.pieces.number_of(body, target.place);
            let is_place = self.pieces.is_place(body, target.place);
            let pushes = |&other: &BodyId| {
                let yields = lanes_of(yielding, other);
                if other == body || yields == Term::FALSE {
                    return Term::FALSE;
                }
                self.circuit.and(yields, self.pieces.overlaps(state, body, at, other))
            };
            let pushes = bodies.iter().map(pushes).collect();
            self.circuit.budget.count_round()?;
            let has_way = self.circuit.and(target.has_way, is_place);
            let moves = lanes_of(piece, body);
            pushables.push(Pushable { body, to: target.place, has_way, pushes, moves });
        }
        Ok(pushables)
    }

    /// Marks as moving all that the moving bodies run into: a transitive closure, by sweeps that go
    /// forwards and backwards in turn.
    fn propagate(&self, paths: &mut Paths, pushables: &mut [Pushable]) -> Reachable<()> {
        // Each sweep passes a push on to at least one more body, so this many are always enough.
        let enough = pushables.len() - 1;
        if enough <= MOST_SWEEPS + 1 {
            return (0..enough).try_for_each(|sweep| self.sweep(pushables, sweep));
        }
        for sweep in 0..MOST_SWEEPS {
            self.sweep(pushables, sweep)?;
        }
        // Where one more sweep finds nothing new, the closure was complete.
        let moved_before: Vec<Term> = pushables.iter().map(|pushable| pushable.moves).collect();
        self.sweep(pushables, MOST_SWEEPS)?;
        for (pushable, moved_before) in pushables.iter().zip(moved_before) {
            let is_new = self.circuit.and_not(pushable.moves, moved_before);
            paths.escape_unless(self.circuit.not(is_new))?;
        }
        Ok(())
    }

    fn sweep(&self, pushables: &mut [Pushable], sweep: usize) -> Reachable<()> {
        let count = pushables.len();
        for turn in 0..count {
            let pushed = if sweep.is_multiple_of(2) { turn } else { count - 1 - turn };
            for pusher in 0..count {
                let Pushable { moves, pushes, .. } = &pushables[pusher];
                let is_hit = self.circuit.and(*moves, pushes[pushed]);
                pushables[pushed].moves = self.circuit.or(pushables[pushed].moves, is_hit);
            }
            self.circuit.budget.count_round()?;
        }
        Ok(())
    }

    /// Whether the board lets a body go, and no solid piece that does not yield stays in its way.
    fn may_go(
        &self,
        state: &SymbolicState,
        pushable: &Pushable,
        all: &[Pushable],
        yielding: &[GuardedBody],
    ) -> Term {
        let at = self.pieces.number_of(pushable.body, pushable.to);
        let mut may_go = pushable.has_way;
        for &other in &self.world.solids {
            if other == pushable.body || lanes_of(yielding, other) == Term::TRUE {
                continue;
            }
            let overlaps = self.pieces.overlaps(state, pushable.body, at, other);
            // The piece that steps leaves its cells, and so does one that yields in this lane.
            let leaves = match all.binary_search_by_key(&other, |pushable| pushable.body) {
                Ok(index) => all[index].moves,
                Err(_) => Term::FALSE,
            };
            may_go = self.circuit.and_not(may_go, self.circuit.and_not(overlaps, leaves));
        }
        may_go
    }
}
