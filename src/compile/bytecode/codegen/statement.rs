//! Statements.

use std::slice;

use super::assembler::CodeLabel;
use super::generator::Generator;
use super::loops::LoopBody;
use super::variables::NewMember;
use crate::base::diagnostic::Span;
use crate::compile::bytecode::plan::conjuncts;
use crate::compile::bytecode::program::Opcode;
use crate::compile::bytecode::word::DataWord;
use crate::compile::normal::{Effects, Expr, Resource, Stmt, StmtKind};
use crate::language::model::Angle;

impl<'f> Generator<'f> {
    pub fn block(&mut self, block: &'f [Stmt]) {
        let depth = self.code.depth();
        self.statements(block);
        self.code.release(depth);
    }

    /// Leaves their locals bound.
    pub fn statements(&mut self, block: &'f [Stmt]) {
        for stmt in block {
            if self.code.has_failed() {
                return;
            }
            let depth = self.code.depth();
            self.statement(&stmt.kind);
            if !matches!(stmt.kind, StmtKind::Let(_) | StmtKind::Declare(_)) {
                self.code.release(depth);
            }
        }
    }

    #[expect(clippy::too_many_lines, reason = "it is one table, with a row for each kind")]
    fn statement(&mut self, kind: &'f StmtKind) {
        match kind {
            StmtKind::Step { piece, dir, pushing, solids } => {
                self.step(piece, dir, pushing.as_ref(), *solids);
            }
            StmtKind::Jump { piece, to, solids } => {
                let piece = self.present(piece);
                let cell = self.scalar(to);
                self.emit_refusing(Opcode::JumpPiece { piece, cell, solids: *solids });
            }
            StmtKind::Face { piece, dir } => {
                let piece = self.present(piece);
                let dir = self.scalar(dir);
                self.code.emit(Opcode::Face { piece, dir });
            }
            StmtKind::Rotate { cells, by, written_at } => {
                let by = self.level.board.lattice().angle(*by);
                self.rotate(cells.as_ref(), by, *written_at);
            }
            StmtKind::SetSymbol { cell, symbol } => {
                let cell = self.scalar(cell);
                let symbol = self.scalar(symbol);
                self.emit_refusing(Opcode::SetSymbol { cell, symbol });
            }
            StmtKind::Swap(a, b) => {
                let a = self.scalar(a);
                let b = self.scalar(b);
                self.emit_refusing(Opcode::Swap(a, b));
            }
            StmtKind::Cycle { cells, by } => {
                let list = self.list(cells);
                let by = self.scalar(by);
                self.emit_refusing(Opcode::Cycle { list, by });
            }
            StmtKind::Remove(piece) => {
                let piece = self.present(piece);
                self.code.emit(Opcode::Remove { piece });
            }
            StmtKind::Add { group, cell, facing, with, solids } => {
                let new = NewMember { group: *group, cell, facing: facing.as_ref(), with };
                self.add(new, *solids);
            }
            StmtKind::Assign { var, value } => {
                let var = self.variable(*var);
                self.assign(var, value);
            }
            StmtKind::AssignEntry { entry, value } => {
                let var = self.entry(entry);
                self.assign(var, value);
            }
            StmtKind::Include { var, member, present } => {
                let var = self.variable(*var);
                self.include(var, member, *present);
            }
            StmtKind::IncludeEntry { entry, member, present } => {
                let var = self.entry(entry);
                self.include(var, member, *present);
            }
            StmtKind::Require(condition) => self.jump_if(condition, false, self.refusal),
            StmtKind::Let(binding) => self.bind_kept(slice::from_ref(binding)),
            StmtKind::Declare(binding) => self.declare(binding),
            StmtKind::SetLocal(binding) => self.assign_local(binding),
            StmtKind::Try { body, otherwise } => self.try_else(body, otherwise),
            StmtKind::If { condition, then, otherwise } => self.if_else(condition, then, otherwise),
            StmtKind::Together(body) => self.together(body),
            StmtKind::For { each, filter, body } => {
                let tests = filter.as_ref().map(|filter| conjuncts(filter, true));
                let looping = LoopBody::Statements(body);
                self.loop_over_domain(
                    each,
                    tests.unwrap_or_default(),
                    looping,
                    &mut |this, round| {
                        this.loop_body(body, round.exit);
                    },
                );
            }
            StmtKind::Repeat { times, body } => {
                let depth = self.code.depth();
                let times = self.scalar(times);
                let last = self.code.keep(times, depth);
                let first = self.code.constant(1);
                let exit = self.code.label();
                self.loop_over_numbers(first, last, |this, _, _| this.loop_body(body, exit));
                self.code.place(exit);
            }
            StmtKind::While { condition, body } => {
                let start = self.code.label();
                let exit = self.code.label();
                let test = self.code.label();
                self.code.jump(test);
                self.code.place_loop_start(start);
                self.loop_body(body, exit);
                self.code.place(test);
                self.jump_if(condition, true, start);
                self.code.place(exit);
            }
            StmtKind::Break => self.code.jump(self.loop_exit),
            StmtKind::With { args, body } => {
                self.bind_kept(args);
                self.block(body);
            }
        }
    }

