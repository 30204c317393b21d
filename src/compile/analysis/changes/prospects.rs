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
    /// How many cells have this prospect.
    cell_count: usize,
}

/// A prospect for each cell. Cells that are drawn alike share one, until something is found of one
/// of them alone. So a huge board needs only a few.
pub struct Prospects {
    groups: Vec<Prospect>,
    /// Each cell's place in `groups`.
    map: TileMap,
    growth: usize,
}

/// The cells that one step of the analysis is about.
#[derive(Clone, Copy)]
pub enum CellLocation {
    /// One cell, by its index.
    Cell(usize),
    /// All the cells that share a prospect.
    Group(usize),
}

/// An entry of `Prospect::tiles`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PossibleTile {
    pub tile: usize,
    pub may_turn: bool,
}

/// A symbol that a cell may be given, by its place in the board's alphabet.
#[derive(Clone, Copy)]
pub struct PossibleLetter {
    pub letter: usize,
    /// Whether it may arrive turned.
    pub may_turn: bool,
}

impl Prospect {
    pub fn may_turn(&self) -> bool {
        self.tiles.values().any(|&may_turn| may_turn)
    }

    pub(super) fn possible_tiles(&self) -> impl Iterator<Item = PossibleTile> {
        self.tiles
            .iter()
            .map(|(&tile, &may_turn)| PossibleTile { tile, may_turn })
    }
}

impl Prospects {
    /// Each cell has only the tile that it is drawn with.
    pub(super) fn as_drawn(board: &Board) -> Self {
        let only =
            |tile| Prospect { tiles: [(tile, false)].into(), is_assigned: false, cell_count: 0 };
        let mut groups: Vec<Prospect> = (0..board.tiles.len()).map(only).collect();
        for (index, _) in board.cells() {
            groups[board.map.get(index)].cell_count += 1;
        }
        Self { groups, map: board.map.clone(), growth: 0 }
    }

    /// How often something has been added.
    pub(super) fn growth(&self) -> usize {
        self.growth
    }

    /// That of the cell with this index.
    pub fn at(&self, index: usize) -> &Prospect {
        &self.groups[self.map.get(index)]
    }

    pub(super) fn of(&self, location: CellLocation) -> &Prospect {
        match location {
            CellLocation::Cell(index) => self.at(index),
            CellLocation::Group(group) => &self.groups[group],
        }
    }

    /// Locations that have every cell of the board between them.
    pub(super) fn groups(&self) -> impl Iterator<Item = CellLocation> {
        let groups = 0..self.groups.len();
        groups
            .filter(|&group| self.groups[group].cell_count > 0)
            .map(CellLocation::Group)
    }

    /// The letters that any of some cells may have.
    pub(super) fn letters(
        &self,
        board: &Board,
        locations: impl Iterator<Item = CellLocation>,
    ) -> Vec<PossibleLetter> {
        let mut letters = BTreeMap::new();
        for possible in locations.flat_map(|location| self.of(location).possible_tiles()) {
            *letters.entry(board.letter_of(possible.tile)).or_default() |= possible.may_turn;
        }
        let possible = |(letter, may_turn)| PossibleLetter { letter, may_turn };
        letters.into_iter().map(possible).collect()
    }

    /// Notes that some cells may be given any of these letters.
    pub(super) fn give(
        &mut self,
        board: &Board,
        location: CellLocation,
        letters: &[PossibleLetter],
    ) {
        let mut grown = self.of(location).clone();
        // All tiles of a cell are in one row of the board's tiles, so any of them finds the others.
        let Some(&own) = grown.tiles.keys().next() else { return };
        for possible in letters {
            let tile = board.with_letter(own, possible.letter);
            // To give a tile that lacks an attribute is an error, which leads to no state.
            if board.unfilled_attribute(&board.tiles[tile]).is_none() {
                grown.is_assigned = true;
                *grown.tiles.entry(tile).or_default() |= possible.may_turn;
            }
        }
        self.replace(location, grown);
    }

    /// Notes that some cells may be turned, whichever tile they have.
    pub(super) fn turn(&mut self, location: CellLocation) {
        let mut grown = self.of(location).clone();
        for may_turn in grown.tiles.values_mut() {
            *may_turn = true;
        }
        self.replace(location, grown);
    }

    fn replace(&mut self, location: CellLocation, grown: Prospect) {
        let old = self.of(location);
        if old.tiles == grown.tiles && old.is_assigned == grown.is_assigned {
            return;
        }
        self.growth += 1;
        match location {
            // The cell leaves its group, whose other cells have gained nothing.
            CellLocation::Cell(index) if grown.cell_count > 1 => {
                self.groups[self.map.get(index)].cell_count -= 1;
                self.map.set(index, self.groups.len());
                self.groups.push(Prospect { cell_count: 1, ..grown });
            }
            CellLocation::Cell(index) => self.groups[self.map.get(index)] = grown,
            CellLocation::Group(group) => self.groups[group] = grown,
        }
    }
}
