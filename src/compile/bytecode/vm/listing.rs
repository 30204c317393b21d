//! The instructions that fill or change a list, and count that as the evaluator would.

use super::lists::WordList;
use super::machine::Vm;
use super::outcome::{Running, escape_unless, or_escape};
use crate::compile::bytecode::word::{self, DataWord};
use crate::language::eval::{MAX_LIST, symbol_range};

impl Vm<'_> {
    /// Counts a list that has just been made, as the evaluator would.
    #[inline(always)]
    pub(super) fn note_length(&mut self, length: usize) -> Running<()> {
        self.rounds.count_copy(length);
        escape_unless(length <= MAX_LIST)
    }

    #[inline(always)]
    pub(super) fn change_list(
        &mut self,
        list: DataWord,
        from: DataWord,
        change: impl FnOnce(&mut WordList, &[DataWord]),
    ) -> Running<()> {
        let length = self.lists.change(list, from, change);
        self.note_length(length)
    }

    #[inline(always)]
    pub(super) fn push_shifted(
        &mut self,
        list: DataWord,
        cell: DataWord,
        offsets: DataWord,
    ) -> Running<()> {
        let (list, offsets) = self.lists.with_other(list, offsets);
        for &offset in offsets {
            list.push(or_escape(word::add_cells(cell, offset))?);
        }
        let length = list.len();
        self.note_length(length)
    }

    pub(super) fn rearrange(&mut self, list: DataWord, change: impl FnOnce(&mut WordList)) {
        change(&mut self.lists[list]);
        self.rounds.count_copy(self.lists[list].len());
    }

    /// `first` and `last` count from 1, and are cut to fit the list.
    #[inline(always)]
    pub(super) fn slice(
        &mut self,
        list: DataWord,
        from: DataWord,
        first: DataWord,
        last: DataWord,
    ) {
        let end = last.clamp(0, self.lists[from].len() as DataWord);
        let start = (first.max(1) - 1).min(end) as usize;
        let end = end as usize;
        if list == from {
            self.lists[list].cut(start, end);
        } else {
            self.lists
                .change(list, from, |list, whole| list.assign(&whole[start..end]));
        }
        self.rounds.count_copy(end - start);
    }

    #[inline(never)]
    pub(super) fn list_numbers(
        &mut self,
        list: DataWord,
        first: DataWord,
        last: DataWord,
    ) -> Running<()> {
        self.lists[list].refill((first..=last).take(MAX_LIST + 1));
        self.note_length(self.lists[list].len())
    }

    #[inline(never)]
    pub(super) fn list_symbols(
        &mut self,
        list: DataWord,
        first: DataWord,
        last: DataWord,
    ) -> Running<()> {
        let symbols = or_escape(symbol_range(word::symbol(first), word::symbol(last)).ok())?;
        self.lists[list].refill(symbols.iter().filter_map(word::encode));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn filter_tiles(&mut self, list: DataWord, from: DataWord, table: DataWord) {
        let mut kept = std::mem::take(&mut self.lists[list]);
        kept.clear();
        let table = &self.lists[table][..];
        for &cell in self.lists[from].iter() {
            if table[self.live.tiles.face_index(cell)] != 0 {
                kept.push(cell);
            }
        }
        self.lists[list] = kept;
        self.rounds.note_effort(self.lists[from].len());
    }
}
