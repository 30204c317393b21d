//! The members of groups: which there are, in what order, and how they come and go.

use std::cmp::Reverse;

use super::pieces::{PiecePart, Stance};
use super::state::LiveState;
use crate::compile::bytecode::vm::lists::WordList;
use crate::compile::bytecode::vm::outcome::{Interruption, Running};
use crate::compile::bytecode::word::{self, DataWord};
use crate::compile::normal::Solids;
use crate::language::eval::Situation;
use crate::language::model::{BodyId, Dir};

/// To sort more pieces on a cell compares each several times, so their keys are worth keeping.
const MOST_SORTED_IN_PLACE: usize = 3;

impl LiveState<'_> {
    /// Lists the pieces that some bodies are, if they are on the board.
    pub fn list_present(&self, bodies: &[DataWord], list: &mut WordList) {
        let bodies = bodies.iter().map(|&piece| word::body(piece));
        let on_board = bodies.filter(|&body| self.pieces.stances[body].is_on_board());
        list.refill(on_board.map(|body| self.pieces.piece(body)));
    }

    /// Lists the members of a group whose first cell this is, in domain order.
    #[inline]
    pub fn list_members_at(&self, group: usize, cell: DataWord, list: &mut WordList) {
        self.list_members(group, self.pieces.on(cell).filter(|part| part.shift == 0), list);
    }

    /// Likewise for those that cover it with any of their cells.
    #[inline]
    pub fn list_members_on(&self, group: usize, cell: DataWord, list: &mut WordList) {
        self.list_members(group, self.pieces.on(cell), list);
    }

    #[inline(always)]
    fn list_members<'p>(
        &self,
        group: usize,
        parts: impl Iterator<Item = &'p PiecePart>,
        list: &mut WordList,
    ) {
        list.clear();
        for part in parts {
            let body = part.body as BodyId;
            if self.world.level.bodies[body].group == Some(group) {
                list.push(self.pieces.piece(body));
            }
        }
        if list.len() > 1 {
            self.sort_members(list, false);
        }
    }

    #[inline]
    pub fn is_covered(&self, group: usize, cell: DataWord) -> bool {
        let bodies = &self.world.level.bodies;
        self.pieces
            .on(cell)
            .any(|part| bodies[part.body as BodyId].group == Some(group))
    }

    /// Whether a piece that was drawn with a symbol covers a cell.
    pub fn shows(&self, symbol: DataWord, cell: DataWord) -> bool {
        let name_of =
            |body: u32| DataWord::from(self.world.level.bodies[body as BodyId].name.number());
        self.pieces.on(cell).any(|part| name_of(part.body) == symbol)
    }

    /// Puts pieces in domain order. In a set the named ones come first, as they do in its list.
    pub fn sort_members(&self, pieces: &mut [DataWord], has_named_first: bool) {
        let named = if has_named_first { self.world.level.rules.pieces.len() } else { 0 };
        let named_count = pieces.partition_point(|&piece| piece < named as DataWord);
        let others = &mut pieces[named_count..];
        let cell_of = |&piece: &DataWord| self.pieces.stances[word::body(piece)].cell;
        others.sort_unstable_by_key(cell_of);
        for together in others.chunk_by_mut(|a, b| cell_of(a) == cell_of(b)) {
            if together.len() > 1 {
                self.sort_on_one_cell(together);
            }
        }
    }

    fn sort_on_one_cell(&self, pieces: &mut [DataWord]) {
        let turn = |&piece: &DataWord| {
            let body = word::body(piece);
            let now =
                self.world
                    .situation(body, self.pieces.stances[body].place(), &self.var_words);
            self.world.turn_on_a_cell(body, now, self.situation_before_move(body))
        };
        if pieces.len() <= MOST_SORTED_IN_PLACE {
            pieces.sort_unstable_by_key(turn);
        } else {
            pieces.sort_by_cached_key(turn);
        }
    }

    fn situation_before_move(&self, body: BodyId) -> Situation {
        self.world
            .situation(body, self.began[body].place(), &self.began_words)
    }

    /// Puts the furthest in a direction first. The members are cells, or else pieces.
    pub fn sort_toward(&self, members: &mut [DataWord], dir: Dir, is_of_pieces: bool) {
        let offset = self.world.level.board.lattice().offset(dir);
        members.sort_by_key(|&member| {
            let cell =
                if is_of_pieces { self.pieces.stances[word::body(member)].cell } else { member };
            Reverse(word::cell(cell).dot(offset) as i64)
        });
    }

    pub fn remove(&mut self, body: BodyId) -> Running<()> {
        let level = self.world.level;
        let member = &level.bodies[body];
        let (Some(group), None) = (member.group, level.piece_name(body)) else {
            return Err(Interruption::Escape);
        };
        self.set_stance(body, self.pieces.stances[body].removed());
        for (own, value) in member.vars.iter().zip(&level.fresh_values[group]) {
            self.reset(own.var, value)?;
        }
        Ok(())
    }

    /// Puts a new member of a group on the board, in a body that is not in use. Returns that piece,
    /// unless the move is refused.
    pub fn add(
        &mut self,
        group: usize,
        cell: DataWord,
        heading: Option<Dir>,
        solids: Solids,
    ) -> Running<Option<DataWord>> {
        let Some(body) = self.spare_body(group) else { return Ok(None) };
        if !self.may_stand(body, cell, solids)? {
            return Ok(None);
        }
        let generation = self.pieces.stances[body].generation + 1;
        self.set_stance(body, Stance { cell, heading, generation });
        Ok(Some(self.pieces.piece(body)))
    }

    /// The body that the evaluator would give a new member. `None` if the group is full.
    fn spare_body(&self, group: usize) -> Option<BodyId> {
        let level = self.world.level;
        let is_on_board = |&body: &BodyId| self.pieces.stances[body].is_on_board();
        if level.members(group).filter(is_on_board).count() >= level.limits[group]? {
            return None;
        }
        let is_spare = |body: &BodyId| level.bodies[*body].is_addable && !is_on_board(body);
        let mut spares = level.members(group).filter(is_spare);
        if self.world.may_stack {
            spares.min_by_key(|&body| self.world.seniority(body, self.situation_before_move(body)))
        } else {
            spares.next()
        }
    }
}
