//! Random boards of every shape, with doors, turn lists and rotation, against a BFS that shares no
//! code with ours.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use fastrand::Rng;

use super::generators::shapes::{Pattern, Shape, Size};
use super::*;
use crate::solve::Storage;

/// How many kinds of tile a maze has. Each is drawn as one digit.
const TILE_KINDS: usize = 8;

/// A way out of a cell, and how far it leads along each axis.
#[derive(Clone, Copy)]
struct Side {
    name: &'static str,
    up: i32,
    south: i32,
    east: i32,
}

impl Side {
    const fn flat(name: &'static str, south: i32, east: i32) -> Side {
        Side { name, up: 0, south, east }
    }

    fn is_opposite(self, other: Side) -> bool {
        self.up == -other.up && self.south == -other.south && self.east == -other.east
    }
}

const N: Side = Side::flat("N", -1, 0);
const NE: Side = Side::flat("NE", -1, 1);
const E: Side = Side::flat("E", 0, 1);
const SE: Side = Side::flat("SE", 1, 1);
const S: Side = Side::flat("S", 1, 0);
const SW: Side = Side::flat("SW", 1, -1);
const W: Side = Side::flat("W", 0, -1);
const NW: Side = Side::flat("NW", -1, -1);
// The hexagons of a row are two columns apart.
const HEX_E: Side = Side::flat("E", 0, 2);
const HEX_W: Side = Side::flat("W", 0, -2);
const U: Side = Side { name: "U", up: 1, south: 0, east: 0 };
const D: Side = Side { name: "D", up: -1, south: 0, east: 0 };

/// The headings, clockwise, and then any other sides.
fn sides_of(shape: Shape) -> Vec<Side> {
    let mut sides = match shape.pattern {
        Pattern::Diagonal => vec![N, NE, E, SE, S, SW, W, NW],
        Pattern::Hex => vec![NE, HEX_E, SE, SW, HEX_W, NW],
        Pattern::Square | Pattern::None => vec![N, E, S, W],
    };
    if shape.has_floors {
        sides.extend([U, D]);
    }
    sides
}

/// The name of the turn by each number of headings. An eighth has none.
fn turn_names(shape: Shape) -> &'static [&'static str] {
    match shape.pattern {
        Pattern::Diagonal => &["F", "", "R", "", "B", "", "L", ""],
        Pattern::Hex => &["F", "R", "RR", "B", "LL", "L"],
        Pattern::Square | Pattern::None => &["F", "R", "B", "L"],
    }
}

/// Some boards are a single row or column, and some have many cells.
fn random_size(rng: &mut Rng, shape: Shape) -> Size {
    let (rows, cols) = match rng.u8(..7) {
        0 => (1, rng.usize(1..40)),
        1 => (rng.usize(1..40), 1),
        2 => (rng.usize(20..50), rng.usize(20..50)),
        _ => (rng.usize(2..20), rng.usize(2..20)),
    };
    let floor_counts = if rows * cols < 50 { 1..12 } else { 1..4 };
    let floors = if shape.has_floors { rng.usize(floor_counts) } else { 1 };
    Size { floors, rows, cols }
}

/// Doors and turns are indexed like `Maze::sides`.
struct TileKind {
    doors: Vec<bool>,
    /// By heading, and then by how many sides further clockwise the piece leaves.
    turns: Option<Vec<Vec<bool>>>,
    /// Whether the move `press` rotates it.
    spins: bool,
}

impl TileKind {
    /// One door in `door_odds` is shut, and one turn in `turn_odds` is forbidden. If `turn_odds`
    /// is zero, the tile has no turn lists.
    fn random(rng: &mut Rng, shape: Shape, door_odds: u8, turn_odds: u8) -> TileKind {
        let doors = sides_of(shape).iter().map(|_| rng.u8(..door_odds) > 0).collect();
        let names = turn_names(shape);
        let turns = if turn_odds > 0 && rng.u8(..8) > 0 {
            let mut is_allowed = |name: &str| !name.is_empty() && rng.u8(..turn_odds) > 0;
            let list = |_heading| names.iter().map(|name| is_allowed(name)).collect();
            Some((0..names.len()).map(list).collect())
        } else {
            None
        };
        TileKind { doors, turns, spins: rng.u8(..4) > 0 }
    }
}

