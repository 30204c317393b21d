//! A level's whole state graph, written out for a page or a diagram that has no interpreter.

use super::controls::{Control, controls};
use crate::base::limits::{Limit, Limits, Stopped};
use crate::language::eval::{Machine, World};
use crate::language::model::{BodyId, State};
use crate::search::algorithm::{Frontier, Listed, Meter, StateId, search};
use crate::solve::explore;

/// A larger graph makes a page too slow to load.
pub const MOST_STATES: u64 = 100_000;
pub const MOST_MOVES: usize = 1_000_000;

pub struct Game {
    /// The first is the start.
    pub positions: Vec<GameState>,
    /// For each piece of the start, the level's piece that it stands for.
    pub originals: Vec<BodyId>,
}

/// One state of a game, and the moves out of it.
pub struct GameState {
    pub state: State,
    pub is_goal: bool,
    pub exits: Vec<GameMove>,
    /// The least cost and the fewest moves from here to the goal, if it can be reached.
    pub to_go: Option<(u64, u32)>,
}

/// A move, and the number of the position that it leads to.
pub struct GameMove {
    pub control: Control,
    pub to: usize,
    /// For each piece there, the piece here that it was: interchangeable ones are kept sorted.
    pub originals: Vec<BodyId>,
}

/// Why a level cannot be made into a game.
pub enum NoGame {
    TooLarge,
    Stopped(Stopped),
}

impl Game {
    pub fn new(world: &World, limits: &Limits) -> Result<Game, NoGame> {
        let is_our_limit = limits.states.is_none_or(|states| states >= MOST_STATES);
        let states = if is_our_limit { Some(MOST_STATES) } else { limits.states };
        let limits = &Limits { states, ..limits.clone() };
        let explored = explore(world, limits).map_err(|stopped| match stopped.limit {
            Limit::States if is_our_limit => NoGame::TooLarge,
            _ => NoGame::Stopped(stopped),
        })?;
        let start = world.start();
        let mut machine = Machine::new(world);
        let position =
            |state, is_goal| GameState { state, is_goal, exits: Vec::new(), to_go: None };
        let mut game =
            Game { originals: (0..world.level.bodies.len()).collect(), positions: Vec::new() };
        // The step of `start ... leaving` comes before the graph.
        game.positions
            .extend(start.leaving.then(|| position(start.clone(), false)));
        let (Some(graph), first) = (explored.map(|explored| explored.graph), game.positions.len())
        else {
            return Ok(game);
        };
        if !start.leaving {
            game.originals = graph.originals(&start);
        }
        graph.visit_states(|state| {
            let id = (game.positions.len() - first) as StateId;
            game.positions.push(position(state.clone(), graph.is_goal(id)));
        });
        let mut moves = 0;
        for position in game.positions.iter_mut().filter(|position| !position.is_goal) {
            let exit = |mut control: Control| {
                let next = std::mem::take(&mut control.next);
                Some(GameMove {
                    to: first + graph.id_of(&next)? as usize,
                    originals: graph.originals(&next),
                    control,
                })
            };
            position.exits = controls(&mut machine, &position.state)
                .0
                .into_iter()
                .filter_map(exit)
                .collect();
            limits
                .look()
                .map_err(|limit| NoGame::Stopped(limits.watch.stopped(limit)))?;
            moves += position.exits.len();
            if moves > MOST_MOVES {
                return Err(NoGame::TooLarge);
            }
        }
        measure_to_go(&mut game.positions);
        Ok(game)
    }

    /// The first exit of a position that keeps to a best route.
    pub fn hint(&self, position: &GameState) -> Option<usize> {
        let by = |exit: &GameMove| {
            self.positions[exit.to]
                .to_go
                .map(|(cost, moves)| (cost.saturating_add(exit.control.cost), moves + 1))
        };
        position
            .to_go
            .and_then(|best| position.exits.iter().position(|exit| by(exit) == Some(best)))
    }
}

/// Searches the graph with its edges reversed, from a new start that leads freely to every goal.
fn measure_to_go(positions: &mut [GameState]) {
    let id = |position: usize| position as StateId + 1;
    let edges = positions.iter().enumerate().flat_map(|(index, position)| {
        let back = position
            .exits
            .iter()
            .map(move |exit| (id(exit.to), id(index), exit.control.cost));
        back.chain(position.is_goal.then_some((0, id(index), 0)))
    });
    let mut frontier = Frontier::exploring(Listed::new(positions.len() + 1, edges, Vec::new()));
    _ = search(&mut frontier, &mut Meter::new(&Limits::default()));
    let (.., found) = frontier.into_exploration();
    for (index, position) in positions.iter_mut().enumerate() {
        position.to_go = found.distance(id(index)).map(|far| (far.cost, far.moves - 1));
    }
}
