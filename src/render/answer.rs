//! What `solve` says about a level.

use super::board::{Scene, indented};
use super::looks::{is_walk, telling_end};
use super::moves;
use super::style::{Ink, Style, clean};
use crate::diagnostic::{Sources, counted, grouped};
use crate::eval::World;
use crate::model::Route;
use crate::search::{Limit, Stopped};
use crate::solve::{DeadEnd, Impossible, Outcome, Stats, Storage};

const WIDTH: usize = 100;

pub fn heading(name: &str, rest: &str, style: Style) -> String {
    let name = style.paint(Ink::Strong, format_args!("level \"{}\"", clean(name)));
    if rest.is_empty() { format!("{name}\n") } else { format!("{name}: {rest}\n") }
}

/// One clause. `None` is a level that has errors.
pub fn summary(outcome: Option<&Outcome>, style: Style) -> String {
    match outcome {
        Some(Outcome::Solved(solution)) => {
            style.paint(Ink::Good, format_args!("cost {}", grouped(solution.cost)))
        }
        Some(Outcome::Unsolvable(_)) => style.paint(Ink::Notice, "unsolvable"),
        Some(Outcome::Stopped(stopped)) => style.paint(Ink::Notice, stopped),
        Some(Outcome::Error(_)) | None => style.paint(Ink::Bad, "has errors"),
    }
}

pub fn outcome(world: &World, outcome: &Outcome, sources: &Sources, style: Style) -> String {
    let (name, summary) = (&world.level.name, summary(Some(outcome), style));
    match outcome {
        Outcome::Solved(solution) if solution.route.steps.is_empty() => {
            heading(name, &format!("{summary}; the start meets the goal"), style)
                + "\n"
                + &picture(world, None, style)
        }
        Outcome::Solved(solution) => {
            let route = &solution.route;
            let head = heading(
                name,
                &format!("{summary}, in {}", counted(route.steps.len(), "move")),
                style,
            );
            format!(
                "{head}\n{}\n  moves:\n{}",
                picture(world, Some(route), style),
                moves::list(world.level, route, "    ", style)
            )
        }
        Outcome::Unsolvable(Some(why)) => {
            heading(name, &summary, style) + "\n" + &dead_end(world, why, sources, style)
        }
        Outcome::Stopped(stopped) => heading(name, &summary, style) + &advice(stopped),
        _ => heading(name, &summary, style),
    }
}

pub fn advice(stopped: &Stopped) -> String {
    let flag = match stopped.limit {
        Limit::States => "--max-states",
        Limit::Memory => "--max-memory",
        Limit::Time => "--timeout",
        Limit::Interrupt => return String::new(),
    };
    format!("  a higher `{flag}` lets the search go further\n")
}

/// The start with the route on it; and the end too, if other pieces have moved.
pub fn picture(world: &World, route: Option<&Route>, style: Style) -> String {
    let (level, start) = (world.level, world.start());
    let walk = route.filter(|_| is_walk(level));
    let goals = walk
        .and_then(|route| route.cells().last())
        .map_or_else(|| world.goal_cells(), |end| vec![end]);
    let scene = Scene { goals: &goals, ..Scene::new(world, &start) };
    let scene = walk.map_or(scene, |route| scene.with_route(route));
    let (mut lines, width) = scene.draw(style);
    let mut legend = legend(&scene, "a stop", walk.is_some_and(has_long_move));
    if let Some(end) =
        route.filter(|_| !scene.is_sketch()).and_then(|route| telling_end(world, route))
    {
        let (end, end_width) =
            Scene { brackets_player: false, gaps: scene.gaps, ..Scene::new(world, &end) }
                .draw(style);
        if width + end_width + 8 > WIDTH {
            lines.push(String::new());
            lines.extend(end);
            legend += "   below it: the end";
        } else {
            lines.iter_mut().zip(end).for_each(|(line, end)| *line += &format!("      {end}"));
            legend += "   on the right: the end";
        }
    }
    let legend = if legend.is_empty() {
        legend
    } else {
        format!("\n  {}\n", style.paint(Ink::Faint, legend.trim()))
    };
    indented(&lines) + &legend
}

fn has_long_move(route: &Route) -> bool {
    route
        .cells()
        .zip(route.cells().skip(1))
        .any(|(a, b)| (a.row - b.row).abs().max((a.col - b.col).abs()) > 1)
}

fn legend(scene: &Scene, round_brackets: &str, has_round_brackets: bool) -> String {
    let (level, mut parts) = (scene.world.level, Vec::new());
    if scene.is_sketch() {
        let marked = if scene.reached.is_some() {
            "   █ reached"
        } else if scene.route.is_some() {
            "   █ the route"
        } else {
            ""
        };
        return format!(
            "a sketch of {} x {} cells   S start   G goal{marked}",
            level.board.topology.rows, level.board.topology.cols
        );
    }
    parts.extend(level.player().map(|_| "[ ] start".to_owned()));
    parts.extend(
        (!scene.goals.is_empty())
            .then(|| if scene.route.is_some() { "{ } end" } else { "{ } goal" }.to_owned()),
    );
    parts.extend(has_round_brackets.then(|| format!("( ) {round_brackets}")));
    parts.join("   ")
}

fn dead_end(world: &World, why: &DeadEnd, sources: &Sources, style: Style) -> String {
    let (level, start, goals) = (world.level, world.start(), world.goal_cells());
    let scene = Scene { reached: Some(&why.reached), goals: &goals, ..Scene::new(world, &start) };
    let mut text = indented(&scene.draw(style).0) + "\n";
    if let Some(player) = level.piece_name(0) {
        let open = (0..level.board.topology.area())
            .filter(|&index| !level.board.tile_at(index).wall)
            .count();
        let reached = why.reached.count_ones(..);
        text +=
            &format!("  {}\n\n", style.paint(Ink::Faint, legend(&scene, "reached", reached > 1)));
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
            counted(world.level.board.lattice().distance(goal, cell), "cell")
        ),
        None => "  No state that can be reached meets the goal.\n".into(),
    };
    for Impossible { name, refusal } in &why.impossible {
        text += &format!("  `{name}` is never possible");
        let Some((attempt, stop)) = refusal else {
            text += ": its parameters never have a value.\n";
            continue;
        };
        let source = sources.get(stop.span.file);
        let statement = sources.text(stop.span).lines().next().unwrap_or_default();
        let line = source.line_and_column(stop.span.start as usize).0;
        text +=
            &format!(". {}\n", clean(&format!("`{attempt}` is refused: {}.", stop.reason(level))));
        text += &format!(
            "    {} {}\n",
            style.paint(Ink::Faint, format_args!("{}:{line}:", clean(&source.name))),
            clean(statement)
        );
    }
    text
}

pub fn stats(stats: &Stats, style: Style) -> String {
    let storage = match stats.storage {
        Storage::None => "no search".into(),
        Storage::Planes { bits, modes } => {
            format!("bit planes in {}, {} a state", counted(modes, "mode"), counted(bits, "bit"))
        }
        Storage::Packed { bits, is_compiled } => {
            format!(
                "packed states, {} a state, {} rules",
                counted(bits, "bit"),
                if is_compiled { "compiled" } else { "interpreted" }
            )
        }
    };
    let (millis, mebibytes) =
        (stats.time.as_secs_f64() * 1e3, stats.bytes as f64 / f64::from(1 << 20));
    let line = format!(
        "{storage}; {}; {millis:.1} ms; {mebibytes:.1} MiB",
        counted(stats.states, "state")
    );
    format!("  {}\n", style.paint(Ink::Faint, line))
}
