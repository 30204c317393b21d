//! Stepping through a level by hand.

use std::fmt;
use std::sync::Arc;

use super::diagnostic::Diagnostic;
use super::variable::{self, Variable};
use crate::base::diagnostic::Sources;
use crate::compile::compact_world;
use crate::language::eval::{Machine, Stop, World, write_move};
use crate::language::model;
use crate::present::render::Style;
use crate::present::render::board::BoardView;
use crate::present::scene::{Scene, Stage};

/// Where everything stands in a level. `Display` draws the board, and lists the variables that
/// have no place on it.
#[derive(Clone)]
pub struct State<'level> {
    pub(super) sources: &'level Arc<Sources>,
    pub(super) world: Arc<World<'level>>,
    pub(super) state: model::State,
}

/// A move that some state allows. `Display` writes it as a solution does.
#[derive(Clone, Debug)]
pub struct Move<'level> {
    text: String,
    cost: u64,
    next: State<'level>,
}

impl<'level> State<'level> {
    pub(super) fn start(level: &'level model::Level, sources: &'level Arc<Sources>) -> Self {
        let world = compact_world(level);
        Self { sources, state: world.start(), world: Arc::new(world) }
    }

    fn error(&self, stop: Stop) -> Diagnostic {
        Diagnostic::new(stop.diagnostic(self.world.level), self.sources)
    }

    /// The moves that are not refused here, in the order that breaks ties between solutions.
    ///
    /// # Errors
    ///
    /// If the rules have an error in this state, such as a division by zero.
    pub fn moves(&self) -> Result<Vec<Move<'level>>, Diagnostic> {
        let successors = Machine::new(&self.world)
            .successors(&self.state)
            .map_err(|stop| self.error(stop))?;
        let describe = |(choice, cost, state)| {
            let next = State { sources: self.sources, world: self.world.clone(), state };
            Move { text: write_move(self.world.level, &self.state, &choice), cost, next }
        };
        Ok(successors.into_iter().map(describe).collect())
    }

    /// Whether a solution ends here.
    ///
    /// # Errors
    ///
    /// If the goal cannot be worked out in this state.
    pub fn is_goal(&self) -> Result<bool, Diagnostic> {
        Machine::new(&self.world)
            .is_goal(&self.state)
            .map_err(|stop| self.error(stop))
    }

    /// Every variable: the plain ones, then each key of each map, then those of each piece that is
    /// on the board.
    pub fn variables(&self) -> Vec<Variable> {
        variable::all(&self.world, &self.state)
    }

    /// The player's row and column, both from 1, if the level has a player.
    pub fn player(&self) -> Option<(usize, usize)> {
        let cell = self.state.cell(self.world.level.player()?);
        Some((cell.row as usize, cell.col as usize))
    }

    /// The player's floor, from 1, if the level has a player and its board has floors.
    pub fn player_floor(&self) -> Option<usize> {
        let cell = self.state.cell(self.world.level.player()?);
        let has_floors = self.world.level.board.lattice().has_floors;
        has_floors.then_some(cell.floor as usize)
    }
}

impl fmt::Display for State<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stage = Stage::new(&self.world);
        let scene = Scene::new(&stage, &self.state);
        for line in BoardView::new(&scene).draw(Style::default()).lines {
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

impl fmt::Debug for State<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.state.fmt(f)
    }
}

impl<'level> Move<'level> {
    /// What the move costs.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The state that the move leads to.
    pub fn make(self) -> State<'level> {
        self.next
    }
}

impl fmt::Display for Move<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
