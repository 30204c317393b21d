//! A level's whole state graph, written out for a page or a diagram that has no interpreter.

use std::collections::BTreeMap;

use super::controls::{Control, controls};
use crate::eval::{Machine, World};
use crate::graph::{Expansion, Graph, Layer};
use crate::model::{BodyId, State};
use crate::search::{Limit, Limits, Stopped, search};
use crate::solve::explore;

/// A larger graph makes a page too slow to load.
pub const MOST_STATES: u64 = 100_000;
pub const MOST_MOVES: usize = 1_000_000;

pub struct Game {
    /// The first is the start.
    pub positions: Vec<Position>,
    /// For each piece of the start, the level's piece that it stands for.
    pub originals: Vec<BodyId>,
}

pub struct Position {
    pub state: State,
    pub is_goal: bool,
    pub exits: Vec<Exit>,
    /// The least cost and the fewest moves from here to the goal, if it can be reached.
    pub to_go: Option<(u64, u32)>,
}

pub struct Exit {
    pub control: Control,
    pub to: usize,
    /// For each piece there, the piece here that it was: interchangeable ones are kept sorted.
    pub originals: Vec<BodyId>,
}

pub enum Refusal {
    TooLarge,
    Stopped(Stopped),
}

impl Game {
    pub fn new(world: &World, limits: &Limits) -> Result<Game, Refusal> {
        let is_our_limit = limits.states.is_none_or(|states| states >= MOST_STATES);
        let states = if is_our_limit { Some(MOST_STATES) } else { limits.states };
        let explored =
            explore(world, &Limits { states, ..limits.clone() }).map_err(
                |stopped| match stopped.limit {
                    Limit::States if is_our_limit => Refusal::TooLarge,
                    _ => Refusal::Stopped(stopped),
                },
            )?;
        let (start, mut machine) = (world.start(), Machine::new(world));
        let position = |state, is_goal| Position { state, is_goal, exits: Vec::new(), to_go: None };
        let mut game = Game { originals: (0..start.places.len()).collect(), positions: Vec::new() };
        // The step of `start ... leaving` comes before the graph.
        game.positions.extend(start.leaving.then(|| position(start.clone(), false)));
        let (Some(atlas), first) = (explored.map(|explored| explored.atlas), game.positions.len())
        else {
            return Ok(game);
        };
        if !start.leaving {
            game.originals = atlas.layout().originals(&start);
        }
        game.positions
            .extend(atlas.nodes().map(|node| position(atlas.state(node), atlas.is_goal(node))));
        let mut moves = 0;
        for position in game.positions.iter_mut().filter(|position| !position.is_goal) {
            let exit = |mut control: Control| {
                let next = std::mem::take(&mut control.next);
                Some(Exit {
                    to: first + atlas.node_of(&next)? as usize,
                    originals: atlas.layout().originals(&next),
                    control,
                })
            };
            position.exits =
                controls(&mut machine, &position.state).0.into_iter().filter_map(exit).collect();
            moves += position.exits.len();
            if moves > MOST_MOVES {
                return Err(Refusal::TooLarge);
            }
        }
        let mut backwards = Backwards::new(&mut game.positions);
        _ = Limits::default().run(|meter| search(&mut backwards, meter));
        Ok(game)
    }

    /// The first exit of a position that keeps to a best route.
    pub fn hint(&self, position: &Position) -> Option<usize> {
        let by = |exit: &Exit| {
            self.positions[exit.to]
                .to_go
                .map(|(cost, moves)| (cost.saturating_add(exit.control.cost), moves + 1))
        };
        position
            .to_go
            .and_then(|best| position.exits.iter().position(|exit| by(exit) == Some(best)))
    }
}

/// The graph with its edges reversed, so that a search from the goals fills in `to_go`.
struct Backwards<'g> {
    positions: &'g mut [Position],
    /// For each position, where it can be entered from, and at what cost.
    entries: Vec<Vec<(usize, u64)>>,
    pending: BTreeMap<(u64, u32), Vec<usize>>,
    layer: Vec<usize>,
}

impl<'g> Backwards<'g> {
    fn new(positions: &'g mut [Position]) -> Self {
        let mut entries = vec![Vec::new(); positions.len()];
        for (from, position) in positions.iter().enumerate() {
            position.exits.iter().for_each(|exit| entries[exit.to].push((from, exit.control.cost)));
        }
        let goals = (0..positions.len()).filter(|&index| positions[index].is_goal).collect();
        Self { positions, entries, pending: BTreeMap::from([((0, 0), goals)]), layer: Vec::new() }
    }
}

impl Graph for Backwards<'_> {
    fn next_layer(&mut self) -> Option<Layer> {
        let (key, mut layer) = self.pending.pop_first()?;
        layer.retain(|&index| {
            self.positions[index].to_go.is_none()
                && self.positions[index].to_go.replace(key).is_none()
        });
        self.layer = layer;
        Some(Layer { cost: key.0, states: self.layer.len() as u64, is_last_of_cost: false })
    }

    fn take_goals(&mut self) -> bool {
        false
    }

    fn expand(&mut self) -> Expansion {
        let Some(index) = self.layer.pop() else { return Expansion::Done };
        let (cost, moves) = self.positions[index].to_go.unwrap_or_default();
        for &(from, more) in &self.entries[index] {
            self.pending.entry((cost.saturating_add(more), moves + 1)).or_default().push(from);
        }
        Expansion::Some(1)
    }

    fn bytes(&self) -> u64 {
        size_of_val(self.positions) as u64
    }
}
