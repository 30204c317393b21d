//! A tile as it stands in some state. Whether a step is legal is said here and nowhere else: the
//! evaluator asks it of each step, and the fast paths make tables of the answers.

use super::Board;
use super::tile::Tile;
use crate::language::model::geometry::{Angle, Dir, Lattice, Sides, TurnList};
use crate::language::model::value::Value;

/// A tile, and how far it has been turned from the way that it is drawn.
#[derive(Clone, Copy)]
pub struct Oriented<'b> {
    board: &'b Board,
    pub tile: &'b Tile,
    pub angle: Angle,
}

impl Board {
    #[inline]
    pub fn oriented<'b>(&'b self, tile: &'b Tile, angle: Angle) -> Oriented<'b> {
        Oriented { board: self, tile, angle }
    }

    /// The least angle above 0 after which a tile is the same again.
    pub fn period(&self, tile: &Tile) -> Angle {
        let is_same = |angle| {
            let turned = self.oriented(tile, angle);
            let mut attributes = self.traits_of(tile).values();
            // No piece leaves a wall, so its turns make no difference. A way may, by its doors.
            let passes_alike =
                turned.doors() == tile.doors && (tile.wall || turned.turns() == tile.turns);
            passes_alike && attributes.all(|value| value.rotated(self.lattice(), angle) == *value)
        };
        let full = self.lattice().full_angle();
        (1..full).find(|&angle| is_same(angle)).unwrap_or(full)
    }
}

impl Oriented<'_> {
    #[inline]
    fn lattice(self) -> Lattice {
        self.board.lattice()
    }

    /// The sides that its doors are on at this angle.
    pub fn doors(self) -> Sides {
        self.lattice().rotated_sides(self.tile.doors, self.angle)
    }

    /// Its turn list at this angle.
    pub fn turns(self) -> TurnList {
        self.lattice().rotated_turns(self.tile.turns, self.angle)
    }

    /// The value of an attribute at this angle. Directions turn with the tile.
    #[inline]
    pub fn attribute(self, tag: usize) -> Option<Value> {
        let drawn = self.board.traits_of(self.tile).attribute(tag)?;
        Some(drawn.rotated(self.lattice(), self.angle))
    }

    /// Whether a piece may cross a side, either way.
    #[inline(always)]
    pub fn is_open(self, side: Dir) -> bool {
        let Tile { wall, doors, thin_walls, .. } = *self.tile;
        // The doors are listed as drawn, so the side is turned back. Thin walls never turn.
        !wall & doors.has(self.lattice().unrotated(side, self.angle)) & !thin_walls.has(side)
    }

    /// Whether a piece may step out of here. The turn list does not bind one with no heading, nor a
    /// step to another floor.
    #[inline(always)]
    pub fn lets_leave(self, heading: Option<Dir>, dir: Dir) -> bool {
        let lattice = self.lattice();
        // The turns are listed as drawn, so the step is turned back.
        let demand = if self.angle == 0 {
            lattice.demand(heading, dir)
        } else {
            let drawn = |dir| lattice.unrotated(dir, self.angle);
            lattice.demand(heading.map(drawn), drawn(dir))
        };
        // This is asked of every tile of a board at once, which is faster without branches.
        let turns = self.tile.turns;
        self.is_open(dir) & ((turns == lattice.every_turn()) | turns.includes(demand))
    }

    /// Whether a way may start here. Unlike a step it may leave a wall, and knows no turn list.
    #[inline]
    pub fn lets_way_leave(self, dir: Dir) -> bool {
        let Tile { doors, thin_walls, .. } = *self.tile;
        doors.has(self.lattice().unrotated(dir, self.angle)) & !thin_walls.has(dir)
    }

    /// Whether a step or a way that goes in this direction may end here.
    #[inline(always)]
    pub fn lets_enter(self, dir: Dir) -> bool {
        self.is_open(self.lattice().opposite(dir))
    }
}