/// A state of the naive search.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    cell: usize,
    /// An index into `Maze::sides`. There is none before the first step along a floor.
    heading: Option<usize>,
    /// By how many headings the spinning tiles have turned.
    angle: usize,
}

/// One piece must walk from a start to a goal.
struct Maze {
    shape: Shape,
    size: Size,
    sides: Vec<Side>,
    kinds: Vec<TileKind>,
    /// An index into `kinds` for each cell, in reading order.
    cells: Vec<usize>,
    start: usize,
    goal: usize,
}

/// The names for which `is_included` holds, as a program lists them.
fn listed(names: &[&str], is_included: &[bool]) -> String {
    let included: Vec<&str> = (0..is_included.len())
        .filter(|&index| is_included[index])
        .map(|index| names[index])
        .collect();
    if included.is_empty() { "none".into() } else { included.join(" ") }
}

/// A coordinate on an axis of this length, or `None` if it is off the board.
fn on_axis(coordinate: i32, length: i32, wraps: bool) -> Option<i32> {
    let coordinate = if wraps { coordinate.rem_euclid(length) } else { coordinate };
    (0..length).contains(&coordinate).then_some(coordinate)
}

impl Maze {
    fn random(rng: &mut Rng, shape: Shape) -> Maze {
        let size = random_size(rng, shape);
        let door_odds = rng.u8(3..12);
        let turn_odds = [2, 4, 0][rng.usize(..3)];
        let kinds = (0..TILE_KINDS)
            .map(|_| TileKind::random(rng, shape, door_odds, turn_odds))
            .collect();
        let cells = (0..size.area()).map(|_| rng.usize(..TILE_KINDS)).collect();
        let start = rng.usize(..size.area());
        let goal = rng.usize(..size.area());
        Maze { shape, size, sides: sides_of(shape), kinds, cells, start, goal }
    }

    /// The maze as a program.
    fn text(&self) -> String {
        let side_names: Vec<&str> = self.sides.iter().map(|side| side.name).collect();
        let mut text = format!("{}\ntile '#' is spins\n", self.shape.declaration());
        for (number, kind) in self.kinds.iter().enumerate() {
            text += &format!("tile '{number}' doors {}\n", listed(&side_names, &kind.doors));
            if let Some(turns) = &kind.turns {
                let mut lists = Vec::new();
                for (heading, allowed) in side_names.iter().zip(turns) {
                    lists.push(format!("{heading}: {}", listed(turn_names(self.shape), allowed)));
                }
                text += &format!("tile '{number}' turns {}\n", lists.join(", "));
            }
            if kind.spins {
                text += &format!("tile '{number}' is spins\n");
            }
        }
        let symbols: Vec<char> =
            self.cells.iter().map(|&kind| (b'0' + kind as u8).into()).collect();
        let grid = self.shape.picture(self.size, &symbols);
        let start = self.shape.cell(self.size, self.start);
        let goal = self.shape.cell(self.size, self.goal);
        text += "piece p\nmove walk(d: dir) { step p d }\nmove press { rotate spins clockwise }\n";
        text + &format!("grid {grid}\nstart {start}\ngoal {goal}\n")
    }

    /// How many of the sides are headings.
    fn headings(&self) -> usize {
        turn_names(self.shape).len()
    }

    fn neighbour(&self, cell: usize, side: Side) -> Option<usize> {
        let rows = self.size.rows as i32;
        let cols = self.size.cols as i32;
        let cell = cell as i32;
        let floor = cell / cols / rows;
        let row = cell / cols % rows;
        let col = cell % cols;
        let next_col = match self.shape.pattern {
            Pattern::Hex => (2 * col + row % 2 + side.east).div_euclid(2),
            _ => col + side.east,
        };
        let floor = on_axis(floor + side.up, self.size.floors as i32, false)?;
        let row = on_axis(row + side.south, rows, self.shape.wraps_down)?;
        let col = on_axis(next_col, cols, self.shape.wraps_across)?;
        Some(((floor * rows + row) * cols + col) as usize)
    }

