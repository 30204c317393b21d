//! `region`: a flood fill over the padded numbers, with a gate for each way.
//!
//! The evaluator reads the condition only for the ways that its search comes to. Here it is read for
//! every way that any state's search may come to. Where it fails for a way out of a cell that the
//! flood has reached, the state is left to the evaluator.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::steps::StepGeometry;
use crate::compile::task::{Flood, Op, Term, interval};
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::encoding::EncodingLayer;
use crate::compile::translate::path::Paths;
use crate::compile::translate::value::{Geometry, Guarded, SymbolicCell, SymbolicSet};
use crate::language::model::{Board, Cell, Dir, Numbering, Scalar};

/// A flood clears a word for each padded number, however small the region is. With more than this,
/// a search of one state at a time is as fast.
const MOST_FLOODED_NUMBERS: usize = 1 << 13;

/// In `Flood::from`, a number that is no place.
const NOWHERE: Term = Term::Const(-1);

/// A way between two cells that are the same in every lane.
#[derive(Clone, Copy)]
pub struct KnownWay {
    pub from: Cell,
    pub to: Cell,
    pub dir: Dir,
}

/// Translates a region's condition for one way.
pub type WayCondition<'w, 'c> = &'w dyn Fn(&mut Paths<'c>, KnownWay) -> Reachable<Term>;

/// Where a region starts.
pub enum Seeds {
    /// One cell in each lane.
    One(SymbolicCell),
    /// Cells that are the same in every lane, each of which is a seed in its own.
    Among(Vec<Guarded>),
}

/// Translates regions.
pub struct RegionFinder<'c> {
    circuit: &'c Circuit,
    board: &'c Board,
    geometry: Geometry<'c>,
    encoding: &'c EncodingLayer<'c>,
    steps: &'c StepGeometry<'c>,
}

/// A flood that is being built. Its last place stands for no cell, and has a way to each seed.
struct FloodDraft {
    ways: Vec<SmallVec<[(u32, u32); 4]>>,
    gates: Numbering<Term>,
    /// The cells that it may reach.
    cells: BTreeSet<Cell>,
    /// Those of them whose ways have not been looked at.
    waiting: Vec<Cell>,
    /// The cells for whose ways the condition may fail, each with the lanes where it does.
    failures: Vec<FailingCell>,
}

struct FailingCell {
    number: i64,
    lanes: Term,
}

impl FloodDraft {
    fn may_reach(&mut self, cell: Cell) {
        if self.cells.insert(cell) {
            self.waiting.push(cell);
        }
    }

    fn add_way(&mut self, from: usize, to: i64, lanes: Term) {
        let gate = self.gates.number(lanes);
        self.ways[from].push((to as u32, gate as u32));
    }
}

impl<'c> RegionFinder<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>, steps: &'c StepGeometry<'c>) -> Self {
        Self {
            circuit: encoding.values.circuit,
            board: &encoding.world.level.board,
            geometry: encoding.values.geometry,
            encoding,
            steps,
        }
    }

    /// The part of a region that is on the board.
    pub fn region(
        &self,
        paths: &mut Paths<'c>,
        seeds: &Seeds,
        condition: WayCondition<'_, 'c>,
    ) -> Reachable<SymbolicSet> {
        let circuit = self.circuit;
        if self.geometry.padded.len > MOST_FLOODED_NUMBERS {
            return circuit.budget.give_up();
        }
        let mut draft = FloodDraft {
            ways: vec![SmallVec::new(); self.geometry.padded.len + 1],
            gates: Numbering::default(),
            cells: BTreeSet::new(),
            waiting: Vec::new(),
            failures: Vec::new(),
        };
        let from = match seeds {
            Seeds::One(seed) => self.start_at(paths, &mut draft, *seed),
            Seeds::Among(seeds) => self.start_among(&mut draft, seeds),
        };
        while let Some(cell) = draft.waiting.pop() {
            self.add_ways(paths, &mut draft, cell, condition)?;
        }

        let FloodDraft { ways, gates, cells, failures, .. } = draft;
        let cells = cells.into_iter().map(Scalar::Cell).collect();
        let is_fixed = from.wire().is_none() && gates.items.iter().all(|&gate| gate == Term::TRUE);
        if is_fixed && failures.is_empty() {
            return Ok(SymbolicSet::Known(cells));
        }
        let flood = Flood { from, blocked: Vec::new(), ways: ways.into(), gates: gates.items };
        let flood = circuit.add(Op::Flood(Box::new(flood)), interval::ANY);
        let mut may_fail = Term::FALSE;
        for FailingCell { number, lanes } in failures {
            let is_reached = circuit.add_flag(Op::Reaches(flood, Term::Const(number)));
            may_fail = circuit.or(may_fail, circuit.and(lanes, is_reached));
        }
        paths.escape_unless(circuit.not(may_fail))?;
        Ok(SymbolicSet::Flooded { cells, flood })
    }

    /// The place from which a flood with one seed starts.
    fn start_at(&self, paths: &Paths, draft: &mut FloodDraft, seed: SymbolicCell) -> Term {
        let Self { circuit, geometry, .. } = self;
        let at = geometry.padded_number(seed);
        for number in circuit.possible_values(at) {
            let cell = geometry.padded.cell(number);
            if self.board.contains(cell) {
                draft.may_reach(cell);
            }
        }
        if geometry.is_on_board(seed) {
            return at;
        }
        let chunks = paths.state().tile_chunks();
        let is_on_board = self.encoding.tiles.test(chunks, at, |tile| tile.is_some());
        circuit.select(is_on_board, at, NOWHERE)
    }

    /// The place from which a flood with several seeds starts.
    fn start_among(&self, draft: &mut FloodDraft, seeds: &[Guarded]) -> Term {
        let padded = self.geometry.padded;
        for seed in seeds {
            if let Some(cell) = seed.value.known_cell()
                && self.board.contains(cell)
            {
                draft.add_way(padded.len, padded.number(cell), seed.lanes);
                draft.may_reach(cell);
            }
        }
        Term::Const(padded.len as i64)
    }

    /// Adds the ways that leave a cell.
    fn add_ways(
        &self,
        paths: &mut Paths<'c>,
        draft: &mut FloodDraft,
        from: Cell,
        condition: WayCondition<'_, 'c>,
    ) -> Reachable<()> {
        let Self { circuit, geometry, .. } = self;
        let number = geometry.padded.number(from);
        for (dir, to) in self.board.topology.neighbours(from) {
            circuit.budget.count_round()?;
            let has_way =
                self.steps
                    .has_way(paths.state(), Term::Const(number), Term::Const(dir as i64));
            if has_way == Term::FALSE {
                continue;
            }
            let checkpoint = paths.checkpoint();
            let flag = paths.tentatively(|paths| condition(paths, KnownWay { from, to, dir }));
            let failing = circuit.and(has_way, flag.failing);
            let is_open = circuit.and(has_way, flag.holds);
            if failing != Term::FALSE {
                draft.failures.push(FailingCell { number, lanes: failing });
            } else if is_open == Term::FALSE {
                paths.discard_since(checkpoint);
            }
            if is_open != Term::FALSE {
                draft.add_way(number as usize, geometry.padded.number(to), is_open);
                draft.may_reach(to);
            }
        }
        Ok(())
    }
}
