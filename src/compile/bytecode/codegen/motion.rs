//! Steps, with all that they push.

use super::generator::Generator;
use super::located::Located;
use super::loops::LoopBody;
use super::tables::LevelTable;
use crate::compile::bytecode::plan::{Conjunct, conjuncts};
use crate::compile::bytecode::program::{EMPTY_LIST, Opcode, PushSite, Register};
use crate::compile::normal::{Domain, Expr, Pick, Pushing, Solids};
use crate::language::model::Owner;

/// The piece that makes a step, and its direction.
#[derive(Clone, Copy)]
struct Pusher {
    piece: Register,
    dir: Register,
}

impl<'f> Generator<'f> {
    pub fn step(
        &mut self,
        piece: &'f Expr,
        dir: &'f Expr,
        pushing: Option<&'f Pushing>,
        solids: Solids,
    ) {
        let piece = self.present(piece);
        let dir = self.scalar(dir);
        let Some(pushing) = pushing else {
            return self.emit_refusing(Opcode::Step { piece, dir, solids });
        };
        let pusher = Pusher { piece, dir };
        let picked = self.picked(pusher, pushing);
        let list = self.list_pushed(pusher, PushSite { owners: pushing.owners.clone(), picked });
        if let Some(barrier) = &pushing.barrier {
            let cells = self.cells_of_all(list);
            self.jump_if_any_is_shut(barrier, cells, dir, self.refusal);
        }
        self.emit_refusing(Opcode::StepAll { list, dir, solids });
    }

    fn list_pushed(&mut self, pusher: Pusher, site: PushSite) -> Register {
        let Pusher { piece, dir } = pusher;
        let list = self.code.scratch_list();
        let sites = &mut self.code.bytecode.push_sites;
        sites.push(site);
        let site = sites.len() as u32 - 1;
        self.code.emit(Opcode::ListPushed { list, piece, dir, site });
        list
    }

    /// A set with all the pieces that the picks choose, or at least those that are in the way.
    fn picked(&mut self, pusher: Pusher, pushing: &'f Pushing) -> Register {
        if pushing.picks.is_empty() {
            return self.code.constant(EMPTY_LIST);
        }
        let picked = self.code.empty_scratch_list();
        let mut put_off = Vec::new();
        for pick in &pushing.picks {
            match self.group_that_can_wait(pick) {
                Some(group) => put_off.push((pick, group)),
                None => self.pick_from_domain(pick, picked),
            }
        }
        if put_off.len() < pushing.picks.len() {
            self.code.emit(Opcode::Distinct { list: picked });
        }
        if put_off.is_empty() {
            return picked;
        }

        // Only those need be asked about that would be pushed if their whole groups were picked.
        let mut owners = pushing.owners.clone();
        owners.extend(put_off.iter().map(|&(_, group)| Owner::Group(group)));
        let in_the_way = self.list_pushed(pusher, PushSite { owners, picked });
        for (pick, group) in put_off {
            self.pick_from_list(pick, group, in_the_way, picked);
        }
        self.code.emit(Opcode::Distinct { list: picked });
        picked
    }

    /// The group that a pick goes through, if nothing can show which members it has tested.
    fn group_that_can_wait(&mut self, pick: &Pick) -> Option<usize> {
        let Domain::Members(group) = pick.each.domain else { return None };
        self.assessor.bind_each(&pick.each);
        let is_safe = |filter| self.assessor.assess(filter).risks.are_none();
        pick.filter.as_ref().is_none_or(is_safe).then_some(group)
    }

    fn pick_from_domain(&mut self, pick: &'f Pick, picked: Register) {
        let size = 1 + pick.filter.as_ref().map_or(0, |filter| filter.size);
        let looping = LoopBody::Expression { size };
        self.loop_over_domain(&pick.each, tests_of(pick), looping, &mut |this, round| {
            this.code
                .emit(Opcode::PushValue { list: picked, value: round.member });
        });
    }

    /// Picks from those of some pieces that are in the pick's group.
    fn pick_from_list(&mut self, pick: &'f Pick, group: usize, pieces: Register, picked: Register) {
        self.spend(self.level.rosters[group].len());
        let table = self.table(LevelTable::IsMember(group));
        self.loop_over_list(pieces, |this, piece, next| {
            let is_member = this.code.scratch();
            this.code.emit(Opcode::Entry { to: is_member, table, index: piece });
            this.jump_if_flag(is_member, false, next);
            this.locals.insert(pick.each.local, Located::Scalar(piece));
            this.assessor.bind_each(&pick.each);
            this.jump_unless_all(&tests_of(pick), next);
            this.code.emit(Opcode::PushValue { list: picked, value: piece });
        });
    }
}

fn tests_of(pick: &Pick) -> Vec<Conjunct<'_>> {
    pick.filter
        .as_ref()
        .map(|filter| conjuncts(filter, true))
        .unwrap_or_default()
}
