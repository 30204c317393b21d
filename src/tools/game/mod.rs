//! A level's whole state graph, written out for a page or a diagram that has no interpreter.

mod as_seen;

pub use as_seen::ViewerLikeness;

use super::controls::{Control, controls};
use crate::base::limits::{Limit, Limits, Stopped};
use crate::language::eval::{Machine, World};
use crate::language::model::{BodyId, State};
use crate::search::algorithm::{Frontier, Listed, SearchBudget, StateId, search};
use crate::solve::{Explored, explore};
use as_seen::{ShownState, ShownStates};

/// The most states of a game. A larger graph makes a page too slow to load.
pub const MOST_STATES: u64 = 100_000;
/// The most moves of a game, over all its states, for the same reason.
pub const MOST_MOVES: usize = 1_000_000;

/// Every state that a player can reach, with the moves between them.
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
    /// A goal has none, since play ends there.
    pub exits: Vec<GameMove>,
    /// This is `None` if the goal cannot be reached from here.
    pub to_go: Option<ToGo>,
}

/// The length of a best route from some state to the goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ToGo {
    pub cost: u64,
    /// The fewest moves at that cost.
    pub moves: u32,
}

/// A move from one state of a game to another.
pub struct GameMove {
    /// Its `next` is left empty, to save memory: `to` says where the move leads.
    pub control: Control,
    /// An index into [`Game::positions`].
    pub to: usize,
    /// For each piece there, the piece here that it was: interchangeable ones are kept sorted.
    pub originals: Vec<BodyId>,
}

/// Why a level cannot be made into a game.
pub enum NoGame {
    /// It has more than [`MOST_STATES`] or [`MOST_MOVES`].
    TooLarge,
    /// One of the user's own limits was met.
    Stopped(Stopped),
}

impl GameState {
    fn new(state: State, is_goal: bool) -> Self {
        Self { state, is_goal, exits: Vec::new(), to_go: None }
    }
}

/// The lower of the user's state limit and ours applies, and they are reported differently.
fn is_our_limit(limits: &Limits) -> bool {
    limits.states.is_none_or(|states| states >= MOST_STATES)
}

/// Counts in the search's graph, which is far quicker than making the moves again. A move that
/// changes nothing may be left out of a game, so it is not counted.
fn has_too_many_moves(explored: &Explored) -> bool {
    explored
        .graph
        .edges()
        .iter()
        .filter(|edge| edge.from != edge.to)
        .count()
        > MOST_MOVES
}

impl Game {
    /// A quick test, by what the rules alone tell apart. A game that passes may still be too large.
    pub fn is_plainly_too_large(world: &World, limits: &Limits) -> bool {
        if !is_our_limit(limits) {
            return false;
        }
        let limits = &Limits { states: Some(MOST_STATES), ..limits.clone() };
        match explore(world, limits) {
            Ok(explored) => explored.as_ref().is_some_and(has_too_many_moves),
            Err(stopped) => stopped.limit == Limit::States,
        }
    }

    /// The game of all that a viewer can tell apart. Without a likeness, that is what the rules can.
    pub fn as_seen(
        world: &World,
        likeness: Option<&ViewerLikeness>,
        limits: &Limits,
    ) -> Result<Game, NoGame> {
        let Some(likeness) = likeness else { return Game::new(world, limits) };
        if Game::is_plainly_too_large(world, limits) {
            return Err(NoGame::TooLarge);
        }
        let mut seen = ShownStates::new(world, likeness);
        seen.enter(world.start());
        let mut game =
            Game { originals: (0..world.level.bodies.len()).collect(), positions: Vec::new() };
        let mut machine = Machine::new(world);
        let mut moves = 0;
        while let Some(state) = seen.state(game.positions.len()) {
            let mut position =
                GameState::new(state.clone(), machine.is_goal(state) == Ok(true) && !state.leaving);
            if !position.is_goal {
                for mut control in controls(&mut machine, &position.state).legal {
                    let ShownState { index, originals } =
                        seen.enter(std::mem::take(&mut control.next));
                    position.exits.push(GameMove { control, to: index, originals });
                }
            }
            moves += position.exits.len();
            game.positions.push(position);

            let stopped = |limit| NoGame::Stopped(limits.status.stopped(limit));
            limits.look().map_err(stopped)?;
            let states = seen.count() as u64;
            if !is_our_limit(limits) && limits.states.is_some_and(|most| states > most) {
                return Err(stopped(Limit::States));
            }
            if moves > MOST_MOVES || states > MOST_STATES {
                return Err(NoGame::TooLarge);
            }
        }
        measure_to_go(&mut game.positions);
        Ok(game)
    }

