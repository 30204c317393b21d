//! Statements.

use std::ops::ControlFlow::{self, Break, Continue};

use super::fault::Fault;
use super::local::Local;
use super::machine::Machine;
use super::record::MoveEvent;
use super::stop::{Stop, Why};
use crate::base::diagnostic::Span;
use crate::language::model::{Block, Dir, Domain, Expr, Place, State, Stmt, StmtKind};

/// How a statement ended. `Break` says that a `break` is leaving the loop around it.
pub(super) type Flow = Result<ControlFlow<()>, Stop>;

/// The parts of a `for`.
struct ForLoop<'r> {
    domains: &'r [Domain],
    filter: Option<&'r Expr>,
    body: &'r Block,
    span: Span,
}

impl Machine<'_, '_> {
    /// Runs some statements, and then drops the locals that they have bound.
    #[inline]
    pub(super) fn block(&mut self, block: &[Stmt], state: &mut State) -> Flow {
        let outer = self.locals.len();
        let flow = self.statements(block, state)?;
        self.locals.truncate(outer);
        Ok(flow)
    }

    /// Runs some statements, and leaves their locals bound.
    #[inline]
    pub(super) fn statements(&mut self, block: &[Stmt], state: &mut State) -> Flow {
        if self.recorder.is_some() {
            return self.recorded_statements(block, state);
        }
        self.unrecorded_statements(block, state)
    }

    /// As `statements`. Only the blocks inside them can be recorded.
    #[inline]
    pub(super) fn unrecorded_statements(&mut self, block: &[Stmt], state: &mut State) -> Flow {
        for stmt in block {
            match self.statement(stmt, state) {
                Ok(Continue(())) => {}
                Ok(Break(())) => return Ok(Break(())),
                Err(stop) => return Err(stop.because(stmt.because)),
            }
        }
        Ok(Continue(()))
    }

