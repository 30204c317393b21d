//! The work and memory that planes may take to derive, for all modes and all parts of the goal
//! together. Past any of these a level is left to a packed search, which may end far sooner.

use super::blocks::Blocks;
use crate::language::model::Topology;

/// Planes are given up after so many runs of the partitioner. Each is followed by passes over the
/// whole board, so rules that tell many surroundings apart would take longer than their search.
const MOST_RUNS: u64 = 4096;
/// A run counts once more for every so many rounds of its loops, so that slow rules are given up too.
const ROUNDS_IN_A_RUN: u64 = 1 << 10;

/// On any board, the goal's loops may take as long as the partitioner's.
const SPARE_ROUNDS: u64 = MOST_RUNS * ROUNDS_IN_A_RUN;
/// They may take so many more rounds for each cell, which lets a goal filter all cells in each of
/// four headings.
const ROUNDS_FOR_A_CELL: u64 = 4;

/// One box is allowed for every so many cells. It takes about as long as a packed search does for a
/// few states.
const CELLS_FOR_A_BOX: u64 = 16;
/// So many more are allowed on any board, which on a small one is enough for every cell.
const SPARE_BOXES: u64 = 1 << 12;

/// Says that the level is not to be searched on planes.
pub struct GiveUp;

/// What has been used so far.
pub struct PlaneBudget {
    /// The cells of the board, by which the allowances grow.
    area: u64,
    /// How many planes fit in the memory.
    most_planes: u64,
    /// How many planes the modes keep for their cases and goals.
    kept_planes: u64,
    /// The runs of the partitioner.
    runs: u64,
    /// The rounds of loops in those parts of the goal that the partitioner does not run.
    pub goal_rounds: u64,
    /// The boxes for which a comparison has been tried.
    pub boxes: u64,
}

impl PlaneBudget {
    pub fn new(topology: Topology, most_bytes: u64) -> Self {
        let bytes_in_a_plane = (Blocks::new(topology).len * size_of::<u64>()) as u64;
        Self {
            area: topology.area() as u64,
            most_planes: most_bytes / bytes_in_a_plane,
            kept_planes: 0,
            runs: 0,
            goal_rounds: 0,
            boxes: 0,
        }
    }

    /// Counts a run of the partitioner that took so many rounds.
    pub fn spend_run(&mut self, rounds: u64) -> Result<(), GiveUp> {
        self.runs += 1 + rounds / ROUNDS_IN_A_RUN;
        at_most(self.runs, MOST_RUNS)
    }

    pub fn spend_goal_rounds(&mut self, rounds: u64) -> Result<(), GiveUp> {
        self.goal_rounds += rounds;
        at_most(self.goal_rounds, SPARE_ROUNDS + ROUNDS_FOR_A_CELL * self.area)
    }

    pub fn spend_box(&mut self) -> Result<(), GiveUp> {
        self.boxes += 1;
        at_most(self.boxes, boxes_for(self.area))
    }

    pub fn keep_plane(&mut self) -> Result<(), GiveUp> {
        self.kept_planes += 1;
        self.expect_room(0)
    }

    /// Gives up unless so many planes fit beside those that are kept.
    pub fn expect_room(&self, planes: usize) -> Result<(), GiveUp> {
        at_most(self.kept_planes + planes as u64, self.most_planes)
    }
}

/// How many boxes it is worth to decide so many cells.
pub fn boxes_for(cells: u64) -> u64 {
    SPARE_BOXES + cells / CELLS_FOR_A_BOX
}

fn at_most(used: u64, most: u64) -> Result<(), GiveUp> {
    if used <= most { Ok(()) } else { Err(GiveUp) }
}
