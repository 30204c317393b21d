//! Random boards of doors, turn lists and rotation, against a BFS that shares no code with ours.

use std::collections::{HashMap, VecDeque};

use fastrand::Rng;

use super::*;
use crate::solve::Storage;

const SIDES: [&str; 4] = ["N", "E", "S", "W"];
const STEPS: [(i32, i32); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
/// By clockwise quarters.
const TURNS: [&str; 4] = ["F", "R", "B", "L"];

struct Kind {
    doors: [bool; 4],
    /// By heading, and then by turn.
    turns: [[bool; 4]; 4],
    spins: bool,
}

struct Maze {
    kinds: Vec<Kind>,
    cells: Vec<Vec<usize>>,
    start: (i32, i32),
    goal: (i32, i32),
}

impl Maze {
    fn random(rng: &mut Rng) -> Maze {
        let (rows, cols) = match rng.u8(..6) {
            0 => (1, rng.i32(1..40)),
            1 => (rng.i32(1..40), 1),
            2 => (rng.i32(30..70), rng.i32(30..70)),
            _ => (rng.i32(2..20), rng.i32(2..20)),
        };
        let (door_odds, turn_odds) = (rng.u8(3..12), [2, 4, 255][rng.usize(..3)]);
        let kind = |_| Kind {
            doors: [(); 4].map(|()| rng.u8(..door_odds) > 0),
            turns: [(); 4].map(|()| [(); 4].map(|()| turn_odds == 255 || rng.u8(..turn_odds) > 0)),
            spins: rng.u8(..4) > 0,
        };
        let kinds: Vec<Kind> = (0..8).map(kind).collect();
        let cells =
            (0..rows).map(|_| (0..cols).map(|_| rng.usize(..kinds.len())).collect()).collect();
        let [start, goal] = [(); 2].map(|()| (rng.i32(0..rows), rng.i32(0..cols)));
        Maze { kinds, cells, start, goal }
    }

    fn text(&self) -> String {
        let some = |names: [&str; 4], has: [bool; 4]| {
            let names: Vec<&str> = (0..4).filter(|&i| has[i]).map(|i| names[i]).collect();
            if names.is_empty() { "none".into() } else { names.join(" ") }
        };
        let mut text = String::from("tile '#' is spins\n");
        for (number, kind) in self.kinds.iter().enumerate() {
            let lists: Vec<String> =
                (0..4).map(|i| format!("{}: {}", SIDES[i], some(TURNS, kind.turns[i]))).collect();
            let tag = if kind.spins { "is spins" } else { "" };
            text += &format!(
                "tile '{number}' {{ doors {}; turns {}; {tag} }}\n",
                some(SIDES, kind.doors),
                lists.join(", ")
            );
        }
        let rows: String = self
            .cells
            .iter()
            .map(|row| row.iter().map(usize::to_string).collect::<String>() + "\n")
            .collect();
        let [start, goal] =
            [self.start, self.goal].map(|(row, col)| format!("({}, {})", row + 1, col + 1));
        text + "piece p\nmove walk(d: dir) { step p d }\nmove press { rotate spins clockwise }\n"
            + &format!("grid \"\"\"\n{rows}\"\"\"\nstart {start}\ngoal {goal}\n")
    }

    /// With moves tried in order, the first way found to a state is the first of its shortest.
    fn solve(&self) -> Option<Vec<String>> {
        let kind = |(row, col): (i32, i32)| {
            Some(&self.kinds[*self.cells.get(row as usize)?.get(col as usize)?])
        };
        let start = (self.start, None::<usize>, 0);
        let (mut queue, mut came) = (VecDeque::from([start]), HashMap::from([(start, None)]));
        while let Some(state @ (cell, heading, angle)) = queue.pop_front() {
            if cell == self.goal {
                let steps = std::iter::successors(came[&state].as_ref(), |(before, _)| {
                    came[before].as_ref()
                });
                return Some(
                    steps
                        .map(|(_, text): &(_, String)| text.clone())
                        .collect::<Vec<_>>()
                        .into_iter()
                        .rev()
                        .collect(),
                );
            }
            let unturned =
                |kind: &Kind, side: usize| (side + 4 - if kind.spins { angle } else { 0 }) % 4;
            let walks = (0..4).filter_map(|side| {
                let to = (cell.0 + STEPS[side].0, cell.1 + STEPS[side].1);
                let (here, there) = (kind(cell)?, kind(to)?);
                let has_doors =
                    here.doors[unturned(here, side)] && there.doors[unturned(there, side + 2)];
                let may_turn = heading.is_none_or(|heading| {
                    here.turns[unturned(here, heading)][(side + 4 - heading) % 4]
                });
                (has_doors && may_turn)
                    .then(|| ((to, Some(side), angle), format!("walk({})", SIDES[side])))
            });
            for (next, text) in walks.chain([((cell, heading, (angle + 1) % 4), "press".into())]) {
                came.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some((state, text))
                });
            }
        }
        None
    }
}

#[test]
fn both_storages_agree_with_a_naive_search_on_the_exact_moves() {
    let (mut solved, mut on_planes) = (0, 0);
    for seed in cases(300) {
        let maze = Maze::random(&mut Rng::with_seed(seed));
        let (text, wanted) = (maze.text(), maze.solve());
        let level = level_of(&text).unwrap_or_else(|| panic!("seed {seed} has an error:\n{text}"));
        for thresholds in [PLAIN, KERNEL, PLANES] {
            let Answer { outcome, stats } = run(&World::new(&level), thresholds, Request::ROUTE);
            assert_eq!(outcome.route().map(texts), wanted, "seed {seed}, {thresholds:?}:\n{text}");
            assert_eq!(outcome.cost(), wanted.as_ref().map(|moves| moves.len() as u64));
            on_planes += usize::from(matches!(stats.storage, Storage::Planes { .. }));
        }
        solved += usize::from(wanted.is_some());
    }
    assert!(solved > 150 && on_planes >= 300, "{solved} solved, {on_planes} on planes");
}
