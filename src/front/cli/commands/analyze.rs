//! `maze analyze`.

use std::sync::Arc;

use crate::base::limits::Limits;
use crate::front::cli::args::Analyze;
use crate::front::cli::console::{Console, Done};
use crate::front::cli::input::{Selected, load_levels};
use crate::front::cli::resources::Resources;
use crate::language::check::Detail;
use crate::language::eval::World;
use crate::present::render::{analysis, answer, json};
use crate::solve::Answer;
use crate::tools::analysis::{Analysis, analyze};

pub fn run(args: &Analyze, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let resources = &Resources::new(&args.budget);
    let loaded = load_levels(&args.file, &args.selection, Detail::Running, (resources, console))?;
    let Some(loaded) = loaded.map(Arc::new) else { return Ok(()) };
    let &Analyze { all, stats: has_stats, .. } = args;
    let is_json = console.is_json;
    let style = console.style;
    let work = move |_: &Selected, _, world: &World, limits: &Limits| {
        let found = analyze(world, all.unwrap_or(0), limits);
        let stats = has_stats.then_some(&found.stats);
        let report = if is_json {
            json::line(&json::analysis(&world.level.name, Some(&found), stats))
        } else {
            let stats = stats.map_or(String::new(), |stats| answer::stats(stats, style));
            let slowness = answer::slowness(&found.outcome, &found.stats);
            (analysis::analysis(world.level, &found, style) + &slowness + &stats).into_bytes()
        };
        (found, report)
    };
    loaded.each_level((resources, console), work, |console, checked, result| match result {
        Ok((found, report)) => {
            console.met_limit |= found.stopped.is_some();
            console.note(&found.outcome, &loaded.sources)?;
            let warning = found.survey.and_then(|survey| survey.warning);
            console.report_all(warning.as_slice(), &loaded.sources)?;
            console.section(report)
        }
        Err(stopped) if is_json => {
            let found = stopped.map(Answer::from).map(Analysis::from);
            console.record(json::analysis(&checked.name, found.as_ref(), None))
        }
        Err(stopped) => console.section(answer::brief(&checked.name, stopped, style)),
    })
}
