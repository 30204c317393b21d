//! The shape of a board's cells: which directions there are, where each leads, and how they turn.
//! Rules are typed for a lattice before any board is known.

use super::geometry::{Cell, Dir, Sides, Turn};
use super::turn_list::TurnList;
use crate::base::diagnostic::either;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lattice {
    pub pattern: Pattern,
    pub has_floors: bool,
}

/// How the cells of one floor meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pattern {
    #[default]
    Square,
    /// Squares that also meet at their corners.
    Diagonal,
    /// Staggered rows, with a cell in every second column.
    Hex,
}

/// A number of the lattice's least rotations, clockwise: quarters, or sixths among hexagons.
pub type Angle = u8;

/// All that tells one pattern from another, as tables.
struct Facts {
    /// The ways that a step may go within a floor.
    headings: Sides,
    /// The domain `compass`.
    compass: Sides,
    /// How many columns apart two neighbours in a row are.
    pitch: i64,
    /// For each angle from 0: its turn, and what it makes of each of `Dir::ALL`.
    rotations: &'static [(Turn, [Dir; Dir::ALL.len()])],
    every_turn: TurnList,
}

const QUARTERS: [Turn; 4] = [Turn::F, Turn::L, Turn::R, Turn::B];

const SQUARE: Facts = {
    use Dir::*;
    Facts {
        headings: Sides::of(&[N, E, S, W]),
        compass: Sides::of(&Dir::HEADINGS),
        pitch: 1,
        rotations: &[
            (Turn::F, [N, NE, E, SE, S, SW, W, NW, U, D]),
            (Turn::R, [E, SE, S, SW, W, NW, N, NE, U, D]),
            (Turn::B, [S, SW, W, NW, N, NE, E, SE, U, D]),
            (Turn::L, [W, NW, N, NE, E, SE, S, SW, U, D]),
        ],
        every_turn: TurnList::of(&[N, E, S, W], &QUARTERS),
    }
};

const DIAGONAL: Facts = Facts {
    headings: SQUARE.compass,
    every_turn: TurnList::of(&Dir::HEADINGS, &QUARTERS).with_eighths(),
    ..SQUARE
};

const HEX: Facts = {
    use Dir::*;
    let sides = [NE, E, SE, SW, W, NW];
    Facts {
        headings: Sides::of(&sides),
        compass: Sides::of(&sides),
        pitch: 2,
        rotations: &[
            (Turn::F, [N, NE, E, SE, S, SW, W, NW, U, D]),
            (Turn::R, [N, E, SE, SW, S, W, NW, NE, U, D]),
            (Turn::RR, [N, SE, SW, W, S, NW, NE, E, U, D]),
            (Turn::B, [N, SW, W, NW, S, NE, E, SE, U, D]),
            (Turn::LL, [N, W, NW, NE, S, E, SE, SW, U, D]),
            (Turn::L, [N, NW, NE, E, S, SE, SW, W, U, D]),
        ],
        every_turn: TurnList::of(&sides, &Turn::ALL),
    }
};

/// The facts and what follows from them, worked out beforehand since every step asks for it.
struct Lookups {
    facts: Facts,
    /// By turn and direction.
    turned: [[Dir; Dir::ALL.len()]; Turn::ALL.len()],
    /// By two directions.
    between: [[Option<Turn>; Dir::ALL.len()]; Dir::ALL.len()],
    offsets: [Cell; Dir::ALL.len()],
}

