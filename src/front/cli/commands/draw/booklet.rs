//! A booklet to print.

use super::panels::{DrawRun, DrawnLevel, NoPanel, WholeDrawing};
use crate::base::limits::Limits;
use crate::language::eval::World;
use crate::present::render::booklet::{BookletPuzzle, booklet};
use crate::present::scene::Stage;
use crate::solve::Outcome;
use crate::tools::settle::route_to_draw;

pub fn draw(run: &mut DrawRun) -> WholeDrawing {
    let puzzles = run.panels(with_answer)?;
    if puzzles.is_empty() {
        // Leaving a level out is no failure, but leaving all of them out is.
        run.console.has_failed |= !run.console.met_limit;
        run.console.remark("no level is left for the booklet\n")?;
        return Ok(None);
    }
    let mut levels = run.loaded.levels.iter().filter_map(|checked| checked.level.as_ref());
    if levels.any(|level| level.words.rules.is_none() && level.words.level.is_none()) {
        let note =
            "note: the booklet can only name the moves; to tell the rules, add `about \"...\"`\n";
        run.console.remark(note)?;
    }
    Ok(Some(booklet(run.title(), &puzzles)))
}

fn with_answer(index: usize, world: &World, limits: &Limits) -> DrawnLevel<BookletPuzzle> {
    if let Some(refusal) = DrawnLevel::if_too_large(world.level) {
        return refusal;
    }
    let stage = &Stage::new(world);
    let outcome = route_to_draw(world, limits);
    let panel = if let Outcome::Stopped(stopped) = outcome {
        Err(NoPanel::Stopped(stopped))
    } else if let Some(why) = BookletPuzzle::why_none(&outcome) {
        Err(NoPanel::NoPuzzle(why))
    } else {
        BookletPuzzle::new(stage, &outcome, index).ok_or(NoPanel::Error)
    };
    DrawnLevel { panel, outcome: Some(outcome), advice: stage.advice() }
}
