//! `maze generate`.
//!
//! `options` reads what is wanted, and `job` runs the generator. Each level that it finds must
//! survive a `round_trip` through text, and is then kept. At the end, or at a limit, `output` prints
//! or adds the levels, and says how the run went.

mod job;
mod options;
mod output;
mod round_trip;

use std::fs;
use std::sync::Arc;

use crate::front::cli::args::GenerateArgs;
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::input::load_to_vary;
use crate::front::cli::jobs::JobRunner;
use crate::front::cli::reading::is_stdin;
use crate::language::check::conditions;
use crate::present::render::generated::progress;
use crate::tools::generate::Harvest;
use job::{GenerateJob, JobEnd};
use round_trip::Manuscript;

pub fn run(args: &GenerateArgs, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    if args.append && (is_stdin(&args.file) || args.file.exists() && !args.file.is_file()) {
        return Err(Abort::Usage("`--append` needs a file to add to".into()));
    }
    let mut runner = JobRunner::for_search(&args.search);
    let Some(job) = prepare(args, &runner, console)? else { return Ok(()) };
    let job = Arc::new(job);

    let watched = job.clone();
    runner.describe_progress = Box::new(move |_| {
        let GenerateJob { harvest, aim, manuscript, .. } = &*watched;
        Some(format!("generating: {}", progress(harvest, aim.tries, manuscript.batch)))
    });
    let running = job.clone();
    let limit = match runner.run_one(console, move |limits| running.run(limits)) {
        Ok(JobEnd::Finished) => None,
        Ok(JobEnd::CutShort(limit)) => Some(limit),
        Ok(JobEnd::Unworkable(cause)) => return Err(Abort::Usage(cause)),
        Err(stopped) => Some(stopped.limit),
    };
    output::deliver(&job, limit, console)
}

/// Gives `None` if the file or a condition has an error, which has been reported.
fn prepare(
    args: &GenerateArgs,
    runner: &JobRunner,
    console: &mut Console,
) -> Result<Option<GenerateJob>, Abort> {
    let loaded = load_to_vary(&args.file, args.level.as_deref(), runner, console)?;
    let Some(mut loaded) = loaded else { return Ok(None) };
    let checked = &loaded.levels[0];
    let Some(level) = &checked.level else { return Ok(None) };
    let Some(draft) = checked.draft.as_deref() else { return Ok(None) };

    let aim = options::aim(args, level)?;
    let mut variety = options::variety(&args.changes, draft, level)?;
    variety.is_whole_file = !args.append && !loaded.program.is_in_some_level(checked.span);
    match conditions(&args.wishes.keep, &mut loaded.sources, &loaded.program, checked.span) {
        Ok(conditions) => variety.conditions = conditions,
        Err(errors) => return console.report_all(&errors, &loaded.sources).map(|()| None),
    }

    let saved = if args.append { Some(fs::read(&args.file)?) } else { None };
    let batch = options::batch(args);
    let needs = aim.needed_names();
    let manuscript = Manuscript { loaded, path: args.file.clone(), saved, batch, needs };
    Ok(Some(GenerateJob { manuscript, variety, aim, harvest: Harvest::default() }))
}
