//! `maze analyze`.

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, counted};
use crate::base::limits::{Limits, Stopped};
use crate::front::cli::args::AnalyzeArgs;
use crate::front::cli::console::{Console, Done};
use crate::front::cli::input::{LoadedFile, load_levels};
use crate::front::cli::jobs::JobRunner;
use crate::language::check::Detail;
use crate::language::eval::World;
use crate::present::render::overview::{OverviewRow, overview};
use crate::present::render::{Style, analysis, answer, json};
use crate::solve::{Answer, Outcome};
use crate::tools::analysis::{Analysis, analyze};

/// What is asked of each level's report.
#[derive(Clone, Copy)]
struct AnalysisOptions {
    solutions_to_list: usize,
    has_stats: bool,
    is_json: bool,
    style: Style,
}

/// What is printed about one level.
struct LevelReport {
    text: Vec<u8>,
    row: OverviewRow,
    /// An error in the rules, or a warning of one beyond the best solution.
    diagnostic: Option<Diagnostic>,
    met_limit: bool,
}

pub fn run(args: &AnalyzeArgs, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let runner = &JobRunner::for_search(&args.search);
    let loaded = load_levels(&args.file, &args.levels, Detail::Running, runner, console)?;
    let Some(loaded) = loaded.map(Arc::new) else { return Ok(()) };
    let options = AnalysisOptions {
        solutions_to_list: args.all.unwrap_or(0),
        has_stats: args.stats,
        is_json: console.is_json,
        style: console.style,
    };
    // The report is written in the job too, so that the limits cover that.
    let work = move |_: &LoadedFile, _, world: &World, limits: &Limits| {
        LevelReport::new(world, options, limits)
    };

    // The table comes first, so the reports wait until the work has ended, however it ends.
    let has_table = !options.is_json && loaded.levels.len() > 1;
    let mut rows = Vec::new();
    let mut waiting = Vec::new();
    loaded.each_level(runner, console, work, |console, checked, result| {
        let report = result.unwrap_or_else(|abandoned| {
            LevelReport::brief(&checked.name, abandoned.map(|job| job.stopped), options)
        });
        console.met_limit |= report.met_limit;
        console.report_all(report.diagnostic.as_slice(), &loaded.sources)?;
        if !has_table {
            return console.section(report.text);
        }
        rows.push(report.row);
        waiting.push(report.text);
        Ok(())
    })?;
    if rows.is_empty() {
        return Ok(());
    }
    console.section(overview(&rows, options.style))?;
    for text in waiting {
        console.section(text)?;
    }
    match loaded.levels.len() - rows.len() {
        0 => Ok(()),
        left => console.remark(&format!("stopped with {} not begun\n", counted(left, "level"))),
    }
}

impl LevelReport {
    fn new(world: &World, options: AnalysisOptions, limits: &Limits) -> Self {
        let level = world.level;
        let style = options.style;
        let found = analyze(world, options.solutions_to_list, limits);
        let stats = options.has_stats.then_some(&found.stats);
        let text = if options.is_json {
            json::line(&json::analysis(level, &found, stats))
        } else {
            let stats = stats.map_or(String::new(), |stats| answer::stats(stats, style));
            let slowness = answer::slowness(&found.outcome, &found.stats);
            (analysis::analysis(level, &found, style) + &slowness + &stats).into_bytes()
        };
        let row = OverviewRow::new(level, &found);
        let diagnostic = match found.outcome {
            Outcome::Error(error) => Some(*error),
            _ => found.survey.and_then(|survey| survey.warning),
        };
        Self { text, row, diagnostic, met_limit: found.stopped.is_some() }
    }

    /// The report on a level whose job was abandoned, or else on one that has errors.
    fn brief(name: &str, stopped: Option<Stopped>, options: AnalysisOptions) -> Self {
        let found = stopped.map(|stopped| Analysis::from(Answer::from(stopped)));
        let text = if options.is_json {
            json::line(&json::brief_analysis(name, found.as_ref()))
        } else {
            answer::brief(name, stopped, options.style).into_bytes()
        };
        let status = found.as_ref().map_or("error", |found| found.outcome.status());
        let row = OverviewRow::without_figures(name, status);
        Self { text, row, diagnostic: None, met_limit: stopped.is_some() }
    }
}