impl Lookups {
    const fn of(facts: Facts) -> Lookups {
        let Facts { pitch, rotations, .. } = facts;
        const ROWS: [i64; 10] = [-1, -1, 0, 1, 1, 1, 0, -1, 0, 0];
        const COLS: [i64; 10] = [0, 1, 1, 1, 0, -1, -1, -1, 0, 0];
        const FLOORS: [i64; 10] = [0, 0, 0, 0, 0, 0, 0, 0, 1, -1];
        let mut lookups = Lookups {
            facts,
            turned: [Dir::ALL; Turn::ALL.len()],
            between: [[None; Dir::ALL.len()]; Dir::ALL.len()],
            offsets: [Cell::new(0, 0); Dir::ALL.len()],
        };
        let mut dir = 0;
        while dir < Dir::ALL.len() {
            let col = if ROWS[dir] == 0 { COLS[dir] * pitch } else { COLS[dir] };
            lookups.offsets[dir] = Cell::new(ROWS[dir], col).on_floor(FLOORS[dir]);
            // Backwards, so that the least angle stands.
            let mut angle = rotations.len();
            while angle > 0 {
                angle -= 1;
                let (turn, rotated) = rotations[angle];
                lookups.turned[turn as usize][dir] = rotated[dir];
                lookups.between[dir][rotated[dir] as usize] = Some(turn);
            }
            dir += 1;
        }
        lookups.turned[Turn::B as usize][Dir::U as usize] = Dir::D;
        lookups.turned[Turn::B as usize][Dir::D as usize] = Dir::U;
        lookups
    }
}

impl Lattice {
    pub const SQUARE: Lattice = Lattice { pattern: Pattern::Square, has_floors: false };

