//! Gives a level other turn lists, in a small part of the time that it takes to build it again.

use crate::language::model::{Level, TileMap, TurnList};

/// A level in which each cell has a tile of its own, and nothing else depends on a turn list.
pub struct Signposts(Level);

#[expect(clippy::disallowed_methods, reason = "no check of such a level reads a turn list")]
impl Signposts {
    /// `None` if the level has rows of tiles, or may have a constant that reads a turn list. That
    /// takes a piece, which only the lines of variables and the limits of groups may speak of.
    pub fn of(mut level: Level) -> Option<Self> {
        let rules = &level.rules;
        let has_variables =
            !rules.vars.is_empty() || !rules.maps.is_empty() || !rules.piece_vars.is_empty();
        if rules.assigns_symbols || has_variables || level.limits.iter().any(Option::is_some) {
            return None;
        }
        let board = &mut level.parts_mut().board;
        let mut tiles = Vec::new();
        let mut map = TileMap::Narrow(Vec::new());
        for index in 0..board.topology.area() {
            tiles.push(*board.tile_at(index));
            map.push(index);
        }
        board.tiles = tiles;
        board.map = map;
        Some(Self(level))
    }

    /// The level with a turn list for each cell, by its index.
    pub fn with(&self, signs: &[TurnList]) -> Level {
        let mut level = self.0.clone();
        for (tile, &turns) in level.parts_mut().board.tiles.iter_mut().zip(signs) {
            if !tile.is_gap {
                tile.turns = turns;
            }
        }
        level
    }
}
