//! Which face each cell has.

use std::ops::Range;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::compile::bytecode::program::ESCAPING_ENTRY;
use crate::compile::bytecode::word::{self, DataWord, WordBox};
use crate::language::eval::{CellKind, Face, World};
use crate::language::model::{Dir, Oriented, Sides, TileMap};

/// If a board has at most so many cells for each kind of cell, each gets a patch of its own. That
/// saves a look-up, and takes little more memory.
const MOST_CELLS_PER_KIND: usize = 8;
/// The letters of symbols with lower numbers are in a table.
const TABULATED_SYMBOLS: u32 = 128;

/// The tile slots, and the face that follows from them for each cell.
///
/// A *patch* is some cells that always have one face: all those of a kind, or just one cell.
pub struct TileTable<'w> {
    world: &'w World<'w>,
    board: WordBox,
    /// Each cell's patch. Without it, that is the cell's index.
    map: Option<&'w TileMap>,
    /// As `State::tile_slots`.
    pub ranks: Vec<u16>,
    /// By patch, an index into `Tiling::faces`. A gap has `off_board`, and so has one more
    /// entry at the end, which stands for all that is outside the board's box.
    faces: Vec<u32>,
    /// The index after that of the last face.
    off_board: usize,
    /// By face, and last for all that is off the board.
    way_sides: Vec<WaySides>,
    patches: Vec<TilePatch>,
    /// By slot, the patches that follow it.
    followers: Vec<SmallVec<[FollowingPatch; 2]>>,
    /// By the number of a symbol, its place in the board's alphabet.
    letters: Vec<Option<u32>>,
    /// In each row, by letter, that tile at no angle, if a cell may be given it.
    givable: Vec<Option<GivableTile>>,
}

/// The directions in which a way may leave a face, and those in which it may come to it.
#[derive(Clone, Copy, Default)]
pub struct WaySides {
    pub leaving: Sides,
    pub entering: Sides,
}

impl WaySides {
    fn of(tile: Oriented, directions: Sides) -> Self {
        let those =
            |test: &dyn Fn(Dir) -> bool| directions.iter().filter(|&dir| test(dir)).collect();
        Self {
            leaving: those(&|dir| tile.lets_way_leave(dir)),
            entering: those(&|dir| tile.lets_enter(dir)),
        }
    }
}

/// What never changes of a patch.
#[derive(Clone, Copy)]
pub struct TilePatch {
    pub slot: Option<u32>,
    /// The index of its face of rank 0.
    pub first_face: u32,
    /// Where its row of `TileTable::givable` starts.
    row: u32,
}

/// A patch that has a slot, with its `TilePatch::first_face`.
#[derive(Clone, Copy)]
struct FollowingPatch {
    patch: u32,
    first_face: u32,
}

#[derive(Clone, Copy)]
pub struct GivableTile {
    pub rank: u16,
    pub is_wall: bool,
}

impl<'w> TileTable<'w> {
    /// Every slot has the rank 0 at first.
    pub fn new(world: &'w World<'w>) -> Self {
        let board = &world.level.board;
        let tiling = &world.tiling;
        let map = tiling.map(board);
        let is_by_cell = map.len() <= tiling.kinds.len() * MOST_CELLS_PER_KIND;
        let letter_of = |number| board.letter(word::symbol(DataWord::from(number)));
        let directions = board.lattice().directions();
        let way_sides = tiling.faces.iter().map(|face| {
            WaySides::of(board.oriented(&board.tiles[face.tile as usize], face.angle), directions)
        });
        let mut table = Self {
            world,
            way_sides: way_sides.chain([WaySides::default()]).collect(),
            board: WordBox::of(board.topology),
            map: if is_by_cell { None } else { Some(map) },
            ranks: vec![0; tiling.slots.len()],
            faces: Vec::new(),
            off_board: tiling.faces.len(),
            patches: Vec::new(),
            followers: vec![SmallVec::new(); tiling.slots.len()],
            letters: (0..TABULATED_SYMBOLS)
                .map(|number| Some(letter_of(number)? as u32))
                .collect(),
            givable: Vec::new(),
        };
        let mut rows = HashMap::default();
        for patch in 0..if is_by_cell { map.len() } else { tiling.kinds.len() } {
            let kind = &tiling.kinds[if is_by_cell { map.get(patch) } else { patch }];
            let row = rows
                .entry(kind.faces.clone())
                .or_insert_with(|| table.add_givable_row(&kind.faces));
            table.add_patch(kind, *row);
        }
        table.faces.push(table.off_board as u32);
        table
    }

