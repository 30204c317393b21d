//! Walks statements.

use super::pieces::Newcomer;
use super::walker::RuleWalker;
use crate::base::diagnostic::Span;
use crate::compile::normal::{Binder, Binding, Expr, ExprKind, Node, Stmt, StmtKind};
use crate::compile::task::Term;
use crate::compile::translate::circuit::Reachable;
use crate::compile::translate::path::{Loop, LoopTest, Paths};
use crate::compile::translate::value::{Guarded, Symbolic, SymbolicSet};
use crate::language::model::{Angle, Type};

/// At least so many rounds of a `while` are expected, however small the board is, since it may
/// count something other than cells.
const LEAST_LIKELY_ROUNDS: usize = 8;

impl<'c> RuleWalker<'c> {
    pub fn block(&self, paths: &mut Paths<'c>, block: &[Stmt]) -> Reachable<()> {
        paths.dropping_locals(|paths| self.statements(paths, block))
    }

    /// Like `block`, but the locals that the statements declare can still be read afterwards.
    pub(super) fn statements(&self, paths: &mut Paths<'c>, block: &[Stmt]) -> Reachable<()> {
        block.iter().try_for_each(|stmt| self.statement(paths, stmt))
    }

    #[expect(clippy::too_many_lines, reason = "it has one arm for each kind of statement")]
    fn statement(&self, paths: &mut Paths<'c>, stmt: &Stmt) -> Reachable<()> {
        let Self { motion, operations, .. } = self;
        match &stmt.kind {
            StmtKind::Step { piece, dir, pushing, solids } => {
                self.step(paths, piece, dir, pushing.as_ref(), *solids)?;
            }
            StmtKind::Jump { piece, to, solids } => {
                let piece = self.piece(paths, piece)?;
                let to = self.cell(paths, to)?;
                motion.movement.jump(paths, &piece, to, *solids)?;
            }
            StmtKind::Face { piece, dir } => {
                let piece = self.piece(paths, piece)?;
                let heading = self.heading(paths, dir)?;
                self.encoding.pieces.face(paths.state_mut(), &piece, heading);
            }
            StmtKind::Remove(piece) => self.remove(paths, piece)?,
            StmtKind::Add { group, cell, facing, with, solids } => {
                let newcomer = Newcomer { group: *group, cell, facing: facing.as_ref(), with };
                self.add(paths, &newcomer, *solids)?;
            }
            StmtKind::Together(body) => self.together(paths, body)?,
            StmtKind::Rotate { cells, by, written_at } => {
                let angle = self.level.board.lattice().angle(*by);
                self.rotate(paths, cells.as_ref(), angle, *written_at)?;
            }
            StmtKind::SetSymbol { cell, symbol } => {
                let cell = self.cell(paths, cell)?;
                let symbol = self.term(paths, symbol)?;
                operations.tile_edits.set_symbol(paths, cell, symbol)?;
            }
            StmtKind::Swap(a, b) => {
                let a = self.cell(paths, a)?;
                let b = self.cell(paths, b)?;
                operations.tile_edits.swap(paths, a, b)?;
            }
            StmtKind::Cycle { cells, by } => {
                let cells = self.value(paths, cells)?.into_list();
                let by = self.term(paths, by)?;
                operations.tile_edits.cycle(paths, &cells, by)?;
            }
            StmtKind::AssignEntry { entry, value } => {
                self.write_entry(paths, entry, value, None)?;
            }
            StmtKind::IncludeEntry { entry, member, present } => {
                self.write_entry(paths, entry, member, Some(*present))?;
            }
            StmtKind::Assign { var, value } => {
                let assigned = self.value(paths, value)?;
                operations.variables.assign(paths, *var, assigned, &value.ty)?;
            }
            StmtKind::Include { var, member, present } => {
                let value = self.value(paths, member)?;
                if *present {
                    operations.variables.insert(paths, *var, &value, &member.ty)?;
                } else {
                    operations.variables.remove(paths, *var, &value, &member.ty);
                }
            }
            StmtKind::Require(condition) => {
                let holds = self.term(paths, condition)?;
                paths.require(holds)?;
            }
            StmtKind::Let(Binding { local, value }) => {
                let value = self.value(paths, value)?;
                paths.bind(*local, value);
            }
            StmtKind::Declare(Binding { local, value }) => {
                let value = self.value(paths, value)?;
                paths.declare(*local, value);
            }
            StmtKind::SetLocal(binding) => self.set_local(paths, binding)?,
            StmtKind::With { args, body } => {
                self.bind_arguments(paths, args)?;
                self.block(paths, body)?;
            }
            StmtKind::Try { body, otherwise } => {
                paths.try_or(
                    |paths| self.block(paths, body),
                    |paths| self.block(paths, otherwise),
                )?;
            }
            StmtKind::If { condition, then, otherwise } => {
                let holds = self.term(paths, condition)?;
                paths.branch(holds, then, otherwise, |paths, arm| self.block(paths, arm))?;
            }
            StmtKind::For { each, filter, body } => {
                self.for_loop(paths, each, filter.as_ref(), body)?;
            }
            StmtKind::Repeat { times, body } => {
                let test = LoopTest::Times(self.term(paths, times)?);
                self.loops
                    .translate(paths, Loop { test, body: &|paths| self.block(paths, body) })?;
            }
            StmtKind::While { condition, body } => {
                let test = LoopTest::While {
                    condition: &|paths| self.term(paths, condition),
                    likely_rounds: if has_region(stmt) { 0 } else { self.likely_rounds(stmt) },
                };
                self.loops
                    .translate(paths, Loop { test, body: &|paths| self.block(paths, body) })?;
            }
            StmtKind::Break => paths.break_unless(Term::FALSE)?,
        }
        Ok(())
    }

