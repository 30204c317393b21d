//! Random boards of every shape, with doors, turn lists and rotation, against a BFS that shares no
//! code with ours.

use std::collections::{HashMap, VecDeque};

use fastrand::Rng;

use super::shapes::{Pattern, Shape, Size};
use super::*;
use crate::solve::Storage;

/// A direction's name, and its offset in floors, rows and columns.
type Side = (&'static str, [i32; 3]);

const N: Side = ("N", [0, -1, 0]);
const NE: Side = ("NE", [0, -1, 1]);
const E: Side = ("E", [0, 0, 1]);
const SE: Side = ("SE", [0, 1, 1]);
const S: Side = ("S", [0, 1, 0]);
const SW: Side = ("SW", [0, 1, -1]);
const W: Side = ("W", [0, 0, -1]);
const NW: Side = ("NW", [0, -1, -1]);
const VERTICAL: [Side; 2] = [("U", [1, 0, 0]), ("D", [-1, 0, 0])];

/// Doors and turns are indexed like `Maze::sides`.
struct Kind {
    doors: Vec<bool>,
    /// By heading, and then by how many sides further clockwise the piece leaves.
    turns: Option<Vec<Vec<bool>>>,
    spins: bool,
}

struct Maze {
    shape: Shape,
    size: Size,
    /// The headings, clockwise, and then any others.
    sides: Vec<Side>,
    /// The name of the turn by each number of headings. An eighth has none.
    turns: &'static [&'static str],
    kinds: Vec<Kind>,
    cells: Vec<usize>,
    start: usize,
    goal: usize,
}

impl Maze {
    fn random(rng: &mut Rng, shape: Shape) -> Maze {
        let (rows, cols) = match rng.u8(..7) {
            0 => (1, rng.usize(1..40)),
            1 => (rng.usize(1..40), 1),
            2 => (rng.usize(20..50), rng.usize(20..50)),
            _ => (rng.usize(2..20), rng.usize(2..20)),
        };
        let floors =
            if shape.has_floors { rng.usize(1..if rows * cols < 50 { 12 } else { 4 }) } else { 1 };
        let (mut sides, turns): (_, &[_]) = match shape.pattern {
            Pattern::Diagonal => {
                (vec![N, NE, E, SE, S, SW, W, NW], &["F", "", "R", "", "B", "", "L", ""])
            }
            Pattern::Hex => (
                vec![NE, ("E", [0, 0, 2]), SE, SW, ("W", [0, 0, -2]), NW],
                &["F", "R", "RR", "B", "LL", "L"],
            ),
            Pattern::Square | Pattern::None => (vec![N, E, S, W], &["F", "R", "B", "L"]),
        };
        sides.extend(VERTICAL.iter().filter(|_| shape.has_floors));
        let door_odds = rng.u8(3..12);
        let turn_odds = [2, 4, 0][rng.usize(..3)];
        let kind = |_| Kind {
            doors: sides.iter().map(|_| rng.u8(..door_odds) > 0).collect(),
            turns: (turn_odds > 0 && rng.u8(..8) > 0).then(|| {
                let list = |_| {
                    turns
                        .iter()
                        .map(|name| !name.is_empty() && rng.u8(..turn_odds) > 0)
                        .collect()
                };
                turns.iter().map(list).collect()
            }),
            spins: rng.u8(..4) > 0,
        };
        let (kinds, size): (Vec<Kind>, _) =
            ((0..8).map(kind).collect(), Size([floors, rows, cols]));
        let cells = (0..size.area()).map(|_| rng.usize(..kinds.len())).collect();
        let [start, goal] = [(); 2].map(|()| rng.usize(..size.area()));
        Maze { shape, size, sides, turns, kinds, cells, start, goal }
    }

    fn text(&self) -> String {
        let some = |names: &[&str], has: &[bool]| {
            let names: Vec<&str> = (0..has.len()).filter(|&i| has[i]).map(|i| names[i]).collect();
            if names.is_empty() { "none".into() } else { names.join(" ") }
        };
        let sides: Vec<&str> = self.sides.iter().map(|side| side.0).collect();
        let mut text = format!("{}\ntile '#' is spins\n", self.shape.declaration());
        for (number, kind) in self.kinds.iter().enumerate() {
            text += &format!("tile '{number}' doors {}\n", some(&sides, &kind.doors));
            if let Some(turns) = &kind.turns {
                let list =
                    |(list, side): (&Vec<bool>, _)| format!("{side}: {}", some(self.turns, list));
                let lists: Vec<String> = turns.iter().zip(&sides).map(list).collect();
                text += &format!("tile '{number}' turns {}\n", lists.join(", "));
            }
            if kind.spins {
                text += &format!("tile '{number}' is spins\n");
            }
        }
        let symbols: Vec<char> =
            self.cells.iter().map(|&kind| (b'0' + kind as u8).into()).collect();
        let grid = self.shape.picture(self.size, &symbols);
        let [start, goal] = [self.start, self.goal].map(|cell| self.shape.cell(self.size, cell));
        text + "piece p\nmove walk(d: dir) { step p d }\nmove press { rotate spins clockwise }\n"
            + &format!("grid {grid}\nstart {start}\ngoal {goal}\n")
    }

