//! Quantifiers and comprehensions.

use super::assembler::CodeLabel;
use super::generator::Generator;
use super::loops::{LoopBody, Round};
use crate::compile::bytecode::plan::{Gathering, conjuncts};
use crate::compile::bytecode::program::{Opcode, Register};
use crate::compile::normal::{Binder, Expr};
use crate::language::model::{Binary, Quantifier};

impl<'f> Generator<'f> {
    /// Jumps at the first member for which a condition has the value `wanted`.
    pub fn jump_if_found(
        &mut self,
        each: &'f Binder,
        body: &'f Expr,
        wanted: bool,
        target: CodeLabel,
    ) {
        let tests = conjuncts(body, wanted);
        self.loop_over_domain(
            each,
            tests,
            LoopBody::Expression { size: body.size },
            &mut |this, _| {
                this.code.jump(target);
            },
        );
    }

    /// Any quantifier but `any` and `all`, which are conditions.
    pub fn quantify(
        &mut self,
        quantifier: Quantifier,
        each: &'f Binder,
        body: &'f Expr,
    ) -> Register {
        let to = self.code.scratch();
        let depth = self.code.depth();
        let looping = LoopBody::Expression { size: body.size };
        match quantifier {
            Quantifier::First => {
                let found = self.code.label();
                self.loop_over_domain(
                    each,
                    conjuncts(body, true),
                    looping,
                    &mut |this, round: Round| {
                        this.code.copy(to, round.member);
                        this.code.jump(found);
                    },
                );
                self.code.jump(self.refusal);
                self.code.place(found);
            }
            Quantifier::Count => {
                let one = self.code.constant(1);
                self.code.assign(to, 0);
                self.loop_over_domain(each, conjuncts(body, true), looping, &mut |this, _| {
                    this.code.emit(Opcode::Add { to, a: to, b: one });
                });
            }
            Quantifier::Sum => {
                self.code.assign(to, 0);
                self.loop_over_domain(each, Vec::new(), looping, &mut |this, _| {
                    let b = this.scalar(body);
                    this.code.emit(Opcode::Add { to, a: to, b });
                });
            }
            Quantifier::Min | Quantifier::Max => {
                let is_min = quantifier == Quantifier::Min;
                let op = if is_min { Binary::Min } else { Binary::Max };
                let has_members = self.code.scratch();
                self.code.assign(has_members, 0);
                self.code.assign(to, if is_min { i64::MAX } else { i64::MIN });
                self.loop_over_domain(each, Vec::new(), looping, &mut |this, _| {
                    let b = this.scalar(body);
                    this.code.emit(Opcode::OfNumbers { to, a: to, b, op });
                    this.code.assign(has_members, 1);
                });
                self.jump_if_flag(has_members, false, self.refusal);
            }
            Quantifier::Any | Quantifier::All => unreachable!("these are conditions"),
        }
        self.code.release(depth);
        to
    }

    /// A new list of the values of a comprehension, in order.
    pub fn collect(
        &mut self,
        each: &'f Binder,
        filter: Option<&'f Expr>,
        value: &'f Expr,
    ) -> Register {
        let list = self.code.empty_scratch_list();
        self.collect_into(list, each, filter, value);
        list
    }

    /// A new set of the values of a comprehension with several names.
    pub fn gather(&mut self, gathering: &Gathering<'f>) -> Register {
        let list = self.code.empty_scratch_list();
        self.gather_into(list, &gathering.outer, gathering);
        self.code.emit(Opcode::Distinct { list });
        list
    }

    /// `outer` are the names that are still to be bound.
    fn gather_into(&mut self, list: Register, outer: &[&'f Binder], whole: &Gathering<'f>) {
        let [each, later @ ..] = outer else {
            return self.collect_into(list, whole.innermost, whole.filter, whole.value);
        };
        // Only the innermost loop may be unrolled.
        let looping = LoopBody::Expression { size: usize::MAX };
        self.loop_over_domain(each, Vec::new(), looping, &mut |this, _| {
            this.gather_into(list, later, whole);
        });
    }

    /// Adds the values of a comprehension to the end of a list.
    pub fn collect_into(
        &mut self,
        list: Register,
        each: &'f Binder,
        filter: Option<&'f Expr>,
        value: &'f Expr,
    ) {
        let tests = filter.map(|filter| conjuncts(filter, true)).unwrap_or_default();
        let size = value.size + filter.map_or(0, |filter| filter.size);
        self.loop_over_domain(each, tests, LoopBody::Expression { size }, &mut |this, _| {
            this.push_value(list, value);
        });
    }
}