    fn statement(&mut self, stmt: &Stmt, state: &mut State) -> Flow {
        let here = |why: Why| why.at(stmt.span);
        match &stmt.kind {
            StmtKind::Step { piece, dir, pushing, picks } => {
                let body = self.body(piece, state)?;
                let dir = self.scalar(dir, state)?.dir();
                let pushable = self.pushable(pushing, picks, state)?;
                if !self.level.board.lattice().directions().has(dir) {
                    return Err(Fault::DiagonalStep(dir).at(stmt.span));
                }
                self.step(body, dir, &pushable, stmt.span, state)?;
            }
            StmtKind::Jump { piece, to } => {
                let body = self.body(piece, state)?;
                let cell = self.scalar(to, state)?.cell();
                self.try_jump(body, cell, stmt.span, state)?;
                self.relocate(body, Place { cell, ..state.place(body) }, None, state);
            }
            StmtKind::Face { piece, dir } => {
                let body = self.body(piece, state)?;
                let dir = self.heading(dir, state)?;
                state.put(body, Place { heading: Some(dir), ..state.place(body) });
            }
            StmtKind::Rotate { cells, by } => {
                let angle = self.level.board.lattice().angle(*by);
                self.rotate(cells.as_ref(), angle, stmt.span, state)?;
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
            StmtKind::Cycle { cells, by } => {
                let cells = self.list(cells, state)?;
                let by = self.scalar(by, state)?.int();
                self.cycle(&cells, by, state).map_err(here)?;
            }
            StmtKind::Remove(piece) => self.remove(piece, state)?,
            StmtKind::Add { group, cell, facing, with } => {
                let cell = self.scalar(cell, state)?.cell();
                let heading = facing.as_ref().map(|dir| self.heading(dir, state)).transpose()?;
                self.add(*group, Place { cell, heading }, with, stmt.span, state)?;
            }
            StmtKind::Assign { .. }
            | StmtKind::Include { .. }
            | StmtKind::AssignEntry { .. }
            | StmtKind::IncludeEntry { .. } => self.assignment(stmt, state)?,
            StmtKind::Require(condition) => {
                if !self.is_met(condition, stmt.span, state)? {
                    return Err(here(Why::Required));
                }
            }
            StmtKind::Let(value) | StmtKind::Declare(value) => {
                let value = self.local(value, state)?;
                self.locals.push(self.kept(value, state));
            }
            StmtKind::SetLocal { local, value } => self.set_local(*local, value, state)?,
            StmtKind::If { condition, then, otherwise } => {
                let chosen = if self.holds(condition, state)? { then } else { otherwise };
                return self.block(chosen, state);
            }
            StmtKind::Try { body, otherwise } => return self.try_else(body, otherwise, state),
            StmtKind::Together(body) => return self.together(body, stmt.span, state),
            StmtKind::Break => return Ok(Break(())),
            StmtKind::Call { action, args } => self.call_action(*action, args, state)?,
            StmtKind::For { .. } | StmtKind::Repeat { .. } | StmtKind::While { .. } => {
                self.repetition(stmt, state)?;
            }
        }
        Ok(Continue(()))
    }

    /// Runs a statement that changes a variable.
    #[inline]
    fn assignment(&mut self, stmt: &Stmt, state: &mut State) -> Result<(), Stop> {
        use StmtKind::*;
        let var = match &stmt.kind {
            Assign { var, .. } | Include { var, .. } => *var,
            AssignEntry { entry, .. } | IncludeEntry { entry, .. } => self.entry(entry, state)?,
            _ => unreachable!("only assignments are passed here"),
        };
        let stored = match &stmt.kind {
            Assign { value, .. } | AssignEntry { value, .. } => {
                let value = self.value(value, state)?;
                self.world.store(state, var, &value)
            }
            Include { member, present, .. } | IncludeEntry { member, present, .. } => {
                let member = self.scalar(member, state)?;
                self.world.include(state, var, member, *present)
            }
            _ => unreachable!("only assignments are passed here"),
        };
        stored.map_err(|why| why.at(stmt.span))
    }

    /// Runs the `together` at `span`. Inside another, it leaves the test to that one.
    #[inline(never)]
    fn together(&mut self, body: &Block, span: Span, state: &mut State) -> Flow {
        if self.is_together {
            return self.block(body, state);
        }
        let departures = self.departures(state);
        self.is_together = true;
        let ran = self.block(body, state);
        self.is_together = false;
        let flow = ran?;
        self.try_arrivals(&departures, state).map_err(|why| why.at(span))?;
        Ok(flow)
    }

    #[inline]
    fn set_local(&mut self, local: usize, value: &Expr, state: &State) -> Result<(), Stop> {
        let value = self.settled(value, state)?;
        let place = self.frame + local;
        let old = std::mem::replace(&mut self.locals[place], value);
        if let Some(log) = &mut self.undo_log {
            log.entry(place).or_insert(old);
        }
        Ok(())
    }

    #[inline]
    fn call_action(&mut self, action: usize, args: &[Expr], state: &mut State) -> Result<(), Stop> {
        let caller = self.enter_frame(args, state)?;
        // The action may change tiles, which must not change a set that it was given.
        if self.level.rules.assigns_symbols {
            for arg in self.frame..self.locals.len() {
                self.locals[arg] = self.kept(self.locals[arg].clone(), state);
            }
        }
        // No `break` can leave an action.
        _ = self.block(&self.level.rules.actions[action].body, state)?;
        self.leave_frame(caller);
        Ok(())
    }

    /// A direction that a piece may head.
    fn heading(&mut self, expr: &Expr, state: &State) -> Result<Dir, Stop> {
        match self.scalar(expr, state)?.dir() {
            dir if dir.is_vertical() => Err(Fault::VerticalHeading(dir).at(expr.span)),
            dir => Ok(dir),
        }
    }

    /// Runs `body`. If that refuses the move, it is undone and `otherwise` runs in its place.
    #[inline(never)]
    fn try_else(&mut self, body: &Block, otherwise: &Block, state: &mut State) -> Flow {
        let state_before = state.clone();
        let generations = self.generations.clone();
        let frame = self.frame;
        let local_count = self.locals.len();
        let legs = self.trail.as_ref().map_or(0, Vec::len);
        let mark = self.recorder.as_ref().map_or(0, |recorder| recorder.mark());

        let outer_log = self.undo_log.replace(Default::default());
        let ran = self.block(body, state);
        let mut log = std::mem::replace(&mut self.undo_log, outer_log).unwrap_or_default();
        // Locals that the body has bound itself are gone, and need no undoing.
        log.retain(|&place, _| place < local_count);

        if ran.as_ref().is_err_and(Stop::is_refusal) {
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
            if let Some(recorder) = &mut self.recorder {
                recorder.rewind(mark, state);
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

    /// Runs a `for`, a `repeat` or a `while`.
    fn repetition(&mut self, stmt: &Stmt, state: &mut State) -> Result<(), Stop> {
        let span = stmt.span;
        match &stmt.kind {
            StmtKind::For { domains, filter, body } => {
                let each = ForLoop { domains, filter: filter.as_ref(), body, span };
                _ = self.for_each_from(&each, 0, state)?;
            }
            StmtKind::Repeat { times, body } => {
                let mut left = self.scalar(times, state)?.int();
                while left > 0 && self.round(body, span, state)?.is_continue() {
                    left -= 1;
                }
            }
            StmtKind::While { condition, body } => {
                while self.holds(condition, state)? {
                    if self.round(body, span, state)?.is_break() {
                        break;
                    }
                }
            }
            _ => unreachable!("only loops are passed here"),
        }
        Ok(())
    }

    /// Runs a `for` through the values of its names from the `bound`th on. The earlier ones are the
    /// latest locals.
    fn for_each_from(&mut self, each: &ForLoop, bound: usize, state: &mut State) -> Flow {
        for member in self.domain(&each.domains[bound], state)?.iter() {
            // An earlier round may have removed this member, or that of an earlier name.
            if !self.are_latest_present(bound, state) {
                break;
            }
            if !self.is_present(member, state) {
                continue;
            }
            self.locals.push(Local::Scalar(member));
            let flow = if bound + 1 < each.domains.len() {
                self.at_least_one_round(each.span, |this| {
                    this.for_each_from(each, bound + 1, state)
                })?
            } else if self.passes(each.filter, state)? {
                self.round(each.body, each.span, state)?
            } else {
                self.count_round(each.span)?;
                Continue(())
            };
            self.locals.pop();
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(Continue(()))
    }

    /// Whether none of the latest locals is a piece that has been removed.
    fn are_latest_present(&self, count: usize, state: &State) -> bool {
        self.locals[self.locals.len() - count..]
            .iter()
            .all(|local| match local {
                Local::Scalar(value) => self.is_present(*value, state),
                Local::Set(_) | Local::List(_) => true,
            })
    }

    /// Runs one round of the loop at `span`.
    #[inline]
    fn round(&mut self, body: &Block, span: Span, state: &mut State) -> Flow {
        self.count_round(span)?;
        self.note_event(|| MoveEvent::Round);
        self.block(body, state)
    }
}
