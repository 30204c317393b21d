//! Reads a `goal pattern`, and finds the places where it fits on the board.

use foldhash::HashSet;

use super::builder::LevelBuilder;
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::check::blueprint::PictureLine;
use crate::language::check::grid;
use crate::language::model::{
    Board, Cell, CostClaim, GoalPattern, GoalPicture, Reduction, Scalar, Set,
};

/// How many columns lie between two hexagons that are side by side.
const HEX_PITCH: usize = 2;

impl LevelBuilder<'_> {
    /// Gives `None` if the pattern has an error.
    pub fn goal_pattern(&mut self, line: PictureLine) -> Option<GoalPattern> {
        let picture = match self.sources {
            Some(sources) => self.read_pattern(sources, line)?,
            // A variant of a level has no text, and takes what was read for the level itself.
            None => self.blueprint.pictured.get()?.clone(),
        };
        let demands = picture.pieces.iter().chain(&picture.tiles);
        let offsets: Vec<Cell> = demands.map(|&(offset, _)| offset).collect();
        let anchors = anchors(&self.level.board, offsets);
        if anchors.is_empty() {
            self.lint_unfitting_pattern(line.keyword);
        }
        Some(GoalPattern { picture, anchors })
    }

    /// What the pattern demands, at offsets from its anchor.
    fn read_pattern(&mut self, sources: &Sources, line: PictureLine) -> Option<GoalPicture> {
        // That there is no board has been reported.
        if self.blueprint.rules.is_boardless {
            return None;
        }
        let grid = grid::read(sources, line, self.blueprint, self.findings)?;
        let mut wanted = self.demands(&grid);
        let Some(&(anchor, _)) = wanted.pieces.first().or(wanted.tiles.first()) else {
            // After another error, a `holds` or a statement that assigns a symbol may be missing.
            if !self.findings.failed {
                self.report(demands_nothing(line.keyword));
            }
            return None;
        };
        self.lint_missing_piece(&wanted, sources, &grid);
        for (cell, _) in wanted.pieces.iter_mut().chain(&mut wanted.tiles) {
            *cell = *cell - anchor;
        }
        Some(self.blueprint.pictured.get_or_init(|| wanted).clone())
    }

    fn lint_unfitting_pattern(&mut self, keyword: Span) {
        let best = self.level.expected.best;
        if best.is_some_and(|best| best.claim == CostClaim::Unsolvable) {
            return;
        }
        let message = "this pattern fits nowhere on the board, so the goal cannot be reached";
        let help = "a pattern is shifted, but never turned; draw it smaller, or the board larger";
        self.report(Diagnostic::warning(Code::UnreachableGoal, keyword, message).help(help));
    }
}

fn demands_nothing(keyword: Span) -> Diagnostic {
    Diagnostic::error(Code::BadGrid, keyword, "this pattern demands nothing").help(
        "draw a symbol that `holds` a piece; \
         other symbols count only where the rules change tiles, and `?` never does",
    )
}

/// The cells from which all offsets lead to different cells of the board.
fn anchors(board: &Board, offsets: Vec<Cell>) -> Set {
    let topology = board.topology;
    let cells = board.cells().map(|(_, cell)| cell);
    if board.lattice().is_hex() {
        let runs = runs_of(offsets);
        let ahead = cells_ahead(board);
        let fits = |anchor: Cell, run: &OffsetRun| {
            let first = topology.index(anchor + run.first);
            first.is_some_and(|first| ahead[first] >= run.length)
        };
        return set_of(cells.filter(|&anchor| runs.iter().all(|run| fits(anchor, run))));
    }

    // Whether two demands meet across a joined edge does not depend on the anchor.
    let reduced = |&offset: &Cell| topology.reduced(offset, Reduction::OntoBoard);
    if offsets.iter().map(reduced).collect::<HashSet<Cell>>().len() < offsets.len() {
        return Set::EMPTY;
    }
    // The board is a box, so it holds the pattern if it holds two opposite corners of that.
    let corners = [corner(&offsets, i64::min), corner(&offsets, i64::max)];
    let fits = |anchor: Cell, corner: Cell| board.contains(topology.shifted(anchor, corner));
    set_of(cells.filter(|&anchor| corners.iter().all(|&corner| fits(anchor, corner))))
}