    pub fn new(world: &World, limits: &Limits) -> Result<Game, NoGame> {
        let is_our_limit = is_our_limit(limits);
        let states = if is_our_limit { Some(MOST_STATES) } else { limits.states };
        let limits = &Limits { states, ..limits.clone() };
        let explored = explore(world, limits).map_err(|stopped| match stopped.limit {
            Limit::States if is_our_limit => NoGame::TooLarge,
            _ => NoGame::Stopped(stopped),
        })?;
        if explored.as_ref().is_some_and(has_too_many_moves) {
            return Err(NoGame::TooLarge);
        }

        let start = world.start();
        let originals = (0..world.level.bodies.len()).collect();
        let mut game = Game { originals, positions: Vec::new() };
        // The step of `start ... leaving` comes before the search's graph.
        if start.leaving {
            game.positions.push(GameState::new(start.clone(), false));
        }
        let Some(Explored { graph, .. }) = explored else { return Ok(game) };
        if !start.leaving {
            game.originals = graph.originals(&start);
        }
        let first_of_graph = game.positions.len();
        graph.visit_states(|state| {
            let id = (game.positions.len() - first_of_graph) as StateId;
            game.positions.push(GameState::new(state.clone(), graph.is_goal(id)));
        });

        // The search's graph does not say which move an edge is, so the moves are made again.
        let mut machine = Machine::new(world);
        let mut moves = 0;
        for position in game.positions.iter_mut().filter(|position| !position.is_goal) {
            let game_move = |mut control: Control| {
                let next = std::mem::take(&mut control.next);
                let to = first_of_graph + graph.id_of(&next)? as usize;
                Some(GameMove { control, to, originals: graph.originals(&next) })
            };
            let legal = controls(&mut machine, &position.state).legal;
            position.exits = legal.into_iter().filter_map(game_move).collect();
            if let Err(limit) = limits.look() {
                return Err(NoGame::Stopped(limits.status.stopped(limit)));
            }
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
        let best = position.to_go?;
        let to_go_by = |exit: &GameMove| {
            let ToGo { cost, moves } = self.positions[exit.to].to_go?;
            Some(ToGo { cost: cost.saturating_add(exit.control.cost), moves: moves + 1 })
        };
        position.exits.iter().position(|exit| to_go_by(exit) == Some(best))
    }
}

/// Searches the graph with its edges reversed, from a new start that leads freely to every goal.
fn measure_to_go(positions: &mut [GameState]) {
    const NEW_START: StateId = 0;
    let id = |position: usize| position as StateId + 1;
    let edges = positions.iter().enumerate().flat_map(|(index, position)| {
        let reversed = position
            .exits
            .iter()
            .map(move |exit| (id(exit.to), id(index), exit.control.cost));
        reversed.chain(position.is_goal.then_some((NEW_START, id(index), 0)))
    });
    let mut frontier = Frontier::exploring(Listed::new(positions.len() + 1, edges, Vec::new()));
    // With no goals and no limits, the search ends only when it has reached all that it can.
    _ = search(&mut frontier, &mut SearchBudget::new(&Limits::default()));
    let found = frontier.into_exploration().found;
    for (index, position) in positions.iter_mut().enumerate() {
        // The edge from the new start is no move.
        position.to_go = found
            .distance(id(index))
            .map(|far| ToGo { cost: far.cost, moves: far.moves - 1 });
    }
}
