//! Binds and assigns locals.

use super::generator::Generator;
use super::lists::ListTarget;
use super::located::{Assignable, Located, SetRecipe};
use crate::compile::bytecode::plan::{Extent, locals_in};
use crate::compile::bytecode::program::{EMPTY_LIST, Opcode, Register};
use crate::compile::normal::{Binding, Expr, ExprKind, LocalId};
use crate::language::eval::MAX_LIST;
use crate::language::model::{ListOp, Type};

/// A copy of the registers of a `var`, by which a `try` is undone.
pub struct SavedLocal {
    original: Assignable,
    copy: Assignable,
}

impl<'f> Generator<'f> {
    fn located(&mut self, expr: &'f Expr) -> Located {
        match expr.ty {
            Type::Set(_) => Located::Set(self.set(expr)),
            Type::List(_) => Located::List(self.list(expr)),
            _ => Located::Scalar(self.scalar(expr)),
        }
    }

    /// The value of an expression, in a place where no statement changes it.
    fn kept(&mut self, expr: &'f Expr) -> Located {
        let depth = self.code.depth();
        match self.located(expr) {
            Located::Scalar(value) => Located::Scalar(self.code.keep(value, depth)),
            Located::List(list) => Located::List(self.code.keep_list(list, depth)),
            Located::Set(set) => Located::Set(self.keep_set(&set, depth)),
        }
    }

