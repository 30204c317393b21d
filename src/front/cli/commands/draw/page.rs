//! One page to play.

use super::panels::{DrawRun, DrawnLevel, NoPanel, WholeDrawing};
use crate::base::limits::Limits;
use crate::language::eval::World;
use crate::present::render::html::{self, HtmlPanel};
use crate::present::scene::Stage;
use crate::solve::{Outcome, Request, solve};
use crate::tools::game::Game;

pub fn draw(run: &mut DrawRun) -> WholeDrawing {
    let panels = run.panels(|_, world, limits| with_graph(world, limits))?;
    Ok((!panels.is_empty()).then(|| html::page(run.title(), &panels)))
}

/// A level with its whole state graph.
fn with_graph(world: &World, limits: &Limits) -> DrawnLevel<HtmlPanel> {
    if let Some(refusal) = DrawnLevel::if_too_large(world.level) {
        return refusal;
    }
    let stage = &Stage::new(world);
    let game = match Game::as_seen(world, stage.likeness().as_ref(), limits) {
        Ok(game) => game,
        Err(why) => return NoPanel::from(why).into(),
    };
    // The graph passes over errors, but one on the way to the goal must be told.
    let outcome = solve(world, Request::COST, limits).outcome;
    let panel = match outcome {
        Outcome::Error(_) => Err(NoPanel::Error),
        _ => html::panel(stage, &game, limits)
            .map_err(|limit| NoPanel::Stopped(limits.status.stopped(limit))),
    };
    DrawnLevel { panel, outcome: Some(outcome), advice: stage.advice() }
}
