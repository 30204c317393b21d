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
            // Nothing passes a wall, so its doors and turns make no difference.
            let passes_alike =
                tile.wall || turned.doors() == tile.doors && turned.turns() == tile.turns;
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
    #[inline]
    pub fn is_open(self, side: Dir) -> bool {
        let Tile { wall, doors, thin_walls, .. } = *self.tile;
        // The doors are listed as drawn, so the side is turned back. Thin walls never turn.
        !wall && doors.has(self.lattice().unrotated(side, self.angle)) && !thin_walls.has(side)
    }

    /// Whether a piece may step out of here. With no heading, the turn list does not bind it.
    #[inline(always)]
    pub fn lets_leave(self, heading: Option<Dir>, dir: Dir) -> bool {
        // A turn list does not bind a step to another floor.
        let is_free = self.tile.turns == self.lattice().every_turn() || dir.is_vertical();
        self.is_open(dir) && (is_free || heading.is_none_or(|heading| self.lets_turn(heading, dir)))
    }

    /// Whether the turn list lets a piece with this heading leave in this direction.
    #[inline(always)]
    fn lets_turn(self, heading: Dir, dir: Dir) -> bool {
        let listed_under = self.lattice().unrotated(heading, self.angle);
        let turn = self.lattice().turn_between(heading, dir);
        turn.is_some_and(|turn| self.tile.turns.allows(listed_under, turn))
    }

    /// Whether a step that goes this way may end here.
    #[inline]
    pub fn lets_enter(self, dir: Dir) -> bool {
        self.is_open(self.lattice().opposite(dir))
    }
}
