//! Finds all the modes that a level can get to, and the cases of each.

use std::sync::Arc;

use super::blocks::{Blocks, Plane};
use super::budget::GiveUp;
use super::goal::goal_plane;
use super::partition::Partitioner;
use super::relative::moves_are_relative;
use super::rules::{Case, Mode, PlaneRules};
use crate::compile::normal::{NormalForm, normalise};
use crate::language::eval::{Machine, World};
use crate::language::model::{Cell, Move, Place, State, number_in};

/// With more, a block has too few states in each mode for planes to gain.
const MOST_MODES: usize = 64;
/// Each case is a pass over the blocks of a layer, so with more a packed search is faster.
const MOST_CASES_IN_A_MODE: usize = 32;
/// The most moves that one state may offer. Many may be refused everywhere, and so make no case.
const MOST_CHOICES: usize = 4 * MOST_CASES_IN_A_MODE;
/// The most words in the planes of all cases together, which bounds their memory.
const MOST_WORDS: usize = 1 << 24;

/// `None` if the rules do not qualify, or would need too many modes or cases, too much work, or more
/// than `most_bytes`.
pub fn derive(world: &World, start: &State, most_bytes: u64) -> Option<PlaneRules> {
    let is_one_cell = matches!(&world.level.bodies[..], [only] if only.shape.len() == 1);
    // Cells with the same tiles around them must behave alike, and no tile tells of a gated edge.
    let has_gated_edges = !world.level.board.gated_edges.is_empty();
    if !is_one_cell || has_gated_edges || !world.tiling.follows_tiles() {
        return None;
    }
    let form = normalise(world.level);
    if !moves_are_relative(world, &form) {
        return None;
    }
    let finder = ModeFinder {
        partitioner: Partitioner::new(world, most_bytes),
        keeps_heading: world.level.heading_matters(0),
        samples: Vec::new(),
        move_cost: None,
        words: 0,
    };
    finder.find_all(&form, start).ok()
}

/// A breadth-first search of the modes.
struct ModeFinder<'w, 'l> {
    partitioner: Partitioner<'w, 'l>,
    /// Whether the piece's heading is a part of the mode.
    keeps_heading: bool,
    /// A state of each mode that has been found so far.
    samples: Vec<State>,
    /// The cost of every move so far. The search on planes knows only one.
    move_cost: Option<u64>,
    /// The words in all cases so far.
    words: usize,
}

/// What a move does from some cell.
struct MoveEffect {
    cost: u64,
    offset: Cell,
    next: State,
}

impl ModeFinder<'_, '_> {
    fn find_all(mut self, form: &NormalForm, start: &State) -> Result<PlaneRules, GiveUp> {
        self.mode_of(start.clone());
        let mut modes = Vec::new();
        while let Some(sample) = self.samples.get(modes.len()).cloned() {
            let cases = self.cases_of(&sample)?;
            let goal = Arc::new(goal_plane(&mut self.partitioner, form, &sample)?);
            self.partitioner.budget.keep_plane()?;
            modes.push(Mode { sample, cases, goal });
        }
        Ok(PlaneRules {
            blocks: self.partitioner.blocks,
            modes,
            start: start.cell(0),
            move_cost: self.move_cost.unwrap_or(1),
        })
    }

    /// The number of a state's mode, which is added if it is new.
    fn mode_of(&mut self, mut state: State) -> usize {
        let heading = if self.keeps_heading { state.place(0).heading } else { None };
        state.put(0, Place { cell: Cell::default(), heading });
        number_in(&mut self.samples, state)
    }

    fn cases_of(&mut self, sample: &State) -> Result<Vec<Case>, GiveUp> {
        let mut cases = Vec::new();
        // A case that crosses a joined edge is split, but counts once.
        let mut count = 0;
        // Which moves there are may itself depend on the tiles nearby.
        let open = Arc::clone(&self.partitioner.open);
        let mut next = State::default();
        for offer in self.partitioner.partition(sample, open, choices)? {
            for choice in &offer.result {
                let cells = Arc::clone(&offer.cells);
                let make = |machine: &mut Machine, state: &State| {
                    next.clone_from(state);
                    effect(machine, state.cell(0), choice, &mut next)
                };
                for alike in self.partitioner.partition(sample, cells, make)? {
                    count += 1;
                    if count > MOST_CASES_IN_A_MODE {
                        return Err(GiveUp);
                    }
                    self.add_cases(choice, alike.cells, alike.result, &mut cases)?;
                }
            }
        }
        Ok(cases)
    }

    /// Adds the cases of a move that has one effect from all these cells.
    fn add_cases(
        &mut self,
        choice: &Move,
        cells: Arc<Plane>,
        effect: MoveEffect,
        cases: &mut Vec<Case>,
    ) -> Result<(), GiveUp> {
        let to = self.mode_of(effect.next);
        let has_the_cost =
            effect.cost > 0 && effect.cost == *self.move_cost.get_or_insert(effect.cost);
        if !has_the_cost || !Blocks::is_near(effect.offset) || self.samples.len() > MOST_MODES {
            return Err(GiveUp);
        }
        for shift in self.partitioner.blocks.unwrapped(cells, effect.offset) {
            self.partitioner.budget.keep_plane()?;
            self.words += shift.cells.len();
            cases.push(Case {
                choice: choice.clone(),
                cells: shift.cells,
                offset: shift.offset,
                to,
            });
        }
        if self.words > MOST_WORDS { Err(GiveUp) } else { Ok(()) }
    }
}

/// The moves of a state. At an error the level is left to a packed search, which reports it.
fn choices(machine: &mut Machine, state: &State) -> Result<Option<Vec<Move>>, GiveUp> {
    let mut choices = Vec::new();
    if machine.choices(state, &mut choices).is_err() || choices.len() > MOST_CHOICES {
        return Err(GiveUp);
    }
    Ok(Some(choices))
}

/// Makes a move in a state whose piece is on `from`. Gives `None` if it is refused there.
fn effect(
    machine: &mut Machine,
    from: Cell,
    choice: &Move,
    state: &mut State,
) -> Result<Option<MoveEffect>, GiveUp> {
    match machine.make(choice, state) {
        Ok(cost) => {
            let offset = machine.level.board.topology.between(from, state.cell(0));
            Ok(Some(MoveEffect { cost, offset, next: std::mem::take(state) }))
        }
        Err(stop) if stop.is_refusal() => Ok(None),
        Err(_) => Err(GiveUp),
    }
}
