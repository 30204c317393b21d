//! The shape of a board's cells: which directions there are, where each leads, and how they turn.
//! Rules are typed for a lattice before any board is known.

use super::cell::Cell;
use super::direction::{Dir, Sides, Turn};
use super::turn_list::TurnList;
use crate::base::diagnostic::either;

/// The geometry of an endless board: how its cells meet, and whether it has floors.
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
struct PatternFacts {
    /// The ways that a step may go within a floor.
    headings: Sides,
    /// The domain `compass`.
    compass: Sides,
    /// How many columns apart two neighbours in a row are.
    pitch: i64,
    /// One rotation for each angle, from 0 up.
    rotations: &'static [Rotation],
    /// The turn list that forbids nothing.
    every_turn: TurnList,
}

/// A rotation by one angle.
#[derive(Clone, Copy)]
struct Rotation {
    /// The turn that goes through this angle.
    turn: Turn,
    /// What it makes of each of `Dir::ALL`.
    image: [Dir; Dir::ALL.len()],
}

/// The turns of a square board.
const QUARTERS: [Turn; 4] = [Turn::F, Turn::L, Turn::R, Turn::B];

const SQUARE: PatternFacts = {
    use Dir::*;
    PatternFacts {
        headings: Sides::of(&[N, E, S, W]),
        compass: Sides::of(&Dir::HEADINGS),
        pitch: 1,
        rotations: &[
            Rotation { turn: Turn::F, image: [N, NE, E, SE, S, SW, W, NW, U, D] },
            Rotation { turn: Turn::R, image: [E, SE, S, SW, W, NW, N, NE, U, D] },
            Rotation { turn: Turn::B, image: [S, SW, W, NW, N, NE, E, SE, U, D] },
            Rotation { turn: Turn::L, image: [W, NW, N, NE, E, SE, S, SW, U, D] },
        ],
        every_turn: TurnList::of(&[N, E, S, W], &QUARTERS),
    }
};

const DIAGONAL: PatternFacts = PatternFacts {
    headings: SQUARE.compass,
    every_turn: TurnList::of(&Dir::HEADINGS, &QUARTERS).with_eighths(),
    ..SQUARE
};

const HEX: PatternFacts = {
    use Dir::*;
    let sides = [NE, E, SE, SW, W, NW];
    PatternFacts {
        headings: Sides::of(&sides),
        compass: Sides::of(&sides),
        pitch: 2,
        rotations: &[
            Rotation { turn: Turn::F, image: [N, NE, E, SE, S, SW, W, NW, U, D] },
            Rotation { turn: Turn::R, image: [N, E, SE, SW, S, W, NW, NE, U, D] },
            Rotation { turn: Turn::RR, image: [N, SE, SW, W, S, NW, NE, E, U, D] },
            Rotation { turn: Turn::B, image: [N, SW, W, NW, S, NE, E, SE, U, D] },
            Rotation { turn: Turn::LL, image: [N, W, NW, NE, S, E, SE, SW, U, D] },
            Rotation { turn: Turn::L, image: [N, NW, NE, E, S, SE, SW, W, U, D] },
        ],
        every_turn: TurnList::of(&sides, &Turn::ALL),
    }
};

/// The facts and what follows from them, worked out beforehand since every step asks for it.
struct PatternTables {
    facts: PatternFacts,
    /// Where each turn takes each direction.
    turned: [[Dir; Dir::ALL.len()]; Turn::ALL.len()],
    /// For each heading, and last for none, what a turn list must have for a step in each direction.
    demands: [[TurnList; Dir::ALL.len()]; Dir::ALL.len() + 1],
    /// How far a step in each direction goes.
    offsets: [Cell; Dir::ALL.len()],
}

