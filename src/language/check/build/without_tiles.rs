//! Makes a level that lacks a tag, or some kinds of tile.

use crate::language::model::{
    Board, Goal, Level, LevelParts, Symbol, SymbolKind, SymbolKinds, Tile, Traits,
};

impl Level {
    /// The same level, but that no tile has a tag, not even one that the rules lay later. The
    /// symbols that have no other tag become plain ground, so a door's wall goes with its tag.
    pub fn without_tag(&self, tag: usize) -> Option<Level> {
        let kinds = self.symbol_kinds();
        let mut parts = LevelParts::clone(self);
        if let Some(ground) = &kinds.ground {
            parts.rub_out(&kinds, &kinds.having_only(tag), ground)?;
        }
        let board = &mut parts.board;
        let stripped = board.traits.iter().map(|traits| traits.keeping(&|own| own != tag));
        board.traits = stripped.collect();
        parts.into_lesser_level()
    }

    /// The same level, but that the cells drawn with these symbols are plain ground. The rules may
    /// still lay such tiles. Gives `None` if there is no such ground.
    pub fn without_symbols(&self, symbols: &[Symbol]) -> Option<Level> {
        let kinds = self.symbol_kinds();
        let mut parts = LevelParts::clone(self);
        parts.rub_out(&kinds, symbols, kinds.ground.as_ref()?)?;
        parts.into_lesser_level()
    }
}

impl LevelParts {
    /// Makes ground of some tiles. One that a `goal grid` shows in its own place is scenery, and so
    /// goes from that picture too.
    fn rub_out(
        &mut self,
        kinds: &SymbolKinds,
        symbols: &[Symbol],
        ground: &SymbolKind,
    ) -> Option<()> {
        let board = &mut self.board;
        if let Goal::Picture(picture) = &mut self.goal {
            for (cell, wanted) in &mut picture.tiles {
                let drawn = board.index(*cell).map(|index| board.tile_at(index).symbol);
                if drawn == Some(*wanted) && symbols.contains(wanted) {
                    *wanted = ground.tile.symbol;
                }
            }
        }
        level_out(board, kinds, symbols, ground)
    }
}

/// Makes ground of the cells that have one of `symbols`. They keep their thin walls, and what `at`
/// gave them. Gives `None` if one would lack an attribute that it owes.
fn level_out(
    board: &mut Board,
    kinds: &SymbolKinds,
    symbols: &[Symbol],
    ground: &SymbolKind,
) -> Option<()> {
    let kind_if_gone = |tile: &Tile| {
        let is_gone = !tile.is_gap && symbols.contains(&tile.symbol);
        kinds.get(tile.symbol).filter(|_| is_gone)
    };
    let gone: Vec<Option<&SymbolKind>> = board.tiles.iter().map(kind_if_gone).collect();

    // Where tiles can change, the board has every tile that a cell might be given.
    if let Some(letter) = board.letter(ground.tile.symbol) {
        for index in 0..board.map.len() {
            let tile = board.map.get(index);
            if gone[tile].is_some() {
                board.map.set(index, board.with_letter(tile, letter));
                if board.unfilled_attribute(board.tile_at(index)).is_some() {
                    return None;
                }
            }
        }
        return Some(());
    }

    let mut traits = board.traits.to_vec();
    for (tile, kind) in board.tiles.iter_mut().zip(gone) {
        let Some(kind) = kind else { continue };
        let own = &traits[tile.traits as usize];
        let new_traits = traits_as_ground(own, &kind.traits, &ground.traits);
        *tile = Tile { traits: traits.len() as u32, ..tile_as_ground(tile, kind, ground) };
        traits.push(new_traits);
    }
    board.traits = traits.into();
    Some(())
}

/// A cell keeps what sets it apart from its `kind`, since that came from an `at` line.
fn tile_as_ground(tile: &Tile, kind: &SymbolKind, ground: &SymbolKind) -> Tile {
    Tile {
        wall: tile.wall && !kind.tile.wall,
        doors: if tile.doors == kind.tile.doors { ground.tile.doors } else { tile.doors },
        turns: if tile.turns == kind.tile.turns { ground.tile.turns } else { tile.turns },
        thin_walls: tile.thin_walls,
        ..ground.tile
    }
}

fn traits_as_ground(own: &Traits, of_kind: &Traits, of_ground: &Traits) -> Traits {
    let mut traits = own.keeping(&|tag| !of_kind.has(tag)).joined(of_ground);
    traits.gate = own.gate.filter(|_| of_kind.gate.is_none());
    traits
}
