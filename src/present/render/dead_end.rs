//! Why a level is unsolvable.

use super::board::{View, WIDTH, indented};
use super::picture::notes;
use super::style::{Ink, Style, clean};
use crate::base::diagnostic::{Sources, counted, grouped};
use crate::language::eval::World;
use crate::language::model::Level;
use crate::present::scene::{Scene, Stage};
use crate::solve::{DeadEnd, Impossible, Refusal};

pub fn explanation(world: &World, why: &DeadEnd, sources: &Sources, style: Style) -> String {
    let level = world.level;
    let start = world.start();
    let goals = world.goal_cells();
    let stage = Stage::new(world);
    let scene = Scene::new(&stage, &start);
    let view = View { reached: why.reached.as_ref(), goals: &goals, ..View::new(&scene) };
    let mut text = indented(&view.draw(style).0) + "\n";
    if let Some((player, reached)) = level.piece_name(0).zip(why.reached.as_ref()) {
        let open = level
            .board
            .topology
            .cells()
            .filter(|&cell| world.may_be_open(cell))
            .count();
        let reached = reached.count_ones(..);
        let brackets = (reached > 1 || view.is_sketch()).then_some("reached");
        text += &(view.legend(&notes(&view, brackets), WIDTH, style) + "\n");
        text += &format!(
            "  `{player}` reaches {} of {}.\n",
            grouped(reached),
            counted(open, "open cell")
        );
    }
    text += &match why.nearest {
        Some((cell, goal)) if cell == goal => {
            format!("  It gets to {goal}, but never while the whole goal holds.\n")
        }
        Some((cell, goal)) => format!(
            "  The nearest it comes to the goal at {goal} is {cell}, {} away.\n",
            counted(level.board.topology.distance(goal, cell), "cell")
        ),
        None => "  No state that can be reached meets the goal.\n".into(),
    };
    if let Some(body) = why.stranded {
        let piece = match (level.piece_name(body), level.bodies[body].group) {
            (Some(name), _) => format!("`{name}`"),
            (_, group) => format!("One of `{}`", level.rules.groups[group.unwrap_or(0)].text),
        };
        let cell = start.cell(body);
        text +=
            &format!("  {piece}, at {cell}, can never reach a cell where the goal allows it.\n");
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

/// The rest of a line, and under it the statement that refuses.
fn refused(level: &Level, (attempt, stop): &Refusal, sources: &Sources, style: Style) -> String {
    let source = sources.get(stop.span.file);
    let statement = sources.text(stop.span).lines().next().unwrap_or_default();
    let line = source.line_and_column(stop.span.start as usize).0;
    let reason = stop.reason(level);
    let full_stop = if reason.ends_with(['.', '!', '?', '"']) { "" } else { "." };
    format!(
        "{}\n    {} {}\n",
        clean(&format!("`{attempt}` is refused: {reason}{full_stop}")),
        style.paint(Ink::Faint, format_args!("{}:{line}:", clean(&source.name))),
        clean(statement)
    )
}