    /// Whether an expression is a constant, or a local that holds one.
    pub fn is_known(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Local(local) => match self.locals.get(local) {
                Some(&Located::Scalar(register)) => self.code.known(register).is_some(),
                _ => false,
            },
            kind => matches!(kind, ExprKind::Constant(_)),
        }
    }

    /// Binds the arguments of a def, which changes nothing that they refer to.
    pub fn bind_arguments(&mut self, args: &'f [Binding]) {
        self.bind_all(args, Self::located);
    }

    /// Binds a `let`, or the arguments of an action. Statements may follow.
    pub fn bind_kept(&mut self, bindings: &'f [Binding]) {
        self.bind_all(bindings, Self::kept);
        for binding in bindings {
            self.assessor.forget_presence(binding.local);
        }
    }

    /// All values are worked out before any is bound, since a later one may use the same locals.
    fn bind_all(&mut self, bindings: &'f [Binding], work_out: fn(&mut Self, &'f Expr) -> Located) {
        let mut values = Vec::new();
        let mut extents = Vec::new();
        for Binding { value, .. } in bindings {
            extents.push(self.assessor.assess(value).extent);
            values.push(work_out(self, value));
        }
        for ((binding, value), extent) in bindings.iter().zip(values).zip(extents) {
            self.locals.insert(binding.local, value);
            self.assessor.note(binding.local, &binding.value.ty, extent);
        }
    }

    pub fn declare(&mut self, binding: &'f Binding) {
        let Binding { local, value } = binding;
        let depth = self.code.depth();
        let may_have_cells = matches!(value.ty.member(), Type::Cell | Type::Never);
        let (located, assignable) = match self.located(value) {
            Located::Scalar(value) => {
                let register = self.code.own(value, depth);
                (Located::Scalar(register), Assignable::Scalar(register))
            }
            Located::List(list) => {
                let list = self.code.own_list(list, depth);
                (Located::List(list), Assignable::Listed(list))
            }
            Located::Set(set) if self.has_walls_as_value && may_have_cells => {
                let first = self.keep_set(&set, depth);
                self.declare_cells(first)
            }
            Located::Set(set) => {
                let list = self.list_set(&set);
                let list = self.code.own_list(list, depth);
                (Located::Set(SetRecipe::Listed(list)), Assignable::Listed(list))
            }
        };
        self.locals.insert(*local, located);
        self.assignables.insert(*local, assignable);
        let members = if value.ty.is_list() { MAX_LIST as u64 } else { u64::MAX };
        self.assessor
            .note(*local, &value.ty, Extent { members, ..Extent::UNKNOWN });
    }

    fn declare_cells(&mut self, first: SetRecipe) -> (Located, Assignable) {
        let list = self.code.scratch_list();
        let has_outside = self.code.scratch();
        let is_assigned = self.code.scratch();
        self.code.assign(is_assigned, 0);
        let nothing = SetRecipe::Listed(self.code.constant(EMPTY_LIST));
        let outside =
            SetRecipe::Either { flag: has_outside, sets: self.pair(SetRecipe::Outside, nothing) };
        let assigned = SetRecipe::Union(self.pair(SetRecipe::Listed(list), outside));
        let set = SetRecipe::Either { flag: is_assigned, sets: self.pair(assigned, first) };
        (Located::Set(set), Assignable::Cells { list, has_outside, is_assigned })
    }

    pub fn assign_local(&mut self, binding: &'f Binding) {
        let Binding { local, value } = binding;
        match self.assignables[local] {
            Assignable::Scalar(to) => {
                let value = self.scalar(value);
                self.code.copy(to, value);
            }
            Assignable::Listed(list) => self.assign_list(*local, list, value),
            Assignable::Cells { list, has_outside, is_assigned } => {
                let set = self.set(value);
                let flag = self.has_outside(&set);
                let from = self.list_set(&set);
                self.code.emit(Opcode::CopyList { list, from });
                self.code.copy(has_outside, flag);
                self.code.assign(is_assigned, 1);
            }
        }
    }

    /// Changes the list in place where it can, since `todo += [c]` in a loop would otherwise take
    /// time in proportion to the square of its length.
    fn assign_list(&mut self, local: LocalId, list: Register, value: &'f Expr) {
        use ListOp::*;
        let is_itself = |expr: &Expr| matches!(expr.kind, ExprKind::Local(own) if own == local);
        if let ExprKind::List(Join, operands) = &value.kind
            && is_itself(&operands[0])
            && !locals_in(&operands[1]).contains(&local)
            && self.push_all(list, &operands[1])
        {
            return;
        }
        match &value.kind {
            ExprKind::List(op @ (Join | Reverse | Slice | Replace), operands)
                if is_itself(&operands[0]) =>
            {
                self.list_operation(*op, operands, ListTarget::InPlace);
            }
            ExprKind::Union(a, b) | ExprKind::Difference(a, b) if is_itself(a) => {
                let other = self.set(b);
                self.change_set(list, &other, matches!(value.kind, ExprKind::Union(..)));
            }
            _ => {
                let from = match self.located(value) {
                    Located::Set(set) => self.list_set(&set),
                    Located::List(from) => from,
                    Located::Scalar(_) => self.escape(),
                };
                self.code.emit(Opcode::CopyList { list, from });
            }
        }
    }

    pub fn save_local(&mut self, local: LocalId) -> SavedLocal {
        let original = self.assignables[&local];
        let copy = match original {
            Assignable::Scalar(_) => Assignable::Scalar(self.code.scratch()),
            Assignable::Listed(_) => Assignable::Listed(self.code.scratch_list()),
            Assignable::Cells { .. } => Assignable::Cells {
                list: self.code.scratch_list(),
                has_outside: self.code.scratch(),
                is_assigned: self.code.scratch(),
            },
        };
        self.copy_local(copy, original);
        SavedLocal { original, copy }
    }

    pub fn restore_local(&mut self, saved: &SavedLocal) {
        self.copy_local(saved.original, saved.copy);
    }

    fn copy_local(&mut self, to: Assignable, from: Assignable) {
        use Assignable::*;
        match (to, from) {
            (Scalar(to), Scalar(value)) => self.code.copy(to, value),
            (Listed(list), Listed(from)) => self.code.emit(Opcode::CopyList { list, from }),
            (
                Cells { list, has_outside, is_assigned },
                Cells { list: from, has_outside: outside, is_assigned: assigned },
            ) => {
                self.code.emit(Opcode::CopyList { list, from });
                self.code.copy(has_outside, outside);
                self.code.copy(is_assigned, assigned);
            }
            _ => unreachable!("a copy has the form of its original"),
        }
    }
}
