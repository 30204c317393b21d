//! The parts of the state together, and the log of what the running move has changed.

use std::ops::Range;

use super::flood::FloodSearch;
use super::pieces::{PieceTable, Stance};
use super::tiles::TileTable;
use super::versions::PartVersions;
use crate::compile::bytecode::domains::{Domains, RankedValues};
use crate::compile::bytecode::watch::Watch;
use crate::compile::bytecode::word::DataWord;
use crate::language::eval::World;
use crate::language::model::BodyId;

/// A state that can be changed, and changed back.
pub struct LiveState<'w> {
    pub(super) world: &'w World<'w>,
    pub pieces: PieceTable,
    pub tiles: TileTable<'w>,
    pub(super) variables: Vec<VariableTable>,
    /// The words of all variables, one after another.
    pub(super) var_words: Vec<u64>,
    pub versions: PartVersions,
    /// The running move's changes, in order.
    pub(super) log: Vec<LoggedChange>,
    /// Where each piece stood when the running move began.
    pub(super) began: Vec<Stance>,
    /// What `var_words` were then.
    pub(super) began_words: Vec<u64>,
    // These only save allocations.
    pub(super) spare_words: Vec<u64>,
    pub(super) spare_cells: Vec<DataWord>,
    pub(super) spare_flood: FloodSearch,
    /// By body, how it stood before the `together` that is being tested. Otherwise all are `None`.
    pub(super) before_block: Vec<Option<Stance>>,
}

/// Where one variable lies, and what its ranks stand for.
pub(super) struct VariableTable {
    /// Which of `LiveState::var_words` are its own.
    pub words: Range<usize>,
    pub values: RankedValues,
    /// The part of the state that it is in.
    watch: Watch,
}

/// What was changed, and the value that it had.
#[derive(Clone, Copy)]
pub(super) enum LoggedChange {
    Piece {
        body: u32,
        old: Stance,
    },
    Tile {
        slot: u32,
        old: u16,
    },
    /// `word` is an index into `LiveState::var_words`.
    Variable {
        var: u32,
        word: u32,
        old: u64,
    },
}

impl<'w> LiveState<'w> {
    /// It is no state of the level until one has been unpacked into it.
    pub fn new(world: &'w World<'w>, domains: &Domains) -> Self {
        let mut variables = Vec::new();
        for (var, values) in domains.values.iter().enumerate() {
            variables.push(VariableTable {
                words: world.var_slot(var).range(),
                values: values.clone(),
                watch: Watch::of_variable(world.level, var),
            });
        }
        // A variable that nothing assigns has no slot to be unpacked from.
        let start = world.start();
        Self {
            world,
            pieces: PieceTable::new(world.level),
            tiles: TileTable::new(world),
            variables,
            began_words: start.var_words().to_vec(),
            var_words: start.var_words().to_vec(),
            versions: PartVersions::new(),
            log: Vec::new(),
            began: vec![Stance::OFF_BOARD; world.level.bodies.len()],
            spare_words: Vec::new(),
            spare_cells: Vec::new(),
            spare_flood: FloodSearch::default(),
            before_block: vec![None; world.level.bodies.len()],
        }
    }

    #[inline]
    pub(super) fn set_stance(&mut self, body: BodyId, stance: Stance) {
        let old = self.pieces.set(body, stance);
        self.log.push(LoggedChange::Piece { body: body as u32, old });
        self.versions.note_change(self.pieces.watches[body]);
    }

    #[inline(always)]
    pub(super) fn set_tile_slot(&mut self, slot: usize, rank: u16) {
        let old = self.tiles.set(slot, rank);
        if old != rank {
            self.log.push(LoggedChange::Tile { slot: slot as u32, old });
            self.versions.note_change(Watch::TILES);
        }
    }

    /// `index` counts from the variable's first word.
    #[inline]
    pub(super) fn set_var_word(&mut self, var: usize, index: usize, value: u64) {
        let word = self.variables[var].words.start + index;
        let old = std::mem::replace(&mut self.var_words[word], value);
        if old != value {
            self.log
                .push(LoggedChange::Variable { var: var as u32, word: word as u32, old });
            self.versions.note_change(self.variables[var].watch);
        }
    }

    /// How many changes the running move has made.
    pub fn count_changes(&self) -> usize {
        self.log.len()
    }

    /// Undoes all but so many of the first changes.
    pub fn undo_to(&mut self, count: usize) {
        while self.log.len() > count
            && let Some(change) = self.log.pop()
        {
            let part = self.undo(change);
            // To a memo, this is one more change.
            self.versions.note_change(part);
        }
    }

    #[inline]
    pub fn undo_move(&mut self) {
        while let Some(change) = self.log.pop() {
            self.undo(change);
        }
        self.versions.forget_changes();
    }

    /// Returns the part of the state that it has changed.
    #[inline(always)]
    fn undo(&mut self, change: LoggedChange) -> Watch {
        match change {
            LoggedChange::Piece { body, old } => {
                self.pieces.set(body as usize, old);
                self.pieces.watches[body as usize]
            }
            LoggedChange::Tile { slot, old } => {
                self.tiles.set(slot as usize, old);
                Watch::TILES
            }
            LoggedChange::Variable { var, word, old } => {
                self.var_words[word as usize] = old;
                self.variables[var as usize].watch
            }
        }
    }

    /// Makes the state as it is the one from which moves begin.
    pub(super) fn settle(&mut self) {
        for change in self.log.drain(..) {
            match change {
                LoggedChange::Piece { body, .. } => {
                    self.began[body as usize] = self.pieces.stances[body as usize];
                }
                LoggedChange::Variable { word, .. } => {
                    self.began_words[word as usize] = self.var_words[word as usize];
                }
                LoggedChange::Tile { .. } => {}
            }
        }
        self.versions.settle();
    }
}
