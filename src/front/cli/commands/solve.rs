//! `maze solve`.

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Sources};
use crate::base::limits::{KnownRoute, Limits};
use crate::front::cli::args::{Notation, SolveArgs};
use crate::front::cli::console::{Console, Done};
use crate::front::cli::input::{LoadedFile, load_levels};
use crate::front::cli::jobs::{AbandonedJob, JobRunner};
use crate::language::check::Detail;
use crate::language::eval::World;
use crate::present::render::{Style, answer, json};
use crate::solve::{Answer, Demand, Outcome, Request, solve};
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
    let request = Request { explanation: !options.is_json, ..request_of(args) };
    let work = move |loaded: &LoadedFile, _, world: &World, limits: &Limits| {
        solve_level(world, &loaded.sources, request, options, limits)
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
            let found = answer.found.as_ref().map(KnownRoute::from);
            let letters = letters.as_deref();
            console.record(json::solution(&checked.name, outcome, found.as_ref(), letters, stats))
        }
        Err(Some(abandoned)) => report_abandoned(&checked.name, &abandoned, console),
        Err(None) if options.is_json => {
            console.record(json::solution(&checked.name, None, None, None, None))
        }
        Err(None) => console.section(answer::brief(&checked.name, None, options.style)),
    })
}

fn request_of(args: &SolveArgs) -> Request {
    match args.within {
        Some(factor) => Request { demand: Demand::Within(factor), ..Request::BEST_KNOWN },
        None if args.any => Request::ANY,
        None if args.search.blind => Request::ROUTE,
        None => Request::BEST_KNOWN,
    }
}

/// There is no time left to draw a picture, so a route is given by its moves alone.
fn report_abandoned(name: &str, job: &AbandonedJob, console: &mut Console) -> Done {
    let found = job.found.as_deref();
    if console.is_json {
        let outcome = Outcome::Stopped(job.stopped);
        return console.record(json::solution(name, Some(&outcome), found, None, None));
    }
    let mut text = answer::brief(name, Some(job.stopped), console.style);
    if let Some(route) = found {
        text += &answer::known_route(route, job.stopped);
    }
    console.section(text)
}

/// Also writes the report in words, so that the limits cover that too.
fn solve_level(
    world: &World,
    sources: &Sources,
    request: Request,
    options: ReportOptions,
    limits: &Limits,
) -> SolvedLevel {
    let answer = solve(world, request, limits);
    let mut letters = None;
    let mut warning = None;
    if options.notation == Notation::Lurd
        && let Some(route) = answer.route()
    {
        match spell(world, route) {
            Ok(spelt) => letters = Some(spelt),
            Err(why_not) => warning = Some(why_not),
        }
    }
    let mut report = None;
    if !options.is_json {
        let mut text = answer::report(world, &answer, letters.as_deref(), sources, options.style);
        if options.has_stats {
            text += &format!("\n{}", answer::stats(&answer.stats, options.style));
        }
        report = Some(text);
    }
    SolvedLevel { answer, letters, warning, report }
}