impl PatternTables {
    /// Runs at compile time, where `for` loops are not allowed.
    const fn of(facts: PatternFacts) -> PatternTables {
        let PatternFacts { pitch, rotations, .. } = facts;
        // These give the sign of a step in each of `Dir::ALL`.
        const ROWS: [i64; 10] = [-1, -1, 0, 1, 1, 1, 0, -1, 0, 0];
        const COLS: [i64; 10] = [0, 1, 1, 1, 0, -1, -1, -1, 0, 0];
        const FLOORS: [i64; 10] = [0, 0, 0, 0, 0, 0, 0, 0, 1, -1];
        let mut tables = PatternTables {
            facts,
            turned: [Dir::ALL; Turn::ALL.len()],
            demands: [[TurnList::NONE; Dir::ALL.len()]; Dir::ALL.len() + 1],
            offsets: [Cell::new(0, 0); Dir::ALL.len()],
        };
        let mut dir = 0;
        while dir < Dir::ALL.len() {
            let col = if ROWS[dir] == 0 { COLS[dir] * pitch } else { COLS[dir] };
            tables.offsets[dir] = Cell::new(ROWS[dir], col).on_floor(FLOORS[dir]);
            // A piece may step up or down whatever its heading, and none heads that way itself.
            let is_heading = dir < Dir::HEADINGS.len();
            if is_heading {
                let (within_floor, _) = tables.demands[dir].split_at_mut(Dir::HEADINGS.len());
                within_floor.copy_from_slice(&[TurnList::UNMET; Dir::HEADINGS.len()]);
            }
            // Where several angles give one direction, the least must stand, so it comes last.
            let mut angle = rotations.len();
            while angle > 0 {
                angle -= 1;
                let Rotation { turn, image } = rotations[angle];
                tables.turned[turn as usize][dir] = image[dir];
                if is_heading {
                    tables.demands[dir][image[dir] as usize] =
                        TurnList::NONE.with(Dir::ALL[dir], turn);
                }
            }
            dir += 1;
        }
        // No rotation moves up or down, but to turn back swaps them.
        tables.turned[Turn::B as usize][Dir::U as usize] = Dir::D;
        tables.turned[Turn::B as usize][Dir::D as usize] = Dir::U;
        tables
    }
}

impl Lattice {
    pub const SQUARE: Lattice = Lattice { pattern: Pattern::Square, has_floors: false };

    #[inline(always)]
    fn facts(self) -> &'static PatternFacts {
        &self.tables().facts
    }

    #[inline(always)]
    fn tables(self) -> &'static PatternTables {
        match self.pattern {
            Pattern::Square => const { &PatternTables::of(SQUARE) },
            Pattern::Diagonal => const { &PatternTables::of(DIAGONAL) },
            Pattern::Hex => const { &PatternTables::of(HEX) },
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

    /// The directions as a message lists them: "N, E, S or W".
    pub fn directions_in_words(self) -> String {
        either(self.directions().iter().map(|dir| dir.to_string()))
    }

    /// The directions that stay on a floor.
    #[inline]
    pub fn headings(self) -> Sides {
        self.facts().headings
    }

    /// The domain `compass`, which on a square board has the diagonals too.
    pub fn compass(self) -> Sides {
        self.facts().compass
    }

    /// The point of the compass after this one, if it is one.
    pub fn next(self, dir: Dir) -> Option<Dir> {
        let points = self.compass().iter();
        // The first point comes again after the last.
        let mut round = points.clone().chain(points.take(1));
        round.find(|&other| other == dir)?;
        round.next()
    }

    /// The turns that this lattice has, in the order of their angles.
    pub fn turns(self) -> impl Iterator<Item = Turn> + Clone {
        self.facts().rotations.iter().map(|rotation| rotation.turn)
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

    /// How far a step in this direction goes.
    #[inline]
    pub fn offset(self, dir: Dir) -> Cell {
        self.tables().offsets[dir as usize]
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
            // A step to another row also covers one column, and a step along a row covers two.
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

    /// The angle that a turn goes through.
    #[inline]
    pub fn angle(self, turn: Turn) -> Angle {
        self.turns().take_while(|&other| other != turn).count() as Angle
    }

    /// A direction after a clockwise rotation by `angle`, which is at most a whole revolution.
    #[inline]
    pub fn rotated(self, dir: Dir, angle: Angle) -> Dir {
        let rotation = self.facts().rotations.get(usize::from(angle));
        rotation.map_or(dir, |rotation| rotation.image[dir as usize])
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

    /// The heading after a turn.
    #[inline(always)]
    pub fn turned(self, dir: Dir, turn: Turn) -> Dir {
        self.tables().turned[turn as usize][dir as usize]
    }

    #[inline]
    pub fn opposite(self, dir: Dir) -> Dir {
        self.turned(dir, Turn::B)
    }

    /// What a turn list must have, to let a piece with this heading leave in this direction.
    #[inline(always)]
    pub fn demand(self, heading: Option<Dir>, dir: Dir) -> TurnList {
        let row = match heading {
            Some(heading) => heading as usize,
            None => Dir::ALL.len(),
        };
        self.tables().demands[row][dir as usize]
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
                if dir.is_vertical() {
                    continue;
                }
                for turn in lattice.turns() {
                    let turned = lattice.turned(dir, turn);
                    assert_eq!(lattice.demand(Some(dir), turned), TurnList::NONE.with(dir, turn));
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
        assert_eq!(square.demand(Some(Dir::NE), Dir::E), TurnList::UNMET);
        assert_eq!(square.along(Cell::new(1, 2)), None);
        assert_eq!(square.along(Cell::default()), None);
    }
}