    fn add_patch(&mut self, kind: &CellKind, row: u32) {
        let tiling = &self.world.tiling;
        let start = kind.slot.map_or(0, |slot| tiling.slots[slot as usize].start);
        let drawn = tiling.run(&kind.faces)[usize::from(start)];
        let is_gap = self.world.level.board.tiles[drawn.tile as usize].is_gap;
        if !is_gap && let Some(slot) = kind.slot {
            let patch = self.patches.len() as u32;
            self.followers[slot as usize]
                .push(FollowingPatch { patch, first_face: kind.faces.start });
        }
        self.faces
            .push(if is_gap { self.off_board as u32 } else { kind.faces.start });
        self.patches
            .push(TilePatch { slot: kind.slot, first_face: kind.faces.start, row });
    }

    fn add_givable_row(&mut self, faces: &Range<u32>) -> u32 {
        let board = &self.world.level.board;
        let start = self.givable.len();
        self.givable.resize(start + board.alphabet.len(), None);
        for (rank, face) in self.world.tiling.run(faces).iter().enumerate() {
            let tile = &board.tiles[face.tile as usize];
            if !board.alphabet.is_empty()
                && face.angle == 0
                && board.unfilled_attribute(tile).is_none()
            {
                let givable = GivableTile { rank: rank as u16, is_wall: tile.wall };
                self.givable[start + board.letter_of(face.tile as usize)] = Some(givable);
            }
        }
        start as u32
    }

    #[inline(always)]
    fn patch_number(&self, index: usize) -> usize {
        self.map.map_or(index, |map| map.get(index))
    }

    /// An index into a table that has an entry for each face, and last one for all off the board.
    #[inline(always)]
    pub fn face_index(&self, cell: DataWord) -> usize {
        let outside = self.faces.len() - 1;
        let patch = match self.map {
            Some(map) => self.board.index(cell).map_or(outside, |index| map.get(index)),
            None => self.board.index_or(cell, outside),
        };
        self.faces[patch] as usize
    }

    /// How many of the first cells a `Sieve` with this table and value holds back. It lets through
    /// an entry that escapes, for the test that follows to meet.
    #[inline(always)]
    pub fn count_held_back(
        &self,
        cells: &[DataWord],
        table: &[DataWord],
        value: DataWord,
    ) -> usize {
        for (count, &cell) in cells.iter().enumerate() {
            let entry = table[self.face_index(cell)];
            if entry == value || entry == ESCAPING_ENTRY {
                return count;
            }
        }
        cells.len()
    }

    /// How many indexes the board has.
    pub fn area(&self) -> usize {
        self.world.level.board.topology.area()
    }

    /// A cell's index on the board, or `None` off it.
    #[inline(always)]
    pub fn index(&self, cell: DataWord) -> Option<usize> {
        let index = self.board.index(cell)?;
        (self.faces[self.patch_number(index)] as usize != self.off_board).then_some(index)
    }

    /// `None` off the board.
    #[inline(always)]
    pub fn patch(&self, cell: DataWord) -> Option<TilePatch> {
        self.index(cell).map(|index| self.patches[self.patch_number(index)])
    }

    /// `None` off the board.
    #[inline(always)]
    pub fn face(&self, cell: DataWord) -> Option<Face> {
        self.world.tiling.faces.get(self.face_index(cell)).copied()
    }

    /// As `World::tile`.
    #[inline(always)]
    pub fn tile(&self, cell: DataWord) -> Option<Oriented<'w>> {
        let board = &self.world.level.board;
        let face = self.face(cell)?;
        Some(board.oriented(&board.tiles[face.tile as usize], face.angle))
    }

    #[inline(always)]
    pub fn way_sides(&self, cell: DataWord) -> WaySides {
        self.way_sides[self.face_index(cell)]
    }

    /// As `Board::letter`.
    #[inline(always)]
    pub fn letter(&self, symbol: DataWord) -> Option<usize> {
        match self.letters.get(symbol as usize) {
            Some(letter) => letter.map(|letter| letter as usize),
            None => self.world.level.board.letter(word::symbol(symbol)),
        }
    }

    /// A letter's tile at no angle, if a patch may be given it.
    #[inline(always)]
    pub fn givable(&self, patch: TilePatch, letter: usize) -> Option<GivableTile> {
        self.givable[patch.row as usize + letter]
    }

    /// Gives a slot another rank, and returns the one that it had.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, rank: u16) -> u16 {
        for &FollowingPatch { patch, first_face } in &self.followers[slot] {
            self.faces[patch as usize] = first_face + u32::from(rank);
        }
        std::mem::replace(&mut self.ranks[slot], rank)
    }
}