fn set_of(ascending: impl Iterator<Item = Cell>) -> Set {
    Set::of_ascending(ascending.map(Scalar::Cell).collect())
}

/// The cell that is the least, or the greatest, of the offsets along each axis.
fn corner(offsets: &[Cell], extreme: fn(i64, i64) -> i64) -> Cell {
    offsets.iter().fold(Cell::default(), |corner, offset| Cell {
        floor: extreme(corner.floor, offset.floor),
        row: extreme(corner.row, offset.row),
        col: extreme(corner.col, offset.col),
    })
}

/// Offsets that are side by side in a row of hexagons. A run is tested in one look at the board.
struct OffsetRun {
    first: Cell,
    length: u32,
}

fn runs_of(mut offsets: Vec<Cell>) -> Vec<OffsetRun> {
    offsets.sort_unstable();
    let runs = offsets.chunk_by(|&left, &right| right - left == Cell::new(0, HEX_PITCH as i64));
    runs.map(|run| OffsetRun { first: run[0], length: run.len() as u32 })
        .collect()
}

/// For each index of a hex board, how many cells there are from it eastwards, up to a gap.
fn cells_ahead(board: &Board) -> Vec<u32> {
    let cols = board.topology.cols;
    let mut ahead = vec![0; board.topology.area()];
    for index in (0..ahead.len()).rev() {
        if !board.tile_at(index).is_gap {
            let is_last = index % cols + HEX_PITCH >= cols;
            ahead[index] = if is_last { 1 } else { 1 + ahead[index + HEX_PITCH] };
        }
    }
    ahead
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::tests::fixtures::level_of;

    /// Every anchor is tried with every offset.
    fn anchors_by_definition(board: &Board, offsets: &[Cell]) -> Set {
        let fits = |&anchor: &Cell| {
            let cells = offsets.iter().map(|&offset| board.topology.shifted(anchor, offset));
            let on_board: HashSet<Cell> = cells.filter(|&cell| board.contains(cell)).collect();
            on_board.len() == offsets.len()
        };
        set_of(board.cells().map(|(_, cell)| cell).filter(fits))
    }

    #[test]
    fn anchors_are_where_all_demands_fall_on_different_cells() {
        let square = "grid 3 x 4 of '.'";
        let hexagons =
            "grid \"\"\"\n . . .   .\n. . . . .\n .   . . .\n\n . . . . .\n  . . .\n\"\"\"";
        let boards = [
            ("square", square),
            ("wrap across", square),
            ("wrap floors", "grid 2 x 2 x 3 of '.'"),
            ("hex floors", hexagons),
        ];
        let mut rng = Rng::with_seed(1);
        for (options, grid) in boards {
            let level = level_of(&format!("board {options}\ntile '.'\n{grid}\ngoal true")).unwrap();
            let board = &level.board;
            let mut fitting = 0;
            for _ in 0..500 {
                let mut offsets = vec![Cell::default()];
                for _ in 0..rng.usize(..4) {
                    let floor = rng.i64(0..=board.topology.lowest_floor());
                    offsets.push(Cell::new(rng.i64(-1..=2), rng.i64(-4..=4)).on_floor(floor));
                }
                offsets.sort();
                offsets.dedup();
                let expected = anchors_by_definition(board, &offsets);
                fitting += usize::from(offsets.len() > 1 && !expected.is_empty());
                assert_eq!(anchors(board, offsets.clone()), expected, "{options}: {offsets:?}");
            }
            assert!(fitting > 20, "{options}");
        }
    }
}
