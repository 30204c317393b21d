//! Why a level is unsolvable.

use super::board::{BoardView, WIDTH};
use super::conserved;
use super::picture::notes;
use super::style::{Ink, Style, clean};
use crate::base::diagnostic::{Sources, counted, grouped};
use crate::language::eval::World;
use crate::language::model::{BodyId, Level};
use crate::present::scene::{Scene, Stage};
use crate::solve::{DeadEnd, Impossible, NearestApproach, Refusal};

/// A picture of where the player can get to, the invariants that rule out the goal, and then each
/// thing that the search found in the way.
pub fn explanation(world: &World, why: &DeadEnd, sources: &Sources, style: Style) -> String {
    let level = world.level;
    let mut text = String::new();
    if !conserved::opens_with_picture(&why.invariants) {
        text += &reach(world, why, style);
    }
    if why.invariants.is_empty() {
        text += &nearest(level, why);
    }
    text += &conserved::explanation(world, &why.invariants, style);
    if let Some(body) = why.stranded {
        text += &stranded(world, body);
    }
    for Impossible { name, refusal } in &why.impossible {
        text += &format!("  `{name}` is never possible");
        text += &match refusal {
            Some(refusal) => format!(". {}", refused(level, refusal, sources, style)),
            None => ": its parameters never have a value.\n".into(),
        };
    }
    for refusal in &why.unforeseen {
        text += &format!("  Perhaps not meant: {}", refused(level, refusal, sources, style));
    }
    text
}

/// The start, with the cells that the player can reach marked and counted.
fn reach(world: &World, why: &DeadEnd, style: Style) -> String {
    let stage = Stage::new(world);
    let scene = Scene::start(&stage);
    let goals = world.goal_cells();
    let view = BoardView { reached: why.reached.as_ref(), goals: &goals, ..BoardView::new(&scene) };
    let board = view.draw(style).indented() + "\n";
    let Some(player) = world.level.piece_name(0) else { return board };
    let Some(reached) = &why.reached else { return board };

    // A player that cannot leave its cell covers the only round brackets with its own.
    let reached = reached.count_ones(..);
    let meaning = (reached > 1 || view.is_sketch()).then_some("reached");
    let legend = view.legend(&notes(&view, meaning), WIDTH, style);
    let cells = world.level.board.topology.cells();
    let open = counted(cells.filter(|&cell| world.may_be_open(cell)).count(), "open cell");
    format!("{board}{legend}\n  `{player}` reaches {} of {open}.\n", grouped(reached))
}

/// A line on how near the player comes to the goal.
fn nearest(level: &Level, why: &DeadEnd) -> String {
    let Some(NearestApproach { cell, goal }) = why.nearest else {
        return "  No state that can be reached meets the goal.\n".into();
    };
    if cell == goal {
        return format!("  It gets to {goal}, but never while the whole goal holds.\n");
    }
    let distance = counted(level.board.topology.distance(goal, cell), "cell");
    format!("  The nearest it comes to the goal at {goal} is {cell}, {distance} away.\n")
}

fn stranded(world: &World, body: BodyId) -> String {
    let level = world.level;
    let piece = match level.piece_name(body) {
        Some(name) => format!("`{name}`"),
        None => {
            let group = level.bodies[body].group.unwrap_or(0);
            format!("One of `{}`", level.rules.groups[group].text)
        }
    };
    let cell = world.start().cell(body);
    format!("  {piece}, at {cell}, can never reach a cell where the goal allows it.\n")
}

/// The rest of a line, and under it the statement that refuses.
fn refused(level: &Level, refusal: &Refusal, sources: &Sources, style: Style) -> String {
    let Refusal { attempt, stop } = refusal;
    let reason = stop.reason(level);
    let full_stop = if reason.ends_with(['.', '!', '?', '"']) { "" } else { "." };
    let sentence = format!("`{attempt}` is refused: {reason}{full_stop}");

    let source = sources.get(stop.span.file);
    let (line, _) = source.line_and_column(stop.span.start as usize);
    let place = style.paint(Ink::Faint, format_args!("{}:{line}:", clean(&source.name)));
    let statement = sources.text(stop.span).lines().next().unwrap_or_default();
    format!("{}\n    {place} {}\n", clean(&sentence), clean(statement))
}
