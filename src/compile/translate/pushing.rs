//! Symbolic `step ... pushing`.

use smallvec::smallvec;

use super::state::place_term;
use super::translator::{Reachable, Translator};
use super::value::{Mover, lanes_of};
use crate::compile::task::Term;
use crate::language::model::{BodyId, Owner};

/// Members are kept in reading order, so a sweep each way passes a push down any straight row.
/// The rare states that need more than this many go to the evaluator.
const MOST_SWEEPS: usize = 3;

/// A piece that may have to move.
struct Pushed {
    body: BodyId,
    /// Its place after the step, and whether the board lets it go there.
    to: Term,
    may_go: Term,
    /// For each of the others, the lanes where it would run into that one, and push it.
    meets: Vec<Term>,
}

impl Translator<'_> {
    pub fn push(&mut self, piece: &[(Term, BodyId)], dir: Term, owners: &[Owner]) -> Reachable<()> {
        let level = self.level;
        let gives_way: Vec<BodyId> =
            owners.iter().flat_map(|&owner| level.owned_by(owner)).collect();
        let mut bodies: Vec<BodyId> =
            piece.iter().map(|&(_, body)| body).chain(gives_way.clone()).collect();
        bodies.sort_unstable();
        bodies.dedup();
        let plan = |&body: &BodyId| self.plan(body, dir, &bodies, &gives_way);
        let pieces = bodies.iter().map(plan).collect::<Reachable<Vec<_>>>()?;
        let mut moving: Vec<Term> = bodies.iter().map(|&body| lanes_of(piece, body)).collect();
        self.spread(&pieces, &mut moving)?;

        for (pushed, &moves) in pieces.iter().zip(&moving) {
            let at = self.number_of(pushed.body, pushed.to);
            let mut may_go = pushed.may_go;
            for &other in self
                .world
                .solids
                .iter()
                .filter(|&other| *other != pushed.body && !gives_way.contains(other))
            {
                let overlaps = self.overlaps(pushed.body, at, other);
                let leaves = bodies
                    .binary_search(&other)
                    .map_or(Term::FALSE, |index| moving[index]);
                let blocks = self.circuit.and_not(overlaps, leaves);
                may_go = self.circuit.and_not(may_go, blocks);
            }
            let is_stuck = self.circuit.and_not(moves, may_go);
            let is_free = self.circuit.not(is_stuck);
            self.require(is_free)?;
        }
        for (pushed, lanes) in pieces.iter().zip(moving) {
            let mover = Mover {
                lanes,
                candidates: smallvec![(lanes, pushed.body)],
                ..self.mover(pushed.body)
            };
            self.put(&mover, pushed.to);
            self.head(&mover.candidates, dir);
        }
        Ok(())
    }

    pub fn mover(&self, body: BodyId) -> Mover {
        let place = self.path.state[place_term(body)];
        Mover { candidates: smallvec![(Term::TRUE, body)], lanes: Term::TRUE, body, place }
    }

    fn plan(
        &mut self,
        body: BodyId,
        dir: Term,
        bodies: &[BodyId],
        gives_way: &[BodyId],
    ) -> Reachable<Pushed> {
        let stepped = self.stepped(&self.mover(body), dir);
        let at = self.number_of(body, stepped.to);
        let is_place = self.is_place(body, stepped.to);
        let meets = |&other: &BodyId| {
            if other != body && gives_way.contains(&other) {
                self.overlaps(body, at, other)
            } else {
                Term::FALSE
            }
        };
        let meets = bodies.iter().map(meets).collect();
        self.count_round()?;
        Ok(Pushed {
            body,
            to: stepped.to,
            may_go: self.circuit.and(stepped.has_way, is_place),
            meets,
        })
    }

    /// Adds to `moving` all that the moving pieces run into.
    fn spread(&mut self, pieces: &[Pushed], moving: &mut [Term]) -> Reachable<()> {
        let count = pieces.len();
        for sweep in 0..(count - 1).min(MOST_SWEEPS + 1) {
            let before = moving.to_vec();
            for turn in 0..count {
                let index = if sweep % 2 == 0 { turn } else { count - 1 - turn };
                for (pusher, pushed) in pieces.iter().enumerate() {
                    let is_hit = self.circuit.and(moving[pusher], pushed.meets[index]);
                    moving[index] = self.circuit.or(moving[index], is_hit);
                }
                self.count_round()?;
            }
            for (&now, was) in moving
                .iter()
                .zip(before)
                .filter(|_| sweep == MOST_SWEEPS && sweep < count - 2)
            {
                let is_late = self.circuit.and_not(now, was);
                let is_settled = self.circuit.not(is_late);
                self.doubt_unless(is_settled)?;
            }
        }
        Ok(())
    }
}
