//! Sliding tiles on a board of 2 x 5: many pieces, and a hashed seen set.

use foldhash::HashSet;

use crate::{Workload, neighbour, source};

const SIZE: (usize, usize) = (2, 5);
const SOLVED: [u8; 10] = *b"123456789.";

pub struct Tiles(pub [u8; 10]);

/// Four bits a cell, and where the gap is.
type State = (u64, usize);

fn packed(cells: [u8; 10]) -> State {
    let digit = |cell: &u8| cell.saturating_sub(b'0');
    let bits = cells.iter().rev().fold(0, |bits, cell| bits << 4 | u64::from(digit(cell)));
    (bits, cells.iter().position(|&cell| cell == b'.').unwrap())
}

fn successors((bits, gap): State) -> impl Iterator<Item = State> {
    (0..4).filter_map(move |dir| neighbour(gap, dir, SIZE)).map(move |from| {
        let tile = bits >> (4 * from) & 15;
        (bits ^ tile << (4 * from) ^ tile << (4 * gap), from)
    })
}

impl Workload for Tiles {
    fn source(&self) -> String {
        source(include_str!("../../examples/sliding-tiles.maze"), &self.0, SIZE.1, "")
    }

    fn by_hand(&self) -> Option<u64> {
        let (start, goal) = (packed(self.0), packed(SOLVED));
        let (mut seen, mut layer, mut cost) = (HashSet::from_iter([start.0]), vec![start], 0);
        while !layer.contains(&goal) {
            layer = layer
                .into_iter()
                .flat_map(successors)
                .filter(|(bits, _)| seen.insert(*bits))
                .collect();
            cost += 1;
            layer.first()?;
        }
        Some(cost)
    }

    fn by_pathfinding(&self) -> Option<u64> {
        let goal = packed(SOLVED);
        let route = pathfinding::prelude::bfs(
            &packed(self.0),
            |&state| successors(state),
            |&state| state == goal,
        )?;
        Some(route.len() as u64 - 1)
    }
}
