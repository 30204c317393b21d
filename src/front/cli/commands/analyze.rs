//! `maze analyze`.

use std::sync::Arc;

use crate::base::limits::Limits;
use crate::front::cli::args::AnalyzeArgs;
use crate::front::cli::console::{Console, Done};
use crate::front::cli::input::{LoadedFile, load_levels};
use crate::front::cli::jobs::JobRunner;
use crate::language::check::Detail;
use crate::language::eval::World;
use crate::present::render::{analysis, answer, json};
use crate::solve::Answer;
use crate::tools::analysis::{Analysis, analyze};

pub fn run(args: &AnalyzeArgs, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let runner = &JobRunner::for_search(&args.search);
    let loaded = load_levels(&args.file, &args.levels, Detail::Running, runner, console)?;
    let Some(loaded) = loaded.map(Arc::new) else { return Ok(()) };
    let solutions_to_list = args.all.unwrap_or(0);
    let has_stats = args.stats;
    let is_json = console.is_json;
    let style = console.style;
    // The report is written in the job too, so that the limits cover that.
    let work = move |_: &LoadedFile, _, world: &World, limits: &Limits| {
        let found = analyze(world, solutions_to_list, limits);
        let stats = has_stats.then_some(&found.stats);
        let report = if is_json {
            json::line(&json::analysis(&world.level.name, Some(&found), stats))
        } else {
            let stats = stats.map_or(String::new(), |stats| answer::stats(stats, style));
            let slowness = answer::slowness(&found.outcome, &found.stats);
            let figures = analysis::analysis(world.level, &found, style);
            (figures + &slowness + &stats).into_bytes()
        };
        (found, report)
    };
    loaded.each_level(runner, console, work, |console, checked, result| match result {
        Ok((found, report)) => {
            console.met_limit |= found.stopped.is_some();
            console.note(&found.outcome, &loaded.sources)?;
            let warning = found.survey.and_then(|survey| survey.warning);
            console.report_all(warning.as_slice(), &loaded.sources)?;
            console.section(report)
        }
        Err(abandoned) if is_json => {
            let found = abandoned.map(|job| Analysis::from(Answer::from(job.stopped)));
            console.record(json::analysis(&checked.name, found.as_ref(), None))
        }
        Err(abandoned) => {
            let stopped = abandoned.map(|job| job.stopped);
            console.section(answer::brief(&checked.name, stopped, style))
        }
    })
}