    fn rotate(&mut self, cells: Option<&'f Expr>, by: Angle, written_at: Span) {
        let slots: Vec<DataWord> = match (cells, self.world.turned_by(written_at)) {
            (None, _) => (0..self.world.tiling.slots.len() as DataWord).collect(),
            (_, Some(slots)) => slots.iter().map(|&slot| slot as DataWord).collect(),
            (Some(cells), None) => {
                let list = if cells.ty.is_set() {
                    self.listed(cells)
                } else {
                    let list = self.code.empty_scratch_list();
                    self.push_value(list, cells);
                    list
                };
                return self.emit_refusing(Opcode::TurnCells { list, by });
            }
        };
        let list = self.code.constant_list(slots);
        self.code.emit(Opcode::TurnSlots { list, by });
    }

    fn if_else(&mut self, condition: &'f Expr, then: &'f [Stmt], otherwise: &'f [Stmt]) {
        let second = self.code.label();
        let end = self.code.label();
        self.jump_if(condition, false, second);
        self.block(then);
        if !otherwise.is_empty() {
            self.code.jump(end);
        }
        self.code.place(second);
        self.block(otherwise);
        self.code.place(end);
    }

    fn try_else(&mut self, body: &'f [Stmt], otherwise: &'f [Stmt]) {
        let mut assigned = Vec::new();
        for write in Effects::of_block(&[], body).writes {
            if let Resource::Local(local) = write {
                assigned.push(local);
            }
        }
        // The same rules must always give the same code.
        assigned.sort_unstable();
        let saved: Vec<_> = assigned.into_iter().map(|local| self.save_local(local)).collect();
        let mark = self.code.scratch();
        self.code.emit(Opcode::MarkChanges { to: mark });

        let refused = self.code.label();
        let end = self.code.label();
        self.refusing_to(refused, |this| this.block(body));
        self.code.jump(end);
        self.code.place(refused);
        self.code.emit(Opcode::UndoTo { mark });
        for local in &saved {
            self.restore_local(local);
        }
        self.block(otherwise);
        self.code.place(end);
    }

    fn together(&mut self, body: &'f [Stmt]) {
        let mark = self.code.scratch();
        self.code.emit(Opcode::MarkChanges { to: mark });
        let broken_off = self.code.label();
        self.loop_body(body, broken_off);
        self.emit_refusing(Opcode::JumpIfCollided { mark });
        if self.code.is_target(broken_off) {
            let end = self.code.label();
            self.code.jump(end);
            self.code.place(broken_off);
            self.emit_refusing(Opcode::JumpIfCollided { mark });
            self.code.jump(self.loop_exit);
            self.code.place(end);
        }
    }

    /// `exit` is where a `break` leads.
    fn loop_body(&mut self, body: &'f [Stmt], exit: CodeLabel) {
        let outer = std::mem::replace(&mut self.loop_exit, exit);
        self.block(body);
        self.loop_exit = outer;
    }
}