    /// Where a step through one of the sides leads, if it is allowed.
    fn step(&self, from: Position, side: usize) -> Option<Position> {
        let headings = self.headings();
        // The side of a tile, as it was declared, that now faces this way.
        let unturned = |kind: &TileKind, side: usize| {
            if kind.spins && side < headings {
                (side + headings - from.angle) % headings
            } else {
                side
            }
        };
        let back = self
            .sides
            .iter()
            .position(|other| other.is_opposite(self.sides[side]))?;
        let cell = self.neighbour(from.cell, self.sides[side])?;
        let here = &self.kinds[self.cells[from.cell]];
        let there = &self.kinds[self.cells[cell]];
        if !here.doors[unturned(here, side)] || !there.doors[unturned(there, back)] {
            return None;
        }
        // A step up or down is no turn, and keeps the heading.
        if side >= headings {
            return Some(Position { cell, ..from });
        }
        if let Some(heading) = from.heading
            && let Some(turns) = &here.turns
            && !turns[unturned(here, heading)][(side + headings - heading) % headings]
        {
            return None;
        }
        Some(Position { cell, heading: Some(side), ..from })
    }

    /// Each legal move in order, and where it leads. A walk has its side's name, and a press none.
    fn successors(&self, from: Position) -> Vec<(Option<&'static str>, Position)> {
        let mut successors = Vec::new();
        for (index, side) in self.sides.iter().enumerate() {
            if let Some(next) = self.step(from, index) {
                successors.push((Some(side.name), next));
            }
        }
        // With diagonals, a rotation is still a quarter turn.
        let rotation = if self.shape.pattern == Pattern::Diagonal { 2 } else { 1 };
        let angle = (from.angle + rotation) % self.headings();
        successors.push((None, Position { angle, ..from }));
        successors
    }

    /// With moves tried in order, the first way found to a state is the first of its shortest.
    fn solve(&self) -> Option<Vec<String>> {
        let start = Position { cell: self.start, heading: None, angle: 0 };
        let mut queue = VecDeque::from([start]);
        let mut came_from = HashMap::from([(start, None)]);
        let mut position = loop {
            let position = queue.pop_front()?;
            if position.cell == self.goal {
                break position;
            }
            for (side, next) in self.successors(position) {
                if let Entry::Vacant(entry) = came_from.entry(next) {
                    entry.insert(Some((position, side)));
                    queue.push_back(next);
                }
            }
        };

        let mut moves = Vec::new();
        while let Some((before, side)) = came_from[&position] {
            moves.push(match side {
                Some(side) => format!("walk({side})"),
                None => "press".into(),
            });
            position = before;
        }
        moves.reverse();
        Some(moves)
    }
}

#[test]
fn both_storages_agree_with_a_naive_search_on_the_exact_moves() {
    for (shape, number) in Shape::with_cells().into_iter().zip(0..) {
        let rounds = cases(14);
        let mut solved = 0;
        let mut on_planes = 0;
        for seed in rounds.clone().map(|round| round * 100 + number) {
            let maze = Maze::random(&mut Rng::with_seed(seed), shape);
            let text = maze.text();
            let wanted = maze.solve();
            let tested = with_level(seed, &text, |level| {
                for thresholds in [PLAIN, KERNEL, PLANES] {
                    let Answer { outcome, stats, .. } =
                        run(&world_of(level), thresholds, Request::ROUTE);
                    assert_eq!(outcome.route().map(texts), wanted, "{thresholds:?}");
                    assert_eq!(outcome.cost(), wanted.as_ref().map(|moves| moves.len() as u64));
                    on_planes += u64::from(matches!(stats.storage, Storage::Planes { .. }));
                }
            });
            assert!(tested.is_some(), "seed {seed} has an error:\n{text}");
            solved += u64::from(wanted.is_some());
        }
        let board = shape.declaration();
        assert_eq!(on_planes, rounds.end, "not all were on planes with {board}");
        assert_coverage(solved * 2 >= rounds.end, &format!("{solved} solved with {board}"));
    }
}
