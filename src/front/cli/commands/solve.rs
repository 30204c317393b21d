//! `maze solve`.

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Sources};
use crate::base::limits::Limits;
use crate::front::cli::args::{Notation, SolveArgs};
use crate::front::cli::console::{Console, Done};
use crate::front::cli::input::{LoadedFile, load_levels};
use crate::front::cli::jobs::JobRunner;
use crate::language::check::Detail;
use crate::language::eval::World;
use crate::present::render::{Style, answer, json};
use crate::solve::{Answer, Outcome, Request, solve};
use crate::tools::notation::spell;

/// What the options ask of each level's report.
#[derive(Clone, Copy)]
struct ReportOptions {
    notation: Notation,
    has_stats: bool,
    is_json: bool,
    style: Style,
}

/// What the job for one level hands back.
struct SolvedLevel {
    answer: Answer,
    /// The moves as letters, if that was asked for.
    letters: Option<String>,
    /// Why the moves could not be written as letters.
    warning: Option<Box<Diagnostic>>,
    /// There is none with `--json`: a record may be very long, and so is written as it is printed.
    report: Option<String>,
}

pub fn run(args: &SolveArgs, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let runner = &JobRunner::for_search(&args.search);
    let loaded = load_levels(&args.file, &args.levels, Detail::Running, runner, console)?;
    let Some(loaded) = loaded.map(Arc::new) else { return Ok(()) };
    let options = ReportOptions {
        notation: args.notation,
        has_stats: args.stats,
        is_json: console.is_json,
        style: console.style,
    };
    let work = move |loaded: &LoadedFile, _, world: &World, limits: &Limits| {
        solve_level(world, &loaded.sources, options, limits)
    };
    loaded.each_level(runner, console, work, |console, checked, result| match result {
        Ok(SolvedLevel { answer, letters, warning, report }) => {
            if let Some(warning) = &warning {
                console.report(warning, &loaded.sources)?;
            }
            console.note(&answer.outcome, &loaded.sources)?;
            if let Some(report) = report {
                return console.section(report);
            }
            let outcome = Some(&answer.outcome);
            let stats = options.has_stats.then_some(&answer.stats);
            console.record(json::solution(&checked.name, outcome, letters.as_deref(), stats))
        }
        Err(stopped) if options.is_json => {
            let outcome = stopped.map(Outcome::Stopped);
            console.record(json::solution(&checked.name, outcome.as_ref(), None, None))
        }
        Err(stopped) => console.section(answer::brief(&checked.name, stopped, options.style)),
    })
}

/// Also writes the report in words, so that the limits cover that too.
fn solve_level(
    world: &World,
    sources: &Sources,
    options: ReportOptions,
    limits: &Limits,
) -> SolvedLevel {
    let request = Request { explanation: !options.is_json, ..Request::ROUTE };
    let Answer { outcome, stats } = solve(world, request, limits);
    let mut letters = None;
    let mut warning = None;
    if options.notation == Notation::Lurd
        && let Some(route) = outcome.route()
    {
        match spell(world, route) {
            Ok(spelt) => letters = Some(spelt),
            Err(why_not) => warning = Some(why_not),
        }
    }
    let mut report = None;
    if !options.is_json {
        let mut text = answer::outcome(world, &outcome, letters.as_deref(), sources, options.style);
        text += &answer::slowness(&outcome, &stats);
        if options.has_stats {
            text += &format!("\n{}", answer::stats(&stats, options.style));
        }
        report = Some(text);
    }
    SolvedLevel { answer: Answer { outcome, stats }, letters, warning, report }
}
