//! The members of groups: which there are, in what order, and how they come and go.

use std::cmp::Reverse;

use super::pieces::Stance;
use super::state::LiveState;
use crate::compile::bytecode::vm::lists::WordList;
use crate::compile::bytecode::vm::outcome::{Interruption, Ruling, Running};
use crate::compile::bytecode::word::{self, DataWord};
use crate::language::model::{BodyId, Dir};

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
        list.clear();
        for part in self.pieces.on(cell) {
            let body = part.body as BodyId;
            if part.shift == 0 && self.world.level.bodies[body].group == Some(group) {
                list.push(self.pieces.piece(body));
            }
        }
        if list.len() > 1 {
            self.sort_on_one_cell(list);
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
        pieces.sort_unstable_by_key(|&piece| {
            let body = word::body(piece);
            let place = self.pieces.stances[body].place().expect("it is on a cell");
            self.world.turn_on_a_cell(body, place, self.began[body].place())
        });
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
        if self.world.level.piece_name(body).is_some() {
            return Err(Interruption::Escape);
        }
        self.set_stance(body, self.pieces.stances[body].removed());
        Ok(())
    }

    /// Puts a new member of a group on the board, in a body that is not in use.
    pub fn add(&mut self, group: usize, cell: DataWord, heading: Option<Dir>) -> Running<Ruling> {
        if heading.is_some_and(Dir::is_vertical) {
            return Err(Interruption::Escape);
        }
        let Some(body) = self.spare_body(group) else { return Ok(Ruling::Refused) };
        if !self.may_stand(body, cell)? {
            return Ok(Ruling::Refused);
        }
        let generation = self.pieces.stances[body].generation + 1;
        self.set_stance(body, Stance { cell, heading, generation });
        Ok(Ruling::Allowed)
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
            spares.min_by_key(|&body| self.world.seniority(body, self.began[body].place()))
        } else {
            spares.next()
        }
    }
}
