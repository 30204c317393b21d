//! The code that asks a `SetRecipe` for a member, lists it, or keeps it.

use std::rc::Rc;

use super::assembler::{CodeLabel, ScratchDepth};
use super::generator::Generator;
use super::located::SetRecipe;
use super::subject::MemoSubject;
use super::tables::LevelTable;
use crate::compile::bytecode::program::{EMPTY_LIST, Opcode, Register};
use crate::compile::bytecode::watch::Watch;
use crate::compile::bytecode::word;
use crate::language::model::{Scalar, TileSet};

/// Locals that are made of one another can double a recipe with each line, and so its code.
const MOST_PARTS: usize = 4096;

impl Generator<'_> {
    /// The two parts of a larger recipe.
    pub fn pair(&mut self, first: SetRecipe, second: SetRecipe) -> Rc<[SetRecipe; 2]> {
        if first.size() + second.size() > MOST_PARTS {
            self.code.fail();
            return Rc::new([SetRecipe::Outside, SetRecipe::Outside]);
        }
        Rc::new([first, second])
    }

    /// Jumps if whether a set has a member is as `wanted`.
    pub fn jump_if_has(
        &mut self,
        set: &SetRecipe,
        member: Register,
        wanted: bool,
        target: CodeLabel,
    ) {
        let past = self.code.label();
        let (if_so, if_not) = if wanted { (target, past) } else { (past, target) };
        match set {
            &SetRecipe::Listed(set) => {
                self.code.emit_to(Opcode::JumpIfInSet { set, member, wanted }, target);
            }
            SetRecipe::Few(members) => {
                for &other in members {
                    self.code.emit_to(Opcode::JumpIfEqual(member, other), if_so);
                }
                if !wanted {
                    self.code.jump(target);
                }
            }
            &SetRecipe::Numbers { first, last } => {
                self.code.emit_to(Opcode::JumpIfLess(member, first), if_not);
                self.jump_if_less(last, member, !wanted, target);
            }
            &SetRecipe::Tiles(tiles) => {
                let table = self.table(LevelTable::Belongs(tiles));
                self.code
                    .emit_to(Opcode::JumpIfTile { table, cell: member, wanted }, target);
            }
            &SetRecipe::Covered(group) => {
                let group = group as u32;
                self.code
                    .emit_to(Opcode::JumpIfCovered { cell: member, group, wanted }, target);
            }
            &SetRecipe::CoveredByName(name) => {
                let symbol = self.constant(Scalar::Symbol(name));
                self.code
                    .emit_to(Opcode::JumpIfShown { cell: member, symbol, wanted }, target);
            }
            &SetRecipe::Variable(var) => {
                self.code.emit_to(Opcode::JumpIfHeld { member, var, wanted }, target);
            }
            SetRecipe::Outside => {
                let table = self.table(LevelTable::IsOutside);
                self.code
                    .emit_to(Opcode::JumpIfTile { table, cell: member, wanted }, target);
            }
            SetRecipe::Union(sets) => {
                self.jump_if_has(&sets[0], member, true, if_so);
                self.jump_if_has(&sets[1], member, wanted, target);
            }
            SetRecipe::Difference(sets) => {
                self.jump_if_has(&sets[0], member, false, if_not);
                self.jump_if_has(&sets[1], member, !wanted, target);
            }
            SetRecipe::Either { flag, sets } => {
                self.for_either(*flag, sets, |this, set| {
                    this.jump_if_has(set, member, wanted, target);
                });
            }
        }
        self.code.place(past);
    }

    /// Writes code for each of two sets, of which the flag chooses one to run.
    fn for_either<T>(
        &mut self,
        flag: Register,
        sets: &[SetRecipe; 2],
        mut write: impl FnMut(&mut Self, &SetRecipe) -> T,
    ) -> [T; 2] {
        let second = self.code.label();
        let end = self.code.label();
        self.jump_if_flag(flag, false, second);
        let of_first = write(self, &sets[0]);
        self.code.jump(end);
        self.code.place(second);
        let of_second = write(self, &sets[1]);
        self.code.place(end);
        [of_first, of_second]
    }

    /// The members of a set, without those off the board that only `wall` has.
    pub fn list_set(&mut self, set: &SetRecipe) -> Register {
        let depth = self.code.depth();
        match set {
            SetRecipe::Listed(list) => *list,
            SetRecipe::Few(members) => {
                let list = self.code.empty_scratch_list();
                for &value in members {
                    self.code.emit(Opcode::PushValue { list, value });
                }
                if members.len() > 1 {
                    self.code.emit(Opcode::Distinct { list });
                }
                list
            }
            &SetRecipe::Numbers { first, last } => {
                let list = self.code.scratch_list();
                self.code.emit(Opcode::ListNumbers { list, first, last });
                list
            }
            SetRecipe::Tiles(tiles) => self.list_tiles(*tiles),
            &SetRecipe::Covered(group) => {
                self.list_covered(LevelTable::Roster(group), Watch::of_group(group))
            }
            &SetRecipe::CoveredByName(name) => {
                self.list_covered(LevelTable::Named(name), Watch::ALL_PIECES)
            }
            SetRecipe::Variable(var) => self.load_members(*var),
            SetRecipe::Outside => self.code.constant(EMPTY_LIST),
            SetRecipe::Union(sets) | SetRecipe::Difference(sets) => {
                let first = self.list_set(&sets[0]);
                let list = self.code.own_list(first, depth);
                self.change_set(list, &sets[1], matches!(set, SetRecipe::Union(_)));
                list
            }
            SetRecipe::Either { flag, sets } => {
                let to = self.code.scratch();
                self.for_either(*flag, sets, |this, set| {
                    let list = this.list_set(set);
                    this.code.copy(to, list);
                });
                to
            }
        }
    }

    /// Adds the listed members of another set to a list that may be changed, or takes them out.
    pub fn change_set(&mut self, set: Register, other: &SetRecipe, is_added: bool) {
        let depth = self.code.depth();
        let from = self.list_set(other);
        let opcode =
            if is_added { Opcode::Unite { set, from } } else { Opcode::Exclude { set, from } };
        self.code.emit(opcode);
        self.code.release(depth);
    }

    fn list_tiles(&mut self, tiles: TileSet) -> Register {
        let from = self.table(LevelTable::Candidates(tiles));
        if self.tables.is_fixed(tiles) {
            return from;
        }
        self.remembered_list(MemoSubject::Tiles(tiles), Watch::TILES, |this| {
            let table = this.table(LevelTable::Belongs(tiles));
            let list = this.code.scratch_list();
            this.code.emit(Opcode::FilterTiles { list, from, table });
            list
        })
    }

    /// The cells that some bodies cover. `reads` are the parts of the state that those are in.
    fn list_covered(&mut self, bodies: LevelTable, reads: Watch) -> Register {
        let from = self.table(bodies);
        self.remembered_list(MemoSubject::Covered(from), reads, |this| {
            let pieces = this.code.scratch_list();
            this.code.emit(Opcode::ListPresent { list: pieces, from });
            let list = this.cells_of_all(pieces);
            this.code.emit(Opcode::Distinct { list });
            list
        })
    }

    /// A new list of the cells that each of a list of pieces covers.
    pub fn cells_of_all(&mut self, pieces: Register) -> Register {
        let list = self.code.empty_scratch_list();
        self.loop_over_list(pieces, |this, piece, _| {
            this.code.emit(Opcode::PushCells { list, piece });
        });
        list
    }

    /// The same set, in a form that stays as it is while statements change the state and locals.
    pub fn keep_set(&mut self, set: &SetRecipe, depth: ScratchDepth) -> SetRecipe {
        match set {
            &SetRecipe::Numbers { first, last } => {
                let first = self.code.keep(first, depth);
                SetRecipe::Numbers { first, last: self.code.keep(last, depth) }
            }
            SetRecipe::Tiles(tiles) if self.tables.is_fixed(*tiles) => set.clone(),
            SetRecipe::Tiles(TileSet::Walls) => {
                let on_board = self.keep_as_list(set, depth);
                SetRecipe::Union(self.pair(on_board, SetRecipe::Outside))
            }
            SetRecipe::Outside => SetRecipe::Outside,
            SetRecipe::Union(sets) if !set.is_plain() => {
                SetRecipe::Union(self.keep_both(sets, depth))
            }
            SetRecipe::Difference(sets) if !set.is_plain() => {
                SetRecipe::Difference(self.keep_both(sets, depth))
            }
            SetRecipe::Either { flag, sets } if !set.is_plain() => {
                let flag = self.code.keep(*flag, depth);
                let kept = self.for_either(flag, sets, |this, set| this.keep_set(set, depth));
                SetRecipe::Either { flag, sets: Rc::new(kept) }
            }
            _ => self.keep_as_list(set, depth),
        }
    }

    fn keep_both(&mut self, sets: &[SetRecipe; 2], depth: ScratchDepth) -> Rc<[SetRecipe; 2]> {
        let first = self.keep_set(&sets[0], depth);
        let second = self.keep_set(&sets[1], depth);
        self.pair(first, second)
    }

    fn keep_as_list(&mut self, set: &SetRecipe, depth: ScratchDepth) -> SetRecipe {
        let list = self.list_set(set);
        SetRecipe::Listed(self.code.keep_list(list, depth))
    }

    /// A flag that says whether a set has the cells that are far off the board.
    pub fn has_outside(&mut self, set: &SetRecipe) -> Register {
        let far = self.code.constant(word::FAR_CELL);
        self.flag(|this, if_so| this.jump_if_has(set, far, true, if_so))
    }

    pub fn table(&mut self, table: LevelTable) -> Register {
        self.tables.get(table, &mut self.code)
    }
}
