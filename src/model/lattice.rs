//! The shape of a board's cells: which directions there are, where each leads, and how they turn.
//! Rules are typed for a lattice before any board is known.
//!
//! Code that holds only for square cells says `let Lattice::Square = ...`, so that it stops
//! compiling when another shape is added.

use super::geometry::{Cell, Dir, Sides, Turn};
use super::turn_list::TurnList;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Square,
}

/// A number of the lattice's least rotations, clockwise: quarters, on a square board.
pub type Angle = u8;

/// All that tells one lattice from another, as tables.
struct Facts {
    /// The domain `dir`: the ways that a step may go.
    directions: Sides,
    /// The domain `compass`.
    compass: Sides,
    /// For each of `Dir::ALL`: its rows and columns.
    offsets: [(i64, i64); Dir::ALL.len()],
    /// For each angle from 0: its turn, and what it makes of each of `Dir::ALL`.
    rotations: &'static [(Turn, [Dir; Dir::ALL.len()])],
    every_turn: TurnList,
}

const SQUARE: Facts = {
    use Dir::*;
    Facts {
        directions: Sides::of(&[N, E, S, W]),
        compass: Sides::of(&Dir::ALL),
        offsets: [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)],
        rotations: &[
            (Turn::F, [N, NE, E, SE, S, SW, W, NW]),
            (Turn::R, [E, SE, S, SW, W, NW, N, NE]),
            (Turn::B, [S, SW, W, NW, N, NE, E, SE]),
            (Turn::L, [W, NW, N, NE, E, SE, S, SW]),
        ],
        every_turn: TurnList::of(&[N, E, S, W], &Turn::ALL),
    }
};

impl Lattice {
    #[inline(always)]
    fn facts(self) -> &'static Facts {
        match self {
            Lattice::Square => &SQUARE,
        }
    }

    /// The ways that a step may go. A tile has a door on each, unless it says otherwise.
    #[inline]
    pub fn directions(self) -> Sides {
        self.facts().directions
    }

    pub fn compass(self) -> Sides {
        self.facts().compass
    }

    /// In the order of their angles.
    pub fn turns(self) -> impl Iterator<Item = Turn> + Clone {
        self.facts().rotations.iter().map(|&(turn, _)| turn)
    }

    /// The turn list of a tile that has none.
    #[inline]
    pub fn every_turn(self) -> TurnList {
        self.facts().every_turn
    }

    #[inline]
    pub fn offset(self, dir: Dir) -> Cell {
        let (row, col) = self.facts().offsets[dir as usize];
        Cell::new(row, col)
    }

    /// The point of the compass of which an offset is a multiple.
    pub fn along(self, offset: Cell) -> Option<Dir> {
        let is_along = |&dir: &Dir| {
            let unit = self.offset(dir);
            (unit.row.signum(), unit.col.signum()) == (offset.row.signum(), offset.col.signum())
                && unit.row * offset.col == unit.col * offset.row
        };
        self.compass().iter().find(is_along)
    }

    /// The fewest steps on an empty board. Saturates.
    #[inline]
    pub fn distance(self, a: Cell, b: Cell) -> u64 {
        match self {
            Lattice::Square => a.row.abs_diff(b.row).saturating_add(a.col.abs_diff(b.col)),
        }
    }

    /// The angle of a whole revolution.
    #[inline]
    pub fn full_angle(self) -> Angle {
        self.facts().rotations.len() as Angle
    }

    #[inline]
    pub fn angle(self, turn: Turn) -> Angle {
        self.turns().take_while(|&other| other != turn).count() as Angle
    }

    #[inline]
    pub fn rotated(self, dir: Dir, angle: Angle) -> Dir {
        self.facts().rotations[usize::from(angle % self.full_angle())].1[dir as usize]
    }

    /// The direction that `rotated` takes to this one.
    #[inline]
    pub fn unrotated(self, dir: Dir, angle: Angle) -> Dir {
        self.rotated(dir, self.full_angle() - angle)
    }

    pub fn rotated_sides(self, sides: Sides, angle: Angle) -> Sides {
        sides.iter().map(|side| self.rotated(side, angle)).collect()
    }

    pub fn rotated_turns(self, turns: TurnList, angle: Angle) -> TurnList {
        turns.map_headings(|heading| self.rotated(heading, angle))
    }

    #[inline]
    pub fn turned(self, dir: Dir, turn: Turn) -> Dir {
        self.rotated(dir, self.angle(turn))
    }

    #[inline]
    pub fn opposite(self, dir: Dir) -> Dir {
        self.turned(dir, Turn::B)
    }

    /// `None` if no turn leads from one to the other, as from a diagonal to a side.
    #[inline]
    pub fn turn_between(self, from: Dir, to: Dir) -> Option<Turn> {
        let mut rotations = self.facts().rotations.iter();
        rotations.find(|(_, rotated)| rotated[from as usize] == to).map(|&(turn, _)| turn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_facts_of_a_lattice_agree_with_each_other() {
        let (lattice, origin) = (Lattice::Square, Cell::default());
        for dir in lattice.compass().iter() {
            let offset = lattice.offset(dir);
            assert_eq!(offset + lattice.offset(lattice.opposite(dir)), origin);
            assert_eq!(lattice.along(offset + offset + offset), Some(dir));
            assert_eq!(lattice.distance(origin, offset) == 1, lattice.directions().has(dir));
            for angle in 0..lattice.full_angle() {
                let once_more = lattice.rotated(lattice.rotated(dir, angle), 1);
                assert_eq!(lattice.rotated(dir, angle + 1), once_more);
            }
            for turn in lattice.turns() {
                let turned = lattice.turned(dir, turn);
                assert_eq!(lattice.turn_between(dir, turned), Some(turn));
                assert_eq!(lattice.unrotated(turned, lattice.angle(turn)), dir);
                assert_eq!(lattice.every_turn().allows(dir, turn), lattice.directions().has(dir));
            }
        }
        assert_eq!(lattice.rotated_turns(lattice.every_turn(), 1), lattice.every_turn());
    }

    #[test]
    fn on_a_square_board_right_is_clockwise_and_a_knight_goes_along_nothing() {
        let square = Lattice::Square;
        assert_eq!(square.turned(Dir::N, Turn::R), Dir::E);
        assert_eq!(square.offset(Dir::E), Cell::new(0, 1));
        assert_eq!(square.turn_between(Dir::NE, Dir::E), None);
        assert_eq!([Cell::new(1, 2), Cell::default()].map(|by| square.along(by)), [None, None]);
    }
}
