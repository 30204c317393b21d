//! Statements.

use std::ops::ControlFlow::{self, Break, Continue};

use super::local::Local;
use super::machine::Machine;
use super::stop::{Fault, Stop, Why};
use crate::diagnostic::Span;
use crate::model::{Angle, Block, Expr, Place, State, Stmt, StmtKind, Value};

impl Machine<'_, '_> {
    /// Breaks if a `break` has left the loop around it.
    #[inline]
    pub(super) fn block(
        &mut self,
        block: &Block,
        state: &mut State,
    ) -> Result<ControlFlow<()>, Stop> {
        let (outer, mut flow) = (self.locals.len(), Continue(()));
        for stmt in block {
            flow = self.statement(stmt, state)?;
            if flow.is_break() {
                break;
            }
        }
        self.locals.truncate(outer);
        Ok(flow)
    }

    fn statement(&mut self, stmt: &Stmt, state: &mut State) -> Result<ControlFlow<()>, Stop> {
        let (span, lattice) = (stmt.span, self.level.board.lattice());
        let unless = |fits: bool, why: Why| if fits { Ok(()) } else { Err(why.at(span)) };
        match &stmt.kind {
            StmtKind::Step { piece, dir } => {
                let (body, dir) =
                    (self.scalar(piece, state)?.piece(), self.scalar(dir, state)?.dir());
                unless(lattice.directions().has(dir), Why::Fault(Fault::DiagonalStep(dir)))?;
                let to = self.try_step(body, state.place(body), dir, state);
                state.put(body, to.map_err(|why| why.at(span))?);
            }
            StmtKind::Jump { piece, to } => {
                let (body, to) =
                    (self.scalar(piece, state)?.piece(), self.scalar(to, state)?.cell());
                self.try_jump(body, to, state).map_err(|why| why.at(span))?;
                state.move_to(body, to);
            }
            StmtKind::Face { piece, dir } => {
                let (body, dir) =
                    (self.scalar(piece, state)?.piece(), self.scalar(dir, state)?.dir());
                state.put(body, Place { heading: Some(dir), ..state.place(body) });
            }
            StmtKind::Rotate { cells, by } => {
                self.rotate(cells.as_ref(), lattice.angle(*by), span, state)?
            }
            StmtKind::Assign { var, value } => {
                let value = match self.local(value, state)? {
                    Local::Scalar(scalar) => Value::Scalar(scalar),
                    Local::Set(set) => Value::Set(self.list(set, value.span)?),
                };
                unless(self.world.store(state, *var, &value), Why::OutsideDomain(*var))?;
            }
            StmtKind::Include { var, member, present } => {
                let member = self.scalar(member, state)?;
                unless(
                    self.world.include(state, *var, member, *present),
                    Why::OutsideDomain(*var),
                )?;
            }
            StmtKind::Require(condition) => unless(self.holds(condition, state)?, Why::Required)?,
            StmtKind::Let(value) => {
                let value = self.local(value, state)?;
                self.locals.push(value);
            }
            StmtKind::If { condition, then, otherwise } => {
                let chosen = if self.holds(condition, state)? { then } else { otherwise };
                return self.block(chosen, state);
            }
            StmtKind::Break => return Ok(Break(())),
            StmtKind::Call { action, args } => {
                let caller = self.enter_frame(args, state)?;
                _ = self.block(&self.level.rules.actions[*action].body, state)?;
                self.leave_frame(caller);
            }
            StmtKind::For { .. } | StmtKind::Repeat { .. } | StmtKind::While { .. } => {
                self.repetition(stmt, state)?
            }
        }
        Ok(Continue(()))
    }

    fn repetition(&mut self, stmt: &Stmt, state: &mut State) -> Result<(), Stop> {
        let goes_on = |machine: &mut Self, body, state: &mut State| {
            machine.count_round(stmt.span)?;
            Ok(machine.block(body, state)?.is_continue())
        };
        match &stmt.kind {
            StmtKind::For { domain, filter, body } => {
                for member in self.domain(domain, state)?.iter() {
                    self.locals.push(Local::Scalar(member));
                    let going = match filter {
                        Some(filter) if !self.holds(filter, state)? => {
                            self.count_round(stmt.span).map(|()| true)?
                        }
                        _ => goes_on(self, body, state)?,
                    };
                    self.locals.pop();
                    if !going {
                        break;
                    }
                }
            }
            StmtKind::Repeat { times, body } => {
                let mut left = self.scalar(times, state)?.int();
                while left > 0 && goes_on(self, body, state)? {
                    left -= 1;
                }
            }
            StmtKind::While { condition, body } => {
                while self.holds(condition, state)? && goes_on(self, body, state)? {}
            }
            _ => unreachable!("only loops are passed here"),
        }
        Ok(())
    }

    fn rotate(
        &mut self,
        cells: Option<&Expr>,
        by: Angle,
        span: Span,
        state: &mut State,
    ) -> Result<(), Stop> {
        let (board, rotors) = (&self.level.board, &self.world.rotors);
        let mut turned = match cells {
            None => {
                (0..rotors.periods.len()).for_each(|rotor| rotors.turn(state, rotor, by));
                return Ok(());
            }
            Some(cells) if rotors.knows(cells) => rotors.turned_by(board, cells),
            Some(cells) => {
                let mut turned = Vec::new();
                for cell in self.cells(cells, state)?.iter().map(|cell| cell.cell()) {
                    let index = board.topology.index(cell).ok_or(Why::OffBoard(cell).at(span))?;
                    turned.extend(rotors.of_cell(board, index));
                }
                turned
            }
        };
        turned.sort_unstable();
        turned.dedup();
        turned.into_iter().for_each(|rotor| rotors.turn(state, rotor, by));
        Ok(())
    }
}
