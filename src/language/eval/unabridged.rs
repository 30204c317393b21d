//! For tests: a world that owes nothing to the analyses of the rules, to hold them against.

use super::tiling::{Face, Kind, TileSlot, Tiling};
use super::world::World;
use crate::language::model::{Level, TileMap};

impl<'l> World<'l> {
    /// Every cell has a slot of its own, with room for every symbol at every angle that shows.
    pub fn unabridged(level: &'l Level) -> Self {
        let board = &level.board;
        let letters = level.board.alphabet.len();
        let row_of = |tile| {
            if letters == 0 {
                tile..tile + 1
            } else {
                board.with_letter(tile, 0)..board.with_letter(tile, 0) + letters
            }
        };
        let mut tiling = Tiling::default();
        let mut firsts = Vec::new();
        for (number, tile) in board.tiles.iter().enumerate() {
            // A tile that is swapped may come to show an angle that it hides here.
            let alike = board.tiles.iter().filter(|other| other.symbol == tile.symbol);
            let period = match letters {
                0 => board.period(tile),
                _ if alike.clone().all(|other| board.period(other) == 1) => 1,
                _ => board.lattice().full_angle(),
            };
            firsts.push(tiling.faces.len() as u32);
            tiling.faces.extend((0..period).map(|angle| Face {
                tile: number as u32,
                angle,
                period,
            }));
        }
        firsts.push(tiling.faces.len() as u32);
        let mut map = TileMap::Wide(Vec::new());
        for index in 0..board.topology.area() {
            let tile = board.map.get(index);
            let faces = firsts[row_of(tile).start]..firsts[row_of(tile).end];
            let start = (firsts[tile] - faces.start) as u16;
            tiling.slots.push(TileSlot { faces: faces.clone(), start });
            tiling.kinds.push(Kind { slot: Some(index as u32), faces });
            map.push(index);
        }
        tiling.map = Some(map);
        let mut world = Self::as_drawn(level);
        world.tiling = tiling;
        world
    }
}
