//! Notes in a machine's inquiry, if it has one, each way in which it reads the board.

use super::inquiry::{AnswerBit, TileQuestion, Topic};
use super::machine::Machine;
use crate::language::model::{Cell, Goal, State, TileSet};

impl Machine<'_, '_> {
    /// Notes a look at a cell, which without a question may be for anything.
    #[inline(never)]
    pub(super) fn note_question(
        &mut self,
        cell: Cell,
        question: Option<TileQuestion>,
        state: &State,
    ) {
        let Some(index) = self.level.board.index(cell) else { return };
        let answer = question.and_then(TileQuestion::answer_bit);
        let answer = answer.filter(|_| self.is_as_drawn(index, state));
        match (answer, &mut self.inquiry) {
            (Some(AnswerBit { topic, bit }), Some(inquiry)) => {
                inquiry.note(index * Topic::COUNT + topic, 1 << bit);
            }
            _ => self.note_whole_cell(index),
        }
    }

    /// Notes that all the cells of a set are listed.
    pub(super) fn note_listing(&mut self, set: TileSet, state: &State) {
        let Some(inquiry) = &mut self.inquiry else { return };
        let Some(AnswerBit { bit, .. }) = TileQuestion::IsIn(set).answer_bit() else {
            return self.note_whole_board();
        };
        let area = self.level.board.topology.area();
        inquiry.note(area * Topic::COUNT + bit, u16::MAX);
        inquiry.looks += area as u64;
        for index in 0..area {
            if !self.is_as_drawn(index, state) {
                self.note_whole_cell(index);
            }
        }
    }

    /// Notes the cells whose tiles a picture of the goal may read.
    pub(super) fn note_picture(&mut self) {
        let level = self.level;
        match &level.goal {
            Goal::Picture(picture) => {
                for index in picture.tiles.iter().filter_map(|&(cell, _)| level.board.index(cell)) {
                    self.note_whole_cell(index);
                }
            }
            Goal::Pattern(pattern) if !pattern.picture.tiles.is_empty() => self.note_whole_board(),
            Goal::Pattern(_) | Goal::Condition(_) | Goal::Arrive(_) => {}
        }
    }

    pub(super) fn note_whole_board(&mut self) {
        if self.inquiry.is_some() {
            for index in 0..self.level.board.topology.area() {
                self.note_whole_cell(index);
            }
        }
    }

    #[inline]
    pub(super) fn note_whole_cell(&mut self, index: usize) {
        if let Some(inquiry) = &mut self.inquiry {
            inquiry.note(index * Topic::COUNT + Topic::EVERYTHING, u16::MAX);
        }
    }

    /// The words of a cell do not have the answers of a tile that a move has put there.
    #[inline]
    fn is_as_drawn(&self, index: usize, state: &State) -> bool {
        let board = &self.level.board;
        let tiling = &self.world.tiling;
        tiling.slots.is_empty()
            || tiling.face_at(board, state, index).tile as usize == board.map.get(index)
    }
}
