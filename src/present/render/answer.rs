//! What `solve` says about a level.

use super::picture::picture;
use super::style::{Ink, Style, clean};
use super::{dead_end, moves};
use crate::base::diagnostic::{Sources, counted, grouped};
use crate::base::limits::{Limit, Stopped};
use crate::language::eval::World;
use crate::present::scene::Stage;
use crate::solve::{BoundStats, Outcome, Stats, Storage};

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

/// `letters` stand in place of the list of moves.
pub fn outcome(
    world: &World,
    (outcome, letters): (&Outcome, Option<&str>),
    sources: &Sources,
    style: Style,
) -> String {
    let name = &world.level.name;
    let summary = summary(Some(outcome), style);
    match outcome {
        Outcome::Solved(solution) if solution.route.steps.is_empty() => {
            heading(name, &format!("{summary}; the start meets the goal"), style)
                + "\n"
                + &picture(&Stage::new(world), None, style)
        }
        Outcome::Solved(solution) => {
            let route = &solution.route;
            let head = heading(
                name,
                &format!("{summary}, in {}", counted(route.steps.len(), "move")),
                style,
            );
            let moves = match letters {
                Some(letters) => format!("    {letters}\n"),
                None => moves::solution(world, route, "    ", style),
            };
            format!(
                "{head}\n{}\n  moves:\n{moves}",
                picture(&Stage::new(world), Some(route), style)
            )
        }
        Outcome::Unsolvable(Some(why)) => {
            heading(name, &summary, style)
                + "\n"
                + &dead_end::explanation(world, why, sources, style)
        }
        Outcome::Stopped(stopped) => brief(name, Some(*stopped), style),
        _ => heading(name, &summary, style),
    }
}

/// For a level that a limit stopped, or else that has errors.
pub fn brief(name: &str, stopped: Option<Stopped>, style: Style) -> String {
    let heading = heading(name, &summary(stopped.map(Outcome::Stopped).as_ref(), style), style);
    heading + &stopped.map_or(String::new(), |stopped| advice(stopped.limit))
}

pub fn advice(limit: Limit) -> String {
    let flag = match limit {
        Limit::States => "--max-states",
        Limit::Memory => "--max-memory",
        Limit::Time => "--timeout",
        Limit::Interrupt => return String::new(),
    };
    format!("  a higher `{flag}` lets the search go further\n")
}

/// Follows the message of a limit.
pub fn slowness(outcome: &Outcome, stats: &Stats) -> String {
    let why = stats
        .slowness
        .as_ref()
        .filter(|_| matches!(outcome, Outcome::Stopped(_)));
    why.map_or(String::new(), |why| format!("  the search was slow, since {}\n", clean(why)))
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
    let millis = stats.time.as_secs_f64() * 1e3;
    let mebibytes = stats.bytes as f64 / f64::from(1 << 20);
    let line = format!(
        "{storage}; {}; {millis:.1} ms; {mebibytes:.1} MiB",
        counted(stats.states, "state")
    );
    let lines = [line].into_iter().chain(stats.bound.map(bound));
    lines
        .map(|line| format!("  {}\n", style.paint(Ink::Faint, line)))
        .collect()
}

fn bound(BoundStats { tables, least_cost, entries, time }: BoundStats) -> String {
    let gain = match least_cost {
        _ if tables == 0 => "none was worth using".into(),
        Some(cost) => format!("at least {}, by {}", grouped(cost), counted(tables, "table")),
        None => format!("the start is dead, by {}", counted(tables, "table")),
    };
    let millis = time.as_secs_f64() * 1e3;
    format!("bound: {gain}; {} entries built; {millis:.1} ms", grouped(entries))
}
