//! Symbolic statements.

use super::loops::Head;
use super::translator::{Local, Reachable, Translator};
use super::value::{Val, dir_of};
use crate::compile::task::Term;
use crate::language::model::{Block, Expr, Stmt, StmtKind};

impl Translator<'_> {
    pub fn block(&mut self, block: &[Stmt]) -> Reachable<()> {
        let outer = self.scope();
        let result = self.statements(block);
        self.return_to(outer);
        result
    }

    /// Leaves their locals bound.
    pub fn statements(&mut self, block: &[Stmt]) -> Reachable<()> {
        block.iter().try_for_each(|stmt| self.statement(stmt))
    }

    fn statement(&mut self, stmt: &Stmt) -> Reachable<()> {
        match &stmt.kind {
            StmtKind::Step { piece, dir, pushing } => {
                let piece = self.piece(piece)?;
                let dir = self.value(dir)?.term();
                let is_direction = self.is_direction(dir);
                self.require_or_fall_back(is_direction)?;
                if pushing.is_empty() {
                    self.step(&piece, dir)
                } else {
                    self.push(&piece, dir, pushing)
                }
            }
            StmtKind::Jump { piece, to } => {
                let piece = self.piece(piece)?;
                let to = self.value(to)?.point();
                self.jump(&piece, to)
            }
            StmtKind::Face { piece, dir } => {
                let piece = self.piece(piece)?;
                self.heading(dir).map(|dir| self.face(&piece, dir))
            }
            StmtKind::Rotate { cells, by } => {
                self.rotate(cells.as_ref(), self.lattice().angle(*by), stmt.span)
            }
            StmtKind::SetSymbol { cell, symbol } => {
                let cell = self.value(cell)?.point();
                let symbol = self.value(symbol)?.term();
                self.set_symbol(cell, symbol)
            }
            StmtKind::Swap(a, b) => {
                let a = self.value(a)?.point();
                let b = self.value(b)?.point();
                self.swap(a, b)
            }
            StmtKind::Remove(piece) => self.piece(piece).and_then(|piece| self.remove(&piece)),
            StmtKind::Add { group, cell, facing } => {
                let cell = self.value(cell)?.point();
                let heading = facing.as_ref().map(|dir| self.heading(dir)).transpose()?;
                self.add(*group, cell, heading)
            }
            StmtKind::Assign { var, value } => {
                let assigned = self.value(value)?;
                self.assign(*var, assigned, &value.ty)
            }
            StmtKind::Include { var, member, present } => {
                let value = self.value(member)?;
                self.include(*var, &value, &member.ty, *present)
            }
            StmtKind::Require(condition) => {
                self.flag(condition).and_then(|flag| self.require(flag))
            }
            StmtKind::Let(value) => {
                self.value(value).map(|value| self.locals.push(Local::Fixed(value)))
            }
            StmtKind::Declare(value) => self.value(value).map(|value| self.declare(value)),
            StmtKind::SetLocal { local, value } => self.set_local(*local, value),
            StmtKind::Try { body, otherwise } => {
                self.try_first(|this| this.block(body), |this| this.block(otherwise))
            }
            StmtKind::If { condition, then, otherwise } => {
                let flag = self.flag(condition)?;
                self.branch(flag, |this| this.block(then), |this| this.block(otherwise))
                    .map(drop)
            }
            StmtKind::Break => self.loop_on(Term::FALSE),
            StmtKind::Call { action, args } => {
                let body = &self.level.rules.actions[*action].body;
                self.call(args, |this| this.block(body))
            }
            StmtKind::For { domain, filter, body } => {
                let members = self.members_in_order(domain)?;
                self.looping(|this| {
                    members.into_iter().try_for_each(|(present, member)| {
                        this.take_turn(member, present, filter.as_ref(), body)
                    })
                })
            }
            StmtKind::Repeat { times, body } => {
                let times = self.value(times)?.term();
                self.repetition(stmt, Head::Times(times), body)
            }
            StmtKind::While { condition, body } => {
                self.repetition(stmt, Head::While(condition), body)
            }
        }
    }

    fn heading(&mut self, dir: &Expr) -> Reachable<Term> {
        let dir = self.value(dir)?.term();
        let is_heading = self.circuit.test(dir, |dir| !dir_of(dir).is_vertical());
        self.require_or_fall_back(is_heading).map(|()| dir)
    }

    fn take_turn(
        &mut self,
        member: Val,
        present: Term,
        filter: Option<&Expr>,
        body: &Block,
    ) -> Reachable<()> {
        self.count_round()?;
        let is_still_here = self.is_present(&member);
        let present = self.circuit.and(present, is_still_here);
        let lanes = filter.map_or(Ok(present), |filter| self.fits(&member, present, filter))?;
        self.only_where(lanes, |this| this.with(member, |this| this.block(body)))
            .map(drop)
    }
}
