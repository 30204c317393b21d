//! Symbolic pieces that come and go.

use super::state::{NO_HEADING, place_term};
use super::translator::{Reachable, Translator};
use super::value::{Candidates, Point, Val};
use crate::compile::task::{Arith, Term};
use crate::language::model::{BodyId, Expr};

impl Translator<'_> {
    /// The lanes where a body is on the board.
    pub fn is_placed(&mut self, body: BodyId) -> Term {
        let Some(absent) = self.class_of(body).absent else { return Term::TRUE };
        self.circuit
            .less(self.path.state[place_term(body)], Term::Const(absent as i64))
    }

    /// How often the move has added a body.
    pub fn generation(&self, body: BodyId) -> Term {
        self.path
            .state
            .get(self.generation_term(body))
            .copied()
            .unwrap_or(Term::ZERO)
    }

    /// Not set where a value is a piece that has been removed.
    pub fn is_present(&mut self, value: &Val) -> Term {
        let (Val::Piece(piece, generation), true) = (value, self.motion.has_absences) else {
            return Term::TRUE;
        };
        let is_present = self.of_piece(piece, |this, body| {
            let is_placed = this.is_placed(body);
            let is_same = this.circuit.equal(this.generation(body), *generation);
            Val::Flag(this.circuit.and(is_placed, is_same))
        });
        is_present.term()
    }

    /// For any use of a value but `is`, and passing it on.
    pub fn present(&mut self, expr: &Expr) -> Reachable<Val> {
        let value = self.value(expr)?;
        let is_present = self.is_present(&value);
        self.require_or_fall_back(is_present).map(|()| value)
    }

    pub fn piece(&mut self, piece: &Expr) -> Reachable<Candidates> {
        Ok(self.present(piece)?.piece())
    }

    pub fn remove(&mut self, piece: &[(Term, BodyId)]) -> Reachable<()> {
        let can_go = self.of_piece(piece, |this, body| {
            Val::Flag(Term::Const(this.class_of(body).absent.is_some().into()))
        });
        self.require_or_fall_back(can_go.term())?;
        for mover in self.movers(piece) {
            if let Some(absent) = self.class_of(mover.body).absent {
                self.put(&mover, Term::Const(absent as i64));
            }
        }
        self.face(piece, Term::Const(NO_HEADING));
        Ok(())
    }

    pub fn add(&mut self, group: usize, cell: Point, heading: Option<Term>) -> Reachable<()> {
        let level = self.level;
        let mut spare = Candidates::new();
        let mut has_spare = Term::FALSE;
        let placed: Vec<_> = level
            .members(group)
            .map(|body| (self.is_placed(body), body))
            .collect();
        for &(is_placed, body) in placed.iter().filter(|&&(_, body)| level.bodies[body].is_addable)
        {
            let is_free = self.circuit.not(is_placed);
            spare.push((self.circuit.and_not(is_free, has_spare), body));
            has_spare = self.circuit.or(has_spare, is_free);
        }
        self.require(has_spare)?;
        if let Some(limit) = level.limits[group].filter(|&limit| limit < placed.len()) {
            let count = self.circuit.count(placed.iter().map(|&(is_placed, _)| is_placed));
            let has_room = self.circuit.less(count, Term::Const(limit as i64));
            self.require(has_room)?;
        }
        spare.retain(|(lanes, _)| *lanes != Term::FALSE);
        self.jump(&spare, cell)?;
        self.face(&spare, heading.unwrap_or(Term::Const(NO_HEADING)));
        for (lanes, body) in spare {
            let term = self.generation_term(body);
            let one = self.circuit.number(lanes);
            self.path.state[term] = self.circuit.arith(Arith::Add, self.path.state[term], one);
        }
        Ok(())
    }
}
