//! Goes through the members of a domain, in the evaluator's order.

use super::assembler::CodeLabel;
use super::generator::Generator;
use super::located::{Located, SetRecipe};
use super::memo::MemoUse;
use super::subject::MemoSubject;
use super::tables::LevelTable;
use crate::compile::bytecode::plan::{Conjunct, Keyed, Shortcut, find_shortcut};
use crate::compile::bytecode::program::{Opcode, Register};
use crate::compile::bytecode::watch::Watch;
use crate::compile::bytecode::word::DataWord;
use crate::compile::normal::{Binder, Domain, Expr, ExprKind, Stmt};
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

/// The members that a loop goes through.
#[derive(Clone, Copy)]
enum MemberSource {
    List(Register),
    Numbers { first: Register, last: Register },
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
        let mut source = match self.shortcut(each, &mut tests, statements) {
            Some(shortcut) => MemberSource::List(self.take_shortcut(each, shortcut)),
            None => self.source(&each.domain),
        };
        if !matches!(looping, LoopBody::Expression { .. }) {
            source = match source {
                MemberSource::List(list) => MemberSource::List(self.code.keep_list(list, depth)),
                MemberSource::Numbers { first, last } => {
                    MemberSource::Numbers { first, last: self.code.keep(last, depth) }
                }
            };
        }

        let exit = self.code.label();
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
    fn repeat_while(&mut self, goes_on: Opcode, round: impl FnOnce(&mut Self, CodeLabel)) {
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

    fn source(&mut self, domain: &'f Domain) -> MemberSource {
        let depth = self.code.depth();
        let list = match domain {
            Domain::Members(group) => {
                let reads = Watch::of_group(*group);
                self.remembered_list(MemoSubject::Members(*group), reads, |this| {
                    let roster = this.table(LevelTable::Roster(*group));
                    this.members_in_order(roster)
                })
            }
            Domain::Values(list) if list.ty.is_list() => self.list(list),
            Domain::Values(values) => match self.set(values) {
                SetRecipe::Numbers { first, last } => return MemberSource::Numbers { first, last },
                set => {
                    let list = self.list_present(&set, &values.ty);
                    self.in_domain_order(list, values.ty.member())
                }
            },
            Domain::Toward { domain: inner, dir } => {
                let list = match self.source(inner) {
                    MemberSource::List(list) => self.code.own_list(list, depth),
                    MemberSource::Numbers { .. } => unreachable!("the checker promised places"),
                };
                let dir = self.scalar(dir);
                let is_of_pieces = member_type(inner) == &Type::Piece;
                self.code.emit(Opcode::SortToward { list, dir, is_of_pieces });
                list
            }
        };
        MemberSource::List(list)
    }

    /// The members of a set in the order of a domain, where that is not the order of their words.
    fn in_domain_order(&mut self, set: Register, ty: &Type) -> Register {
        let is_character = |&word: &DataWord| word <= DataWord::from(u32::from(char::MAX));
        let is_sorted = self
            .code
            .known_list(set)
            .is_some_and(|words| words.iter().all(is_character));
        let sort = match ty {
            Type::Piece => |list| Opcode::SortMembers { list, has_named_first: true },
            Type::Symbol if !is_sorted => |list| Opcode::SortSymbols { list },
            _ => return set,
        };
        let list = self.code.own_list(set, self.code.depth());
        self.code.emit(sort(list));
        list
    }

    /// Those of a list of bodies that are on the board, in the order of their group.
    fn members_in_order(&mut self, bodies: Register) -> Register {
        let list = self.code.scratch_list();
        self.code.emit(Opcode::ListPresent { list, from: bodies });
        self.code.emit(Opcode::SortMembers { list, has_named_first: false });
        list
    }

    /// See `find_shortcut`.
    pub fn shortcut(
        &mut self,
        each: &Binder,
        tests: &mut Vec<Conjunct<'f>>,
        body: &[Stmt],
    ) -> Option<Shortcut<'f>> {
        // A filter counts a round for each cell that may have a tag, which must not be far too many.
        if let Domain::Values(values) = &each.domain
            && let ExprKind::Tiles(tiles) = values.kind
            && self.tables.is_sparse(tiles, &mut self.code)
        {
            return None;
        }
        find_shortcut(each, tests, body, self.thresholds.least_filtered_members, &mut self.assessor)
    }

    fn take_shortcut(&mut self, each: &'f Binder, shortcut: Shortcut<'f>) -> Register {
        let (tests, keyed) = match shortcut {
            Shortcut::Filtered { tests, keyed } => (tests, keyed),
            Shortcut::OnCell { group, cell } => {
                self.spend(self.level.rosters[group].len());
                let cell = self.scalar(cell);
                let list = self.code.scratch_list();
                self.code
                    .emit(Opcode::ListMembersAt { list, cell, group: group as u32 });
                return list;
            }
        };
        let values = match &each.domain {
            Domain::Values(values) => values,
            Domain::Members(group) => {
                let roster = self.table(LevelTable::Roster(*group));
                let bodies = self.filtered(each, roster, &tests, keyed);
                return self.members_in_order(bodies);
            }
            Domain::Toward { .. } => unreachable!("such a domain has no fixed candidates"),
        };
        let candidates = self.candidates(values);
        let from = self.filtered(each, candidates, &tests, keyed);
        match values.kind {
            ExprKind::Tiles(tiles) if !self.tables.is_fixed(tiles) => {
                let table = self.table(LevelTable::Belongs(tiles));
                let list = self.code.scratch_list();
                self.code.emit(Opcode::FilterTiles { list, from, table });
                list
            }
            _ => self.in_domain_order(from, values.ty.member()),
        }
    }

    /// A constant list of all that a constant set, or one of tiles, can have.
    fn candidates(&mut self, values: &'f Expr) -> Register {
        match values.kind {
            ExprKind::Tiles(tiles) => self.table(LevelTable::Candidates(tiles)),
            _ => self.listed(values),
        }
    }

    /// The members of a constant list that pass some tests. The memo counts a round for each
    /// candidate whenever it is used, which is at least what the evaluator does.
    fn filtered(
        &mut self,
        each: &Binder,
        candidates: Register,
        tests: &[Conjunct<'f>],
        keyed: Keyed<'f>,
    ) -> Register {
        let subject = MemoSubject::Filtered { candidates, tests: keyed.fingerprint };
        let memo = MemoUse { subject, reads: Watch::NOTHING, keys: keyed.keys, is_list: true };
        self.remembered(memo, |this| {
            let list = this.code.empty_scratch_list();
            this.loop_over_list(candidates, |this, value, next| {
                this.locals.insert(each.local, Located::Scalar(value));
                this.assessor.bind_each(each);
                this.jump_unless_all(tests, next);
                this.code.emit(Opcode::PushValue { list, value });
            });
            list
        })
    }
}

fn member_type(domain: &Domain) -> &Type {
    match domain {
        Domain::Members(_) => &Type::Piece,
        Domain::Values(values) => values.ty.member(),
        Domain::Toward { domain, .. } => member_type(domain),
    }
}
