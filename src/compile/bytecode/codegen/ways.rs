//! What goes on from cell to cell: rays, regions and `reach`, and the barriers that stop them.

use super::assembler::CodeLabel;
use super::generator::Generator;
use super::located::Located;
use crate::compile::bytecode::program::{Opcode, Register};
use crate::compile::normal::{Barrier, Expr, LocalId, Region, Solids};

/// A way that a flood may take.
#[derive(Clone, Copy)]
struct OfferedWay {
    start: Register,
    end: Register,
    dir: Register,
    /// Where to go if the flood is not to take it.
    declined: CodeLabel,
}

impl<'f> Generator<'f> {
    /// A new list of the cells of a ray.
    pub fn ray(&mut self, cell: &'f Expr, dir: &'f Expr, barrier: Option<&'f Barrier>) -> Register {
        let cell = self.scalar(cell);
        let dir = self.scalar(dir);
        let whole = self.code.scratch_list();
        self.code.emit(Opcode::ListRay { list: whole, cell, dir });
        let Some(barrier) = barrier else { return whole };

        let list = self.code.empty_scratch_list();
        let latest = self.code.scratch();
        let end = self.code.label();
        self.code.copy(latest, cell);
        self.loop_over_list(whole, |this, value, _| {
            this.jump_if_shut(barrier, latest, dir, end);
            this.code.emit(Opcode::PushValue { list, value });
            this.code.copy(latest, value);
        });
        self.code.place(end);
        list
    }

    /// A new list of the cells of a region, in no fixed order.
    pub fn region(&mut self, region: &'f Region) -> Register {
        let seeds = self.listed(&region.seeds);
        self.flood(seeds, |this, way| {
            this.bind_cell(region.from, way.start);
            this.bind_cell(region.to, way.end);
            this.locals.insert(region.dir, Located::Scalar(way.dir));
            this.jump_if(&region.condition, false, way.declined);
        })
    }

    /// Likewise for the cells to which a piece could walk.
    pub fn reach(
        &mut self,
        piece: &'f Expr,
        solids: Solids,
        barrier: Option<&'f Barrier>,
    ) -> Register {
        let piece = self.present(piece);
        let Some(barrier) = barrier else {
            let list = self.code.scratch_list();
            self.code.emit(Opcode::ListReach { list, piece, solids });
            return list;
        };
        let seeds = self.code.empty_scratch_list();
        let value = self.code.scratch();
        self.code.emit(Opcode::CellOf { to: value, piece });
        self.code.emit(Opcode::PushValue { list: seeds, value });
        self.flood(seeds, |this, way| {
            let OfferedWay { start: cell, dir, declined, .. } = way;
            let list = this.code.scratch_list();
            this.code
                .emit_to(Opcode::ListIfCanStep { list, piece, cell, dir, solids }, declined);
            this.jump_if_any_is_shut(barrier, list, dir, declined);
        })
    }

    /// A new list of a set of cells, and of all that is reached by the ways that `test` lets pass.
    fn flood(&mut self, seeds: Register, test: impl FnOnce(&mut Self, OfferedWay)) -> Register {
        let list = self.code.scratch_list();
        let depth = self.code.depth();
        let flood = self.flood_depth;
        self.flood_depth += 1;
        let count = &mut self.code.bytecode.flood_count;
        *count = usize::from(self.flood_depth).max(*count);

        let start = self.code.scratch();
        let end = self.code.scratch();
        let dir = self.code.scratch();
        self.code.emit(Opcode::BeginFlood { set: seeds, flood });
        self.repeat_while(Opcode::NextWay { start, end, dir, flood }, |this, declined| {
            test(this, OfferedWay { start, end, dir, declined });
            this.code.emit(Opcode::Admit { flood });
        });
        self.code.emit(Opcode::ListFlood { list, flood });

        self.flood_depth = flood;
        self.code.release(depth);
        list
    }

    /// Jumps if a barrier lets nothing leave one of a list of cells. It is read for them all, so
    /// that no error is missed, in whatever order the evaluator takes them.
    pub fn jump_if_any_is_shut(
        &mut self,
        barrier: &'f Barrier,
        cells: Register,
        dir: Register,
        target: CodeLabel,
    ) {
        let is_barred = self.code.scratch();
        self.code.assign(is_barred, 0);
        self.loop_over_list(cells, |this, cell, next| {
            this.bind_barrier(barrier, cell, dir);
            this.jump_if(&barrier.is_shut, false, next);
            this.code.assign(is_barred, 1);
        });
        self.jump_if_flag(is_barred, true, target);
    }

    fn jump_if_shut(
        &mut self,
        barrier: &'f Barrier,
        cell: Register,
        dir: Register,
        target: CodeLabel,
    ) {
        self.bind_barrier(barrier, cell, dir);
        self.jump_if(&barrier.is_shut, true, target);
    }

    fn bind_barrier(&mut self, barrier: &Barrier, cell: Register, dir: Register) {
        self.bind_cell(barrier.cell, cell);
        self.locals.insert(barrier.dir, Located::Scalar(dir));
    }

    /// The cell is on the board.
    fn bind_cell(&mut self, local: LocalId, cell: Register) {
        self.locals.insert(local, Located::Scalar(cell));
        self.assessor.note_on_board(local);
    }
}
