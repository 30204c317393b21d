//! Why a level is unsolvable: where the player got to, and which moves were never possible.

use fixedbitset::FixedBitSet;

use crate::eval::{Machine, Stop, World, write_move};
use crate::graph::Searched;
use crate::model::{Cell, Move, State};
use crate::search::Meter;

pub struct DeadEnd {
    /// By cell index: where the player has stood.
    pub reached: FixedBitSet,
    /// The reached cell that is nearest to a goal cell, and that goal cell.
    pub nearest: Option<(Cell, Cell)>,
    pub impossible: Vec<Impossible>,
}

/// A move that no reachable state allows.
pub struct Impossible {
    pub name: String,
    /// The attempt that got furthest, as written, and what refused it. `None` if the move never
    /// had values for its parameters.
    pub refusal: Option<(String, Stop)>,
}

impl DeadEnd {
    /// The step of `start ... leaving` was refused.
    pub(super) fn at_the_door(world: &World, stop: Stop) -> Self {
        let (level, start) = (world.level, world.start());
        let mut reached = FixedBitSet::with_capacity(level.board.topology.area());
        reached.extend(level.board.topology.index(start.cell(0)));
        let refusal = Some((write_move(level, &start, &Move::Leave), stop));
        Self {
            reached,
            nearest: None,
            impossible: vec![Impossible { name: "leave".into(), refusal }],
        }
    }

    pub(super) fn survey(world: &World, graph: &impl Searched, meter: &mut Meter) -> Self {
        let (level, board) = (world.level, &world.level.board);
        let mut reached = FixedBitSet::with_capacity(board.topology.area());
        let mut suspects = Suspects::new(world);
        graph.visit_states(&mut |state| {
            reached
                .extend(level.player().and_then(|player| board.topology.index(state.cell(player))));
            // A limit leaves the moves unjudged; the level is still proved unsolvable.
            if suspects.left > 0 && meter.spend(suspects.try_in(state), || graph.bytes()).is_err() {
                suspects = Suspects { impossible: Vec::new(), left: 0, ..Suspects::new(world) };
            }
        });
        reached.extend(
            level.player().and_then(|player| board.topology.index(level.bodies[player].start.cell)),
        );
        let nearest = nearest(world, &reached);
        Self { reached, nearest, impossible: suspects.impossible.into_iter().flatten().collect() }
    }
}

/// Spreads from all goal cells at once, ignoring walls, until it meets a reached cell.
fn nearest(world: &World, reached: &FixedBitSet) -> Option<(Cell, Cell)> {
    let board = &world.level.board;
    let mut seen = FixedBitSet::with_capacity(board.topology.area());
    let mut waiting: std::collections::VecDeque<_> =
        world.goal_cells().into_iter().map(|goal| (goal, goal)).collect();
    while let Some((cell, goal)) = waiting.pop_front() {
        let Some(index) = board.topology.index(cell).filter(|&index| !seen.put(index)) else {
            continue;
        };
        if reached.contains(index) {
            return Some((cell, goal));
        }
        waiting.extend(board.topology.neighbours(cell).map(|(_, next)| (next, goal)));
    }
    None
}

/// The moves that no state seen so far has allowed.
struct Suspects<'w, 'l> {
    machine: Machine<'w, 'l>,
    /// By rule; `None` once that move has been made.
    impossible: Vec<Option<Impossible>>,
    left: usize,
    choices: Vec<Move>,
    next: State,
}

impl<'w, 'l> Suspects<'w, 'l> {
    fn new(world: &'w World<'l>) -> Self {
        let rules = world.level.rules.moves.iter();
        let impossible: Vec<_> = rules
            .map(|rule| Some(Impossible { name: rule.name.text.clone(), refusal: None }))
            .collect();
        Self {
            machine: Machine::new(world),
            left: impossible.len(),
            impossible,
            choices: Vec::new(),
            next: State::default(),
        }
    }

    /// Returns the effort.
    fn try_in(&mut self, state: &State) -> u64 {
        // The search has shown that no state has an error.
        _ = self.machine.choices(state, &mut self.choices);
        for choice in &self.choices {
            let Move::Rule(rule, _) = *choice else { continue };
            let Some(suspect) = &mut self.impossible[rule] else { continue };
            self.next.clone_from(state);
            match self.machine.make(choice, &mut self.next) {
                Ok(_) => (self.impossible[rule], self.left) = (None, self.left - 1),
                Err(stop)
                    if suspect
                        .refusal
                        .as_ref()
                        .is_none_or(|(_, best)| stop.is_later_than(best)) =>
                {
                    suspect.refusal = Some((write_move(self.machine.level, state, choice), stop));
                }
                Err(_) => {}
            }
        }
        self.choices.len() as u64 + 1
    }
}
