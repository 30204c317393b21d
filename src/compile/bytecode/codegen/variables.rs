//! Finds, reads and assigns variables, those of a new member too.
//!
//! An instruction takes its variable from a register, so one that a key chooses is like any other.

use super::assembler::ESCAPE;
use super::generator::Generator;
use super::tables::LevelTable;
use crate::compile::bytecode::program::{Opcode, Register};
use crate::compile::bytecode::word::DataWord;
use crate::compile::normal::{Entry, Expr, Given, Solids};
use crate::language::model::{Dir, Family, Scalar, Type};

/// The parts of an `add`.
#[derive(Clone, Copy)]
pub struct NewMember<'f> {
    pub group: usize,
    pub cell: &'f Expr,
    pub facing: Option<&'f Expr>,
    pub with: &'f [Given],
}

/// A value that has been worked out, and is still to be assigned.
#[derive(Clone, Copy)]
enum Stored {
    Scalar(Register),
    Members(Register),
}

impl<'f> Generator<'f> {
    /// A register that holds an index into `Level::vars`.
    pub fn variable(&mut self, var: usize) -> Register {
        self.code.constant(var as DataWord)
    }

    /// Likewise for the variable that a key chooses.
    pub fn entry(&mut self, entry: &'f Entry) -> Register {
        let depth = self.code.depth();
        let key = self.present(&entry.key);
        if let Some(known) = self.known_scalar(key, &entry.key.ty)
            && let Some(var) = self.level.entry(entry.family, known)
        {
            return self.variable(var);
        }
        self.code.release(depth);
        self.find_variable(entry.family, key)
    }

    fn find_variable(&mut self, family: Family, key: Register) -> Register {
        let to = self.code.scratch();
        let opcode = match family {
            Family::Map(map) => Opcode::FindKey { to, key, map: map as u32 },
            Family::PieceVar(piece_var) => {
                let table = self.table(LevelTable::OwnVariable(piece_var));
                Opcode::Entry { to, table, index: key }
            }
        };
        self.emit_refusing(opcode);
        to
    }

    /// The value of a variable that is neither a set nor a list. `find` gives that variable.
    pub fn load(&mut self, find: impl FnOnce(&mut Self) -> Register) -> Register {
        let depth = self.code.depth();
        let var = find(self);
        let to = self.code.result(depth);
        self.code.emit(Opcode::Load { to, var });
        to
    }

    /// A new list with the value of a set or a list.
    pub fn load_members(&mut self, var: Register) -> Register {
        let list = self.code.scratch_list();
        self.code.emit(Opcode::LoadMembers { list, var });
        list
    }

    pub fn assign(&mut self, var: Register, value: &'f Expr) {
        let value = self.stored(value);
        self.store(var, value);
    }

    pub fn include(&mut self, var: Register, member: &'f Expr, present: bool) {
        let member = self.scalar(member);
        self.emit_refusing(Opcode::Include { member, var, present });
    }

    fn stored(&mut self, value: &'f Expr) -> Stored {
        match value.ty {
            Type::Set(_) => Stored::Members(self.listed(value)),
            Type::List(_) => Stored::Members(self.list(value)),
            _ => Stored::Scalar(self.scalar(value)),
        }
    }

    fn store(&mut self, var: Register, value: Stored) {
        self.emit_refusing(match value {
            Stored::Scalar(value) => Opcode::Store { value, var },
            Stored::Members(from) => Opcode::StoreMembers { from, var },
        });
    }

    pub fn add(&mut self, new: NewMember<'f>, solids: Solids) {
        let cell = self.scalar(new.cell);
        let dir = match new.facing {
            Some(dir) => self.heading(dir),
            None => self.code.constant(-1),
        };
        let values: Vec<Stored> = new.with.iter().map(|given| self.stored(&given.value)).collect();
        let to = self.code.scratch();
        self.emit_refusing(Opcode::AddMember { to, cell, dir, solids, group: new.group as u32 });
        for (given, value) in new.with.iter().zip(values) {
            let var = self.find_variable(Family::PieceVar(given.piece_var), to);
            self.store(var, value);
        }
    }

    /// A direction that a new member may head. Any other is an error, whatever its `with` does.
    fn heading(&mut self, dir: &'f Expr) -> Register {
        let dir = self.scalar(dir);
        let first_vertical = self.constant(Scalar::Dir(Dir::U));
        self.jump_if_less(dir, first_vertical, false, ESCAPE);
        dir
    }
}