    #[inline(always)]
    fn facts(self) -> &'static Facts {
        &self.lookups().facts
    }

    #[inline(always)]
    fn lookups(self) -> &'static Lookups {
        match self.pattern {
            Pattern::Square => const { &Lookups::of(SQUARE) },
            Pattern::Diagonal => const { &Lookups::of(DIAGONAL) },
            Pattern::Hex => const { &Lookups::of(HEX) },
        }
    }

    #[inline]
    pub fn is_hex(self) -> bool {
        self.pattern == Pattern::Hex
    }

    /// The ways that a step may go. A tile has a door on each, unless it says otherwise.
    #[inline]
    pub fn directions(self) -> Sides {
        const VERTICAL: Sides = Sides::of(&[Dir::U, Dir::D]);
        self.headings()
            .union(if self.has_floors { VERTICAL } else { Sides::NONE })
    }

    /// "N, E, S or W".
    pub fn directions_in_words(self) -> String {
        either(self.directions().iter().map(|dir| dir.to_string()))
    }

    /// The directions that stay on a floor.
    #[inline]
    pub fn headings(self) -> Sides {
        self.facts().headings
    }

    pub fn compass(self) -> Sides {
        self.facts().compass
    }

    /// The point of the compass after this one, if it is one.
    pub fn next(self, dir: Dir) -> Option<Dir> {
        let mut round = self.compass().iter().chain(self.compass().iter().take(1));
        round.find(|&other| other == dir).and_then(|_| round.next())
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

    /// How many columns apart two neighbours in a row are.
    #[inline]
    pub fn pitch(self) -> i64 {
        self.facts().pitch
    }

    #[inline]
    pub fn offset(self, dir: Dir) -> Cell {
        self.lookups().offsets[dir as usize]
    }

    /// The direction of which an offset is a multiple.
    pub fn along(self, offset: Cell) -> Option<Dir> {
        let signs = |cell: Cell| [cell.floor, cell.row, cell.col].map(i64::signum);
        let is_along = |&dir: &Dir| {
            let unit = self.offset(dir);
            signs(unit) == signs(offset) && unit.row * offset.col == unit.col * offset.row
        };
        self.compass().union(self.directions()).iter().find(is_along)
    }

    /// The fewest steps on an empty board whose edges are not joined. Saturates.
    #[inline]
    pub fn distance(self, a: Cell, b: Cell) -> u64 {
        let rows = a.row.abs_diff(b.row);
        let cols = a.col.abs_diff(b.col);
        let on_a_floor = match self.pattern {
            Pattern::Square => rows.saturating_add(cols),
            Pattern::Diagonal => rows.max(cols),
            Pattern::Hex => rows.saturating_add(cols.saturating_sub(rows).div_ceil(2)),
        };
        on_a_floor.saturating_add(a.floor.abs_diff(b.floor))
    }

    /// The angle of a whole revolution.
    #[inline]
    pub fn full_angle(self) -> Angle {
        self.facts().rotations.len() as Angle
    }

    /// The least angle that is a multiple of two periods.
    pub fn common_period(self, a: Angle, b: Angle) -> Angle {
        let full = self.full_angle();
        (1..full)
            .find(|angle| angle % a == 0 && angle % b == 0)
            .unwrap_or(full)
    }

    #[inline]
    pub fn angle(self, turn: Turn) -> Angle {
        self.turns().take_while(|&other| other != turn).count() as Angle
    }

    /// `angle` is at most a whole revolution.
    #[inline]
    pub fn rotated(self, dir: Dir, angle: Angle) -> Dir {
        let rotation = self.facts().rotations.get(usize::from(angle));
        rotation.map_or(dir, |(_, rotated)| rotated[dir as usize])
    }

    /// The direction that `rotated` takes to this one.
    #[inline]
    pub fn unrotated(self, dir: Dir, angle: Angle) -> Dir {
        if angle == 0 { dir } else { self.rotated(dir, self.full_angle() - angle) }
    }

    pub fn rotated_sides(self, sides: Sides, angle: Angle) -> Sides {
        sides.iter().map(|side| self.rotated(side, angle)).collect()
    }

    pub fn rotated_turns(self, turns: TurnList, angle: Angle) -> TurnList {
        turns.map_headings(|heading| self.rotated(heading, angle))
    }

    #[inline(always)]
    pub fn turned(self, dir: Dir, turn: Turn) -> Dir {
        self.lookups().turned[turn as usize][dir as usize]
    }

    #[inline]
    pub fn opposite(self, dir: Dir) -> Dir {
        self.turned(dir, Turn::B)
    }

    /// `None` if no turn leads from one to the other, as from a diagonal to a side.
    #[inline]
    pub fn turn_between(self, from: Dir, to: Dir) -> Option<Turn> {
        self.lookups().between[from as usize][to as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_facts_of_a_lattice_agree_with_each_other() {
        for pattern in [Pattern::Square, Pattern::Diagonal, Pattern::Hex] {
            let lattice = Lattice { pattern, has_floors: true };
            let origin = Cell::default();
            for dir in lattice.compass().union(lattice.directions()).iter() {
                let offset = lattice.offset(dir);
                assert_eq!(offset + lattice.offset(lattice.opposite(dir)), origin);
                assert_eq!(lattice.along(offset + offset + offset), Some(dir));
                assert_eq!(lattice.distance(origin, offset) == 1, lattice.directions().has(dir));
                for angle in 0..lattice.full_angle() {
                    let once_more = lattice.rotated(lattice.rotated(dir, angle), 1);
                    assert_eq!(lattice.rotated(dir, angle + 1), once_more);
                }
                for turn in lattice.turns().filter(|_| !dir.is_vertical()) {
                    let turned = lattice.turned(dir, turn);
                    assert_eq!(lattice.turn_between(dir, turned), Some(turn));
                    assert_eq!(lattice.unrotated(turned, lattice.angle(turn)), dir);
                    assert_eq!(lattice.every_turn().allows(dir, turn), lattice.headings().has(dir));
                }
            }
            assert_eq!(lattice.rotated_turns(lattice.every_turn(), 1), lattice.every_turn());
        }
    }

    #[test]
    fn on_a_square_board_right_is_clockwise_and_a_knight_goes_along_nothing() {
        let square = Lattice::SQUARE;
        assert_eq!(square.turned(Dir::N, Turn::R), Dir::E);
        assert_eq!(square.offset(Dir::E), Cell::new(0, 1));
        assert_eq!(square.turn_between(Dir::NE, Dir::E), None);
        assert_eq!([Cell::new(1, 2), Cell::default()].map(|by| square.along(by)), [None, None]);
    }
}
