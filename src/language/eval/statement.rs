//! Statements.

use std::ops::ControlFlow::{self, Break, Continue};

use super::fault::Fault;
use super::local::Local;
use super::machine::Machine;
use super::stop::{Stop, Why};
use crate::language::model::{Block, Dir, Expr, Place, State, Stmt, StmtKind};

/// Breaks if a `break` has left the loop around it.
type Ran = Result<ControlFlow<()>, Stop>;

impl Machine<'_, '_> {
    #[inline]
    pub(super) fn block(&mut self, block: &[Stmt], state: &mut State) -> Ran {
        let outer = self.locals.len();
        let flow = self.statements(block, state)?;
        self.locals.truncate(outer);
        Ok(flow)
    }

    /// Leaves their locals bound.
    #[inline]
    pub(super) fn statements(&mut self, block: &[Stmt], state: &mut State) -> Ran {
        for stmt in block {
            match self.statement(stmt, state) {
                Ok(Continue(())) => {}
                Ok(Break(())) => return Ok(Break(())),
                Err(stop) => return Err(stop.because(stmt.because)),
            }
        }
        Ok(Continue(()))
    }

    fn statement(&mut self, stmt: &Stmt, state: &mut State) -> Ran {
        let lattice = self.level.board.lattice();
        let here = |why: Why| why.at(stmt.span);
        match &stmt.kind {
            StmtKind::Step { piece, dir, pushing } => {
                let body = self.body(piece, state)?;
                let dir = self.scalar(dir, state)?.dir();
                if !lattice.directions().has(dir) {
                    return Err(Fault::DiagonalStep(dir).at(stmt.span));
                } else if pushing.is_empty() {
                    let to = self.try_step(body, state.place(body), dir, state).map_err(here)?;
                    self.relocate(body, to, Some(dir), state);
                } else {
                    self.push(body, dir, pushing, state).map_err(here)?;
                }
            }
            StmtKind::Jump { piece, to } => {
                let body = self.body(piece, state)?;
                let cell = self.scalar(to, state)?.cell();
                self.try_jump(body, cell, state).map_err(here)?;
                self.relocate(body, Place { cell, ..state.place(body) }, None, state);
            }
            StmtKind::Face { piece, dir } => {
                let body = self.body(piece, state)?;
                let dir = self.heading(dir, state)?;
                state.put(body, Place { heading: Some(dir), ..state.place(body) });
            }
            StmtKind::Rotate { cells, by } => {
                self.rotate(cells.as_ref(), lattice.angle(*by), stmt.span, state)?;
            }
            StmtKind::SetSymbol { cell, symbol } => {
                let cell = self.scalar(cell, state)?.cell();
                let symbol = self.scalar(symbol, state)?.symbol();
                self.set_symbol(cell, symbol, state).map_err(here)?;
            }
            StmtKind::Swap(a, b) => {
                let a = self.scalar(a, state)?.cell();
                let b = self.scalar(b, state)?.cell();
                self.swap(a, b, state).map_err(here)?;
            }
            StmtKind::Remove(piece) => self.remove(piece, state)?,
            StmtKind::Add { group, cell, facing } => {
                let cell = self.scalar(cell, state)?.cell();
                let heading = facing.as_ref().map(|dir| self.heading(dir, state)).transpose()?;
                self.add(*group, Place { cell, heading }, state).map_err(here)?;
            }
            StmtKind::Assign { var, value } => {
                let value = self.value(value, state)?;
                self.world.store(state, *var, &value).map_err(here)?;
            }
            StmtKind::Include { var, member, present } => {
                let member = self.scalar(member, state)?;
                self.world.include(state, *var, member, *present).map_err(here)?;
            }
            StmtKind::Require(condition) if self.holds(condition, state)? => {}
            StmtKind::Require(_) => return Err(here(Why::Required)),
            StmtKind::Let(value) | StmtKind::Declare(value) => {
                let value = self.local(value, state)?;
                self.locals.push(self.kept(value, state));
            }
            StmtKind::SetLocal { local, value } => {
                let value = self.settled(value, state)?;
                let place = self.frame + local;
                let old = std::mem::replace(&mut self.locals[place], value);
                if let Some(log) = &mut self.undo_log {
                    log.entry(place).or_insert(old);
                }
            }
            StmtKind::If { condition, then, otherwise } => {
                let chosen = if self.holds(condition, state)? { then } else { otherwise };
                return self.block(chosen, state);
            }
            StmtKind::Try { body, otherwise } => return self.attempt(body, otherwise, state),
            StmtKind::Break => return Ok(Break(())),
            StmtKind::Call { action, args } => {
                let caller = self.enter_frame(args, state)?;
                if self.level.rules.assigns_symbols {
                    for arg in self.frame..self.locals.len() {
                        self.locals[arg] = self.kept(self.locals[arg].clone(), state);
                    }
                }
                _ = self.block(&self.level.rules.actions[*action].body, state)?;
                self.leave_frame(caller);
            }
            StmtKind::For { .. } | StmtKind::Repeat { .. } | StmtKind::While { .. } => {
                self.repetition(stmt, state)?;
            }
        }
        Ok(Continue(()))
    }

    fn heading(&mut self, expr: &Expr, state: &State) -> Result<Dir, Stop> {
        match self.scalar(expr, state)?.dir() {
            dir if dir.is_vertical() => Err(Fault::VerticalHeading(dir).at(expr.span)),
            dir => Ok(dir),
        }
    }

    #[inline(never)]
    fn attempt(&mut self, body: &Block, otherwise: &Block, state: &mut State) -> Ran {
        let state_before = state.clone();
        let generations = self.generations.clone();
        let frame = self.frame;
        let local_count = self.locals.len();
        let legs = self.trail.as_ref().map_or(0, Vec::len);

        let outer_log = self.undo_log.replace(Default::default());
        let ran = self.block(body, state);
        let mut log = std::mem::replace(&mut self.undo_log, outer_log).unwrap_or_default();
        log.retain(|&place, _| place < local_count);

        if ran.as_ref().is_err_and(|stop| !stop.is_fault()) {
            *state = state_before;
            self.generations = generations;
            self.frame = frame;
            self.locals.truncate(local_count);
            for (place, old) in log {
                self.locals[place] = old;
            }
            if let Some(trail) = &mut self.trail {
                trail.truncate(legs);
            }
            return self.block(otherwise, state);
        }
        // An enclosing `try` may still have to undo this one's work.
        if let Some(outer_log) = &mut self.undo_log {
            for (place, old) in log {
                outer_log.entry(place).or_insert(old);
            }
        }
        ran
    }

    fn repetition(&mut self, stmt: &Stmt, state: &mut State) -> Result<(), Stop> {
        let goes_on = |machine: &mut Self, body, state: &mut State| {
            machine.count_round(stmt.span)?;
            Ok(machine.block(body, state)?.is_continue())
        };
        match &stmt.kind {
            StmtKind::For { domain, filter, body } => {
                for member in self.domain(domain, state)?.iter() {
                    if !self.is_present(member, state) {
                        continue;
                    }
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
}
