//! Conditions, as jumps. Each method jumps if the condition's value is `wanted`, and else goes on.

use super::assembler::{CodeLabel, ESCAPE};
use super::generator::Generator;
use crate::compile::bytecode::plan::Conjunct;
use crate::compile::bytecode::program::{Opcode, Register};
use crate::compile::normal::{Expr, ExprKind};
use crate::language::model::{Binary, ListOp, Quantifier, Type, Unary};

impl<'f> Generator<'f> {
    pub fn jump_if(&mut self, condition: &'f Expr, wanted: bool, target: CodeLabel) {
        let depth = self.code.depth();
        match self.memo_for(condition) {
            Some(memo) => {
                let flag = self.remembered(memo, |this| this.scalar_afresh(condition));
                self.jump_if_flag(flag, wanted, target);
            }
            None => self.jump_afresh(condition, wanted, target),
        }
        self.code.release(depth);
    }

    /// Jumps as soon as one of the tests fails.
    pub fn jump_unless_all(&mut self, tests: &[Conjunct<'f>], target: CodeLabel) {
        for test in tests {
            self.jump_if(test.condition, !test.wanted, target);
        }
    }

    /// A register that holds 1 if the code that `test` writes jumps, and else 0.
    pub fn flag(&mut self, test: impl FnOnce(&mut Self, CodeLabel)) -> Register {
        let to = self.code.scratch();
        let depth = self.code.depth();
        let end = self.code.label();
        self.code.assign(to, 1);
        test(self, end);
        self.code.assign(to, 0);
        self.code.place(end);
        self.code.release(depth);
        to
    }

    /// As `jump_if`, with no memo for the whole.
    pub fn jump_afresh(&mut self, condition: &'f Expr, wanted: bool, target: CodeLabel) {
        match &condition.kind {
            ExprKind::Unary(Unary::Not, a) => self.jump_if(a, !wanted, target),
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                // This value of the first operand is the value of the whole.
                let deciding = matches!(condition.kind, ExprKind::Or(..));
                let past = self.code.label();
                self.jump_if(a, deciding, if deciding == wanted { target } else { past });
                self.jump_if(b, wanted, target);
                self.code.place(past);
            }
            ExprKind::With { args, body } => {
                self.bind_arguments(args);
                self.jump_if(body, wanted, target);
            }
            ExprKind::Binary(op @ (Binary::Equal | Binary::Less | Binary::Greater), a, b) => {
                self.compare(*op, [a, b], wanted, target);
            }
            ExprKind::In { member, set } => {
                let member = self.scalar(member);
                self.jump_if_in(set, member, wanted, target);
            }
            ExprKind::SameSet(a, b) => {
                let first = self.listed(a);
                let second = self.listed(b);
                self.jump_if_same(first, second, wanted, target);
            }
            ExprKind::List(ListOp::Same, operands) => {
                let first = self.list(&operands[0]);
                let second = self.list(&operands[1]);
                self.jump_if_same(first, second, wanted, target);
            }
            ExprKind::CanStep { piece, dir, solids } => {
                let piece = self.present(piece);
                let dir = self.scalar(dir);
                self.code
                    .emit_to(Opcode::JumpIfCanStep { piece, dir, solids: *solids, wanted }, target);
            }
            ExprKind::Way { cell, dir } => {
                let cell = self.scalar(cell);
                let dir = self.scalar(dir);
                self.code.emit_to(Opcode::JumpIfWay { cell, dir, wanted }, target);
            }
            ExprKind::IsPresent(piece) => {
                let piece = self.scalar(piece);
                self.code.emit_to(Opcode::JumpIfPresent { piece, wanted }, target);
            }
            ExprKind::Strict(operand) => {
                self.refusing_to(ESCAPE, |this| this.jump_if(operand, wanted, target));
            }
            ExprKind::Quantify {
                quantifier: which @ (Quantifier::Any | Quantifier::All),
                each,
                body,
            } => {
                // A member for which the body has this value decides the whole.
                let deciding = *which == Quantifier::Any;
                let past = self.code.label();
                self.jump_if_found(
                    each,
                    body,
                    deciding,
                    if deciding == wanted { target } else { past },
                );
                if deciding != wanted {
                    self.code.jump(target);
                }
                self.code.place(past);
            }
            _ => {
                let flag = self.scalar_afresh(condition);
                self.jump_if_flag(flag, wanted, target);
            }
        }
    }

    /// Whether a set or a list has a member.
    pub fn jump_if_in(
        &mut self,
        members: &'f Expr,
        member: Register,
        wanted: bool,
        target: CodeLabel,
    ) {
        if members.ty.is_list() {
            let list = self.list(members);
            self.code
                .emit_to(Opcode::JumpIfInList { list, member, wanted }, target);
        } else {
            let set = self.set(members);
            self.jump_if_has(&set, member, wanted, target);
        }
    }

    fn compare(
        &mut self,
        op: Binary,
        [left, right]: [&'f Expr; 2],
        wanted: bool,
        target: CodeLabel,
    ) {
        // Symbols are ordered by their texts, which their words do not show.
        if op != Binary::Equal && left.ty == Type::Symbol {
            let flag = self.binary(op, left, right);
            return self.jump_if_flag(flag, wanted, target);
        }
        let a = self.scalar(left);
        let b = self.scalar(right);
        match op {
            Binary::Less => self.jump_if_less(a, b, wanted, target),
            Binary::Greater => self.jump_if_less(b, a, wanted, target),
            _ => self.jump_if_equal(a, b, wanted, target),
        }
    }

    pub fn jump_if_flag(&mut self, flag: Register, wanted: bool, target: CodeLabel) {
        let zero = self.code.constant(0);
        self.jump_if_equal(flag, zero, !wanted, target);
    }

    pub fn jump_if_equal(&mut self, a: Register, b: Register, wanted: bool, target: CodeLabel) {
        let opcode = if wanted { Opcode::JumpIfEqual(a, b) } else { Opcode::JumpUnlessEqual(a, b) };
        self.code.emit_to(opcode, target);
    }

    pub fn jump_if_less(&mut self, a: Register, b: Register, wanted: bool, target: CodeLabel) {
        let opcode = if wanted { Opcode::JumpIfLess(a, b) } else { Opcode::JumpUnlessLess(a, b) };
        self.code.emit_to(opcode, target);
    }

    fn jump_if_same(&mut self, list: Register, from: Register, wanted: bool, target: CodeLabel) {
        let opcode = if self.code.known_list(from).is_some_and(<[_]>::is_empty) {
            Opcode::JumpIfEmpty { list, wanted }
        } else {
            Opcode::JumpIfSame { list, from, wanted }
        };
        self.code.emit_to(opcode, target);
    }
}
