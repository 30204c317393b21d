//! Lists the members of a domain, or just those that can pass a loop's tests.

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

/// The members that a loop goes through.
#[derive(Clone, Copy)]
pub enum MemberSource {
    List(Register),
    Numbers { first: Register, last: Register },
}

impl<'f> Generator<'f> {
    /// If there are no members, the code may jump to `empty`, with the list cleared.
    pub fn source(&mut self, domain: &'f Domain, empty: CodeLabel) -> MemberSource {
        let depth = self.code.depth();
        let list = match domain {
            Domain::Members(group) => {
                let reads = Watch::of_members(self.level, *group);
                self.remembered_list(MemoSubject::Members(*group), reads, |this| {
                    let roster = this.table(LevelTable::Roster(*group));
                    this.members_in_order(roster)
                })
            }
            Domain::On { group, cell } => {
                let cell = self.scalar(cell);
                let list = self.code.scratch_list();
                self.code
                    .emit_to(Opcode::ListMembersOn { list, cell, group: *group as u32 }, empty);
                list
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
                // The direction is worked out even if there are no members.
                let listed = self.code.label();
                let MemberSource::List(list) = self.source(inner, listed) else {
                    unreachable!("the checker promised places")
                };
                self.code.place(listed);
                let list = self.code.own_list(list, depth);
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

    /// `empty` is as for `source`.
    pub fn take_shortcut(
        &mut self,
        each: &'f Binder,
        shortcut: Shortcut<'f>,
        empty: CodeLabel,
    ) -> Register {
        let (tests, keyed) = match shortcut {
            Shortcut::Filtered { tests, keyed } => (tests, keyed),
            Shortcut::OnCell { group, cell } => {
                self.spend(self.level.rosters[group].len());
                let cell = self.scalar(cell);
                let list = self.code.scratch_list();
                self.code
                    .emit_to(Opcode::ListMembersAt { list, cell, group: group as u32 }, empty);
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
            Domain::On { .. } | Domain::Toward { .. } => {
                unreachable!("such a domain has no fixed candidates")
            }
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

pub fn member_type(domain: &Domain) -> &Type {
    match domain {
        Domain::Members(_) | Domain::On { .. } => &Type::Piece,
        Domain::Values(values) => values.ty.member(),
        Domain::Toward { domain, .. } => member_type(domain),
    }
}
