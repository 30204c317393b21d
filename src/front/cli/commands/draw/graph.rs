//! The state graph, for Graphviz.

use super::panels::{DrawRun, DrawnLevel, NoPanel, WholeDrawing};
use crate::present::render::dot;
use crate::present::render::svg::Manner;
use crate::solve::{Outcome, Request, solve};
use crate::tools::game::Game;

pub fn draw(run: &mut DrawRun, manner: Manner) -> WholeDrawing {
    let panels = run.panels(move |number, world, limits| {
        let game = match Game::new(world, limits) {
            Ok(game) => game,
            Err(why) => return NoPanel::from(why).into(),
        };
        // The graph passes over errors, but one on the way to the goal must be told.
        let outcome = solve(world, Request::COST, limits).outcome;
        let panel = match outcome {
            Outcome::Error(_) => Err(NoPanel::Error),
            _ => Ok(dot::panel(world, &game, manner == Manner::Route, number)),
        };
        DrawnLevel { panel, outcome: Some(outcome), advice: Vec::new() }
    })?;
    Ok((!panels.is_empty()).then(|| dot::graph(run.title(), &panels)))
}
