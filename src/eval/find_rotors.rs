//! Finds a level's rotors from the statements that turn tiles, which completes its `World`.

use foldhash::HashMap;

use super::machine::Machine;
use super::rotors::{Map, Rotors, has_tile, names_tiles};
use super::world::World;
use crate::model::{Angle, Level, Part, Scalar, State};

impl<'l> World<'l> {
    pub fn new(level: &'l Level) -> Self {
        let mut world = Self::without_rotation(level);
        world.rotors = find(&mut Machine::new(&world), &world.start());
        world
    }
}

fn find(machine: &mut Machine, start: &State) -> Rotors {
    let level = machine.level;
    let (mut turns_all, mut targets) = (false, Vec::new());
    level.walk(&mut |node| {
        if node.writes(Part::Angles) {
            turns_all |= node.effects().cells.is_none();
            targets.extend(node.effects().cells);
        }
    });
    if !turns_all && targets.is_empty() {
        return Rotors::default();
    }
    let board = &level.board;
    let periods: Vec<Angle> = board.tiles.iter().map(|tile| board.period(tile)).collect();
    let mut classes = Classes { turns_all, ..Classes::default() };
    if targets.iter().all(|target| names_tiles(target)) {
        let map = (board.tiles.iter().zip(&periods))
            .map(|(tile, &period)| {
                classes.rotor(
                    period,
                    targets.iter().map(|target| has_tile(board, target, tile)).collect(),
                )
            })
            .collect();
        return Rotors { periods: classes.periods, map: Map::ByTile(map) };
    }
    let fixed: Option<Vec<_>> = (targets.iter())
        .map(|target| {
            level.rules.is_fixed(target).then(|| machine.cells(target, start).ok()).flatten()
        })
        .collect();
    let rotor = |(index, cell)| match (&fixed, periods[board.map.get(index)]) {
        (Some(sets), period) => {
            classes.rotor(period, sets.iter().map(|set| set.contains(Scalar::Cell(cell))).collect())
        }
        (None, period) => (period > 1).then(|| classes.add(period)),
    };
    let map = board.topology.cells().enumerate().map(rotor).collect();
    Rotors { periods: classes.periods, map: Map::ByCell(map) }
}

/// Gives one rotor to all cells that are in the same targets.
#[derive(Default)]
struct Classes {
    turns_all: bool,
    by_membership: HashMap<Vec<bool>, u32>,
    periods: Vec<Angle>,
}

impl Classes {
    fn rotor(&mut self, period: Angle, membership: Vec<bool>) -> Option<u32> {
        if period == 1 || !(self.turns_all || membership.contains(&true)) {
            return None;
        }
        let rotor =
            self.by_membership.get(&membership).copied().unwrap_or_else(|| self.add(period));
        self.by_membership.insert(membership, rotor);
        self.periods[rotor as usize] = period.max(self.periods[rotor as usize]);
        Some(rotor)
    }

    fn add(&mut self, period: Angle) -> u32 {
        self.periods.push(period);
        self.periods.len() as u32 - 1
    }
}
