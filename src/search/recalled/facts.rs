//! The answers of the latest board to all that the evaluator may ask of it.

use fixedbitset::FixedBitSet;

use super::conditions::{Conditions, Premise};
use crate::base::bits::ones;
use crate::language::eval::{Inquiry, TileQuestion, Topic};
use crate::language::model::{Board, Numbering, Tile, Traits};

/// About the memory that a numbered description or list of cells takes, with its entry in the table.
const BYTES_PER_NUMBER: usize = 128;

/// All that there is to a cell, in numbers that mean the same on every board of the series.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CellDescription {
    tile: Tile,
    /// The number of the tiles that it can be given, if the rules assign symbols.
    row: usize,
}

/// The words that an `Inquiry` speaks of.
pub struct BoardFacts {
    words: Vec<u16>,
    /// By cell. It is empty before the first board.
    cells: Vec<CellDescription>,
    traits: Numbering<Traits>,
    rows: Numbering<Vec<Tile>>,
    descriptions: Numbering<CellDescription>,
    /// The words of a cell, for each of `descriptions`.
    answers: Vec<[u16; Topic::COUNT]>,
    /// The bits of `Topic::SETS` that have been listed. Only their words are kept up to date.
    listed: u16,
    listings: Numbering<FixedBitSet>,
    pub conditions: Conditions,
    /// A buffer for the premises of one condition.
    premises: Vec<Premise>,
}

impl BoardFacts {
    pub fn new(area: usize) -> Self {
        Self {
            words: vec![0; Inquiry::words_for(area)],
            cells: Vec::new(),
            traits: Numbering::default(),
            rows: Numbering::default(),
            descriptions: Numbering::default(),
            answers: Vec::new(),
            listed: 0,
            listings: Numbering::default(),
            conditions: Conditions::default(),
            premises: Vec::new(),
        }
    }

    /// Whether another board might need a number that does not fit in a word.
    pub fn is_full(&self) -> bool {
        let numbers = self.descriptions.items.len() + self.listings.items.len();
        numbers + self.cells.len() + u16::BITS as usize > usize::from(u16::MAX)
    }

    /// Goes on to another board.
    pub fn turn_to(&mut self, board: &Board) {
        let traits: Vec<u32> = board
            .traits
            .iter()
            .map(|traits| self.traits.number(traits.clone()) as u32)
            .collect();
        let renumbered = |tile: &Tile| Tile { traits: traits[tile.traits as usize], ..*tile };
        let letters = board.alphabet.len();
        let mut rows = Vec::new();
        if letters > 0 {
            for row in board.tiles.chunks(letters) {
                rows.push(self.rows.number(row.iter().map(renumbered).collect()));
            }
        }

        for index in 0..board.topology.area() {
            let tile = board.map.get(index);
            let row = tile.checked_div(letters).map_or(0, |row| rows[row]);
            let description = CellDescription { tile: renumbered(&board.tiles[tile]), row };
            match self.cells.get_mut(index) {
                Some(known) if *known == description => continue,
                Some(known) => *known = description,
                None => self.cells.push(description),
            }
            self.answer_for(board, index);
        }
        for bit in ones(self.listed.into()) {
            self.list(bit);
        }
    }

    /// Gives a cell the words of its description.
    fn answer_for(&mut self, board: &Board, index: usize) {
        let number = self.descriptions.number(self.cells[index]);
        if number == self.answers.len() {
            let mut answers = TileQuestion::answers(board, board.oriented(board.tile_at(index), 0));
            answers[Topic::EVERYTHING] = number as u16;
            self.answers.push(answers);
        }
        for (topic, answers) in self.answers[number].into_iter().enumerate() {
            self.set_word(index * Topic::COUNT + topic, answers);
        }
    }

    fn set_word(&mut self, word: usize, new: u16) {
        let old = std::mem::replace(&mut self.words[word], new);
        if old != new {
            self.conditions.review(word, old, new);
        }
    }

    /// Works out the word that stands for all the cells that have one bit of `Topic::SETS`.
    fn list(&mut self, bit: usize) {
        let area = self.cells.len();
        let mut members = FixedBitSet::with_capacity(area);
        for index in 0..area {
            members.set(index, self.words[index * Topic::COUNT + Topic::SETS] >> bit & 1 == 1);
        }
        let number = self.listings.number(members);
        self.set_word(area * Topic::COUNT + bit, number as u16);
        self.listed |= 1 << bit;
    }

    /// The condition that the board answers an inquiry as it does now. The inquiry begins anew.
    pub fn condition_of(&mut self, inquiry: &mut Inquiry) -> u32 {
        self.premises.clear();
        inquiry.drain(|word, mask| {
            if let Some(bit) = (word as usize).checked_sub(self.cells.len() * Topic::COUNT)
                && self.listed >> bit & 1 == 0
            {
                self.list(bit);
            }
            self.premises
                .push(Premise { word, mask, bits: self.words[word as usize] & mask });
        });
        self.conditions.number(&self.premises)
    }

    /// A number for each cell. Two boards with the same numbers are the same.
    pub fn cell_numbers(&self) -> impl Iterator<Item = u16> {
        let cells = self.words.chunks_exact(Topic::COUNT).take(self.cells.len());
        cells.map(|words| words[Topic::EVERYTHING])
    }

    pub fn bytes(&self) -> usize {
        let numbers =
            self.descriptions.items.len() + self.rows.items.len() + self.traits.items.len();
        let listing_bytes = BYTES_PER_NUMBER + self.cells.len() / 4;
        numbers * BYTES_PER_NUMBER
            + self.listings.items.len() * listing_bytes
            + self.conditions.bytes()
    }
}
