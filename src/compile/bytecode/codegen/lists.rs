//! Expressions whose value is a list.

use super::assembler::{ESCAPE, ScratchDepth};
use super::generator::Generator;
use super::located::Located;
use crate::compile::bytecode::program::{Opcode, Register};
use crate::compile::bytecode::word::DataWord;
use crate::compile::normal::{Expr, ExprKind};
use crate::language::eval::VALUES_IN_A_ROUND;
use crate::language::model::{ListOp, Value};

/// Where an operation puts the list that it makes of another.
#[derive(Clone, Copy)]
pub enum ListTarget {
    /// In a list that was taken since this depth.
    Fresh(ScratchDepth),
    /// In that other list, which is a local that is being assigned.
    InPlace,
}

impl<'f> Generator<'f> {
    /// A register that holds the number of the list. The list must not be changed unless it is owned.
    pub fn list(&mut self, expr: &'f Expr) -> Register {
        match self.memo_for(expr) {
            Some(memo) => self.remembered(memo, |this| this.list_afresh(expr)),
            None => self.list_afresh(expr),
        }
    }

    fn list_afresh(&mut self, expr: &'f Expr) -> Register {
        match &expr.kind {
            ExprKind::Constant(list @ Value::List(_)) => self.constant_collection(list),
            ExprKind::Local(local) => match self.locals.get(local) {
                Some(&Located::List(list)) => list,
                _ => self.escape(),
            },
            ExprKind::Var(var) => {
                let var = self.variable(*var);
                self.load_members(var)
            }
            ExprKind::Entry(entry) => {
                let var = self.entry(entry);
                self.load_members(var)
            }
            ExprKind::Strict(operand) => self.refusing_to(ESCAPE, |this| this.list(operand)),
            ExprKind::Ray { cell, dir, barrier } => self.ray(cell, dir, barrier.as_ref()),
            ExprKind::With { args, body } => {
                self.bind_arguments(args);
                self.list(body)
            }
            ExprKind::Do { body, result } => {
                self.statements(body);
                self.list(result)
            }
            ExprKind::If { condition, then, otherwise } => {
                self.choice(condition, [then, otherwise], Self::list)
            }
            ExprKind::Collect { each, filter, value } => self.collect(each, filter.as_ref(), value),
            ExprKind::List(ListOp::Of, values) => self.list_of(values),
            ExprKind::List(op, operands) if expr.ty.is_list() && *op != ListOp::Index => {
                self.list_operation(*op, operands, ListTarget::Fresh(self.code.depth()))
            }
            _ => self.without_value(expr),
        }
    }

    fn list_of(&mut self, values: &'f [Expr]) -> Register {
        self.spend(values.len() / VALUES_IN_A_ROUND as usize);
        let constants = values.iter().map(|value| value.as_scalar()).collect::<Option<_>>();
        if let Some(constants) = constants {
            return self.constant_collection(&Value::List(constants));
        }
        let list = self.code.empty_scratch_list();
        for value in values {
            self.push_value(list, value);
        }
        list
    }

    /// Adds the values of a list to the end of another, if they can be made right there. The
    /// expression must not read that other.
    pub fn push_all(&mut self, list: Register, values: &'f Expr) -> bool {
        match &values.kind {
            ExprKind::List(ListOp::Of, values) => {
                self.spend(values.len() / VALUES_IN_A_ROUND as usize);
                for value in values {
                    self.push_value(list, value);
                }
            }
            ExprKind::Collect { each, filter, value } if self.memo_for(values).is_none() => {
                self.collect_into(list, each, filter.as_ref(), value);
            }
            _ => return false,
        }
        self.code.emit(Opcode::SpendOnCopy { list });
        true
    }

    /// Adds the value of an expression to the end of a list.
    pub fn push_value(&mut self, list: Register, value: &'f Expr) {
        let depth = self.code.depth();
        let value = self.scalar(value);
        let mut opcode = Opcode::PushValue { list, value };
        // A cell beside another needs no register of its own.
        if let Some(Opcode::AddCells { to, a: cell, b }) =
            self.code.last_fusible().map(|line| line.opcode)
            && to == value
            && self.code.is_taken_since(depth, to)
            && let Some(offset) = self.code.known(b)
        {
            self.code.drop_last();
            opcode = Opcode::PushShifted {
                list,
                cell,
                offsets: self.code.constant_list(vec![offset]),
                rounds: 0,
            };
        }
        self.code.emit(opcode);
        self.code.release(depth);
    }

    /// An operation that makes a list of its first operand. That is changed only once the others
    /// have been worked out, since they may read it.
    pub fn list_operation(
        &mut self,
        op: ListOp,
        operands: &'f [Expr],
        target: ListTarget,
    ) -> Register {
        let from = self.list(&operands[0]);
        let changeable = |this: &mut Self| match target {
            ListTarget::Fresh(depth) => this.code.own_list(from, depth),
            ListTarget::InPlace => from,
        };
        match op {
            ListOp::Join => {
                let rest = self.list(&operands[1]);
                let list = changeable(self);
                self.code.emit(Opcode::Append { list, from: rest });
                list
            }
            ListOp::Reverse => {
                let list = changeable(self);
                self.code.emit(Opcode::Reverse { list });
                list
            }
            ListOp::Slice => {
                let first = self.scalar(&operands[1]);
                // A slice is cut to fit, so the length of its own list need not be worked out.
                let last = if is_length_of(&operands[2], &operands[0]) {
                    self.code.constant(DataWord::MAX)
                } else {
                    self.scalar(&operands[2])
                };
                let list = match target {
                    ListTarget::Fresh(_) => self.code.scratch_list(),
                    ListTarget::InPlace => from,
                };
                self.code.emit(Opcode::Slice { list, from, first, last });
                list
            }
            ListOp::Replace => {
                // A place that the list lacks refuses the move before the value is worked out.
                let place = self.scalar(&operands[1]);
                let to = self.code.scratch();
                self.emit_refusing(Opcode::Item { to, list: from, place });
                let value = self.scalar(&operands[2]);
                let list = changeable(self);
                self.code.emit(Opcode::SetItem { list, place, value });
                list
            }
            ListOp::Of | ListOp::Same | ListOp::Distinct | ListOp::Index => {
                unreachable!("these make no list of another")
            }
        }
    }
}

/// Whether an expression is the length of a local, and another is that local.
fn is_length_of(length: &Expr, list: &Expr) -> bool {
    let ExprKind::Size(measured) = &length.kind else { return false };
    matches!((&measured.kind, &list.kind), (ExprKind::Local(a), ExprKind::Local(b)) if a == b)
}
