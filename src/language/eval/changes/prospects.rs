//! The tiles that each cell has been found able to have.

use std::collections::BTreeMap;

use crate::language::model::{Board, TileMap};

/// What may become of some cells.
#[derive(Clone)]
pub struct Prospect {
    /// Each tile that they may have, and whether it may be turned.
    pub tiles: BTreeMap<usize, bool>,
    /// Whether any statement may give them a symbol.
    pub is_assigned: bool,
    cells: usize,
}

/// Cells that are drawn alike share a prospect, until something is found of one alone.
pub struct Prospects {
    groups: Vec<Prospect>,
    map: TileMap,
    /// Counts each addition.
    pub(super) growth: usize,
}

/// What a site may change.
#[derive(Clone, Copy)]
pub enum Target {
    /// By its index.
    Cell(usize),
    /// All the cells that share a prospect.
    Group(usize),
}

impl Prospect {
    pub fn may_turn(&self) -> bool {
        self.tiles.values().any(|&turns| turns)
    }
}

impl Prospects {
    pub(super) fn as_drawn(board: &Board) -> Self {
        let only = |tile| Prospect { tiles: [(tile, false)].into(), is_assigned: false, cells: 0 };
        let mut groups: Vec<Prospect> = (0..board.tiles.len()).map(only).collect();
        for (index, _) in board.cells() {
            groups[board.map.get(index)].cells += 1;
        }
        Self { groups, map: board.map.clone(), growth: 0 }
    }

    pub fn at(&self, index: usize) -> &Prospect {
        &self.groups[self.map.get(index)]
    }

    pub(super) fn of_target(&self, target: Target) -> &Prospect {
        match target {
            Target::Cell(index) => self.at(index),
            Target::Group(group) => &self.groups[group],
        }
    }

    /// Between them they have every cell of the board.
    pub(super) fn groups(&self) -> impl Iterator<Item = Target> {
        (0..self.groups.len())
            .filter(|&group| self.groups[group].cells > 0)
            .map(Target::Group)
    }

    /// The letters that any of some cells may have, each with whether it may be turned.
    pub(super) fn letters(
        &self,
        board: &Board,
        targets: impl Iterator<Item = Target>,
    ) -> Vec<(usize, bool)> {
        let mut letters = BTreeMap::new();
        for (&tile, &turns) in targets.flat_map(|target| &self.of_target(target).tiles) {
            *letters.entry(board.letter_of(tile)).or_default() |= turns;
        }
        letters.into_iter().collect()
    }

    pub(super) fn give(
        &mut self,
        board: &Board,
        target: Target,
        letters: impl Iterator<Item = (usize, bool)>,
    ) {
        let mut grown = self.of_target(target).clone();
        let Some(&drawn) = grown.tiles.keys().next() else { return };
        for (letter, turns) in letters {
            let tile = board.with_letter(drawn, letter);
            if board.unfilled_attribute(&board.tiles[tile]).is_none() {
                grown.is_assigned = true;
                *grown.tiles.entry(tile).or_default() |= turns;
            }
        }
        self.replace(target, grown);
    }

    pub(super) fn turn(&mut self, target: Target) {
        let mut grown = self.of_target(target).clone();
        for turns in grown.tiles.values_mut() {
            *turns = true;
        }
        self.replace(target, grown);
    }

    fn replace(&mut self, target: Target, grown: Prospect) {
        let old = self.of_target(target);
        if (&old.tiles, old.is_assigned) == (&grown.tiles, grown.is_assigned) {
            return;
        }
        self.growth += 1;
        match target {
            Target::Cell(index) if grown.cells > 1 => {
                self.groups[self.map.get(index)].cells -= 1;
                self.map.set(index, self.groups.len());
                self.groups.push(Prospect { cells: 1, ..grown });
            }
            Target::Cell(index) => self.groups[self.map.get(index)] = grown,
            Target::Group(group) => self.groups[group] = grown,
        }
    }
}
