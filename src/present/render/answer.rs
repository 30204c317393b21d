//! What `solve` says about a level.

use super::passage::for_terminal;
use super::picture::picture;
use super::style::{Ink, Style, clean};
use super::{dead_end, moves};
use crate::base::diagnostic::{Sources, counted, grouped};
use crate::base::limits::{KnownRoute, Limit, Stopped};
use crate::language::eval::World;
use crate::language::model::Route;
use crate::present::scene::Stage;
use crate::solve::{
    Answer, BoundStats, Engine, Found, Outcome, Solution, Stats, Storage, SymmetryStats,
};

/// The line with a level's name that opens all that is said about it.
pub fn heading(name: &str, rest: &str, style: Style) -> String {
    let name = style.paint(Ink::Strong, format_args!("level \"{}\"", clean(name)));
    if rest.is_empty() { format!("{name}\n") } else { format!("{name}: {rest}\n") }
}

/// An outcome in one clause. `None` is a level that has errors.
pub fn summary(outcome: Option<&Outcome>, style: Style) -> String {
    match outcome {
        Some(Outcome::Solved(solution)) => {
            style.paint(Ink::Good, format_args!("cost {}", grouped(solution.cost)))
        }
        Some(Outcome::Found(Found { route, ruled_out })) => {
            let cost = style.paint(Ink::Good, format_args!("cost {}", grouped(route.cost)));
            format!("{cost}; {}", margin(route.cost, *ruled_out))
        }
        Some(Outcome::Unsolvable(_)) => style.paint(Ink::Notice, "unsolvable"),
        Some(Outcome::Stopped(stopped)) => style.paint(Ink::Notice, stopped),
        Some(Outcome::Error(_)) | None => style.paint(Ink::Bad, "has errors"),
    }
}

/// What stands beside a level's name over a picture of its solution.
pub fn caption(outcome: &Outcome, style: Style) -> String {
    let Outcome::Found(found) = outcome else { return summary(Some(outcome), style) };
    style.paint(Ink::Notice, format_args!("cost {}, not proved best", grouped(found.route.cost)))
}

/// What is known of the best cost, beside a route of this `cost` that is not proved to be the best.
pub fn margin(cost: u64, ruled_out: Option<u64>) -> String {
    match ruled_out.map(|ruled_out| ruled_out.saturating_add(1)) {
        Some(least) if least >= cost => "no solution costs less".into(),
        Some(least) => format!("the best is at least {}", grouped(least)),
        None => "not proved best".into(),
    }
}

/// The whole answer, with its picture. `letters` stand in place of the list of moves.
pub fn report(
    world: &World,
    answer: &Answer,
    letters: Option<&str>,
    sources: &Sources,
    style: Style,
) -> String {
    let name = &world.level.name;
    let summary = summary(Some(&answer.outcome), style);
    match &answer.outcome {
        Outcome::Solved(Solution { route, .. }) if route.steps.is_empty() => {
            let heading = heading(name, &format!("{summary}; the start meets the goal"), style);
            format!("{heading}\n{}", picture(&Stage::new(world), None, style))
        }
        Outcome::Solved(Solution { route, .. }) => {
            let length = counted(route.steps.len(), "move");
            heading(name, &format!("{summary}, in {length}"), style)
                + &route_in_full(world, route, letters, style)
        }
        Outcome::Found(Found { route, .. }) => {
            heading(name, &summary, style) + &route_in_full(world, route, letters, style)
        }
        Outcome::Unsolvable(Some(why)) => {
            let explanation = for_terminal(world, &dead_end::passages(world, why, sources), style);
            format!("{}\n{explanation}", heading(name, &summary, style))
        }
        Outcome::Stopped(stopped) => {
            let mut text = brief(name, Some(*stopped), style);
            text += &slowness(&answer.outcome, &answer.stats);
            if let Some(route) = &answer.found {
                text += &found_meanwhile(route.cost, *stopped);
                text += &route_in_full(world, route, letters, style);
            }
            text
        }
        Outcome::Unsolvable(None) | Outcome::Error(_) => heading(name, &summary, style),
    }
}

/// A route's picture and its moves.
fn route_in_full(world: &World, route: &Route, letters: Option<&str>, style: Style) -> String {
    let picture = picture(&Stage::new(world), Some(route), style);
    let moves = match letters {
        Some(letters) => format!("    {letters}\n"),
        None => moves::solution(world, route, "    ", style),
    };
    format!("\n{picture}\n  moves:\n{moves}")
}