    fn neighbour(&self, cell: usize, [up, down, right]: [i32; 3]) -> Option<usize> {
        let [floors, rows, cols] = self.size.0.map(|count| count as i32);
        let cell = cell as i32;
        let floor = cell / cols / rows;
        let row = cell / cols % rows;
        let col = cell % cols;
        let col = match self.shape.pattern {
            Pattern::Hex => (2 * col + row % 2 + right).div_euclid(2),
            _ => col + right,
        };
        let along = |line: i32, count, wraps| {
            Some(if wraps { line.rem_euclid(count) } else { line })
                .filter(|line| (0..count).contains(line))
        };
        let floor = along(floor + up, floors, false)?;
        let row = along(row + down, rows, self.shape.wraps_down)?;
        Some(((floor * rows + row) * cols + along(col, cols, self.shape.wraps_across)?) as usize)
    }

    /// The cell and the heading after a step, when spinning tiles have turned by `angle` headings.
    fn step(
        &self,
        (cell, heading, angle): (usize, Option<usize>, usize),
        side: usize,
    ) -> Option<(usize, Option<usize>)> {
        let headings = self.turns.len();
        let offset = self.sides[side].1;
        let unturned = |kind: &Kind, side: usize| {
            if kind.spins && side < headings { (side + headings - angle) % headings } else { side }
        };
        let back = self
            .sides
            .iter()
            .position(|other| other.1 == offset.map(|part| -part))?;
        let to = self.neighbour(cell, offset)?;
        let [here, there] = [cell, to].map(|cell| &self.kinds[self.cells[cell]]);
        let has_doors = here.doors[unturned(here, side)] && there.doors[unturned(there, back)];
        let may_turn = side >= headings
            || heading.zip(here.turns.as_ref()).is_none_or(|(heading, turns)| {
                turns[unturned(here, heading)][(side + headings - heading) % headings]
            });
        (has_doors && may_turn).then_some((to, if side < headings { Some(side) } else { heading }))
    }

    /// With moves tried in order, the first way found to a state is the first of its shortest.
    fn solve(&self) -> Option<Vec<String>> {
        let least_turn = if self.shape.pattern == Pattern::Diagonal { 2 } else { 1 };
        let start = (self.start, None, 0);
        let mut queue = VecDeque::from([start]);
        let mut came = HashMap::from([(start, None)]);
        while let Some(state @ (cell, heading, angle)) = queue.pop_front() {
            if cell == self.goal {
                let steps = std::iter::successors(came[&state], |(before, _)| came[before]);
                let text = |(_, side): (_, Option<&str>)| {
                    side.map_or("press".into(), |side| format!("walk({side})"))
                };
                return Some(steps.map(text).collect::<Vec<_>>().into_iter().rev().collect());
            }
            let walks = (0..self.sides.len()).filter_map(|side| {
                let (to, heading) = self.step(state, side)?;
                Some(((to, heading, angle), Some(self.sides[side].0)))
            });
            let pressed = (cell, heading, (angle + least_turn) % self.turns.len());
            for (next, side) in walks.chain([(pressed, None)]) {
                came.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some((state, side))
                });
            }
        }
        None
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
                    let Answer { outcome, stats } =
                        run(&World::new(level), thresholds, Request::ROUTE);
                    assert_eq!(outcome.route().map(texts), wanted, "{thresholds:?}");
                    assert_eq!(outcome.cost(), wanted.as_ref().map(|moves| moves.len() as u64));
                    on_planes += u64::from(matches!(stats.storage, Storage::Planes { .. }));
                }
            });
            assert!(tested.is_some(), "seed {seed} has an error:\n{text}");
            solved += u64::from(wanted.is_some());
        }
        assert!(
            solved * 2 >= rounds.end && on_planes == rounds.end,
            "{solved} solved and {on_planes} on planes with {}",
            shape.declaration()
        );
    }
}
