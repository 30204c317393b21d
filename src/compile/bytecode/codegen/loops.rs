//! Goes through the members of a domain, in the evaluator's order.

use super::assembler::CodeLabel;
use super::generator::Generator;
use super::located::Located;
use super::sources::{MemberSource, member_type};
use crate::compile::bytecode::plan::Conjunct;
use crate::compile::bytecode::program::{Opcode, Register};
use crate::compile::bytecode::word::DataWord;
use crate::compile::normal::{Binder, Stmt};
use crate::language::model::Type;

/// What runs in each round of a loop, once the member has passed its tests.
#[derive(Clone, Copy)]
pub enum LoopBody<'f> {
    /// It changes nothing, and has so many nodes with its tests.
    Expression { size: usize },
    /// Those of a `for`.
    Statements(&'f [Stmt]),
    /// The rest of a move, which is undone before the next round.
    Move,
}

/// What the code of one round may use.
#[derive(Clone, Copy)]
pub struct Round {
    pub member: Register,
    /// Where the next round begins.
    pub next: CodeLabel,
    /// Where the loop ends.
    pub exit: CodeLabel,
}

impl<'f> Generator<'f> {
    /// Writes a loop that runs `body` for each member that passes the tests.
    pub fn loop_over_domain(
        &mut self,
        each: &'f Binder,
        mut tests: Vec<Conjunct<'f>>,
        looping: LoopBody<'f>,
        body: &mut dyn FnMut(&mut Self, Round),
    ) {
        let depth = self.code.depth();
        let statements = if let LoopBody::Statements(block) = looping { block } else { &[] };
        let exit = self.code.label();
        let mut source = match self.shortcut(each, &mut tests, statements) {
            Some(shortcut) => MemberSource::List(self.take_shortcut(each, shortcut, exit)),
            None => self.source(&each.domain, exit),
        };
        if !matches!(looping, LoopBody::Expression { .. }) {
            source = match source {
                MemberSource::List(list) => MemberSource::List(self.code.keep_list(list, depth)),
                MemberSource::Numbers { first, last } => {
                    MemberSource::Numbers { first, last: self.code.keep(last, depth) }
                }
            };
        }

        let mut round = |this: &mut Self, member, next| {
            this.begin_round(each, looping, Round { member, next, exit }, &tests);
            body(this, Round { member, next, exit });
        };
        match (self.members_to_unroll(source, looping), source) {
            (Some(members), _) => self.unroll(&members, round),
            (None, MemberSource::List(list)) => self.loop_over_list(list, round),
            (None, MemberSource::Numbers { first, last }) => {
                self.loop_over_numbers(first, last, &mut round);
            }
        }
        self.code.place(exit);
        self.code.release(depth);
    }

    /// Binds the member, and goes on to the next round unless it passes the tests.
    fn begin_round(
        &mut self,
        each: &Binder,
        looping: LoopBody,
        round: Round,
        tests: &[Conjunct<'f>],
    ) {
        self.locals.insert(each.local, Located::Scalar(round.member));
        self.assessor.bind_each(each);
        match looping {
            LoopBody::Expression { .. } => self.jump_unless_all(tests, round.next),
            LoopBody::Move => {
                self.code.emit(Opcode::Begin);
                self.refusing_to(round.next, |this| this.jump_unless_all(tests, round.next));
            }
            LoopBody::Statements(_) => {
                // An earlier round may have removed it.
                if self.assessor.may_lack_pieces && member_type(&each.domain) == &Type::Piece {
                    let opcode = Opcode::JumpIfPresent { piece: round.member, wanted: false };
                    self.code.emit_to(opcode, round.next);
                }
                self.jump_unless_all(tests, round.next);
                self.assessor.forget_presence(each.local);
            }
        }
    }

    /// `round` is given the member's register, and the label that goes on to the next.
    pub fn loop_over_list(
        &mut self,
        list: Register,
        round: impl FnOnce(&mut Self, Register, CodeLabel),
    ) {
        let depth = self.code.depth();
        let cursor = self.code.scratch();
        let member = self.code.scratch();
        self.code.assign(cursor, 0);
        self.repeat_while(Opcode::NextOfList { to: member, list, cursor }, |this, next| {
            round(this, member, next);
        });
        self.code.release(depth);
    }

    pub fn loop_over_numbers(
        &mut self,
        first: Register,
        last: Register,
        round: impl FnOnce(&mut Self, Register, CodeLabel),
    ) {
        let depth = self.code.depth();
        let number = self.code.scratch();
        let one = self.code.constant(1);
        self.code.emit(Opcode::Subtract { to: number, a: first, b: one });
        self.repeat_while(Opcode::NextOfRange { number, last }, |this, next| {
            round(this, number, next);
        });
        self.code.release(depth);
    }

    /// A loop with its test at the end, so that a round takes one jump.
    pub fn repeat_while(&mut self, goes_on: Opcode, round: impl FnOnce(&mut Self, CodeLabel)) {
        let start = self.code.label();
        let next = self.code.label();
        self.code.jump(next);
        self.code.place_loop_start(start);
        round(self, next);
        self.code.place(next);
        self.code.emit_to(goes_on, start);
    }

    fn members_to_unroll(&self, source: MemberSource, looping: LoopBody) -> Option<Vec<DataWord>> {
        let LoopBody::Expression { size } = looping else { return None };
        let most = self.room_to_unroll / size;
        let members: Vec<DataWord> = match source {
            MemberSource::List(list) => {
                self.code.known_list(list)?.iter().copied().take(most + 1).collect()
            }
            MemberSource::Numbers { first, last } => (self.code.known(first)?
                ..=self.code.known(last)?)
                .take(most + 1)
                .collect(),
        };
        (members.len() <= most).then_some(members)
    }

    fn unroll(
        &mut self,
        members: &[DataWord],
        mut round: impl FnMut(&mut Self, Register, CodeLabel),
    ) {
        self.spend(members.len());
        let room = self.room_to_unroll;
        self.room_to_unroll = room / members.len().max(1);
        for &member in members {
            let depth = self.code.depth();
            let member = self.code.constant(member);
            let next = self.code.label();
            round(self, member, next);
            self.code.place(next);
            self.code.release(depth);
        }
        self.room_to_unroll = room;
    }

    /// Counts rounds that the evaluator may make, and the code does not.
    pub fn spend(&mut self, rounds: usize) {
        if rounds > 0 {
            self.code.emit(Opcode::Spend(rounds as u32));
        }
    }
}
