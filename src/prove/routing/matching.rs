//! The cheapest way to give each token a target of its own, by the Hungarian method.

use super::distances::{Distances, FAR, TokenStance};
use super::position::CoursePosition;

/// Stands for no row, or no column.
const NONE: usize = usize::MAX;

/// A matching of least cost, which is mended when a few tokens move.
///
/// Its rows are the tokens, and then as many more, which cost nothing, as there are spare targets.
/// Its columns are the targets.
#[derive(Default)]
pub struct Matching {
    /// By token.
    stances: Vec<TokenStance>,
    /// By column.
    rows: Vec<usize>,
    /// By column: its dual variable. A row's follows from the column that it has.
    prices: Vec<i32>,
    /// The rest is scratch space, by column.
    slack: Vec<i32>,
    previous: Vec<usize>,
    open: Vec<usize>,
    freed: Vec<usize>,
}

impl Matching {
    /// Matches the tokens of a position afresh. Returns false if they cannot all have a target.
    pub fn solve(
        &mut self,
        position: &CoursePosition,
        distances: &Distances,
        targets: usize,
    ) -> bool {
        let stance_of = |&atom| distances.stance(atom, position.driver);
        self.stances.clear();
        self.stances.extend(position.tokens.iter().map(stance_of));
        self.rows.clear();
        self.rows.resize(targets, NONE);
        self.prices.clear();
        self.prices.resize(targets, 0);
        (0..targets).all(|row| self.add(row, distances))
    }

    /// Like `solve`, given the matching of a position that differs little.
    pub fn mend(
        &mut self,
        other: &Matching,
        position: &CoursePosition,
        distances: &Distances,
    ) -> bool {
        self.stances.clone_from(&other.stances);
        self.rows.clone_from(&other.rows);
        self.prices.clone_from(&other.prices);
        self.freed.clear();
        for row in &mut self.rows {
            let Some(&atom) = position.tokens.get(*row) else { continue };
            let stance = distances.stance(atom, position.driver);
            if stance != self.stances[*row] {
                self.stances[*row] = stance;
                self.freed.push(*row);
                *row = NONE;
            }
        }
        (0..self.freed.len()).all(|index| self.add(self.freed[index], distances))
    }

    /// The sum of the distances.
    pub fn cost(&self, distances: &Distances) -> u32 {
        let columns = self.rows.iter().enumerate();
        columns
            .map(|(column, &row)| u32::from(self.distance(row, column, distances)))
            .sum()
    }

    #[inline]
    fn distance(&self, row: usize, column: usize, distances: &Distances) -> u16 {
        self.stances
            .get(row)
            .map_or(0, |&stance| distances.row(stance)[column])
    }

    /// Gives a row a column, along the cheapest augmenting path. Returns false if there is none.
    fn add(&mut self, new_row: usize, distances: &Distances) -> bool {
        let columns = self.rows.len();
        self.slack.clear();
        self.slack.resize(columns, i32::MAX);
        self.previous.resize(columns, NONE);
        self.open.clear();
        self.open.extend(0..columns);

        // This is Dijkstra's algorithm. The columns that it has settled gather at the end of `open`.
        let mut unsettled = columns;
        let mut row = new_row;
        let mut column = NONE;
        let mut base = 0;
        while row != NONE {
            let costs = self.stances.get(row).map(|&stance| distances.row(stance));
            let mut nearest = NONE;
            let mut least = i32::MAX;
            for (index, &other) in self.open[..unsettled].iter().enumerate() {
                let cost = costs.map_or(0, |costs| costs[other]);
                let through = base + i32::from(cost) - self.prices[other];
                if cost != FAR && through < self.slack[other] {
                    self.slack[other] = through;
                    self.previous[other] = column;
                }
                let slack = self.slack[other];
                if slack < least || slack == least && least != i32::MAX && self.rows[other] == NONE
                {
                    least = slack;
                    nearest = index;
                }
            }
            if nearest == NONE {
                return false;
            }
            column = self.open[nearest];
            unsettled -= 1;
            self.open.swap(nearest, unsettled);
            row = self.rows[column];
            if row != NONE {
                base =
                    least + self.prices[column] - i32::from(self.distance(row, column, distances));
            }
        }

        let length = self.slack[column];
        for &settled in &self.open[unsettled..] {
            self.prices[settled] += self.slack[settled] - length;
        }
        while column != NONE {
            let previous = self.previous[column];
            self.rows[column] = if previous == NONE { new_row } else { self.rows[previous] };
            column = previous;
        }
        true
    }
}