    fn rotate(
        &self,
        paths: &mut Paths<'c>,
        cells: Option<&Expr>,
        by: Angle,
        written_at: Span,
    ) -> Reachable<()> {
        let world = self.encoding.world;
        let tile_edits = &self.operations.tile_edits;
        let Some(cells) = cells else {
            for slot in 0..world.tiling.slots.len() {
                tile_edits.rotate_slot(paths.state_mut(), slot, Term::TRUE, by);
            }
            return Ok(());
        };
        // Cells that are the same in every state may share their slots, which were found then.
        if let Some(slots) = world.turned_by(written_at) {
            for &slot in slots {
                tile_edits.rotate_slot(paths.state_mut(), slot, Term::TRUE, by);
            }
            return Ok(());
        }
        let cells = self.value(paths, cells)?;
        if let Symbolic::Set(set) = &cells {
            tile_edits.rotate_set(paths, set, by)
        } else {
            tile_edits.rotate_cell(paths, cells.cell(), by)
        }
    }

    fn set_local(&self, paths: &mut Paths<'c>, binding: &Binding) -> Reachable<()> {
        let mut value = self.value(paths, &binding.value)?;
        if let Symbolic::Set(set) = &value
            && !matches!(**set, SymbolicSet::Known(_))
        {
            let member_type = binding.value.ty.member();
            value = self
                .collections
                .listing
                .flattened(paths.state(), set, member_type)?
                .into();
        }
        paths.assign(binding.local, value);
        Ok(())
    }

    /// A `for` is always unrolled whole, with a round for each member that its domain may have.
    fn for_loop(
        &self,
        paths: &mut Paths<'c>,
        each: &Binder,
        filter: Option<&Expr>,
        body: &[Stmt],
    ) -> Reachable<()> {
        let members = self.members_in_order(paths, &each.domain)?;
        paths.in_loop(|paths| {
            for Guarded { lanes, value } in members {
                self.circuit.budget.count_round()?;
                // An earlier round may have removed this piece.
                let is_present = self.encoding.pieces.is_present(paths.state(), &value);
                let mut lanes = self.circuit.and(lanes, is_present);
                paths.bind(each.local, value);
                if let Some(filter) = filter {
                    lanes = self.holds_in(paths, lanes, filter)?;
                }
                paths.only_where(lanes, |paths| self.block(paths, body))?;
            }
            Ok(())
        })
    }

    /// A guess at the most rounds that a `while` takes. Most such loops are slides, which are no
    /// longer than the board. One that changes a direction of its own can wind over all of it.
    fn likely_rounds(&self, while_loop: &Stmt) -> usize {
        let topology = self.level.board.topology;
        let longest_line = topology.floors.max(topology.rows).max(topology.cols);
        let likely = if assigns_direction(while_loop) { topology.area() } else { longest_line };
        likely.max(LEAST_LIKELY_ROUNDS)
    }
}

/// A loop with a region is not unrolled. Each round would take ops for the whole board, and nothing
/// folds through a flood from one round into the next.
fn has_region(stmt: &Stmt) -> bool {
    let mut has_region = false;
    Node::Stmt(stmt).walk(&mut |node| {
        has_region |= matches!(node, Node::Expr(expr) if matches!(expr.kind, ExprKind::Region(_)));
    });
    has_region
}

/// Whether a statement assigns a direction to a local of the move or action that it stands in.
fn assigns_direction(stmt: &Stmt) -> bool {
    if let StmtKind::SetLocal(binding) = &stmt.kind {
        return binding.value.ty == Type::Dir;
    }
    if let StmtKind::With { .. } = stmt.kind {
        return false;
    }
    let mut assigns = false;
    Node::Stmt(stmt).children(&mut |child| {
        assigns |= matches!(child, Node::Stmt(inner) if assigns_direction(inner));
    });
    assigns
}