fn found_meanwhile(cost: u64, stopped: Stopped) -> String {
    format!("  found so far: cost {}; {}\n", grouped(cost), margin(cost, stopped.ruled_out))
}

/// What follows the message of a limit, if only the text of a route is left of the search.
pub fn known_route(route: &KnownRoute, stopped: Stopped) -> String {
    let moves = route.moves.join(" ");
    format!("{}\n  moves:\n    {}\n", found_meanwhile(route.cost, stopped), clean(&moves))
}

/// The answer for a level that a limit stopped, or else for one that has errors.
pub fn brief(name: &str, stopped: Option<Stopped>, style: Style) -> String {
    let Some(stopped) = stopped else { return heading(name, &summary(None, style), style) };
    let summary = summary(Some(&Outcome::Stopped(stopped)), style);
    heading(name, &summary, style) + &advice(stopped.limit)
}

/// A line that tells how to raise a limit, if it can be raised.
pub fn advice(limit: Limit) -> String {
    let flag = match limit {
        Limit::States => "--max-states",
        Limit::Memory => "--max-memory",
        Limit::Time => "--timeout",
        Limit::Interrupt => return String::new(),
    };
    format!("  a higher `{flag}` lets the search go further\n")
}

/// A line to follow the message of a limit, if it is known why the search was slow.
pub fn slowness(outcome: &Outcome, stats: &Stats) -> String {
    match (outcome, &stats.slowness) {
        (Outcome::Stopped(_), Some(why)) => {
            format!("  the search was slow, since {}\n", clean(why))
        }
        _ => String::new(),
    }
}

/// The lines that `--stats` adds.
pub fn stats(stats: &Stats, style: Style) -> String {
    let storage = match stats.storage {
        Storage::None => "no search".into(),
        Storage::Planes { bits, modes } => {
            format!("bit planes in {}, {} a state", counted(modes, "mode"), counted(bits, "bit"))
        }
        Storage::Packed { bits, engine } => {
            let rules = match engine {
                Engine::Kernel => "compiled rules",
                Engine::KernelAndBytecode => "compiled rules and bytecode",
                Engine::Bytecode => "bytecode",
                Engine::Evaluator => "interpreted rules",
            };
            format!("packed states, {} a state, {rules}", counted(bits, "bit"))
        }
    };
    let states = counted(stats.states, "state");
    let millis = stats.time.as_secs_f64() * 1e3;
    let mebibytes = stats.bytes as f64 / f64::from(1 << 20);

    let faint_line = |line: String| format!("  {}\n", style.paint(Ink::Faint, line));
    let mut text = faint_line(format!("{storage}; {states}; {millis:.1} ms; {mebibytes:.1} MiB"));
    if let Some(bound) = &stats.bound {
        text += &faint_line(bound_in_words(bound));
    }
    if let SymmetryStats { summary: Some(summary), saving, time } = &stats.symmetry {
        let millis = time.as_secs_f64() * 1e3;
        let gain = format!("{summary}, found after {saving:.1} states for each distinct one");
        text += &faint_line(format!("symmetry: {gain}; {millis:.1} ms"));
    }
    if let Some(states) = stats.probed {
        text += &faint_line(format!("last layer: depth-first, in {}", counted(states, "state")));
    }
    if let Some(finding) = stats.finding {
        let states = counted(finding.states, "more state");
        let millis = finding.time.as_secs_f64() * 1e3;
        let how = if finding.is_by_tokens { "; found on a simpler puzzle" } else { "" };
        text += &faint_line(format!("looking for any route: {states}; {millis:.1} ms{how}"));
    }
    text
}

fn bound_in_words(bound: &BoundStats) -> String {
    let parts = bound.parts.join(" and ");
    let parts = clean(&parts);
    let gain = match bound.least_cost {
        _ if bound.parts.is_empty() => "none was worth using".into(),
        Some(cost) => format!("at least {}, by {parts}", grouped(cost)),
        None => format!("the start is dead, by {parts}"),
    };
    let millis = bound.time.as_secs_f64() * 1e3;
    format!("bound: {gain}; {} entries built; {millis:.1} ms", grouped(bound.entries))
}
